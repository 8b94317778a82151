// A puzzle's board, as elements that slide.
import { element } from "./dom.js";

export class Board {
  /** @param {import("./data.js").Puzzle} puzzle */
  constructor(puzzle) {
    this.puzzle = puzzle;
    this.tiles = puzzle.goal.map((_, tile) => element("b", "", puzzle.cols > 40 ? "" : String(tile)));
    this.element = element("div", "board", ...this.tiles.slice(1));
    this.element.style.setProperty("--type", String(Math.min(56, 130 / String(this.tiles.length - 1).length)));
  }

  /**
   * @param {ArrayLike<number>} tiles By cell.
   * @param {ArrayLike<number>} before The tiles that have moved since this are marked.
   */
  show(tiles, before = tiles) {
    const { cols, goal } = this.puzzle;
    for (let cell = 0; cell < tiles.length; cell++) {
      const tile = this.tiles[tiles[cell]];
      tile.style.transform = `translate(${(cell % cols) * 100}%, ${Math.floor(cell / cols) * 100}%)`;
      tile.className = before[cell] !== tiles[cell] ? "moved" : goal[cell] === tiles[cell] ? "home" : "";
    }
    return this.element;
  }
}
