// The keyboard, the focus and the pointer.

/** How far a touchpad scrolls, in CSS pixels, for one notch of a wheel. */
const NOTCH = 40;

/**
 * Whether a key does its usual job in the browser too: reloading, zooming, leaving the game.
 * @param {KeyboardEvent} event
 * @param {boolean} developerKeys
 */
function isForBrowser({ code, key, ctrlKey, altKey, metaKey, shiftKey }, developerKeys) {
  const shortcut = /^(Key[IJLR]|Digit\d|Tab|Page.*)$/.test(code) || /^[-+=]$/.test(key);
  const functionKey = code === "F11" || code === "F12" || (code === "F5" && !developerKeys);
  return metaKey || functionKey || (ctrlKey && !altKey && shortcut) || (shiftKey && code === "Tab");
}

/** @type {(game: Game, display: Display, settings: Settings) => void} */
function listenToKeys(game, display, { developerKeys }) {
  /** @type {Set<string>} */
  const held = new Set();
  /** @type {(code: string, down: boolean, repeat?: boolean) => number} */
  const send = (code, down, repeat = false) => {
    held[down ? "add" : "delete"](code);
    game.post(code);
    return game.call("nibbit_key", down, repeat);
  };

  game.on(window, ["keydown"], (event) => {
    if (event.altKey && event.key === "Enter") {
      if (!event.repeat) display.switchFullscreen();
      return event.preventDefault();
    }
    // A phone's keyboard may name a key, such as Enter, and give it no code.
    const known = send(event.code || event.key, true, event.repeat);
    if (isInTextField(event)) return;
    const { key, code, altKey } = event;
    // Ctrl with Alt is how Windows can report AltGr, which types characters.
    const shortcut = event.metaKey || (event.ctrlKey && !altKey);
    const plain = /^[a-z0-9]$/i.test(key);
    const types = key === "Backspace" || ([...key].length === 1 && !shortcut && !(altKey && plain));
    if (types) {
      game.post(key === "Backspace" ? "\b" : key);
      game.call("nibbit_type");
    }
    // In a layout with no Latin letters, shortcuts go by the key's place.
    const letter = plain ? key : /^[^ -~]$/.test(key) && /^Key(.)$/.exec(code)?.[1];
    if (shortcut && letter) game.call("nibbit_shortcut", letter.charCodeAt(0));
    if ((known || types) && !isForBrowser(event, developerKeys)) event.preventDefault();
  });
  game.on(window, ["keyup"], (event) => {
    // macOS does not tell of keys that come up while Command is down.
    for (const code of event.key === "Meta" ? [event.code, ...held] : [event.code || event.key]) send(code, false);
  });
}

/** @param {Game} game */
function listenToFocus(game) {
  const tell = () => {
    const focused = document.hasFocus() && !document.hidden;
    element("hint").hidden = focused || window === window.top;
    game.call("nibbit_focus", focused);
    game.call("nibbit_flush");
  };
  for (const kind of ["focus", "blur", "visibilitychange", "pagehide"]) {
    addEventListener(kind, tell, { signal: game.life.signal });
  }
  const interrupt = () => game.call("nibbit_interrupt");
  screen.orientation?.addEventListener("change", interrupt);
  document.addEventListener("fullscreenchange", () => document.fullscreenElement || interrupt());
  tell();
}

/** @type {(game: Game, display: Display) => void} */
function listenToPointer(game, display) {
  const { stage } = display;
  /** Of several fingers, the first on the stage is the mouse. */
  let finger = NaN;

  game.on(window, ["pointerdown"], (event) => isInTextField(event) || display.focus());
  // These would move the focus again, select text, or open a menu or a magnifier.
  game.on(window, ["mousedown", "contextmenu"], (event) => isInTextField(event) || event.preventDefault());
  game.on(stage, ["touchstart"], (event) => event.preventDefault());

  game.on(stage, ["pointerdown", "pointermove", "pointerup", "pointercancel"], (event) => {
    if (event.type === "pointerdown") {
      stage.setPointerCapture(event.pointerId);
      if (event.pointerType === "touch" && Number.isNaN(finger)) finger = event.pointerId;
    }
    if (event.pointerType === "touch") {
      if (event.pointerId !== finger) return;
      if (!event.buttons) finger = NaN;
    }
    const [left, top] = display.corner();
    const [x, y] = [event.clientX * display.density - left, event.clientY * display.density - top];
    const cancelled = event.type === "pointercancel";
    if (!cancelled) game.call("nibbit_point", x, y, event.buttons);
    if (cancelled || (event.pointerType === "touch" && !event.buttons)) game.call("nibbit_lose_pointer");
  });
  game.on(stage, ["pointerleave"], (event) => {
    if (event.pointerType === "mouse") game.call("nibbit_leave");
  });
  game.on(stage, ["wheel"], (event) => {
    // Until the game is clicked, the page around it scrolls. With Ctrl the browser zooms.
    if (!document.hasFocus() || event.ctrlKey) return;
    event.preventDefault();
    // A wheel's notch is 3 lines or about 100 pixels, and a touchpad sends many small steps.
    const notches = event.deltaMode === event.DOM_DELTA_PIXEL ? event.deltaY / NOTCH : event.deltaY;
    game.call("nibbit_scroll", -Math.max(-1, Math.min(1, notches)));
  });
}
