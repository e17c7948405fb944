// Starts Chromium and a server, and opens exported games in them.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";

/** @typedef {import("puppeteer-core").Page} Page */
/** @typedef {import("puppeteer-core").Viewport} Viewport */

/** The folder that `cargo nibbit web` has written to. */
export const EXPORTS = process.env.NIBBIT_EXPORTS ?? "";
export const PALETTE = [
  0x000000, 0x1d2b53, 0x7e2553, 0x008751, 0xab5236, 0x5f574f, 0xc2c3c7, 0xfff1e8, 0xff004d, 0xffa300, 0xffec27,
  0x00e436, 0x29adff, 0x83769c, 0xff77a8, 0xffccaa,
];
export const PHONE = { width: 390, height: 844, deviceScaleFactor: 3, isMobile: true, hasTouch: true };

/** @type {(game: string) => string} */
export const onDisk = (game) => pathToFileURL(join(EXPORTS, game, "index.html")).href;

/** @type {(program: string) => string} */
const which = (program) => execFileSync("which", [program], { encoding: "utf8" }).trim();

export const launchFirefox = () => puppeteer.launch({ browser: "firefox", executablePath: which("firefox-esr") });

/** @param {string[]} flags */
export function launch(...flags) {
  const quiet = ["quic", "gpu", "background-networking", "component-update", "sync"];
  return puppeteer.launch({
    executablePath: process.env.CHROMIUM ?? which("chromium"),
    defaultViewport: null,
    args: [
      ...flags,
      ...quiet.map((what) => `--disable-${what}`),
      "--no-first-run",
      ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    ],
  });
}

/**
 * Serves each game at /GAME, and at /frame/GAME?ATTRIBUTES a long page with it in an iframe. That
 * comes from another site, as on itch.io.
 */
export async function serve() {
  const server = createServer(({ url = "" }, response) => {
    const [path, attributes = ""] = decodeURIComponent(url).split("?");
    const [, first, second] = path.split("/");
    const frame = `<link rel="icon" href="data:,"><body style="height: 3000px; margin: 0">
      <iframe src="http://localhost:${port}/${second}" width="640" height="480" style="border: 0" ${attributes}></iframe>`;
    response.setHeader("Content-Type", "text/html");
    response.end(first === "frame" ? frame : readFileSync(join(EXPORTS, first, "index.html")));
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", () => listening(null)));
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  server.unref();
  return `http://127.0.0.1:${port}`;
}

/**
 * Waits for a value that is not falsy.
 * @template T
 * @param {string} what
 * @param {() => T | Promise<T>} look
 * @returns {Promise<NonNullable<T>>}
 */
export async function until(what, look, seconds = 30) {
  for (const deadline = Date.now() + seconds * 1000; Date.now() < deadline; await sleep(20)) {
    const value = await look();
    if (value) return value;
  }
  throw new Error(`never saw ${what}`);
}

/** A page, with all that it has printed and asked for. */
export class Tab {
  /** @type {string[]} */
  lines = [];
  /** @type {string[]} */
  requests = [];
  /** @type {unknown[]} */
  errors = [];
  /** The lines that `prints` has passed. */
  read = 0;

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    page.on("console", (message) => this.lines.push(message.text()));
    page.on("request", (request) => request.url().startsWith("data:") || this.requests.push(request.url()));
    page.on("pageerror", (error) => this.errors.push(error));
  }

  /** Waits for each of these lines in turn, after those of the last call. @param {string[]} lines */
  async prints(...lines) {
    for (const line of lines) {
      this.read = await until(`"${line}"`, () => this.lines.indexOf(line, this.read) + 1).catch((error) => {
        throw new Error(`${error.message} in ${this.lines.filter((line) => !line.startsWith("tick"))}`);
      });
    }
  }

  /** @type {(start: string) => number} */
  count = (start) => this.lines.filter((line) => line.startsWith(start)).length;

  /** Waits for the witness to run some more ticks. @param {number} ticks */
  async ticks(ticks) {
    const goal = this.count("tick") + ticks;
    await until(`${ticks} more ticks`, () => this.count("tick") >= goal);
  }

  /** The message that the game has ended with. */
  ending() {
    const shown = () => /** @type {HTMLElement?} */ (document.querySelector("#end:not([hidden]) pre"))?.innerText;
    return until("an ending", () => this.page.evaluate(shown));
  }

  /** The middle of an element, in CSS pixels. @param {string} selector */
  middle(selector) {
    return this.page.$eval(selector, (element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return /** @type {[number, number]} */ ([x + width / 2, y + height / 2]);
    });
  }

  /** What the display shows, in device pixels, with four bytes for each. */
  async pixels() {
    const png = await this.page.screenshot();
    const rgba = execFileSync("convert", ["png:-", "-depth", "8", "rgba:-"], { input: png, maxBuffer: 1 << 26 });
    return { rgba, width: Buffer.from(png).readUInt32BE(16) };
  }
}

/**
 * Runs in a page before its own script. `window.heard()` then gives the last samples that reached
 * the left speaker, and their rate. `window.heard(1)` gives those of the right one.
 */
export function eavesdrop() {
  const { connect } = AudioNode.prototype;
  /** @type {ChannelSplitterNode | undefined} */
  let splitter;
  /** @type {AnalyserNode[]} */
  let analysers = [];
  Object.assign(AudioNode.prototype, {
    /** @this {AudioNode} @param {AudioNode} to */
    connect(to) {
      if (!splitter) {
        splitter = new ChannelSplitterNode(this.context, { numberOfOutputs: 2 });
        analysers = [0, 1].map((side) => Reflect.apply(connect, splitter, [new AnalyserNode(this.context, { fftSize: 8192 }), side]));
      }
      if (to === this.context.destination) Reflect.apply(connect, this, [splitter]);
      return Reflect.apply(connect, this, [to]);
    },
  });
  const heard = (side = 0) => {
    const analyser = analysers.at(side);
    const samples = new Float32Array(analyser?.fftSize ?? 0);
    analyser?.getFloatTimeDomainData(samples);
    return { samples: [...samples], rate: analyser?.context.sampleRate };
  };
  Object.assign(window, { heard });
}

/** @type {(page: Page, side?: number) => Promise<{samples: number[], rate: number}>} */
export const heard = (page, side = 0) => page.evaluate((side) => Reflect.get(window, "heard")(side), side);

/** Runs in the page. Frames then come only from `window.step(count)`, so a slow machine plays as well. */
export function holdFrames() {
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
export const step = (page, count) => page.evaluate((count) => Reflect.get(window, "step")(count), count);

/** Runs in the page, and makes every game's seed 27. */
export function fixSeed() {
  Object.assign(crypto, { getRandomValues: () => new BigUint64Array([27n]) });
}

/** Whether the page shows the question about two saves, ready for an answer. @param {Page} page */
export function isAsking(page) {
  return page.$eval("canvas", (canvas) => {
    const at = (/** @type {number[]} */ [x, y]) => canvas.getContext("2d")?.getImageData(x, y, 1, 1).data.join();
    const [navy, yellow] = ["29,43,83,255", "255,236,39,255"];
    return at([8, 170]) === navy && [at([16, 100]), at([16, 170])].includes(yellow);
  });
}

/** The values of a stored save. @type {(page: Page, key: string) => Promise<Record<string, any>>} */
export const stored = (page, key) => page.evaluate((key) => JSON.parse(localStorage.getItem(key) ?? "{}").values ?? {}, key);

/** Gives a file of tests a browser, and a way to open a tab that has its own storage. */
export async function setUp() {
  const { after } = await import("node:test");
  const [browser, site] = await Promise.all([launch(), serve()]);
  after(() => browser.close());

  /**
   * @param {import("node:test").TestContext} test
   * @param {string} address A whole URL, or a path on the server.
   * @param {{viewport?: Viewport, before?: (() => void)[], beside?: Tab}} options
   *   A tab that is opened `beside` another shares its storage.
   */
  return async (test, address, { viewport = { width: 800, height: 600 }, before = [], beside } = {}) => {
    const context = beside?.page.browserContext() ?? (await browser.createBrowserContext());
    const tab = new Tab(await context.newPage());
    test.after(async () => {
      if (!beside) await context.close();
      if (tab.errors.length) throw tab.errors[0];
    });
    await tab.page.setViewport(viewport);
    for (const script of before) await tab.page.evaluateOnNewDocument(script);
    await tab.page.goto(new URL(address, site).href);
    return tab;
  };
}
