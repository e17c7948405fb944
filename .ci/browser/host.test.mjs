// The page itself, seen through the witness in tests/portable.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { PALETTE, PHONE, Tab, eavesdrop, heard, launch, onDisk, setUp, until } from "./rig.mjs";

const open = await setUp();

const KEY = "nibbit/0/witness";

/** Opens the witness, and waits until it runs. @type {typeof open} */
async function witness(t, address, options) {
  const tab = await open(t, address, options);
  await tab.prints("tick 0");
  return tab;
}

/** Runs in the page, and gives the witness this save. @type {(tab: Tab, text: string) => Promise<unknown>} */
const plant = ({ page }, text) => page.evaluate((key, text) => localStorage.setItem(key, text), KEY, text);

/** Checks the witness's picture on the display, and gives its scale. @param {Tab} tab */
async function exactScale(tab) {
  await tab.ticks(5);
  const { rgba, width } = await tab.pixels();
  const [left, top, across] = await tab.page.$eval("canvas", (canvas) => {
    const { x, y, width } = canvas.getBoundingClientRect();
    return [x, y, width].map((css) => Math.round(css * devicePixelRatio));
  });
  const scale = across / 320;
  let wrong = 0;
  for (let y = 0; y < 240 * scale; y++) {
    for (let x = 0; x < across; x++) {
      const slot = (Math.floor(x / scale) + 3 * Math.floor(y / scale)) % 16;
      wrong += Number(rgba.readUIntBE(4 * ((top + y) * width + left + x), 3) !== PALETTE[slot]);
    }
  }
  assert.equal(wrong, 0);
  return scale;
}

/** @type {[import("./rig.mjs").Viewport, number][]} */
const DISPLAYS = [
  [{ width: 1001, height: 731, deviceScaleFactor: 1 }, 3],
  [{ width: 800, height: 600, deviceScaleFactor: 1.1 }, 2],
  [{ ...PHONE, width: 844, height: 350 }, 4],
  [{ ...PHONE, width: 400, height: 915, deviceScaleFactor: 2.625 }, 3],
];
for (const [viewport, scale] of DISPLAYS) {
  const { width, height, deviceScaleFactor: density } = viewport;
  test(`each pixel has its exact colour and a whole size on ${width}x${height} at ${density}x`, async (t) => {
    // A density that is only emulated lays the page out in whole CSS pixels, unlike a real one.
    const browser = await launch(`--force-device-scale-factor=${density}`);
    t.after(() => browser.close());
    const tab = new Tab(await browser.newPage());
    await tab.page.setViewport(viewport);
    await tab.page.goto(onDisk("witness"));
    assert.equal(await exactScale(tab), scale);
  });
}

test("keys, text and the mouse arrive, and the title stays text", async (t) => {
  const tab = await witness(t, "/witness", { viewport: { width: 700, height: 480, deviceScaleFactor: 2 } });
  const { keyboard, mouse } = tab.page;
  assert.equal(await tab.page.title(), "</title><b>R&D</b>");

  // The physical Z key of an AZERTY keyboard, and then five repeats.
  const client = await tab.page.createCDPSession();
  await client.send("Input.dispatchKeyEvent", { type: "keyDown", code: "KeyZ", key: "w", text: "w" });
  await tab.prints("key Z", "button A", "text w");
  for (let repeat = 0; repeat < 5; repeat++) {
    await client.send("Input.dispatchKeyEvent", { type: "keyDown", code: "KeyZ", key: "w", autoRepeat: true });
  }
  await keyboard.press("MetaLeft");
  await tab.prints("key LeftSuper");
  assert.equal(tab.count("key Z"), 1);
  const CTRL = 2;
  await client.send("Input.dispatchKeyEvent", { type: "keyDown", code: "KeyY", key: "н", modifiers: CTRL });
  await tab.ticks(2);
  await keyboard.press("Backspace");
  await tab.prints("shortcut y", "erased");

  for (const [x, y, seen] of /** @type {const} */ ([[30, 0, "0 0"], [29, 2, "-1 1"], [350, 240, "160 120"]])) {
    await mouse.move(x, y);
    await tab.prints(`mouse ${seen}`);
  }
  await mouse.click(350, 240, { button: "right" });
  await tab.prints("click Right 160 120");
  await mouse.wheel({ deltaY: 240 });
  await tab.prints("wheel -1");
});

test("fingers press the picture and several buttons at once", async (t) => {
  const tab = await witness(t, "/witness", { viewport: PHONE });
  const { touchscreen } = tab.page;
  const [x, y] = await tab.middle("canvas");
  await touchscreen.tap(Math.ceil(x), Math.ceil(y));
  await tab.prints("click Left 160 120", "mouse -1 -1");

  const thumb = await touchscreen.touchStart(...(await tab.middle('[data-button="3"]')));
  await tab.prints("button Right");
  const other = await touchscreen.touchStart(...(await tab.middle('[data-button="4"]')));
  await tab.prints("button A");
  await thumb.move(...(await tab.middle('[data-button="2"]')));
  await tab.prints("button Left", "released Right");
  await thumb.end();
  await other.end();
  await tab.prints("released A");
  assert.deepEqual([tab.count("released Left"), tab.count("click")], [1, 1]);
});

test("made-up pads press buttons, and keep their slots", async (t) => {
  const tab = await witness(t, "/witness");
  /** @type {(pads: {index: number, down?: number, x?: number}[]) => Promise<unknown>} */
  const plug = (pads) =>
    tab.page.evaluate((pads) => {
      const made = pads.map(({ index, down, x = 0 }) => {
        const buttons = Array.from({ length: 16 }, (_, n) => ({ pressed: n === down }));
        return { index, connected: true, axes: [x, 0], buttons };
      });
      Object.assign(navigator, { getGamepads: () => [null, ...made] });
    }, pads);
  await plug([{ index: 2, down: 9 }, { index: 3, x: -0.9 }]);
  await tab.prints("button Start", "button Left", "pads [0, 1]");
  await plug([{ index: 3, x: -0.9 }]);
  await tab.prints("released Start", "pads [1]");
});

/** Runs in the page, and takes away worklets, as plain HTTP does. */
function removeWorklets() {
  Reflect.deleteProperty(BaseAudioContext.prototype, "audioWorklet");
}

/** Runs in the page, and holds up its frames again and again, for longer than the sound's lead. */
function stallFrames() {
  setInterval(() => {
    for (const end = performance.now() + 90; performance.now() < end; );
  }, 110);
}

for (const [name, before] of Object.entries({ "": [], " with no worklet": [removeWorklets], " when frames are late": [stallFrames] })) {
  test(`a note is in tune and has no seams${name}, and can be panned`, async (t) => {
    const { page } = await witness(t, "/witness", { before: [eavesdrop, ...before] });
    await hearsCleanNote(page);
    await page.keyboard.press("KeyR");
    const peak = async (/** @type {number} */ side) => Math.max(...(await heard(page, side)).samples);
    await until("sound at the right alone", async () => (await peak(0)) < 0.001 && (await peak(1)) > 0.2);
  });
}

test("an iPhone is asked to play though it is on silent, once the player has started", async (t) => {
  const { page } = await witness(t, "/witness", { before: [() => Object.assign(navigator, { audioSession: { type: "auto" } })] });
  const type = () => page.evaluate(() => Reflect.get(navigator, "audioSession").type);
  assert.equal(await type(), "auto");
  await page.keyboard.press("KeyZ");
  assert.equal(await type(), "playback");
});

test("a pad that is in use holds a wake lock", async (t) => {
  const { page } = await witness(t, "/witness");
  await page.evaluate(() => {
    const request = async () => (document.body.dataset.awake = "yes");
    Object.defineProperty(navigator, "wakeLock", { value: { request } });
  });
  await sleep(2500);
  assert.equal(await page.$("body[data-awake]"), null);
  await page.evaluate(() => {
    const pad = () => ({ index: 0, connected: true, axes: [], buttons: [], timestamp: performance.now() });
    Object.assign(navigator, { getGamepads: () => [pad()] });
  });
  await until("a wake lock", () => page.$("body[data-awake]"));
});

test("F10 switches the CRT filter, which keeps the picture's place", async (t) => {
  const tab = await witness(t, "/witness");
  const sizes = () => tab.page.$eval("canvas", (canvas) => [canvas.width, canvas.clientWidth]);
  await tab.page.keyboard.press("F10");
  await tab.ticks(10);
  assert.deepEqual(await sizes(), [640, 640]);
  await assert.rejects(exactScale(tab));
  await tab.page.keyboard.press("F10");
  assert.equal(await exactScale(tab), 2);
  assert.equal(tab.count("key F10"), 0);
});

test("the page has an icon, and the notices of what is linked", async (t) => {
  const { page } = await witness(t, "/witness");
  const side = await page.$eval("link", async ({ href }) => (await createImageBitmap(await (await fetch(href)).blob())).width);
  assert.equal(side, 32);
  const notices = await page.$eval("#licences", (element) => element.textContent ?? "");
  for (const name of ["nibbit 0.", "libm 0.", "serde_json 1.", "The Rust standard library"]) assert.ok(notices.includes(name), name);
  for (const name of ["syn ", "serde_derive", "winit", "portable", "symphonia", "xmrs"]) assert.ok(!notices.includes(name), name);
});

/** @param {import("./rig.mjs").Page} page */
async function hearsCleanNote(page) {
  await page.keyboard.press("KeyN");
  // Each sample of a sine follows from the two before it, by a factor that gives its pitch.
  await until("a clean 440 Hz", async () => {
    const { samples, rate } = await heard(page);
    const factor = 2 * Math.cos((2 * Math.PI * 440) / rate);
    const slips = samples.slice(2).map((sample, n) => Math.abs(sample + samples[n] - factor * samples[n + 1]));
    const rises = samples.filter((sample, n) => sample > 0 && samples[n - 1] <= 0).length;
    return Math.max(...slips) < 0.002 && Math.abs(rises - (440 * samples.length) / rate) < 1;
  });
}

test("in an iframe, a click takes the keys back and the page does not scroll", async (t) => {
  const tab = await witness(t, "/frame/witness");
  const { keyboard, mouse } = tab.page;
  await mouse.click(320, 240);
  await keyboard.down("ArrowLeft");
  await tab.prints("button Left");
  await mouse.click(750, 550);
  await tab.prints("released Left", "focused false");
  await keyboard.up("ArrowLeft");

  await mouse.click(320, 240);
  await tab.prints("focused true");
  for (const key of /** @type {const} */ (["ArrowDown", "Space", "PageDown"])) await keyboard.press(key);
  await mouse.wheel({ deltaY: 120 });
  await tab.prints("button Down", "wheel -1");
  await tab.ticks(30);
  assert.equal(await tab.page.evaluate(() => scrollY), 0);

  await mouse.click(750, 550);
  await keyboard.press("ArrowDown");
  await until("the page scroll once it has the keys", () => tab.page.evaluate(() => scrollY));
});

test("where pads are blocked the game goes on", async (t) => {
  const tab = await witness(t, `/frame/witness?allow="gamepad 'none'"`);
  await tab.page.mouse.click(320, 240);
  await tab.page.keyboard.press("KeyZ");
  await tab.prints("button A");
});

test("a hidden tab stands still, and does not race when it returns", async (t) => {
  const tab = await witness(t, "/witness");
  const { page } = tab;
  await page.keyboard.down("ArrowUp");
  await tab.prints("button Up");
  await page.browserContext().newPage();
  await until("a hidden tab", () => page.evaluate(() => document.hidden));
  await sleep(200);
  const [before, away] = [tab.count("tick"), 2000];
  await sleep(away);
  assert.equal(tab.count("tick"), before);

  const start = Date.now();
  await page.bringToFront();
  await tab.prints("released Up");
  await tab.ticks(30);
  assert.ok(tab.count("tick") - before <= ((Date.now() - start) * 60) / 1000 + 2);
});

test("Alt+Enter and the button switch fullscreen, and the game does not see them", async (t) => {
  const tab = await witness(t, "/witness");
  const { page } = tab;
  const isFull = () => page.evaluate(() => Boolean(document.fullscreenElement));
  await page.keyboard.down("Alt");
  await page.keyboard.press("Enter");
  await page.keyboard.up("Alt");
  await until("fullscreen", isFull);
  await page.click("#fullscreen");
  await until("a window", async () => !(await isFull()));
  await tab.ticks(2);
  assert.equal(tab.count("button") + tab.count("click"), 0);
});

test("the capture keys download a PNG and a GIF", async (t) => {
  const { page } = await witness(t, "/witness");
  const downloadPath = mkdtempSync(join(tmpdir(), "nibbit-"));
  t.after(() => rmSync(downloadPath, { recursive: true }));
  const [client, browserContextId] = [await page.browser().target().createCDPSession(), page.browserContext().id];
  await client.send("Browser.setDownloadBehavior", { behavior: "allow", downloadPath, browserContextId });
  for (const [key, kind] of /** @type {const} */ ([["F8", "PNG"], ["F9", "GIF"]])) {
    await page.keyboard.press(key);
    const file = await until(kind, () => readdirSync(downloadPath).find((it) => it.toUpperCase().endsWith(kind)));
    assert.ok(readFileSync(join(downloadPath, file)).subarray(0, 4).includes(kind));
  }
});

test("a panic, a failure to start and a quit each show on the page", async (t) => {
  const tab = await witness(t, "/witness");
  const { page } = tab;
  // The second visit is still waiting to be written when the panic comes, and P counts a third.
  for (const visits of [1, 2]) {
    await page.keyboard.press("KeyV");
    await tab.prints(`visits ${visits}`);
  }
  await page.keyboard.press("KeyP");
  assert.match(await tab.ending(), /^The game panicked at .*witness\.rs:\d+:\d+:\n<i>on purpose<\/i>$/);
  await page.click("#again");
  await tab.prints("visits 3", "tick 0");

  await page.keyboard.press("KeyQ");
  assert.equal(await tab.ending(), "Thanks for playing!");
  await plant(tab, '{"nibbit_save": 1, "values": {"refuse": "not today"}}');
  await page.reload();
  assert.equal(await tab.ending(), "not today");
});

test("an error that main returns before it runs a game shows on the page", async (t) => {
  const tab = await open(t, "/refusal");
  assert.equal(await tab.ending(), "there is no <level> 9");
});
