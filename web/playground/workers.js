// The engine runs in two workers, so that the route can follow the pointer while long work goes on.
//
// A page from file:// cannot share memory with a worker, and so cannot ask it to stop. Work is cancelled by ending the
// worker, and nothing is lost by that, because each task brings its whole problem.
import script from "worker.txt";
import { Cancelled, Refusal, showProgress } from "./status.js";

/** @import { Progress } from "../../bindings/js/fewest.d.ts" */
/** @typedef {typeof import("./worker/tasks.js")} Tasks */

const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));

class EngineWorker {
  /** @type {{resolve: (result: any) => void, reject: (error: Error) => void, report?: (progress: Progress) => void}[]} */
  #waiting = [];
  #worker = this.#start();

  /**
   * Tasks are done in turn.
   * @template {keyof Tasks} Name
   * @param {Name} task
   * @param {Parameters<Tasks[Name]>[0]} problem
   * @param {(progress: Progress) => void} [report]
   * @returns {Promise<Awaited<ReturnType<Tasks[Name]>>>}
   */
  ask(task, problem, report) {
    this.#worker.postMessage({ task, problem });
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject, report }));
  }

  cancel() {
    if (this.#waiting.length === 0) return;
    this.#worker.onmessage = null;
    this.#worker.terminate();
    this.#worker = this.#start();
    for (const { reject } of this.#waiting.splice(0)) reject(new Cancelled());
  }

  #start() {
    const worker = new Worker(address);
    worker.onmessage = ({ data }) => {
      if (data.progress) this.#waiting[0].report?.(data.progress);
      else if (data.fault) this.#waiting.shift()?.reject(new Refusal(data.fault));
      else this.#waiting.shift()?.resolve(data.result);
    };
    return worker;
  }
}

export const quick = new EngineWorker();
const long = new EngineWorker();

export const cancelLongWork = () => long.cancel();

/**
 * Takes the place of any long work that is going on. Its progress is shown unless it is done at once.
 * @template {keyof Tasks} Name
 * @param {string} doing
 * @param {Name} task
 * @param {Parameters<Tasks[Name]>[0]} problem
 */
export async function work(doing, task, problem) {
  const millisecondsUnseen = 300;
  long.cancel();
  let isShown = false;
  const timer = setTimeout(() => {
    isShown = true;
    showProgress(doing);
  }, millisecondsUnseen);
  try {
    return await long.ask(task, problem, (progress) => isShown && showProgress(doing, progress));
  } finally {
    clearTimeout(timer);
    if (isShown) showProgress(null);
  }
}
