/** One story's part of the browser's storage. Where there is none, what is written lasts for the visit. */
export class Storage {
  #prefix;
  /** @type {Map<string, string>} */
  #unkept = new Map();

  /** @param {string} story */
  constructor(story) {
    this.#prefix = `troupe:${encodeURIComponent(story)}:`;
  }

  /** @type {(name: string) => any} */
  read(name) {
    try {
      return JSON.parse(this.#unkept.get(name) ?? localStorage.getItem(this.#prefix + name) ?? "null");
    } catch {
      return null;
    }
  }

  /** Gives false when the browser's storage is full or forbidden. @type {(name: string, value: unknown) => boolean} */
  write(name, value) {
    const text = JSON.stringify(value);
    try {
      localStorage.setItem(this.#prefix + name, text);
      this.#unkept.delete(name);
      return true;
    } catch {
      this.#unkept.set(name, text);
      return false;
    }
  }
}
