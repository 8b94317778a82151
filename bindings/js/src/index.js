// The package. fewest.d.ts documents it.
import { start } from "./engine.js";
import { FewestError, Stopped } from "./errors.js";
import { GridMap, parse } from "./maps.js";
import { census, generateBoard, checkMoves, solve } from "./puzzles.js";
import { Router, field, route } from "./router.js";

/** @type {Promise<import("../fewest.d.ts").Fewest> | undefined} */
let loading;

/**
 * A runtime compiles a function when it is first called, and again, well, once it is hot. Some milliseconds of routes
 * on small maps have it do both now, and not in a game's first frames.
 */
function warmUp() {
  const [maps, side, routes] = [8, 80, 250];
  for (let seed = 0; seed < maps; seed++) {
    const map = GridMap.generate([side, side], "random", { seed, density: 0.004 });
    const router = new Router(map, { diagonals: seed % 4 === 0 ? "none" : "strict" });
    for (let i = 0; i < routes; i++) router.route([(7 * i) % side, i % side], [(17 * i) % side, (29 * i) % side]);
    map.dispose();
  }
}

async function startLibrary() {
  const version = await start();
  warmUp();
  const Board = Object.freeze({ generate: generateBoard });
  const library = { Map: GridMap, Router, Board, route, field, parse, solve, checkMoves, census };
  return Object.freeze({ version, ...library, Error: FewestError, Stopped });
}

export const load = () => (loading ??= startLibrary());
