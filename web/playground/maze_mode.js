// The playground on a maze: the route follows each edit at once, and its search is then recorded for the viewer.
import { Terrain, unpack } from "../viewer/data.js";
import { byId } from "../viewer/dom.js";
import { lesson } from "../viewer/lesson.js";
import { MazeView } from "../viewer/maze/view.js";
import { race } from "../viewer/race.js";
import { announce } from "../viewer/shows.js";
import { Brushes } from "./brushes.js";
import { MazeDialogs } from "./maze_dialogs.js";
import { mazeText } from "./problems.js";
import { Settings } from "./settings.js";
import { complain } from "./status.js";
import { cancelLongWork, quick, work } from "./workers.js";

/** @import { Maze, Trace } from "../viewer/data.js" */
/** @import { Player } from "../viewer/player.js" */
/** @import { History } from "./history.js" */
/** @import { MazeProblem } from "./problems.js" */

// Recording the search of a larger maze would hold up the next edit, so that waits to be asked for.
const mostCellsAlwaysRecorded = 70_000;

const invitation = "Draw walls or drag an end, and the route follows.";

/**
 * The maze as the viewer takes it, before the engine has described it.
 * @param {MazeProblem} maze
 * @returns {Maze}
 */
function outlineOf({ ground, starts, goals, rooms, settings }) {
  const { moves, stepCost } = settings;
  const facts = {
    nearest: -1,
    xy: false,
    diagonals: moves,
    stepCost,
    stepsCostTheSame: moves === "none" && !ground.weights,
    isReweighed: false,
  };
  return { kind: "maze", rows: ground.rows, cols: ground.cols, ground, starts, goals, rooms, ...facts };
}

/**
 * A search that has not begun, which keeps the panels in place while the maze is edited.
 * @param {MazeProblem} maze
 * @returns {Trace}
 */
function emptyTrace(maze) {
  const plainest = outlineOf(maze).stepsCostTheSame ? "bfs" : "dijkstra";
  const algorithm = maze.settings.algorithm === "auto" ? plainest : maze.settings.algorithm;
  const [none, noCosts] = [new Int32Array(), new Float64Array()];
  const events = { kinds: new Uint8Array(), states: none, ids: none, predecessors: none, g: noCosts, h: noCosts };
  const visited = algorithm === "ida" ? "none" : maze.settings.visited;
  return {
    algorithm,
    visited,
    status: "found",
    cut: false,
    ...events,
    path: none,
    meeting: 0,
    boards: new Uint16Array(),
    lookups: [],
  };
}

export class MazeMode {
  form = new Settings("maze-settings", (settings) => this.#change({ settings }));
  dialogs = new MazeDialogs(
    () => this.#maze,
    (maze) => this.#history().commit({ kind: "maze", maze }),
  );
  #player;
  #history;
  /** @type {MazeView | undefined} */
  #view;
  /** @type {Brushes | undefined} */
  #brushes;
  /** @type {MazeProblem | null} The latest that has yet to be routed. */
  #unrouted = null;
  #isRouting = false;

  /**
   * @param {Player} player
   * @param {() => History} history
   */
  constructor(player, history) {
    this.#player = player;
    this.#history = history;
    for (const button of byId("brushes").querySelectorAll("button"))
      button.addEventListener("click", () => this.#choose(button.value));
    byId("cost").addEventListener("input", () => this.#choose("cost"));
    byId("rules").addEventListener("click", () => /** @type {HTMLDialogElement} */ (byId("rules-dialog")).showModal());
    byId("compare-mazes").addEventListener("click", () =>
      this.#change({ view: this.#maze.view === "race" ? "lesson" : "race" }),
    );
    byId("record").addEventListener("click", () => this.#record(this.#maze));
  }

  show() {
    const maze = this.#maze;
    const hasSteps = maze.settings.moves !== "any";
    const isRecordedAtOnce = maze.view === "race" || maze.ground.cells.length <= mostCellsAlwaysRecorded;
    this.form.show(maze.settings);
    byId("compare-mazes").ariaPressed = String(maze.view === "race");
    byId("compare-mazes").toggleAttribute("disabled", !hasSteps);
    byId("record").hidden = !hasSteps || isRecordedAtOnce;
    const later = isRecordedAtOnce ? "" : "Press Record to step through its search.";
    this.#sketch(maze, `${invitation} ${hasSteps ? later : "At any angle it has no steps to show."}`);
    this.#markBrush();
    if (hasSteps && isRecordedAtOnce) this.#record(maze);
  }

  /** The user has cancelled the long work, so what waited for it is no longer wanted. */
  giveUp() {
    if (this.#maze.view === "race" && this.#player.show?.screen !== "race")
      this.#history().amend({ maze: { ...this.#maze, view: "lesson" } });
    else if (this.#player.show?.end === 0 && this.#maze.settings.moves !== "any") byId("record").hidden = false;
  }

  /** @returns {[string, string]} A file's name and its content. */
  text() {
    return ["maze.txt", mazeText(this.#maze)];
  }

  picture() {
    return /** @type {MazeView} */ (this.#view).picture();
  }

  get #maze() {
    return this.#history().state.maze;
  }

  get #isShown() {
    return this.#history().state.kind === "maze";
  }

  /** @param {Partial<MazeProblem>} changes */
  #change(changes) {
    this.#history().commit({ maze: { ...this.#maze, ...changes } });
  }

  /** @param {string} brush */
  #choose(brush) {
    if (this.#brushes) this.#brushes.brush = brush;
    this.#markBrush();
    if (this.#maze.view === "race") this.#change({ view: "lesson" });
  }

  #markBrush() {
    for (const button of byId("brushes").querySelectorAll("button"))
      button.ariaPressed = String(button.value === this.#brushes?.brush);
  }

  /** @param {Maze} maze */
  #viewOf(maze) {
    if (!this.#view) {
      this.#view = new MazeView(maze);
      this.#view.editor = this.#brushes = new Brushes(this.#view, {
        maze: () => this.#maze,
        // Centring a picture's route takes too long to follow the pointer.
        sketch: (draft) => this.#sketch({ ...draft, isPicture: false }, invitation),
        finish: (draft) => (draft ? this.#change(draft) : this.show()),
      });
    }
    if (maze.rows !== this.#view.maze.rows || maze.cols !== this.#view.maze.cols) this.#view.answer = undefined;
    this.#view.replace(maze);
    return this.#view;
  }

  /**
   * @param {Maze} maze
   * @param {Trace} trace
   * @param {string} opening
   */
  #teach(maze, trace, opening) {
    const show = lesson(maze, trace, this.#viewOf(maze));
    const { showAt } = show;
    show.showAt = (time, before) => {
      const sentence = showAt(time, before);
      return time > 0 || trace.status === "blocked_start" ? sentence : opening;
    };
    this.#player.load(show);
  }

  /**
   * @param {MazeProblem} maze
   * @param {string} opening
   */
  #sketch(maze, opening) {
    cancelLongWork();
    byId("lesson").classList.toggle("bare", maze.settings.moves === "any");
    this.#teach(outlineOf(maze), emptyTrace(maze), opening);
    this.#unrouted = maze;
    if (!this.#isRouting) this.#route();
  }

  /** Edits that come faster than their routes are passed over, but for the last. */
  async #route() {
    const view = /** @type {MazeView} */ (this.#view);
    this.#isRouting = true;
    for (let maze; (maze = this.#unrouted);) {
      this.#unrouted = null;
      const answer = await quick.ask("answerMaze", maze).catch((error) => {
        if (!this.#unrouted && this.#isShown) complain(error);
        return { status: "refused", verdict: "These rules do not suit this maze.", line: undefined, nearest: false };
      });
      if (!this.#isShown || maze.ground.cols !== view.maze.cols || maze.ground.rows !== view.maze.rows) continue;
      const end = { blocked_start: maze.starts[0], blocked_goal: maze.goals[0] }[answer.status];
      const isTooNear = end !== undefined && maze.ground.cells[end] === Terrain.floor;
      if (isTooNear)
        answer.verdict = `The ${answer.status.slice("blocked_".length)} is nearer to a wall than the rules allow.`;
      if (this.#player.show?.screen === "lesson") announce(answer);
      view.answer = answer.line;
      const [row, col] = answer.line?.points.at(-1) ?? [];
      if (answer.nearest) view.maze.nearest = row * view.maze.cols + col;
      view.drawSoon();
    }
    this.#isRouting = false;
  }

  /** @param {MazeProblem} maze */
  async #record(maze) {
    try {
      const page = unpack(await work(maze.view === "race" ? "Comparing" : "Recording the search", "pageOfMaze", maze));
      const described = {
        .../** @type {Maze} */ (page.problem),
        ground: maze.ground,
        starts: maze.starts,
        goals: maze.goals,
      };
      byId("record").hidden = true;
      if (page.status === "found" || maze.view === "race") announce(page);
      if (maze.view === "race") this.#player.load(race(described, page.searches, page.trials));
      else this.#teach(described, page.searches[0], `${invitation} Press Play to see the search.`);
    } catch (error) {
      complain(error);
    }
  }
}
