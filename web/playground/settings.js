// A form whose fields are a problem's settings.
import { byId } from "../viewer/dom.js";

export class Settings {
  #fields;

  /**
   * @param {string} id
   * @param {(settings: Record<string, string>) => void} onChange
   */
  constructor(id, onChange) {
    const form = /** @type {HTMLFormElement} */ (byId(id));
    form.reset(); // Firefox keeps a form's values through a reload.
    form.addEventListener("submit", (event) => event.preventDefault());
    this.#fields = /** @type {HTMLInputElement[]} */ ([...form.elements]).filter((field) => field.name);
    this.defaults = this.#read();
    for (const field of this.#fields)
      field.addEventListener("change", () => field.reportValidity() && onChange(this.#read()));
  }

  /** @param {Record<string, string>} settings */
  show(settings) {
    for (const field of this.#fields) {
      field.value = settings[field.name];
      if (field.name === "visited") field.disabled = settings.algorithm === "ida";
    }
  }

  /** The defaults, overruled by a link's. Throws for a value that its field would not take. @param {URLSearchParams} link */
  in(link) {
    const entries = this.#fields.map((field) => {
      const trial = /** @type {HTMLInputElement} */ (field.cloneNode(true));
      const value = (trial.value = link.get(field.name) ?? this.defaults[field.name]);
      if (trial.value !== value || !trial.validity.valid || value === "")
        throw new Error(`its ${field.name} cannot be ${value}`);
      return [field.name, value];
    });
    return Object.fromEntries(entries);
  }

  /** @returns {Record<string, string>} */
  #read() {
    return Object.fromEntries(
      this.#fields.map((field) => [field.name, field.validity.valid ? field.value : field.defaultValue]),
    );
  }
}
