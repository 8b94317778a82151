// A map's walls and weights as an image with a pixel for each cell, in the page's colours.
import { Terrain } from "../data.js";
import { channelsOf, element, isDark } from "../dom.js";

/** @import { Ground } from "../data.js" */
/** @import { Lens } from "./camera.js" */

const shadesOfWeight = 64;

/** @type {(from: number[], to: number[], share: number) => number[]} */
const mixed = (from, to, share) => from.map((channel, i) => channel + (to[i] - channel) * share);

/** As it lies in an ImageData. @param {number[]} channels */
export const pixelOf = ([red, green, blue], alpha = 255) =>
  new Uint32Array(Uint8Array.of(red, green, blue, alpha).buffer)[0];

/**
 * A cell's place in the ground's arrays, or -1 if it is outside their window.
 * @param {Ground} ground
 * @param {number} row
 * @param {number} col
 */
export function indexIn({ top, left, rows, cols }, row, col) {
  return row >= top && row < top + rows && col >= left && col < left + cols ? (row - top) * cols + col - left : -1;
}

export class GroundImage {
  #cells = element("canvas");
  #overview = element("canvas");
  /** @type {boolean | null} The theme that it was painted in. */
  #wasDark = null;

  /** @param {Ground} ground */
  constructor(ground) {
    this.ground = ground;
  }

  /**
   * Paints a rectangle of the ground's cells again, after an edit.
   * @param {number} top
   * @param {number} left
   */
  repaint(top = 0, left = 0, rows = this.ground.rows, cols = this.ground.cols) {
    const { cells, weights, least, most } = this.ground;
    const shades = Array.from({ length: shadesOfWeight + 1 }, (_, i) =>
      mixed(channelsOf("paper"), channelsOf("heavy"), i / shadesOfWeight),
    );
    const palette = [
      shades.map((shade) => pixelOf(shade)),
      [pixelOf(channelsOf("wall"))],
      [pixelOf(channelsOf("outside"))],
      shades.map((shade) => pixelOf(mixed(shade, channelsOf("shortest"), 0.7))),
    ];
    const scale = most > least ? shadesOfWeight / Math.log(most / least) : 0; // Logarithmic, as in the still pictures.
    const image = new ImageData(cols, rows);
    const pixels = new Uint32Array(image.data.buffer);
    for (let row = 0, pixel = 0; row < rows; row++) {
      for (let col = 0, at = (top + row) * this.ground.cols + left; col < cols; col++, at++) {
        const colours = palette[cells[at]];
        const shade = weights && colours.length > 1 ? Math.round(Math.log(weights[at] / least) * scale) : 0;
        pixels[pixel++] = colours[shade];
      }
    }
    this.#cells.getContext("2d")?.putImageData(image, left, top);
  }

  /**
   * A picture is shown as it is until its single cells can be seen.
   * @param {CanvasRenderingContext2D} pen
   * @param {Lens} lens
   */
  draw(pen, lens) {
    if (this.#wasDark !== isDark()) this.#paintAll();
    const { overview, top, left } = this.ground;
    if (overview) drawPart(pen, this.#overview, lens, 0, 0, overview.shrink);
    const leastCellOverAnOverview = overview?.shrink === 1 ? 6 : 1;
    if (!overview || lens.cell >= leastCellOverAnOverview) drawPart(pen, this.#cells, lens, top, left, 1);
  }

  #paintAll() {
    this.#wasDark = isDark();
    const { rows, cols, overview } = this.ground;
    Object.assign(this.#cells, { width: cols, height: rows });
    this.repaint();
    if (!overview) return;
    // In the dark, black and white become the theme's wall and floor, and hues stay as they are.
    const { width, height, colours } = overview;
    const [wall, paper, dark] = [channelsOf("wall"), channelsOf("paper"), isDark()];
    const image = new ImageData(width, height);
    for (let from = 0, to = 0; from < colours.length; from += 3, to += 4) {
      const grey = (colours[from] + colours[from + 1] + colours[from + 2]) / 3;
      for (let i = 0; i < 3; i++)
        image.data[to + i] = colours[from + i] + (dark ? wall[i] + ((paper[i] - wall[i]) * grey) / 255 - grey : 0);
      image.data[to + 3] = 255;
    }
    Object.assign(this.#overview, { width, height }).getContext("2d")?.putImageData(image, 0, 0);
  }
}

/**
 * Draws what is in sight of an image that lies on the map.
 * @param {CanvasRenderingContext2D} pen
 * @param {HTMLCanvasElement} image
 * @param {Lens} lens
 * @param {number} top The cell at its top left corner.
 * @param {number} left
 * @param {number} shrink The cells along the side of one of its pixels.
 */
export function drawPart(pen, image, lens, top, left, shrink) {
  const x = Math.max(0, Math.floor((lens.firstCol - left) / shrink));
  const y = Math.max(0, Math.floor((lens.firstRow - top) / shrink));
  const width = Math.min(image.width, Math.ceil((lens.endCol - left) / shrink)) - x;
  const height = Math.min(image.height, Math.ceil((lens.endRow - top) / shrink)) - y;
  if (width <= 0 || height <= 0) return;
  const side = lens.cell * shrink;
  pen.imageSmoothingEnabled = side * devicePixelRatio < 2;
  pen.imageSmoothingQuality = "medium";
  pen.drawImage(
    image,
    x,
    y,
    width,
    height,
    lens.x + left * lens.cell + x * side,
    lens.y + top * lens.cell + y * side,
    width * side,
    height * side,
  );
}

/** @param {Ground} ground */
export const isOpenIn = (ground, /** @type {number} */ index) =>
  ground.cells[index] === Terrain.floor || ground.cells[index] === Terrain.shaded;
