// The browser's storage, and the panel in which a player downloads their save or loads one.

/** No save is larger, so no more of a file is read. */
const MAX_SAVE_BYTES = 64 << 20;

/** Why the browser refuses, by the name of what it throws. @type {Record<string, string>} */
const REFUSALS = {
  QuotaExceededError: "the browser's storage is full",
  SecurityError: "the browser blocks this page's storage",
};

/**
 * The game's imports for saving.
 * @param {Game} game
 * @param {Display} display
 * @returns {Record<string, (...args: number[]) => unknown>}
 */
function saves(game, display) {
  /** @param {() => unknown} work */
  const attempt = (work) => {
    try {
      return work();
    } catch (error) {
      const cause = REFUSALS[/** @type {Error} */ (error).name] ?? String(error);
      game.post(`${cause}. The disk button below the game downloads your save.`);
      document.body.classList.add("forgetful");
      return -1;
    }
  };
  return {
    post_namespace: () => game.post(document.body.dataset.namespace ?? ""),
    show_save_button: () => showSaveButton(game, display),
    read: (key, length) =>
      attempt(() => {
        const text = localStorage.getItem(game.text(key, length));
        game.post(text ?? "");
        return text !== null;
      }),
    write: (key, length, text, size) => attempt(() => localStorage.setItem(game.text(key, length), game.text(text, size))),
    remove: (key, length) => attempt(() => localStorage.removeItem(game.text(key, length))),
  };
}

/** Whether WebKit shows the page inside another site's. It forgets such a page's storage when it quits. */
function isForgotten() {
  const ancestors = [...(location.ancestorOrigins ?? [])];
  return navigator.vendor.startsWith("Apple") && ancestors.some((origin) => origin !== location.origin);
}

/** @type {(game: Game, display: Display) => void} */
function showSaveButton(game, display) {
  const [button, panel] = [element("save"), element("save-panel")];
  const picker = /** @type {HTMLInputElement} */ (element("save-file"));
  /** @param {boolean} shown */
  const show = (shown) => {
    panel.hidden = !shown;
    display.focus();
  };
  button.hidden = false;
  if (isForgotten()) {
    document.body.classList.add("forgetful");
    element("save-warning").hidden = panel.hidden = false;
  }
  game.on(button, ["click"], () => show(panel.hidden));
  game.on(element("save-close"), ["click"], () => show(false));
  game.on(element("save-download"), ["click"], () => {
    game.call("nibbit_download_save");
    show(false);
  });
  game.on(element("save-load"), ["click"], () => picker.click());
  game.on(picker, ["change"], async () => {
    const content = await picker.files?.[0]?.slice(0, MAX_SAVE_BYTES).arrayBuffer();
    picker.value = "";
    show(false);
    if (!content) return;
    game.posted = new Uint8Array(content);
    game.call("nibbit_load_save");
  });
}
