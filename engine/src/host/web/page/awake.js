// Keeps the screen awake while a pad is in use, since a browser counts only keys and pointers.

/** @param {Game} game */
function keepAwake(game) {
  /** @type {WakeLockSentinel | undefined} */
  let lock;
  let [before, idleSeconds] = ["", Infinity];
  const look = async () => {
    const now = navigator.getGamepads().map((pad) => pad?.timestamp ?? "").join("");
    idleSeconds = now === before ? idleSeconds + 2 : 0;
    before = now;
    if (idleSeconds > 60 || game.ended) await lock?.release();
    else if (!lock || lock.released) lock = await navigator.wakeLock.request();
  };
  // A frame may be denied pads or the lock, and the game goes on without.
  setInterval(() => look().catch(() => {}), 2000);
}
