import { fetchBytes, instantiate } from "./instantiate.js";
import { Lettering } from "./lettering.js";
import { Sounds } from "./sounds.js";

/** @import { About, Icon, Input, Problem, TraceEvent, View } from "./types.js" */

/** The numbers of `world::Input::Kind`. */
const inputKinds = { choose: 0, type: 2, key: 3, click: 4 };
const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** The WebAssembly side of a player. ../../exports.cpp has the other end of each call. */
export class Engine {
  /** @type {Record<string, (...numbers: (number | boolean)[]) => number>} */
  #exports = {};
  /** @type {WebAssembly.Memory} */
  #memory = new WebAssembly.Memory({ initial: 0 });
  #answer = new Uint8Array();
  sounds = new Sounds();
  /** @type {CanvasRenderingContext2D | null} */
  context = null;

  static async create() {
    const packed = new Blob([await fetchBytes(new URL("player.wasm.zlib", import.meta.url))]);
    const bytes = await new Response(packed.stream().pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
    const module = await WebAssembly.compile(bytes);
    const engine = new Engine();
    const exports = await instantiate(module, { page: engine.#imports() });
    engine.#exports = /** @type {any} */ (exports);
    engine.#memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    return engine;
  }

  /** @returns {Record<string, (...numbers: number[]) => unknown>} */
  #imports() {
    const lettering = new Lettering();
    /** @type {(at: number, size: number) => Uint8Array} */
    const bytes = (at, size) => new Uint8Array(this.#memory.buffer, at, size);
    return {
      answer: (at, size) => (this.#answer = bytes(at, size).slice()),
      show: (address, left, top, width, height) =>
        this.context?.putImageData(this.image({ address, width, height }), left, top),
      wrapText: (at, size) => lettering.wrap(JSON.parse(decoder.decode(bytes(at, size)))),
      lineWidth: (line) => lettering.widthOf(line),
      inkLine: (line, at, width, height, x, y) => lettering.ink(line, bytes(at, width * height), width, x, y),
      openSound: (at, size) => this.sounds.open(at, () => bytes(at, size).slice().buffer),
      readSound: (at, first, count, out) =>
        this.sounds.read(at, first, new Float32Array(this.#memory.buffer, out, 2 * count)),
    };
  }

  /**
   * @param {string} name
   * @param {(number | boolean)[]} [numbers]
   * @param {(string | Uint8Array)[]} [texts]
   */
  #call(name, numbers = [], texts = []) {
    texts.forEach((text, index) => {
      const bytes = typeof text === "string" ? encoder.encode(text) : text;
      const at = this.#exports.argument(index, bytes.length);
      new Uint8Array(this.#memory.buffer).set(bytes, at);
    });
    return this.#exports[name](...numbers);
  }

  /** @type {(name: string, numbers?: number[], texts?: (string | Uint8Array)[]) => any} */
  #ask(name, numbers, texts) {
    this.#call(name, numbers, texts);
    return JSON.parse(decoder.decode(this.#answer));
  }

  /** @param {string} name */
  #bytes(name) {
    this.#call(name);
    return this.#answer;
  }

  /** Valid until the next call. @param {Icon} pixels */
  image({ address, width, height }) {
    return new ImageData(new Uint8ClampedArray(this.#memory.buffer, address, 4 * width * height), width, height);
  }

  /** @type {(pack: Uint8Array) => Problem[]} */
  openPack = (pack) => this.#ask("openPack", [], [pack]);
  /** @type {(source: string) => Problem[]} */
  compile = (source) => this.#ask("compile", [], [source]);
  /** @type {(seed: number, locale: string, persistent: Uint8Array) => void} */
  begin = (seed, locale, persistent) => void this.#call("begin", [seed], [locale, persistent]);
  /** @type {() => Problem[]} */
  reload = () => this.#ask("reload");
  /** @type {(save: Uint8Array, name: string) => Problem[]} */
  load = (save, name) => this.#ask("load", [], [save, name]);
  /** @type {(toChoice: boolean) => number} */
  rewind = (toChoice) => this.#call("rewind", [toChoice]);
  save = () => this.#bytes("save");
  persistent = () => this.#bytes("persistent");
  hash = () => decoder.decode(this.#bytes("hash"));
  /** @type {() => About} */
  about = () => this.#ask("about");
  /** @type {(wanted: Pick<About, "volume" | "subtitles" | "clickToAdvance">, changed: boolean) => void} */
  prefer = (wanted, changed) =>
    void this.#call("prefer", [wanted.volume, wanted.subtitles, wanted.clickToAdvance, changed]);
  /** @type {(locale: string) => void} */
  setLocale = (locale) => void this.#call("setLocale", [], [locale]);
  /** Gives false when this moment has more work. @type {(milliseconds: number) => boolean} */
  advance = (milliseconds) => this.#call("advance", [milliseconds]) !== 0;
  /** @type {() => TraceEvent[]} */
  events = () => this.#ask("events");
  /** @type {() => Problem[]} */
  whereBusy = () => this.#ask("whereBusy");
  /** @type {(input: Input) => Problem[]} */
  give = ({ kind, option = 0, text = "", thing = "", x = 0, y = 0 }) =>
    this.#ask("give", [inputKinds[kind], option, x, y], [text, thing]);
  /** @type {(x: number, y: number) => void} */
  point = (x, y) => void this.#call("point", [x, y]);
  /** @type {(width: number, height: number) => View} */
  draw = (width, height) => this.#ask("draw", [width, height]);
  forgetPicture = () => this.#call("forgetPicture");
  /** @type {(unit: number, bottom: number) => void} */
  clearBalloons = (unit, bottom) => void this.#call("clearBalloons", [unit, bottom]);
  /** @type {(actor: number, width: number, height: number, tab: number) => {left: number, top: number, tail: number[][]} | null} */
  placeBalloon = (actor, width, height, tab) => this.#ask("placeBalloon", [actor, width, height, tab]);
  soundIsBehind = () => this.#call("soundIsBehind") !== 0;

  /** Left and right in turn, at 48 kHz. Valid until the next call. @param {number} milliseconds */
  mix(milliseconds) {
    const at = this.#call("mix", [milliseconds]);
    return new Int16Array(this.#memory.buffer, at, milliseconds * 96);
  }
}
