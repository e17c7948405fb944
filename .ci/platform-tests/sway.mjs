// The witness in a floating window under sway.

import assert from "node:assert/strict";
import { chmodSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { until } from "../browser/rig.mjs";
import { Program, built, readPpm, run, seeWitness } from "./player.mjs";

/** @typedef {{pid?: number, app_id: string, inhibit_idle: boolean, nodes: Node[], floating_nodes: Node[]}} Node */

const folder = mkdtempSync(join(tmpdir(), "nibbit-"));
chmodSync(folder, 0o777);
writeFileSync(join(folder, "config"), 'xwayland disable\noutput * resolution 1920x1080\nfor_window [title=".*"] floating enable\n');
// sway refuses to run as root.
const asUser = process.getuid?.() === 0 ? ["setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups"] : [];
const headless = { WLR_BACKENDS: "headless", WLR_RENDERER: "pixman", WLR_LIBINPUT_NO_DEVICES: "1" };
const sway = new Program([...asUser, "sway", "-c", join(folder, "config")], { ...headless, HOME: folder, XDG_RUNTIME_DIR: folder });

/** @type {(name: RegExp) => Promise<string>} */
const socket = async (name) => join(folder, await until(`${name}`, () => readdirSync(folder).find((it) => name.test(it))));
Object.assign(process.env, { WAYLAND_DISPLAY: await socket(/^wayland-\d+$/), SWAYSOCK: await socket(/^sway-ipc/) });
// This keeps a keyboard on the seat.
const keyboard = new Program(["wtype", "-s", "600000"]);
after(async () => {
  for (const program of [keyboard, sway]) program.process.kill();
  await sway.ends();
  rmSync(folder, { recursive: true });
});

const grab = () => readPpm(run("grim", "-t", "ppm", "-"));

/** @type {(node?: Node) => Node[]} */
const windows = (node = JSON.parse(run("swaymsg", "-t", "get_tree").toString())) =>
  node.pid ? [node] : [...node.nodes, ...node.floating_nodes].flatMap((child) => windows(child));

/** wtype numbers its keys in the order of their first use. After 27 others, Enter has its usual number. */
function pressEnter() {
  const others = [..."abcdefghijklmnopqrstuvwxyz1"].flatMap((key) => ["-p", key]);
  run("wtype", ...others, "-s", 300, "-P", "Return", "-s", 80, "-p", "Return", "-s", 300);
}

for (const presenter of ["software", "gpu"]) {
  for (const density of [1, 2]) {
    test(`the ${presenter} presenter at a density of ${density}`, async (t) => {
      run("swaymsg", "output", "*", "scale", density);
      const witness = new Program([built("witness")], { NIBBIT_PRESENTER: presenter });
      t.after(() => witness.process.kill());
      await seeWitness(3, grab);
      assert.deepEqual(windows().map((it) => [it.app_id, it.inhibit_idle]), [["witness", false]]);

      pressEnter();
      await witness.prints("key Enter");
      await until("the screen to be held awake", () => windows()[0].inhibit_idle);
      run("swaymsg", "resize", "set", 800 / density, 640 / density);
      await seeWitness(2, grab);
      run("swaymsg", "fullscreen");
      await seeWitness(4, grab);

      // A window on another workspace gets no refreshes. The game must go on, and still quit.
      run("swaymsg", "workspace", `${presenter}-${density}`);
      const before = witness.ticks;
      await until("ticks while hidden", () => witness.ticks > before + 120);
      run("swaymsg", "[app_id=witness]", "kill");
      assert.equal(await witness.ends(), 0);
      assert.deepEqual(witness.notes.filter((line) => line.startsWith("nibbit:")), []);
    });
  }
}

// This sway has no fractional densities. Two monitors also give a window another density than it was sized for.
test("a window opens at the intended size though its density is not the first monitor's", async (t) => {
  run("swaymsg", "create_output");
  for (const [first, second] of [[2, 1], [1, 2]]) {
    run("swaymsg", `output HEADLESS-1 scale ${first}; output HEADLESS-2 scale ${second}; focus output HEADLESS-2`);
    const witness = new Program([built("witness")]);
    t.after(() => witness.process.kill());
    await until("a window", () => windows().length);
    await seeWitness(3, () => {
      // sway leaves a window's corner where it was when the size changes.
      run("swaymsg", "move", "position", "center");
      return readPpm(run("grim", "-o", "HEADLESS-2", "-t", "ppm", "-"));
    });
    run("swaymsg", "[app_id=witness]", "kill");
    assert.equal(await witness.ends(), 0);
  }
});
