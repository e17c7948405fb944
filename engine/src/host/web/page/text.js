// A phone's own keyboard, which opens only for a text field.

/** The field starts with these, so that a backspace always has something to delete. */
const PADDING = ".".repeat(200);

/** @type {(event: Event) => boolean} */
const isInTextField = ({ target }) => target === element("text-field");

/**
 * Returns a function that shows the field while the game asks for text.
 * @type {(game: Game, display: Display) => (wanted: boolean) => void}
 */
function textField(game, display) {
  const [box, field] = [element("text"), /** @type {HTMLInputElement} */ (element("text-field"))];
  let sent = [...PADDING];

  game.on(field, ["focus", "click"], () => {
    sent = [...(field.value = PADDING)];
    field.setSelectionRange(PADDING.length, PADDING.length);
  });
  // A phone rewrites whole words as they are typed or corrected, so the game is sent the difference.
  game.on(field, ["input"], () => {
    const now = [...field.value];
    let same = 0;
    while (same < sent.length && sent[same] === now[same]) same++;
    game.post("\b".repeat(sent.length - same) + now.slice(same).join(""));
    game.call("nibbit_type");
    sent = now;
  });

  return (wanted) => {
    const shown = wanted && (document.body.matches(".touch") || matchMedia("(pointer: coarse)").matches);
    if (shown !== Boolean(box.hidden)) return;
    if (document.activeElement === field) display.focus();
    box.hidden = !shown;
    // An iPhone opens its keyboard only when the field itself is tapped.
    if (shown) field.focus({ preventScroll: true });
  };
}
