// The playground on a puzzle: the user's moves are a playback that can be added to, by hand or by the solver.
import { unpack } from "../viewer/data.js";
import { byId, counted, element, freshPen, themed, write } from "../viewer/dom.js";
import { Board } from "../viewer/puzzle/board.js";
import { Moves } from "../viewer/puzzle/moves.js";
import { playback } from "../viewer/puzzle/playback.js";
import { announce, showOf } from "../viewer/shows.js";
import { puzzleFrom } from "./link.js";
import { boardText, usualGoal } from "./problems.js";
import { Settings } from "./settings.js";
import { FormDialog, complain, say, sentence } from "./status.js";
import { cancelLongWork, quick, work } from "./workers.js";

/** @import { Puzzle } from "../viewer/data.js" */
/** @import { Player } from "../viewer/player.js" */
/** @import { History } from "./history.js" */
/** @import { PuzzleProblem } from "./problems.js" */

/** An arrow key slides a tile its way, so the blank goes the other. @type {Record<string, number[]>} */
const offsetsFromTheBlank = { ArrowLeft: [0, 1], ArrowRight: [0, -1], ArrowUp: [1, 0], ArrowDown: [-1, 0] };

/**
 * @param {PuzzleProblem} puzzle
 * @returns {Puzzle}
 */
const outlineOf = ({ rows, cols, start, goal, moves, settings }) => ({
  kind: "puzzle",
  rows,
  cols,
  start,
  goal,
  moves,
  runs: settings.metric === "mtm",
});

/** @type {(tiles: number[], goal: number[]) => boolean} */
const meets = (tiles, goal) => goal.every((tile, cell) => tile < 0 || tile === tiles[cell]);

/** @param {import("../../bindings/js/fewest.d.ts").Solution} solution */
const unproven = ({ optimal, lowerBound }) =>
  optimal ? "" : ` That is the best found in time, and at least ${lowerBound} are needed.`;

export class PuzzleMode {
  form = new Settings("puzzle-settings", (settings) => this.#change({ settings }));
  #typing = new FormDialog("board-dialog", (fields) => this.#read(fields));
  #player;
  #history;
  /** @type {Board | undefined} */
  #board;
  /** @type {number[]} The moves that the last review found wasted. */
  #wasted = [];
  /** @type {{made: number, tile: number, words: string} | null} */
  #hint = null;

  /**
   * @param {Player} player
   * @param {() => History} history
   */
  constructor(player, history) {
    this.#player = player;
    this.#history = history;
    /** @param {PuzzleProblem["view"]} view */
    const toggle = (view) => async () => this.#change({ view: this.#puzzle.view === view ? "play" : view });
    const actions = {
      shuffle: () => this.#shuffle(this.#puzzle),
      hint: () => this.#giveHint(),
      solve: () => this.#solve(),
      review: () => this.#review(),
      type: async () => this.dialogs.show(),
      search: toggle("lesson"),
      "compare-puzzles": toggle("race"),
    };
    for (const [id, action] of Object.entries(actions))
      byId(id).addEventListener("click", () => action().catch(complain));
    byId("size").addEventListener("change", ({ target }) => {
      const [rows, cols] = /** @type {HTMLSelectElement} */ (target).value.split("x").map(Number);
      this.#shuffle({ ...this.#puzzle, rows, cols, goal: usualGoal(rows, cols) }).catch(complain);
    });
  }

  dialogs = {
    show: () => {
      const { start, goal, rows, cols } = this.#puzzle;
      this.#typing.fields.board.value = boardText(start, cols, "\n");
      this.#typing.fields.goal.value =
        meets(usualGoal(rows, cols), goal) && !goal.includes(-1) ? "" : boardText(goal, cols);
      this.#typing.show();
    },
    /** @param {string | File} source */
    open: async (source) => {
      const mostBytes = 2 ** 20;
      this.#typing.fields.board.value = await new Blob([source]).slice(0, mostBytes).text();
      this.#typing.fields.goal.value = "";
      await this.#typing.submit();
    },
  };

  show() {
    const puzzle = this.#puzzle;
    const size = /** @type {HTMLSelectElement} */ (byId("size"));
    const name = `${puzzle.rows}x${puzzle.cols}`;
    if (![...size.options].some(({ value }) => value === name)) size.add(new Option(name));
    size.value = name;
    this.form.show(puzzle.settings);
    byId("lesson").classList.remove("bare");
    byId("search").ariaPressed = String(puzzle.view === "lesson");
    byId("compare-puzzles").ariaPressed = String(puzzle.view === "race");
    for (const id of ["hint", "solve", "review", "search", "compare-puzzles"])
      byId(id).toggleAttribute("disabled", !puzzle.isSolvable);
    [this.#wasted, this.#hint] = [[], null];
    cancelLongWork();
    this.#showMoves(puzzle);
    if (!puzzle.isSolvable) this.#explain(puzzle).catch(complain);
    else if (puzzle.view !== "play") this.#showSearch(puzzle).catch(complain);
  }

  /** The user has cancelled the long work, so a search that waited for it is no longer wanted. */
  giveUp() {
    if (this.#puzzle.view !== "play" && this.#player.show?.screen === "playback")
      this.#history().amend({ puzzle: { ...this.#puzzle, view: "play" } });
  }

  /** @returns {[string, string]} The start, and then the goal. */
  text() {
    const { start, goal, cols } = this.#puzzle;
    const boards = goal.includes(-1) ? [start] : [start, goal];
    return ["puzzle.txt", `${boards.map((tiles) => boardText(tiles, cols, "\n")).join("\n\n")}\n`];
  }

  /** The board as it stands. */
  picture() {
    const { rows, cols, goal } = this.#puzzle;
    const [side, margin] = [Math.min(140, Math.floor(2000 / Math.max(rows, cols))), 6];
    const canvas = element("canvas");
    const pen = freshPen(canvas, cols * side + 2 * margin, rows * side + 2 * margin, 1);
    pen.fillStyle = themed("outside");
    pen.fillRect(0, 0, canvas.width, canvas.height);
    this.#now().tiles.forEach((tile, cell) => {
      if (tile === 0) return;
      const [x, y] = [margin + (cell % cols) * side, margin + Math.floor(cell / cols) * side];
      pen.fillStyle = themed(goal[cell] === tile ? "reached" : "paper");
      pen.beginPath();
      pen.roundRect(x + side * 0.03, y + side * 0.03, side * 0.94, side * 0.94, side * 0.12);
      pen.fill();
      write(pen, String(tile), x + side / 2, y + side / 2, side * Math.min(0.5, 1.3 / String(goal.length).length));
    });
    return canvas;
  }

  get #puzzle() {
    return this.#history().state.puzzle;
  }

  /** @param {Partial<PuzzleProblem>} changes */
  #change(changes) {
    this.#history().commit({ kind: "puzzle", puzzle: { ...this.#puzzle, ...changes } });
  }

  /** The board that is being looked at, and the moves that lead to it. */
  #now() {
    const moves = new Moves(outlineOf(this.#puzzle));
    const made = this.#player.show?.screen === "playback" ? this.#player.time : moves.length;
    return { made, tiles: moves.boardAfter(made), steps: moves.list.slice(0, made).join("") };
  }

  /** The board stays if its goal does, so that its tiles slide and it keeps the focus. @param {Puzzle} outline */
  #boardFor(outline) {
    if (this.#board?.puzzle.goal === outline.goal) return this.#board;
    const board = (this.#board = new Board(outline));
    Object.assign(board.element, {
      tabIndex: 0,
      role: "application",
      ariaLabel: "The board. The arrow keys slide its tiles.",
    });
    board.element.addEventListener("click", ({ target }) => {
      const cell = this.#now().tiles.indexOf(board.tiles.indexOf(/** @type {HTMLElement} */ (target)));
      if (cell >= 0) this.#slide(() => [Math.floor(cell / outline.cols), cell % outline.cols]);
    });
    board.element.addEventListener("keydown", (event) => {
      const offset = offsetsFromTheBlank[event.key];
      if (!offset || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      this.#slide((blank) => blank.map((at, axis) => at + offset[axis]));
    });
    return board;
  }

  /** @param {PuzzleProblem} puzzle */
  #showMoves(puzzle) {
    const outline = outlineOf(puzzle);
    const board = this.#boardFor(outline);
    const own = new Moves({ ...outline, moves: puzzle.moves.slice(0, puzzle.ownSteps) });
    const show = playback(outline, {
      board,
      opening: "Click a tile beside the blank to slide it, or ask for a hint.",
      classOf: (move) => (move > own.length ? "solver" : this.#wasted.includes(move) ? "wasted" : ""),
      remark: (made, words) => {
        if (this.#hint?.made !== made)
          return this.#wasted.includes(made) ? `${words} It leads no nearer to the goal.` : words;
        board.tiles[this.#hint.tile].className = "hinted";
        return this.#hint.words;
      },
    });
    this.#player.load(show, show.end);
    const isSolved = own.length > 0 && meets(own.boardAfter(own.length), puzzle.goal);
    announce({
      status: "found",
      verdict: isSolved
        ? `Solved in ${counted(own.length, "move")}.`
        : `${counted(own.length, "move")} of your own so far.`,
    });
  }

  /** @param {PuzzleProblem} puzzle */
  async #explain(puzzle) {
    announce({ status: "unreachable", verdict: "Unsolvable: no moves lead from this board to the goal." });
    const { diagnostics } = await quick.ask("solvePuzzle", puzzle);
    if (puzzle === this.#puzzle && puzzle.moves === "") say(diagnostics.map(({ cause }) => sentence(cause)).join("\n"));
  }

  /** @param {PuzzleProblem} puzzle */
  async #showSearch(puzzle) {
    const page = unpack(
      await work(puzzle.view === "race" ? "Comparing" : "Recording the search", "pageOfPuzzle", puzzle),
    );
    announce(page);
    this.#player.load(showOf(page));
  }

  /**
   * Slides the tile at a place, with any between it and the blank. Later moves in the list are dropped.
   * @param {(blank: number[]) => number[]} placeFrom
   */
  #slide(placeFrom) {
    const { rows, cols, goal } = this.#puzzle;
    const { tiles, steps } = this.#now();
    const blank = [Math.floor(tiles.indexOf(0) / cols), tiles.indexOf(0) % cols];
    const [row, col] = placeFrom(blank);
    const [down, across] = [row - blank[0], col - blank[1]];
    if (row < 0 || row >= rows || col < 0 || col >= cols || (down === 0) === (across === 0)) return;
    const moves = steps + (down ? "UD"[Number(down > 0)] : "LR"[Number(across > 0)]).repeat(Math.abs(down + across));
    this.#change({ moves, ownSteps: moves.length, view: "play" });
    if (meets(this.#now().tiles, goal)) this.#review().catch(complain);
  }

  /** @param {PuzzleProblem} puzzle */
  async #shuffle(puzzle) {
    this.#change({ ...puzzle, start: await quick.ask("shuffle", puzzle), isSolvable: true, moves: "", ownSteps: 0 });
  }

  /** @param {Record<string, HTMLInputElement>} fields */
  async #read({ board, goal }) {
    const { puzzle, diagnostics } = await puzzleFrom(
      { board: board.value, goal: goal.value.trim() || undefined },
      this.#puzzle.settings,
    );
    this.#change(puzzle);
    say(diagnostics.map(({ message }) => sentence(message)).join("\n"));
  }

  /** These three are about the moves, so they leave any search that is shown. */
  #toMoves() {
    if (this.#puzzle.view !== "play") this.#change({ view: "play" });
    this.#player.play(false);
    return this.#now();
  }

  async #giveHint() {
    const { made, tiles } = this.#toMoves();
    const solution = await work("Solving", "solvePuzzle", { ...this.#puzzle, start: tiles });
    if (solution.moves === "") return say("The board is at its goal.");
    const moves = new Moves({ ...outlineOf(this.#puzzle), start: tiles, moves: solution.moves });
    const tile = /** @type {number} */ (moves.tilesOf(1).at(-1));
    this.#hint = {
      made,
      tile,
      words: `Slide tile ${tile} ${moves.arrowOf(1)}. From here it takes ${counted(solution.cost, "move")}.${unproven(solution)}`,
    };
    this.#player.goTo(made);
  }

  async #solve() {
    const { made, tiles, steps } = this.#toMoves();
    const solution = await work("Solving", "solvePuzzle", { ...this.#puzzle, start: tiles });
    if (solution.moves === "") return say("The board is at its goal.");
    // Where a run is one move, the solver may lengthen the last one, which then counts as its own.
    const goesOn = outlineOf(this.#puzzle).runs && steps.at(-1) === solution.moves[0];
    const kept = goesOn ? steps.replace(/(.)\1*$/, "") : steps;
    this.#change({ moves: steps + solution.moves, ownSteps: Math.min(this.#puzzle.ownSteps, kept.length) });
    const from = made === 0 ? "the start" : goesOn ? "here, of which the first lengthens your last" : "here";
    const proof = solution.optimal ? ", proven shortest." : `.${unproven(solution)}`;
    announce({ status: "found", verdict: `${counted(solution.cost, "move")} from ${from}${proof}` });
    this.#player.goTo(made - Number(goesOn));
    this.#player.play(true);
  }

  async #review() {
    this.#toMoves();
    const moves = this.#puzzle.moves.slice(0, this.#puzzle.ownSteps);
    if (moves === "") return say("Make some moves of your own first.");
    const { solved, length, wasted, shortest } = await work("Checking", "reviewPuzzle", { ...this.#puzzle, moves });
    if (!wasted) return say("The search ran out of time before it could judge your moves.", true);
    this.#wasted = wasted;
    const made = solved ? `Solved in ${counted(length, "move")}` : `${counted(length, "move")} so far`;
    const price = wasted.length > 0 && !outlineOf(this.#puzzle).runs ? ", and a wasted move costs two" : "";
    announce({
      status: "found",
      verdict: `${made}: ${wasted.length || "none"} wasted. The fewest is ${shortest?.cost}${price}.`,
    });
    this.#player.redraw();
  }
}
