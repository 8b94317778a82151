/// <reference lib="esnext.disposable" />

/** Provably shortest ways through mazes, maps and sliding puzzles. */

/** Starts the engine, once, and gives the library. It reads no file and makes no request. */
export function load(): Promise<Fewest>;

export interface Fewest {
  /** The release, such as "1.1.0". */
  readonly version: string;

  readonly Map: {
    /** A map with its own copy of the grid. With only `rows` and `cols`, every cell is open. */
    new (grid: GridOptions): Map;
    /** The same seed gives the same map everywhere. Without one it is random. */
    generate(size: Size, kind?: MapKind, options?: { seed?: number; density?: number }): Map;
  };
  readonly Router: {
    /** Given a Reading in place of its map, it starts from the text's rules. */
    new (map: Map | Reading, rules?: Rules): Router;
  };

  /** One route on a grid. For several, a Map and a Router are many times faster. */
  route(start: Ends, goal: Ends, options: GridOptions & Rules & RouteOptions): Route;
  /** One field on a grid: from the nearest start, or with `to`, to the nearest goal. */
  field(starts: Ends, options: GridOptions & Rules & FieldOptions): Field;
  field(options: GridOptions & Rules & FieldOptions & { to: Ends }): Field;
  /** Reads a maze from text: characters, a table, an array, a drawing of rooms or a Moving AI map. */
  parse(text: string, options?: ParseOptions): Reading;

  /** A shortest solution. On a board of over 16 cells, give `quick` or a `maxTime`. */
  solve(board: BoardLike, options?: SolveOptions): Solution;
  /** Replays someone's moves, and then searches for those that were wasted. */
  checkMoves(board: BoardLike, moves: string, options?: PuzzleOptions & { notation?: Notation } & Budgets): Review;
  readonly Board: {
    /** A board drawn uniformly from those that can reach the goal. */
    generate(size: Size, options?: { goal?: GoalLike; seed?: number }): number[][];
  };
  /** How many boards lie at each distance from the goal, as far as `depth`. */
  census(size: Size, options?: { goal?: GoalLike; metric?: Metric; depth?: number } & Budgets): Census;

  /** Bad input. "No way through" and "out of budget" are outcomes, not errors: see Status. */
  readonly Error: new (diagnostic: Diagnostic) => Error & { readonly diagnostic: Diagnostic };
  /** A budget ran out, and the answer has no status to say so: it is an array or an index. */
  readonly Stopped: new (status: Status) => Error & { readonly status: Status };
}

// Outcomes and budgets

export type Status =
  | "found"
  | "complete"
  | "unreachable"
  | "blocked_start"
  | "blocked_goal"
  | "node_limit"
  | "time_limit"
  | "memory_limit"
  | "cancelled";

export interface Budgets {
  /** In seconds. */
  maxTime?: number;
  /** States expanded. */
  maxNodes?: number;
  /** In bytes. It is never more than about 1 GB. */
  maxMemory?: number;
  /** Called about ten times a second. It may not call the library, and what it throws comes out of the call. */
  progress?: (progress: Progress) => void;
  /** An AbortSignal, or anything like one. It is looked at when the call begins, and at each report of progress. */
  cancel?: { readonly aborted: boolean };
}

export interface Progress {
  /** Words for a person. */
  phase: string;
  expanded: number;
  seconds: number;
  /** No answer costs less. */
  lowerBound: number;
  /** The cost of the best answer so far. */
  best?: number;
  /** An estimate of how much of this phase or bound is done. */
  fraction?: number;
}

/** What a call cost. The counts may change from one release to the next. */
export interface Stats {
  expanded: number;
  generated: number;
  probes: number;
  peakBytes: number;
  seconds: number;
  setupSeconds: number;
}

/** An error, a warning or a piece of advice. */
export interface Diagnostic {
  /** The whole of it, for a person. */
  message: string;
  /** Such as "malformed" or "outside_map". Later releases may add codes. */
  code: string;
  cause: string;
  file: string;
  /** Counted from 1; 0 if no one line is at fault. */
  line: number;
  /** The options that may settle it, the likeliest first. Their names are in snake_case, as in every front end. */
  remedies: { option: string; value: string; purpose: string; leaveOut: boolean }[];
}

/** Nothing needs freeing by hand. This gives memory back at once, after which the object cannot be used. */
export interface Freeable extends Disposable {
  dispose(): void;
}

// Maps

/** [row, col], from 0 at the top left. For any-angle routes it may have fractions: [2.5, 3.5] is a corner. */
export type Cell = [row: number, col: number];
export type CellLike = readonly number[];
/** One cell, or a list of them. */
export type Ends = CellLike | readonly CellLike[];
/** [rows, cols] */
export type Size = readonly number[];
/** A cell, or a rectangle from its top left corner. */
export type Where = CellLike | { row: number; col: number; rows: number; cols: number };
/** A list of rows; or one flat array, row by row, with `rows` and `cols` beside it. */
export type Grid = ArrayLike<ArrayLike<number | boolean>> | ArrayLike<number | boolean>;
export type MapKind = "perfect" | "braided" | "rooms" | "random";

export interface GridOptions {
  /** A cell is blocked where this is true or not zero. */
  walls?: Grid;
  /** The cost of entering each cell. Zero, a negative number, NaN and Infinity block it. */
  weights?: Grid;
  /** Each cell's kind of ground, from 0 to 255, which `kindWeights` prices. */
  kinds?: Grid;
  rows?: number;
  cols?: number;
}

/** Every router of a map sees an edit in its next query. Disposing of a map disposes of its routers. */
export interface Map extends Freeable {
  readonly rows: number;
  readonly cols: number;
  /** Copies, row by row. A blocked cell's weight is Infinity. */
  readonly walls: Uint8Array;
  readonly weights: Float64Array;
  readonly kinds: Uint8Array;
  /** False outside the map. */
  isOpen(cell: CellLike): boolean;
  weight(cell: CellLike): number;
  kind(cell: CellLike): number;
  setOpen(where: Where, open: boolean): void;
  /** A positive weight opens the cells. Zero, a negative one or Infinity blocks them. */
  setWeight(where: Where, weight: number): void;
  setKind(where: Where, kind: number): void;
}

export interface ParseOptions {
  /** The characters that are walls; or values and ranges, with commas between. */
  wall?: string | number;
  open?: string | number;
  /** Numbers are the cost of entering a cell. */
  weights?: boolean;
  /** Such as "chars" or "table". Without it, the content decides. */
  format?: string;
  /** The layers of a Tiled map, in JSON, whose tiles are walls. */
  layer?: string | readonly string[];
}

export interface Reading {
  map: Map;
  /** Empty if the text does not tell, and then a diagnostic says why. */
  starts: Cell[];
  goals: Cell[];
  /** The cells of each letter or other mark. */
  marks: Record<string, Cell[]>;
  /** How the text was understood, in one line. */
  description: string;
  /** What the text asks for: "strict" in a Moving AI map. */
  diagonals: Diagonals;
  /** The map has a cell for each room, wall and post, so a step from room to room is two steps on it. */
  inRooms: boolean;
  /** Warnings: whatever was understood with some doubt. */
  diagnostics: Diagnostic[];
}

// Routes

/** A diagonal step needs both of the cells beside it to be open ("strict"), one ("cut") or neither ("squeeze"). */
export type Diagonals = "none" | "strict" | "cut" | "squeeze";

/** A plainer method than the fastest, to compare with it. */
export interface Method {
  algorithm?: "auto" | "bfs" | "dfs" | "bidirectional" | "dijkstra" | "astar" | "ida" | "jps";
  visited?: "auto" | "linear" | "ordered" | "hashed" | "ranked";
}

export interface Rules extends Method {
  /** By default "none". */
  diagonals?: Diagonals;
  /** From 1 to 2; by default the square root of 2. */
  diagonalCost?: number;
  /** A step costs its length times the weight of the cell entered, or times the mean of its two cells. */
  stepCost?: "enter" | "mean";
  /** The unit avoids cells whose centre is this near to a blocked cell's centre, or nearer. */
  radius?: number;
  /** [radius, weight]: cells get dearer towards a wall, from that far away up to that weight. */
  inflate?: readonly number[];
  /** What each kind of ground multiplies a weight by. Zero or Infinity forbids the kind. */
  kindWeights?: Readonly<Record<number, number>>;
  /** A blocked end moves to the nearest usable cell. */
  snap?: boolean;
  /** The unit moves in straight lines in any direction, on a map without weights. */
  anyAngle?: boolean;
  /** When the router builds an index for itself. By default, once the queries would have repaid it. */
  prepare?: "auto" | "never" | "always";
}

export interface RouteOptions extends Budgets {
  /** If no goal can be reached, go to the reachable cell that is nearest to one. */
  nearest?: boolean;
}

export interface FieldOptions extends Budgets {
  maxDistance?: number;
}

export interface Route {
  readonly status: Status;
  readonly found: boolean;
  /** Infinity unless it was found. */
  readonly cost: number;
  /** No route costs less. */
  readonly optimal: boolean;
  /** The start, each turn and the goal. */
  readonly waypoints: Cell[];
  /** Every cell from the start to the goal. An any-angle route has only its waypoints, so there this throws. */
  readonly cells: Cell[];
  /** The number of steps, which is 0 if there is no route. It throws where `cells` does. */
  readonly length: number;
  /** It ends at the nearest cell to a goal that it could not reach. */
  readonly nearest: boolean;
  readonly snapped: boolean;
  readonly algorithm: string;
  readonly stats: Stats;
}

/** Distances to every cell. It stays as it is when the map changes, until it is repaired. */
export interface Field extends Freeable {
  /** With every end blocked it reaches nothing. If a budget has stopped it, asking for its values throws Stopped. */
  readonly status: Status;
  readonly rows: number;
  readonly cols: number;
  /** Row by row, with Infinity where nothing reaches. */
  readonly distances: Float64Array;
  /** The position, among the ends, of the one that each cell leads to; or -1. */
  readonly sources: Int32Array;
  /** Each cell's next step: right, down, left, up; down right, down left, up left, up right; 8 at an end; or -1. */
  readonly directions: Int8Array;
  readonly algorithm: string;
  readonly stats: Stats;
  at(cell: CellLike): number;
  /** The next cell towards the nearest end. It is null at one, and where nothing reaches. */
  next(cell: CellLike): Cell | null;
  /** The position of that end among the ends. It is null where nothing reaches. */
  source(cell: CellLike): number | null;
  /** A cheapest route from the nearest start to this cell, or from it to the nearest goal; empty if there is none. */
  path(cell: CellLike): Cell[];
}

/** A search that runs for a budget and goes on later. The map may be edited between two runs. */
export interface Job<Result> extends Freeable {
  /** Goes on until `maxTime` or `maxNodes` is spent, and returns whether the job has ended. */
  run(budgets?: Budgets): boolean;
  readonly hasEnded: boolean;
  /** Until the job has ended, its status is the budget that paused it. */
  readonly result: Result;
}

/** Answers queries on one map under one set of rules. Disposing of a router disposes of its unfinished jobs. */
export interface Router extends Freeable {
  readonly map: Map;
  /** Warnings about its rules, such as that one of them changes nothing. */
  readonly diagnostics: Diagnostic[];
  /** The cheapest route from any start to any goal. */
  route(start: Ends, goal: Ends, options?: RouteOptions): Route;
  /** A route from each start to the goal at the same position. Each has the whole of each budget. */
  routes(starts: readonly CellLike[], goals: readonly CellLike[], options?: RouteOptions): Route[];
  /** The same without the routes, with Infinity for none. The budgets are for the whole call. */
  costs(starts: readonly CellLike[], goals: readonly CellLike[], budgets?: Budgets): Float64Array;
  /** A row for each start, with its cost to each goal. Without goals, they are the starts. */
  matrix(starts: readonly CellLike[], goals?: readonly CellLike[], budgets?: Budgets): Float64Array[];
  /** The distances from the nearest start; or with `to`, those to the nearest goal, for a crowd to follow. */
  field(starts: Ends, options?: FieldOptions): Field;
  field(options: FieldOptions & { to: Ends }): Field;
  /** Makes a field what filling it again would, by mending only what the edits since then have changed. */
  repair(field: Field, budgets?: Budgets): void;
  /** `route` and `field` as jobs. Nothing is searched until the job is run. */
  begin(start: Ends, goal: Ends, options?: { nearest?: boolean }): Job<Route>;
  beginField(starts: Ends, options?: { maxDistance?: number }): Job<Field>;
  beginField(options: { to: Ends; maxDistance?: number }): Job<Field>;
  /** Builds an index now, which makes the routes many times faster. */
  prepare(budgets?: Budgets): { kind: string; bytes: number };
  /** Whether `route` would find one, without a search. */
  canReach(start: Ends, goal: Ends): boolean;
  /** Whether the straight line between two cells crosses only cells that the unit can stand on. */
  inSight(start: CellLike, goal: CellLike): boolean;
  /** The cell itself if the unit can stand on it, or else the nearest that it can. */
  snap(cell: CellLike): Cell | null;
}

// Puzzles

/** Text such as "8 6 7/2 5 4/3 0 1", a list of rows, or a flat list. The blank is 0. */
export type BoardLike = string | ArrayLike<ArrayLike<number>> | ArrayLike<number>;
/** "last", "first" or "spiral", for where the blank ends; "row" or "fringe"; or a board, with "?" or -1 for any tile. */
export type GoalLike = BoardLike;
/** A move is one tile ("stm"), or any run of tiles in a line ("mtm"). */
export type Metric = "stm" | "mtm";
/** Where the blank goes ("RRD"), where the tiles go ("L2U"), or the tiles that slide ("5 6 8"). */
export type Notation = "blank" | "tile" | "numbers";

export interface PuzzleOptions {
  /** By default the second board of the text, or else "last". */
  goal?: GoalLike;
  /** Needed only when a flat list of tiles is not square. */
  size?: Size;
  metric?: Metric;
}

export interface SolveOptions extends PuzzleOptions, Method, Budgets {
  /** Find every shortest solution. */
  all?: boolean;
  /** Find a short solution at once, for any size. */
  quick?: boolean;
}

/** If a budget stops the search, it holds the best solution known. */
export interface Solution {
  readonly status: Status;
  readonly found: boolean;
  /** The number of moves; Infinity if there is no solution. */
  readonly cost: number;
  readonly optimal: boolean;
  /** Proven: every solution has at least this many moves. */
  readonly lowerBound: number;
  /** One of UDLR for each step of the blank. */
  readonly moves: string;
  /** With `all`, each like `moves`. */
  readonly solutions: string[];
  /** The start, and the board after each step. */
  readonly boards: number[][][];
  readonly algorithm: string;
  readonly stats: Stats;
  /** Why a board is unsolvable, and any doubts about its text. */
  readonly diagnostics: Diagnostic[];
  write(notation?: Notation): string;
}

/** Moves are numbered from 1. */
export interface Review {
  /** Every move is legal, and they end at the goal. */
  solved: boolean;
  /** How many moves were legal. */
  length: number;
  illegalMove: number | null;
  /** For a person: what is wrong with that move. */
  fault: string;
  /** The moves that led no nearer to the goal. It is null if a budget ran out, or if there is no `shortest`. */
  wasted: number[] | null;
  /** It is null if a move is illegal, because it is not looked for then. */
  shortest: Solution | null;
  diagnostics: Diagnostic[];
}

export interface Census {
  status: Status;
  /** counts[d] boards are exactly d moves from the goal. */
  counts: number[];
  /** The boards of the last depth, if every board was counted. */
  farthest: number[][][];
  algorithm: string;
  stats: Stats;
  diagnostics: Diagnostic[];
}
