// Windows programs under Wine: the witness, and the bundle of a game that `cargo nibbit new` has made.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, readdirSync, rmSync } from "node:fs";
import { userInfo } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { until } from "../browser/rig.mjs";
import { HASHES, Program, built, crop, filteredWitness, focus, hearNote, hearSound } from "./player.mjs";
import { press, run, screenshot, seeWitness, windows, xdo } from "./player.mjs";

const SAVES = join(process.env.WINEPREFIX ?? "", "drive_c/users", userInfo().username, "AppData/Roaming/nibbit");
const BUNDLED = "bundle/pearl-diver.exe";

/** @type {(program: string, variables?: Record<string, string>) => Program} */
const wine = (program, variables) => new Program(["wine", built(program)], variables);

/** Starts a program as a double click does. @type {(program: string, variables?: Record<string, string>) => Program} */
const doubleClick = (program, variables) => new Program(["wine", "start", "/wait", "/unix", built(program)], variables);

/** Ends all the programs of this Wine prefix. */
function stopWine() {
  spawnSync("wineserver", ["-k"]);
  run("wineserver", "-w");
}

/** @param {Record<string, string>} [variables] */
async function openWitness(variables) {
  // This Wine cannot open a Direct3D 12 device, so the gpu presenter is told to use Vulkan.
  const witness = wine("witness.exe", { WGPU_BACKEND: "vulkan", ...variables });
  await witness.prints("tick 10");
  return { witness, window: await focus("R&D") };
}

const filtered = await filteredWitness();
beforeEach(() => rmSync(SAVES, { recursive: true, force: true }));
afterEach(stopWine);

test("replays have the same pictures and sound as on Linux", async () => {
  const hashes = wine("hashes.exe");
  await hashes.prints(HASHES.at(-1) ?? "");
  assert.deepEqual(hashes.lines, HASHES);
});

for (const presenter of ["software", "gpu"]) {
  test(`the ${presenter} presenter shows exact pixels and the same CRT filter, and keys and sound work`, async () => {
    const { witness, window } = await openWitness({ NIBBIT_PRESENTER: presenter });
    await seeWitness(3);
    xdo("windowsize", window, 701, 533);
    const place = await seeWitness(2);
    press("F10");
    await until("the filter", () => crop(screenshot(), place).equals(filtered));
    press("F10", "alt+Return");
    await seeWitness(4);
    press("Up", "n");
    await witness.prints("button Up");
    await hearNote();
    press("alt+F4");
    assert.equal(await witness.ends(), 0);
    assert.deepEqual(witness.notes.filter((line) => line.startsWith("nibbit:")), []);
  });
}

test("the bundle has a version, an icon, its notices and no symbols", () => {
  assert.deepEqual(readdirSync(built("bundle")).sort(), ["licences.txt", "pearl-diver.exe"]);
  const headers = run("x86_64-w64-mingw32-objdump", "-p", "-t", built(BUNDLED)).toString();
  assert.match(headers, /Subsystem\s+00000002/);
  assert.match(headers, /no symbols/);
  const version = run("wrestool", "--extract", "--raw", "--type=16", built(BUNDLED)).toString("utf16le");
  assert.match(version, /ProductName\0+Pearl Diver\0.*ProductVersion\0+0\.1\.0\0/s);

  run("wrestool", "--extract", "--type=14", "--output", built("icon.ico"), built(BUNDLED));
  const pixels = (/** @type {string} */ file) => run("convert", file, "-background", "black", "-flatten", "-depth", 8, "rgb:-");
  assert.deepEqual(pixels(`${built("icon.ico")}[0]`), pixels(built("pearl-diver/assets/icon.png")));
  assert.match(readFileSync(built("bundle/licences.txt"), "utf8"), /\bcpal \d.*Apache License/s);
});

test("the bundle is played with keys and sound, and its save lasts over a restart", async () => {
  /** The top right corner of the picture, where the best score is. @param {string} window */
  const best = (window) => run("import", "-silent", "-window", window, "-crop", "200x50+760+0", "-depth", 8, "rgb:-");
  /** Bubbles pass behind the text, so only its white is compared. @param {string} window */
  const text = (window) => best(window).map((value, n) => Number(n % 3 === 1 && value === 0xf1)).join("");
  const stored = () => readdirSync(SAVES).map((game) => readFileSync(join(SAVES, game, "save.json"), "utf8")).join();

  // With this seed, the submarine meets the first pearl and no pufferfish.
  let game = doubleClick(BUNDLED, { NIBBIT_SEED: "27" });
  let window = await focus("^Pearl Diver$");
  await hearSound();
  assert.deepEqual(windows("."), [window], "there is no console");
  const atFirst = text(window);
  press("Return");
  xdo("keydown", "Right");
  await until("a pearl", () => text(window) !== atFirst);
  xdo("keyup", "Right");
  const afterPearl = text(window);
  press("alt+F4");
  assert.equal(await game.ends(), 0);
  assert.match(stored(), /"best": 1\b/);

  game = doubleClick(BUNDLED);
  window = await focus("^Pearl Diver$");
  await until("the best score", () => text(window) === afterPearl);
});

test("a debug build has a console, and a plain release build closes its own", async () => {
  doubleClick("witness.exe");
  await focus("R&D");
  assert.equal(windows(".").length, 2);
  stopWine();

  doubleClick("unbundled.exe");
  const window = await focus("^Pearl Diver$");
  await hearSound();
  assert.deepEqual(windows("."), [window]);
});

test("an error at the start shows in a message box", async () => {
  const game = doubleClick(BUNDLED, { NIBBIT_SEED: "many" });
  const box = await focus("^Pearl Diver$");
  assert.ok(screenshot(box).width < 640);
  press("Return");
  assert.equal(await game.ends(), 1);
});

test("the game goes on while its title bar is held", async (t) => {
  // In a desktop of its own, Wine moves windows as Windows does.
  const key = "HKCU\\Software\\Wine\\Explorer";
  const set = (/** @type {string[]} */ ...args) => spawnSync("wine", ["reg", ...args, "/f"], { stdio: "ignore" });
  set("add", `${key}\\Desktops`, "/v", "Default", "/d", "1280x1024");
  set("add", key, "/v", "Desktop", "/d", "Default");
  stopWine();
  try {
    const witness = wine("witness.exe");
    await witness.prints("tick 10");
    const { x, y } = await seeWitness();
    xdo("mousemove", x + 300, y + 100, "click", 1, "sleep", 0.5);
    press("n");
    xdo("mousemove", x + 300, y - 12, "mousedown", 1, "sleep", 0.2, "mousemove_relative", 15, 15, "sleep", 0.2, "mousemove_relative", 15, 15);
    await until("the window to move", async () => (await seeWitness()).x > x);
    await sleep(500);
    const before = witness.ticks;
    await sleep(2000);
    t.diagnostic(`${witness.ticks - before} ticks in 2 s`);
    await until("120 ticks", () => witness.ticks >= before + 120);
    await hearNote();
  } finally {
    xdo("mouseup", 1);
    set("delete", key, "/v", "Desktop");
  }
});

test("a hundred quits while a note plays all end cleanly", async () => {
  // The server then stays between runs, which makes each quicker.
  spawnSync("wineserver", ["-p"], { stdio: "ignore" });
  const codes = [];
  for (let quit = 0; quit < 100; quit++) {
    const { witness } = await openWitness({ NIBBIT_PRESENTER: quit % 10 ? "software" : "gpu" });
    press("n");
    await hearSound();
    xdo("key", quit % 2 ? "q" : "alt+F4");
    codes.push(await witness.ends());
  }
  assert.deepEqual(codes, Array(100).fill(0));
});
