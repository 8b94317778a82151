// The controls: buttons, sliders and keys, which move a show through time.
import { byId, clamp, figure } from "./dom.js";
import { countBelow } from "./replay.js";

/** @typedef {{name: string, stops?: number[]}} Stride Without stops, it stops at every time. */

/**
 * @typedef {object} Show
 * @property {"lesson" | "race" | "playback"} screen The id of the element that it fills.
 * @property {number} end Time runs from 0 to this.
 * @property {Stride[]} strides
 * @property {number} stride The one to begin with.
 * @property {string} [notice]
 * @property {(time: number, before: number) => string} showAt Draws a moment, and says what has just happened.
 * @property {(time: number) => void} [goTo] The player sets this, for the show's own links.
 */

/**
 * At most `count` evenly spaced times after `from`, the last being `to`.
 * @param {number} from
 * @param {number} to
 * @param {number} count
 */
export function spaced(from, to, count) {
  const length = Math.min(count, to - from);
  return Array.from({ length }, (_, i) => from + Math.ceil(((to - from) * (i + 1)) / length));
}

/**
 * Whether a key is for the control that has the focus, and not for the page. A button uses no key but Space and Enter.
 * @param {KeyboardEvent} event
 */
export function isForAControl({ target, key, defaultPrevented }) {
  if (defaultPrevented || !(target instanceof Element)) return defaultPrevented;
  if (target.closest("dialog, input, select, textarea")) return true;
  if (target.closest("button, summary")) return key === " " || key === "Enter";
  return target.matches(".scrolls") && /^(Arrow(Up|Down)|Page|Home|End| )/.test(key);
}

export class Player {
  /** @type {Show | null} */
  show = null;
  time = 0;
  playing = false;
  #frame = 0;
  #position = /** @type {HTMLInputElement} */ (byId("position"));
  #speed = /** @type {HTMLInputElement} */ (byId("speed")); // Steps a second, as a power of two.
  #stride = /** @type {HTMLSelectElement} */ (byId("stride"));

  constructor() {
    const system = matchMedia("(prefers-color-scheme: dark)");
    document.documentElement.classList.toggle("dark", system.matches);
    system.addEventListener("change", () => this.#setDark(system.matches));
    this.#listen();
  }

  /** @param {Show} show */
  load(show, time = 0) {
    this.play(false);
    this.show = show;
    show.goTo = (to) => this.#pauseAt(to);
    for (const screen of document.querySelectorAll("main")) screen.hidden = screen.id !== show.screen;
    byId("notice").textContent = show.notice ?? "";
    byId("line").hidden = show.screen !== "lesson";
    for (const control of byId("controls").querySelectorAll("button, input, select"))
      control.toggleAttribute("disabled", show.end === 0);
    this.#position.max = String(show.end);
    this.#stride.replaceChildren(...show.strides.map(({ name }) => new Option(name)));
    this.#stride.selectedIndex = show.stride;
    this.#speed.valueAsNumber = Math.max(1.5, Math.log2((show.strides[show.stride].stops?.length ?? show.end) / 30));
    this.time = time;
    this.goTo(time);
  }

  /** @param {number} time */
  goTo(time) {
    if (!this.show) return;
    const before = this.time;
    this.time = clamp(time, 0, this.show.end);
    this.#position.valueAsNumber = this.time;
    byId("count").textContent = `${figure(this.time)} / ${figure(this.show.end)}`;
    byId("sentence").textContent = this.show.showAt(this.time, before);
  }

  redraw() {
    this.goTo(this.time);
  }

  /** @param {number} steps Negative to go back. */
  step(steps) {
    if (!this.show) return;
    const { stops } = this.show.strides[this.#stride.selectedIndex];
    if (!stops) this.goTo(this.time + steps);
    else if (steps > 0) this.goTo(stops[countBelow(stops, this.time + 1) + steps - 1] ?? this.show.end);
    else this.goTo(stops[countBelow(stops, this.time) + steps] ?? 0);
  }

  /** @param {boolean} playing */
  play(playing) {
    const end = this.show?.end ?? 0;
    this.playing = playing && end > 0;
    byId("play").textContent = this.playing ? "Pause" : "Play";
    byId("sentence").ariaLive = this.playing ? "off" : "polite";
    cancelAnimationFrame(this.#frame);
    if (!this.playing) return;
    if (this.time === end) this.goTo(0);
    let [last, due] = [performance.now(), 1];
    const tick = () => {
      const longestPause = 250; // A page that was hidden does not catch up.
      const now = performance.now();
      due += (Math.min(now - last, longestPause) / 1000) * 2 ** this.#speed.valueAsNumber;
      last = now;
      if (due >= 1) this.step(Math.floor(due));
      due %= 1;
      if (this.time < end) this.#frame = requestAnimationFrame(tick);
      else this.play(false);
    };
    tick();
  }

  /** @param {number} time */
  #pauseAt(time) {
    this.play(false);
    this.goTo(time);
  }

  /** @param {boolean} dark */
  #setDark(dark) {
    document.documentElement.classList.toggle("dark", dark);
    this.redraw();
  }

  #listen() {
    const keys = /** @type {HTMLDialogElement} */ (byId("keys"));
    /** @param {number} steps */
    const stepBy = (steps) => () => {
      this.play(false);
      this.step(steps);
    };
    /** @param {number} change */
    const changeStride = (change) => () => {
      this.#stride.selectedIndex = clamp(this.#stride.selectedIndex + change, 0, this.#stride.length - 1);
    };
    /** @type {[string, string[], () => void][]} A button's id, keys, and what they do. */
    const actions = [
      ["first", ["Home"], () => this.#pauseAt(0)],
      ["back", ["ArrowLeft", "PageUp"], stepBy(-1)],
      ["play", [" "], () => this.play(!this.playing)],
      ["forward", ["ArrowRight", "PageDown"], stepBy(1)],
      ["last", ["End"], () => this.#pauseAt(Infinity)],
      ["theme", ["t"], () => this.#setDark(!document.documentElement.classList.contains("dark"))],
      ["help", ["?"], () => keys.showModal()],
      ["close", [], () => keys.close()], // A notebook's frame allows no form, which would do this by itself.
      ["", ["ArrowUp"], changeStride(1)],
      ["", ["ArrowDown"], changeStride(-1)],
      ["", ["+", "="], () => this.#speed.stepUp()],
      ["", ["-"], () => this.#speed.stepDown()],
    ];
    for (const [id, , action] of actions) if (id) byId(id).addEventListener("click", action);
    this.#position.addEventListener("input", () => this.#pauseAt(this.#position.valueAsNumber));
    addEventListener("keydown", (event) => {
      const action = actions.find(([, shortcuts]) => shortcuts.includes(event.key))?.[2];
      if (!action || event.altKey || event.ctrlKey || event.metaKey || isForAControl(event)) return;
      event.preventDefault();
      action();
    });
    // A frame later, because drawing may itself change a size.
    const resizes = new ResizeObserver(() => requestAnimationFrame(() => this.redraw()));
    for (const part of document.querySelectorAll("main, #view")) resizes.observe(part);
  }
}
