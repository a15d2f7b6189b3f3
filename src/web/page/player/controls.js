import { textBox } from "./asking.js";
import { button, iconButton, keptInStep, make } from "./dom.js";

/** @import { Engine } from "./engine.js" */
/** @import { Input, StoryButton, View } from "./types.js" */

/** A held arrow of the pad repeats this often, in milliseconds. */
const repeatPeriod = 150;

/** "ctrl+f" as people write it. @param {string} key */
const keyName = (key) => key.replace(/\b[a-z]/g, (letter) => letter.toUpperCase());

/** What the player can do unasked: the things to click, the story's own buttons and text box, and arrows for touch. */
export class Controls {
  things = make("div", { class: "things", role: "group", "aria-label": "Nearby" });
  pad = make("div", { class: "pad", role: "group", "aria-label": "Arrow keys", lang: "en", hidden: true });
  #buttons = make("div", { class: "buttons" });
  #box = textBox({ "aria-label": "Type to the story", placeholder: "Type here…" }, (text) => {
    if (text.trim()) this.#give({ kind: "type", text });
  });
  bar = make("div", { class: "bar", hidden: true }, this.#box, this.#buttons);
  #engine;
  #give;

  /** @param {Engine} engine @param {(input: Input) => void} give */
  constructor(engine, give) {
    this.#engine = engine;
    this.#give = give;
    for (const key of /** @type {const} */ (["left", "up", "down", "right", "space"]))
      this.pad.append(this.#padKey(key));
  }

  /** @param {"left" | "up" | "down" | "right" | "space"} text */
  #padKey(text) {
    const press = () => this.#give({ kind: "key", text });
    // A click that no pointer made comes from the keyboard or a screen reader.
    const key = iconButton(text, keyName(text), (event) => event.detail === 0 && press());
    let repeating = 0;
    key.addEventListener("pointerdown", () => {
      press();
      clearInterval(repeating);
      if (text !== "space") repeating = window.setInterval(press, repeatPeriod);
    });
    for (const end of ["pointerup", "pointercancel", "blur"])
      window.addEventListener(end, () => clearInterval(repeating));
    key.addEventListener("contextmenu", (event) => event.preventDefault());
    return key;
  }

  #showThings = keptInStep(this.things, (/** @type {View["things"]} */ things) =>
    things.map(({ name, label }) => button(label, () => this.#give({ kind: "click", thing: name }))),
  );

  #showButtons = keptInStep(this.#buttons, (/** @type {Omit<StoryButton, "enabled">[]} */ buttons) =>
    buttons.map(({ key, label, icon }) => {
      const element = button("", () => this.#give({ kind: "key", text: key }));
      element.title = `${label} (${keyName(key)})`;
      element.setAttribute("aria-keyshortcuts", keyName(key).replace("Ctrl", "Control"));
      if (icon) {
        const canvas = make("canvas", { width: icon.width, height: icon.height, "aria-hidden": "true" });
        canvas.getContext("2d")?.putImageData(this.#engine.image(icon), 0, 0);
        element.append(canvas);
      }
      element.append(make("span", {}, label));
      return element;
    }),
  );

  /** The text box, when it shows. */
  get input() {
    return this.bar.hidden || this.#box.hidden ? null : this.#box.querySelector("input");
  }

  /** @type {(view: View, takesKeys: boolean) => void} */
  show(view, takesKeys) {
    const { controls } = view;
    const free = !view.ended && !view.choice && !view.prompt && !view.overlay;
    this.#showThings(free && view.things.length > 0 ? view.things : undefined);
    this.pad.hidden = !free || !(view.walks || (takesKeys && !controls));
    this.pad.classList.toggle("with-space", takesKeys);
    this.bar.hidden = controls === undefined || view.ended;
    if (controls === undefined) return;
    this.#box.hidden = !controls.takesText;
    this.#showButtons(controls.buttons.map(({ key, label, icon }) => ({ key, label, icon })));
    // A button that was `disabled` would drop the focus.
    controls.buttons.forEach(({ enabled }, i) => (this.#buttons.children[i].ariaDisabled = String(!enabled)));
  }
}
