"""python_peers.py [FOLDER]: the Python package beside the libraries that its users have now, on one thread.

Every call starts from the array, and no query is asked twice. Each peer gets the array in the type and the order
that it likes best, for nothing. Its answers are checked against ours, outside the timing.
"""

from __future__ import annotations

import math
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import dijkstra3d
import numpy as np
import pyastar2d
import scipy.ndimage
import scipy.sparse
import tcod.path
from numpy.typing import NDArray
from skimage.graph import MCP_Geometric

import fewest

Array = NDArray[Any]
Cell = tuple[int, int]
Query = tuple[Cell, Cell]
Seconds = dict[str, float]

SIDE = 512
LONE_ROUTES, BATCH, FIELDS, SHORT_ROUTES = 20, 300, 5, 10_000
LEAST_BYTES = 1 << 16  # A smaller map is no benchmark.
STRAIGHT = [(0, 1), (1, 0), (0, -1), (-1, 0)]
DIAGONAL = [(1, 1), (1, -1), (-1, -1), (-1, 1)]
TCOD_SCALE = 100  # tcod's costs are integers, so its weights are in hundredths.
TCOD_ROUNDING = 0.5 / TCOD_SCALE
DIJKSTRA3D_WALL = 1e12  # It has no walls.

random = np.random.default_rng(1)


def generated_maps() -> Iterator[tuple[str, Array]]:
    hills = scipy.ndimage.gaussian_filter(random.random((SIDE, SIDE)), 12)
    yield "hills", 1 + 9 * (hills - hills.min()) / np.ptp(hills)
    yield "noise", random.integers(1, 10, (SIDE, SIDE))
    roads = np.full((SIDE, SIDE), 5)
    roads[random.choice(SIDE, 12)] = roads[:, random.choice(SIDE, 12)] = 1
    yield "roads", roads
    walls = scipy.ndimage.binary_dilation(random.random((SIDE, SIDE)) < 0.001, iterations=7)
    yield "costmap", np.where(walls, 0, 1 + 9 * np.maximum(0, 1 - scipy.ndimage.distance_transform_edt(~walls) / 8))


def maps_in(folder: Path) -> Iterator[tuple[str, Array]]:
    for file in sorted(folder.rglob("*.npy")):
        if file.stat().st_size >= LEAST_BYTES:
            yield file.stem, np.load(file)


class Terrain:
    """One map, in each library's form. pyastar2d needs the least weight to be 1."""

    def __init__(self, given: Array) -> None:
        is_open = (given > 0) & np.isfinite(given)
        self.weights = np.where(is_open, given / given[is_open].min(), np.inf).astype(np.float32)
        self.finite = np.asfortranarray(np.minimum(self.weights, DIJKSTRA3D_WALL))
        self.whole = np.where(is_open, np.rint(self.weights * TCOD_SCALE), 0).astype(np.int32)
        regions = scipy.ndimage.label(is_open)[0]
        self.cells = np.argwhere(regions == np.bincount(regions[is_open]).argmax())

    def queries(self, count: int) -> list[Query]:
        return [((a, b), (c, d)) for (a, b), (c, d) in random.choice(self.cells, (count, 2)).tolist()]

    def cost_along(self, cells: Any) -> float:
        return float(self.weights[tuple(np.asarray(cells)[1:].T)].sum(dtype=np.float64))

    def number_of(self, cell: Cell) -> int:
        return cell[0] * int(self.weights.shape[1]) + cell[1]

    def graph(self, is_gis: bool = False) -> Any:
        """For SciPy: 4-connected, or else 8-connected with the mean of each step's two cells."""
        rows, cols = self.weights.shape
        steps = STRAIGHT + DIAGONAL * is_gis
        framed = np.pad(self.weights.astype(np.float64), 1, constant_values=np.inf)
        costs = np.stack([framed[1 + down :, 1 + across :][:rows, :cols] for down, across in steps], axis=-1)
        if is_gis:
            costs = (costs + framed[1:-1, 1:-1, None]) * [math.hypot(*step) / 2 for step in steps]
        numbers = np.arange(rows * cols, dtype=np.int32)
        offsets = np.array([down * cols + across for down, across in steps], np.int32)
        ends = np.clip(numbers[:, None] + offsets, 0, rows * cols - 1)
        firsts = np.arange(0, costs.size + 1, len(steps), dtype=np.int32)
        return scipy.sparse.csr_array((costs.ravel(), ends.ravel(), firsts), shape=(rows * cols,) * 2)


def tcod_routes(terrain: Terrain, queries: list[Query]) -> list[Any]:
    finder = tcod.path.Pathfinder(tcod.path.SimpleGraph(cost=terrain.whole, cardinal=1, diagonal=0))
    found = []
    for start, goal in queries:
        finder.clear()
        finder.add_root(start)
        found.append(finder.path_to(goal))
    return found


def scipy_routes(terrain: Terrain, queries: list[Query]) -> list[Any]:
    graph = terrain.graph()
    found = []
    for start, goal in queries:
        before = scipy.sparse.csgraph.dijkstra(graph, indices=terrain.number_of(start), return_predecessors=True)[1]
        backwards = [terrain.number_of(goal)]
        while before[backwards[-1]] >= 0:
            backwards.append(before[backwards[-1]])
        found.append(np.column_stack(np.unravel_index(backwards[::-1], terrain.weights.shape)))
    return found


def our_routes(terrain: Terrain, queries: list[Query]) -> list[Any]:
    if len(queries) == 1:
        return [fewest.route(*queries[0], weights=terrain.weights, threads=1).cells]
    starts, goals = zip(*queries, strict=True)
    return [
        route.cells for route in fewest.Router(fewest.Map(weights=terrain.weights)).routes(starts, goals, threads=1)
    ]


def tcod_field(terrain: Terrain, start: Cell) -> Array:
    distances: Array = tcod.path.maxarray(terrain.whole.shape, np.int32)
    distances[start] = 0
    tcod.path.dijkstra2d(distances, terrain.whole, 1, 0, out=distances)
    return distances


ROUTES: dict[str, Callable[[Terrain, list[Query]], list[Any]]] = {
    "fewest": our_routes,
    "pyastar2d": lambda terrain, queries: [pyastar2d.astar_path(terrain.weights, *query) for query in queries],
    "dijkstra3d": lambda terrain, queries: [
        dijkstra3d.dijkstra(terrain.finite, *query, connectivity=4) for query in queries
    ],
    "tcod": tcod_routes,
    "SciPy": scipy_routes,
}
GIS_FIELDS: dict[str, Callable[[Terrain, Cell], Any]] = {
    "fewest": lambda terrain, start: (
        fewest.field(start, weights=terrain.weights, diagonals="squeeze", step_cost="mean", threads=1).distances
    ),
    "scikit-image": lambda terrain, start: MCP_Geometric(terrain.weights).find_costs([start])[0],
    "SciPy": lambda terrain, start: scipy.sparse.csgraph.dijkstra(
        terrain.graph(True), indices=terrain.number_of(start)
    ),
}
PLAIN_FIELDS: dict[str, Callable[[Terrain, Cell], Any]] = {
    "fewest": lambda terrain, start: fewest.field(start, weights=terrain.weights, threads=1).distances,
    "tcod": tcod_field,
    "SciPy": lambda terrain, start: scipy.sparse.csgraph.dijkstra(terrain.graph(), indices=terrain.number_of(start)),
}


def race(
    solvers: dict[str, Callable[[Terrain, Any], Any]],
    terrain: Terrain,
    jobs: list[Any],
    check: Callable[[str, Any, Any], None],
) -> Seconds:
    """Each library's mean time for a job. They take turns, so that a change in the machine's pace touches all."""
    seconds = dict.fromkeys(solvers, 0.0)
    for job in jobs:
        answers = {}
        for name, solve in solvers.items():
            began = time.perf_counter()
            answers[name] = solve(terrain, job)
            seconds[name] += (time.perf_counter() - began) / len(jobs)
            check(name, answers[name], answers["fewest"])
    return seconds


def races_on(terrain: Terrain) -> dict[str, Seconds]:
    def check_routes(name: str, theirs: list[Any], ours: list[Any]) -> None:
        costs = ([terrain.cost_along(cells) for cells in found] for found in (theirs, ours))
        np.testing.assert_allclose(next(costs), next(costs), rtol=TCOD_ROUNDING if name == "tcod" else 1e-4)

    def check_field(name: str, theirs: Array, ours: Array) -> None:
        reached = np.isfinite(ours)
        values = theirs.reshape(ours.shape)[reached] / (TCOD_SCALE if name == "tcod" else 1)
        np.testing.assert_allclose(values, ours[reached], rtol=TCOD_ROUNDING if name == "tcod" else 1e-9)

    lone = [[query] for query in terrain.queries(LONE_ROUTES)]
    return {
        "One route, 4-connected": race(ROUTES, terrain, lone, check_routes),
        f"{BATCH} routes, with our index's building": race(ROUTES, terrain, [terrain.queries(BATCH)], check_routes),
        "A field, 8-connected, by the mean of two cells": race(
            GIS_FIELDS, terrain, [start for start, _ in terrain.queries(FIELDS)], check_field
        ),
        "A field, 4-connected": race(
            PLAIN_FIELDS, terrain, [start for start, _ in terrain.queries(FIELDS)], check_field
        ),
    }


def print_table(title: str, by_map: dict[str, Seconds]) -> None:
    peers = [name for name in next(iter(by_map.values())) if name != "fewest"]
    ratios = {map: [seconds[peer] / seconds["fewest"] for peer in peers] for map, seconds in by_map.items()}
    print(f"\n{title}: our time, and how many times as long each peer takes")
    print(f"{'':16}{'ms':>10}" + "".join(f"{name:>14}" for name in [*peers, "the best"]))
    for map, row in ratios.items():
        print(f"{map:16}{by_map[map]['fewest'] * 1e3:10.2f}" + "".join(f"{ratio:14.1f}" for ratio in [*row, min(row)]))
    columns = zip(*([*row, min(row)] for row in ratios.values()), strict=True)
    print(f"{'geometric mean':26}" + "".join(f"{statistics.geometric_mean(column):14.1f}" for column in columns))


def print_short_calls() -> None:
    side, reach = 64, 3
    ones = np.ones((side, side), np.float32)
    pairs = [
        ((row, col), (row + down, col + across))
        for row, col in np.ndindex(side - reach, side - reach)
        for down, across in ((reach, reach), (reach, reach - 1), (reach - 1, reach))
    ][:SHORT_ROUTES]
    router, astar = fewest.Router(fewest.Map(weights=ones)), tcod.path.AStar(ones, diagonal=0)
    calls: dict[str, Callable[[Cell, Cell], object]] = {
        "fewest": router.route,
        "fewest, with its cells": lambda start, goal: router.route(start, goal).cells,
        "tcod": lambda start, goal: astar.get_path(*start, *goal),
        "pyastar2d": lambda start, goal: pyastar2d.astar_path(ones, start, goal),
    }
    print(f"\nA call for a route of 5 or 6 steps on an open {side}x{side} map, in microseconds")
    for name, call in calls.items():
        began = time.perf_counter()
        for start, goal in pairs:
            call(start, goal)
        print(f"{name:26}{(time.perf_counter() - began) / len(pairs) * 1e6:8.2f}")


def main() -> None:
    maps = [found for folder in sys.argv[1:] for found in maps_in(Path(folder))] or generated_maps()
    results = {name: races_on(Terrain(weights)) for name, weights in maps}
    for title in next(iter(results.values())):
        print_table(title, {name: races[title] for name, races in results.items()})
    print_short_calls()


if __name__ == "__main__":
    main()
