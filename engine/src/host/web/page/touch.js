// The on-screen buttons and sticks. They show while a finger was the last thing used.

/** A new finger on the d-pad presses one direction for this long, so that a slanting tap is one turn. */
const TAP_MILLISECONDS = 200;

/** @typedef {{on: HTMLElement | undefined, x: number, y: number, isTap: boolean, bits: number}} Finger */

/**
 * Where a finger is on the d-pad or a stick, with the edge at a distance of 1.
 * @type {(control: Element, finger: Finger) => number[]}
 */
function tiltOf(control, { x, y }) {
  const box = control.getBoundingClientRect();
  return [(x - box.x) / box.width * 2 - 1, (y - box.y) / box.height * 2 - 1];
}

/**
 * The directions that a finger presses, as bits. Diagonals are narrow, so that they are meant.
 * @type {(dpad: Element, finger: Finger) => number}
 */
function directionsAt(dpad, finger) {
  const [right, down] = tiltOf(dpad, finger);
  const [reach, alongs] = [Math.hypot(right, down), [-down, down, -right, right]];
  if (reach < 0.2) return 0;
  const bits = alongs.reduce((bits, along, bit) => bits | (+(along > reach * 0.55) << bit), 0);
  return finger.isTap ? bits & finger.bits || 1 << alongs.indexOf(Math.max(...alongs)) : bits;
}

/**
 * The button that is nearest to a finger, as a bit, if any is near.
 * @type {(buttons: HTMLElement[], finger: Finger) => number}
 */
function buttonAt(buttons, { x, y }) {
  let [nearest, gap] = [0, 24];
  for (const button of buttons) {
    const { left, right, top, bottom } = button.getBoundingClientRect();
    const distance = Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
    if (distance < gap) [nearest, gap] = [1 << Number(button.dataset.button), distance];
  }
  return nearest;
}

/** @type {(game: Game, settings: Settings) => void} */
function listenToTouch(game, { touchButtons, touchSticks }) {
  const [dpad, sticks] = [element("dpad"), [element("stick"), element("aim")]];
  const all = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-button]")]);
  /** @type {(bits: number, button: HTMLElement) => boolean} */
  const has = (bits, button) => Boolean((bits >> Number(button.dataset.button)) & 1);

  all.forEach((button) => (button.hidden = !has(touchButtons, button)));
  sticks.forEach((stick, n) => (stick.hidden = n >= touchSticks));
  dpad.hidden = touchSticks > 0;
  document.body.classList.toggle("diamond", element("actions").matches(":has(:nth-child(-n+2):not([hidden]))"));
  document.body.classList.toggle("aiming", touchSticks > 1);
  const buttons = all.filter((button) => !button.hidden && !dpad.contains(button));

  /** @type {Map<number, Finger>} */
  const fingers = new Map();
  const tell = () => {
    let bits = 0;
    for (const finger of fingers.values()) {
      finger.bits = finger.on === dpad ? directionsAt(dpad, finger) : finger.on ? 0 : buttonAt(buttons, finger);
      bits |= finger.bits;
    }
    all.forEach((button) => button.classList.toggle("down", has(bits, button)));
    const axes = sticks.flatMap((stick) => {
      const finger = [...fingers.values()].find(({ on }) => on === stick);
      const tilt = finger ? tiltOf(stick, finger) : [0, 0];
      // A stick is at full tilt a little way in from its edge.
      const [x, y] = tilt.map((along) => along / Math.max(0.7, Math.hypot(...tilt)));
      /** @type {HTMLElement} */ (stick.firstChild).style.translate = `${x * 58}% ${y * 58}%`;
      return [x, y];
    });
    game.call("nibbit_touch", bits, ...axes);
  };
  /** @type {(shown: boolean) => unknown} */
  const show = (shown) => document.body.classList.toggle("touch", shown) && tell();
  /** @type {(event: Event) => boolean} */
  const isOnButtons = ({ target }) =>
    target instanceof Element && document.body.matches(".touch") && !target.closest("#stage, button, aside, label");

  show(matchMedia("(pointer: coarse)").matches);
  game.on(window, ["keydown"], (event) => /^(Key|Arrow)/.test(event.code) && !isInTextField(event) && show(false));
  game.on(window, ["touchstart"], (event) => isOnButtons(event) && event.preventDefault());

  // A thumb stays with the d-pad or a stick however far it strays, and rolls from one button to the next.
  game.on(window, ["pointerdown", "pointermove"], (event) => {
    const { pointerId, clientX: x, clientY: y } = event;
    if (event.type === "pointerdown" && isOnButtons(event)) {
      const isOnAButton = buttons.some((button) => button === event.target);
      const on = [dpad, ...sticks].find((control) => {
        const { left, right, top, bottom } = control.getBoundingClientRect();
        return !control.hidden && !isOnAButton && x > left - 16 && x < right + 16 && y > top - 16 && y < bottom + 16;
      });
      const finger = { on, x, y, isTap: true, bits: 0 };
      fingers.set(pointerId, finger);
      setTimeout(() => {
        finger.isTap = false;
        if (fingers.size) tell();
      }, TAP_MILLISECONDS);
    }
    const finger = fingers.get(pointerId);
    if (!finger) return;
    Object.assign(finger, { x, y });
    tell();
  });
  game.on(window, ["pointerup", "pointercancel"], (event) => {
    if (fingers.delete(event.pointerId)) tell();
    if (event.pointerType === "touch") show(true);
  });
}
