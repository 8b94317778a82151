// Draws one moment of a maze on a canvas, from the ground upwards.
import { channelsOf, clamp, digitWidth, element, figure, rem, stroke, themed, write } from "../dom.js";
import { drawPart, indexIn, isOpenIn, pixelOf } from "./ground.js";

/** @import { Line, Maze } from "../data.js" */
/** @import { Replay } from "../replay.js" */
/** @import { Lens } from "./camera.js" */
/** @import { GroundImage } from "./ground.js" */

// The side, in pixels, from which a cell has room for each detail.
const leastCellFor = { grid: 9, roundDot: 4, arrow: 13, weight: 20 };

const tints = element("canvas");

/**
 * The part of a line between two shares of its length.
 * @param {number[][]} points
 * @param {number} from
 * @param {number} to
 */
function partOf(points, from, to) {
  const reach = [0];
  for (let i = 1; i < points.length; i++)
    reach.push(reach[i - 1] + Math.hypot(points[i][0] - points[i - 1][0], points[i][1] - points[i - 1][1]));
  const length = reach[reach.length - 1];
  return points.filter((_, i) => reach[i] >= from * length && reach[i] <= to * length);
}

export class Painter {
  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Maze} maze
   * @param {Lens} lens
   */
  constructor(pen, maze, lens) {
    this.pen = pen;
    this.maze = maze;
    this.lens = lens;
  }

  /** @type {(place: number[]) => [number, number]} */
  pixelAt([row, col]) {
    return [this.lens.x + (col + 0.5) * this.lens.cell, this.lens.y + (row + 0.5) * this.lens.cell];
  }

  /** @param {number} state */
  centre(state) {
    return this.pixelAt([Math.floor(state / this.maze.cols), state % this.maze.cols]);
  }

  /** With a cell to spare, for the lines and arrows that reach in from there. @param {number} state */
  isInSight(state) {
    const { firstRow, firstCol, endRow, endCol } = this.lens;
    const [row, col] = [Math.floor(state / this.maze.cols), state % this.maze.cols];
    return row >= firstRow - 1 && row <= endRow && col >= firstCol - 1 && col <= endCol;
  }

  /**
   * @param {GroundImage} ground
   * @param {{replay: Replay, time: number} | undefined} search
   * @param {Line | undefined} answer It is drawn until the search begins.
   * @param {number} pointed
   */
  paint(ground, search, answer, pointed) {
    const { pen, lens } = this;
    const { left, top, right, bottom } = lens;
    const entries = search?.replay.entriesAt(search.time) ?? new Int32Array();
    this.clipped(0, () => {
      ground.draw(pen, lens);
      if (search && entries.length > 0) this.reached(search.replay, entries);
      if (lens.cell >= leastCellFor.grid) this.grid();
      if (lens.cell >= leastCellFor.weight) this.weights();
    });
    stroke(pen, "faint", 1, () => pen.rect(left - 0.5, top - 0.5, right - left + 1, bottom - top + 1));
    this.clipped(5, () => {
      if (search) this.frontier(search.replay, entries, search.time);
      if (search && search.time > 0) this.traced(search.replay, search.time);
      else if (answer) this.line(answer.points, answer.corridor);
      this.ends();
      if (search && lens.cell >= leastCellFor.arrow) this.arrows(search.replay, entries);
      if (search && search.time <= search.replay.events) this.current(search.replay, search.time);
      if (pointed >= 0) this.frame(pointed, "pointer", 1.06, 2.5);
    });
  }

  /**
   * @param {number} margin
   * @param {() => void} draw
   */
  clipped(margin, draw) {
    const { pen, lens } = this;
    pen.save();
    pen.beginPath();
    pen.rect(
      lens.left - margin,
      lens.top - margin,
      lens.right - lens.left + 2 * margin,
      lens.bottom - lens.top + 2 * margin,
    );
    pen.clip();
    draw();
    pen.restore();
  }

  /**
   * An image with a pixel for each cell in sight, or for each block of them if they are smaller than the screen's.
   * @param {Replay} replay
   * @param {Int32Array} entries
   */
  reached(replay, entries) {
    const { firstRow, firstCol, endRow, endCol, cell } = this.lens;
    const { cols, ground } = this.maze;
    const shrink = Math.max(1, Math.floor(1 / cell));
    tints.width = Math.max(1, Math.ceil((endCol - firstCol) / shrink));
    tints.height = Math.max(1, Math.ceil((endRow - firstRow) / shrink));
    const { width, height } = tints;
    const image = new ImageData(width, height);
    const pixels = new Uint32Array(image.data.buffer);
    const opacity = shrink > 1 || ground.weights || ground.isShaded ? 135 : 215; // The ground must show through.
    const colours = ["reached", "backward"].map((name) => pixelOf(channelsOf(name), opacity));
    const { states, kinds } = replay.trace;
    for (const entry of entries) {
      const row = Math.floor(states[entry] / cols);
      const col = states[entry] - row * cols;
      if (row < firstRow || row >= endRow || col < firstCol || col >= endCol) continue;
      pixels[Math.floor((row - firstRow) / shrink) * width + Math.floor((col - firstCol) / shrink)] =
        colours[kinds[entry] >> 3];
    }
    tints.getContext("2d")?.putImageData(image, 0, 0);
    drawPart(this.pen, tints, this.lens, firstRow, firstCol, shrink);
  }

  grid() {
    const { pen, lens } = this;
    stroke(pen, "grid", 1, () => {
      for (let row = lens.firstRow + 1; row < lens.endRow; row++) {
        pen.moveTo(lens.left, lens.y + row * lens.cell);
        pen.lineTo(lens.right, lens.y + row * lens.cell);
      }
      for (let col = lens.firstCol + 1; col < lens.endCol; col++) {
        pen.moveTo(lens.x + col * lens.cell, lens.top);
        pen.lineTo(lens.x + col * lens.cell, lens.bottom);
      }
    });
  }

  /** In each cell's top left corner, where no mark or arrow goes. */
  weights() {
    const { lens } = this;
    const { ground } = this.maze;
    if (!ground.weights) return;
    const size = clamp(lens.cell * 0.26, 8, rem());
    for (let row = lens.firstRow; row < lens.endRow; row++) {
      for (let col = lens.firstCol; col < lens.endCol; col++) {
        const index = indexIn(ground, row, col);
        const text =
          index >= 0 && isOpenIn(ground, index) && ground.weights[index] !== 1 ? figure(ground.weights[index]) : "";
        if (text && text.length * digitWidth * size <= lens.cell)
          write(
            this.pen,
            text,
            lens.x + col * lens.cell + 2,
            lens.y + row * lens.cell + 0.65 * size,
            size,
            "ink",
            "left",
          );
      }
    }
  }

  /**
   * A dot for each waiting cell.
   * @param {Replay} replay
   * @param {Int32Array} entries
   * @param {number} time
   */
  frontier(replay, entries, time) {
    const { pen, lens } = this;
    const size = Math.max(2.5, Math.min(lens.cell * 0.7, 3 + lens.cell * 0.3));
    pen.fillStyle = themed("frontier");
    for (const entry of entries) {
      if (!replay.isWaiting(entry, time) || !this.isInSight(replay.trace.states[entry])) continue;
      const [x, y] = this.centre(replay.trace.states[entry]);
      pen.beginPath();
      pen.roundRect(x - size / 2, y - size / 2, size, size, lens.cell >= leastCellFor.roundDot ? size : 0);
      pen.fill();
    }
  }

  /**
   * @param {number[][]} points
   * @param {number} corridor
   */
  line(points, corridor) {
    stroke(this.pen, "route", clamp(this.lens.cell * corridor * 0.2, 2.5, 16), () => {
      for (const point of points) this.pen.lineTo(...this.pixelAt(point));
    });
  }

  /**
   * On a picture the answer is drawn along the middle of its corridors, until its own cells can be seen.
   * @param {Replay} replay
   * @param {number} time
   */
  traced(replay, time) {
    const traced = replay.tracedAt(time);
    if (!traced) return;
    const { path, line } = replay.trace;
    const steps = Math.max(1, path.length - 1);
    if (line && this.lens.cell < leastCellFor.arrow)
      return this.line(partOf(line.points, traced.from / steps, traced.to / steps), line.corridor);
    const { cols } = this.maze;
    this.line(
      Array.from(path.subarray(traced.from, traced.to + 1), (state) => [Math.floor(state / cols), state % cols]),
      1,
    );
  }

  /** A start is a disc, a goal a square, and the nearest cell to an unreachable goal a ring. */
  ends() {
    const { pen, maze } = this;
    const size = Math.max(10, this.lens.cell * 0.46);
    /** @type {(state: number, colour: string, side: number, radius: number) => void} */
    const mark = (state, colour, side, radius) => {
      const [x, y] = this.centre(state);
      pen.beginPath();
      pen.roundRect(x - side / 2, y - side / 2, side, side, side * radius);
      pen.fillStyle = themed(colour);
      pen.fill();
    };
    /** @type {(state: number, colour: string, radius: number) => void} */
    const rimmed = (state, colour, radius) => {
      mark(state, "paper", size + 3, radius);
      mark(state, colour, size, radius);
    };
    for (const goal of maze.goals) rimmed(goal, "goal", 0.12);
    if (maze.nearest >= 0) {
      rimmed(maze.nearest, "goal", 0.5);
      mark(maze.nearest, "paper", size * 0.55, 0.5);
    }
    for (const start of maze.starts) rimmed(start, "start", 0.5);
  }

  /**
   * From each cell towards its predecessor.
   * @param {Replay} replay
   * @param {Int32Array} entries
   */
  arrows(replay, entries) {
    const { pen } = this;
    const { states } = replay.trace;
    /** @type {Map<number, number>} */
    const predecessors = new Map();
    for (const entry of entries)
      if (this.isInSight(states[entry])) predecessors.set(states[entry], states[replay.parentOf[entry]]);
    stroke(pen, "ink", Math.max(1, this.lens.cell / 40), () => {
      for (const [state, predecessor] of predecessors) {
        if (state === predecessor) continue;
        const [x, y] = this.centre(state);
        const [dx, dy] = this.centre(predecessor).map((to, axis) => to - [x, y][axis]);
        /** @type {(along: number, aside: number) => [number, number]} */
        const at = (along, aside) => [x + dx * along - dy * aside, y + dy * along + dx * aside];
        pen.moveTo(...at(0.26, 0));
        pen.lineTo(...at(0.7, 0));
        pen.moveTo(...at(0.58, 0.09));
        pen.lineTo(...at(0.7, 0));
        pen.lineTo(...at(0.58, -0.09));
      }
    });
  }

  /**
   * @param {number} state
   * @param {string} colour
   * @param {number} share Of the cell's side.
   * @param {number} leastWidth
   */
  frame(state, colour, share, leastWidth) {
    const side = Math.max(9, this.lens.cell) * share;
    const [x, y] = this.centre(state);
    stroke(this.pen, colour, Math.max(leastWidth, side / 24), () =>
      this.pen.rect(x - side / 2, y - side / 2, side, side),
    );
  }

  /**
   * A frame about the cell being expanded, and a dashed one about the neighbour being judged.
   * @param {Replay} replay
   * @param {number} time
   */
  current(replay, time) {
    const { states } = replay.trace;
    const side = Math.max(9, this.lens.cell);
    if (replay.takeAt(time) >= 0) this.frame(states[replay.takeAt(time)], "ink", 0.9, 1.5);
    this.pen.setLineDash([side / 10, side / 8]);
    if (replay.verdictsAt(time).includes(time - 1)) this.frame(states[time - 1], "ink", 0.9, 1.5);
    this.pen.setLineDash([]);
  }

  /** The numbers of the rows and columns, at the least of 1, 2 or 5 times a power of ten that leaves them room. */
  rulers() {
    const { pen, lens, maze } = this;
    const size = 0.75 * rem();
    const cellsToAPlace = maze.rooms ? 2 : 1;
    /** @type {(first: number, end: number, room: number, label: (text: string, cell: number) => void) => void} */
    const rule = (first, end, room, label) => {
      let every = 1;
      for (let i = 0; every * cellsToAPlace * lens.cell < room; i++) every *= [2, 2.5, 2][i % 3];
      for (let place = Math.floor(first / cellsToAPlace / every) * every; ; place += every) {
        const cell = maze.rooms ? 2 * place + 1 : place;
        if (cell >= end) break;
        label(String(place), cell);
      }
    };
    rule(lens.firstCol, lens.endCol, (String(lens.endCol).length + 1) * digitWidth * size, (text, col) => {
      const [x] = this.pixelAt([0, col]);
      if (x >= lens.left && x <= lens.right) write(pen, text, x, lens.top - 0.8 * size, size, "faint");
    });
    rule(lens.firstRow, lens.endRow, 1.3 * size, (text, row) => {
      const [, y] = this.pixelAt([row, 0]);
      if (y >= lens.top && y <= lens.bottom) write(pen, text, lens.left - 0.5 * size, y, size, "faint", "right");
    });
  }
}

/**
 * The part of a canvas that is left for the map, as its left, top, right and bottom.
 * @param {Maze} maze
 * @param {number} width
 * @param {number} height
 * @param {boolean} hasRulers
 */
export function mapArea(maze, width, height, hasRulers) {
  const margin = 6;
  if (!hasRulers) return [margin, margin, width - margin, height - margin];
  return [
    (String(maze.rows - 1).length * digitWidth + 0.8) * 0.75 * rem(),
    1.2 * rem(),
    width - margin,
    height - margin,
  ];
}
