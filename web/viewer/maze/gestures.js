// The mouse, fingers and keys on a maze: they zoom, pan and point, and pass edits on to the playground.

/** @import { MazeView } from "./view.js" */

/**
 * @typedef {object} Editor
 * @property {(state: number) => boolean} begin Whether a press on that cell begins an edit.
 * @property {(state: number) => void} drag
 * @property {() => void} end
 * @property {() => void} abandon A second finger shows that the first was no edit.
 * @property {(key: string, state: number) => boolean} press Whether that key does something to that cell.
 * @property {(state: number) => string} cursorOver
 */

/** @type {Record<string, number[]>} */
const arrowSteps = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

/** @param {MazeView} view */
function listenToPointers(view) {
  const { canvas } = view;
  /** @type {Map<number, number[]>} Where each pointer that is down last was. */
  const down = new Map();
  let isEditing = false;
  let travel = 0;
  /** @param {MouseEvent} event */
  const pixelOf = ({ clientX, clientY }) => {
    const { left, top } = canvas.getBoundingClientRect();
    return [clientX - left, clientY - top];
  };
  /** The middle of the pointers, and how far apart the first two are. */
  const grip = () => {
    const [first, second = first] = [...down.values()];
    return {
      middle: first.map((at, axis) => (at + second[axis]) / 2),
      span: Math.hypot(first[0] - second[0], first[1] - second[1]),
    };
  };

  // A click does not take the focus, so that Space and the arrows still play the search afterwards.
  canvas.addEventListener("mousedown", (event) => event.preventDefault());
  canvas.addEventListener("pointerdown", (event) => {
    if (event.button > 1) return;
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    canvas.setPointerCapture(event.pointerId);
    down.set(event.pointerId, pixelOf(event));
    travel = down.size > 1 ? Infinity : 0;
    if (isEditing) view.editor?.abandon();
    const state = view.stateAt(pixelOf(event));
    isEditing =
      down.size === 1 && event.button === 0 && !event.shiftKey && state >= 0 && Boolean(view.editor?.begin(state));
    if (isEditing) view.pointAndTell(-1);
  });
  canvas.addEventListener("pointermove", (event) => {
    const pixel = pixelOf(event);
    if (isEditing) return view.editor?.drag(view.stateAt(pixel, true));
    if (!down.has(event.pointerId)) {
      const state = view.stateAt(pixel);
      canvas.style.cursor = (state >= 0 && view.editor?.cursorOver(state)) || (view.camera.zoom > 1 ? "grab" : "");
      return view.pointAndTell(state);
    }
    const before = grip();
    down.set(event.pointerId, pixel);
    const after = grip();
    const [across, downwards] = after.middle.map((at, axis) => at - before.middle[axis]);
    travel += Math.hypot(across, downwards);
    const { camera, lens } = view;
    if (before.span > 0) camera.zoomBy(after.span / before.span, lens, view.placeAt(before.middle));
    camera.lookAt([camera.centre[0] - downwards / lens.cell, camera.centre[1] - across / lens.cell]);
  });
  /** @param {PointerEvent} event */
  const release = (event) => {
    const longestTap = 6; // In pixels.
    if (!down.delete(event.pointerId)) return;
    if (isEditing) view.editor?.end();
    else if (event.type === "pointerup" && travel < longestTap) view.pointAndTell(view.stateAt(pixelOf(event)));
    isEditing = false;
  };
  canvas.addEventListener("pointerup", release);
  canvas.addEventListener("pointercancel", release);
  canvas.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && view.pointAndTell(-1));
  canvas.addEventListener(
    "wheel",
    (event) => {
      if (view.camera.zoom === 1 && event.deltaY > 0 && !event.ctrlKey) return; // The page scrolls.
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      const pixelsToDouble = event.ctrlKey ? 80 : 300; // A pinch on a touchpad comes with Ctrl, in smaller steps.
      view.camera.zoomBy(2 ** (-pixels / pixelsToDouble), view.lens, view.placeAt(pixelOf(event)));
    },
    { passive: false },
  );
}

/** With the focus, the maze has a cursor. @param {MazeView} view */
function listenToKeys(view) {
  const { canvas } = view;
  let cursor = -1;
  /** @param {number[]} step */
  const move = ([down, across]) => {
    const { rows, cols, starts } = view.maze;
    if (cursor < 0 || cursor >= rows * cols) cursor = starts[0] ?? 0;
    const [row, col] = [Math.floor(cursor / cols) + down, (cursor % cols) + across];
    cursor = Math.max(0, Math.min(row, rows - 1)) * cols + Math.max(0, Math.min(col, cols - 1));
    view.pointAndTell(cursor, true);
  };
  canvas.addEventListener("focus", () => move([0, 0]));
  canvas.addEventListener("blur", () => view.pointAndTell(-1));
  canvas.addEventListener("keydown", (event) => {
    const { key, shiftKey } = event;
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const middle = [Math.floor(cursor / view.maze.cols) + 0.5, (cursor % view.maze.cols) + 0.5];
    if (key in arrowSteps) move(arrowSteps[key].map((cells) => cells * (shiftKey ? 10 : 1)));
    else if ("+=-".includes(key)) view.camera.zoomBy(key === "-" ? 1 / 2 : 2, view.lens, middle);
    else if (key === "0") view.camera.fit();
    else if (key === "Escape") canvas.blur();
    else if (!view.editor?.press(key, cursor)) return;
    event.preventDefault();
  });
}

/** @param {MazeView} view */
export function listen(view) {
  listenToPointers(view);
  listenToKeys(view);
}
