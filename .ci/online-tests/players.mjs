// Programs and pages as players in a match, which press keys and say what happens to them.

import assert from "node:assert/strict";
import { execFile, execFileSync, spawn } from "node:child_process";
import { existsSync, mkdtempSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { until } from "../browser/rig.mjs";

/** @typedef {import("node:test").TestContext} Test */
/** @typedef {"Up" | "Down" | "Left" | "Right" | "z" | "x" | "Return"} Key */
/** @typedef {{lines: string[], press: (...keys: Key[]) => Promise<unknown>}} Player */

export const BUILDS = process.env.NIBBIT_BUILDS ?? "";
export const HOME = process.env.HOME ?? "";
/** @type {Key[]} */
export const STEERING = ["Up", "Down", "Left", "Right", "z"];

/** @type {(words: string) => void} */
export const ip = (words) => void execFileSync("ip", words.split(" "), { env: { PATH: `${process.env.PATH}:/sbin` } });

/**
 * Starts a program, keeps all that it prints, and ends it afterwards.
 * @param {{after: (end: () => void) => void}} owner
 * @param {string[]} command
 * @param {import("node:child_process").SpawnOptionsWithoutStdio} options
 */
export function start(owner, [program, ...args], options = {}) {
  const child = spawn(program, args, { ...options, env: { ...process.env, ...options.env } });
  /** @type {string[]} */
  const lines = [];
  for (const input of [child.stdout, child.stderr]) createInterface({ input }).on("line", (line) => lines.push(line));
  owner.after(() => (child.kill("SIGCONT"), child.kill()));
  return { child, lines };
}

/** Waits for a line, and gives the groups of its match. @type {(player: {lines: string[]}, pattern: RegExp, seconds?: number) => Promise<string[]>} */
export async function says({ lines }, pattern, seconds = 60) {
  const look = () => lines.map((line) => line.match(pattern)).findLast(Boolean);
  const [, ...groups] = await until(String(pattern), look, seconds).catch((error) => assert.fail(`${error.message} in ${lines.join("\n")}`));
  return groups;
}

/**
 * Starts a game in a window, on a display of its own so that it always has the keys.
 * @param {Test} test
 * @param {string[]} command
 * @param {Record<string, string>} env
 */
export async function desktop(test, command, env) {
  let number = 1000 + Math.floor(Math.random() * 9000);
  while (existsSync(`/tmp/.X11-unix/X${number}`)) number++;
  start(test, ["Xvfb", `:${number}`, "-screen", "0", "640x480x24", "-nolisten", "tcp", "-noreset"]);
  await until("a display", () => existsSync(`/tmp/.X11-unix/X${number}`));
  const [DISPLAY, folder] = [`:${number}`, mkdtempSync(join(HOME, "player-"))];
  const { child, lines } = start(test, command, { cwd: folder, env: { DISPLAY, HOME: folder, PULSE_SERVER: "none", ...env } });
  /** @type {(...args: string[]) => Promise<unknown>} */
  const xdo = (...args) => promisify(execFile)("xdotool", args, { env: { ...process.env, DISPLAY } });
  const ready = () => xdo("search", "--sync", "--onlyvisible", "--name", "Snake", "windowfocus", "--sync");
  /** @type {Player["press"]} */
  const press = (...keys) => xdo("key", "--delay", "200", ...keys);
  return { child, lines, folder, ready, press };
}

/** Presses five keys a second at random until a player's match has ended. @type {(player: Player, keys: Key[]) => Promise<void>} */
export async function mash(player, keys) {
  for (const deadline = Date.now() + 600_000; !player.lines.some((line) => line.includes("the match ended")); await sleep(1)) {
    assert.ok(Date.now() < deadline, player.lines.join("\n"));
    await player.press(...Array.from({ length: 5 }, () => keys[Math.floor(Math.random() * keys.length)]));
  }
}

/** How a player's match has ended. @param {{lines: string[]}} player */
export async function report(player) {
  const pattern = /at tick (\d+) with hash (\w+): (\d+) ticks stalled, (\d+) in the longest stall, (\d+) rollbacks, (\d+) bytes/;
  const [ticks, hash, ...figures] = await says(player, pattern);
  const [stalled, longest, rollbacks, bytes] = figures.map(Number);
  return { ticks: Number(ticks), hash, stalled, longest, rollbacks, bytes };
}

/** Checks that all have ended on the same tick with the same hash, and that nobody was lost. @type {(test: Test, players: Player[]) => Promise<number>} */
export async function assertSameEnd(test, players) {
  const reports = await Promise.all(players.map(report));
  reports.forEach((figures, place) => test.diagnostic(`player ${place + 1}: ${JSON.stringify(figures)}`));
  assert.deepEqual(players.flatMap(({ lines }) => lines.filter((line) => /out of step|has left|went on|panic/.test(line))), []);
  assert.equal(new Set(reports.map(({ ticks, hash }) => `${ticks} ${hash}`)).size, 1);
  return reports[0].ticks;
}
