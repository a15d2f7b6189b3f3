// The host that tests/hosts/README.md describes. It runs in Node and in a browser alike.

/**
 * @param {import("troupe-runtime").Engine} engine
 * @param {string | Uint8Array} story
 * @param {"play" | "save" | "load"} mode
 * @param {Uint8Array} [save]
 * @returns {{printed: string, save?: Uint8Array}}
 */
export function host(engine, story, mode, save) {
  const world = engine.createStory(story).createWorld({ seed: 7 });
  if (save) world.load(save);
  let printed = "";
  const door = { ticket: 0, frames: 0 };
  for (let frame = 0; frame < 10_000; ++frame) {
    world.advance(20);
    for (const { kind, who, text, items, ticket, again } of world.events()) {
      if (kind === "line") printed += `${who}: ${text}\n`;
      if (kind === "print") printed += `${text}\n`;
      if (kind === "choice") world.choose(items.length - 1);
      if (kind === "command" && who === "dice") world.finish(ticket, Number(items[0]) - 1);
      if (kind === "command" && who === "door") {
        Object.assign(door, { ticket, frames: again ? 10 : 25 });
        if (!again) printed += `(${items[1]})\n`;
      }
      if (kind === "end") return { printed: `${printed}hash ${world.hash}\n` };
    }
    if (door.frames === 0) continue;
    if (--door.frames === 0) world.finish(door.ticket, { by: "Zoë", creaks: [1, 2.5, true] });
    if (door.frames === 10 && mode === "save") return { printed, save: world.save() };
  }
  throw new Error(`the story did not end:\n${printed}`);
}
