// Desktops that play each other through `cargo nibbit server`, each in a network of its own.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { until } from "../browser/rig.mjs";
import { BUILDS, STEERING, assertSameEnd, desktop, ip, mash, says, start } from "./players.mjs";

/** @typedef {import("./players.mjs").Test} Test */

const MARATHON = join(BUILDS, "marathon");
const SWITCH = fileURLToPath(new URL("switch.py", import.meta.url));
let networks = 0;

/**
 * Starts a server and a match, with a switch between them all that has a round trip of 150 ms, give or
 * take 40, and loses a tenth of the packets each way.
 * @param {Test} t
 * @param {Record<string, string>[]} settings Each player's own environment.
 */
async function play(t, settings) {
  const [subnet, ports] = [`10.77.${++networks}`, [...settings.keys(), "s"].map((name) => `p${networks}${name}`)];
  const hub = start(t, ["python3", SWITCH, "75", "20", "0.1", ...ports]);
  await says(hub, /ready/);
  for (const words of [`addr add ${subnet}.100/24 dev ${ports.at(-1)}`, `link set ${ports.at(-1)} up`]) ip(words);
  await says(start(t, [join(BUILDS, "cargo-nibbit"), "nibbit", "server", "--listen", `${subnet}.100:8000`]), /Serving/);

  /** @type {(place: number, NIBBIT_ROOM: string, env?: Record<string, string>) => ReturnType<typeof desktop>} */
  const enter = async (place, NIBBIT_ROOM, env) => {
    const port = ports[place];
    const script = `PATH=$PATH:/sbin; until ip link set ${port} up 2>/dev/null; do sleep 0.05; done
      ip link set lo up; ip addr add ${subnet}.${place + 1}/24 dev ${port}; exec "$0"`;
    const player = await desktop(t, ["unshare", "--net", "sh", "-c", script, MARATHON], { NIBBIT_SERVER: `ws://${subnet}.100:8000`, NIBBIT_ROOM, ...env });
    await until("a namespace", () => readlinkSync(`/proc/${player.child.pid}/ns/net`) !== readlinkSync("/proc/self/ns/net"));
    ip(`link set ${port} netns ${player.child.pid}`);
    await player.ready();
    return player;
  };
  const players = [await enter(0, "host", settings[0])];
  const [code] = await says(players[0], /code is (\S+)/);
  for (let place = 1; place < settings.length; place++) players.push(await enter(place, code, settings[place]));
  await says(players[0], new RegExp(`${players.length} players are ready`));
  await players[0].press("Return");
  await Promise.all(players.map((player) => says(player, /You are player/)));
  return { hub, players, ports };
}

test("four players keep in step for 10,000 ticks on a poor network", async (t) => {
  const { hub, players, ports } = await play(t, [{}, {}, {}, {}]);
  const began = Date.now();
  await Promise.all(players.map((player) => mash(player, [...STEERING, "Return"])));
  const seconds = (Date.now() - began) / 1000;
  hub.child.stdin.end();
  const counts = JSON.parse((await says(hub, /^(\{.*)/))[0]);
  t.diagnostic(`${seconds.toFixed(1)} s`);
  for (const { frames, bytes, lost } of ports.slice(0, 4).map((port) => counts[port])) {
    t.diagnostic(`sent ${Math.round(bytes / seconds)} bytes a second with all headers, and lost ${lost} of ${frames} packets`);
    assert.ok(lost > frames * 0.08);
  }
  assert.equal(await assertSameEnd(t, players), 10_000);
});

test("the rest go on within 3 s of a player who hangs, and sooner after one who closes the game", async (t) => {
  const { players } = await play(t, [{}, {}, {}, {}]);
  await Promise.all(players.map((player) => player.press(...STEERING, ...STEERING)));
  for (const [place, signal, limit] of /** @type {const} */ ([[0, "SIGSTOP", 3000], [3, "SIGKILL", 1500]])) {
    const [since, told] = [Date.now(), players[1].lines.length];
    players[place].child.kill(signal);
    await until("the news", () => players[1].lines.slice(told).some((line) => line.includes("has left")));
    t.diagnostic(`${signal}: told after ${Date.now() - since} ms`);
    assert.ok(Date.now() - since < limit);
    await sleep(3000);
  }
  players[0].child.kill("SIGCONT");
  await says(players[0], /the others went on/);
  assert.deepEqual([1, 2].map((place) => players[place].lines.filter((line) => /has left|ended/.test(line)).length), [2, 2]);
});

test("a desync ends the match, and leaves replays that show where", async (t) => {
  const { players } = await play(t, [{}, { FAULT: "200" }]);
  const outcomes = players.map(async (player) => {
    assert.deepEqual(await says(player, /out of step by tick (\d+)/).then(([tick]) => Number(tick) <= 260), true);
    await says(player, /Saved .*replay/);
    const file = join(player.folder, readdirSync(player.folder).find((name) => name.endsWith(".replay")) ?? "");
    return spawnSync(MARATHON, { env: { NIBBIT_REPLAY: file, NIBBIT_HEADLESS: "replay" }, encoding: "utf8" }).stderr;
  });
  const [sound, faulty] = await Promise.all(outcomes);
  assert.equal(sound, "");
  assert.match(faulty, /diverges at tick 210, having matched up to tick 195/);
});

test("a desktop says when the server cannot be reached", async (t) => {
  await says(await desktop(t, [MARATHON], { NIBBIT_ROOM: "host" }), /The server ws:\/\/127.0.0.1:8000 cannot be reached/, 10);
});
