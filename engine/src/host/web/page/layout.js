// Finds out what the player's keys are marked with, for the game's labels.

/** @typedef {Record<string, string>} Layout The character of each key that differs from a US keyboard. */

/** @type {Layout} */
const AZERTY = {
  KeyQ: "a", KeyW: "z", KeyA: "q", KeyZ: "w", KeyM: ",", Semicolon: "m", Quote: "ù",
  Comma: ";", Period: ":", Slash: "!", BracketLeft: "^", BracketRight: "$", Minus: ")",
};
/** @type {Layout} */
const QWERTZ = { KeyY: "z", KeyZ: "y", Slash: "-" };

const USUAL_LAYOUTS = [{}, AZERTY, QWERTZ];

/**
 * Whether a key agrees with a layout. Only the letters that tell the usual layouts apart count.
 * @type {(layout: Layout, code: string, key: string) => boolean}
 */
const fits = (layout, code, key) => !/^Key[AQWYZ]$/.test(code) || key === (layout[code] ?? code[3].toLowerCase());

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
  const labelled = new Set(Object.keys({ ...AZERTY, ...QWERTZ }));
  let guess = layoutFor(navigator.language);

  const tell = () => {
    guess = [guess, ...USUAL_LAYOUTS].find((layout) => [...known].every(([code, key]) => fits(layout, code, key))) ?? {};
    for (const code of known.keys()) labelled.add(code);
    for (const code of labelled) {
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
    const hasSwitched = !fits(guess, event.code, key) && USUAL_LAYOUTS.some((layout) => fits(layout, event.code, key));
    if (hasSwitched) known.clear();
    known.set(event.code, key);
    tell();
  });
}
