// The WebAssembly module, and the one way to call it. core/call.hpp is the other half.
import packedModule from "engine.wasm.gz";
import { FewestError, mustBe, refusal } from "./errors.js";

/** @import { Budgets } from "../fewest.d.ts" */

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {() => void} _initialize
 * @property {(bytes: number) => number} fewest_reserve
 * @property {() => number} fewest_reply
 * @property {(...callSizesAndBudgets: number[]) => number} fewest_call
 */

/**
 * @typedef {object} Request
 * @property {number} [subject] The number of an object that the engine keeps.
 * @property {ArrayLike<number>} [numbers]
 * @property {ArrayBufferView} [bytes]
 * @property {object} [json]
 * @property {Budgets} [budgets]
 */

export const budgetNames = ["maxTime", "maxNodes", "maxMemory", "progress", "cancel"];

const encoder = new TextEncoder();
const decoder = new TextDecoder();
const noBytes = new Uint8Array();

/** @type {Exports} */
let wasm;
/** @type {Record<string, number>} */
const callNumbers = { describe: 0 };
let replyAddress = 0;

// These views of the memory are made again whenever it grows.
let bytes = new Uint8Array();
let words = new Uint32Array();
let doubles = new Float64Array();

/** @type {Budgets | null} Those of the call that is running. */
let running = null;
/** @type {unknown[]} What its `progress` has thrown. */
const thrown = [];

function viewMemory() {
  const { buffer } = wasm.memory;
  [bytes, words, doubles] = [new Uint8Array(buffer), new Uint32Array(buffer), new Float64Array(buffer)];
}

/** The allocator asks for just what it lacks. Each growth makes V8 collect garbage, so this takes half as much again. */
function growFurther() {
  const pageBytes = 2 ** 16;
  try {
    wasm.memory.grow(Math.floor(wasm.memory.buffer.byteLength / 2 / pageBytes));
  } catch {
    // Near the limit, the allocator's own small steps will do.
  }
  viewMemory();
}

/**
 * @param {number} address
 * @param {number} size
 */
export function textAt(address, size) {
  return decoder.decode(bytes.subarray(address, address + size));
}

/**
 * An exception must not unwind the engine's frames, so it becomes a cancel and is thrown again afterwards.
 * @param {number} address
 * @param {number} size
 */
function report(address, size) {
  try {
    running?.progress?.(JSON.parse(textAt(address, size)));
    return !running?.cancel?.aborted;
  } catch (error) {
    thrown.push(error);
    return false;
  }
}

/** The engine gets a clock and nothing else of a system. The calls for files, which it never makes, all fail. */
const system = {
  fewest_report: report,
  emscripten_notify_memory_growth: growFurther,
  /** @type {(clock: number, precision: bigint, address: number) => number} */
  clock_time_get(_clock, _precision, address) {
    const nanoseconds = performance.now() * 1e6;
    words[address >>> 2] = nanoseconds >>> 0;
    words[(address >>> 2) + 1] = nanoseconds / 2 ** 32;
    return 0;
  },
  /** @type {(countAddress: number, sizeAddress: number) => number} */
  environ_sizes_get: (countAddress, sizeAddress) => (words[countAddress >>> 2] = words[sizeAddress >>> 2] = 0),
  environ_get: () => 0,
};

/** @returns {Promise<string>} The version. */
export async function start() {
  const notSupported = 52; // WASI's ENOSYS. Emscripten's own calls return it negated.
  const unpacked = new Blob([packedModule]).stream().pipeThrough(new DecompressionStream("gzip"));
  const module = await WebAssembly.compile(await new Response(unpacked).arrayBuffer());
  /** @type {Record<string, WebAssembly.ModuleImports>} */
  const imports = {};
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    const fail = () => (from === "env" ? -notSupported : notSupported);
    (imports[from] ??= {})[name] = system[/** @type {keyof system} */ (name)] ?? fail;
  }
  wasm = /** @type {Exports} */ ((await WebAssembly.instantiate(module, imports)).exports);
  viewMemory();
  wasm._initialize();
  replyAddress = wasm.fewest_reply();
  /** @type {{calls: string[], version: string}} */
  const { calls, version } = ask("describe", {});
  calls.forEach((name, number) => (callNumbers[name] = number));
  return version;
}

/**
 * @param {string} name
 * @param {unknown} value
 */
function budget(name, value = Infinity) {
  if (typeof value !== "number" || !(value >= 0)) throw mustBe(name, "a number that is not negative", value);
  return value;
}

/** JSON has no word for a number that is not finite. @type {(key: string, value: unknown) => unknown} */
function finiteOnly(key, value) {
  if (typeof value === "number" && !Number.isFinite(value)) throw mustBe(key, "a finite number", value);
  return value;
}

/** @type {Budgets} */
const noBudgets = {};

/**
 * The reply can be read until the next call.
 * @param {string} name
 * @param {Request} request
 */
export function call(name, { subject = 0, numbers = noBytes, bytes: payload = noBytes, json, budgets = noBudgets }) {
  requireIdle();
  const text = json ? encoder.encode(JSON.stringify(json, finiteOnly)) : noBytes;
  const maxTime = budget("maxTime", budgets.maxTime);
  const maxNodes = budget("maxNodes", budgets.maxNodes);
  const maxMemory = budget("maxMemory", budgets.maxMemory);
  const watching = budgets.cancel?.aborted ? 2 : budgets.progress || budgets.cancel ? 1 : 0; // As in core/call.cpp.

  const size = numbers.length * 8 + payload.byteLength + text.length;
  const address = size < 2 ** 31 ? wasm.fewest_reserve(size) : 0;
  if (address === 0) throw refusal("there is not enough memory", "too_large");
  for (let i = 0, first = address >>> 3; i < numbers.length; i++) doubles[first + i] = numbers[i];
  const payloadAddress = address + numbers.length * 8;
  if (payload !== noBytes)
    bytes.set(new Uint8Array(payload.buffer, payload.byteOffset, payload.byteLength), payloadAddress);
  if (text !== noBytes) bytes.set(text, payloadAddress + payload.byteLength);

  let succeeded;
  try {
    running = budgets;
    // prettier-ignore
    succeeded = wasm.fewest_call(callNumbers[name], subject, numbers.length, payload.byteLength, text.length,
                                 maxTime, maxNodes, maxMemory, watching);
  } finally {
    running = null;
  }
  if (thrown.length > 0) throw thrown.splice(0)[0];
  if (!succeeded) throw new FewestError(replyJson());
}

export function requireIdle() {
  if (running) throw refusal("a progress function cannot call the library", "in_use");
}

/** @param {number} part 0 for the numbers, 1 for the bytes and 2 for the JSON. */
const addressOf = (part) => words[(replyAddress >>> 2) + 2 * part];
/** @param {number} part */
const sizeOf = (part) => words[(replyAddress >>> 2) + 2 * part + 1];

/** A view, which the next call spoils. */
export function replyNumbers() {
  return doubles.subarray(addressOf(0) >>> 3, (addressOf(0) >>> 3) + sizeOf(0));
}

/** A copy. */
export function replyBuffer() {
  return bytes.slice(addressOf(1), addressOf(1) + sizeOf(1)).buffer;
}

/** @returns {any} */
export function replyJson() {
  return JSON.parse(textAt(addressOf(2), sizeOf(2)));
}

/**
 * A call whose reply is JSON.
 * @param {string} name
 * @param {Request} request
 */
export function ask(name, request) {
  call(name, request);
  return replyJson();
}
