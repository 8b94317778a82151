// The present state, and those that can be undone and redone.

/** @import { State } from "./problems.js" */

const mostStates = 500;
const mostBytes = 2 ** 28; // Of the cells and weights of the mazes.

/** @param {State[]} states */
function bytesOf(states) {
  const arrays = new Set(states.flatMap(({ maze }) => [maze.ground.cells, maze.ground.weights]));
  return [...arrays].reduce((sum, array) => sum + (array?.byteLength ?? 0), 0);
}

export class History {
  /** @type {State[]} */
  past = [];
  /** @type {State[]} The next is last. */
  future = [];
  #onChange;

  /**
   * @param {State} state
   * @param {() => void} onChange
   */
  constructor(state, onChange) {
    this.state = state;
    this.#onChange = onChange;
  }

  /** @param {Partial<State>} changes */
  commit(changes) {
    this.past.push(this.state);
    while (this.past.length > mostStates || (this.past.length > 1 && bytesOf(this.past) > mostBytes)) this.past.shift();
    this.future = [];
    this.amend(changes);
  }

  /** For a change that is not worth undoing. @param {Partial<State>} changes */
  amend(changes) {
    this.state = { ...this.state, ...changes };
    this.#onChange();
  }

  undo() {
    this.#travel(this.past, this.future);
  }

  redo() {
    this.#travel(this.future, this.past);
  }

  /**
   * @param {State[]} from
   * @param {State[]} to
   */
  #travel(from, to) {
    const state = from.pop();
    if (!state) return;
    to.push(this.state);
    this.amend(state);
  }
}
