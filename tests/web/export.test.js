import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { attempt, command, inScratch, run, source, troupe, write } from "./support.js";

/** @param {string} folder */
const filesIn = (folder) =>
  fs
    .readdirSync(inScratch(folder), { recursive: true, encoding: "utf8" })
    .filter((name) => fs.statSync(inScratch(`${folder}/${name}`)).isFile())
    .sort();
/** @param {string} name */
const read = (name) => fs.readFileSync(inScratch(name));

/** @type {(status: number, reason: RegExp, words: string[], env?: Record<string, string>) => void} */
function refuses(status, reason, words, env) {
  const result = attempt(command, ["export", ...words], env);
  assert.equal(result.status, status);
  assert.match(result.stderr, reason);
}

write({ "one.troupe": '"One."', "two.troupe": '"Two."', "wrong.troupe": "Nobody.walk(" });

test("a small story with its pictures and fonts is under 1.5 MiB", () => {
  troupe("export", "web", source("examples/house"), "-o", "house");
  const size = filesIn("house").reduce((sum, name) => sum + read(`house/${name}`).length, 0);
  assert.ok(size < 1.5 * 2 ** 20, `${size} bytes`);
});

test("a zip holds what a folder does, with the page at its top, and is the same each time", () => {
  for (const output of ["same", "same.zip", "again.ZIP"]) troupe("export", "web", "one.troupe", "-o", output);
  assert.deepEqual(read("again.ZIP"), read("same.zip"));
  run("python3", "-m", "zipfile", "-e", "same.zip", "unzipped");
  assert.deepEqual([".troupe-export", ...filesIn("unzipped")], filesIn("same"));
  for (const name of ["index.html", "fonts/NotoSans-Regular.ttf", ...filesIn("unzipped")])
    assert.deepEqual(read(`unzipped/${name}`), read(`same/${name}`));
});

test("an export replaces its own files, and nobody else's unless forced", () => {
  write({ "site/notes.txt": "mine" });
  troupe("export", "web", "one.troupe", "-o", "site");
  const first = read("site/story/story.troupack");
  troupe("export", "web", "two.troupe", "-o", "site");
  const second = read("site/story/story.troupack");
  assert.notDeepEqual(second, first);

  fs.appendFileSync(inScratch("site/story/story.css"), "body { color: red }");
  refuses(1, /story\.css: error: .*nothing was written[^]*--force/, ["web", "one.troupe", "-o", "site"]);
  assert.deepEqual(read("site/story/story.troupack"), second);
  assert.match(read("site/index.html").toString(), /<title>two</);
  troupe("export", "web", "one.troupe", "-o", "site", "--force");
  assert.deepEqual(read("site/story/story.troupack"), first);
  assert.equal(read("site/notes.txt").toString(), "mine");

  write({ "home/index.html": "my page", "mine.zip": "my zip" });
  refuses(1, /index\.html: error/, ["playground", "-o", "home"]);
  assert.deepEqual(filesIn("home"), ["index.html"]);
  refuses(1, /mine\.zip: error/, ["web", "one.troupe", "-o", "mine.zip"]);
  assert.equal(read("mine.zip").toString(), "my zip");
  for (const story of ["one.troupe", "two.troupe"]) troupe("export", "web", story, "-o", "twice.zip");
  run("python3", "-c", "import zipfile\nwith zipfile.ZipFile('twice.zip', 'a') as z: z.writestr('cover.png', 'mine')");
  refuses(1, /twice\.zip: error/, ["web", "one.troupe", "-o", "twice.zip"]);
});

test("what cannot be exported is explained, and leaves nothing behind", () => {
  refuses(1, /wrong\.troupe:1:/, ["web", "wrong.troupe", "-o", "never"]);
  refuses(1, /no such file/, ["web", "missing", "-o", "never"]);
  refuses(2, /troupe export web STORY/, ["one.troupe", "-o", "never"]);
  refuses(2, /takes no story/, ["playground", "one.troupe", "-o", "never"]);
  refuses(1, /web player is not here[^]*make web/, ["web", "one.troupe", "-o", "never"], {
    TROUPE_WEB_PLAYER: "nowhere",
  });
  refuses(1, /cannot make this folder/, ["web", "one.troupe", "-o", "two.troupe"]);
  assert.ok(!fs.existsSync(inScratch("never")));
});

test("an installed command finds the player beside it, and exports a pack", () => {
  fs.cpSync(command, inScratch("prefix/bin/troupe"));
  fs.cpSync(source("build/web/share"), inScratch("prefix/share/troupe/web"), { recursive: true });
  troupe("build", "one.troupe", "-o", "one.troupack");
  run(inScratch("prefix/bin/troupe"), "export", "web", "one.troupack", "-o", "installed");
  assert.deepEqual(read("installed/story/story.troupack"), read("one.troupack"));
});
