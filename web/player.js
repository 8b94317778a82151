// The controls: buttons, sliders and keys, which move a show through time.
import { byId, figure } from "./dom.js";
import { countBelow } from "./replay.js";

/** @typedef {{name: string, stops?: number[]}} Stride Without stops, it stops at every time. */

/**
 * @typedef {object} Show
 * @property {number} end Time runs from 0 to this.
 * @property {Stride[]} strides
 * @property {number} stride The one to begin with.
 * @property {(time: number) => string} showAt Draws a moment, and says what has just happened.
 */

export class Player {
  /** @param {Show} show */
  constructor(show) {
    this.show = show;
    this.time = 0;
    this.playing = false;
    this.position = /** @type {HTMLInputElement} */ (byId("position"));
    this.speed = /** @type {HTMLInputElement} */ (byId("speed")); // Steps a second, as a power of two.
    this.stride = /** @type {HTMLSelectElement} */ (byId("stride"));
    this.position.max = String(show.end);
    this.stride.append(...show.strides.map(({ name }) => new Option(name)));
    this.stride.selectedIndex = show.stride;
    this.speed.valueAsNumber = Math.max(1, Math.log2((show.strides[show.stride].stops?.length ?? show.end) / 30));
    this.listen();
    this.goTo(0);
  }

  /** @param {number} time */
  goTo(time) {
    this.time = Math.max(0, Math.min(time, this.show.end));
    this.position.valueAsNumber = this.time;
    byId("count").textContent = `${figure(this.time)} / ${figure(this.show.end)}`;
    byId("sentence").textContent = this.show.showAt(this.time);
  }

  /** @param {number} steps Negative to go back. */
  step(steps) {
    const { stops } = this.show.strides[this.stride.selectedIndex];
    if (!stops) this.goTo(this.time + steps);
    else if (steps > 0) this.goTo(stops[countBelow(stops, this.time + 1) + steps - 1] ?? this.show.end);
    else this.goTo(stops[countBelow(stops, this.time) + steps] ?? 0);
  }

  /** @param {boolean} playing */
  play(playing) {
    this.playing = playing;
    byId("play").textContent = playing ? "Pause" : "Play";
    byId("sentence").ariaLive = playing ? "off" : "polite";
    cancelAnimationFrame(this.frame ?? 0);
    if (!playing) return;
    if (this.time === this.show.end) this.goTo(0);
    let [last, due] = [performance.now(), 1];
    const tick = () => {
      const now = performance.now();
      due += (Math.min(now - last, 250) / 1000) * 2 ** this.speed.valueAsNumber;
      last = now;
      if (due >= 1) this.step(Math.floor(due));
      due %= 1;
      if (this.time < this.show.end) this.frame = requestAnimationFrame(tick);
      else this.play(false);
    };
    tick();
  }

  listen() {
    /** @param {() => void} action */
    const pausing = (action) => () => {
      this.play(false);
      action();
    };
    /** @param {number} change */
    const changeStride = (change) => () => {
      this.stride.selectedIndex = Math.max(0, Math.min(this.stride.selectedIndex + change, this.stride.length - 1));
    };
    /** @type {[string, string[], () => void][]} A button's id, keys, and what they do. */
    const actions = [
      ["first", ["Home"], pausing(() => this.goTo(0))],
      ["back", ["ArrowLeft", "PageUp"], pausing(() => this.step(-1))],
      ["play", [" "], () => this.play(!this.playing)],
      ["forward", ["ArrowRight", "PageDown"], pausing(() => this.step(1))],
      ["last", ["End"], pausing(() => this.goTo(this.show.end))],
      [
        "theme",
        ["t"],
        () => {
          document.documentElement.classList.toggle("dark");
          this.goTo(this.time);
        },
      ],
      ["", ["ArrowUp"], changeStride(1)],
      ["", ["ArrowDown"], changeStride(-1)],
      ["", ["+", "="], () => this.speed.stepUp()],
      ["", ["-"], () => this.speed.stepDown()],
    ];
    for (const [id, , action] of actions) if (id) byId(id).addEventListener("click", action);
    this.position.addEventListener(
      "input",
      pausing(() => this.goTo(this.position.valueAsNumber)),
    );
    addEventListener("resize", () => this.goTo(this.time));
    addEventListener("keydown", (event) => {
      const action = actions.find(([, keys]) => keys.includes(event.key))?.[2];
      if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      action();
    });
  }
}
