// The queue, stack or heap as a table that scrolls, with an arrow from each entry to its predecessor.
//
// Only the rows in sight exist. They stay in place while an empty block scrolls behind them.
import { byId, clamp, element, figure, rem, tableRow } from "./dom.js";
import { isInformed } from "./pseudocode.js";

/** @import { Replay } from "./replay.js" */
/** @import { Terms } from "./sentences.js" */

const rowHeightInRem = 1.4; // As in page.css.
const tallestBlock = 4e6; // In pixels. Browsers allow a few times this.

/**
 * @param {Replay} replay
 * @param {Map<number, HTMLElement>} rows By entry.
 */
function arrows(replay, rows) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  const width = 1.5 * rem();
  /** @param {HTMLElement} row */
  const middle = (row) => row.offsetTop + row.offsetHeight / 2;
  for (const [entry, row] of rows) {
    const target = rows.get(replay.parentOf[entry]);
    if (!target || target === row) continue;
    const [from, to] = [middle(row) - 3, middle(target) + 3];
    const bulge = Math.min(width * 1.25, width * 0.45 + Math.abs(from - to) / 7);
    const path = svg.appendChild(document.createElementNS(svg.namespaceURI, "path"));
    path.setAttribute("d", `M2 ${from}C${bulge} ${from} ${bulge} ${to} 2 ${to}m5 -3l-5 3 5 4`);
    if (row.classList.contains("lit")) path.setAttribute("class", "lit");
  }
  return svg;
}

export class FrontierTable {
  #replay;
  #frontier;
  #terms;
  #scroller = element("div", "scrolls");
  #sheet = element("div", "sheet");
  #block = element("div");
  #time = -1;
  /** @type {ArrayLike<number> & Iterable<number>} The entries, in the table's order. */
  #list = [];
  #head = 0; // The place of the one that will be taken next.
  #backward = false;
  #first = 0; // The place of the top row in sight.
  #ownScroll = 0;
  #lit = -1;
  #pointed = -1; // A state.

  /**
   * @param {Replay} replay
   * @param {string} frontier
   * @param {Terms} terms
   * @param {(state: number, reveal: boolean) => void} onPoint
   */
  constructor(replay, frontier, terms, onPoint) {
    this.#replay = replay;
    this.#frontier = frontier;
    this.#terms = terms;
    const scroller = this.#scroller;
    scroller.tabIndex = 0;
    scroller.ariaLabel = `The ${frontier}`;
    scroller.append(this.#sheet, this.#block);
    byId("frontier").replaceChildren(scroller);
    scroller.addEventListener("scroll", () => {
      if (scroller.scrollTop === this.#ownScroll) return;
      this.#ownScroll = -1;
      this.#first =
        Math.round((scroller.scrollTop / (scroller.scrollHeight - scroller.clientHeight)) * this.#lastFirst()) || 0;
      this.#draw(false);
    });
    /** @type {(reveal: boolean) => (event: Event) => void} */
    const pointAtRow = (reveal) => (event) => {
      const row = event.type === "pointerleave" ? null : /** @type {Element} */ (event.target).closest("tr");
      this.#mark(Number(row?.dataset.state ?? -1));
      onPoint(this.#pointed, reveal);
    };
    scroller.addEventListener("pointerover", pointAtRow(false));
    scroller.addEventListener("pointerleave", pointAtRow(false));
    scroller.addEventListener("click", pointAtRow(true));
  }

  /** @param {number} time */
  show(time) {
    const replay = this.#replay;
    if (time === this.#time) return this.#scrollTo(this.#first);
    this.#time = time;
    const traced = replay.tracedAt(time);
    const { path, meeting } = replay.trace;
    this.#backward = traced ? traced.newest > meeting : time > 0 && replay.isBackward(time - 1);
    this.#lit = traced ? replay.entryFor(path[traced.newest], time, this.#backward) : (replay.entryOf[time - 1] ?? -1);
    const waiting = this.#fillList(time, Boolean(traced));
    const side = replay.trace.algorithm === "bidirectional" ? `${this.#backward ? "goal" : "start"}'s ` : "";
    byId("frontier-name").textContent = `The ${side}${this.#frontier}: ${figure(waiting)} waiting`;
    const followed = traced ? this.#placeOf((entry) => entry === this.#lit) : this.#head;
    this.#scrollTo(followed - Math.min(3, Math.floor(this.#rowsInSight() / 2)), true);
  }

  /** Marks a state's row, and brings it into sight. @param {number} state */
  point(state) {
    const place = this.#placeOf((entry) => this.#replay.trace.states[entry] === state);
    const isHidden = place >= 0 && (place < this.#first || place >= this.#first + this.#rowsInSight() - 2);
    if (isHidden) this.#scrollTo(place - 2);
    this.#mark(state);
  }

  /**
   * A queue keeps the entries that it has passed, as the classic program's array does. A stack or a heap has those that
   * wait, in the order in which they would be taken, after the one that has just been; and in the end it has them all.
   * @param {number} time
   * @param {boolean} isOver
   * @returns {number} How many are waiting.
   */
  #fillList(time, isOver) {
    const replay = this.#replay;
    const { g, ids, algorithm } = replay.trace;
    const all = replay.entriesAt(time);
    const entries =
      algorithm === "bidirectional" ? all.filter((entry) => replay.isBackward(entry) === this.#backward) : all;
    const waiting = [];
    for (const entry of entries) if (replay.isWaiting(entry, time)) waiting.push(entry);
    if (this.#frontier === "queue" || isOver) {
      this.#list = entries;
      this.#head = this.#frontier === "queue" ? entries.length - waiting.length : -1;
      return waiting.length;
    }
    if (this.#frontier === "stack") waiting.reverse();
    else waiting.sort((a, b) => replay.f(a) - replay.f(b) || g[b] - g[a] || ids[a] - ids[b]);
    const take = replay.takeAt(time);
    this.#list = take >= 0 ? [replay.entryOf[take], ...waiting] : waiting;
    this.#head = take >= 0 ? 1 : 0;
    return waiting.length;
  }

  /** The last place whose entry matches, or -1. @param {(entry: number) => boolean} matches */
  #placeOf(matches) {
    let place = this.#list.length - 1;
    while (place >= 0 && !matches(this.#list[place])) place--;
    return place;
  }

  #rowsInSight() {
    return Math.max(3, Math.floor(this.#scroller.clientHeight / (rowHeightInRem * rem())) - 1);
  }

  #lastFirst() {
    return Math.max(0, this.#list.length - this.#rowsInSight());
  }

  /** @param {number} first */
  #scrollTo(first, keepsLitInSight = false) {
    const last = this.#lastFirst();
    const height = Math.min(last * rowHeightInRem * rem(), tallestBlock);
    this.#first = clamp(first, 0, last);
    this.#block.style.height = `${height}px`;
    this.#scroller.scrollTop = last > 0 ? (height * this.#first) / last : 0;
    this.#ownScroll = this.#scroller.scrollTop;
    this.#draw(keepsLitInSight);
  }

  /** @param {boolean} keepsLitInSight If the lit row is further down, it follows a gap at the bottom. */
  #draw(keepsLitInSight) {
    const { algorithm } = this.#replay.trace;
    const costs = isInformed(algorithm) ? ["g", "h", "f"] : this.#frontier === "heap" ? ["g"] : [];
    const table = element(
      "table",
      "",
      tableRow("", ["", "entry", "state", ...costs, this.#backward ? "to" : "from"], "th"),
    );
    const end = Math.min(this.#first + this.#rowsInSight(), this.#list.length);
    const lit = keepsLitInSight ? this.#placeOf((entry) => entry === this.#lit) : -1;
    /** @type {Map<number, HTMLElement>} */
    const rows = new Map();
    /** @param {number} place */
    const add = (place) => rows.set(this.#list[place], table.appendChild(this.#row(place, costs.length)));
    for (let place = this.#first; place < (lit >= end ? end - 2 : end); place++) add(place);
    if (lit >= end) {
      table.appendChild(tableRow("gap", ["", `⋮ ${figure(lit - end + 2)} more`])).cells[1].colSpan = 3;
      add(lit);
    }
    this.#sheet.replaceChildren(table);
    this.#sheet.append(arrows(this.#replay, rows));
    this.#mark(this.#pointed);
  }

  /**
   * @param {number} place
   * @param {number} costs How many of g, h and f to show.
   */
  #row(place, costs) {
    const [replay, time, entry] = [this.#replay, this.#time, this.#list[place]];
    const { states, ids, g, h, path } = replay.trace;
    const parent = replay.parentOf[entry];
    const isWaiting = replay.isWaiting(entry, time);
    const isQueue = this.#frontier === "queue";
    const isTail = isQueue && isWaiting && place === this.#list.length - 1;
    const mark = place === this.#head ? (isQueue ? "head" : "top") : isTail ? "tail" : "";
    const row = tableRow(isWaiting ? "waiting" : "done", [
      mark,
      figure(ids[entry]),
      this.#terms.nameOf(states[entry]),
      ...[g[entry], h[entry], replay.f(entry)].slice(0, costs).map((cost) => figure(cost * this.#terms.unit)),
      parent === entry ? "–" : figure(ids[parent]),
    ]);
    const traced = replay.tracedAt(time);
    row.dataset.state = String(states[entry]);
    row.classList.toggle("current", !traced && entry === replay.entryOf[replay.takeAt(time)]);
    row.classList.toggle(
      "answer",
      traced !== null && path.subarray(traced.from, traced.to + 1).includes(states[entry]),
    );
    row.classList.toggle("lit", entry === this.#lit);
    return row;
  }

  /** @param {number} state */
  #mark(state) {
    this.#pointed = state;
    for (const row of this.#sheet.querySelectorAll("tr"))
      row.classList.toggle("pointed", row.dataset.state === String(state));
  }
}
