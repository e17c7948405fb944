// What a player sees, hears and presses on the desktop of desktop.sh.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { PALETTE, until } from "../browser/rig.mjs";

/** @typedef {{width: number, rgb: Buffer}} Picture */
/** @typedef {{x: number, y: number, scale: number}} Place */

/** The path of something that .ci/platforms has built. @type {(name: string) => string} */
export const built = (name) => join(process.env.NIBBIT_BUILDS ?? "", name);

/** The lines that the program `hashes` prints on this machine. */
export const HASHES = readFileSync(built("hashes.txt"), "utf8").trim().split("\n");

/** Runs a tool, and gives what it prints. @type {(tool: string, ...args: (string | number)[]) => Buffer} */
export const run = (tool, ...args) => execFileSync(tool, args.map(String), { maxBuffer: 1 << 26, timeout: 60_000 });

/** @type {(...args: (string | number)[]) => string} */
export const xdo = (...args) => run("xdotool", ...args).toString().trim();

/** @param {string[]} keys */
export function press(...keys) {
  for (const key of keys) xdo("keydown", key, "sleep", 0.06, "keyup", key, "sleep", 0.1);
}

/** The windows on show whose titles match. @param {string} title */
export function windows(title) {
  try {
    return xdo("search", "--onlyvisible", "--name", title).split("\n");
  } catch {
    return [];
  }
}

/** Waits for a window, and gives it the keys. @param {string} title */
export async function focus(title) {
  const window = await until(`the window ${title}`, () => windows(title)[0], 90);
  xdo("windowactivate", "--sync", window);
  return window;
}

/** @type {(file: Buffer) => Picture} */
export function readPpm(file) {
  const [header, width] = /^P6\s(\d+) \d+\s255\s/.exec(file.toString("latin1", 0, 30)) ?? [""];
  return { width: Number(width), rgb: file.subarray(header.length) };
}

export const screenshot = (window = "root") => readPpm(run("import", "-silent", "-window", window, "-depth", 8, "ppm:-"));

/** The pixels of the game's screen at a place. @type {(picture: Picture, place: Place) => Buffer} */
export function crop({ width, rgb }, { x, y, scale }) {
  const line = (/** @type {number} */ n) => rgb.subarray(3 * ((y + n) * width + x)).subarray(0, 3 * 320 * scale);
  return Buffer.concat(Array.from({ length: 240 * scale }, (_, n) => line(n)));
}

/** Where a picture shows the witness's screen with every pixel exact, if it does. @type {(picture: Picture) => Place | undefined} */
export function findWitness(picture) {
  const { width, rgb } = picture;
  for (const scale of [1, 2, 3, 4]) {
    const exact = Buffer.alloc(3 * 320 * 240 * scale * scale);
    for (let index = 0; index < exact.length / 3; index++) {
      const [x, y] = [index % (320 * scale), index / (320 * scale)].map((along) => Math.floor(along / scale));
      exact.writeUIntBE(PALETTE[(x + 3 * y) % 16], 3 * index, 3);
    }
    const start = rgb.indexOf(exact.subarray(0, 3 * 320 * scale)) / 3;
    const place = { x: start % width, y: Math.floor(start / width), scale };
    if (start >= 0 && crop(picture, place).equals(exact)) return place;
  }
}

/** Waits until the desktop shows the witness exactly. @param {number} [scale] */
export function seeWitness(scale, look = screenshot) {
  return until(`exact pixels at scale ${scale}`, () => [findWitness(look())].find((it) => it && it.scale === (scale ?? it.scale)));
}

/** Records the desktop's sound. A click is where a sample does not follow from a steady 440 Hz. @param {number} seconds */
export async function listen(seconds) {
  const recorder = spawn("parec", ["-d", "null.monitor", "--format=s16le", "--rate=48000", "--channels=1", "--latency-msec=50"]);
  let bytes = Buffer.alloc(0);
  for await (const chunk of recorder.stdout) {
    bytes = Buffer.concat([bytes, chunk]);
    if (bytes.length >= seconds * 96_000) break;
  }
  recorder.kill();
  const samples = Array.from({ length: bytes.length >> 1 }, (_, n) => bytes.readInt16LE(2 * n));
  const peak = samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
  const factor = 2 * Math.cos((2 * Math.PI * 440) / 48_000);
  let [clicks, lastMiss, rises] = [0, -Infinity, 0];
  for (let n = 2; n < samples.length; n++) {
    rises += Number(samples[n] > 0 && samples[n - 1] <= 0);
    if (Math.abs(samples[n] - factor * samples[n - 1] + samples[n - 2]) <= 0.03 * peak) continue;
    clicks += Number(n - lastMiss > 100);
    lastMiss = n;
  }
  return { peak, clicks, hertz: (rises * 48_000) / samples.length };
}

export const hearSound = () => until("sound", async () => (await listen(0.2)).peak > 200);
export const hearNote = () => until("440 Hz", async () => Math.abs((await listen(1)).hertz - 440) < 3);

/** A running program, and the lines that it has printed. */
export class Program {
  /** @type {string[]} */
  lines = [];

  /** @param {string[]} command @param {Record<string, string>} variables */
  constructor([program, ...args], variables = {}) {
    this.process = spawn(program, args, { cwd: process.env.HOME, env: { ...process.env, ...variables } });
    for (const input of [this.process.stdout, this.process.stderr]) {
      createInterface({ input }).on("line", (line) => this.lines.push(line));
    }
    this.exit = once(this.process, "exit");
  }

  /** @type {(line: string) => Promise<unknown>} */
  prints = (line) =>
    until(`"${line}"`, () => this.lines.includes(line), 90).catch((error) => {
      throw new Error(`${error.message} in ${this.notes}`);
    });

  /** All that it has printed but its ticks. */
  get notes() {
    return this.lines.filter((line) => !line.startsWith("tick"));
  }

  get ticks() {
    return this.lines.length - this.notes.length;
  }

  /** Waits for its end, and gives its exit code or its signal. */
  async ends() {
    const [code, signal] = await Promise.race([this.exit, sleep(30_000, ["it hangs"], { ref: false })]);
    return code ?? signal;
  }
}

/** What the witness looks like at a scale of 2 through the CRT filter, on this machine's own desktop. */
export async function filteredWitness() {
  const witness = new Program([built("witness")], { NIBBIT_PRESENTER: "software" });
  xdo("windowsize", await focus("R&D"), 640, 480);
  const place = await seeWitness(2);
  press("F10");
  await until("the filter", () => !findWitness(screenshot()));
  const pixels = crop(screenshot(), place);
  press("q");
  await witness.ends();
  return pixels;
}
