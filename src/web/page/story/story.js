import { Engine } from "../player/engine.js";
import { fetchBytes } from "../player/instantiate.js";
import { Lettering } from "../player/lettering.js";
import { Player } from "../player/player.js";
import { Session } from "../player/session.js";
import { Storage } from "../player/storage.js";

/** @import { Problem } from "../player/types.js" */

const root = /** @type {HTMLElement} */ (document.querySelector("main"));
const status = /** @type {HTMLElement} */ (root.querySelector(".loading p"));
const title = root.querySelector("h1")?.textContent ?? "";

async function start() {
  status.textContent = "Loading…";
  const fetching = fetchBytes(new URL("story.troupack", import.meta.url));
  const [engine, pack] = await Promise.all([Engine.create(), fetching, Lettering.loadFonts()]);
  const problem = engine.openPack(new Uint8Array(pack)).find(({ severity }) => severity === "error");
  if (problem) throw new Error(problem.message);

  const session = new Session(engine, new Storage(root.dataset.saves ?? title));
  const seed = new URLSearchParams(location.search).get("seed") ?? "";
  if (/^\d{1,9}$/.test(seed)) session.seed = Number(seed);
  session.restart();
  const player = new Player(root, session, { title, ownsPage: true });
  session.on("problems", (/** @type {Problem[]} */ [{ message, line }]) => {
    player.notify(`The story has a fault at line ${line}: ${message}`);
    // It may be only a long calculation, and a player has no way to mend it.
    session.persist();
  });
  player.greet();
  Object.assign(window, { troupe: session });
}

start().catch((error) => {
  status.textContent = `The story could not be loaded. ${error.message}`;
  status.style.animation = "none";
});
