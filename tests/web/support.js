import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";

/** @param {string} name A path from the top of the project. */
export const source = (name) => fileURLToPath(new URL(`../../${name}`, import.meta.url));

export const command = path.resolve(process.env.TROUPE ?? source("build/release/troupe"));

/** A folder that is removed when the tests end. */
export const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "troupe-web-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true, force: true }));

/** @type {(program: string, words: string[], env?: Record<string, string>) => {status: number | null, stdout: string, stderr: string}} */
export const attempt = (program, words, env = {}) =>
  spawnSync(program, words, {
    cwd: scratch,
    env: { ...process.env, ...env },
    encoding: "utf8",
    timeout: 300_000,
    maxBuffer: 1 << 28,
  });

/** Gives what a program that must succeed printed. @type {(program: string, ...words: string[]) => string} */
export function run(program, ...words) {
  const { status, stdout, stderr } = attempt(program, words);
  assert.equal(status, 0, `${program} ${words.join(" ")}\n${stdout}${stderr}`);
  return stdout;
}

/** @param {string[]} words */
export const troupe = (...words) => run(command, ...words);

/** @param {string} name */
export const inScratch = (name) => path.join(scratch, name);

/** @param {Record<string, string | Uint8Array>} files By their paths in the scratch folder. */
export function write(files) {
  for (const [name, bytes] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(inScratch(name)), { recursive: true });
    fs.writeFileSync(inScratch(name), bytes);
  }
}
