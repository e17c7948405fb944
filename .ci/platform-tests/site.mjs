// Serves the exported games to a browser that has no driver, and runs code in its pages.
//
// Each page gets a script that keeps what it prints, and asks the server for code to run. Keys, pixels
// and sound all go through the real desktop.

import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { EXPORTS, until } from "../browser/rig.mjs";

/** What itch.io allows its frames. */
const ALLOWED = "autoplay; fullscreen *; gamepad; gyroscope; accelerometer; cross-origin-isolated; web-share";

/** Runs in each page, before its own script. */
function spy() {
  /** @type {{lines: string[], errors: string[]}} */
  const seen = { lines: [], errors: [] };
  Object.assign(window, seen);
  console.log = (line) => line.startsWith("tick") || seen.lines.push(line);
  console.error = console.warn = (error) => seen.errors.push(String(error));
  addEventListener("error", (event) => seen.errors.push(event.message));
  addEventListener("unhandledrejection", (event) => seen.errors.push(String(event.reason)));
  const serve = async () => {
    const code = await (await fetch(`/code${location.search}`)).text();
    if (code) await fetch("/answer", { method: "POST", body: JSON.stringify([await eval(code)]) });
  };
  setInterval(() => serve().catch(() => {}), 100);
}

export class Site {
  /** The code that waits for each page, by its query. @type {Map<string, string>} */
  waiting = new Map();
  /** @type {[unknown] | undefined} */
  answer;
  /** The queries of the tab's own page and of the game's, which differ if that is in a frame. */
  top = "0";
  game = "0";
  port = 0;

  /** Returns the address of the first page. */
  async start() {
    const server = createServer(async (request, response) => {
      const [path, query] = (request.url ?? "").split("?");
      if (path === "/answer") this.answer = JSON.parse(await text(request));
      response.writeHead(200, { "Content-Type": "text/html", "Cache-Control": "no-store" });
      response.end(path === "/code" ? this.waiting.get(query) : this.page(path));
      if (path === "/code") this.waiting.delete(query);
    });
    await new Promise((listening) => server.listen(0, "127.0.0.1", () => listening(null)));
    this.port = /** @type {import("node:net").AddressInfo} */ (server.address()).port;
    server.unref();
    return `http://127.0.0.1:${this.port}/blank?${this.top}`;
  }

  /** A game is at /GAME, and in a frame from another site at /frame/GAME. @param {string} path */
  page(path) {
    const [, first, second] = path.split("/");
    const file = join(EXPORTS, first, "index.html");
    const frame = `<iframe src="http://localhost:${this.port}/${second}?${this.game}" width="640" height="480" style="border: 0" allow="${ALLOWED}"></iframe>`;
    const other = `<!doctype html><head><link rel="icon" href="data:,"><body style="height: 3000px; margin: 40px">${first === "frame" ? frame : ""}`;
    return (existsSync(file) ? readFileSync(file, "utf8") : other).replace("<head>", `<head><script>(${spy})()</script>`);
  }

  /** Runs an expression in the game's page or another, and gives its value. @param {string} code @returns {Promise<any>} */
  async evaluate(code, page = this.game) {
    this.answer = undefined;
    this.waiting.set(page, code);
    return (await until(`an answer to ${code}`, () => this.answer, 120))[0];
  }

  /** Goes to a game, and waits until it has started. @param {string} game @param {boolean} isFramed */
  async open(game, isFramed) {
    const old = this.top;
    this.top = String(Number(old) + 1);
    this.game = isFramed ? `in-${this.top}` : this.top;
    await this.evaluate(`setTimeout(() => location.replace("${isFramed ? "/frame" : ""}/${game}?${this.top}"), 200)`, old);
    const hasStarted = `Boolean(document.querySelector("#screen")?.style.width || document.querySelector("#end:not([hidden])"))`;
    await until(`${game} to start`, () => this.evaluate(hasStarted));
  }

  /** @type {(line: string) => Promise<unknown>} */
  prints = (line) => until(`"${line}"`, async () => (await this.evaluate("lines")).includes(line));
}
