// Messages, progress, and dialogs whose work may fail.
import { byId, figure } from "../viewer/dom.js";

/** @import { Diagnostic, Progress } from "../../bindings/js/fewest.d.ts" */

/** The work was cancelled, by the user or by newer work. */
export class Cancelled extends Error {}

/** What the engine has refused, or what the playground has in its manner. */
export class Refusal extends Error {
  /** @param {Partial<Diagnostic>} diagnostic */
  constructor(diagnostic) {
    super(diagnostic.message);
    this.diagnostic = diagnostic;
  }
}

/** @param {string} words */
export const sentence = (words) => words.charAt(0).toUpperCase() + words.slice(1) + (words.endsWith(".") ? "" : ".");

/** @param {string} text Empty to say nothing. */
export function say(text, isBad = false) {
  byId("message").hidden = text === "";
  byId("message").classList.toggle("bad", isBad);
  byId("message").children[0].textContent = text;
}

/** The remedies are left out, because they name options that only the dialogs have. @param {unknown} error */
export function complain(error) {
  if (error instanceof Cancelled) return;
  const cause = error instanceof Refusal ? (error.diagnostic.cause ?? error.message) : String(error);
  say(sentence(cause), true);
}

/**
 * @param {string | null} doing Null when it is done.
 * @param {Progress} [progress]
 */
export function showProgress(doing, progress) {
  const [bar, words] = byId("progress").children;
  byId("progress").hidden = doing === null;
  if (progress?.fraction === undefined) bar.removeAttribute("value");
  else bar.setAttribute("value", String(progress.fraction));
  const facts = [
    progress?.phase,
    progress?.expanded && `${figure(progress.expanded)} expanded`,
    progress?.lowerBound && `at least ${figure(progress.lowerBound)}`,
  ];
  words.textContent = [`${doing}…`, facts.filter(Boolean).join(", ")].join(" ");
}

/** A dialog that stays open, with all that was typed, until its work has succeeded. */
export class FormDialog {
  #dialog;
  #work;
  #fault;

  /**
   * @param {string} id
   * @param {(fields: Record<string, HTMLInputElement>) => Promise<void>} work
   */
  constructor(id, work) {
    this.#dialog = /** @type {HTMLDialogElement} */ (byId(id));
    this.#work = work;
    this.#fault = /** @type {HTMLElement} */ (this.#dialog.querySelector(".fault"));
    this.form = /** @type {HTMLFormElement} */ (this.#dialog.querySelector("form"));
    this.fields = /** @type {Record<string, HTMLInputElement>} */ (/** @type {unknown} */ (this.form.elements));
    this.form.addEventListener("submit", (event) => {
      if (event.submitter?.getAttribute("value") === "cancel") return;
      event.preventDefault();
      this.submit();
    });
  }

  show(fault = "") {
    this.#fault.textContent = fault;
    if (!this.#dialog.open) this.#dialog.showModal();
  }

  /** It closes meanwhile, so that the progress can be seen and cancelled. */
  async submit() {
    this.#dialog.close();
    try {
      await this.#work(this.fields);
    } catch (error) {
      if (error instanceof Cancelled) return;
      const hidden = this.form.querySelector("details");
      if (hidden && error instanceof Refusal && error.diagnostic.remedies?.length) hidden.open = true;
      this.show(error instanceof Error ? error.message : String(error));
    }
  }
}

/**
 * @param {string} name
 * @param {Blob} content
 */
export function download(name, content) {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
