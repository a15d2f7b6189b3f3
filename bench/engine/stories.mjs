// Writes one branching story in Troupe and in ink, and times inkjs on it.
// Usage: node stories.mjs FOLDER LINES PLAYTHROUGHS COMPILATIONS
// It leaves FOLDER/main.troupe, and prints the lines played, their bytes, their seconds, and the seconds to compile.
import console from "node:console";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { Compiler } from "inkjs/full";

const [lineCount, playthroughs, compilations] = process.argv.slice(3).map(Number);
const linesOfAScene = 20;
const sceneCount = lineCount / linesOfAScene;
const speakers = ["Mara", "Otto", "Penny", "Pip"];
const variables = [...Array(40).keys()];
const words = "the tide harbour lamp is was never nearly rope late you we boat geese morning keep and of a row".split(" ");

/** @returns {(limit: number) => number} Whole numbers below a limit, the same each run. */
function chance() {
    let state = 1;
    return (limit) => (state = (state * 16807) % 2147483647) % limit;
}

/** @returns {{troupe: string, ink: string}} Each scene has plain lines, one with a number, a condition and a choice. */
function write() {
    const below = chance();
    const troupe = [...speakers.map((name) => `character ${name}`), ...variables.map((i) => `let v${i} = 0`), "goto s0"];
    const ink = [...variables.map((i) => `VAR v${i} = 0`), "-> s0"];
    /** @type {(inTroupe: string, inInk: string) => void} */
    const both = (inTroupe, inInk) => void (troupe.push(inTroupe), ink.push(inInk));
    const sentence = () => `So ${Array.from({ length: 3 + below(8) }, () => words[below(words.length)]).join(" ")}`;
    const variable = () => `v${below(variables.length)}`;
    const say = (shown = "") => {
        const [speaker, text] = [speakers[below(speakers.length)], sentence()];
        both(`${speaker} "${text}${shown && ` [${shown}]`}."`, `${speaker}: ${text}${shown && ` {${shown}}`}.`);
    };
    for (let scene = 0; scene < sceneCount; ++scene) {
        both(`scene s${scene} {`, `=== s${scene} ===`);
        for (let i = 0; i < 8; ++i) say();
        say(variable());
        const tested = variable();
        both(`if ${tested} > 2 {`, `{ ${tested} > 2:`);
        say();
        both("} else {", "- else:");
        say();
        both("}", "}");
        troupe.push("choice {");
        for (let option = 0; option < 3; ++option) {
            const [text, raised, next] = [sentence(), variable(), scene + 1 + below(3)];
            both(`option "${text}." {`, `+ [${text}.]`);
            say();
            say();
            both(`${raised} += 1`, `~ ${raised} += 1`);
            both(next < sceneCount ? `goto s${next} }` : "story.end() }", next < sceneCount ? `-> s${next}` : "-> END");
        }
        troupe.push("}", "}");
    }
    return { troupe: troupe.join("\n") + "\n", ink: ink.join("\n") + "\n" };
}

/**
 * Time on the clock, as Node's processor time would count its compiler's and collector's other threads.
 * @param {() => void} work
 * @returns {number}
 */
function secondsOf(work) {
    const [start, before] = [process.hrtime.bigint(), process.cpuUsage()];
    work();
    const { user, system } = process.cpuUsage(before);
    return Math.min(Number(process.hrtime.bigint() - start) / 1e9, (user + system) / 1e6);
}

const { troupe, ink } = write();
writeFileSync(join(process.argv[2], "main.troupe"), troupe);

let story = new Compiler("-> END").Compile();
let compiling = Infinity;
for (let i = 0; i < compilations; ++i)
    compiling = Math.min(
        compiling,
        secondsOf(() => (story = new Compiler(ink).Compile())),
    );

let lines = 0;
let bytes = 0;
function play() {
    const below = chance();
    lines = bytes = 0;
    for (let i = 0; i < playthroughs; ++i) {
        story.ResetState();
        for (;;) {
            while (story.canContinue) {
                const text = story.Continue() ?? "";
                ++lines;
                bytes += text.length - text.indexOf(": ") - ": \n".length;
            }
            if (story.currentChoices.length === 0) break;
            story.ChooseChoiceIndex(below(story.currentChoices.length));
        }
    }
}
// The first round warms the JIT up.
const playing = Math.min(secondsOf(play), secondsOf(play), secondsOf(play));
console.log(lines, bytes, playing, compiling);
