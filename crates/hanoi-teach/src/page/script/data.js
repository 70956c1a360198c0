// What `mod.rs` and `tower.rs` have worked out. The script itself knows nothing of the puzzle.
import { find } from "./dom.js";

/**
 * @typedef {[number, number]} Point
 *
 * @typedef {{disks: number, move: number, show: string[]}} Place What the address keeps.
 *
 * @typedef {object} Strategy
 * @property {string} name
 * @property {string} title
 * @property {string} idea
 * @property {string} cost
 * @property {string} legend
 * @property {Record<string, {text: string, printing: number[]}>} programs By language, with the lines that print.
 *
 * @typedef {object} Frame A strategy after some moves.
 * @property {string} [reason]
 * @property {number} [branch] Which of the lines that print makes the move.
 * @property {number[]} [picture] Its SVG, as numbers of the tower's `lines`.
 *
 * @typedef {object} Options What can be done in a position.
 * @property {(number | null)[]} tops The top disk of each peg, from 0.
 * @property {{words: string, next?: number}[][]} attempts From peg to peg: the move and its position, or the foul.
 * @property {number} left The least number of moves to the goal.
 * @property {string | null} hint The first of them.
 *
 * @typedef {object} Position
 * @property {Point[]} places The centre of each disk, smallest first.
 * @property {Point} spot Its place in the graph.
 * @property {string} words
 * @property {Options} [options] A tall tower has none.
 *
 * @typedef {object} Tower
 * @property {number} disks
 * @property {string} board
 * @property {string} graph
 * @property {string} tree
 * @property {number} crossing The height at which a disk crosses over the pegs.
 * @property {Position[]} positions
 * @property {number[]} solution The positions on the shortest way.
 * @property {string[]} captions For each of those.
 * @property {Record<string, Frame[]>} frames For each strategy, and each of those.
 * @property {string[]} lines
 */

/** @type {{opening: Place, heights: number[], pegs: string[], strategies: Strategy[]}} */
export const lesson = JSON.parse(find("#data", HTMLScriptElement).text);

/**
 * @param {number} disks One of the lesson's heights.
 * @returns {Promise<Tower>}
 */
export function unpack(disks) {
  const packed = atob(find(`#tower-${disks}`, HTMLScriptElement).text);
  const bytes = Uint8Array.from(packed, (byte) => byte.charCodeAt(0));
  return new Response(new Response(bytes).body?.pipeThrough(new DecompressionStream("deflate"))).json();
}
