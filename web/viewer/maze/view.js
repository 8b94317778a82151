// A maze with a search drawn over it, which can be zoomed, panned and asked about any cell.
import { button, clamp, element, freshPen, themed } from "../dom.js";
import { Camera } from "./camera.js";
import { listen } from "./gestures.js";
import { GroundImage } from "./ground.js";
import { Painter, mapArea } from "./painter.js";
import { factsOf, keysFor, termsFor } from "./words.js";

/** @import { Line, Maze } from "../data.js" */
/** @import { Replay } from "../replay.js" */
/** @import { View } from "../lesson.js" */

/** @implements {View} */
export class MazeView {
  canvas = element("canvas");
  encore = 0;
  /** @type {(state: number) => void} */
  onPoint = () => {};
  /** @type {import("./gestures.js").Editor | undefined} */
  editor;
  /** @type {Line | undefined} In the playground, the route is drawn until the search begins. */
  answer;
  /** @type {{replay: Replay, frontier: string, time: number} | undefined} */
  #search;
  #pointed = -1;
  #isLane;
  #tip = element("div", "tip");
  #legend = element("ul", "legend");
  #frame = 0;

  /**
   * @param {Maze} maze
   * @param {{camera: Camera, ground: GroundImage}} [shared] Among the lanes of a race, which have no rulers or legend.
   */
  constructor(maze, shared) {
    this.maze = maze;
    this.terms = termsFor(maze);
    this.#isLane = Boolean(shared);
    this.ground = shared?.ground ?? new GroundImage(maze.ground);
    this.camera = shared?.camera ?? new Camera(maze);
    this.camera.watchers.add(() => this.drawSoon());
    this.canvas.tabIndex = 0;
    this.canvas.role = "application";
    this.canvas.ariaLabel = "The maze. The arrow keys move a cursor, and + and − zoom.";
    this.#tip.role = "status";
    this.element = element("div", "maze", element("div", "frame", this.canvas, this.#tip));
    const zooms = element(
      "div",
      "buttons",
      button("−", "Zoom out", () => this.camera.zoomBy(1 / 2, this.lens)),
      button("+", "Zoom in", () => this.camera.zoomBy(2, this.lens)),
      button("Fit", "Show the whole maze", () => this.camera.fit()),
    );
    if (!shared) this.element.append(element("div", "under", this.#legend, zooms));
    listen(this);
  }

  get lens() {
    return this.camera.lensFor(mapArea(this.maze, this.canvas.clientWidth, this.canvas.clientHeight, !this.#isLane));
  }

  /** The camera stays where it is if the size is the same. @param {Maze} maze */
  replace(maze) {
    const { rows, cols, ground } = maze;
    if (ground !== this.ground.ground) this.ground = new GroundImage(ground);
    const isResized = rows !== this.maze.rows || cols !== this.maze.cols;
    this.maze = maze;
    this.terms = termsFor(maze);
    if (!isResized) return;
    this.#pointed = -1;
    Object.assign(this.camera, { rows, cols }).fit();
  }

  /** @type {View["follow"]} */
  follow(replay, frontier) {
    this.#search = { replay, frontier, time: 0 };
    this.#legend.replaceChildren(...keysFor(this.maze, replay.trace.algorithm));
  }

  /** @param {number} time */
  show(time) {
    if (this.#search) this.#search.time = time;
    this.#draw();
  }

  /** @type {View["point"]} */
  point(state, reveal = false) {
    if (state === this.#pointed && !reveal) return;
    this.#pointed = state;
    const [row, col] = [Math.floor(state / this.maze.cols), state % this.maze.cols];
    const { firstRow, firstCol, endRow, endCol } = this.lens;
    const isWellInSight = row > firstRow && row < endRow - 1 && col > firstCol && col < endCol - 1;
    if (reveal && state >= 0 && !isWellInSight) this.camera.lookAt([row + 0.5, col + 0.5]);
    this.drawSoon();
  }

  /** @param {number} state */
  pointAndTell(state, reveal = false) {
    if (state !== this.#pointed) this.onPoint(state);
    this.point(state, reveal);
  }

  /** A row and a column with fractions, counted from the map's corner. @param {number[]} pixel */
  placeAt([x, y]) {
    const { lens } = this;
    return [(y - lens.y) / lens.cell, (x - lens.x) / lens.cell];
  }

  /**
   * The cell under a pixel of the canvas. Off the map it is -1, or else the nearest. A start or a goal that is drawn
   * larger than its cell is found anywhere under its mark.
   * @param {number[]} pixel
   */
  stateAt([x, y], orNearest = false) {
    const { left, top, right, bottom, cell } = this.lens;
    const { rows, cols, starts, goals } = this.maze;
    const [row, col] = this.placeAt([x, y]);
    const reach = 7 / cell;
    const isUnder = (/** @type {number} */ end) =>
      Math.hypot(Math.floor(end / cols) + 0.5 - row, (end % cols) + 0.5 - col) < reach;
    const end = orNearest || reach < 1 ? undefined : (starts.find(isUnder) ?? goals.find(isUnder));
    if (end !== undefined) return end;
    if (!orNearest && (x < left || x >= right || y < top || y >= bottom)) return -1;
    return clamp(Math.floor(row), 0, rows - 1) * cols + clamp(Math.floor(col), 0, cols - 1);
  }

  drawSoon() {
    this.#frame ||= requestAnimationFrame(() => this.#draw());
  }

  /** The whole maze at this moment, on a canvas of its own. */
  picture() {
    const { rows, cols } = this.maze;
    const cell = clamp(1200 / Math.max(rows, cols), 1, 80);
    const [left, top, right, bottom] = mapArea(this.maze, 0, 0, true);
    const [width, height] = [left + cols * cell - right, top + rows * cell - bottom];
    const canvas = element("canvas");
    const pen = freshPen(canvas, width, height, 1);
    pen.fillStyle = themed("paper");
    pen.fillRect(0, 0, canvas.width, canvas.height);
    const painter = new Painter(pen, this.maze, new Camera(this.maze).lensFor(mapArea(this.maze, width, height, true)));
    painter.paint(this.ground, this.#search, this.answer, -1);
    painter.rulers();
    return canvas;
  }

  #draw() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    const painter = new Painter(freshPen(this.canvas), this.maze, this.lens);
    painter.paint(this.ground, this.#search, this.answer, this.#pointed);
    if (!this.#isLane) painter.rulers();
    this.canvas.style.touchAction = this.editor || this.camera.zoom > 1 ? "none" : "pan-y";
    this.#showTip(painter);
  }

  /** It stands beside the cell, on whichever side has more room. @param {Painter} painter */
  #showTip(painter) {
    const tip = this.#tip;
    tip.hidden = this.#pointed < 0 || !painter.isInSight(this.#pointed);
    if (tip.hidden) return;
    const lines = factsOf(this.maze, this.#pointed, this.#search);
    if (tip.textContent !== lines.join("")) tip.replaceChildren(...lines.map((line) => element("p", "", line)));
    const [x, y] = painter.centre(this.#pointed);
    const gap = painter.lens.cell / 2 + 8;
    /** @type {(at: number, size: number, room: number) => string} */
    const beside = (at, size, room) => `${clamp(at < room / 2 ? at + gap : at - gap - size, 0, room - size)}px`;
    tip.style.left = beside(x, tip.offsetWidth, this.canvas.clientWidth);
    tip.style.top = beside(y, tip.offsetHeight, this.canvas.clientHeight);
  }
}
