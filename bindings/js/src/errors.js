// What the library throws, and the checks that every call shares.

/** @import { Diagnostic, Status } from "../fewest.d.ts" */

export class FewestError extends Error {
  name = "fewest.Error";

  /** @param {Diagnostic} diagnostic */
  constructor(diagnostic) {
    super(diagnostic.message);
    this.diagnostic = diagnostic;
  }
}

export class Stopped extends Error {
  name = "fewest.Stopped";

  /** @param {Status} status */
  constructor(status) {
    super(`the call was stopped, with the status ${status}`);
    this.status = status;
  }
}

/** @param {string} cause */
export function refusal(cause, code = "invalid_argument") {
  return new FewestError({ message: cause, code, cause, file: "", line: 0, remedies: [] });
}

/**
 * @param {string} name
 * @param {string} wanted
 * @param {unknown} given
 */
export function mustBe(name, wanted, given) {
  const longest = 60;
  const isData = typeof given === "string" || typeof given === "object";
  const shown = isData
    ? JSON.stringify(given, (_, part) => (typeof part === "bigint" ? `${part}n` : part))
    : `${String(given)}`;
  return refusal(
    `${name} must be ${wanted}, and not ${shown.length > longest ? `${shown.slice(0, longest)}…` : shown}`,
  );
}

/**
 * A misspelt option would otherwise change the answer without a word.
 * @param {object} options
 * @param {string[]} known
 */
export function requireKnown(options, known) {
  if (typeof options !== "object" || options === null || Array.isArray(options))
    throw mustBe("the options", "an object", options);
  for (const name in options)
    if (!known.includes(name)) throw new TypeError(`there is no option ${name} here, only ${known.join(", ")}`);
}

/** @param {Status} status */
export function requireComplete(status) {
  if (status !== "complete") throw new Stopped(status);
}
