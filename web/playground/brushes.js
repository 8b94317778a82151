// Drawing on a maze, and moving its ends. A stroke works on a draft, which enters the history when the stroke ends.
import { Terrain } from "../viewer/data.js";
import { byId } from "../viewer/dom.js";
import { groundOf } from "./problems.js";

/** @import { Editor } from "../viewer/maze/gestures.js" */
/** @import { MazeView } from "../viewer/maze/view.js" */
/** @import { MazeProblem } from "./problems.js" */

/**
 * @typedef {object} Owner
 * @property {() => MazeProblem} maze
 * @property {(draft: MazeProblem) => void} sketch
 * @property {(draft: MazeProblem | null) => void} finish Null takes the stroke back.
 */

/**
 * The cells from one to another, by steps that share a side, so that no diagonal move slips through a wall.
 * @param {number[]} from
 * @param {number[]} to
 */
function* cellsBetween([row, col], [lastRow, lastCol]) {
  const [down, across] = [Math.abs(lastRow - row), Math.abs(lastCol - col)];
  yield [row, col];
  for (let rowsDone = 0, colsDone = 0; rowsDone < down || colsDone < across; yield [row, col]) {
    const goesAcross = (colsDone + 0.5) * down < (rowsDone + 0.5) * across;
    if (goesAcross) [col, colsDone] = [col + Math.sign(lastCol - col), colsDone + 1];
    else [row, rowsDone] = [row + Math.sign(lastRow - row), rowsDone + 1];
  }
}

/** @implements {Editor} */
export class Brushes {
  brush = "wall";
  #view;
  #owner;
  /** @type {{draft: MazeProblem, isChanged: boolean, apply: (state: number) => boolean} | null} */
  #stroke = null;

  /**
   * @param {MazeView} view
   * @param {Owner} owner
   */
  constructor(view, owner) {
    this.#view = view;
    this.#owner = owner;
  }

  /** @param {number} state */
  cursorOver(state) {
    const { starts, goals } = this.#owner.maze();
    if (this.brush === "look") return "";
    return starts.includes(state) || goals.includes(state) ? "move" : "crosshair";
  }

  /** @param {number} state */
  begin(state, brush = this.brush) {
    const cost = /** @type {HTMLInputElement} */ (byId("cost"));
    if (brush === "look" || (brush === "cost" && !cost.reportValidity())) return false;
    const maze = this.#owner.maze();
    const draft = { ...maze, starts: [...maze.starts], goals: [...maze.goals] };
    const held = [draft.starts, draft.goals].find((ends) => ends.includes(state));
    const ends = held ?? (brush === "start" ? draft.starts : brush === "goal" ? draft.goals : null);
    const isWall = brush === "wall" && maze.ground.cells[state] === Terrain.floor;
    const apply = ends
      ? this.#mover(draft, ends, held ? ends.indexOf(state) : 0)
      : this.#painter(draft, isWall, brush === "cost" ? cost.valueAsNumber : 1);
    this.#stroke = { draft, isChanged: false, apply };
    this.drag(state);
    return true;
  }

  /** @param {number} state */
  drag(state) {
    if (!this.#stroke?.apply(state)) return;
    this.#stroke.isChanged = true;
    this.#owner.sketch(this.#stroke.draft);
  }

  end() {
    const stroke = this.#stroke;
    this.#stroke = null;
    if (!stroke?.isChanged) return;
    const { draft } = stroke;
    const settled = groundOf(draft.ground);
    const isAsDrawn =
      settled.least === draft.ground.least &&
      settled.most === draft.ground.most &&
      settled.weights === draft.ground.weights;
    this.#owner.finish(isAsDrawn ? draft : { ...draft, ground: settled });
  }

  abandon() {
    if (this.#stroke?.isChanged) this.#owner.finish(null);
    this.#stroke = null;
  }

  /** @type {Editor["press"]} */
  press(key, state) {
    const brush = { s: "start", g: "goal", Enter: this.brush, " ": this.brush }[key];
    if (brush && this.begin(state, brush)) this.end();
    return Boolean(brush);
  }

  /**
   * An end follows the pointer over open cells. Among rooms it goes from room to room.
   * @param {MazeProblem} draft
   * @param {number[]} ends
   * @param {number} index
   */
  #mover(draft, ends, index) {
    const { rows, cols, cells } = draft.ground;
    /** @type {(at: number, size: number) => number} */
    const snapped = (at, size) => (draft.rooms ? Math.min(at | 1, size - 2) : at);
    return (/** @type {number} */ pointed) => {
      const state = snapped(Math.floor(pointed / cols), rows) * cols + snapped(pointed % cols, cols);
      if (cells[state] !== Terrain.floor || draft.starts.includes(state) || draft.goals.includes(state)) return false;
      ends[index] = state;
      return true;
    };
  }

  /**
   * Among rooms only the doorways are drawn on. They have no costs, so painting one makes the maze a plain one.
   * @param {MazeProblem} draft
   * @param {boolean} isWall
   * @param {number} weight
   */
  #painter(draft, isWall, weight) {
    const old = draft.ground;
    const { rows, cols } = old;
    const weights = old.weights?.slice() ?? (weight === 1 ? null : new Float64Array(rows * cols).fill(1));
    const ground = {
      ...old,
      cells: old.cells.slice(),
      weights,
      least: Math.min(old.least, weight),
      most: Math.max(old.most, weight),
    };
    const keepsItsShades = ground.least === old.least && ground.most === old.most;
    const leastStrokePixels = 3;
    const reach = Math.floor(leastStrokePixels / 2 / this.#view.lens.cell);
    const ends = new Set([...draft.starts, ...draft.goals]);
    draft.ground = ground;
    draft.rooms &&= weight === 1;

    /** @type {(row: number, col: number) => boolean} */
    const paint = (row, col) => {
      const state = row * cols + col;
      const isSpared =
        (isWall && ends.has(state)) ||
        (draft.rooms && (row + col) % 2 === 0) ||
        (weight !== 1 && old.cells[state] === Terrain.wall);
      if (isSpared || (ground.cells[state] === Number(isWall) && (weights?.[state] ?? 1) === weight)) return false;
      ground.cells[state] = Number(isWall);
      if (weights) weights[state] = weight;
      return true;
    };
    /** @type {number[] | undefined} */
    let last;
    return (/** @type {number} */ state) => {
      const [from, to] = [last, (last = [Math.floor(state / cols), state % cols])];
      let isChanged = false;
      for (const [row, col] of cellsBetween(from ?? to, to))
        for (let r = Math.max(0, row - reach); r <= Math.min(rows - 1, row + reach); r++)
          for (let c = Math.max(0, col - reach); c <= Math.min(cols - 1, col + reach); c++)
            isChanged = paint(r, c) || isChanged;
      if (!isChanged) return false;
      // Only the stroke's own rectangle is painted again, unless the range of the weights has changed.
      const image = this.#view.ground;
      if (keepsItsShades && image.ground === old) image.ground = ground;
      const [top, left] = to.map((at, axis) => Math.max(0, Math.min(at, (from ?? to)[axis]) - reach));
      const [bottom, right] = to.map((at, axis) =>
        Math.min([rows, cols][axis], Math.max(at, (from ?? to)[axis]) + reach + 1),
      );
      if (image.ground === ground) image.repaint(top, left, bottom - top, right - left);
      return true;
    };
  }
}
