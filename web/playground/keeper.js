// Keeps the problems through a reload. The one that is shown is in the page's address, and both are in the tab's storage.
import { linkOf, longestLink, stateIn } from "./link.js";
import { say } from "./status.js";

/** @import { History } from "./history.js" */
/** @import { Forms } from "./link.js" */

const millisecondsBetween = 350; // Safari allows 100 changes of the address in 30 seconds.
const mostCellsKept = 2 ** 20;
const kinds = /** @type {const} */ (["maze", "puzzle"]);

/** A browser may refuse a page its storage, and the address must then do. @param {(storage: Storage) => string | null | void} use */
function withStorage(use) {
  try {
    return use(sessionStorage) ?? "";
  } catch {
    return "";
  }
}

export class Keeper {
  #states;
  #forms;
  #kept;
  #links = { maze: "", puzzle: "" };
  #isDue = false;

  /**
   * @param {History} states
   * @param {Forms} forms
   */
  constructor(states, forms) {
    this.#states = states;
    this.#forms = forms;
    this.#kept = states.state;
  }

  /** The address overrules the storage. */
  async restore() {
    const stored = await Promise.all(
      kinds.map((kind) =>
        stateIn(
          withStorage((storage) => storage.getItem(`fewest ${kind}`)),
          this.#forms,
        ).catch(() => null),
      ),
    );
    const { state: linked, fault } = await this.#read(location.href);
    if (linked || stored.some(Boolean)) this.#states.amend({ ...stored[0], ...stored[1], kind: "maze", ...linked });
    if (fault) say(fault, true);
  }

  /** @param {string} address */
  async follow(address) {
    const { state, fault } = await this.#read(address);
    if (state) this.#states.commit(state);
    if (fault) say(fault, true);
  }

  keepSoon() {
    if (this.#isDue || this.#states.state === this.#kept) return;
    this.#isDue = true;
    setTimeout(async () => {
      await this.#keep();
      this.#isDue = false;
      this.keepSoon();
    }, millisecondsBetween);
  }

  async #keep() {
    const { state } = this.#states;
    for (const kind of kinds.filter((kind) => state[kind] !== this.#kept[kind] || !this.#links[kind])) {
      const isTooLarge = kind === "maze" && state.maze.ground.cells.length > mostCellsKept;
      const link = isTooLarge ? "#" : await linkOf({ ...state, kind }, this.#forms);
      this.#links[kind] = link.length <= longestLink ? link : "#";
      withStorage((storage) => storage.setItem(`fewest ${kind}`, this.#links[kind]));
    }
    history.replaceState(null, "", this.#links[state.kind]);
    this.#kept = state;
  }

  /** @param {string} address */
  async #read(address) {
    try {
      return { state: await stateIn(new URL(address).hash, this.#forms) };
    } catch (error) {
      return { fault: `The link cannot be opened: ${error instanceof Error ? error.message : error}.` };
    }
  }
}
