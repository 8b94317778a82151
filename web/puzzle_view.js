// The board being expanded, with its successors, above the search tree.
import { Board } from "./board.js";
import { element, freshPen, stroke, themed } from "./dom.js";

/** @typedef {import("./data.js").Puzzle} Puzzle */
/** @typedef {import("./replay.js").Replay} Replay */

const mostNodesDrawn = 4000;
const shortVerdicts = ["new", "seen", "cheaper", "too far"];

/**
 * Places each entry over the leaves that it will have: from 0 to 1 across, and by depth. The goal's
 * side of a bidirectional search grows up from the bottom.
 * @param {Replay} replay
 */
function layOut(replay) {
  const { entries, parentOf } = replay;
  const leaves = new Float64Array(replay.events);
  const left = new Float64Array(replay.events);
  const x = new Float32Array(replay.events);
  const depth = new Int32Array(replay.events);
  const deepest = [0, -1];
  for (const entry of [...entries].reverse()) {
    leaves[entry] ||= 1;
    if (parentOf[entry] !== entry) leaves[parentOf[entry]] += leaves[entry];
  }
  const share = new Float64Array(replay.events); // Of the width, for each leaf of this entry's tree.
  for (const entry of entries) {
    const parent = parentOf[entry];
    share[entry] = parent === entry ? 1 / leaves[entry] : share[parent];
    if (parent !== entry) {
      left[entry] = left[parent];
      left[parent] += leaves[entry] * share[entry];
      depth[entry] = depth[parent] + 1;
    }
    x[entry] = left[entry] + (leaves[entry] * share[entry]) / 2;
    const side = Number(replay.isBackward(entry));
    deepest[side] = Math.max(deepest[side], depth[entry]);
  }
  const levels = Math.max(1, deepest[0] + deepest[1] + 1);
  return {
    x,
    y: Float32Array.from(depth, (level, entry) => (replay.isBackward(entry) ? 1 - level / levels : level / levels)),
  };
}

export class PuzzleView {
  /**
   * @param {Puzzle} puzzle
   * @param {Replay} replay
   */
  constructor(puzzle, replay) {
    this.puzzle = puzzle;
    this.replay = replay;
    this.places = layOut(replay);
    this.board = new Board(puzzle);
    this.boards = element("div", "boards");
    this.canvas = element("canvas", "tree");
    this.element = element("div", "", this.boards, this.canvas);
  }

  /** @param {number} state */
  tilesOf(state) {
    const cells = this.puzzle.goal.length;
    return this.replay.trace.boards.subarray(state * cells, (state + 1) * cells);
  }

  /** A small board is named by its tiles, row by row. @param {number} state */
  nameOf(state) {
    const { cols, goal } = this.puzzle;
    if (goal.length > 16) return `board ${state}`;
    const digits = [...this.tilesOf(state)].map((tile) => (tile === 0 ? "_" : tile.toString(16).toUpperCase()));
    return digits.map((digit, cell) => (cell > 0 && cell % cols === 0 ? "/" : "") + digit).join("");
  }

  /** @param {number} time */
  show(time) {
    const { replay } = this;
    const { states } = replay.trace;
    const traced = replay.tracedAt(time);
    const take = replay.takeAt(time);
    if (traced.length > 0) {
      this.boards.replaceChildren(this.board.show(this.tilesOf(traced[0]), this.tilesOf(traced[1] ?? traced[0])));
    } else if (take < 0) {
      this.boards.replaceChildren(this.board.show(this.puzzle.start));
    } else {
      const tiles = this.tilesOf(states[take]);
      const successors = replay
        .verdictsAt(time)
        .map((event) =>
          element(
            "figure",
            "",
            new Board(this.puzzle).show(this.tilesOf(states[event]), tiles),
            shortVerdicts[replay.kind(event)],
          ),
        );
      this.boards.replaceChildren(this.board.show(tiles), ...successors);
    }
    this.drawTree(time, new Set(traced));
  }

  /**
   * A large tree is drawn from an even sample of its entries.
   * @param {number} time
   * @param {Set<number>} traced States.
   */
  drawTree(time, traced) {
    const { replay, places, canvas } = this;
    const pen = freshPen(canvas);
    const entries = replay.entriesAt(time);
    const size = Math.max(2.5, Math.min(13, 110 / Math.sqrt(replay.entries.length)));
    const [width, height] = [canvas.clientWidth - 24, canvas.clientHeight - 24];
    /** @type {(entry: number) => [number, number]} */
    const at = (entry) => [12 + places.x[entry] * width, 12 + places.y[entry] * height];
    /** @type {(chosen: number[], colour: string, thickness: number) => void} */
    const edges = (chosen, colour, thickness) =>
      stroke(pen, colour, thickness, () => {
        for (const entry of chosen) {
          pen.moveTo(...at(replay.parentOf[entry]));
          pen.lineTo(...at(entry));
        }
      });
    /** @type {(chosen: number[], colour: string, side: number, round?: boolean) => void} */
    const nodes = (chosen, colour, side, round = true) => {
      pen.fillStyle = themed(colour);
      pen.beginPath();
      for (const [x, y] of chosen.map(at))
        pen.roundRect(x - side / 2, y - side / 2, side, side, round && side > 3 ? side : 0);
      pen.fill();
    };

    const stride = Math.ceil(replay.entries.length / mostNodesDrawn);
    const sample = entries.filter((_, i) => i % stride === 0 || i < 500);
    edges(sample, "faint", stride > 1 ? 0.2 : 0.7);
    const take = replay.takeAt(time);
    /** @type {number[]} */
    const lineage = [];
    for (let entry = replay.entryOf[take] ?? -1; entry >= 0 && entry !== lineage.at(-1); entry = replay.parentOf[entry])
      lineage.push(entry);
    if (traced.size === 0) edges(lineage, "ink", 1.5);
    const answer = traced.size > 0 ? entries.filter((entry) => traced.has(replay.trace.states[entry])) : [];
    edges(
      answer.filter((entry) => traced.has(replay.trace.states[replay.parentOf[entry]])),
      "route",
      3.5,
    );
    nodes(
      sample.filter((entry) => !replay.isWaiting(entry, time)),
      "reached",
      size,
    );
    nodes(
      sample.filter((entry) => replay.isWaiting(entry, time)),
      "frontier",
      size,
    );
    nodes(answer, "route", Math.max(size, 5));
    nodes(entries.slice(0, 1), "start", 13);
    nodes(
      answer.filter((entry) => replay.trace.states[entry] === replay.trace.path.at(-1)),
      "goal",
      13,
      false,
    );
    if (take < 0 || traced.size > 0) return;
    const [x, y] = at(lineage[0]);
    stroke(pen, "ink", 2, () => pen.rect(x - 9, y - 9, 18, 18));
  }
}
