import { make } from "./dom.js";

/** @import { Engine } from "./engine.js" */

const mostRows = 1440;
const fewestRows = 400;
/** Drawing that takes longer than this, in milliseconds, leaves the browser too little of a frame. */
const slowDraw = 22;

/** The canvas. It has the screen's own resolution, and fewer pixels for as long as the machine cannot keep up. */
export class Picture {
  canvas = make("canvas", { "aria-hidden": "true" });
  #engine;
  #cssSize = { width: 16, height: 9 };
  #rowLimit = 1080;
  #recent = { since: 0, frames: 0, slow: 0, spent: 0 };
  #calmSince = 0;

  /** @param {Engine} engine */
  constructor(engine) {
    this.#engine = engine;
    engine.context = this.canvas.getContext("2d", { alpha: false });
    this.canvas.addEventListener("contextrestored", engine.forgetPicture);
  }

  /** @type {(width: number, height: number) => void} */
  resize(width, height) {
    this.#cssSize = { width, height };
  }

  /** The canvas's pixels for each of the page's. */
  get density() {
    return this.canvas.height / this.#cssSize.height;
  }

  draw() {
    const { canvas } = this;
    const height = Math.max(1, Math.round(Math.min(this.#cssSize.height * devicePixelRatio, this.#rowLimit)));
    const width = Math.min(8192, Math.max(1, Math.round((height * this.#cssSize.width) / this.#cssSize.height)));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const started = performance.now();
    const view = this.#engine.draw(width, height);
    this.#adapt(started, performance.now() - started);
    return view;
  }

  /** @type {(now: number, spent: number) => void} */
  #adapt(now, spent) {
    const recent = this.#recent;
    recent.frames += 1;
    recent.slow += spent > slowDraw ? 1 : 0;
    recent.spent += spent;
    if (now - recent.since < 400 || recent.frames < 6) return;
    if (recent.spent / recent.frames > slowDraw / 3) this.#calmSince = now;
    if (recent.slow > recent.frames / 2) {
      this.#rowLimit = Math.max(fewestRows, this.canvas.height * 0.8);
    } else if (now - this.#calmSince > 1000) {
      this.#rowLimit = Math.min(mostRows, this.#rowLimit * 1.25);
    }
    this.#recent = { since: now, frames: 0, slow: 0, spent: 0 };
  }

  /** A small copy, as a data URL. */
  thumbnail() {
    const height = 135;
    const width = Math.min(4 * height, Math.ceil((height * this.canvas.width) / this.canvas.height));
    const small = make("canvas", { width, height });
    const context = /** @type {CanvasRenderingContext2D} */ (small.getContext("2d"));
    context.imageSmoothingQuality = "high";
    context.drawImage(this.canvas, 0, 0, width, height);
    return small.toDataURL("image/jpeg", 0.75);
  }
}
