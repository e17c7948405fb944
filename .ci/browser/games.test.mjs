// The real games, as a player meets them.

import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { EXPORTS, PHONE, eavesdrop, fixSeed, heard, holdFrames, onDisk, setUp, step, until } from "./rig.mjs";
import { best, board, eat } from "./snake.mjs";

/** @typedef {import("./rig.mjs").Page} Page */

const open = await setUp();

/** @type {(page: Page) => Promise<string>} */
const picture = (page) => page.$eval("canvas", (canvas) => canvas.toDataURL());

for (const [game, limit] of Object.entries({ snake: 275_000, platformer: 610_000 })) {
  test(`${game} is small, opens from disk, asks for nothing, and sounds after a key`, async (t) => {
    const { size } = statSync(join(EXPORTS, game, `${game}.zip`));
    t.diagnostic(`${game}.zip has ${size} bytes`);
    assert.ok(size <= limit);

    const { page, requests, lines } = await open(t, onDisk(game), { before: [eavesdrop] });
    // An example's package has dev-dependencies that the game does not link.
    assert.doesNotMatch(await page.$eval("#licences", (element) => element.textContent ?? ""), /divan|clap/);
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

  await eat(page, 1);
  await until("a save", async () => (await step(page, 5)) && (await best(page)));

  await page.reload();
  assert.ok((await title()) !== fresh, "the title screen shows the best score");
  assert.equal(await best(page), 1);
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

test("on a phone, tapping the rows of the menu and the cards starts a match of Versus", async (t) => {
  const { page } = await open(t, "/snake", { viewport: PHONE, before: [holdFrames, fixSeed] });
  await until("the first frame", () => step(page, 1));
  const box = await page.$eval("canvas", (canvas) => canvas.getBoundingClientRect().toJSON());
  for (const [x, y] of [[160, 165], [40, 100], [160, 232]]) {
    await page.touchscreen.tap(box.x + (x * box.width) / 320, box.y + (y * box.height) / 240);
    await step(page, 30);
  }
  // The first player's dot in the bar is green.
  const dot = await page.$eval("canvas", (canvas) => canvas.getContext("2d")?.getImageData(16, 7, 1, 1).data.join());
  assert.equal(dot, "88,200,76,255");
});
