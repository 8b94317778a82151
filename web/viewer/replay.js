// A trace, indexed so that any moment of it can be shown without playing up to it.
//
// Time counts the events that have happened. After the last, each further step follows one
// predecessor along the answer. An entry is one stay of a state in the frontier, and is known
// by the event that began it.
import { Kind } from "./data.js";

/** @import { Trace } from "./data.js" */

/**
 * How many of the sorted numbers are less than the limit.
 * @param {ArrayLike<number>} sorted
 * @param {number} limit
 */
export function countBelow(sorted, limit) {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

export class Replay {
  /** @param {Trace} trace */
  constructor(trace) {
    const events = trace.kinds.length;
    this.trace = trace;
    this.events = events;
    this.end = events + trace.path.length;
    /** @type {number[]} The events that take an entry. */
    this.takes = [];
    /** @type {number[]} Those that begin an iteration of IDA*. */
    this.deepenings = [];
    /** For an event, the entry that it is about, or -1. */
    this.entryOf = new Int32Array(events).fill(-1);
    /** For an entry, its predecessor's entry; a start's is itself. */
    this.parentOf = new Int32Array(events);
    /** For an entry, the event that takes or replaces it. */
    this.leavesAt = new Int32Array(events).fill(2 ** 31 - 1);
    this.entries = this.index();
  }

  /** Returns the entries. */
  index() {
    const entries = [];
    const { ids, predecessors } = this.trace;
    /** @type {number[][]} By side and id. */
    const latest = [[], []];
    for (let event = 0; event < this.events; event++) {
      const kind = this.kind(event);
      const known = latest[Number(this.isBackward(event))];
      if (kind === Kind.improved || kind === Kind.taken) {
        const entry = known[ids[event]];
        this.leavesAt[entry] = Math.min(this.leavesAt[entry], event);
      }
      if (kind === Kind.reached || kind === Kind.improved) {
        known[ids[event]] = event;
        this.parentOf[event] = known[predecessors[event]];
        entries.push(event);
      }
      if (kind === Kind.taken) this.takes.push(event);
      if (kind === Kind.deepened) this.deepenings.push(event);
      else if (kind !== Kind.pruned) this.entryOf[event] = known[ids[event]] ?? -1;
    }
    return Int32Array.from(entries);
  }

  /** @param {number} event */
  kind(event) {
    return this.trace.kinds[event] % 8;
  }

  /** @param {number} event */
  isBackward(event) {
    return this.trace.kinds[event] >= 8;
  }

  /** @param {number} entry */
  f(entry) {
    return this.trace.g[entry] + this.trace.h[entry];
  }

  /**
   * The event with which the present iteration began; 0 if the search has only one.
   * @param {number} time
   */
  iterationAt(time) {
    return this.deepenings[countBelow(this.deepenings, time) - 1] ?? 0;
  }

  /**
   * The entries made so far in this iteration, oldest first.
   * @param {number} time
   */
  entriesAt(time) {
    return this.entries.subarray(countBelow(this.entries, this.iterationAt(time)), countBelow(this.entries, time));
  }

  /**
   * A state's latest entry on one side, or -1.
   * @param {number} state
   * @param {number} time
   */
  entryFor(state, time, backward = false) {
    const { states } = this.trace;
    const entries = this.entriesAt(time);
    for (let i = entries.length - 1; i >= 0; i--)
      if (states[entries[i]] === state && this.isBackward(entries[i]) === backward) return entries[i];
    return -1;
  }

  /**
   * @param {number} entry
   * @param {number} time
   */
  isWaiting(entry, time) {
    return this.leavesAt[entry] >= Math.min(time, this.events);
  }

  /**
   * The event that took the state now being expanded, or -1.
   * @param {number} time
   */
  takeAt(time) {
    const take = this.takes[countBelow(this.takes, time) - 1] ?? -1;
    return take >= this.iterationAt(time) ? take : -1;
  }

  /**
   * The events in which the visited set has judged that state's successors so far.
   * @param {number} time
   */
  verdictsAt(time) {
    const events = [];
    for (let event = Math.max(this.takeAt(time), this.iterationAt(time)); event < Math.min(time, this.events); event++)
      if (this.kind(event) <= Kind.pruned) events.push(event);
    return events;
  }

  /**
   * The places on the path that have been followed so far, and the newest of them; or null. They are followed from the
   * meeting back to the start, and then on to the goal. Unless the search is bidirectional, the meeting is the goal.
   * @param {number} time
   */
  tracedAt(time) {
    const steps = Math.min(time, this.end) - this.events;
    const { meeting } = this.trace;
    if (steps <= 0) return null;
    const from = Math.max(0, meeting - steps + 1);
    const to = Math.max(meeting, steps - 1);
    return { from, to, newest: to > meeting ? to : from };
  }

  /** The times at which a layer ends: a depth, a value of f or an iteration. Depth-first search has none. */
  layerEnds() {
    if (this.trace.algorithm === "ida") return this.deepenings;
    if (this.trace.algorithm === "dfs") return [];
    /** @param {number} take */
    const layerOf = (take) => Math.floor(this.f(this.entryOf[take]) + 1e-9) * 2 + Number(this.isBackward(take));
    return this.takes.filter((take, i) => i === 0 || layerOf(take) !== layerOf(this.takes[i - 1]));
  }
}
