// A puzzle's board, as elements that slide.
import { element } from "../dom.js";

/** @import { Puzzle } from "../data.js" */

const mostColumnsNumbered = 40;

export class Board {
  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    const { rows, cols, goal } = puzzle;
    this.puzzle = puzzle;
    this.tiles = goal.map((_, tile) => element("b", "", cols > mostColumnsNumbered ? "" : String(tile)));
    this.element = element("div", "board", ...this.tiles.slice(1));
    const type = Math.min(56, 130 / String(goal.length - 1).length); // In hundredths of a tile's side.
    for (const [name, value] of Object.entries({ rows, cols, type }))
      this.element.style.setProperty(`--${name}`, String(value));
  }

  /** The goal, with ? where any tile may end. @param {Puzzle} puzzle */
  static ofGoal(puzzle) {
    const board = new Board(puzzle);
    const tiles = puzzle.goal.map((tile, cell) =>
      board.#place(element("b", tile < 0 ? "" : "home", tile < 0 ? "?" : (board.tiles[tile].textContent ?? "")), cell),
    );
    board.element.replaceChildren(...tiles.filter((_, cell) => puzzle.goal[cell] !== 0));
    return element("figure", "goal", board.element, "goal");
  }

  /**
   * @param {ArrayLike<number>} tiles By cell.
   * @param {ArrayLike<number>} before The tiles that have moved since this are marked.
   */
  show(tiles, before = tiles) {
    for (let cell = 0; cell < tiles.length; cell++) {
      const tile = this.#place(this.tiles[tiles[cell]], cell);
      tile.className = before[cell] !== tiles[cell] ? "moved" : this.puzzle.goal[cell] === tiles[cell] ? "home" : "";
    }
    return this.element;
  }

  /**
   * @param {HTMLElement} tile
   * @param {number} cell
   */
  #place(tile, cell) {
    const { cols } = this.puzzle;
    tile.style.transform = `translate(${(cell % cols) * 100}%, ${Math.floor(cell / cols) * 100}%)`;
    return tile;
  }
}
