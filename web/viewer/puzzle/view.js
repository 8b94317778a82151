// The board being expanded, with its successors and the goal, above the search tree and the answer's moves.
// After the answer has been read backwards, its moves are played forwards.
import { element } from "../dom.js";
import { key } from "../maze/words.js";
import { Board } from "./board.js";
import { MoveList, Moves } from "./moves.js";
import { Tree } from "./tree.js";

/** @import { Puzzle } from "../data.js" */
/** @import { View } from "../lesson.js" */
/** @import { Replay } from "../replay.js" */

const shortVerdicts = ["new", "seen", "cheaper", "too far"];

// Up to this size each tile is one digit, and a board can be its own name.
const mostCellsSpelt = 10;

/** @implements {View} */
export class PuzzleView {
  /** @type {(state: number) => void} */
  onPoint = () => {};
  /** @type {((time: number) => void) | undefined} */
  goTo;
  #puzzle;
  #isLane;
  #moves;
  #board;
  #caption = element("figcaption");
  #successors = element("div", "successors");
  #frame = element("div", "frame");
  #list = new MoveList((made) => this.goTo?.(this.#replay.end + made));
  /** @type {Tree | undefined} */
  #tree;
  #time = 0;
  #cameFrom = 0;
  #pointed = -1;

  /** @param {Puzzle} puzzle */
  constructor(puzzle, isLane = false) {
    this.#puzzle = puzzle;
    this.#isLane = isLane;
    this.#moves = new Moves(puzzle);
    this.#board = new Board(puzzle);
    this.encore = isLane ? 0 : this.#moves.length;
    this.terms = { nameOf: (/** @type {number} */ state) => this.#nameOf(state), unit: 1, stopsShort: false };
    this.element = element("div", "puzzle", this.#frame);
    if (isLane) return;

    const current = element("figure", "current", this.#board.element, this.#caption);
    const keys = ["start", "goal", "reached", "frontier", "current"].map((name) => key(name, name));
    const isSpelt = puzzle.goal.length <= mostCellsSpelt;
    const naming = isSpelt
      ? "A board is named by its rows, with _ for the blank."
      : "Boards are numbered as they are first seen.";
    this.element.prepend(element("div", "boards", current, this.#successors, Board.ofGoal(puzzle)));
    this.element.append(
      element("ul", "legend", ...keys, key("route", "answer"), element("li", "", naming)),
      this.#list.element,
    );
    /** @param {Event} event */
    const pointAtSuccessor = ({ target, type }) =>
      this.onPoint(
        type === "pointerleave" ? -1 : Number(/** @type {Element} */ (target).closest("figure")?.dataset.state ?? -1),
      );
    this.#successors.addEventListener("pointerover", pointAtSuccessor);
    this.#successors.addEventListener("pointerleave", pointAtSuccessor);
  }

  /** @param {Replay} replay */
  follow(replay) {
    this.#tree = new Tree(replay);
    this.#frame.replaceChildren(this.#tree.canvas);
    if (replay.trace.path.length === 0) this.encore = 0;
  }

  /** @type {View["show"]} */
  show(time, before) {
    if (before !== time) this.#cameFrom = before;
    this.#time = time;
    return this.#draw();
  }

  /** @param {number} state */
  point(state) {
    this.#pointed = state;
    this.#draw();
  }

  get #replay() {
    return /** @type {Tree} */ (this.#tree).replay;
  }

  /** @param {number} state */
  #tilesOf(state) {
    const cells = this.#puzzle.goal.length;
    return this.#replay.trace.boards.subarray(state * cells, (state + 1) * cells);
  }

  /** @param {number} state */
  #nameOf(state) {
    const { cols, goal } = this.#puzzle;
    if (goal.length > mostCellsSpelt) return `Board ${state}`;
    return Array.from(
      this.#tilesOf(state),
      (tile, cell) => (cell > 0 && cell % cols === 0 ? "/" : "") + (tile || "_"),
    ).join("");
  }

  /**
   * @param {string} caption
   * @param {ArrayLike<number>} tiles
   */
  #showBoard(caption, tiles, before = tiles) {
    this.#caption.textContent = caption;
    this.#board.show(tiles, before);
  }

  /** Returns the sentence, if the answer is being played. */
  #draw() {
    const [replay, time] = [this.#replay, this.#time];
    const { states, path } = replay.trace;
    this.#tree?.draw(time, this.#pointed);
    if (this.#isLane) return;
    const traced = replay.tracedAt(time);
    const take = traced ? -1 : replay.takeAt(time);
    const made = time - replay.end;
    const successors = (take < 0 ? [] : replay.verdictsAt(time)).map((event) => {
      const board = new Board(this.#puzzle).show(this.#tilesOf(states[event]), this.#tilesOf(states[take]));
      const figure = element("figure", "", board, shortVerdicts[replay.kind(event)]);
      figure.dataset.state = String(states[event]);
      return figure;
    });
    this.#successors.replaceChildren(...successors);
    this.#list.show(this.#moves, Math.max(0, made));

    let sentence;
    if (made > 0 || (made === 0 && this.#cameFrom === time + 1)) {
      const moment = this.#moves.momentAfter(made, this.#cameFrom - replay.end);
      this.#showBoard("the answer", moment.tiles, moment.before);
      sentence = moment.sentence;
    } else if (traced) {
      // What is marked is the tile that the last step slid, whichever way that step was taken.
      const isStep = Math.abs(this.#cameFrom - time) === 1;
      const other = replay.tracedAt(isStep ? this.#cameFrom : time - 1)?.newest ?? traced.newest;
      const neighbour = Math.abs(other - traced.newest) === 1 ? other : traced.newest;
      this.#showBoard("the answer", this.#tilesOf(path[traced.newest]), this.#tilesOf(path[neighbour]));
    } else {
      this.#showBoard(take < 0 ? "start" : "current", take < 0 ? this.#puzzle.start : this.#tilesOf(states[take]));
    }
    if (this.#pointed >= 0) this.#showBoard(this.#nameOf(this.#pointed), this.#tilesOf(this.#pointed));
    return sentence;
  }
}
