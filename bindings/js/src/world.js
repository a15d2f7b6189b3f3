import { TroupeError } from "./calls.js";
import { eventKinds, states } from "./types.js";

/** @import { Calls } from "./calls.js" */
/** @import { Actor, StoryEvent, Value } from "./types.js" */

const empty = 1;
const pending = 2;

/** WebAssembly would take anything for a number, most of it as 0. @type {(number: number, what: string) => number} */
function whole(number, what) {
  if (!Number.isInteger(number) || number < -1 || number >= 2 ** 32)
    throw new TroupeError("BAD_ARGUMENT", `${what} must be a whole number, not ${number}`);
  return number;
}

/** @type {(c: Calls, at: number) => Actor} */
function actorAt(c, at) {
  const [name, set, pose, mood, gesture] = [8, 12, 16, 20, 24].map((offset) => c.textAt(c.word(at + offset)));
  const [x, y, z, facing, height, poseTime, jaw, blink] = Array.from({ length: 8 }, (_, i) =>
    c.view.getFloat64(at + 32 + 8 * i, true),
  );
  const mouth = String.fromCharCode(c.word(at + 4));
  const [present, walking, speaking] = [96, 100, 104].map((offset) => c.word(at + offset) !== 0);
  return {
    name,
    set,
    pose,
    mood,
    gesture,
    mouth,
    x,
    y,
    z,
    facing,
    height,
    poseTime,
    jaw,
    blink,
    present,
    walking,
    speaking,
  };
}

/** @type {(c: Calls, at: number) => StoryEvent} */
function eventAt(c, at) {
  return {
    kind: eventKinds[c.word(at + 4)] ?? "other",
    time: Number(c.view.getBigInt64(at + 8, true)),
    ticket: c.word(at + 16),
    again: c.word(at + 20) !== 0,
    name: c.textAt(c.word(at + 24)),
    who: c.textAt(c.word(at + 28)),
    text: c.textAt(c.word(at + 32), c.word(at + 36)),
    items: c.valuesAt(c.word(at + 40), c.word(at + 44)),
    fields: c.valueAt(c.word(at + 48)),
  };
}

/** One playthrough of a story. The same story, seed and inputs always give the same events and hash. */
export class World {
  #c;
  #handle;

  /** Use `Story.createWorld`. @param {Calls} calls @param {number} handle */
  constructor(calls, handle) {
    this.#c = calls;
    this.#handle = handle;
  }

  /** Starts at a scene. Without this, a world starts at the top when it is first run. @param {string} [scene] */
  start(scene) {
    this.#c.call("start", this.#handle, this.#c.name(scene));
  }

  /**
   * Lets time pass. Read `events()` to its end after each call.
   * @param {number} milliseconds
   * @param {number} [budget] Bounds the work, so that no script can freeze the page. 0 is about a millisecond's.
   */
  advance(milliseconds, budget = 0) {
    this.#c.call("advance", this.#handle, milliseconds, whole(budget, "a budget"));
  }

  /** For a host with no clock: jumps to the next moment at which anything is due. */
  step(budget = 0) {
    this.#c.call("step", this.#handle, whole(budget, "a budget"));
  }

  /** Takes the events that are waiting. A ticket that is finished inside the loop takes no story time. */
  *events() {
    const c = this.#c;
    while (c.call("poll", this.#handle, c.out) !== empty) yield eventAt(c, c.word(c.out));
  }

  /** Finishes an event's ticket, at once or any time later. @param {number} ticket @param {Value} [value] */
  finish(ticket, value) {
    this.#c.call("finish", this.#handle, whole(ticket, "a ticket"), this.#c.value(value));
  }

  get state() {
    return states[this.#c.call("state", this.#handle)];
  }

  /** Milliseconds of story time. */
  get time() {
    this.#c.get("time", this.#handle);
    return Number(this.#c.view.getBigInt64(this.#c.out, true));
  }

  /** Of all the state that a script can observe. It is the same on every machine. */
  get hash() {
    this.#c.get("hash", this.#handle);
    return this.#c.view.getBigUint64(this.#c.out, true);
  }

  /** @param {number} option Counted from 0. -1 cancels a choice that allows it. */
  choose(option) {
    this.#c.call("choose", this.#handle, whole(option, "an option"));
  }

  /** Answers a request for text, or else raises `on typed`. @param {string} text */
  type(text) {
    this.#c.call("type", this.#handle, ...this.#c.bytes(text));
  }

  /** @param {string} name In lower case. "next" ends the line being said, and "escape" the speech. */
  key(name) {
    this.#c.call("key", this.#handle, this.#c.name(name));
  }

  /** @param {string | {x: number, y: number}} target A declared thing, or a point in the story's window. */
  click(target) {
    this.#point("click", target);
  }

  /** @param {string | {x: number, y: number}} target */
  hover(target) {
    this.#point("hover", target);
  }

  /** @param {string} how @param {string | {x: number, y: number}} target */
  #point(how, target) {
    if (typeof target === "string") this.#c.call(how, this.#handle, this.#c.name(target), 0, 0);
    else this.#c.call(how, this.#handle, 0, target.x, target.y);
  }

  /** Goes on in another locale, even in mid-line. @param {string} locale */
  setLocale(locale) {
    this.#c.call("locale", this.#handle, this.#c.name(locale));
  }

  /** Says where your game has moved an actor. @param {string} actor @param {Pick<Actor, "x" | "y" | "z" | "facing">} place */
  move(actor, { x, y, z, facing }) {
    this.#c.call("move", this.#handle, this.#c.name(actor), x, y, z, facing);
  }

  /** @param {string} name A global, or a path such as "Mara.trust". @returns {Value} */
  get(name) {
    return this.#c.valueAt(this.#c.get("get", this.#handle, this.#c.name(name)));
  }

  /** @param {string} name @param {Value} value */
  set(name, value) {
    this.#c.call("set", this.#handle, this.#c.name(name), this.#c.value(value));
  }

  /**
   * Runs a function or a scene now.
   * @param {string} name
   * @param {Value[]} values
   * @returns {Value | undefined} Undefined when it waits, as for a line. A "return" event then follows.
   */
  call(name, ...values) {
    const c = this.#c;
    const status = c.call("call", this.#handle, c.name(name), c.value(values), c.out);
    return status === pending ? undefined : c.valueAt(c.word(c.out));
  }

  /** Raises an event on a thing, or at the top level. @param {string | null} thing @param {string} event @param {Value[]} values */
  send(thing, event, ...values) {
    const c = this.#c;
    c.call("send", this.#handle, c.name(thing), c.name(event), c.value(values));
  }

  /** A save loads in every host and later release, and after the story has been edited. */
  save() {
    return this.#c.getBytes("save", this.#handle);
  }

  /** @param {Uint8Array | ArrayBuffer} save */
  load(save) {
    this.#c.call("load", this.#handle, ...this.#c.bytes(save));
  }

  /** Smaller and quicker than a save, for rewinding. It fits only this story in this release. */
  snapshot() {
    return this.#c.getBytes("snapshot", this.#handle);
  }

  /** @param {Uint8Array} snapshot */
  restore(snapshot) {
    this.#c.call("restore", this.#handle, ...this.#c.bytes(snapshot));
  }

  /** The `persistent` variables, which outlive a playthrough. */
  savePersistent() {
    return this.#c.getBytes("save_persistent", this.#handle);
  }

  /** @param {Uint8Array | ArrayBuffer} bytes */
  loadPersistent(bytes) {
    this.#c.call("load_persistent", this.#handle, ...this.#c.bytes(bytes));
  }

  /** Moves to an edited story, and keeps its place. @param {import("./index.js").Story} story */
  reload(story) {
    this.#c.call("reload", this.#handle, story.handleIn(this.#c));
  }

  /** @param {string} name */
  actor(name) {
    return actorAt(this.#c, this.#c.get("actor", this.#handle, this.#c.name(name)));
  }

  /** Everyone who is on a set. */
  actors() {
    const c = this.#c;
    c.call("actors", this.#handle, c.out, c.outLength);
    return Array.from({ length: c.word(c.outLength) }, (_, i) => actorAt(c, c.word(c.word(c.out) + 4 * i)));
  }

  /**
   * Where each part of an actor's jointed model is. There are none for an actor who has no model or is off stage.
   * @param {string} actor
   * @returns {{unit: number, parts: {name: string, parent: number, matrix: number[]}[]}} A matrix is three rows, each
   *   ending in its translation. `unit` is the metres in one of the model's own.
   */
  pose(actor) {
    const c = this.#c;
    const at = c.get("pose", this.#handle, c.name(actor));
    const [count, names, parents, matrices] = [4, 8, 12, 16].map((offset) => c.word(at + offset));
    const parts = Array.from({ length: count }, (_, i) => ({
      name: c.textAt(c.word(names + 4 * i)),
      parent: c.view.getInt32(parents + 4 * i, true),
      matrix: [...new Float64Array(c.view.buffer, matrices + 96 * i, 12)],
    }));
    return { unit: c.view.getFloat64(at + 24, true), parts };
  }

  destroy() {
    this.#c.call("world_destroy", this.#handle);
  }
}
