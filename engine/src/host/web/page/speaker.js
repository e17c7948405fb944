// Sound. Each frame makes the samples for the next moments, and says at which sample they start.
// Left and right take turns, and a pair of them counts as one.
//
// A worklet plays them. It is also given what would follow if the game changed nothing, so a frame
// that comes late leaves no gap. A page on plain HTTP has no worklet, and queues buffers instead.

/** The seconds of sound that are kept ready: at first, and on a machine that cannot keep that up. */
const [MIN_LEAD, MAX_LEAD] = [0.05, 0.2];
/** The seconds by which a frame may be late, on top of the lead. */
const FORECAST = 0.15;

/** Runs in the worklet, so it may use nothing else of this script. */
function definePlayer() {
  const scope = /** @type {any} */ (globalThis);
  scope.registerProcessor("player", class extends scope.AudioWorkletProcessor {
    /** Holds each pair at twice its number, modulo the length. Newer ones replace a forecast. */
    ring = new Float32Array(1 << 20);
    next = 0;
    end = 0;
    levels = [0, 0];

    constructor() {
      super();
      this.port.onmessage = (/** @type {MessageEvent<[number, Float32Array]>} */ { data: [start, samples] }) => {
        if (start < this.next) this.port.postMessage("late");
        for (let n = 0; n < samples.length; n++) this.ring[(2 * start + n) % this.ring.length] = samples[n];
        this.end = start + samples.length / 2;
      };
    }

    /** @type {(inputs: unknown, outputs: Float32Array[][]) => boolean} */
    process(_, [sides]) {
      // Chromium's count can lag for a moment, so only a large difference is a real one.
      if (Math.abs(scope.currentFrame - this.next) > 1024) this.next = scope.currentFrame;
      for (let n = 0; n < sides[0].length; n++, this.next++) {
        for (let side = 0; side < 2; side++) {
          const level = this.next < this.end ? this.ring[(2 * this.next + side) % this.ring.length] : this.levels[side] * 0.99;
          sides[side][n] = this.levels[side] = level;
        }
      }
      return true;
    }
  });
}

class Speaker {
  /** @type {AudioContext | undefined} */
  context;
  /** The way to the worklet. It is `null` if there can be none, and undefined until that is known. @type {MessagePort | null | undefined} */
  player;
  lead = MIN_LEAD;
  /** The sample at which the game's next ones start. */
  end = 0;

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
  }

  /** Browsers allow sound only after a gesture, and phones want another after each interruption. */
  open() {
    this.game.on(window, GESTURES, () => {
      if (!this.context) {
        // Without this, an iPhone whose switch is on silent plays nothing.
        Object.assign(Reflect.get(navigator, "audioSession") ?? {}, { type: "playback" });
        this.context = new AudioContext();
        this.game.call("nibbit_speaker", this.context.sampleRate);
        this.startPlayer(this.context).catch(() => (this.player = null));
      }
      if (this.context.state !== "running") this.context.resume().catch(console.warn);
    });
  }

  /** @param {AudioContext} context */
  async startPlayer(context) {
    // Chromium loads no blob for a page that is opened from disk.
    await context.audioWorklet.addModule(`data:text/javascript,${encodeURIComponent(`(${definePlayer})()`)}`);
    const node = new AudioWorkletNode(context, "player", { numberOfInputs: 0, outputChannelCount: [2] });
    node.connect(context.destination);
    node.port.onmessage = () => this.lengthenLead();
    this.player = node.port;
  }

  lengthenLead() {
    this.lead = Math.min(this.lead + 0.02, MAX_LEAD);
  }

  fill() {
    if (this.context?.state !== "running" || this.player === undefined) return;
    const { currentTime, sampleRate } = this.context;
    const [now, forecast] = [currentTime, this.player ? FORECAST : 0].map((seconds) => Math.ceil(seconds * sampleRate));
    if (this.end === 0 || this.end + forecast <= now) {
      // A short gap means slow frames. A long one is the start, or a tab that was hidden.
      if (this.end > 0 && now - this.end < MAX_LEAD * sampleRate) this.lengthenLead();
      this.end = now + Math.round((this.lead / 2) * sampleRate);
    }
    // The lead creeps back, by about a millisecond each second.
    this.lead = Math.max(this.lead - 0.00002, MIN_LEAD);
    const count = now + Math.round(this.lead * sampleRate) - this.end;
    if (count < 128) return;
    this.game.call("nibbit_sound", count, forecast);
    this.end += count;
  }

  /** @type {(at: number, length: number) => void} */
  play = (at, length) => {
    if (!this.context) return;
    const samples = new Float32Array(this.game.memory, at >>> 0, length).slice();
    if (this.player) return this.player.postMessage([this.end, samples], [samples.buffer]);
    const { sampleRate, destination } = this.context;
    const buffer = new AudioBuffer({ length: length / 2, numberOfChannels: 2, sampleRate });
    for (const side of [0, 1]) buffer.copyToChannel(samples.filter((_, n) => n % 2 === side), side);
    const source = new AudioBufferSourceNode(this.context, { buffer });
    source.connect(destination);
    source.start(this.end / sampleRate);
  };
}
