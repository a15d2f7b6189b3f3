import { FatalError } from "./instantiate.js";

/** @import { Value } from "./types.js" */

/** By the status's number, negated. */
const statusNames = /** @type {const} */ ([
  "OK",
  "BAD_HANDLE",
  "BAD_ARGUMENT",
  "BAD_STORY",
  "BAD_SAVE",
  "BAD_TICKET",
  "REFUSED",
  "SCRIPT_ERROR",
  "NO_MEMORY",
  "UNSUPPORTED",
]);
const types = { null: 0, boolean: 1, number: 2, text: 3, list: 4, map: 5 };
/** Where the fields of a TroupeValue lie. ../layout.cpp checks each offset in this package against troupe.h. */
const valueAt = { number: 8, text: 16, length: 20, items: 24, key: 28, size: 32 };
const deepestValue = 64;
const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** A call was refused. The engine and its worlds go on as they were. */
export class TroupeError extends Error {
  name = "TroupeError";
  /** What is wrong with a story that did not compile. @type {import("./types.js").Diagnostic[]} */
  diagnostics = [];

  /** @param {(typeof statusNames)[number]} status @param {string} message */
  constructor(status, message) {
    super(message);
    /** The name of the C API's status, without `TROUPE_`. */
    this.status = status;
  }
}

/** Calls into the C API, and copies to and from its memory. What is copied in lasts until the next call has returned. */
export class Calls {
  /** @type {Record<string, (...numbers: number[]) => number>} */
  #exports;
  #memory;
  /** @type {number[]} */
  #borrowed = [];
  #view;
  #outputs;
  #broken = false;

  /** @param {WebAssembly.Exports} exports */
  constructor(exports) {
    this.#exports = /** @type {any} */ (exports);
    this.#memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    this.#view = new DataView(this.#memory.buffer);
    this.#outputs = this.#exports.malloc(16);
  }

  /** Growing the memory spoils every view of it, so ask for this afresh after each call. */
  get view() {
    if (this.#view.buffer !== this.#memory.buffer) this.#view = new DataView(this.#memory.buffer);
    return this.#view;
  }

  /** Two places for a function to write its results. */
  get out() {
    return this.#outputs;
  }

  get outLength() {
    return this.#outputs + 8;
  }

  /** @type {(name: string, ...numbers: number[]) => number} */
  call(name, ...numbers) {
    if (this.#broken) throw new FatalError("this engine has stopped, so make another");
    let status;
    try {
      status = this.#exports[`troupe_${name}`](...numbers);
    } catch (cause) {
      this.#broken = true;
      throw new FatalError("this engine has run out of memory or stack", { cause });
    }
    for (const address of this.#borrowed.splice(0)) this.#exports.free(address);
    if (status >= 0) return status;
    throw new TroupeError(statusNames[-status], this.textAt(this.#exports.troupe_error(numbers[0])));
  }

  /** Makes a call whose last parameter is an output, and gives that. @type {(name: string, ...numbers: number[]) => number} */
  get(name, ...numbers) {
    this.call(name, ...numbers, this.out);
    return this.word(this.out);
  }

  /** @type {(name: string, ...numbers: number[]) => Uint8Array} */
  getBytes(name, ...numbers) {
    this.call(name, ...numbers, this.out, this.outLength);
    return new Uint8Array(this.#memory.buffer, this.word(this.out), this.word(this.outLength)).slice();
  }

  /** @param {number} address */
  word(address) {
    return this.view.getUint32(address, true);
  }

  /** @type {(address: number, word: number) => void} */
  setWord(address, word) {
    this.view.setUint32(address, word, true);
  }

  /** @type {(address: number, length?: number) => string} */
  textAt(address, length) {
    const bytes = new Uint8Array(this.#memory.buffer, address);
    return decoder.decode(bytes.subarray(0, length ?? bytes.indexOf(0)));
  }

  /** @type {(address: number, count: number) => Value[]} */
  valuesAt(address, count) {
    return Array.from({ length: count }, (_, i) => this.valueAt(address + i * valueAt.size));
  }

  /** @type {(address: number) => any} */
  valueAt(address) {
    const type = this.word(address);
    const number = this.view.getFloat64(address + valueAt.number, true);
    const length = this.word(address + valueAt.length);
    if (type === types.null) return null;
    if (type === types.boolean) return number !== 0;
    if (type === types.number) return number;
    if (type === types.text) return this.textAt(this.word(address + valueAt.text), length);
    const first = this.word(address + valueAt.items);
    const items = this.valuesAt(first, length);
    if (type === types.list) return items;
    return Object.fromEntries(
      items.map((item, i) => [this.textAt(this.word(first + i * valueAt.size + valueAt.key)), item]),
    );
  }

  /** Zeroed. @param {number} size */
  borrow(size) {
    const address = this.#exports.calloc(Math.min(size, 2 ** 31) + 1, 1);
    if (address === 0) throw new TroupeError("NO_MEMORY", `there is no room for ${size} bytes`);
    this.#borrowed.push(address);
    return address;
  }

  /** Gives the address and the length. @type {(given: string | Uint8Array | ArrayBuffer) => [number, number]} */
  bytes(given) {
    const bytes =
      typeof given === "string" ? encoder.encode(given) : given instanceof ArrayBuffer ? new Uint8Array(given) : given;
    if (!ArrayBuffer.isView(bytes)) throw new TroupeError("BAD_ARGUMENT", "this needs a string or bytes");
    const address = this.borrow(bytes.byteLength);
    new Uint8Array(this.#memory.buffer).set(new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength), address);
    return [address, bytes.byteLength];
  }

  /** @param {string | null | undefined} name */
  name(name) {
    if (name === null || name === undefined) return 0;
    if (typeof name !== "string" || name.includes("\0"))
      throw new TroupeError("BAD_ARGUMENT", "a name must be a string with no zero byte");
    return this.bytes(name)[0];
  }

  /** @type {(value: Value | undefined, address?: number, depth?: number) => number} */
  value(value, address = this.borrow(valueAt.size), depth = 0) {
    if (depth > deepestValue)
      throw new TroupeError("BAD_ARGUMENT", `a value may be ${deepestValue} deep at most, and cannot hold itself`);
    if (value === null || value === undefined) return address;
    if (typeof value === "boolean" || typeof value === "number") {
      this.setWord(address, typeof value === "number" ? types.number : types.boolean);
      this.view.setFloat64(address + valueAt.number, Number(value), true);
    } else if (typeof value === "string") {
      const [text, length] = this.bytes(value);
      this.setWord(address, types.text);
      this.setWord(address + valueAt.text, text);
      this.setWord(address + valueAt.length, length);
    } else if (Array.isArray(value) || Object.prototype.toString.call(value) === "[object Object]") {
      const entries = Object.entries(Array.isArray(value) ? [...value] : value);
      const items = this.borrow(entries.length * valueAt.size);
      entries.forEach(([key, item], i) => {
        const at = this.value(item, items + i * valueAt.size, depth + 1);
        if (!Array.isArray(value)) this.setWord(at + valueAt.key, this.name(key));
      });
      this.setWord(address, Array.isArray(value) ? types.list : types.map);
      this.setWord(address + valueAt.items, items);
      this.setWord(address + valueAt.length, entries.length);
    } else {
      throw new TroupeError(
        "BAD_ARGUMENT",
        "a story takes only null, booleans, numbers, strings, arrays and plain objects",
      );
    }
    return address;
  }
}
