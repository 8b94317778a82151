"""Maps and answers pass between processes, and pickles of an earlier release keep opening."""

import copy
import multiprocessing
import pickle
import threading
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pytest
from test_readers import RASTER, WATER

import fewest


def one_of_each():
    """tests/fixtures/python-v1.pickle is this dict, as release 1.1 pickled it."""
    grid = fewest.Map(weights=[[1, 5, 1], [2, 7, 1], [1, 1, 1]], kinds=np.eye(3))
    grid.set_open((1, 1), False)
    router = fewest.Router(grid, diagonals="cut", kind_weights={1: 2}, max_time=60)
    raster = fewest.parse(RASTER, weights=True)
    plain = fewest.Router(fewest.Map(walls=np.eye(3, k=1)))
    return {
        "map": grid,
        "router": router,
        "route": router.route((0, 0), (2, 2), record=True),
        "no route": router.route((1, 1), (2, 2)),
        "angles": fewest.route((0, 0), (0.5, 2), walls=[[0, 1, 0], [0, 0, 0]], any_angle=True),
        "routes": router.routes((0, 0), [(0, 2), (1, 1)]),
        "field": router.field(to=[(0, 0), (2, 2)]),
        "indexed map": plain.map,
        "index": plain.prepare(),
        "water": fewest.parse(WATER),
        "raster": raster,
        "coordinates": fewest.Coordinates(raster, world=True),
        "solver": fewest.Solver((2, 3), "first", metric="mtm"),
        "solution": fewest.solve("1 2 3/4 0 6/7 5 8", record=True),
        "review": fewest.check_moves("1 2 3/4 0 6/7 5 8", "UDDR"),
        "census": fewest.census((2, 2)),
        "comparison": plain.compare((0, 0), (1, 0)),
        "path": fewest.search.bfs(1, lambda n: [2 * n], 4),
        "distances": fewest.search.distances([1], lambda n: [(2 * n, 3)], max_cost=6),
        "paths": fewest.search.shortest_paths(0, lambda n: [(n + 1, 1), (n + 2, 2)], 2),
        "layers": fewest.search.layers(0, lambda n: [(n + 1) % 3]),
    }


def facts_of(things):
    grid, field = things["map"], things["field"]
    grid.set_open((1, 1), True)
    assert things["router"].map is grid
    facts = [
        [repr(thing) for name, thing in things.items() if name not in ("index", "review", "raster", "coordinates")],
        grid.weights.tolist(),
        grid.kinds.tolist(),
        things["router"].route((0, 1), (2, 1)).cost,
        things["angles"].waypoints.tolist(),
        things["routes"].costs.tolist(),
        (field.distances.tolist(), field.sources.tolist(), field.path((0, 1)).tolist()),
        fewest.Router(things["indexed map"], index=things["index"]).route((0, 0), (2, 2)).cost,
        fewest.Router(things["water"]).route((1, 0), (1, 2)).cost,
        fewest.Router(things["raster"]).field((0, 0)).render("tif", world=True),
        things["coordinates"].places((0, 0)).tolist(),
        things["solver"].solve("1 2 0/3 4 5").cost,
        things["solution"].boards.tolist(),
        things["review"].wasted,
        things["census"].farthest,
        (things["distances"].path_to(4), list(things["paths"])),
    ]
    things["router"].repair(field)
    return [*facts, field.distances.tolist()]


@pytest.mark.parametrize("protocol", [0, pickle.HIGHEST_PROTOCOL])
def test_everything_comes_back_whole(protocol):
    assert facts_of(pickle.loads(pickle.dumps(one_of_each(), protocol))) == facts_of(one_of_each())


def test_version_1_keeps_opening(root):
    assert facts_of(pickle.loads((root / "tests/fixtures/python-v1.pickle").read_bytes())) == facts_of(one_of_each())


def test_a_copy_of_a_map_is_its_own():
    grid = fewest.Map((2, 2))
    copy.copy(grid).set_open(..., False)
    assert not grid.walls.any()


def test_an_answer_leaves_its_map_behind():
    grid = fewest.Map(weights=np.full((200, 200), 2))
    route = fewest.Router(grid).route((0, 0), (0, 5))
    assert len(pickle.dumps(route)) < 500
    with pytest.raises(fewest.Error, match="give map="):
        copy.deepcopy(route).render("png")
    assert copy.deepcopy(route).render("png", map=grid) == route.render("png")


def test_damaged_bytes_and_jobs_are_refused():
    grid = fewest.Map(walls=np.eye(9))
    damaged = bytearray(pickle.dumps(grid))
    damaged[len(damaged) // 2] ^= 1
    with pytest.raises(fewest.Error, match="not what fewest saved"):
        pickle.loads(damaged)
    with pytest.raises(TypeError, match="job"):
        pickle.dumps(fewest.Router(grid).begin((0, 1), (0, 2)))


def test_another_process_answers_and_raises():
    router = fewest.Router(fewest.Map((50, 50)), cancel=threading.Event(), progress=lambda _: None)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert pool.submit(router.route, (0, 0), (3, 4)).result().cost == 7
        assert pool.submit(router.route, (0, 0), (99, 4)).exception().diagnostic.code == "outside_map"
        assert pool.submit(router.costs, (0, 0), (49, 49), max_time=0).exception().status == "time_limit"
