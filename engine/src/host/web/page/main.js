// Unpacks the game, gives it the functions of page_calls.rs, and runs its frames.

/** @typedef {{title: string, showsPointer: boolean, fullscreen: boolean, developerKeys: boolean, touchButtons: number, touchSticks: number}} Settings */

/** The time that the game sees. It stands still while there are no frames, as in a hidden tab. */
class Clock {
  seconds = 0;
  /** The last frame's own time stamp, and when its work began, in milliseconds. */
  stamp = NaN;
  began = performance.now();
  latest = 0;

  /** @param {number} stamp */
  frame(stamp) {
    const gap = (stamp - this.stamp) / 1000;
    this.seconds += gap >= 0 && gap < 0.25 ? gap : 1 / 60;
    [this.stamp, this.began] = [stamp, performance.now()];
  }

  /** @type {() => number} It never runs backwards, even after a frame that overran. */
  now = () => (this.latest = Math.max(this.latest, this.seconds + (performance.now() - this.began) / 1000));
}

/**
 * The game's imports that need no state.
 * @param {Game} game
 * @returns {Record<string, (...args: number[]) => unknown>}
 */
function services(game) {
  return {
    seed: () => crypto.getRandomValues(new BigUint64Array(1))[0],
    log: (at, length) => console.log(game.text(at, length)),
    fail: (at, length) => game.fail(game.text(at, length)),
    posted_len: () => game.posted.length,
    copy_posted: (at) => game.bytes(at, game.posted.length).set(game.posted),
    download_png: (at, length) => void encodePng(game.bytes(at, length)).then((file) => download(file, "png")),
    download: (at, length, extension, size) => download(new Blob([game.bytes(at, length)]), game.text(extension, size)),
  };
}

/** @type {(game: Game, ours: WebAssembly.ModuleImports) => Promise<WebAssembly.Exports>} */
async function load(game, ours) {
  const text = atob(element("wasm").textContent ?? "");
  const packed = new Uint8Array(text.length).map((_, n) => text.charCodeAt(n));
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  const module = await WebAssembly.compile(await new Response(stream).arrayBuffer());

  /** @type {WebAssembly.Imports} */
  const imports = { nibbit: ours };
  for (const extension of EXTENSIONS) Object.assign(imports, await extension(game));
  // A crate may hold imports of its own that the game never calls.
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    (imports[from] ??= {})[name] ??= () => {
      throw new Error(`it called ${name} of ${from}, but a nibbit page has no such bindings`);
    };
  }
  return (await WebAssembly.instantiate(module, imports)).exports;
}

/** @param {Game} game */
async function run(game) {
  const [clock, display, pads, speaker] = [new Clock(), new Display(game), new Pads(game), new Speaker(game)];
  /** @type {Settings | undefined} */
  let settings;
  /** @type {(...args: number[]) => void} */
  const open = (at, length, pointer, full, developer, touchButtons, touchSticks) => {
    const [showsPointer, fullscreen, developerKeys] = [pointer, full, developer].map(Boolean);
    settings = { title: game.text(at, length), showsPointer, fullscreen, developerKeys, touchButtons, touchSticks };
  };
  const { place, present } = display;
  game.exports = await load(game, { ...services(game), ...saves(game, display), open, place, present, play: speaker.play, rumble: pads.rumble, seconds: clock.now });

  game.call("nibbit_prepare");
  game.bind?.(game.exports);
  // wasm-bindgen's own start calls `main`, and drops its status.
  const status = game.bind ? (game.call("__wbindgen_start"), !settings) : game.call("main", 0, 0);
  if (status) {
    game.call("nibbit_main_failed");
    game.fail("The game's main function has failed. To show its error here, return a nibbit::Result.");
  }
  if (!settings || game.ended) return game.end("The program has ended.");

  display.open(settings);
  speaker.open();
  keepAwake(game);
  listenToKeys(game, display, settings);
  listenToFocus(game);
  listenToPointer(game, display);
  listenToLayout(game);
  if (settings.touchButtons) listenToTouch(game, settings);
  const showTextField = textField(game, display);

  game.frame = (stamp) => {
    display.fit();
    pads.poll();
    clock.frame(stamp);
    if (game.call("nibbit_frame")) {
      speaker.fill();
      showTextField(Boolean(game.call("nibbit_wants_text")));
    } else {
      game.call("nibbit_flush");
      game.end("Thanks for playing!");
    }
  };
  requestAnimationFrame(function frame(stamp) {
    game.frame(stamp);
    if (!game.ended) requestAnimationFrame(frame);
  });
}

const game = new Game();
run(game).catch((error) => game.fail(`This browser cannot run the game. A newer one may.\n\n${error}`));
