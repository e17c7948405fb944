// The exported games in the browser that NIBBIT_BROWSER names, at the top level and in a frame from another site.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { mkdirSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { until } from "../browser/rig.mjs";
import { HASHES, crop, filteredWitness, findWitness, hearNote, hearSound, listen } from "./player.mjs";
import { press, readPpm, run, screenshot, seeWitness, xdo } from "./player.mjs";
import { Site } from "./site.mjs";

const HOME = process.env.HOME ?? "";
const IS_FIREFOX = process.env.NIBBIT_BROWSER === "firefox";

function firefox() {
  const off = `app.update.enabled app.normandy.enabled browser.aboutwelcome.enabled browser.preonboarding.enabled
    browser.shell.checkDefaultBrowser datareporting.policy.dataSubmissionEnabled network.captive-portal-service.enabled
    network.connectivity-service.enabled network.manage-offline-status toolkit.telemetry.enabled`;
  const preferences = {
    ...Object.fromEntries(off.split(/\s+/).map((name) => [name, false])),
    "termsofuse.bypassNotification": true,
    "browser.startup.homepage_override.mstone": "ignore",
    "browser.download.folderList": 2,
    "browser.download.dir": HOME,
    // These make a canvas give noise when it is read, as `privacy.resistFingerprinting` does.
    "privacy.fingerprintingProtection": true,
    "privacy.fingerprintingProtection.overrides": "+CanvasImageExtractionPrompt,+CanvasExtractionBeforeUserInputIsBlocked,+CanvasRandomization",
  };
  const profile = join(HOME, "profile");
  mkdirSync(profile);
  const lines = Object.entries(preferences).map((entry) => `user_pref(${JSON.stringify(entry).slice(1, -1)});\n`);
  writeFileSync(join(profile, "user.js"), lines.join(""));
  return ["firefox-esr", "--no-remote", "--profile", profile];
}

function webkit() {
  const libraries = run("gcc", "-print-multiarch").toString().trim();
  return ["dbus-run-session", `/usr/lib/${libraries}/webkit2gtk-4.1/MiniBrowser`, "--geometry=1100x900"];
}

const filtered = await filteredWitness();
const site = new Site();
const [program, ...args] = IS_FIREFOX ? firefox() : webkit();
const browser = spawn(program, [...args, await site.start()], { stdio: "ignore", detached: true });
after(() => process.kill(-Number(browser.pid)));
console.log(await site.evaluate("navigator.userAgent"));

/** Opens a game, and clicks beside its menu to give it the keys. @param {string} game @param {boolean} isFramed */
async function play(game, isFramed) {
  await site.open(game, isFramed);
  // In a frame, WebKit opens a panel about its storage.
  await site.evaluate(`document.querySelector("#save-panel").hidden = true`);
  xdo("mousemove", 200, 300, "sleep", 0.2, "click", 1, "sleep", 0.2, "mousemove", 1279, 600);
}

for (const [where, isFramed] of Object.entries({ "at the top level": false, "in a frame": true })) {
  test(`${where}, pixels are exact, and keys, sound and a save work`, async () => {
    await play("witness", isFramed);
    await site.evaluate(`document.querySelector("#corner").hidden = true`);
    await seeWitness();
    press("Down", "space", "Next", "z", "n", "v");
    for (const line of ["button Down", "key Space", "key PageDown", "button A", "visits 1"]) await site.prints(line);
    assert.equal(await site.evaluate("scrollY", site.top), 0);
    await hearNote();
    assert.deepEqual(await site.evaluate("errors"), []);
    await site.open("witness", isFramed);
    await site.prints("visits 1");
  });

  for (const game of ["snake", "platformer"]) {
    test(`${where}, ${game} starts, answers to keys and sounds`, async () => {
      await play(game, isFramed);
      const title = screenshot().rgb;
      press("Return");
      await sleep(1500);
      press("Return", "Right", "z");
      await hearSound();
      // Much more changes than a title's animation would explain.
      await until("the game", () => screenshot().rgb.filter((value, n) => value !== title[n]).length > 200_000);
      assert.deepEqual(await site.evaluate(`[errors, document.querySelector("#end").hidden]`), [[], true]);
    });
  }
}

test("the CRT filter has the same pixels as on the desktop", async () => {
  await play("witness", true);
  await site.evaluate(`document.querySelector("#corner").hidden = true`);
  const place = await seeWitness(2);
  press("F10");
  await until("the filter", () => crop(screenshot(), place).equals(filtered));
});

test("replays have the same pictures and sound as on the desktop", async () => {
  await site.open("hashes", false);
  assert.deepEqual(await site.evaluate("lines"), HASHES);
});

test("a note has no clicks while the page is held up again and again", async (t) => {
  await play("witness", false);
  press("n");
  await hearNote();
  await site.evaluate("setInterval(() => { for (const end = Date.now() + 100; Date.now() < end; ); }, 300)");
  await until("three clean seconds", async () => {
    const { clicks, peak } = await listen(3);
    t.diagnostic(`${clicks} clicks in 3 s`);
    return clicks === 0 && peak > 200;
  });
});

if (IS_FIREFOX) {
  test("F8 gives the true picture, and a hint shows while the download panel has the keys", async () => {
    await play("witness", false);
    press("F8");
    const isPicture = (/** @type {string} */ name) => name.endsWith(".png") && statSync(join(HOME, name)).size > 0;
    const file = await until("a download", () => readdirSync(HOME).find(isPicture));
    assert.ok(findWitness(readPpm(run("convert", join(HOME, file), "-depth", 8, "ppm:-"))));

    const hasHint = () => site.evaluate(`!document.querySelector("#hint").hidden`);
    await until("the hint", hasHint);
    await until("the keys", async () => (xdo("mousemove", 400, 600, "click", 1), !(await hasHint())));
    press("Left");
    await site.prints("button Left");
  });
}
