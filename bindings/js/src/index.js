import { Calls, TroupeError } from "./calls.js";
import { FatalError, fetchBytes, instantiate } from "./instantiate.js";
import { World } from "./world.js";

export { FatalError, TroupeError, World };

/** @typedef {import("./types.js").Actor} Actor */
/** @typedef {import("./types.js").Diagnostic} Diagnostic */
/** @typedef {import("./types.js").StoryEvent} StoryEvent */
/** @typedef {import("./types.js").StoryInfo} StoryInfo */
/** @typedef {import("./types.js").Value} Value */
/** @typedef {import("./types.js").WorldOptions} WorldOptions */

/** WebAssembly has 2 GiB in all and cannot recover from running out, so a script must meet a limit well before. */
const usualHeapBytes = 256 << 20;
const worldDefSize = 40;
const sourceSize = 12;

/** A compiled story. It never changes, and any number of worlds can play it. */
export class Story {
  #c;
  #engine;
  #handle;

  /** Use `Engine.createStory`. @param {Calls} calls @param {number} engine @param {number} handle @param {Diagnostic[]} warnings */
  constructor(calls, engine, handle, warnings) {
    this.#c = calls;
    this.#engine = engine;
    this.#handle = handle;
    this.warnings = warnings;
  }

  /** @returns {StoryInfo} */
  get info() {
    return this.#c.valueAt(this.#c.get("story_info", this.#handle));
  }

  /** A sound file of the story's pack, such as the `voice` that a line names. @param {string} name */
  sound(name) {
    return this.#c.getBytes("story_sound", this.#handle, this.#c.name(name));
  }

  /** @param {WorldOptions} [options] */
  createWorld(options = {}) {
    const c = this.#c;
    const flags = [options.takeLines, options.takeWalks, options.autoCommands, options.clickToAdvance];
    const def = c.borrow(worldDefSize);
    c.setWord(def, worldDefSize);
    c.setWord(
      def + 4,
      flags.reduce((bits, flag, i) => bits | (flag ? 1 << i : 0), 0),
    );
    c.view.setBigUint64(def + 8, BigInt(options.seed ?? 0), true);
    c.setWord(def + 16, c.name(options.locale));
    c.setWord(def + 20, c.name(options.playerGender));
    c.view.setBigUint64(def + 24, BigInt(options.heapBytes ?? usualHeapBytes), true);
    c.setWord(def + 32, options.fibers ?? 0);
    c.setWord(def + 36, options.callDepth ?? 0);
    return new World(c, c.get("world_create", this.#engine, this.#handle, def));
  }

  /** For `World.reload`. @param {Calls} calls */
  handleIn(calls) {
    if (calls !== this.#c) throw new TroupeError("BAD_HANDLE", "this story belongs to another engine");
    return this.#handle;
  }

  /** Its worlds play on. */
  destroy() {
    this.#c.call("story_destroy", this.#handle);
  }
}

/** Has a memory of its own, which is collected once nothing refers to it or to its stories and worlds. */
export class Engine {
  #c;
  #handle;

  /** Use `createEngine`. @param {Calls} calls */
  constructor(calls) {
    this.#c = calls;
    this.#handle = calls.get("engine_create");
  }

  get version() {
    return this.#c.textAt(this.#c.call("version"));
  }

  /**
   * @param {string | Uint8Array | ArrayBuffer} source One script, or a pack that `troupe build` wrote.
   * @param {string} [name] For messages.
   */
  createStory(source, name) {
    return this.#story("story_create", this.#c.name(name), ...this.#c.bytes(source));
  }

  /** @param {Record<string, string>} scripts By name. The first is the main one, and may import the others. */
  compile(scripts) {
    const c = this.#c;
    const entries = Object.entries(scripts);
    const sources = c.borrow(entries.length * sourceSize);
    entries
      .flatMap(([name, text]) => [c.name(name), ...c.bytes(text)])
      .forEach((word, i) => c.setWord(sources + 4 * i, word));
    return this.#story("story_compile", sources, entries.length);
  }

  /** @param {string} how @param {number[]} numbers */
  #story(how, ...numbers) {
    const c = this.#c;
    const diagnostics = () => c.valueAt(c.get("diagnostics", this.#handle));
    try {
      return new Story(c, this.#handle, c.get(how, this.#handle, ...numbers), diagnostics());
    } catch (error) {
      if (error instanceof TroupeError && error.status === "BAD_STORY") error.diagnostics = diagnostics();
      throw error;
    }
  }
}

/** @param {URL | string} url */
async function compileFrom(url) {
  if (!String(url).startsWith("file:")) return WebAssembly.compile(await fetchBytes(url));
  // Asked for in this way, Node's module is passed over by bundlers.
  const files = "node:fs/promises";
  const { readFile } = await import(/* webpackIgnore: true */ /* @vite-ignore */ files);
  return WebAssembly.compile(await readFile(new URL(url)));
}

/** @type {WebAssembly.Module | undefined} */
let usualModule;

/** @param {{wasm?: URL | string | WebAssembly.Module}} [options] Where troupe.wasm is, if it is not beside this file. */
export async function createEngine({ wasm } = {}) {
  wasm ??= usualModule ??= await compileFrom(new URL("troupe.wasm", import.meta.url));
  return new Engine(new Calls(await instantiate(wasm instanceof WebAssembly.Module ? wasm : await compileFrom(wasm))));
}
