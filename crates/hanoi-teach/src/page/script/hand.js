// Solving by hand: the student chooses a peg to take from, and one to put on.
import { lesson } from "./data.js";
import { say } from "./stage.js";

/** @import { Options } from "./data.js" */
/** @import { Stage } from "./stage.js" */

export const pegButtons = [...document.querySelectorAll("#pegs button")];

/**
 * @param {number} count
 * @param {string} noun
 */
function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export class Hand {
  /** @type {number | null} The peg whose top disk is lifted. */
  #held = null;
  #hints = 0;

  /** @param {Stage} stage Of a tower whose positions have options. */
  constructor(stage) {
    this.stage = stage;
    /** The positions that the student has passed through. */
    this.way = stage.tower.solution.slice(0, 1);
    this.#show("Choose a peg to take from, then one to put on: click, tap, drag, or press 1, 2 or 3.");
  }

  /** @param {number} peg */
  choose(peg) {
    const { tops, attempts, left } = this.#options();
    if (left === 0) return;
    if (peg === this.#held) return this.putBack();
    if (this.#held === null && tops[peg] !== null) {
      return this.#show(`Where shall the top disk of ${lesson.pegs[peg]} go?`, peg);
    }
    // With nothing held, the peg is empty, and any move from it says so.
    const { words, next } = this.#held === null ? attempts[peg][(peg + 1) % 3] : attempts[this.#held][peg];
    if (next === undefined) return this.#show(`Not allowed: ${words}.`, null, true);
    this.way.push(next);
    this.#show(this.#options().left === 0 ? this.#verdict() : `Your move ${this.way.length - 1}: ${words}`);
  }

  /**
   * @param {number} from
   * @param {number} to
   */
  drag(from, to) {
    this.#held = null;
    this.choose(from);
    if (this.#held !== null) this.choose(to);
  }

  putBack() {
    if (this.#held !== null) this.#show("The disk is back on its peg.");
  }

  undo() {
    if (this.way.length === 1) return this.#show("There is no move to take back.");
    this.way.pop();
    this.#show(`Your move ${this.way.length} is taken back.`);
  }

  hint() {
    const { hint, left } = this.#options();
    if (hint === null) return;
    this.#hints++;
    this.#show(`Hint: move ${hint}. The goal is ${counted(left, "move")} away.`);
  }

  /** @param {number} made */
  #options(made = this.way.length - 1) {
    return /** @type {Options} */ (this.stage.tower.positions[this.way[made]].options);
  }

  #verdict() {
    const least = this.#options(0).left;
    const help = this.#hints > 0 ? `, with ${counted(this.#hints, "hint")}` : "";
    const solved = `Solved in ${counted(this.way.length - 1, "move")}${help}.`;
    const astray = this.way.findIndex((_, made) => this.#options(made).left !== least - made);
    if (astray < 0) return `${solved} No way is shorter!`;
    return `${solved} The shortest way has ${least}, and you left it at move ${astray}.`;
  }

  /**
   * @param {string} words
   * @param {number | null} held
   * @param {boolean} isDeclined
   */
  #show(words, held = null, isDeclined = false) {
    this.#held = held;
    this.stage.show(this.way, 250, held === null ? null : this.#options().tops[held]);
    pegButtons.forEach((button, peg) => button.setAttribute("aria-pressed", String(peg === held)));
    say(words, isDeclined);
  }
}
