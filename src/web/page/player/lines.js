import { keptInStep, make, makeSvg, paint, styled } from "./dom.js";

/** @import { Engine } from "./engine.js" */
/** @import { Line, TraceEvent, View } from "./types.js" */

/** @type {(element: HTMLElement, most: number) => void} */
function keepLast(element, most) {
  while (element.childElementCount > most) element.firstElementChild?.remove();
}

/** @param {Line} line */
function elementOf(line) {
  const element = make("div", { class: `line ${line.kind}${line.speaker ? "" : " narration"}`, dir: "auto" });
  if (line.colour) paint(element, line.colour);
  if (line.kind === "balloon") element.append(makeSvg("svg", { "aria-hidden": "true" }, makeSvg("polygon", {})));
  if (line.speaker && line.kind !== "letter") element.append(make("bdi", { class: "speaker" }, line.speaker));
  element.append(make("p", {}, ...styled(line.words)));
  return element;
}

/** Balanced rows leave their box as wide as unbalanced ones would. @param {HTMLElement} balloon */
function hugText(balloon) {
  const words = /** @type {HTMLElement} */ (balloon.lastElementChild);
  const rows = new Range();
  rows.selectNodeContents(words);
  const ems = (rows.getBoundingClientRect().width + 2) / parseFloat(getComputedStyle(words).fontSize);
  words.style.setProperty("--hug", `${ems}em`);
}

/** What is being said: in balloons over the stage, or under it on a tall screen, where the last few lines stay. */
export class Lines {
  over = make("div", { class: "over" });
  title = make("div", { class: "title" });
  past = make("div", { class: "past", "aria-hidden": "true" });
  captions = make("div", { class: "captions" });
  /** Read aloud by a screen reader, whatever is shown. */
  log = make("div", { class: "unseen", role: "log", "aria-live": "polite" });
  /** @type {Map<string, {line: Line, element: HTMLElement}>} */
  #shown = new Map();
  #showTitle = keptInStep(this.title, (/** @type {string} */ text) => [make("h2", { dir: "auto" }, text)]);

  clear() {
    for (const { element } of this.#shown.values()) element.remove();
    this.#shown.clear();
    this.past.replaceChildren();
  }

  /** @param {string} text */
  announce(text) {
    this.log.append(make("p", {}, text));
    keepLast(this.log, 4);
  }

  /** @param {TraceEvent} event */
  hear({ event, name, text }) {
    if (event === "line") this.announce(name ? `${name}: ${text}` : text);
    if ((event === "chosen" || event === "typed") && text)
      this.#keep(make("p", { class: "answer", dir: "auto" }, text));
  }

  /** @param {HTMLElement} element */
  #keep(element) {
    this.past.append(element);
    keepLast(this.past, 10);
  }

  /** @type {(view: View, tall: boolean) => void} */
  show(view, tall) {
    const titled = view.title !== "" && view.titleOpacity > 0;
    if (this.#showTitle(titled ? view.title : undefined) && titled) this.announce(view.title);
    if (titled) this.title.style.opacity = String(view.titleOpacity);

    const wanted = new Map(view.lines.map((line) => [JSON.stringify([line.speaker, line.actor, line.words]), line]));
    for (const [key, { line, element }] of this.#shown) {
      if (wanted.get(key)?.kind === line.kind) continue;
      this.#shown.delete(key);
      if (tall && !view.lines.some((other) => other.words.text === line.words.text)) this.#keep(element);
      else element.remove();
    }
    for (const [key, line] of wanted) {
      const element = this.#shown.get(key)?.element ?? elementOf(line);
      this.#shown.set(key, { line, element });
      const home = !tall && (line.kind === "balloon" || line.kind === "letter") ? this.over : this.captions;
      if (element.parentElement !== home) {
        home.append(element);
        if (home === this.over && line.kind === "balloon") hugText(element);
      }
      const paper = /** @type {HTMLElement} */ (element.lastElementChild);
      if (line.typed !== undefined && paper.textContent !== line.typed) paper.textContent = line.typed;
    }
  }

  /**
   * @param {Engine} engine
   * @param {number} density The canvas's pixels for each of the page's.
   * @param {() => number} floor The row of the stage that balloons stay above.
   */
  placeBalloons(engine, density, floor) {
    const balloons = [...this.#shown.values()]
      .filter(({ line, element }) => line.kind === "balloon" && element.parentElement === this.over)
      .map(({ line, element }) => ({ line, element, width: element.offsetWidth, height: element.offsetHeight }));
    if (balloons.length === 0) return;
    // The native window's unit, in which this text is 25 high.
    const unit = parseFloat(getComputedStyle(balloons[0].element).fontSize) / 25;
    engine.clearBalloons(unit * density, floor() * density);
    for (const { line, element, width, height } of balloons) {
      const place = engine.placeBalloon(line.actor ?? 0, width * density, height * density, 14 * unit * density);
      if (place === null) continue;
      element.style.translate = `${Math.round(place.left / density)}px ${Math.round(place.top / density)}px`;
      const points = place.tail.flat().map((length) => (length / density).toFixed(1));
      element.querySelector("polygon")?.setAttribute("points", points.join(" "));
    }
  }
}
