// A maze with the search drawn over it.
import { element, freshPen, stroke, themed } from "./dom.js";

/** @typedef {import("./data.js").Maze} Maze */
/** @typedef {import("./replay.js").Replay} Replay */

export class MazeView {
  /**
   * @param {Maze} maze
   * @param {Replay} replay
   */
  constructor(maze, replay) {
    this.maze = maze;
    this.replay = replay;
    this.canvas = element("canvas");
    this.cell = 1; // Its side on the screen.
    const backdrop = element("img");
    backdrop.src = `data:image/png;base64,${maze.backdrop}`;
    backdrop.alt = "The maze";
    this.element = element("div", Math.max(maze.rows, maze.cols) <= 300 ? "map coarse" : "map", backdrop, this.canvas);
    this.element.style.setProperty("--aspect", String(maze.cols / maze.rows));
    /** The reached cells, a pixel for each of the backdrop's. */
    this.tints = element("canvas");
    this.tints.width = Math.ceil(maze.cols / maze.shrink);
    this.tints.height = Math.ceil(maze.rows / maze.shrink);
  }

  /** In a drawing of rooms, a doorway lies halfway between two. @param {number} state */
  nameOf(state) {
    const { cols, rooms, xy } = this.maze;
    const place = [Math.floor(state / cols), state % cols].map((at) => (rooms ? (at - 1) / 2 : at));
    return `(${(xy ? place.reverse() : place).join(", ")})`;
  }

  /**
   * @param {number} state
   * @returns {[number, number]}
   */
  centre(state) {
    const { cols } = this.maze;
    return [((state % cols) + 0.5) * this.cell, (Math.floor(state / cols) + 0.5) * this.cell];
  }

  /** @param {number} time */
  show(time) {
    const { replay, maze } = this;
    const pen = freshPen(this.canvas);
    const cell = (this.cell = this.canvas.clientWidth / maze.cols);
    const entries = replay.entriesAt(time);
    this.drawReached(pen, entries);
    this.drawFrontier(
      pen,
      new Set(entries.filter((entry) => replay.isWaiting(entry, time)).map((entry) => replay.trace.states[entry])),
    );
    stroke(pen, "route", Math.max(2.5, cell * 0.2), () => {
      for (const state of replay.tracedAt(time)) pen.lineTo(...this.centre(state));
    });
    const size = Math.max(9, cell * 0.42);
    const [x, y] = this.centre(maze.goal[0] * maze.cols + maze.goal[1]);
    pen.fillStyle = themed("goal");
    pen.fillRect(x - size / 2, y - size / 2, size, size);
    stroke(pen, "start", size / 2, () =>
      pen.arc(...this.centre(maze.start[0] * maze.cols + maze.start[1]), size / 4, 0, 7),
    );
    if (cell >= 11) this.drawArrows(pen, entries);
    if (time <= replay.events) this.drawCurrent(pen, time);
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {number[]} entries
   */
  drawReached(pen, entries) {
    const { cols, rows, shrink } = this.maze;
    const { width, height } = this.tints;
    const image = new ImageData(width, height);
    const pixels = new Uint32Array(image.data.buffer);
    const colours = ["reached", "backward"].map((name) => {
      const rgb = parseInt(themed(name).slice(1), 16);
      return new Uint32Array(Uint8Array.of(rgb >> 16, rgb >> 8, rgb, shrink > 1 ? 170 : 215).buffer)[0];
    });
    for (const entry of entries) {
      const state = this.replay.trace.states[entry];
      const block = Math.floor(state / cols / shrink) * width + Math.floor((state % cols) / shrink);
      pixels[block] = colours[Number(this.replay.isBackward(entry))];
    }
    this.tints.getContext("2d")?.putImageData(image, 0, 0);
    pen.imageSmoothingEnabled = this.cell * shrink < 2;
    pen.drawImage(this.tints, 0, 0, cols / shrink, rows / shrink, 0, 0, cols * this.cell, rows * this.cell);
  }

  /**
   * A dot for each waiting cell, and a line between those that touch.
   * @param {CanvasRenderingContext2D} pen
   * @param {Set<number>} states
   */
  drawFrontier(pen, states) {
    const { cols } = this.maze;
    const size = Math.max(2.5, this.cell * 0.34);
    pen.fillStyle = themed("frontier");
    if (this.cell < 4) {
      for (const [x, y] of [...states].map((state) => this.centre(state)))
        pen.fillRect(x - size / 2, y - size / 2, size, size);
      return;
    }
    stroke(pen, "frontier", size * 0.45, () => {
      for (const state of states) {
        for (const [down, across] of [
          [0, 1],
          [1, -1],
          [1, 0],
          [1, 1],
        ]) {
          const col = (state % cols) + across;
          if (col < 0 || col >= cols || !states.has(state + down * cols + across)) continue;
          pen.moveTo(...this.centre(state));
          pen.lineTo(...this.centre(state + down * cols + across));
        }
      }
    });
    stroke(pen, "frontier", size, () => {
      for (const [x, y] of [...states].map((state) => this.centre(state))) {
        pen.moveTo(x, y);
        pen.lineTo(x + 0.01, y);
      }
    });
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {number[]} entries
   */
  drawArrows(pen, entries) {
    const { states } = this.replay.trace;
    const predecessors = new Map(entries.map((entry) => [states[entry], states[this.replay.parentOf[entry]]]));
    stroke(pen, "ink", Math.max(1, this.cell / 36), () => {
      for (const [state, predecessor] of predecessors) {
        if (state === predecessor) continue;
        const [x, y] = this.centre(state);
        const [dx, dy] = this.centre(predecessor).map((to, axis) => to - [x, y][axis]);
        /** @type {(along: number, aside: number) => [number, number]} */
        const at = (along, aside) => [x + dx * along - dy * aside, y + dy * along + dx * aside];
        pen.moveTo(...at(0.24, 0));
        pen.lineTo(...at(0.72, 0));
        pen.moveTo(...at(0.58, 0.11));
        pen.lineTo(...at(0.72, 0));
        pen.lineTo(...at(0.58, -0.11));
      }
    });
  }

  /**
   * A frame about the cell being expanded, and a dashed one about the neighbour being judged.
   * @param {CanvasRenderingContext2D} pen
   * @param {number} time
   */
  drawCurrent(pen, time) {
    const side = Math.max(7, this.cell * 0.9);
    /** @param {number} event */
    const frame = (event) => {
      const [x, y] = this.centre(this.replay.trace.states[event]);
      stroke(pen, "ink", Math.max(1.5, side / 22), () => pen.rect(x - side / 2, y - side / 2, side, side));
    };
    if (this.replay.takeAt(time) >= 0) frame(this.replay.takeAt(time));
    pen.setLineDash([side / 9, side / 7]);
    if (this.replay.verdictsAt(time).includes(time - 1)) frame(time - 1);
  }
}
