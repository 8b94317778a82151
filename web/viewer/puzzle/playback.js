// A puzzle's moves without a search: the board slides beside its goal and their list.
import { byId, counted, element, mount } from "../dom.js";
import { spaced } from "../player.js";
import { Board } from "./board.js";
import { MoveList, Moves } from "./moves.js";

/** @import { Puzzle } from "../data.js" */
/** @import { Show } from "../player.js" */

/**
 * @param {Puzzle} puzzle
 * @param {object} options The playground's, but for the first.
 * @param {string} [options.opening] What is said at the start.
 * @param {Board} [options.board] One that is already on the page, so that its tiles slide.
 * @param {(move: number) => string} [options.classOf]
 * @param {(made: number, sentence: string) => string} [options.remark] Gives the sentence, with anything to add.
 * @returns {Show}
 */
export function playback(puzzle, { opening, board = new Board(puzzle), classOf, remark = (_, sentence) => sentence }) {
  const moves = new Moves(puzzle);
  const list = new MoveList((made) => show.goTo?.(made));
  mount("board", board.element);
  byId("moves").replaceChildren(
    element("div", "boards", Board.ofGoal(puzzle)),
    element("h2", "", moves.length > 0 ? counted(moves.length, "move") : "No moves"),
    list.element,
  );
  const start =
    opening ??
    (moves.length > 0 ? "This is the start. Press Play, or step forward." : "The board is already at its goal.");
  let cameFrom = 0;
  /** @type {Show} */
  const show = {
    screen: "playback",
    end: moves.length,
    strides: [{ name: "move" }, ...(moves.length > 300 ? [{ name: "1%", stops: spaced(0, moves.length, 100) }] : [])],
    stride: moves.length > 3000 ? 1 : 0,
    showAt(time, before) {
      if (before !== time) cameFrom = before;
      const moment = moves.momentAfter(time, cameFrom);
      board.show(moment.tiles, moment.before);
      list.show(moves, time, classOf);
      return remark(time, moment.sentence || start);
    },
  };
  return show;
}
