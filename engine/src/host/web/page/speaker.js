// Sound. Each frame queues a short buffer that starts on the sample after the last one ends.
//
// That needs no worklet, which pages on disk and on plain HTTP may not have.

/** The seconds of sound that are kept queued: at first, and on a machine that cannot keep that up. */
const [MIN_LEAD, MAX_LEAD] = [0.05, 0.2];

class Speaker {
  /** @type {AudioContext | undefined} */
  context;
  lead = MIN_LEAD;
  /** The sample at which the queue ends. */
  end = 0;

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
  }

  /** Browsers allow sound only after a gesture, and phones want another after each interruption. */
  open() {
    this.game.on(window, GESTURES, () => {
      if (!this.context) {
        this.context = new AudioContext();
        this.game.call("nibbit_speaker", this.context.sampleRate);
      }
      if (this.context.state !== "running") this.context.resume().catch(console.warn);
    });
  }

  fill() {
    if (this.context?.state !== "running") return;
    const { currentTime, sampleRate } = this.context;
    const now = Math.ceil(currentTime * sampleRate);
    if (this.end <= now) {
      // A short gap means slow frames. A long one is the start, or a tab that was hidden.
      const isShort = this.end > 0 && now - this.end < MAX_LEAD * sampleRate;
      if (isShort) this.lead = Math.min(this.lead + 0.02, MAX_LEAD);
      this.end = now + Math.round((this.lead / 2) * sampleRate);
    }
    // The lead creeps back, by about a millisecond each second.
    this.lead = Math.max(this.lead - 0.00002, MIN_LEAD);
    const count = now + Math.round(this.lead * sampleRate) - this.end;
    if (count >= 128) this.game.call("nibbit_sound", count);
  }

  /** @type {(at: number, length: number) => void} */
  play = (at, length) => {
    if (!this.context) return;
    const { sampleRate, destination } = this.context;
    const buffer = new AudioBuffer({ length, sampleRate });
    buffer.copyToChannel(new Float32Array(this.game.memory, at >>> 0, length), 0);
    const source = new AudioBufferSourceNode(this.context, { buffer });
    source.connect(destination);
    source.start(this.end / sampleRate);
    this.end += length;
  };
}
