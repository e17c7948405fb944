// Saves in a browser: two tabs, storage that fails, and save files.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { isAsking, setUp, step, stored, until } from "./rig.mjs";
import { best, eat } from "./snake.mjs";
import { answer, press, twoTabs } from "./tabs.mjs";

/** @typedef {import("./rig.mjs").Tab} Tab */

const open = await setUp();
const KEY = "nibbit/0/witness";

/** @type {(tab: Tab, visits: number) => Promise<void>} */
async function visit(tab, visits) {
  await tab.page.keyboard.press("KeyV");
  await tab.prints(`visits ${visits}`);
}

test("Snake's best score outlasts a worse one in another tab", async (t) => {
  const [first, second] = await twoTabs(open, t, "/snake");
  await eat(first, 2);
  await until("the record", async () => (await step(first, 5)) && (await best(first)) === 2);
  await answer(second, "Enter");
  await eat(second, 1);
  await press(second, "KeyM");
  assert.deepEqual(await stored(second, "nibbit/0/nibbit-snake"), { best_classic: 2, muted: true });
});

test("Starhop's keys are replaced only if the player says so, and its first saves still open", async (t) => {
  const [first, second] = await twoTabs(open, t, "/platformer");
  const keys = async () => String((await stored(second, "nibbit/0/nibbit-starhop")).controls);
  await press(first, "ArrowDown", "Enter", "ArrowDown", "ArrowDown", "Enter", "KeyQ");
  await answer(second, "Enter");
  await press(second, "ArrowDown", "Enter", "ArrowDown", "ArrowDown", "ArrowDown", "Enter", "KeyE");
  assert.equal(await keys(), "0,Left,Q,Left,0,Right,E,Right");
  await answer(first, "ArrowUp", "Enter");
  await until("the choice", async () => (await keys()) === "0,Left,Q,Left");

  await second.close();
  await first.evaluate(() => {
    localStorage.clear();
    localStorage.setItem("nibbit/0/Starhop", '{"nibbit_save": 1, "values": {"best": [90, 7000]}}');
  });
  await first.reload();
  await until("the first frame", () => step(first, 1));
  await press(first, "ArrowUp", "Enter");
  assert.deepEqual(await stored(first, "nibbit/0/nibbit-starhop"), { best: [90, 7000], muted: true });
});

test("where storage is blocked the player is told at the start, once, and the game goes on", async (t) => {
  const tab = await open(t, `/frame/witness?sandbox="allow-scripts"`);
  const warning = "Your progress cannot be saved: the browser blocks";
  await until("a warning", () => tab.count(warning));
  await tab.page.mouse.click(320, 240);
  await visit(tab, 1);
  await visit(tab, 2);
  await tab.ticks(150);
  assert.equal(tab.count(warning), 1);
});

test("a damaged save is left alone and costs nothing, and a full storage keeps the old save", async (t) => {
  const tab = await open(t, "/witness");
  const { page } = tab;
  await tab.prints("tick 0");
  await visit(tab, 1);
  await until("a save", async () => (await stored(page, KEY)).visits);
  await page.evaluate((key) => localStorage.setItem(key, "damaged"), KEY);
  await page.reload();
  await tab.prints("visits 1", "tick 0");
  for (let visits = 2; visits <= 9; visits++) await visit(tab, visits);
  await page.reload();
  await tab.prints("visits 9", "tick 0");
  assert.equal(await page.evaluate((key) => localStorage.getItem(key), KEY), "damaged");

  await tab.ticks(30);
  await page.evaluate(() => {
    for (let size = 1 << 23, filler = ""; size >= 1; size /= 2) {
      try {
        localStorage.setItem("filler", filler + "x".repeat(size));
        filler += "x".repeat(size);
      } catch {}
    }
  });
  await visit(tab, 10);
  await until("a refusal", () => tab.count("Your progress cannot be saved: the browser's storage is full"));
  await page.reload();
  await tab.prints("visits 9");
});

test("a player downloads their save, and loads it after the browser has forgotten it", async (t) => {
  const tab = await open(t, "/witness");
  const { page } = tab;
  const downloadPath = mkdtempSync(join(tmpdir(), "nibbit-"));
  t.after(() => rmSync(downloadPath, { recursive: true }));
  const [client, browserContextId] = [await page.browser().target().createCDPSession(), page.browserContext().id];
  await client.send("Browser.setDownloadBehavior", { behavior: "allow", downloadPath, browserContextId });
  await tab.prints("tick 0");
  await visit(tab, 1);
  await page.click("#save");
  await page.click("#save-download");
  const file = join(downloadPath, await until("a file", () => readdirSync(downloadPath).find((it) => it.endsWith(".json"))));
  assert.equal(JSON.parse(readFileSync(file, "utf8")).values.visits, 1);

  await until("a save", async () => (await stored(page, KEY)).visits);
  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await tab.prints("visits 0", "tick 1");
  writeFileSync(join(downloadPath, "other.json"), "{}");
  for (const chosen of [join(downloadPath, "other.json"), file]) {
    await page.click("#save");
    const [chooser] = await Promise.all([page.waitForFileChooser(), page.click("#save-load")]);
    await chooser.accept([chosen]);
    await page.waitForSelector("#save-panel[hidden]");
  }
  await until("the question", () => isAsking(page));
  await page.keyboard.press("Enter");
  await tab.prints("visits 1", "tick 0");
  await until("a save", async () => (await stored(page, KEY)).visits === 1);
});

test("in another site's frame, WebKit's player is warned that it will forget", async (t) => {
  const asWebKit = () => Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." });
  for (const [address, isWarned] of /** @type {const} */ ([["/frame/witness", true], ["/witness", false]])) {
    const tab = await open(t, address, { before: [asWebKit] });
    await tab.ticks(5);
    const frame = tab.page.frames().at(-1);
    assert.equal(await frame?.$eval("#save-warning", (warning) => warning.checkVisibility()), isWarned);
  }
});
