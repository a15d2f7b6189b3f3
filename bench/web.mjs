// Prints the sizes of the WebAssembly, and what the web player costs a frame: node bench/web.mjs TROUPE STORY...
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { instantiate } from "../bindings/js/src/instantiate.js";

const [troupe, ...stories] = process.argv.slice(2);
const built = new URL("../build/web/", import.meta.url);
const frames = 600;

/** @param {{length: number}} bytes */
const kibibytes = (bytes) => `${Math.ceil(bytes.length / 1024)} KiB`;

/** In milliseconds of processor time. @param {() => void} work */
function timed(work) {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

/** The story's first ten seconds at 1280 by 720, without the browser's own work. @param {string} site */
async function play(site) {
  const module = await WebAssembly.compile(fs.readFileSync(new URL("share/player/player.wasm", built)));
  const unused = WebAssembly.Module.imports(module).map(({ name }) => [name, () => 0]);
  /** @type {any} */
  const player = await instantiate(module, { page: { ...Object.fromEntries(unused), wrapText: () => 1 } });
  const pack = fs.readFileSync(path.join(site, "story/story.troupack"));
  const at = player.argument(0, pack.length);
  new Uint8Array(player.memory.buffer).set(pack, at);
  const loading = timed(player.openPack);
  const frame = () => {
    player.advance(17);
    player.events();
    player.mix(17);
    player.draw(1280, 720);
  };
  // The first round waits for V8's optimising compiler.
  const [, times] = [0, 1].map(() => {
    player.begin(1);
    return Array.from({ length: frames }, () => timed(frame)).sort((a, b) => a - b);
  });
  const share = (/** @type {number} */ part) => times[Math.floor(frames * part)].toFixed(1);
  return `loads in ${loading.toFixed(0)} ms; a frame takes ${share(0.5)} ms (median), ${share(0.95)} ms (95th centile)`;
}

for (const name of ["npm/src/troupe.wasm", "share/player/player.wasm"]) {
  const bytes = fs.readFileSync(new URL(name, built));
  const [gzipped, brotli] = [gzipSync(bytes, { level: 9 }), brotliCompressSync(bytes)].map(kibibytes);
  console.log(`${name}: ${kibibytes(bytes)}, ${gzipped} gzipped, ${brotli} with Brotli`);
}
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "troupe-bench-"));
for (const story of stories) {
  const site = path.join(scratch, path.basename(story));
  const zip = `${site}.zip`;
  for (const output of [site, zip]) execFileSync(troupe, ["export", "web", story, "-o", output]);
  const files = fs.readdirSync(site, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const whole = Buffer.concat(files.map((file) => fs.readFileSync(path.join(file.parentPath, file.name))));
  console.log(`${story}: ${kibibytes(whole)}, ${kibibytes(fs.readFileSync(zip))} zipped; ${await play(site)}`);
}
fs.rmSync(scratch, { recursive: true });
