const sampleRate = 48000;
/** About nine minutes. Past this, the sounds that were used longest ago are dropped. */
const mostFrames = 25_000_000;
/** How far ahead of the ear sound is queued, in frames. It grows on a machine that cannot keep up. */
const shortestLead = 0.07 * sampleRate;
const longestLead = 0.25 * sampleRate;

/** Decodes a story's sounds for the mixer, and plays what the mixer makes. */
export class Sounds {
  /** @type {AudioContext | null} */
  #context = null;
  /** By the address of their bytes, the one used last at the end. @type {Map<number, AudioBuffer | "decoding" | "broken">} */
  #decoded = new Map();
  /** The frame at which what is queued runs out, or 0 after a pause. */
  #queuedUntil = 0;
  #lead = shortestLead;
  onBroken = () => {};

  /** A browser allows this only in answer to a click or a key. */
  wake() {
    if (navigator.userActivation?.isActive === false) return;
    this.#context ??= new AudioContext({ sampleRate });
    if (this.#context.state !== "running") this.#context.resume().catch(() => {});
  }

  get awake() {
    return this.#context?.state === "running";
  }

  pause() {
    this.#queuedUntil = 0;
  }

  /** @type {(address: number, bytes: () => ArrayBuffer) => number} */
  open(address, bytes) {
    const known = this.#decoded.get(address);
    this.#decoded.delete(address);
    this.#decoded.set(address, known ?? "decoding");
    if (known === undefined) this.#decode(address, bytes());
    return known instanceof AudioBuffer ? known.length : known === "broken" ? 0 : -1;
  }

  /** @type {(address: number, bytes: ArrayBuffer) => Promise<void>} */
  async #decode(address, bytes) {
    const sound = await this.#context?.decodeAudioData(bytes).catch(() => null);
    if (!sound) this.onBroken();
    let frames = 0;
    for (const [key, kept] of [...this.#decoded].reverse()) {
      if (!(kept instanceof AudioBuffer)) continue;
      if (frames > mostFrames) this.#decoded.delete(key);
      frames += kept.length;
    }
    this.#decoded.set(address, sound ?? "broken");
  }

  /** @type {(address: number, first: number, out: Float32Array) => void} */
  read(address, first, out) {
    const sound = /** @type {AudioBuffer} */ (this.#decoded.get(address));
    for (const side of [0, 1]) {
      const samples = sound.getChannelData(Math.min(side, sound.numberOfChannels - 1));
      for (let i = 0; 2 * i < out.length; ++i) out[2 * i + side] = samples[first + i];
    }
  }

  /**
   * Queues the sound of the time that has just passed.
   * @param {number} elapsed In milliseconds.
   * @param {(milliseconds: number) => Int16Array} mix
   */
  play(elapsed, mix) {
    const context = this.#context;
    if (context === null || elapsed <= 0) return;
    const now = Math.round(context.currentTime * sampleRate);
    if (this.#queuedUntil < now + 256) {
      if (this.#queuedUntil > 0) this.#lead = Math.min(longestLead, this.#lead * 1.25);
      this.#queuedUntil = now + Math.round(this.#lead);
    } else {
      this.#lead = Math.max(shortestLead, this.#lead - elapsed / 4);
    }
    // The sound card's clock is not the world's, so the queue is nudged back towards its level.
    const level = (this.#queuedUntil - now) / this.#lead;
    const samples = mix(elapsed + (level < 0.5 ? 1 : level > 2 ? -Math.ceil(elapsed / 8) : 0));
    const frames = samples.length / 2;
    if (samples.some((sample) => sample !== 0)) {
      const buffer = context.createBuffer(2, frames, sampleRate);
      for (const side of [0, 1]) {
        const channel = buffer.getChannelData(side);
        for (let i = 0; i < frames; ++i) channel[i] = samples[2 * i + side] / 32768;
      }
      const source = new AudioBufferSourceNode(context, { buffer });
      source.connect(context.destination);
      source.start(this.#queuedUntil / sampleRate);
    }
    this.#queuedUntil += frames;
  }
}
