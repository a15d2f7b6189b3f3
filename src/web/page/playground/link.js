import { fromBase64, toBase64 } from "../player/bytes.js";

// A script travels after the #, which a browser never sends to the server.
const prefix = "#script=";
const longestScript = 1 << 20;

/**
 * Passes bytes through a compressor or its opposite, and refuses a result of more than `limit` bytes.
 * @type {(bytes: Uint8Array, through: CompressionStream | DecompressionStream, limit?: number) => Promise<Uint8Array>}
 */
async function filtered(bytes, through, limit = Infinity) {
  const reader = new Blob([bytes]).stream().pipeThrough(through).getReader();
  const pieces = [];
  for (let size = 0, piece = await reader.read(); !piece.done; piece = await reader.read()) {
    size += piece.value.length;
    if (size > limit) throw new Error(`it holds more than ${limit} bytes`);
    pieces.push(piece.value);
  }
  return new Uint8Array(await new Blob(pieces).arrayBuffer());
}

/** @param {string} script */
export async function fragmentOf(script) {
  const bytes = await filtered(new TextEncoder().encode(script), new CompressionStream("deflate"));
  return prefix + toBase64(bytes).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Null when it carries no script. It throws when it is cut short or damaged. @param {string} fragment */
export async function scriptIn(fragment) {
  if (!fragment.startsWith(prefix)) return null;
  const bytes = fromBase64(fragment.slice(prefix.length).replaceAll("-", "+").replaceAll("_", "/"));
  return new TextDecoder().decode(await filtered(bytes, new DecompressionStream("deflate"), longestScript));
}
