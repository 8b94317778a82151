// A new maze: generated, or read from text, a file or a picture.
import { Terrain } from "../viewer/data.js";
import { byId } from "../viewer/dom.js";
import { groundOf, openingOfWeights } from "./problems.js";
import { FormDialog, Refusal, say, sentence } from "./status.js";
import { work } from "./workers.js";

/** @import { MazeProblem } from "./problems.js" */

/** The first open cell and the last, for a maze that names no ends. @param {Uint8Array} cells */
const outermostEnds = (cells) => ({
  starts: [Math.max(0, cells.indexOf(Terrain.floor))],
  goals: [Math.max(0, cells.lastIndexOf(Terrain.floor))],
});

/**
 * With the remedies that the dialog has a field for.
 * @param {Partial<import("../../bindings/js/fewest.d.ts").Diagnostic>} diagnostic
 */
function inWords({ file, line, cause = "", remedies = [] }) {
  const place = [file, line && `line ${line}`].filter(Boolean).join(", ");
  const changes = remedies
    .filter(({ option }) => byId("open-dialog").querySelector(`[name="${option}"]`))
    .map(({ option, value, purpose, leaveOut }) => {
      const ofTheBox = `${leaveOut ? "untick" : "tick"} "Its numbers are costs"`;
      return `${option === "weights" ? ofTheBox : leaveOut ? `clear "${option}"` : `set "${option}" to ${value}`} ${purpose}`.trim();
    });
  return (
    (place ? `${place}: ${cause}.` : sentence(cause)) +
    (changes.length > 0 ? ` In Open, ${changes.join("; or ")}.` : "")
  );
}

export class MazeDialogs {
  #maze;
  #take;
  #opening = new FormDialog("open-dialog", (fields) => this.#read(fields));

  /**
   * @param {() => MazeProblem} maze
   * @param {(maze: MazeProblem) => void} take
   */
  constructor(maze, take) {
    this.#maze = maze;
    this.#take = take;
    const generating = new FormDialog("generate-dialog", (fields) => this.#generate(fields));
    byId("generate").addEventListener("click", () => generating.show());
    // Whichever was given last is the one that is read.
    const { text, file } = this.#opening.fields;
    text.addEventListener("input", () => (file.value = ""));
    file.addEventListener("change", () => (text.value = ""));
  }

  show() {
    this.#opening.show();
  }

  /** What was pasted or dropped. It waits in the dialog, in case it has to be read in another way. @param {string | File} source */
  open(source) {
    const { form, fields } = this.#opening;
    form.reset();
    if (typeof source === "string") {
      fields.text.value = source;
    } else {
      const transfer = new DataTransfer();
      transfer.items.add(source);
      fields.file.files = transfer.files;
    }
    return this.#opening.submit();
  }

  /** @param {Record<string, HTMLInputElement>} fields */
  async #generate({ kind, rows, cols }) {
    const map = await work("Generating", "generateMaze", {
      kind: kind.value,
      rows: rows.valueAsNumber,
      cols: cols.valueAsNumber,
    });
    this.#take({ ...this.#maze(), ground: groundOf(map), ...outermostEnds(map.cells), rooms: false, isPicture: false });
  }

  /** @param {Record<string, HTMLInputElement>} fields */
  async #read({ text, file, weights, wall, open, format, encoding, layer }) {
    const source = file.files?.[0] ?? text.value;
    const opening = await new Blob([source]).slice(0, openingOfWeights.length).text();
    weights.checked ||= opening === openingOfWeights;
    const options = {
      weights: weights.checked,
      wall: wall.value,
      open: open.value,
      format: format.value,
      encoding: encoding.value,
      layer: layer.value || [],
    };
    const reading = await work("Reading", "readMaze", { source, options }).catch((error) => {
      throw error.diagnostic?.cause
        ? new Refusal({ ...error.diagnostic, message: inWords({ ...error.diagnostic, file: file.files?.[0]?.name }) })
        : error;
    });

    const { settings, view } = this.#maze();
    const statesOf = (/** @type {number[][]} */ cells) => cells.map(([row, col]) => row * reading.cols + col);
    const fallback = outermostEnds(reading.cells);
    const [starts, goals] = [statesOf(reading.starts), statesOf(reading.goals)];
    const moves = reading.inRooms || reading.diagonals !== "none" ? reading.diagonals : settings.moves;
    this.#take({
      ground: groundOf(reading),
      starts: starts.length > 0 ? starts : fallback.starts,
      goals: goals.length > 0 ? goals : fallback.goals,
      rooms: reading.inRooms,
      isPicture: reading.isPicture,
      settings: { ...settings, moves },
      view,
    });
    const advice = starts.length === 0 || goals.length === 0 ? ["Drag the ends to where you want them."] : [];
    if (moves !== settings.moves)
      advice.push(`Diagonal steps are now ${moves === "none" ? "off" : "on"}, as it asks. Rules has that setting.`);
    say([`Read as ${reading.description}.`, ...reading.diagnostics.map(inWords), ...advice].join("\n"));
  }
}
