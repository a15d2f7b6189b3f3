/** Sets the text that is part of the picture, such as the numbers on an overlay's cards. */
export class Lettering {
  #context = /** @type {CanvasRenderingContext2D} */ (
    document.createElement("canvas").getContext("2d", { willReadFrequently: true })
  );
  #font = "";
  /** @type {string[]} */
  #lines = [];

  /** A canvas never waits for a font, and what it draws is remembered. */
  static loadFonts() {
    return Promise.allSettled([...document.fonts].map((font) => font.load()));
  }

  /**
   * @param {{text: string, size: number, width: number, bold: boolean, italic: boolean, serif: boolean}} request
   * @returns {number} How many lines there are.
   */
  wrap({ text, size, width, bold, italic, serif }) {
    const family = serif ? '"Troupe Serif", "Noto Serif", serif' : '"Troupe Sans", "Noto Sans", sans-serif';
    this.#context.font = this.#font = `${italic ? "italic " : ""}${bold ? "bold " : ""}${size}px ${family}`;
    this.#lines = text.split("\n").flatMap((paragraph) => (width > 0 ? this.#fit(paragraph, width) : [paragraph]));
    return this.#lines.length;
  }

  /** @type {(paragraph: string, width: number) => string[]} */
  #fit(paragraph, width) {
    /** @type {(text: string) => boolean} */
    const fits = (text) => this.#context.measureText(text.trimEnd()).width <= width;
    const lines = [""];
    for (const word of paragraph.match(/\S+\s*|\s+/gu) ?? []) {
      // Scripts with no spaces, and words too long for a line, break between their letters.
      for (const piece of fits(word) ? [word] : (word.match(/\P{M}\p{M}*/gu) ?? [])) {
        const last = lines.length - 1;
        if (lines[last] === "" || fits(lines[last] + piece)) lines[last] += piece;
        else lines.push(piece);
      }
    }
    return lines.map((line) => line.trimEnd());
  }

  /** @param {number} line */
  widthOf(line) {
    return this.#context.measureText(this.#lines[line]).width;
  }

  /** @type {(line: number, coverage: Uint8Array, width: number, x: number, y: number) => void} */
  ink(line, coverage, width, x, y) {
    const context = this.#context;
    const height = coverage.length / width;
    Object.assign(context.canvas, { width, height });
    const firstLetter = this.#lines[line].match(/\p{L}/u)?.[0] ?? "";
    const direction = /[\p{sc=Arabic}\p{sc=Hebrew}]/u.test(firstLetter) ? "rtl" : "ltr";
    Object.assign(context, { font: this.#font, textAlign: "left", direction });
    context.fillText(this.#lines[line], x, y);
    const pixels = context.getImageData(0, 0, width, height).data;
    for (let i = 0; i < coverage.length; ++i) coverage[i] = pixels[4 * i + 3];
  }
}
