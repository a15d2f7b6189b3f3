import { fromBase64, toBase64 } from "./bytes.js";

/** @import { Engine } from "./engine.js" */
/** @import { Storage } from "./storage.js" */
/** @import { Input, Problem, TraceEvent, Words } from "./types.js" */

/** @typedef {{kind: "line" | "question" | "answer", speaker: string, words: Words, count: number}} Entry */
/** @typedef {{save: string, date: number, picture: string, backlog: Entry[]}} Slot */

const usualSettings = { volume: 9, subtitles: true, clickToAdvance: false, waits: false, textSize: 100, locale: "" };
/** @typedef {typeof usualSettings} Settings */

/** The mixer wants steps no longer than this. All of these are milliseconds. */
const longestStep = 50;
/** After this much work in one frame, the page gets its turn. */
const longestWork = 10;
const suspiciousStall = 1500;
const longestWaitForSound = 400;
const mostEntries = 1000;

/** @type {(event: TraceEvent) => Omit<Entry, "count"> | undefined} */
function entryOf({ event, name = "", text = "", spans, question, prompt }) {
  if (event === "line") return { kind: "line", speaker: name ?? "", words: { text, spans } };
  if ((event === "chosen" || event === "typed") && text) return { kind: "answer", speaker: "", words: { text } };
  const asked = event === "choice" ? question : event === "input" ? prompt : "";
  return asked ? { kind: "question", speaker: "", words: { text: asked, spans } } : undefined;
}

/**
 * One visit to a story, apart from how it looks: time, settings, the backlog and saves. It dispatches `trace` for each
 * event of the story, `problems`, `notice`, and `jumped` when the world is put somewhere that it did not play to.
 */
export class Session extends EventTarget {
  /** @type {Entry[]} */
  backlog = [];
  /** @type {Settings} */
  settings = { ...usualSettings };
  /** @type {number | undefined} */
  seed;
  /** False while the world is only the picture behind the title, of which nothing may be kept. */
  started = false;
  #storage;
  #eventCount = 0;
  #stalledFor = 0;
  /** Time that the world has been through, whose sound waits for a voice to be decoded. */
  #unmixed = { length: 0, since: 0 };

  /** @param {Engine} engine @param {Storage} storage */
  constructor(engine, storage) {
    super();
    this.engine = engine;
    this.#storage = storage;
    for (const [name, value] of Object.entries(storage.read("settings") ?? {}))
      if (typeof value === typeof Reflect.get(usualSettings, name)) Reflect.set(this.settings, name, value);
    engine.sounds.onBroken = () => this.tell("notice", "This browser cannot play one of the story's sounds");
  }

  /** @type {(what: string, detail?: unknown) => void} */
  tell(what, detail) {
    this.dispatchEvent(new CustomEvent(what, { detail }));
  }

  /** @type {(what: string, listener: (detail: any) => unknown) => void} */
  on(what, listener) {
    this.addEventListener(what, (event) => listener(/** @type {CustomEvent} */ (event).detail));
  }

  /** Whether the story has run for so long without waiting that it has been stopped. */
  get stalled() {
    return this.#stalledFor >= suspiciousStall;
  }

  /** Lets a stalled story run on. */
  persist() {
    this.#stalledFor = 0;
  }

  /** @param {number} elapsed Whole milliseconds. */
  pass(elapsed) {
    const { engine } = this;
    const started = performance.now();
    if (this.stalled || !this.#mix(started)) return;
    // A world that is behind owes its time, and would leap if it were given more.
    let left = this.#stalledFor > 0 ? 0 : elapsed;
    do {
      const step = Math.min(left, longestStep);
      let settled = engine.advance(step);
      while (!settled && performance.now() - started < longestWork) settled = engine.advance(0);
      this.#collect();
      this.#stalledFor = settled ? 0 : this.#stalledFor + Math.max(elapsed, 1);
      this.#unmixed = { length: step, since: started };
      left -= step;
    } while (this.#mix(started) && left > 0 && this.#stalledFor === 0);
    if (this.stalled) this.tell("problems", engine.whereBusy());
  }

  /** @param {number} now */
  #mix(now) {
    const { engine } = this;
    const { length, since } = this.#unmixed;
    if (length > 0 && engine.sounds.awake) {
      if (engine.soundIsBehind() && now - since < longestWaitForSound) return false;
      engine.sounds.play(length, (milliseconds) => engine.mix(milliseconds));
    }
    this.#unmixed.length = 0;
    return true;
  }

  #collect() {
    for (const event of this.engine.events()) {
      ++this.#eventCount;
      const entry = entryOf(event);
      const last = this.backlog.at(-1);
      const repeats = event.again && last && last.kind === entry?.kind && last.speaker === entry.speaker;
      if (entry && repeats) last.words = entry.words;
      else if (entry && this.backlog.push({ ...entry, count: this.#eventCount }) > mostEntries) this.backlog.shift();
      if (event.event === "volume") this.#keepSettings({ volume: event.level });
      if (event.event === "error") this.tell("problems", event.problems);
      this.tell("trace", event);
    }
  }

  /** @param {Input} input */
  give(input) {
    if (this.#stalledFor > 0) return;
    this.engine.give(input);
    this.pass(0);
  }

  #jumped() {
    this.#stalledFor = this.#unmixed.length = 0;
    this.engine.prefer(this.settings, false);
    const { locale, locales } = this.engine.about();
    const wanted = this.#wantedLocale(locales);
    if (wanted !== undefined && wanted !== locale) this.engine.setLocale(wanted);
    this.tell("jumped");
    this.pass(0);
  }

  /** The player's choice, or else the first of the browser's languages that the story has. @param {string[]} locales */
  #wantedLocale(locales) {
    return [this.settings.locale, ...navigator.languages]
      .flatMap((wish) => [wish, wish.split("-")[0]])
      .map((wish) =>
        locales.find((locale) => locale.replace("_", "-").toLowerCase() === wish.replace("_", "-").toLowerCase()),
      )
      .find((locale) => locale !== undefined);
  }

  #begin() {
    if (this.started) this.keepPersistent();
    const seed = this.seed ?? crypto.getRandomValues(new Uint32Array(1))[0];
    this.engine.begin(seed, "", this.#bytesOf(this.#storage.read("persistent")));
  }

  restart() {
    this.#begin();
    this.backlog = [];
    this.#jumped();
  }

  /** Moves to the story that was compiled last. @returns {Problem[]} */
  reload() {
    const problems = this.engine.reload();
    if (!problems.some((problem) => problem.severity === "error")) this.#jumped();
    return problems;
  }

  /** @param {boolean} toChoice */
  rewind(toChoice) {
    const count = this.engine.rewind(toChoice);
    if (count < 0) return this.tell("notice", `There is no earlier ${toChoice ? "choice" : "line"} to go back to`);
    this.backlog = this.backlog.filter((entry) => entry.count <= count);
    this.#jumped();
  }

  /** @param {Partial<Settings>} changes */
  changeSettings(changes) {
    this.#keepSettings(changes);
    this.engine.prefer({ ...this.engine.about(), ...changes }, true);
    if (changes.locale) this.engine.setLocale(changes.locale);
    this.#collect();
  }

  /** @param {Partial<Settings>} changes */
  #keepSettings(changes) {
    this.#storage.write("settings", Object.assign(this.settings, changes));
    this.tell("settings");
  }

  /** @param {unknown} text */
  #bytesOf(text) {
    try {
      return fromBase64(typeof text === "string" ? text : "");
    } catch {
      return new Uint8Array();
    }
  }

  keepPersistent() {
    this.#storage.write("persistent", toBase64(this.engine.persistent()));
  }

  /** @type {(name: string) => (Omit<Slot, "save"> & {bytes: Uint8Array}) | null} */
  slot(name) {
    const slot = this.#storage.read(`slot ${name}`);
    return Array.isArray(slot?.backlog) ? { ...slot, bytes: this.#bytesOf(slot.save) } : null;
  }

  /** Gives false when it will last only for this visit. @type {(name: string, picture: string) => boolean} */
  save(name, picture) {
    this.keepPersistent();
    const backlog = this.backlog.slice(-50).map((entry) => ({ ...entry, count: 0 }));
    return this.#storage.write(`slot ${name}`, {
      save: toBase64(this.engine.save()),
      date: Date.now(),
      picture,
      backlog,
    });
  }

  /** Gives the reason when it is refused. @type {(bytes: Uint8Array, name: string, backlog?: Entry[]) => string | undefined} */
  load(bytes, name, backlog = []) {
    if (!this.started) this.#begin();
    const [problem] = this.engine.load(bytes, name);
    if (problem) return `${name}: ${problem.message}`;
    this.backlog = backlog;
    this.#jumped();
  }
}
