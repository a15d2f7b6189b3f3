// Times saving and loading one story with 200 variables in Troupe and in inkjs.
// Usage: node bench/saves.mjs build/release/bench_saves
import { execFileSync } from "node:child_process";
import console from "node:console";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import process from "node:process";
import { Compiler } from "inkjs/full";

const variables = [...Array(200).keys()];
const scenes = [...Array(20).keys()];

/**
 * Every variable is changed as the story plays, since ink leaves out those that still have their first value.
 * @param {number} i
 * @param {boolean} changed
 * @returns {string}
 */
function valueOf(i, changed) {
    return [changed ? `${i + 1}` : "0", `${changed}`, changed ? `"item ${i}"` : '""'][i % 3];
}

/** @param {number} scene */
const variablesOf = (scene) => variables.filter((i) => i % scenes.length === scene);

const troupeSource = [
    "character Mara",
    ...variables.map((i) => `let v${i} = ${valueOf(i, false)}`),
    "goto s0",
    ...scenes.flatMap((scene) => [
        `scene s${scene} {`,
        ...variablesOf(scene).flatMap((i) => [`Mara "Line ${i}."`, `v${i} = ${valueOf(i, true)}`]),
        scene + 1 < scenes.length ? `goto s${scene + 1}` : 'choice { option "Yes" { }; option "No" { } }',
        "}",
    ]),
].join("\n");

const inkSource = [
    ...variables.map((i) => `VAR v${i} = ${valueOf(i, false)}`),
    "-> s0",
    ...scenes.flatMap((scene) => [
        `=== s${scene} ===`,
        ...variablesOf(scene).flatMap((i) => [`Mara: Line ${i}.`, `~ v${i} = ${valueOf(i, true)}`]),
        scene + 1 < scenes.length ? `-> s${scene + 1}` : "* Yes -> END\n* No -> END",
    ]),
].join("\n");

/** @returns {number} The least microseconds of processor time for a save and a load. */
function timeInk() {
    const story = new Compiler(inkSource).Compile();
    story.ContinueMaximally();
    const perBatch = 200;
    let least = Infinity;
    for (let batch = 0; batch < 20; ++batch) {
        const start = process.cpuUsage();
        for (let i = 0; i < perBatch; ++i) story.state.LoadJson(story.state.ToJson());
        const { user, system } = process.cpuUsage(start);
        least = Math.min(least, (user + system) / perBatch);
    }
    if (story.currentChoices.length !== 2) throw new Error("inkjs did not come back to its choice");
    return least;
}

const folder = mkdtempSync(join(tmpdir(), "troupe-bench-"));
writeFileSync(join(folder, "main.troupe"), troupeSource);
const [snapshot, save] = execFileSync(process.argv[2], [folder], { encoding: "utf8" }).split(" ").map(Number);
rmSync(folder, { recursive: true });
const ink = timeInk();
console.log(`inkjs save and load   ${ink.toFixed(1).padStart(7)} µs`);
console.log(`snapshot and restore  ${snapshot.toFixed(1).padStart(7)} µs  ${(ink / snapshot).toFixed(1)}x`);
console.log(`named save and load   ${save.toFixed(1).padStart(7)} µs  ${(ink / save).toFixed(1)}x`);
