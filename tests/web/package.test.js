import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { desktop, visit } from "./browser.js";
import { host } from "./host.js";
import { attempt, command, inScratch, run, source, troupe, write } from "./support.js";

const { version } = JSON.parse(fs.readFileSync(source("bindings/js/package.json"), "utf8"));
write({ "package.json": '{"type": "module"}', "uses.js": 'export * from "troupe-runtime";' });
run("npm", "install", "--offline", "--no-audit", "--no-fund", source(`build/web/troupe-runtime-${version}.tgz`));
/** @type {typeof import("troupe-runtime")} */
const { createEngine, TroupeError } = await import(pathToFileURL(inScratch("uses.js")).href);
const engine = await createEngine();

const story = source("tests/hosts/story.troupe");
const script = fs.readFileSync(story, "utf8");
const expected = fs.readFileSync(source("tests/hosts/expected.txt"), "utf8");
const nativeHost = path.join(path.dirname(command), "host_c");

/** @type {(status: string, message: RegExp, call: () => unknown) => void} */
const refuses = (status, message, call) => assert.throws(call, { name: "TroupeError", status, message });

// The aim is 300 KiB, and docs/web.md says how far off it is. This stops it from getting further unnoticed.
test("the runtime stays under 560 KiB gzipped, and has the command's version", () => {
  const size = gzipSync(fs.readFileSync(inScratch("node_modules/troupe-runtime/src/troupe.wasm")), { level: 9 }).length;
  assert.ok(size < 560 * 1024, `${size} bytes`);
  assert.equal(engine.version, version);
});

test("the hosts' story plays to the same hash, from source and from a pack", () => {
  troupe("build", story, "-o", "hosts.troupack");
  assert.equal(host(engine, script, "play").printed, expected);
  assert.equal(host(engine, fs.readFileSync(inScratch("hosts.troupack")), "play").printed, expected);
});

test("saves with an open ticket pass between the C host and a browser, both ways", () => {
  const before = run(nativeHost, story, "save", "native.save");
  write({
    "blank.html": '<!doctype html><link rel="icon" href="data:,">',
    "host.js": fs.readFileSync(source("tests/web/host.js")),
  });
  return visit("blank.html", desktop, async (page) => {
    const modules = ["./node_modules/troupe-runtime/src/index.js", "./host.js"];
    const { loaded, saved, bytes } = await page.evaluate(
      async ({ modules, script, save }) => {
        const [{ createEngine }, { host }] = await Promise.all(modules.map((name) => import(name)));
        const engine = await createEngine();
        const saving = host(engine, script, "save");
        return {
          loaded: host(engine, script, "load", new Uint8Array(save)).printed,
          saved: saving.printed,
          bytes: [...saving.save],
        };
      },
      { modules, script, save: [...fs.readFileSync(inScratch("native.save"))] },
    );
    assert.equal(before + loaded, expected);
    write({ "browser.save": new Uint8Array(bytes) });
    assert.equal(saved + run(nativeHost, story, "load", "browser.save"), expected);
  });
});

for (const name of fs.readdirSync(source("examples"))) {
  test(`examples/${name} gives the same events and hash as it does natively`, () => {
    const until = 300_000;
    troupe("build", source(`examples/${name}`), "-o", "example.troupack");
    const flags = [
      "--seed",
      "3",
      "--choose",
      "random",
      "--until",
      String(until / 1000),
      "--trace",
      "--save",
      "example.save",
    ];
    const native = troupe("run", "example.troupack", ...flags)
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    const answers = native.filter(({ event }) => event === "chosen").map(({ index }) => index);

    const example = engine.createStory(fs.readFileSync(inScratch("example.troupack")));
    const world = example.createWorld({ seed: 3, autoCommands: true });
    const events = [];
    // Time stands at a choice, so it is given until the story's own clock has got there.
    do {
      world.advance(Math.min(500, until - world.time), 1e9);
      for (const { kind, name, time } of world.events()) {
        events.push(`${time} ${name}`);
        if (kind === "choice") world.choose(answers.shift());
        if (kind === "input") world.type("Robin");
      }
    } while (world.state !== "ended" && (world.time < until || world.state === "busy"));
    assert.deepEqual(
      events,
      native.map(({ t, event }) => `${t} ${event}`),
    );

    const stopped = example.createWorld();
    stopped.load(fs.readFileSync(inScratch("example.save")));
    assert.equal(world.hash, native.at(-1).event === "end" ? BigInt(native.at(-1).hash) : stopped.hash);
  });
}

test("values, calls, events, actors, snapshots and reloads reach the world", () => {
  const scripts = (/** @type {string} */ words) => ({
    "main.troupe": `import "more"\nlet kept = 0\npersistent let runs = 0\ncharacter Mara { on wave(n) { kept = n } }\nMara "${words}"\nwait 100`,
    "more.troupe": 'function add(a, b) { return a + b }\nfunction greet() { "Hello."; return 5 }',
  });
  const told = engine.compile(scripts("One, two."));
  assert.deepEqual(told.info.characters, ["Mara"]);
  const world = told.createWorld({ seed: 2n ** 63n, takeLines: true });
  world.advance(100);
  const line = [...world.events()].find(({ kind }) => kind === "line");
  assert.deepEqual([line?.who, line?.fields.speaker, world.actor("Mara").speaking], ["Mara", "Mara", true]);
  assert.deepEqual(
    world.actors().map(({ name }) => name),
    ["Mara"],
  );

  const value = { list: [null, true, -0.5, Infinity, "\uFEFFa\0☕"], ["__proto__"]: {} };
  world.set("kept", value);
  const snapshot = world.snapshot();
  world.send("Mara", "wave", 3);
  world.advance(1);
  assert.equal(world.get("kept"), 3);
  world.restore(snapshot);
  assert.deepEqual(world.get("kept"), value);
  assert.equal(world.call("add", 1, 2), 3);
  assert.equal(world.call("greet"), undefined);

  world.set("runs", 4);
  const next = told.createWorld();
  next.loadPersistent(world.savePersistent());
  next.advance(1);
  assert.equal(next.get("runs"), 4);

  world.reload(engine.compile(scripts("One, two, three.")));
  assert.ok([...world.events()].some(({ kind, text }) => kind === "line" && text === "One, two, three."));
});

test("a model's pose is read part by part", () => {
  write({ "bot.troupe": 'character Bot { model: "toddler" }\ncharacter Plain\nwait 9' });
  troupe("build", "bot.troupe", "-o", "bot.troupack");
  const world = engine.createStory(fs.readFileSync(inScratch("bot.troupack"))).createWorld();
  world.move("Bot", { x: 2, y: 0, z: 3, facing: 0 });
  world.advance(1000);
  const { parts, unit } = world.pose("Bot");
  assert.ok(parts.length > 10 && unit > 0);
  assert.equal(parts[0].parent, -1);
  assert.deepEqual([Math.round(parts[0].matrix[3]), Math.round(parts[0].matrix[11])], [2, 3]);
  assert.deepEqual(world.pose("Plain").parts, []);
});

test("wrong use throws a TroupeError, and the engine goes on", async () => {
  assert.throws(
    () => engine.createStory("let a = (", "a.troupe"),
    (error) =>
      error instanceof TroupeError && error.diagnostics[0].file === "a.troupe" && error.diagnostics[0].line === 1,
  );
  refuses("BAD_STORY", /UTF-8/, () => engine.createStory(new Uint8Array([0x22, 0xc3, 0x22])));
  const world = engine
    .createStory("command door { open() }\nlet a = 0\ndoor.open()\nwait 1\nwhile true { }")
    .createWorld();
  world.advance(0);
  const { ticket } = [...world.events()].find(({ kind }) => kind === "command") ?? assert.fail();
  world.finish(ticket);
  refuses("BAD_TICKET", /ticket/, () => world.finish(ticket));
  refuses("REFUSED", /nothing/, () => world.get("nothing"));
  refuses("BAD_SAVE", /save/, () => world.load(new Uint8Array(99)));
  refuses("BAD_ARGUMENT", /whole number/, () => world.choose(NaN));
  /** @type {any[]} */
  const cycle = [];
  cycle.push(cycle);
  refuses("BAD_ARGUMENT", /itself/, () => world.set("a", cycle));
  const foreign = (await createEngine()).createStory("");
  refuses("BAD_HANDLE", /another engine/, () => world.reload(foreign));
  world.advance(2000);
  assert.equal(world.state, "busy");
  world.destroy();
  refuses("BAD_HANDLE", /./, () => world.advance(16));

  const greedy = engine.createStory('let s = "ab"\nwhile true { s += s }').createWorld();
  for (let frame = 0; frame < 100; ++frame) greedy.advance(16, 1e9);
  assert.match([...greedy.events()].find(({ kind }) => kind === "error")?.text ?? "", /heap|memory/);
});

test("the README's program runs, and the types catch a mistake in it", () => {
  const program = fs.readFileSync(source("bindings/js/README.md"), "utf8").split(/```(?:js)?/)[1];
  write({ "readme.js": program, "right.ts": program, "wrong.ts": program.replace('"line"', '"lime"') });
  assert.equal(run(process.execPath, "readme.js"), "Mara: You're late.\nMara: Row.\n");
  const flags = ["--noEmit", "--strict", "--skipDefaultLibCheck", "--module", "nodenext", "--target", "es2022"];
  const { stdout } = attempt(source("node_modules/.bin/tsc"), [...flags, "right.ts", "wrong.ts"]);
  assert.match(stdout, /^wrong\.ts.*"lime".*\n$/);
});
