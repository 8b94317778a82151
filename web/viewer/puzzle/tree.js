// A puzzle's search as a tree, from the start at the top.
import { element, freshPen, stroke, themed } from "../dom.js";

/** @import { Replay } from "../replay.js" */

const mostNodesDrawn = 4000; // A larger tree is drawn from its first levels and an even sample of the rest.
const firstNodesAllDrawn = 500;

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
  for (const entry of entries.slice().reverse()) {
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

export class Tree {
  canvas = element("canvas");
  /** @type {number[] | undefined} The entry of each state of the answer, on the side that found it; -1 past a cut. */
  #answer;

  /** @param {Replay} replay */
  constructor(replay) {
    this.replay = replay;
    this.places = layOut(replay);
  }

  #entriesOfAnswer() {
    const { replay } = this;
    const { path, meeting, states } = replay.trace;
    const places = new Map(Array.from(path, (state, place) => [state, place]));
    const answer = Array.from(path, () => -1);
    for (const entry of replay.entriesAt(replay.events)) {
      const place = places.get(states[entry]);
      if (place !== undefined && replay.isBackward(entry) === place > meeting) answer[place] = entry;
    }
    return answer;
  }

  /**
   * @param {number} time
   * @param {number} pointed A state.
   */
  draw(time, pointed) {
    const { replay, places, canvas } = this;
    const pen = freshPen(canvas);
    const entries = replay.entriesAt(time);
    const margin = 10;
    const [width, height] = [canvas.clientWidth - 2 * margin, canvas.clientHeight - 2 * margin];
    const size = Math.max(2.5, Math.min(11, width / 4 / Math.sqrt(replay.entries.length)));
    /** @type {(entry: number) => [number, number]} */
    const at = (entry) => [margin + places.x[entry] * width, margin + places.y[entry] * height];
    /** @type {(chosen: number[], colour: string, thickness: number) => void} */
    const line = (chosen, colour, thickness) =>
      stroke(pen, colour, thickness, () => chosen.forEach((entry) => pen.lineTo(...at(entry))));
    /** @type {(chosen: number[], colour: string, side: number, round?: boolean) => void} */
    const nodes = (chosen, colour, side, round = true) => {
      pen.fillStyle = themed(colour);
      pen.beginPath();
      for (const [x, y] of chosen.map(at))
        pen.roundRect(x - side / 2, y - side / 2, side, side, round && side > 3 ? side : 0);
      pen.fill();
    };
    /** @type {(entry: number, colour: string) => void} */
    const frame = (entry, colour) => stroke(pen, colour, 2, () => pen.rect(at(entry)[0] - 8, at(entry)[1] - 8, 16, 16));

    const stride = Math.ceil(replay.entries.length / mostNodesDrawn);
    /** @type {number[]} */
    const sample = [];
    for (let i = 0; i < entries.length; i += i < firstNodesAllDrawn ? 1 : stride) sample.push(entries[i]);
    stroke(pen, "faint", stride > 1 ? 0.2 : 0.7, () => {
      for (const entry of sample) {
        pen.moveTo(...at(replay.parentOf[entry]));
        pen.lineTo(...at(entry));
      }
    });
    const traced = replay.tracedAt(time);
    /** @type {number[]} From the state being expanded up to its root. */
    const lineage = [];
    const current = traced ? -1 : (replay.entryOf[replay.takeAt(time)] ?? -1);
    for (let entry = current; entry >= 0 && entry !== lineage.at(-1); entry = replay.parentOf[entry])
      lineage.push(entry);
    line(lineage, "ink", 1.5);
    const done = sample.filter((entry) => !replay.isWaiting(entry, time));
    nodes(
      done.filter((entry) => !replay.isBackward(entry)),
      "reached",
      size,
    );
    nodes(
      done.filter((entry) => replay.isBackward(entry)),
      "backward",
      size,
    );
    nodes(
      sample.filter((entry) => replay.isWaiting(entry, time)),
      "frontier",
      size,
    );

    const answer = traced ? (this.#answer ??= this.#entriesOfAnswer()) : [];
    const followed = answer.slice(traced?.from, (traced?.to ?? 0) + 1).filter((entry) => entry >= 0);
    line(followed, "route", 3.5);
    nodes(followed, "route", Math.max(size, 5));
    nodes(sample.slice(0, 1), "start", 12);
    const goal =
      replay.trace.algorithm === "bidirectional" ? sample.find((entry) => replay.isBackward(entry)) : answer.at(-1);
    if (goal !== undefined && goal >= 0) nodes([goal], "goal", 12, false);
    if (current >= 0) frame(current, "ink");
    for (const backward of pointed >= 0 ? [false, true] : []) {
      const entry = replay.entryFor(pointed, time, backward);
      if (entry >= 0) frame(entry, "pointer");
    }
  }
}
