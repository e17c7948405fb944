// The game that `cargo nibbit new` makes, as .ci/package exports it: with its id, and without.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setUp, step, stored } from "./rig.mjs";
import { answer, press, twoTabs } from "./tabs.mjs";

const open = await setUp();

/**
 * Dives, and takes a pearl in each direction. With the tests' seed they are all on one level.
 * @type {(page: import("./rig.mjs").Page, ...ways: import("puppeteer-core").KeyInput[]) => Promise<void>}
 */
async function dive(page, ...ways) {
  await press(page, "Enter");
  for (const way of ways) {
    await page.keyboard.down(way);
    await step(page, way === "ArrowRight" ? 55 : 130);
    await page.keyboard.up(way);
  }
  await step(page, 20);
}

for (const [game, key] of Object.entries({ template: /^nibbit\/0\/pearl-diver-\w{8}$/, nameless: /^nibbit\/0\/Pearl Diver\/\w{16}$/ })) {
  test(`${game} has a key of its own, and its best score outlasts a worse one in another tab`, async (t) => {
    const [first, second] = await twoTabs(open, t, `/${game}`);
    await dive(first, "ArrowRight", "ArrowLeft");
    await answer(second, "Enter");
    await dive(second, "ArrowRight");
    const [backup, main, ...more] = (await second.evaluate(() => Object.keys(localStorage))).sort().reverse();
    assert.match(main, key);
    assert.deepEqual([backup, more, await stored(second, main)], [main.replace("0", "backup"), [], { best: 2 }]);
  });
}
