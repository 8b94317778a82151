// A route or a field that is found a slice at a time.
import { ask, budgetNames, call, replyNumbers } from "./engine.js";
import { requireKnown } from "./errors.js";
import { Freeable, Handle } from "./handle.js";

/** @import * as api from "../fewest.d.ts" */

/**
 * An evicted job begins again.
 * @param {string} name
 * @param {number[]} numbers
 */
function beginner(name, numbers) {
  const begin = (/** @type {number} */ subject) => ask(name, { subject, numbers });
  return { begin, save: () => begin };
}

/**
 * @template Result
 * @implements {api.Job<Result>}
 */
export class Job extends Freeable {
  #handle;
  #readResult;
  /** @type {Result | undefined} */
  #result;
  hasEnded = false;

  /**
   * @param {"begin" | "beginField"} name
   * @param {number[]} numbers The query.
   * @param {Handle} router
   * @param {number} cells About how many its search will touch.
   * @param {() => Result} readResult From the reply of a run.
   */
  constructor(name, numbers, router, cells, readResult) {
    super();
    const { begin, save } = beginner(name, numbers);
    this.#handle = new Handle("job", begin(router.number), cells, save, router);
    this.#readResult = readResult;
  }

  /** @param {api.Budgets} budgets */
  run(budgets = {}) {
    requireKnown(budgets, budgetNames);
    if (this.hasEnded) return true;
    call("run", { subject: this.#handle.number, budgets });
    this.hasEnded = replyNumbers()[0] !== 0;
    this.#result = this.#readResult();
    if (this.hasEnded) this.#handle.dispose();
    return this.hasEnded;
  }

  get result() {
    if (!this.#result) this.run({ maxNodes: 0 });
    return /** @type {Result} */ (this.#result);
  }

  dispose() {
    this.#handle.dispose();
  }
}
