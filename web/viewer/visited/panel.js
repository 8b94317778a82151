// The four visited sets side by side, each answering the search's latest question.
import { Kind } from "../data.js";
import { byId, counted, element, figure, freshPen } from "../dom.js";
import { countBelow } from "../replay.js";
import { drawArray, drawHashTable, drawRankedTable, drawTree } from "./pictures.js";

/** @import { Problem } from "../data.js" */
/** @import { Replay } from "../replay.js" */
/** @import { Terms } from "../sentences.js" */

const sets = [
  { name: "linear", kind: "array", draw: drawArray, how: "It is compared with each entry in turn." },
  {
    name: "ordered",
    kind: "tree",
    draw: drawTree,
    how: "Each entry sends it left or right, and a few more probes settle it.",
  },
  { name: "hashed", kind: "table", draw: drawHashTable, how: "Its hash picks a group of eight slots." },
  { name: "ranked", kind: "table", draw: drawRankedTable, how: "Every possible state has a place of its own." },
];

// The probes of a look-up are played at one rate in all four sets, which is quicker if the array has many.
const millisecondsAProbe = 70;
const mostMilliseconds = 900;

let frame = 0;

/** @param {Problem} problem */
function possibleStates({ kind, rows, cols }) {
  const mostRankedCells = 20;
  if (kind === "maze") return BigInt(rows * cols);
  let boards = 1n;
  for (let tiles = 2; tiles <= Math.min(rows * cols, mostRankedCells); tiles++) boards *= BigInt(tiles);
  return boards;
}

export class VisitedPanel {
  #replay;
  #terms;
  #places;
  #events;
  #cards;

  /**
   * @param {Problem} problem
   * @param {Replay} replay
   * @param {Terms} terms
   */
  constructor(problem, replay, terms) {
    const { visited, lookups } = replay.trace;
    this.#replay = replay;
    this.#terms = terms;
    this.#places = possibleStates(problem);
    this.#events = lookups.map(({ event }) => event);
    this.#cards = sets.map(({ name, kind, how }) => {
      const [canvas, count] = [element("canvas"), element("p", "count")];
      const heading = element("h3", "", `${name} `, element("span", "", name === visited ? "in use" : kind));
      const card = element("figure", name === visited ? "chosen" : "", heading, element("div", "frame", canvas), count);
      card.title = canvas.ariaLabel = how;
      return { card, canvas, count };
    });
    byId("sets").replaceChildren(...this.#cards.map(({ card }) => card));
    byId("sets").hidden = byId("probe").hidden = visited === "none";
  }

  /**
   * @param {number} time
   * @param {number} before
   */
  show(time, before) {
    cancelAnimationFrame(frame);
    const { lookups, states, ids, visited } = this.#replay.trace;
    const latest = countBelow(this.#events, time) - 1;
    const lookup = lookups[latest];
    if (!lookup) {
      const idle = "Before a state joins the frontier, the search looks for it here.";
      byId("question").textContent = visited === "none" ? "IDA* has none. It remembers only its present path." : idle;
      this.#cards.forEach(({ canvas, count }, i) => {
        freshPen(canvas);
        count.textContent = sets[i].how;
        count.className = "how";
      });
      return;
    }

    const { event } = lookup;
    const isNew = this.#replay.kind(event) === Kind.reached;
    const answer = isNew ? `No: it becomes entry ${figure(ids[event])}.` : `Yes: entry ${figure(ids[event])}.`;
    let isSample = false;
    for (let later = event + 1; later < Math.min(time, this.#replay.events) && !isSample; later++)
      isSample = this.#replay.kind(later) <= Kind.improved;
    const sample = isSample ? " (In a long search, only a sample of the look-ups is drawn.)" : "";
    byId("question").textContent =
      `Is ${this.#terms.nameOf(states[event])} among the ${figure(lookup.size)} seen? ${answer}${sample}`;
    const serves = (/** @type {number} */ i) => sets[i].name !== "ranked" || lookup.rank !== null;
    this.#cards.forEach(({ count }, i) => {
      count.className = "count";
      if (!serves(i)) return count.replaceChildren("Too many boards to rank.");
      count.replaceChildren(
        element("b", "", counted(lookup.probes[i], "probe")),
        ` ${figure(lookup.totals[i])} in all`,
      );
    });

    const subject = { ...lookup, id: ids[event], isNew, places: this.#places };
    /** @param {number} probes How many each set has made so far. */
    const draw = (probes) =>
      this.#cards.forEach(({ canvas }, i) => {
        const pen = freshPen(canvas);
        const made = Math.min(probes, lookup.probes[i]);
        if (serves(i))
          sets[i].draw(
            { pen, width: canvas.clientWidth, height: canvas.clientHeight },
            subject,
            made,
            probes >= lookup.probes[i],
          );
      });
    const most = Math.max(...lookup.probes);
    const isPlayed = time === before + 1 && event === before && !matchMedia("(prefers-reduced-motion)").matches;
    const [began, duration] = [performance.now(), Math.min(most * millisecondsAProbe, mostMilliseconds)];
    const tick = () => {
      const share = isPlayed ? (performance.now() - began) / duration : 1;
      draw(Math.max(1, Math.ceil(most * share)));
      if (share < 1) frame = requestAnimationFrame(tick);
    };
    tick();
  }
}
