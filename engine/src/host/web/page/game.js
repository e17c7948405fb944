// The game as the page sees it. The files beside this one are joined into one script.

/** @type {(id: string) => HTMLElement} */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** Each gives more imports, for the games that need them. @type {((game: Game) => Promise<WebAssembly.Imports>)[]} */
const EXTENSIONS = [];

/** The functions of entry_points.rs, and the way that text and bytes get across. */
class Game {
  /** @type {WebAssembly.Exports} */
  exports = {};
  /** The text that the game takes next, as UTF-8. */
  posted = new Uint8Array();
  /** Listeners take its signal, so that a game that has ended leaves the keys to the browser. */
  life = new AbortController();

  /** Gives the exports to wasm-bindgen's JavaScript, if there is any. @type {((exports: WebAssembly.Exports) => void) | undefined} */
  bind;
  /** Runs the frame for a time stamp, once the game has started. @type {(stamp: number) => void} */
  frame = () => {};

  get ended() {
    return this.life.signal.aborted;
  }

  /**
   * Calls a function of the game. Once one has failed, its memory cannot be trusted, and none runs.
   * @param {string} name
   * @param {(number | boolean)[]} args
   * @returns {number}
   */
  call(name, ...args) {
    try {
      return this.ended ? 0 : /** @type {Function} */ (this.exports[name])(...args);
    } catch (error) {
      this.fail(`The game has crashed: ${error}`);
      return 0;
    }
  }

  /**
   * @template {keyof GlobalEventHandlersEventMap} K
   * @param {EventTarget} target
   * @param {K[]} kinds
   * @param {(event: GlobalEventHandlersEventMap[K]) => void} listener
   */
  on(target, kinds, listener) {
    const options = { passive: false, signal: this.life.signal };
    for (const kind of kinds) {
      target.addEventListener(kind, /** @type {EventListener} */ (listener), options);
    }
  }

  /** @param {string} text */
  post(text) {
    this.posted = new TextEncoder().encode(text);
  }

  /** It is replaced whenever the memory grows. */
  get memory() {
    return /** @type {WebAssembly.Memory} */ (this.exports.memory).buffer;
  }

  /** @type {(at: number, length: number) => Uint8Array<ArrayBuffer>} */
  bytes = (at, length) => new Uint8Array(this.memory, at >>> 0, length);

  /** @type {(at: number, length: number) => string} */
  text = (at, length) => new TextDecoder().decode(this.bytes(at, length));

  /** @param {string} message */
  fail(message) {
    if (!this.ended) console.error(message);
    this.end(message);
  }

  /** @param {string} message */
  end(message) {
    if (this.ended) return;
    this.life.abort();
    element("message").textContent = message;
    element("again").onclick = () => location.reload();
    element("hint").hidden = true;
    element("end").hidden = false;
  }
}
