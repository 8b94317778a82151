// A comparison: the searches side by side, and a table of their results.
import { byId, counted, element, figure, rem, tableRow } from "./dom.js";
import { Camera } from "./maze/camera.js";
import { GroundImage } from "./maze/ground.js";
import { MazeView } from "./maze/view.js";
import { spaced } from "./player.js";
import { scriptOf } from "./pseudocode.js";
import { Board } from "./puzzle/board.js";
import { MoveList, Moves } from "./puzzle/moves.js";
import { PuzzleView } from "./puzzle/view.js";
import { Replay } from "./replay.js";

/** @import { Problem, Puzzle, Trace, Trial } from "./data.js" */
/** @import { Show } from "./player.js" */

/** @type {Record<string, string>} */
const shortNames = {
  dfs: "Depth-first",
  bfs: "Breadth-first",
  bidirectional: "Bidirectional",
  dijkstra: "Dijkstra",
  astar: "A*",
  ida: "IDA*",
  auto: "The fastest",
};

/**
 * @param {Trial[]} trials
 * @param {Map<string, HTMLElement>} switches By algorithm, for those that have a lane.
 */
function resultsOf(trials, switches) {
  const hasCosts = trials.some(({ length, cost }) => length !== cost);
  const byAlgorithm = trials
    .filter((trial) => trial.comparesAlgorithms)
    .map(({ algorithm, status, wasStopped, cost, optimal, expanded, time }) => {
      const answer = status === "found" ? figure(cost) + (optimal ? "" : " ?") : wasStopped ? "stopped" : "none";
      const row = tableRow("", ["", answer, figure(expanded), time]);
      row.cells[0].append(element("label", "", switches.get(algorithm) ?? "", shortNames[algorithm]));
      return row;
    });
  const bySet = trials
    .filter((trial) => trial.comparesVisitedSets)
    .map(({ visited, wasStopped, probes, time, memory }) =>
      tableRow("", [wasStopped ? `${visited}, stopped` : visited, figure(probes), time, memory]),
    );
  return [
    element("h2", "", "Algorithms"),
    element(
      "table",
      "",
      tableRow("", ["lane", hasCosts ? "cost" : "length", "expanded", "time"], "th"),
      ...byAlgorithm,
    ),
    element("p", "note", "An answer with ? is not proven shortest. The fastest method has no steps to show."),
    element("h2", "", "Visited sets, under breadth-first search"),
    element("table", "", tableRow("", ["set", "probes", "time", "memory"], "th"), ...bySet),
  ];
}

/** The start, the goal and the moves between them. @param {Puzzle} puzzle */
function answerTo(puzzle) {
  const moves = new Moves(puzzle);
  const board = new Board(puzzle);
  const list = new MoveList((made) => showAfter(made));
  /** @param {number} made */
  const showAfter = (made) => {
    board.show(moves.boardAfter(made), moves.boardAfter(Math.max(0, made - 1)));
    list.show(moves, made);
  };
  showAfter(0);
  const boards = element("div", "boards", element("figure", "", board.element, "start"), Board.ofGoal(puzzle));
  return [element("h2", "", `The answer: ${counted(moves.length, "move")}`), boards, list.element];
}

/**
 * The number of columns that makes the lanes' pictures largest.
 * @param {number} lanes
 * @param {number} aspect A picture's width over its height.
 */
function bestColumns(lanes, aspect) {
  const { clientWidth, clientHeight } = byId("lanes");
  const [frame, words] = [1.5 * rem(), 5.5 * rem()];
  /** @param {number} columns */
  const widthWith = (columns) =>
    Math.min(clientWidth / columns - frame, (clientHeight / Math.ceil(lanes / columns) - words) * aspect);
  const mostColumns = Math.max(1, Math.min(lanes, Math.floor(clientWidth / (10 * rem()))));
  let best = 1;
  for (let columns = 2; columns <= mostColumns; columns++) if (widthWith(columns) > widthWith(best)) best = columns;
  return best;
}

/**
 * Time counts states taken from the frontier, so that it means the same for every search.
 * @param {Problem} problem
 * @param {Trace[]} traces
 * @param {Trial[]} trials
 * @returns {Show}
 */
export function race(problem, traces, trials) {
  // The mazes zoom and pan together.
  const shared =
    problem.kind === "maze" ? { camera: new Camera(problem), ground: new GroundImage(problem.ground) } : undefined;
  let now = 0;
  const lanes = traces.map((trace) => {
    const replay = new Replay(trace);
    const { name, frontier } = scriptOf(trace.algorithm, problem);
    const view = problem.kind === "maze" ? new MazeView(problem, shared) : new PuzzleView(problem, true);
    view.follow(replay, frontier);
    const note = element("p", "note");
    const section = element("section", "", element("h2", "", name), view.element, note);
    const chosen = Object.assign(element("input"), { type: "checkbox", checked: true });
    chosen.addEventListener("change", () => show.goTo?.(now));
    const trial = trials.find((each) => each.comparesAlgorithms && each.algorithm === trace.algorithm);
    return { replay, view, note, section, chosen, verdict: trial?.verdict ?? "" };
  });
  byId("lanes").replaceChildren(...lanes.map(({ section }) => section));
  byId("results").replaceChildren(
    ...resultsOf(trials, new Map(lanes.map(({ replay, chosen }) => [replay.trace.algorithm, chosen]))),
    ...(problem.kind === "puzzle" && problem.moves ? answerTo(problem) : []),
  );

  const finishes = lanes.map(({ replay }) => replay.takes.length).sort((a, b) => a - b);
  const end = finishes.at(-1) ?? 0;
  const stops = finishes.flatMap((finish, i) => spaced(finishes[i - 1] ?? 0, finish, 40));
  /** @type {Show} */
  const show = {
    screen: "race",
    end,
    strides: [{ name: "state" }, { name: "stretch", stops }, { name: "finish", stops: finishes }],
    stride: end <= 300 ? 0 : 1,
    showAt(time) {
      now = time;
      const running = lanes.filter(({ section, chosen }) => !(section.hidden = !chosen.checked));
      const columns = bestColumns(running.length, problem.kind === "maze" ? problem.cols / problem.rows : 1.5);
      byId("lanes").style.gridTemplateColumns = `repeat(${columns}, minmax(0, 1fr))`;
      for (const { replay, note, verdict } of running) {
        const ending = replay.trace.cut ? `Recorded only this far. ${verdict}` : verdict;
        note.textContent = note.title =
          time >= replay.takes.length ? ending : `${counted(time, "state")} taken so far.`;
      }
      for (const { replay, view } of running) view.show(replay.takes[time] ?? replay.end, -1);
      return `Each search has had ${counted(time, "turn")} to take a state from its frontier.`;
    },
  };
  return show;
}
