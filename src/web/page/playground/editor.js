import { make } from "../player/dom.js";

/** @import { Problem } from "../player/types.js" */

const keywords =
  "let function return struct if else while for in break continue and or true false null print wait async choice " +
  "option character cast set mark prop path scene section on with import persistent idle";
const token = new RegExp(
  [
    String.raw`(?<comment>//.*|/\*[^]*?(?:\*/|$))`,
    String.raw`(?<string>"(?:[^"\\\n]|\\.)*"?)`,
    String.raw`(?<tag>#[^\s{}]+)`,
    String.raw`(?<keyword>\b(?:${keywords.replaceAll(" ", "|")})\b(?![(:]))`,
    String.raw`(?<name>\p{Lu}[\p{L}\d_]*)`,
    String.raw`(?<number>\d[\d.]*)`,
    String.raw`[\p{L}_][\p{L}\d_]*|\s+|[^]`,
  ].join("|"),
  "gu",
);

/** Each line as its pieces of text, with what kind each is. @param {string} script */
function piecesOf(script) {
  /** @type {[string, string][][]} */
  const lines = [[]];
  for (const match of script.matchAll(token)) {
    const kind = Object.entries(match.groups ?? {}).find(([, text]) => text !== undefined)?.[0] ?? "";
    match[0].split("\n").forEach((text, i) => {
      if (i > 0) lines.push([]);
      lines[lines.length - 1].push([kind, text]);
    });
  }
  return lines;
}

/** An ordinary text area, so that undo, selection and screen readers all work, over a coloured copy of its text. */
export class Editor {
  #coloured;
  #leaving = false;
  /** What each row of the copy shows. @type {string[]} */
  #rows = [];

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#coloured = /** @type {HTMLElement} */ (root.querySelector(".coloured"));
    this.area = /** @type {HTMLTextAreaElement} */ (root.querySelector("textarea"));
    this.area.addEventListener("input", () => this.#colour());
    this.area.addEventListener("keydown", (event) => this.#indent(event));
  }

  get script() {
    return this.area.value;
  }

  set script(text) {
    this.area.value = text;
    this.#colour();
  }

  #colour() {
    const lines = piecesOf(this.script);
    const rows = lines.map((pieces) => JSON.stringify(pieces));
    const { children } = this.#coloured;
    lines.forEach((pieces, i) => {
      if (rows[i] === this.#rows[i]) return;
      const row = children[i] ?? this.#coloured.appendChild(make("div"));
      row.replaceChildren(...pieces.map(([kind, text]) => (kind ? make("span", { class: kind }, text) : text)));
    });
    while (children.length > lines.length) children[lines.length].remove();
    this.#rows = rows;
  }

  /** @param {KeyboardEvent} event */
  #indent(event) {
    const leaving = this.#leaving;
    this.#leaving = event.key === "Escape";
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.isComposing) return;
    const line = this.script.slice(0, this.area.selectionStart).split("\n").at(-1) ?? "";
    const step = "    ";
    const newLine = `\n${line.match(/^[ \t]*/)?.[0]}${line.trimEnd().endsWith("{") ? step : ""}`;
    const text = event.key === "Enter" ? newLine : event.key === "Tab" && !leaving ? step : "";
    // Nothing newer than this call leaves the edit in the browser's undo history.
    if (text && document.execCommand("insertText", false, text)) event.preventDefault();
  }

  /** @param {Problem[]} problems */
  mark(problems) {
    for (const row of this.#coloured.querySelectorAll(":scope > [class]")) row.removeAttribute("class");
    for (const { line, severity } of problems) this.#coloured.children[line - 1]?.classList.add(severity);
  }

  /** @param {Problem} problem */
  goTo({ line, column }) {
    const lines = this.script.split("\n");
    const before = [...(lines[line - 1] ?? "")].slice(0, Math.max(0, column - 1)).join("");
    const at = [...lines.slice(0, line - 1), before].join("\n").length;
    this.area.focus({ preventScroll: true });
    this.area.setSelectionRange(at, at);
    this.#coloured.children[line - 1]?.scrollIntoView({ block: "center" });
  }
}
