// Unpacks what src/draw/page/ wrote.

/**
 * The cells of a window on the map, which for most maps is the whole.
 * @typedef {object} Ground
 * @property {number} top
 * @property {number} left
 * @property {number} rows
 * @property {number} cols
 * @property {Uint8Array} cells Each a Terrain.
 * @property {Float64Array | null} weights
 * @property {number} least The range of the weights.
 * @property {number} most
 * @property {boolean} [isShaded]
 * @property {{shrink: number, width: number, height: number, colours: Uint8Array}} [overview] The whole map, as RGB.
 */

export const Terrain = { floor: 0, wall: 1, outside: 2, shaded: 3 };

/**
 * A state is a cell's place in reading order.
 * @typedef {object} Maze
 * @property {"maze"} kind
 * @property {number} rows
 * @property {number} cols
 * @property {number[]} starts
 * @property {number[]} goals
 * @property {number} nearest Where the route ends if it cannot reach a goal, or -1.
 * @property {boolean} xy Cells are named x, y.
 * @property {boolean} rooms The map has a cell for each room, wall and post.
 * @property {string} diagonals
 * @property {string} stepCost
 * @property {boolean} stepsCostTheSame
 * @property {boolean} isReweighed The rules change the map's weights.
 * @property {Ground} ground
 */

/**
 * A state is a board's place among a trace's `boards`.
 * @typedef {object} Puzzle
 * @property {"puzzle"} kind
 * @property {number} rows
 * @property {number} cols
 * @property {number[]} start
 * @property {number[]} goal With -1 for any tile.
 * @property {string} moves The blank's steps.
 * @property {boolean} runs A run of steps in one direction is one move.
 */

/** @typedef {Maze | Puzzle} Problem */

/** @typedef {{points: number[][], corridor: number}} Line Its points are [row, col], and it fits so many cells across. */

/**
 * What each of the four visited sets did with one state. Lists of four are linear, ordered, hashed and ranked.
 * @typedef {object} Lookup
 * @property {number} event
 * @property {number} size The states in the set beforehand.
 * @property {number[]} probes
 * @property {number[]} totals The probes of every look-up so far.
 * @property {number} place How many states of the set sort before it.
 * @property {[number, number][]} descent The id and the place of each state that the tree compared it with.
 * @property {number} groups In the hash table.
 * @property {number} home The group that its hash chose.
 * @property {number} firstGroup
 * @property {number[][]} slots The ids in some groups from that one on, afterwards.
 * @property {string | null} rank
 */

/**
 * The engine's events, an array for each field.
 * @typedef {object} Trace
 * @property {string} algorithm
 * @property {string} visited
 * @property {string} status
 * @property {boolean} cut The search went on past the last event.
 * @property {Uint8Array} kinds A Kind, plus 8 on the goal's side of a bidirectional search.
 * @property {Int32Array} states
 * @property {Int32Array} ids
 * @property {Int32Array} predecessors
 * @property {Float64Array} g
 * @property {Float64Array} h
 * @property {Int32Array} path
 * @property {number} meeting The place on the path up to which the start's side found it.
 * @property {Line} [line] What is drawn for the path, if that is not its cells.
 * @property {Uint16Array} boards
 * @property {Lookup[]} lookups
 */

export const Kind = { reached: 0, repeated: 1, improved: 2, pruned: 3, taken: 4, expanded: 5, deepened: 6 };

/**
 * One method's result in a comparison.
 * @typedef {object} Trial
 * @property {string} algorithm
 * @property {string} visited
 * @property {string} status
 * @property {boolean} wasStopped
 * @property {number} length
 * @property {number} cost
 * @property {string} verdict
 * @property {boolean} optimal
 * @property {number} expanded
 * @property {number} probes
 * @property {string} time
 * @property {string} memory
 * @property {boolean} comparesAlgorithms
 * @property {boolean} comparesVisitedSets
 */

/**
 * @typedef {object} Page
 * @property {string} title
 * @property {string} status
 * @property {string} verdict
 * @property {Problem} problem
 * @property {Trace[]} searches
 * @property {Trial[]} trials
 */

const arrayKinds = { u8: Uint8Array, u16: Uint16Array, f64: Float64Array, differences: Int32Array };

/**
 * src/draw/page/archive.hpp has the layout.
 * @param {ArrayBuffer} buffer
 * @returns {Page}
 */
export function unpack(buffer) {
  const end = buffer.byteLength - 4;
  const length = new DataView(buffer).getUint32(end, true);
  return JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, end - length, length)), (_, value) => {
    if (!value?.array) return value;
    const numbers = new arrayKinds[/** @type {keyof arrayKinds} */ (value.array)](buffer, value.at, value.length);
    if (value.array === "differences") for (let i = 1; i < numbers.length; i++) numbers[i] += numbers[i - 1];
    return numbers;
  });
}

/** @param {string} text Deflated bytes, in base 64. */
export function inflating(text) {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = characters.charCodeAt(i);
  return new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
}
