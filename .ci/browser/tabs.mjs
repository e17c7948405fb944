// One game in two tabs whose frames are held.

import assert from "node:assert/strict";
import { fixSeed, holdFrames, isAsking, step, until } from "./rig.mjs";

/** @typedef {import("./rig.mjs").Page} Page */
/** @typedef {import("./rig.mjs").Tab} Tab */
/** @typedef {import("puppeteer-core").KeyInput} Key */
/** @typedef {Awaited<ReturnType<typeof import("./rig.mjs").setUp>>} Open */

/** Presses keys in a page whose frames are held. @type {(page: Page, ...keys: Key[]) => Promise<void>} */
export async function press(page, ...keys) {
  for (const key of keys) {
    await page.keyboard.press(key);
    await step(page, 20);
  }
}

/** Opens a game in two tabs, and presses a key in each. @type {(open: Open, t: import("node:test").TestContext, game: string) => Promise<Page[]>} */
export async function twoTabs(open, t, game) {
  /** @type {Tab[]} */
  const tabs = [];
  for (const _ of [1, 2]) {
    const tab = await open(t, game, { before: [holdFrames, fixSeed], beside: tabs[0] });
    await until("the first frame", () => step(tab.page, 1));
    await press(tab.page, "ArrowDown", "ArrowUp");
    tabs.unshift(tab);
  }
  return tabs.map((tab) => tab.page);
}

/** Switches to a tab that is behind, and answers its question. @type {(page: Page, ...keys: Key[]) => Promise<void>} */
export async function answer(page, ...keys) {
  await page.bringToFront();
  await until("the question", async () => (await step(page, 20)) && isAsking(page));
  await press(page, ...keys);
  assert.ok(!(await isAsking(page)));
}
