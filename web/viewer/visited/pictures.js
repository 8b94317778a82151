// One look-up in each kind of visited set. What has been probed is lit, and the state's own entry stands out at the end.
import { digitWidth, figure, rem, stroke, themed, write } from "../dom.js";

/** @import { Lookup } from "../data.js" */

/** @typedef {{pen: CanvasRenderingContext2D, width: number, height: number}} Sheet */
/** @typedef {Lookup & {id: number, isNew: boolean, places: bigint}} Subject */
/** @typedef {(sheet: Sheet, subject: Subject, probesMade: number, isDone: boolean) => void} Picture */

const leastText = 8; // In pixels.

/** @param {Subject} subject */
const ownColour = ({ isNew }) => (isNew ? "start" : "goal");

/**
 * An entry or an empty slot, with its number if that fits.
 * @param {CanvasRenderingContext2D} pen
 * @param {number[]} area Its left, top, width and height.
 * @param {string} colour
 */
function box(pen, [x, y, width, height], colour, label = "", isRound = false) {
  const gap = Math.min(width, height) >= 5 ? 1 : 0.4;
  pen.fillStyle = themed(colour);
  pen.beginPath();
  pen.roundRect(x + gap / 2, y + gap / 2, width - gap, height - gap, isRound ? height : Math.min(2, height / 6));
  pen.fill();
  const size = Math.min(0.68 * height, (width - 2) / (label.length * digitWidth));
  const ink = colour === "start" || colour === "goal" ? "paper" : colour === "probed" ? "dark-ink" : "ink";
  if (label && size >= leastText) write(pen, label, x + width / 2, y + height / 2, size, ink);
}

/** In a long array, a square stands for several entries. @type {Picture} */
export function drawArray({ pen, width, height }, subject, probesMade, isDone) {
  const leastSide = 3;
  const entries = subject.size + Number(subject.isNew);
  const each = Math.ceil(entries / Math.max(1, Math.floor(width / leastSide) * Math.floor(height / leastSide)));
  const squares = Math.ceil(entries / each);
  let side = Math.round(1.7 * rem());
  while (side > leastSide && Math.floor(width / side) * Math.floor(height / side) < squares) side--;
  const across = Math.max(1, Math.floor(width / side));
  /** @param {number} square */
  const areaOf = (square) => [(square % across) * side, Math.floor(square / across) * side, side, side];
  for (let square = 0; square * each < subject.size; square++)
    box(pen, areaOf(square), square * each < probesMade ? "probed" : "slot", each === 1 ? String(square) : "");
  const [x, y] = areaOf(Math.floor(subject.id / each));
  const own = Math.max(side, 6);
  if (isDone) box(pen, [x, y, own, own], ownColour(subject), each === 1 ? String(subject.id) : "");
}

/**
 * The way down from the root. An entry stands as far across as it comes in sorted order, and each subtree that is
 * passed over is a triangle.
 * @type {Picture}
 */
export function drawTree({ pen, width, height }, subject, probesMade, isDone) {
  const { descent, size, place } = subject;
  const levels = Math.max(descent.length + 1, 3);
  const radius = Math.min(0.72 * rem(), (0.62 * height) / levels + 1);
  const xOf = (/** @type {number} */ at) => radius + ((width - 2 * radius) * (at + 0.5)) / Math.max(size, 1);
  const yOf = (/** @type {number} */ level) =>
    radius + ((height - 2 * radius) * Math.min(level, levels - 1)) / (levels - 1);
  /** @type {(at: number, level: number, colour: string, label: string) => void} */
  const node = (at, level, colour, label) =>
    box(pen, [xOf(at) - radius, yOf(level) - radius, 2 * radius, 2 * radius], colour, label, true);
  /** @type {(at: number, level: number, childAt: number, colour: string) => void} */
  const edge = (at, level, childAt, colour) =>
    stroke(pen, colour, colour === "frontier" ? 2 : 1, () => {
      pen.moveTo(xOf(at), yOf(level));
      pen.lineTo(xOf(childAt), yOf(level + 1));
    });

  let [low, high] = [0, size]; // The places that are still possible.
  descent.forEach(([, at], level) => {
    const goesRight = at < place;
    const [from, to] = goesRight ? [low, at] : [at + 1, high];
    [low, high] = goesRight ? [at + 1, high] : [low, at];
    if (level + 1 < descent.length)
      edge(at, level, descent[level + 1][1], level + 1 < probesMade ? "frontier" : "faint");
    else if (isDone && subject.isNew) edge(at, level, place - 0.5, "frontier");
    if (to === from) return;
    const middle = (from + to - 1) / 2;
    edge(at, level, middle, "faint");
    if (to - from === 1) return node(middle, level + 1, "slot", "");
    const base = yOf(level + Math.log2(to - from + 1)) + radius;
    pen.fillStyle = themed("slot");
    pen.beginPath();
    for (const [x, y] of [
      [xOf(middle), yOf(level + 1) - radius / 2],
      [xOf(from - 0.4), base],
      [xOf(to - 0.6), base],
    ])
      pen.lineTo(x, y);
    pen.fill();
    const [label, textSize] = [figure(to - from), 0.7 * rem()];
    if (xOf(to) - xOf(from) > 1.5 * label.length * digitWidth * textSize)
      write(pen, label, xOf(middle), base - 0.6 * textSize, textSize, "faint");
  });
  descent.forEach(([id, at], level) => {
    const colour = isDone && id === subject.id ? ownColour(subject) : level < probesMade ? "probed" : "slot";
    node(at, level, colour, String(id));
  });
  if (isDone && subject.isNew) node(size > 0 ? place - 0.5 : 0, descent.length, ownColour(subject), String(subject.id));
}

/** A row for each group of slots, after its number. @type {Picture} */
export function drawHashTable({ pen, width, height }, subject, probesMade, isDone) {
  const slotsInAGroup = 8;
  const { slots, groups, firstGroup, home } = subject;
  const pitch = Math.min(1.5 * rem(), height / slots.length);
  const textSize = Math.min(0.7 * rem(), 0.9 * pitch);
  const left = String(groups - 1).length * digitWidth * textSize + 4;
  const side = (width - left) / slotsInAGroup;
  slots.forEach((ids, row) => {
    const group = (firstGroup + row) % groups;
    const isProbed = (group - home + groups) % groups < probesMade;
    write(pen, String(group), left - 3, (row + 0.5) * pitch, textSize, isProbed ? "ink" : "faint", "right");
    for (let slot = 0; slot < slotsInAGroup; slot++) {
      const isOwn = ids[slot] === subject.id;
      const isFull = slot < ids.length && (!isOwn || isDone || !subject.isNew);
      const colour =
        isOwn && isDone ? ownColour(subject) : isFull ? (isProbed ? "probed" : "slot") : isProbed ? "lit" : "page";
      box(pen, [left + slot * side, row * pitch, side, pitch], colour, isFull ? String(ids[slot]) : "");
    }
  });
}

/** The whole table as a bar, and the one place that is read, enlarged. @type {Picture} */
export function drawRankedTable({ pen, width, height }, subject) {
  const rank = BigInt(subject.rank ?? 0);
  const texts = [`place ${rank.toLocaleString("en")}`, `of ${subject.places.toLocaleString("en")}`];
  const textSize = Math.min(0.75 * rem(), width / (texts[0].length * 0.56), height / 6);
  const barHeight = 0.6 * rem();
  const side = Math.min(1.7 * rem(), height / 3.5);
  const boxTop = Math.min(barHeight + 1.2 * rem(), height - side - 2.6 * textSize);
  const boxWidth = Math.max(side, String(subject.id).length * digitWidth * 0.7 * side + 6);
  const thickness = Math.max(3, width / Number(subject.places));
  const x = ((width - thickness) * Number(rank)) / Math.max(1, Number(subject.places) - 1);
  box(pen, [0, 0, width, barHeight], "slot");
  box(pen, [x, 0, thickness, barHeight], "probed");
  stroke(pen, "frontier", 1.5, () => {
    pen.moveTo(x + thickness / 2, barHeight);
    pen.lineTo(width / 2, boxTop);
  });
  box(pen, [(width - boxWidth) / 2, boxTop, boxWidth, side], ownColour(subject), String(subject.id));
  texts.forEach((text, line) =>
    write(pen, text, width / 2, boxTop + side + (0.8 + 1.2 * line) * textSize, textSize, "faint"),
  );
}
