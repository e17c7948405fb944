// Several players, whole pads, touch, layouts and a phone's keyboard, seen through the controller in tests/portable.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, setUp, until } from "./rig.mjs";

/** @typedef {import("./rig.mjs").Tab} Tab */

const open = await setUp();

/** The buttons of the standard mapping, in its order. The two that are left out click the sticks. */
const STANDARD = "A B X Y L R LeftTrigger RightTrigger Select Start - - Up Down Left Right".split(" ");

/** Runs in the page, and plugs in two pads. `window.pads` changes them, and `window.shakes` lists their rumbles. */
function plugInTwoPads() {
  /** @type {number[][]} */
  const shakes = [];
  const pads = [0, 1].map((index) => ({
    index,
    connected: true,
    mapping: "standard",
    axes: [0, 0, 0, 0],
    buttons: Array.from({ length: 17 }, () => ({ pressed: false })),
    vibrationActuator: {
      playEffect: async (/** @type {string} */ _, /** @type {GamepadEffectParameters} */ { strongMagnitude = NaN }) =>
        shakes.push([index, strongMagnitude]),
    },
  }));
  Object.assign(navigator, { getGamepads: () => pads });
  Object.assign(window, { pads, shakes });
}

/** Runs in the page, and makes it that of a French player whose browser does not tell the layout. */
function speakFrench() {
  Object.defineProperties(navigator, { language: { value: "fr-FR" }, keyboard: { value: undefined } });
}

/** Runs in the page, and makes the browser tell of a French layout. */
function tellOfAzerty() {
  const getLayoutMap = async () => new Map([["KeyW", "z"], ["KeyA", "q"], ["Semicolon", "m"]]);
  Object.defineProperty(navigator, "keyboard", { value: { getLayoutMap } });
}

test("two pads give every button and both sticks to their own players, and rumble", async (t) => {
  const tab = await open(t, "/controller", { before: [plugInTwoPads] });
  await tab.prints("labels W A F ;");
  for (const [button, name] of STANDARD.entries()) {
    for (const pad of name === "-" ? [] : [0, 1]) {
      await tab.page.evaluate((pad, button) => void (Reflect.get(window, "pads")[pad].buttons[button].pressed = true), pad, button);
      await tab.prints(`${pad} ${name}`);
    }
  }
  assert.deepEqual([tab.count("0 "), tab.count("1 "), tab.count("labels ↑ ← A X")], [14, 14, 1]);
  await tab.page.evaluate(() => void (Reflect.get(window, "pads")[1].axes = [-1, 0, 0, 1]));
  await tab.prints("sticks [[0, 0], [-1, 1]]");
  /** @type {number[][]} */
  const shakes = await tab.page.evaluate(() => Reflect.get(window, "shakes"));
  assert.deepEqual(shakes.filter(([pad]) => pad === 1), [[1, 0.5], [1, 0]]);
});

test("two people share a keyboard", async (t) => {
  const tab = await open(t, "/controller");
  await tab.prints("labels W A F ;");
  for (const key of /** @type {const} */ (["KeyW", "ArrowDown", "KeyF", "Period"])) {
    await tab.page.keyboard.down(key);
  }
  await until("four presses", () => tab.count("0 ") + tab.count("1 ") === 4);
  assert.deepEqual(tab.lines.filter((line) => /^\d/.test(line)).sort(), ["0 A", "0 Up", "1 A", "1 Down"]);
});

test("labels follow a French layout, told or guessed, and a wrong guess is mended by one key", async (t) => {
  await (await open(t, "/controller", { before: [tellOfAzerty] })).prints("labels Z Q F M");
  const tab = await open(t, "/controller", { before: [speakFrench] });
  await tab.prints("labels Z Q F M");
  await tab.page.keyboard.press("KeyW");
  await tab.prints("labels W A F ;");
  const client = await tab.page.createCDPSession();
  await client.send("Input.dispatchKeyEvent", { type: "keyDown", code: "KeyQ", key: "a" });
  await tab.prints("labels Z Q F M");
});

for (const [width, height] of [[390, 844], [568, 320]]) {
  test(`a phone of ${width}x${height} has room for the whole pad`, async (t) => {
    const tab = await open(t, "/controller", { viewport: { ...PHONE, width, height } });
    await tab.prints("labels ↑ ← A X");
    const names = ["A", "B", "Start", "Select", "X", "Y", "L", "R", "LeftTrigger", "RightTrigger"];
    for (const [n, name] of names.entries()) {
      await tab.page.touchscreen.tap(...(await tab.middle(`[data-button="${n + 4}"]`)));
      await tab.prints(`0 ${name}`);
    }
    const [[x, y], [aimX, aimY]] = [await tab.middle("#stick"), await tab.middle("#aim")];
    await tab.page.touchscreen.touchStart(x + 50, y);
    await tab.page.touchscreen.touchStart(aimX, aimY - 45);
    await tab.prints("sticks [[1, -1], [0, 0]]");
    assert.equal(tab.count("0 "), names.length + 1, "the stick also presses Right");
  });
}

test("a phone types through a field that shows only while the game asks for text", async (t) => {
  const tab = await open(t, "/controller", { viewport: PHONE });
  const { page } = tab;
  await tab.prints("line None");
  assert.ok(await page.$("#text[hidden]"));
  await page.touchscreen.tap(...(await tab.middle("#start")));
  await page.waitForSelector("#text:not([hidden])");
  await page.touchscreen.tap(...(await tab.middle("#text")));

  // A phone's keyboard composes a word, and then replaces it with its correction.
  const client = await page.createCDPSession();
  await client.send("Input.imeSetComposition", { text: "Zoe", selectionStart: 3, selectionEnd: 3 });
  await tab.prints('line Some("Zoe")');
  await client.send("Input.insertText", { text: "Zoé!" });
  await tab.prints('line Some("Zoé!")');
  await page.keyboard.press("Backspace");
  await page.keyboard.type("y");
  await tab.prints('line Some("Zoéy")');
  await client.send("Input.dispatchKeyEvent", { type: "keyDown", key: "Enter" });
  await tab.prints("line None");
  await page.waitForSelector("body.touch #text[hidden]");
});

test("a slanting tap on the d-pad is one direction, and a slanting hold is two", async (t) => {
  const tab = await open(t, "/witness", { viewport: PHONE });
  await tab.prints("tick 0");
  const [x, y] = await tab.middle("#dpad");
  await tab.page.$eval("#dpad", (dpad, clientX, clientY) => {
    for (const kind of ["pointerdown", "pointerup"]) dpad.dispatchEvent(new PointerEvent(kind, { clientX, clientY, bubbles: true }));
  }, x + 38, y - 45);
  await tab.ticks(20);
  assert.deepEqual(tab.lines.filter((line) => line.startsWith("button")), ["button Up"]);
  await tab.page.touchscreen.touchStart(x + 38, y - 45);
  await tab.prints("button Right");
});

test("turning the phone and leaving fullscreen each interrupt the game", async (t) => {
  const tab = await open(t, "/witness", { viewport: PHONE });
  await tab.prints("focused true");
  await tab.page.setViewport({ ...PHONE, width: 844, height: 390, isLandscape: true });
  await tab.prints("focused false", "focused true");
  await tab.page.click("#fullscreen");
  await until("fullscreen", () => tab.page.evaluate(() => Boolean(document.fullscreenElement)));
  await tab.ticks(10);
  tab.read = tab.lines.length;
  await tab.page.evaluate(() => document.exitFullscreen());
  await tab.prints("focused false", "focused true");
});

test("the picture fills a small screen or frame, and the pointer still lands right", async (t) => {
  /** @type {[import("./rig.mjs").Viewport, number][]} */
  const cases = [[{ ...PHONE, width: 568, height: 320, deviceScaleFactor: 2 }, 309], [{ width: 300, height: 150 }, 200]];
  for (const [viewport, expected] of cases) {
    const tab = await open(t, "/witness", { viewport });
    await tab.ticks(3);
    const { x, y, width, height } = await tab.page.$eval("canvas", (canvas) => canvas.getBoundingClientRect().toJSON());
    assert.equal(Math.round(width), expected);
    await tab.page.mouse.click(x + (width * 240.5) / 320, y + (height * 60.5) / 240);
    await tab.prints("click Left 240 60");
  }
});
