// What has just happened in a search, in words.
import { Kind } from "./data.js";
import { counted, figure } from "./dom.js";
import { isInformed } from "./pseudocode.js";

/** @import { Replay } from "./replay.js" */

/**
 * How a problem's states and costs are written.
 * @typedef {object} Terms
 * @property {(state: number) => string} nameOf
 * @property {number} unit What a cost of 1 in the trace is to the reader.
 * @property {boolean} stopsShort The search is for the nearest cell to a goal that cannot be reached.
 */

/**
 * The name by which the pseudocode knows a moment.
 * @param {Replay} replay
 * @param {number} time
 */
export function momentAt(replay, time) {
  if (time === 0) return "ready";
  if (time > replay.events) return "back";
  if (time === replay.events && replay.trace.status === "found" && !replay.trace.cut) return "goal";
  const kind = replay.kind(time - 1);
  return kind === Kind.reached && replay.parentOf[time - 1] === time - 1 ? "start" : Object.keys(Kind)[kind];
}

/**
 * @param {Replay} replay
 * @param {{from: number, to: number, newest: number}} traced
 * @param {Terms} terms
 */
function ofTracing({ trace }, { from, to, newest }, { nameOf, stopsShort }) {
  const { path, meeting, cut } = trace;
  const name = nameOf(path[newest]);
  const whole = to - from + 1 === path.length ? " The whole answer has been read." : "";
  if (from === to) {
    if (meeting < path.length - 1) return `The answer is read from ${name}, where the two sides met.`;
    return `The answer is read backwards, from ${stopsShort ? "the nearest cell to the goal" : "the goal"}, ${name}.`;
  }
  if (newest > meeting) {
    const end = newest === path.length - 1 ? `, which is the ${stopsShort ? "end" : "goal"}` : "";
    return `On the goal's side, ${nameOf(path[newest - 1])} leads on to ${name}${end}.${whole}`;
  }
  const link = cut ? `Before ${nameOf(path[newest + 1])} comes` : `The predecessor of ${nameOf(path[newest + 1])} is`;
  return `${link} ${name}${newest === 0 ? ", which is the start" : ""}.${whole}`;
}

/**
 * @param {Replay} replay
 * @param {number} time
 * @param {string} frontier "queue", "stack" or "heap".
 * @param {Terms} terms
 */
export function sentenceAt(replay, time, frontier, terms) {
  const { algorithm, states, ids, g, h, cut, status } = replay.trace;
  const { nameOf, unit, stopsShort } = terms;
  if (replay.events === 0 && status.startsWith("blocked"))
    return `The ${status === "blocked_start" ? "start" : "goal"} is blocked, so there is nothing to search.`;
  if (time === 0) return "Nothing has been reached yet. Press Play, or step forward.";
  const traced = replay.tracedAt(time);
  if (traced) return ofTracing(replay, traced, terms);
  if (time === replay.events && cut) return "The recording is cut short here, but the search went on.";
  if (time === replay.events && status !== "found") {
    const wasStopped = status.endsWith("limit") || status === "cancelled";
    return wasStopped
      ? "The search stops here, at its budget."
      : `The ${frontier} is empty, so there is no way to the goal.`;
  }

  const event = time - 1;
  const name = nameOf(states[event]);
  const entry = replay.entryOf[event];
  const backward = replay.isBackward(event);
  const queue = algorithm === "bidirectional" ? `${backward ? "goal" : "start"}'s ${frontier}` : frontier;
  const informed = isInformed(algorithm);
  const cost = (/** @type {number} */ amount) => figure(amount * unit);
  /** The sum that gives the g of the neighbour being judged. */
  const sum = () => {
    const before = g[replay.entryOf[replay.takeAt(time)]] ?? 0;
    return `g = ${cost(before)} + ${cost(g[event] - before)} = ${cost(g[event])}`;
  };
  /** @param {number} at */
  const estimate = (at) => `f = g + h = ${cost(g[at])} + ${cost(h[at])} = ${cost(replay.f(at))}`;
  const costs = () => (informed ? `${sum()} and ${estimate(event)}` : sum());
  switch (momentAt(replay, time)) {
    case "start":
      return `The ${backward ? "goal" : "start"}, ${name}, goes in the ${queue}${informed ? `, with ${estimate(event)}` : ""}.`;
    case "goal":
      if (algorithm !== "bidirectional")
        return `${name} is taken, and it is ${stopsShort ? "the nearest cell to the goal that can be reached" : "the goal"}.`;
      return frontier === "heap"
        ? "The two sides have met, and no later meeting can be cheaper, so the search stops."
        : "The two sides have met, so the search stops.";
    case "taken":
      if (frontier === "heap")
        return `${name} is taken from the ${queue}, because its ${informed ? estimate(entry) : `g = ${cost(g[entry])}`} is the least.`;
      return `${name} is taken from the ${frontier === "queue" ? "head" : "top"} of the ${queue}, ${informed ? "with g =" : "at depth"} ${cost(g[entry])}.`;
    case "reached": {
      const place = frontier === "heap" || informed ? `with ${costs()}` : `as entry ${figure(ids[event])}`;
      const link = backward ? "it leads on to" : "its predecessor is";
      return `${name} is new: it joins the ${queue} ${place}, and ${link} ${nameOf(states[replay.parentOf[event]])}.`;
    }
    case "improved": {
      const old = g[replay.entryFor(states[event], event, backward)];
      return `${name} had g = ${cost(old)}. This way is cheaper, so it joins the ${queue} again with ${costs()}.`;
    }
    case "repeated":
      if (algorithm === "ida") return `${name} is already on this path, so it is skipped.`;
      if (frontier === "heap" && g[event] > 0)
        return `${name} already has g = ${cost(g[entry])}. This way has ${sum()}, which is no cheaper, so it is skipped.`;
      return `${name} was seen before, as entry ${figure(ids[event])}, so it is skipped.`;
    case "pruned":
      return `${name} has ${estimate(event)}, which is over the bound of ${cost(h[replay.iterationAt(time)])}, so it is skipped.`;
    case "deepened":
      return `A pass begins from the start, with a bound of ${cost(h[event])}.`;
    default: {
      const fresh = replay.verdictsAt(time).filter((verdict) => replay.kind(verdict) === Kind.reached).length;
      return `${name} is done: it gave ${counted(fresh, "new state")}.`;
    }
  }
}
