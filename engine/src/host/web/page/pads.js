// Game pads. One takes the first free slot, and keeps it until it is unplugged.

/** Where the standard mapping has each of `Button::ALL`. */
const PAD_BUTTONS = [12, 13, 14, 15, 0, 1, 9, 8, 2, 3, 4, 5, 6, 7];

class Pads {
  /** The browser's index of the pad in each slot, or -1. */
  slots = [-1, -1, -1, -1];

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
  }

  /** @returns {Gamepad[]} */
  connected() {
    try {
      return navigator.getGamepads().flatMap((pad) => (pad?.connected ? [pad] : []));
    } catch {
      // An outer page can forbid pads, and a page that is not secure may lack them.
      return [];
    }
  }

  poll() {
    const pads = this.connected();
    this.slots.forEach((index, slot) => {
      const pad = pads.find((pad) => (index < 0 ? !this.slots.includes(pad.index) : pad.index === index));
      if (!pad && index < 0) return;
      this.slots[slot] = pad?.index ?? -1;
      const bits = PAD_BUTTONS.reduce((bits, theirs, bit) => bits | (+!!pad?.buttons[theirs]?.pressed << bit), 0);
      if (bits) document.body.classList.remove("touch");
      // On a pad that the browser does not know, the further axes may be triggers, which rest at one end.
      const axes = [0, 1, 2, 3].map((n) => (n < 2 || pad?.mapping === "standard" ? (pad?.axes[n] ?? 0) : 0));
      this.game.call("nibbit_pad", slot, Boolean(pad), bits, ...axes);
    });
  }

  /** @type {(slot: number, strength: number, duration: number) => void} */
  rumble = (slot, strength, duration) => {
    const motor = this.connected().find((pad) => pad.index === this.slots[slot])?.vibrationActuator;
    motor?.playEffect("dual-rumble", { duration, strongMagnitude: strength, weakMagnitude: strength }).catch(() => {});
    if (slot === 0 && document.body.matches(".touch") && navigator.userActivation?.hasBeenActive) {
      navigator.vibrate?.(strength ? duration : 0);
    }
  };
}
