// The real games, as a player meets them.

import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { EXPORTS, PHONE, eavesdrop, heard, onDisk, setUp, until } from "./rig.mjs";

/** @typedef {import("./rig.mjs").Page} Page */

const open = await setUp();

/** Runs in the page. Frames then come only from `window.step(count)`, so a slow machine plays as well. */
function holdFrames() {
  /** @type {FrameRequestCallback | undefined} */
  let next;
  let time = 0;
  /** @param {number} count */
  const step = (count) => {
    for (let frame = 0; frame < count; frame++) next?.((time += 1000 / 60));
    return Boolean(next);
  };
  Object.assign(performance, { now: () => 0 });
  Object.assign(window, { step, requestAnimationFrame: (/** @type {FrameRequestCallback} */ it) => (next = it) });
}

/** @type {(page: Page, count: number) => Promise<boolean>} */
const step = (page, count) => page.evaluate((count) => Reflect.get(window, "step")(count), count);

/** The cells of Classic's head and food, by the colours at their middles. @param {Page} page */
function board(page) {
  return page.$eval("canvas", (canvas) => {
    const pixels = canvas.getContext("2d")?.getImageData(0, 0, 320, 240).data ?? [];
    const cells = Array.from({ length: 40 * 28 }, (_, n) => ({ x: n % 40, y: Math.floor(n / 40) }));
    /** @param {number[]} rgb */
    const find = (rgb) =>
      cells.find(({ x, y }) => rgb.every((value, n) => pixels[4 * ((y * 8 + 20) * 320 + x * 8 + 4) + n] === value));
    return { head: find([0x58, 0xc8, 0x4c]), food: find([0xe8, 0x40, 0x4e]) };
  });
}

/** @type {(page: Page) => Promise<number>} */
const best = (page) =>
  page.evaluate(() => JSON.parse(localStorage.getItem("nibbit/0/nibbit-snake") ?? "{}").values?.best_classic ?? 0);

/** @type {(page: Page) => Promise<string>} */
const picture = (page) => page.$eval("canvas", (canvas) => canvas.toDataURL());

/** Runs in the page, and makes every game's seed 7. */
function fixSeed() {
  Object.assign(crypto, { getRandomValues: () => new BigUint64Array([7n]) });
}

for (const [game, limit] of Object.entries({ snake: 250_000, platformer: 500_000 })) {
  test(`${game} is small, opens from disk, asks for nothing, and sounds after a key`, async (t) => {
    const { size } = statSync(join(EXPORTS, game, `${game}.zip`));
    t.diagnostic(`${game}.zip has ${size} bytes`);
    assert.ok(size <= limit);

    const { page, requests, lines } = await open(t, onDisk(game), { before: [eavesdrop] });
    const blank = await page.evaluate(() => Object.assign(document.createElement("canvas"), { width: 320, height: 240 }).toDataURL());
    await until("a picture", async () => (await picture(page)) !== blank);
    assert.deepEqual((await heard(page)).samples, []);
    await page.keyboard.press("ArrowDown");
    await until("sound", async () => (await heard(page)).samples.some((sample) => Math.abs(sample) > 0.02));
    assert.deepEqual({ requests, lines }, { requests: [onDisk(game)], lines: [] });
  });
}

test("keys steer the snake to its food, and the best score survives a reload", async (t) => {
  const { page } = await open(t, "/snake", { before: [holdFrames, fixSeed] });
  const title = async () => {
    await until("the first frame", () => step(page, 1));
    await step(page, 30);
    return picture(page);
  };
  const fresh = await title();
  await page.reload();
  assert.ok((await title()) === fresh, "only a save changes the title screen");

  await page.keyboard.press("Enter");
  await step(page, 25);
  /** @type {import("puppeteer-core").KeyInput | undefined} */
  let held;
  for (let turn = 0; turn < 400 && !(await best(page)); turn++) {
    const { head, food } = await board(page);
    if (head && food) {
      const [across, down] = [food.x - head.x, food.y - head.y];
      const key = down ? (down < 0 ? "ArrowUp" : "KeyS") : across < 0 ? "KeyA" : "ArrowRight";
      if (key !== held) await page.keyboard.press((held = key));
    }
    await step(page, 2);
  }
  const score = await best(page);
  assert.ok(score > 0, "the snake has eaten");

  await page.reload();
  assert.ok((await title()) !== fresh, "the title screen shows the best score");
  assert.equal(await best(page), score);
});

test("taps on the on-screen buttons start Snake and turn it", async (t) => {
  const tab = await open(t, "/snake", { viewport: PHONE, before: [holdFrames, fixSeed] });
  const { page } = tab;
  await until("the first frame", () => step(page, 1));
  await page.touchscreen.tap(...(await tab.middle("#start")));
  await step(page, 30);
  const { head: before } = await board(page);
  await page.touchscreen.tap(...(await tab.middle('[data-button="0"]')));
  await step(page, 25);
  const { head: after } = await board(page);
  assert.ok(before && after && after.y <= before.y - 4, JSON.stringify({ before, after }));
});
