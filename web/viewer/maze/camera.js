// Which part of a map is in sight, and where its cells fall on a canvas.
import { clamp } from "../dom.js";

const largestCell = 110; // In pixels.

/**
 * The map as one canvas shows it, within the area from (left, top) to (right, bottom).
 * @typedef {object} Lens
 * @property {number} cell A cell's side.
 * @property {number} x Of the map's top left corner, which may be out of sight.
 * @property {number} y
 * @property {number} left The part of that area which the map fills.
 * @property {number} top
 * @property {number} right
 * @property {number} bottom
 * @property {number} firstRow The cells that are at least partly in sight.
 * @property {number} firstCol
 * @property {number} endRow
 * @property {number} endCol
 */

export class Camera {
  zoom = 1; // At 1 the whole map fits.
  /** @type {Set<() => void>} */
  watchers = new Set();

  /** @param {{rows: number, cols: number}} map */
  constructor({ rows, cols }) {
    this.rows = rows;
    this.cols = cols;
    this.centre = [rows / 2, cols / 2];
  }

  /**
   * @param {number[]} area Its left, top, right and bottom.
   * @returns {Lens}
   */
  lensFor([left, top, right, bottom]) {
    const [width, height] = [Math.max(1, right - left), Math.max(1, bottom - top)];
    const fitting = Math.min(width / this.cols, height / this.rows, largestCell);
    // A canvas that is hidden has no size, and must not disturb the others.
    const isShown = width > 1 && height > 1;
    if (isShown) this.zoom = clamp(this.zoom, 1, largestCell / fitting);
    const cell = fitting * this.zoom;
    /** @type {(at: number, cells: number, pixels: number) => number} */
    const withinMap = (at, cells, pixels) =>
      cells * cell <= pixels ? cells / 2 : clamp(at, pixels / 2 / cell, cells - pixels / 2 / cell);
    const centre = [withinMap(this.centre[0], this.rows, height), withinMap(this.centre[1], this.cols, width)];
    if (isShown) this.centre = centre;
    const [x, y] = [left + width / 2 - centre[1] * cell, top + height / 2 - centre[0] * cell];
    return {
      cell,
      x,
      y,
      left: Math.max(left, x),
      top: Math.max(top, y),
      right: Math.min(right, x + this.cols * cell),
      bottom: Math.min(bottom, y + this.rows * cell),
      firstRow: Math.max(0, Math.floor((top - y) / cell)),
      firstCol: Math.max(0, Math.floor((left - x) / cell)),
      endRow: Math.min(this.rows, Math.ceil((bottom - y) / cell)),
      endCol: Math.min(this.cols, Math.ceil((right - x) / cell)),
    };
  }

  /**
   * @param {number} factor
   * @param {Lens} lens
   * @param {number[]} fixed The row and the column that stay where they are.
   */
  zoomBy(factor, lens, fixed = this.centre) {
    const allowed = clamp(factor, 1 / this.zoom, Math.max(1, largestCell / lens.cell));
    this.zoom *= allowed;
    this.lookAt(this.centre.map((at, axis) => fixed[axis] + (at - fixed[axis]) / allowed));
  }

  /** @param {number[]} centre A row and a column. */
  lookAt(centre) {
    this.centre = centre;
    for (const watcher of this.watchers) watcher();
  }

  fit() {
    this.zoom = 1;
    this.lookAt([this.rows / 2, this.cols / 2]);
  }
}
