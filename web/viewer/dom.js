// Small helpers for the document. Text only ever goes in as text.

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function element(tag, className = "", ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/**
 * @param {string} className
 * @param {string[]} cells
 * @param {"td" | "th"} tag
 */
export function tableRow(className, cells, tag = "td") {
  return element("tr", className, ...cells.map((text) => element(tag, "", text)));
}

/**
 * @param {string} label
 * @param {string} title
 * @param {() => void} action
 */
export function button(label, title, action) {
  const made = element("button", "", label);
  made.title = made.ariaLabel = title;
  made.addEventListener("click", action);
  return made;
}

/**
 * Moving an element would end any drag on it, so one that is already there is left alone.
 * @param {string} id
 * @param {HTMLElement} child
 */
export function mount(id, child) {
  if (child.parentElement !== byId(id)) byId(id).replaceChildren(child);
}

export const isDark = () => document.documentElement.classList.contains("dark");

/** @type {Map<string, string>} */
const colours = new Map();

/** @param {string} name A colour of page.css. */
export function themed(name) {
  const key = `${name} ${isDark()}`;
  if (!colours.has(key))
    colours.set(key, getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim());
  return /** @type {string} */ (colours.get(key));
}

/** The same as its red, green and blue. @param {string} name */
export function channelsOf(name) {
  const rgb = parseInt(themed(name).slice(1), 16);
  return [rgb >> 16, (rgb >> 8) & 255, rgb & 255];
}

/** The size of the page's text, in pixels. */
export const rem = () => parseFloat(getComputedStyle(document.documentElement).fontSize);

/**
 * Clears a canvas, and gives it a pixel for each of the screen's. Drawing is in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 */
export function freshPen(canvas, width = canvas.clientWidth, height = canvas.clientHeight, density = devicePixelRatio) {
  canvas.width = Math.max(1, Math.round(width * density));
  canvas.height = Math.max(1, Math.round(height * density));
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.scale(density, density);
  pen.lineCap = pen.lineJoin = "round";
  return pen;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {string} text
 * @param {number} x
 * @param {number} y Halfway up a digit.
 * @param {number} size
 * @param {CanvasTextAlign} align
 */
export function write(pen, text, x, y, size, colour = "ink", align = "center") {
  pen.font = `${size}px system-ui, sans-serif`;
  pen.textAlign = align;
  pen.fillStyle = themed(colour);
  pen.fillText(text, x, y + 0.36 * size);
}

/** How wide a digit is, as a share of the text's size. */
export const digitWidth = 0.62;

/**
 * Strokes whatever `trace` adds to the path.
 * @param {CanvasRenderingContext2D} pen
 * @param {string} colour
 * @param {number} width
 * @param {() => void} trace
 */
export function stroke(pen, colour, width, trace) {
  pen.beginPath();
  trace();
  pen.strokeStyle = themed(colour);
  pen.lineWidth = width;
  pen.stroke();
}

const usualNumbers = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });

/** @param {number} number */
export function figure(number) {
  const isExtreme = number >= 1e15 || (number > 0 && number < 0.1);
  return isExtreme ? String(Number(number.toPrecision(3))) : usualNumbers.format(number);
}

/** @type {(number: number, least: number, most: number) => number} */
export const clamp = (number, least, most) => Math.max(least, Math.min(number, most));

/**
 * @param {number} number
 * @param {string} noun
 */
export function counted(number, noun) {
  return `${figure(number)} ${noun}${number === 1 ? "" : "s"}`;
}
