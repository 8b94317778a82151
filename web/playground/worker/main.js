// A worker with the engine in it. It does one task at a time, in the order in which they came.
import { start } from "../../../bindings/js/src/engine.js";
import { FewestError } from "../../../bindings/js/src/errors.js";
import * as tasks from "./tasks.js";

const starting = start();
/** @type {Promise<unknown>} */
let turn = Promise.resolve();

/** @param {{task: keyof typeof tasks, problem: any}} request */
async function answer({ task, problem }) {
  try {
    await starting;
    const result = await tasks[task](problem, (progress) => postMessage({ progress }));
    postMessage({ result }, { transfer: result instanceof ArrayBuffer ? [result] : [] });
  } catch (error) {
    postMessage({ fault: error instanceof FewestError ? error.diagnostic : { message: String(error) } });
  }
}

onmessage = ({ data }) => (turn = turn.then(() => answer(data)));
