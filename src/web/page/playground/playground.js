import { download, make } from "../player/dom.js";
import { Engine } from "../player/engine.js";
import { fetchBytes } from "../player/instantiate.js";
import { Lettering } from "../player/lettering.js";
import { Player } from "../player/player.js";
import { Session } from "../player/session.js";
import { Storage } from "../player/storage.js";
import { Editor } from "./editor.js";
import { fragmentOf, scriptIn } from "./link.js";

/** @import { Problem } from "../player/types.js" */

/** How long the typing must pause before the script is compiled, in milliseconds. */
const typingPause = 250;
/** What plays until a script has compiled. */
const emptyStage = "on click {}";

/** @param {string} selector */
const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
/** @param {Problem[]} problems */
const hasErrors = (problems) => problems.some(({ severity }) => severity === "error");
/** @param {string} name */
const example = async (name) => new TextDecoder().decode(await fetchBytes(new URL(`${name}.troupe`, import.meta.url)));

const editor = new Editor(find(".editor"));
const storage = new Storage("playground");

/** @type {(summary: string, problems?: Problem[]) => void} */
function report(summary, problems = []) {
  editor.mark(problems);
  const rows = problems.slice(0, 20).map((problem) => {
    const { severity, line, message, hint } = problem;
    const place = make("b", {}, line > 0 ? `Line ${line}: ` : "");
    const click = () => editor.goTo(problem);
    return make("button", { type: "button", class: severity, click }, place, message, " ", make("span", {}, hint));
  });
  find("#status").replaceChildren(...rows, make("p", {}, summary));
}

/** @type {(session: Session, fromTheStart: boolean) => void} */
function run(session, fromTheStart) {
  const problems = session.engine.compile(editor.script);
  if (hasErrors(problems)) return report("The last script that compiled plays on.", problems);
  let summary = "Playing. Edit the script, and the scene changes where it stands.";
  if (!fromTheStart && !session.stalled) {
    // A run-time error is reported from within the reload, and must come last.
    report("Reloaded.", problems);
    const moved = session.reload();
    if (!hasErrors(moved)) return;
    summary = `Started again, as the place was lost: ${moved[0].message}`;
  }
  report(summary, problems);
  session.restart();
}

async function keepInLink() {
  history.replaceState(null, "", await fragmentOf(editor.script));
}

/** @param {Session} session */
async function openLink(session) {
  const linked = await scriptIn(location.hash).catch(() => undefined);
  const draft = storage.read("draft");
  editor.script = linked ?? (typeof draft === "string" ? draft : await example("harbour"));
  run(session, true);
  if (linked === undefined) report("That link has been cut short or damaged, so its script could not be opened.");
}

/** @type {(session: Session, player: Player) => void} */
function listen(session, player) {
  let waiting = 0;
  editor.area.addEventListener("input", () => {
    clearTimeout(waiting);
    waiting = window.setTimeout(() => {
      storage.write("draft", editor.script);
      keepInLink();
      run(session, player.view?.ended ?? true);
    }, typingPause);
  });
  session.on("problems", (problems) =>
    report(session.stalled ? "Stopped. Edit the script to go on." : "The rest plays on.", problems),
  );
  addEventListener("hashchange", () => openLink(session));
  addEventListener(
    "keydown",
    (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && run(session, true),
  );
  find("#restart").addEventListener("click", () => run(session, true));
  find("#download").addEventListener("click", () => download(editor.script, "main.troupe"));
  find("#share").addEventListener("click", async () => {
    await keepInLink();
    try {
      await navigator.clipboard.writeText(location.href);
      player.notify("The link is copied");
    } catch {
      player.notify("Copy the link from the address bar");
    }
  });
  const examples = /** @type {HTMLSelectElement} */ (find("#examples"));
  examples.addEventListener("change", async () => {
    const name = examples.value;
    examples.value = "";
    // The browser's Back then returns to the script that this replaces.
    await keepInLink();
    location.hash = await fragmentOf(await example(name));
  });
}

async function start() {
  report("Loading…");
  const [engine] = await Promise.all([Engine.create(), Lettering.loadFonts()]);
  const session = new Session(engine, storage);
  engine.compile(emptyStage);
  session.restart();
  const player = new Player(find("#stage"), session, { title: "Playground" });
  player.play();
  listen(session, player);
  await openLink(session);
  Object.assign(window, { troupe: session });
}

start().catch((error) => report(`The playground could not be loaded. ${error.message}`));
