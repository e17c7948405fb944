// Snake's Versus between a desktop, Chromium and Firefox, through `cargo nibbit web --serve`.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { statSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { EXPORTS, Tab, launch, launchFirefox, onDisk, until } from "../browser/rig.mjs";
import { BUILDS, STEERING, assertSameEnd, desktop, ip, mash, report, says, start } from "./players.mjs";

/** @typedef {import("./players.mjs").Player} Player */
/** @typedef {import("./players.mjs").Test} Test */

const [SNAKE, OUT] = [join(BUILDS, "examples/snake"), join(EXPORTS, "snake-online")];
const SITE = "http://127.0.0.1:8000/";

// Browsers offer no address unless there is a network besides loopback. This one leads nowhere.
for (const words of ["link add v0 type veth peer name v1", "addr add 192.168.77.1/24 dev v0", "link set v0 up", "link set v1 up", "route add default dev v0"]) ip(words);

const tool = [join(BUILDS, "cargo-nibbit"), "nibbit", "web", "--example", "snake", "--features", "online", "--out", OUT, "--serve"];
await says(start({ after }, tool, { env: { HOME: process.env.USER_HOME, CARGO_NET_OFFLINE: "true" } }), /Serving/, 600);
const chromium = await launch();
after(() => chromium.close());

/**
 * Opens a page in a window of its own, or as another tab beside one.
 * @param {Test} t
 * @param {{newPage: () => Promise<any>}} context
 * @param {string} address
 */
async function open(t, context, address) {
  const tab = new Tab(await context.newPage());
  t.after(async () => {
    await tab.page.close();
    assert.deepEqual(tab.errors, []);
  });
  await tab.page.setViewport({ width: 640, height: 480 });
  await tab.page.goto(address);
  await tab.page.waitForFunction(`document.querySelector("#screen").style.width`);
  const names = { Up: "ArrowUp", Down: "ArrowDown", Left: "ArrowLeft", Right: "ArrowRight", Return: "Enter", z: "z", x: "x" };
  const press = async (/** @type {import("./players.mjs").Key[]} */ ...keys) => {
    for (const key of keys) await tab.page.keyboard.press(/** @type {"z"} */ (names[key]), { delay: 100 }).then(() => sleep(100));
  };
  return Object.assign(tab, { press });
}

/** Goes from the title to a new room, and gives its code. @param {Player} player */
async function host(player) {
  await sleep(500);
  await player.press("Up", "Return", "Return");
  return (await says(player, /code is (\S+)/))[0];
}

/** @param {Player[]} players The first is the host. */
async function begin(...players) {
  await says(players[0], new RegExp(`${players.length} players are ready`));
  await players[0].press("Return");
  await Promise.all(players.map((player, seat) => says(player, new RegExp(`player ${seat + 1} of`))));
}

/** Plays until someone has won, and B then ends the match. @param {Test} t @param {Player[]} players */
async function finish(t, ...players) {
  await Promise.all(players.map((player) => mash(player, [...STEERING, "x"])));
  assert.ok((await assertSameEnd(t, players)) > 3 * 120);
}

test("the zip is under 500 kB", (t) => {
  const { size } = statSync(join(OUT, "snake.zip"));
  t.diagnostic(`${size} bytes`);
  assert.ok(size < 500_000);
});

test("any game can use wasm-bindgen, from one file on disk", async (t) => {
  await (await open(t, chromium, onDisk("bound"))).prints("</script>BOUND");
});

test("a desktop plays Chromium to the end, and its replay has the match", async (t) => {
  const first = await desktop(t, [SNAKE], { NIBBIT_RECORD: "match.replay" });
  await first.ready();
  const second = await open(t, chromium, `${SITE}#join=${await host(first)}`);
  await begin(first, second);
  await finish(t, first, second);
  assert.deepEqual(second.requests.filter((address) => !address.startsWith(SITE) && !address.startsWith("blob:")), []);
  const env = { NIBBIT_REPLAY: join(first.folder, "match.replay"), NIBBIT_HEADLESS: "replay", NIBBIT_CAPTURE: join(first.folder, "all.wav") };
  execFileSync(SNAKE, { env });
  assert.ok(statSync(env.NIBBIT_CAPTURE).size > ((await report(first)).ticks / 60) * 44_100);
});

test("Chromium plays Firefox to the end, by the link", async (t) => {
  const firefox = await launchFirefox();
  const first = await open(t, chromium, SITE);
  await host(first);
  const second = await open(t, firefox, (await says(first, /link to the room is (\S+)/))[0]);
  t.after(() => firefox.close());
  await begin(first, second);
  await finish(t, first, second);
});

test("a hidden tab plays on, a frozen one is dropped within 3 s, and each is told", async (t) => {
  const first = await open(t, chromium, SITE);
  const second = await open(t, chromium, `${SITE}#join=${await host(first)}`);
  await until("a hidden tab", () => first.page.evaluate("document.hidden"));
  await begin(first, second);
  await sleep(5000);
  assert.deepEqual(second.lines.filter((line) => line.includes("has left")), []);

  const hang = first.page.evaluate("for (const end = Date.now() + 5000; Date.now() < end; );");
  await says(second, /Player 1 has left/);
  await hang;
  await says(first, /the others went on/);
  await second.page.keyboard.down("Escape");
  const { longest } = await report(second);
  t.diagnostic(`the game stood still for ${longest} ticks`);
  assert.ok(longest < 180);
});

test("a page says why it cannot join", async (t) => {
  await says(await open(t, chromium, `${SITE}#join=BBBB-BBBB`), /No room has that code/);
  const other = await desktop(t, [join(BUILDS, "marathon")], { NIBBIT_ROOM: "host" });
  await says(await open(t, chromium, `${SITE}#join=${(await says(other, /code is (\S+)/))[0]}`), /another build/);
});

test("a page survives a player whose answer its browser rejects", async (t) => {
  const first = await open(t, chromium, SITE);
  const code = await host(first);
  const spoilt = await chromium.newPage();
  await spoilt.evaluateOnNewDocument(() => {
    const { send } = WebSocket.prototype;
    WebSocket.prototype.send = function (/** @type {unknown} */ text) {
      send.call(this, String(text).replace("a=fingerprint:", "a=fingerprint:spoilt "));
    };
  });
  await spoilt.goto(`${SITE}#join=${code}`);
  await sleep(3000);
  await spoilt.close();
  await begin(first, await open(t, chromium, `${SITE}#join=${code}`));
});
