// The picture on the page: its pixels, its size and fullscreen.

/** The events in which a browser lets a page make sound or fill the screen. */
const GESTURES = /** @type {("keydown" | "pointerup")[]} */ (["keydown", "pointerup"]);

class Display {
  stage = element("stage");
  canvas = /** @type {HTMLCanvasElement} */ (element("screen"));
  context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
  /** The stage's size and density when the game was last told. */
  layout = "";
  /** How many of the pixels that the game is told of make one CSS pixel. */
  density = 1;

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
  }

  /** @param {Settings} settings */
  open({ title, showsPointer, fullscreen }) {
    document.title = this.canvas.ariaLabel = title;
    this.stage.style.cursor = showsPointer ? "" : "none";

    const button = element("fullscreen");
    button.hidden = !document.fullscreenEnabled;
    this.game.on(button, ["click"], () => {
      this.switchFullscreen();
      this.focus();
    });
    let fade = 0;
    this.game.on(window, ["pointermove"], () => {
      document.body.classList.add("pointing");
      clearTimeout(fade);
      fade = setTimeout(() => document.body.classList.remove("pointing"), 1500);
    });
    this.game.on(window, GESTURES, (event) => {
      const asksItself = event.altKey || Boolean(/** @type {Element} */ (event.target).closest?.("button"));
      if (fullscreen && !asksItself && !document.fullscreenElement) this.switchFullscreen();
      fullscreen = false;
    });
  }

  /** Takes the keyboard from whatever page this one is in. */
  focus() {
    this.canvas.focus({ preventScroll: true });
  }

  switchFullscreen() {
    if (!document.fullscreenEnabled) return;
    const { fullscreenElement, documentElement } = document;
    const change = fullscreenElement ? document.exitFullscreen() : documentElement.requestFullscreen();
    change.catch(console.warn);
  }

  /** Asks on every frame, since no one event tells of resizing, zooming and a move to another monitor. */
  fit() {
    const { x, y, width, height } = this.stage.getBoundingClientRect();
    const layout = [x, y, width, height, devicePixelRatio, this.canvas.width].join();
    if (layout === this.layout) return;
    this.layout = layout;
    // The game picks a whole scale. Where that would waste much of the stage, it is told of a stage
    // that the next scale fits exactly. On a dense screen the uneven pixels are too small to see.
    const fitting = Math.min(width / 320, height / 240) * devicePixelRatio;
    const isWasteful = Math.floor(fitting + 0.001) < fitting * (devicePixelRatio >= 2 ? 0.9 : 0.7);
    this.density = devicePixelRatio * (isWasteful ? Math.ceil(fitting) / fitting : 1);
    // A picture that shrinks is smoothed. So is a filtered one, whose scan lines would be uneven.
    this.canvas.style.imageRendering = isWasteful && (fitting < 1 || this.canvas.width > 320) ? "auto" : "";
    this.game.call("nibbit_resize", Math.round(width * this.density), Math.round(height * this.density));
  }

  /** The stage's corner, moved to the nearest device pixel. */
  corner() {
    const { x, y } = this.stage.getBoundingClientRect();
    return [x, y].map((css) => Math.round(css * this.density));
  }

  /** @type {(x: number, y: number, width: number, height: number) => void} */
  place = (x, y, width, height) => {
    const [stage, [left, top]] = [this.stage.getBoundingClientRect(), this.corner()];
    Object.assign(this.canvas.style, {
      left: `${(left + x) / this.density - stage.x}px`,
      top: `${(top + y) / this.density - stage.y}px`,
      width: `${width / this.density}px`,
      height: `${height / this.density}px`,
    });
  };

  /** @type {(at: number, length: number, scale: number) => void} The CRT filter paints above a scale of 1. */
  present = (at, length, scale) => {
    const [width, height] = [320 * scale, 240 * scale];
    if (this.canvas.width !== width) Object.assign(this.canvas, { width, height });
    const rgba = new Uint8ClampedArray(this.game.memory, at >>> 0, length);
    this.context.putImageData(new ImageData(rgba, width), 0, 0);
  };
}
