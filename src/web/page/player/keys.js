/** @import { Player } from "./player.js" */

/** @type {Record<string, string>} */
const storyNames = { " ": "space", ArrowUp: "up", ArrowDown: "down", ArrowLeft: "left", ArrowRight: "right" };
/** @type {Record<string, number>} */
const ways = { up: -1, left: -1, down: 1, right: 1 };
/** These stay the browser's. */
const leftAlone = /^(tab|shift|control|alt|altgraph|meta|capslock|dead|unidentified|f\d+)$/;

/**
 * Does what a key does in the native window, as far as a browser allows.
 * @param {Player} player
 * @param {KeyboardEvent} event
 * @returns {boolean} Whether the key has been dealt with.
 */
export function pressKey(player, event) {
  const { session, view } = player;
  if (view === null || player.paused || event.isComposing || event.altKey || event.metaKey) return false;
  const name = storyNames[event.key] ?? event.key.toLowerCase();
  const confirms = name === "enter" || name === "space";
  /** @param {string} text */
  const give = (text) => {
    session.give({ kind: "key", text });
    return true;
  };

  const edits = event.target instanceof HTMLInputElement && event.target.value !== "" && /^[acvxyz]$/.test(name);
  if (event.ctrlKey && edits) return false;
  if (event.ctrlKey)
    return Boolean(view.controls?.buttons.some(({ key }) => key === `ctrl+${name}`)) && give(`ctrl+${name}`);
  if (name === "f10" || name === "pageup") {
    if (name === "f10") player.menu.open();
    else session.rewind(event.shiftKey);
    return true;
  }
  if (leftAlone.test(name) || view.ended) return false;
  if (event.target instanceof HTMLInputElement) return name === "escape" && !event.repeat && give(name);
  // A key that is held down must not go on to answer whatever comes next.
  if (event.repeat && (name === "escape" || (confirms && view.lineLeft === undefined))) return true;
  if (confirms && event.target instanceof HTMLButtonElement) return false;

  if (confirms && view.lineLeft !== undefined && (!player.about.takesKeys || session.settings.waits))
    return give("next");
  if ((confirms || name in ways) && player.asking.steer(ways[name] ?? 1)) return true;
  const box = player.asking.prompt.querySelector("input") ?? player.controls.input;
  if (box && [...name].length === 1 && !view.controls?.buttons.some(({ key }) => key === name)) {
    box.focus();
    return false;
  }
  return give(name);
}
