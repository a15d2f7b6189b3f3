/**
 * From the story, a struct comes as an object, and a character or other declared thing as its name. To give a thing,
 * write `{ $thing: "Mara" }`.
 * @typedef {null | boolean | number | string | ValueList | ValueMap} Value
 */
/** @typedef {Value[]} ValueList */
/** @typedef {{[key: string]: Value}} ValueMap */

/** @typedef {{severity: "error" | "warning" | "note", file: string, line: number, column: number, message: string, hint: string}} Diagnostic */

/**
 * @typedef {object} StoryInfo
 * @property {string} title
 * @property {Value} version
 * @property {number} width
 * @property {number} height
 * @property {string[]} locales
 * @property {string[]} scenes
 * @property {string[]} functions
 * @property {string[]} variables
 * @property {string[]} characters
 * @property {string[]} commands As "door.open".
 */

/**
 * @typedef {object} WorldOptions
 * @property {number | bigint} [seed]
 * @property {string} [locale]
 * @property {string} [playerGender] For `#only:` lines.
 * @property {boolean} [takeLines] Each line has a ticket, and lasts until you finish it.
 * @property {boolean} [takeWalks] Each walk has a ticket, and the actor moves only as you say.
 * @property {boolean} [autoCommands] The story's declared commands finish at once with null.
 * @property {boolean} [clickToAdvance]
 * @property {number} [heapBytes] By default 256 MiB. These three can only lower the story's own limits.
 * @property {number} [fibers]
 * @property {number} [callDepth]
 */

/**
 * troupe.h says what `who`, `text` and `items` hold for each kind.
 * @typedef {object} StoryEvent
 * @property {(typeof eventKinds)[number]} kind
 * @property {string} name As in the trace.
 * @property {number} time Milliseconds of story time.
 * @property {number} ticket For `World.finish`, or 0 when nothing waits.
 * @property {boolean} again It was announced before a load, or in another locale.
 * @property {string} who
 * @property {string} text
 * @property {Value[]} items
 * @property {ValueMap} fields All that the trace gives for it.
 */

/**
 * In metres and radians.
 * @typedef {object} Actor
 * @property {string} name
 * @property {string} set
 * @property {string} pose
 * @property {string} mood
 * @property {string} gesture
 * @property {string} mouth "A" to "H", or "X" at rest.
 * @property {number} x
 * @property {number} y
 * @property {number} z
 * @property {number} facing
 * @property {number} height
 * @property {number} poseTime
 * @property {number} jaw
 * @property {number} blink
 * @property {boolean} present Whether it is on a set.
 * @property {boolean} walking
 * @property {boolean} speaking
 */

/** In the order of troupe.h. */
export const eventKinds = /** @type {const} */ ([
  "other",
  "line",
  "lineEnd",
  "choice",
  "input",
  "answered",
  "command",
  "commandEnd",
  "walk",
  "walkEnd",
  "cancel",
  "return",
  "loaded",
  "print",
  "error",
  "end",
]);
export const states = /** @type {const} */ (["running", "busy", "asking", "idle", "ended"]);
