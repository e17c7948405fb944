// The on-screen buttons. They show while a finger was the last thing used.

/**
 * The directions that a finger presses, as bits. Diagonals are narrow, so that they are meant.
 * @type {(dpad: Element, x: number, y: number) => number}
 */
function directionsAt(dpad, x, y) {
  const box = dpad.getBoundingClientRect();
  const [right, down] = [x - box.x - box.width / 2, y - box.y - box.height / 2];
  const reach = Math.hypot(right, down);
  if (reach < box.width / 10) return 0;
  return [-down, down, -right, right].reduce((bits, along, bit) => bits | (+(along > reach * 0.55) << bit), 0);
}

/**
 * The button that is nearest to a finger, as a bit, if any is near.
 * @type {(buttons: HTMLElement[], x: number, y: number) => number}
 */
function buttonAt(buttons, x, y) {
  let [nearest, gap] = [0, 24];
  for (const button of buttons) {
    const { left, right, top, bottom } = button.getBoundingClientRect();
    const distance = Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
    if (distance < gap) [nearest, gap] = [1 << Number(button.dataset.button), distance];
  }
  return nearest;
}

/** @param {Game} game */
function listenToTouch(game) {
  const dpad = element("dpad");
  const all = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-button]")]);
  const buttons = all.filter((button) => !dpad.contains(button));
  /** @type {Map<number, {steers: boolean, bits: number}>} */
  const fingers = new Map();

  const tell = () => {
    const bits = [...fingers.values()].reduce((all, finger) => all | finger.bits, 0);
    for (const button of all) {
      button.classList.toggle("down", Boolean((bits >> Number(button.dataset.button)) & 1));
    }
    game.call("nibbit_touch", bits);
  };
  /** @type {(shown: boolean) => boolean} */
  const show = (shown) => document.body.classList.toggle("touch", shown);
  /** @type {(event: Event) => boolean} */
  const isOnButtons = ({ target }) =>
    target instanceof Element && document.body.matches(".touch") && !target.closest("#stage, button, aside");

  show(matchMedia("(pointer: coarse)").matches);
  game.on(window, ["keydown"], (event) => /^(Key|Arrow)/.test(event.code) && show(false));
  game.on(window, ["touchstart"], (event) => isOnButtons(event) && event.preventDefault());

  // A thumb stays with the d-pad however far it strays, and rolls from one button to the next.
  game.on(window, ["pointerdown", "pointermove"], (event) => {
    const { pointerId, clientX: x, clientY: y } = event;
    if (event.type === "pointerdown" && isOnButtons(event)) {
      const { left, right, top, bottom } = dpad.getBoundingClientRect();
      const steers = x > left - 16 && x < right + 16 && y > top - 16 && y < bottom + 16;
      fingers.set(pointerId, { steers, bits: 0 });
    }
    const finger = fingers.get(pointerId);
    if (!finger) return;
    finger.bits = finger.steers ? directionsAt(dpad, x, y) : buttonAt(buttons, x, y);
    tell();
  });
  game.on(window, ["pointerup", "pointercancel"], (event) => {
    if (event.pointerType === "touch") show(true);
    if (fingers.delete(event.pointerId)) tell();
  });
}
