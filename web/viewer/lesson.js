// One search, step by step: the problem, the pseudocode, the frontier and the visited sets.
import { byId, element, figure, mount } from "./dom.js";
import { FrontierTable } from "./frontier_table.js";
import { spaced } from "./player.js";
import { isInformed, notesOn, scriptOf } from "./pseudocode.js";
import { Replay } from "./replay.js";
import { momentAt, sentenceAt } from "./sentences.js";
import { VisitedPanel } from "./visited/panel.js";

/** @import { Problem, Trace } from "./data.js" */
/** @import { Show, Stride } from "./player.js" */
/** @import { Terms } from "./sentences.js" */

/**
 * A maze or a puzzle, as a lesson or a race draws it.
 * @typedef {object} View
 * @property {HTMLElement} element
 * @property {Terms} terms
 * @property {(replay: Replay, frontier: string) => void} follow
 * @property {(time: number, before: number) => string | void} show It gives the sentence for a time after the search.
 * @property {number} encore How many such times there are.
 * @property {(state: number, reveal?: boolean) => void} point Marks a state, or with -1 none.
 * @property {(state: number) => void} onPoint
 * @property {(time: number) => void} [goTo]
 */

/**
 * A short search goes an event at a time, and a longer one by states, by layers or by hundredths.
 * @param {Replay} replay
 * @param {number} end
 */
function stridesFor(replay, end) {
  const { events, takes } = replay;
  /** @type {(name: string, ends: number[], tracing: number) => Stride} */
  const stride = (name, ends, tracing) => ({
    name,
    stops: [
      ...ends,
      events,
      ...spaced(events, replay.end, tracing),
      ...spaced(replay.end, end, Math.max(tracing, 100)),
    ],
  });
  const layers = replay.layerEnds();
  const strides = [{ name: "event" }, stride("state", takes, Infinity)];
  const hasLayers = layers.length > 0 && layers.length < takes.length / 2;
  if (hasLayers) strides.push(stride("layer", layers, 40));
  if (takes.length > 500)
    strides.push(
      stride(
        "1%",
        spaced(0, takes.length - 1, 100).map((i) => takes[i]),
        20,
      ),
    );
  const areLayersApt = hasLayers && layers.length >= 15 && layers.length <= 2000;
  return { strides, stride: events <= 2000 ? 0 : takes.length <= 500 ? 1 : areLayersApt ? 2 : strides.length - 1 };
}

/**
 * @param {Problem} problem
 * @param {Trace} trace
 * @param {View} view
 * @returns {Show}
 */
export function lesson(problem, trace, view) {
  const replay = new Replay(trace);
  const script = scriptOf(trace.algorithm, problem);
  const lines = script.lines.map(([text]) => element("li", "", text));
  byId("algorithm").textContent = script.name;
  byId("code").replaceChildren(...lines);
  byId("notes").textContent = notesOn(trace, problem).join(" ");
  const mostCellsWithShortNumbers = 1000;
  byId("lesson").classList.toggle(
    "long-rows",
    isInformed(trace.algorithm) && problem.rows * problem.cols > mostCellsWithShortNumbers,
  );
  mount("view", view.element);
  view.follow(replay, script.frontier);
  const table = new FrontierTable(replay, script.frontier, view.terms, (state, reveal) => view.point(state, reveal));
  view.onPoint = (state) => table.point(state);
  const visited = new VisitedPanel(problem, replay, view.terms);

  const end = replay.end + view.encore;
  const cutShort = `The recording is cut short after ${figure(replay.events)} events.`;
  /** @type {Show} */
  const show = {
    screen: "lesson",
    end,
    ...stridesFor(replay, end),
    notice: trace.cut ? cutShort + (trace.path.length > 0 ? " The answer is whole." : "") : "",
    showAt(time, before) {
      const moment = time > replay.end ? "" : momentAt(replay, time);
      const lit = script.lines.map(([, moments]) => moment !== "" && moments.split(" ").includes(moment));
      lines.forEach((line, i) => line.classList.toggle("lit", lit[i]));
      byId("line").textContent = script.lines.flatMap(([text], i) => (lit[i] ? [text.trim()] : [])).join(" ");
      table.show(time);
      visited.show(time, before);
      return view.show(time, before) ?? sentenceAt(replay, time, script.frontier, view.terms);
    },
  };
  view.goTo = (time) => show.goTo?.(time);
  return show;
}
