// Finds out what the player's keys are marked with, for the game's labels.

/** @typedef {Record<string, string>} Layout The character of each key that differs from a US keyboard. */

/** @type {Layout} */
const AZERTY = {
  KeyQ: "a", KeyW: "z", KeyA: "q", KeyZ: "w", KeyM: ",", Semicolon: "m", Quote: "ù",
  Comma: ";", Period: ":", Slash: "!", BracketLeft: "^", BracketRight: "$", Minus: ")",
};
/** @type {Layout} */
const QWERTZ = { KeyY: "z", KeyZ: "y", Slash: "-" };

/** The usual layout for a language such as "fr-FR". @type {(language: string) => Layout} */
function layoutFor(language) {
  if (/^(de|cs|hr|hu|sk|sl)\b|-CH$/.test(language)) return QWERTZ;
  return /^fr(-FR|-BE)?$|^nl-BE$/.test(language) ? AZERTY : {};
}

/**
 * Only Chromium tells the layout, and not to a frame from another site. Elsewhere the page guesses
 * from the language, and corrects that as keys are pressed.
 * @param {Game} game
 */
function listenToLayout(game) {
  /** @type {Map<string, string>} */
  const known = new Map();
  let guess = layoutFor(navigator.language);

  const tell = () => {
    /** @type {(layout: Layout) => boolean} */
    const fits = (layout) => [..."AQWYZ"].every((letter) => {
      const expected = layout[`Key${letter}`] ?? letter.toLowerCase();
      return (known.get(`Key${letter}`) ?? expected) === expected;
    });
    guess = [guess, {}, AZERTY, QWERTZ].find(fits) ?? {};
    for (const code of [...Object.keys({ ...AZERTY, ...QWERTZ }), ...known.keys()]) {
      game.post(code);
      game.call("nibbit_label", (known.get(code) ?? guess[code])?.codePointAt(0) ?? 0);
    }
  };
  const ask = async () => {
    const { keyboard } = /** @type {{keyboard?: {getLayoutMap(): Promise<Map<string, string>>}}} */ (navigator);
    (await keyboard?.getLayoutMap().catch(() => undefined))?.forEach((key, code) => known.set(code, key));
    tell();
  };

  tell();
  ask();
  game.on(window, ["focus"], ask);
  game.on(window, ["keydown"], (event) => {
    const key = event.key.toLowerCase();
    const isModified = ["Shift", "Alt", "AltGraph", "Control", "Meta"].some((name) => event.getModifierState(name));
    if (key.length !== 1 || isModified || isInTextField(event) || known.get(event.code) === key) return;
    known.set(event.code, key);
    tell();
  });
}
