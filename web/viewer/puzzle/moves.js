// A puzzle's moves: the board after any of them, each in words, and their list.
import { clamp, element, figure } from "../dom.js";

/** @import { Puzzle } from "../data.js" */

// A step is named for where the blank goes, and its tile goes the other way.
const steps = "LRUD";
const ways = ["right", "left", "down", "up"];
const arrows = "→←↓↑";

export class Moves {
  #cols;
  #tiles;
  #blank;
  #made = 0;

  /** @param {Puzzle} puzzle */
  constructor({ start, cols, moves, runs }) {
    /** Each move's steps. @type {string[]} */
    this.list = runs ? (moves.match(/(.)\1*/g) ?? []) : [...moves];
    this.length = this.list.length;
    this.#cols = cols;
    this.#tiles = [...start];
    this.#blank = start.indexOf(0);
  }

  /** It is quickest to ask for them nearly in order. @param {number} made */
  boardAfter(made) {
    this.#seek(made);
    return [...this.#tiles];
  }

  /** The tiles that a move slides. Moves count from 1. @param {number} move */
  tilesOf(move) {
    this.#seek(move - 1);
    const run = this.list[move - 1];
    return Array.from(run, (_, i) => this.#tiles[this.#blank + (i + 1) * this.#offsetOf(run)]);
  }

  /** @param {number} move */
  arrowOf(move) {
    return arrows[steps.indexOf(this.list[move - 1][0])];
  }

  /**
   * The board with the tiles that have just slid, and a sentence. A step back is shown as the undoing of a move.
   * @param {number} made
   * @param {number} madeBefore
   */
  momentAfter(made, madeBefore) {
    const isUndone = madeBefore === made + 1 && madeBefore <= this.length;
    const move = isUndone ? madeBefore : made;
    const before = this.boardAfter(isUndone ? madeBefore : Math.max(0, made - 1));
    const tiles = this.boardAfter(made);
    if (move === 0) return { tiles, before, sentence: "" };
    const slid = this.tilesOf(move);
    const way = ways[steps.indexOf(this.list[move - 1][0]) ^ Number(isUndone)];
    const sliding = slid.length > 1 ? `tiles ${slid.join(", ")} slide` : `tile ${slid[0]} slides`;
    const which = `Move ${figure(move)} of ${figure(this.length)}`;
    return { tiles, before, sentence: `${which}${isUndone ? " is taken back" : ""}: ${sliding} ${way}.` };
  }

  /** @param {string} run */
  #offsetOf(run) {
    return [-1, 1, -this.#cols, this.#cols][steps.indexOf(run[0])];
  }

  /** @param {number} made */
  #seek(made) {
    /** @type {(run: string, sign: number) => void} */
    const slide = (run, sign) => {
      for (let i = 0; i < run.length; i++) {
        const next = this.#blank + sign * this.#offsetOf(run);
        [this.#tiles[this.#blank], this.#tiles[next], this.#blank] = [this.#tiles[next], 0, next];
      }
    };
    while (this.#made < made) slide(this.list[this.#made++], 1);
    while (this.#made > made) slide(this.list[--this.#made], -1);
  }
}

/** A button for each move. A long list is shown a page at a time. */
export class MoveList {
  element = element("ol", "moves");
  /** @type {{moves: Moves, first: number} | undefined} */
  #listed;

  /** @param {(made: number) => void} onChoose */
  constructor(onChoose) {
    this.element.ariaLabel = "The moves";
    this.element.addEventListener("click", ({ target }) => {
      const move = /** @type {Element} */ (target).closest("button")?.value;
      if (move) onChoose(Number(move));
    });
  }

  /**
   * @param {Moves} moves
   * @param {number} made
   * @param {(move: number) => string} classOf
   */
  show(moves, made, classOf = () => "") {
    const pageLength = 300;
    const first = 1 + Math.floor(clamp(made - 1, 0, moves.length) / pageLength) * pageLength;
    const last = Math.min(first + pageLength - 1, moves.length);
    if (this.#listed?.moves !== moves || this.#listed.first !== first) {
      this.#listed = { moves, first };
      const items = [];
      for (let move = first; move <= last; move++) {
        const item = element(
          "button",
          "",
          element("small", "", String(move)),
          moves.tilesOf(move).join(",") + moves.arrowOf(move),
        );
        item.value = String(move);
        item.tabIndex = -1; // The arrow keys step through them.
        items.push(element("li", "", item));
      }
      if (last < moves.length) items.push(element("li", "note", `and ${figure(moves.length - last)} more`));
      this.element.replaceChildren(...items);
    }
    for (const item of this.element.querySelectorAll("button")) {
      const move = Number(item.value);
      item.className = `${classOf(move)} ${move === made ? "lit" : ""}`.trim();
      if (move === made) this.element.scrollTop = item.offsetTop - this.element.clientHeight / 2;
    }
  }
}
