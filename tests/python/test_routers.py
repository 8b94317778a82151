"""Routes, fields, matrices, jobs and indexes, against the plain search."""

import itertools
import math
import re

import numpy as np
import plain
import pytest
from numpy.testing import assert_allclose

import fewest

RULES = [
    {"diagonals": diagonals, "step_cost": step_cost}
    for diagonals, step_cost in itertools.product(plain.DIAGONALS, ("enter", "mean"))
]


@pytest.mark.parametrize("seed", range(24))
def test_every_query_agrees_with_dijkstra(seed):
    random, rules = np.random.default_rng(seed), RULES[seed % len(RULES)]
    weights = plain.random_weights(random, weighted=seed % 3 > 0)
    starts, goals = plain.open_cells(random, weights, 4), plain.open_cells(random, weights, 4)
    fields = np.array([plain.distances(weights, [start], **rules) for start in starts])
    matrix = fields[:, goals[:, 0], goals[:, 1]]
    router = fewest.Router(fewest.Map(weights=weights), **rules)
    if seed % 2:
        router.prepare()

    assert_allclose(router.matrix(starts, goals), matrix)
    assert_allclose(router.costs(starts, goals), matrix.diagonal())
    assert_allclose(router.costs(starts[0], goals), matrix[0])
    assert_allclose(router.route(starts, goals).cost, matrix.min())
    routes = router.routes(starts, goals)
    assert_allclose(routes.costs, matrix.diagonal())
    assert routes.index(routes[-1]) == len(routes) - 1
    for route, start, goal in zip(routes, starts, goals, strict=True):
        assert bool(route) == router.can_reach(start, goal) == math.isfinite(route.cost)
        assert route.cells[[0, -1]].tolist() == [list(start), list(goal)] if route else route.cells.shape == (0, 2)
        assert_allclose(plain.cost_along(weights, route.cells, **rules), route.cost if route else 0)

    field = fewest.field(starts, weights=weights, **rules)
    assert_allclose(field.distances, fields.min(axis=0))
    reached = np.isfinite(field.distances)
    assert np.array_equal(field.sources >= 0, reached)
    assert np.array_equal(field.directions >= 0, reached)
    assert_allclose(fields[(field.sources[reached], *np.nonzero(reached))], field.distances[reached])
    to_goals = router.field(to=goals)
    for start, goal, costs in zip(starts, goals, matrix, strict=True):
        assert_allclose(to_goals.at(start), costs.min())
        if to_goals.next(start):
            assert to_goals.next(start) == tuple(start + field.steps[to_goals.directions[tuple(start)]])
            assert_allclose(plain.cost_along(weights, to_goals.path(start), **rules), costs.min())
        if reached[tuple(goal)]:
            assert_allclose(plain.cost_along(weights, field.path(goal), **rules), field.at(goal))


@pytest.mark.parametrize("seed", range(8))
def test_jobs_and_repairs_follow_edits(seed):
    random = np.random.default_rng(seed)
    weights = plain.random_weights(random)
    start, goal = plain.open_cells(random, weights, 2)
    router = fewest.Router(fewest.Map(weights=weights))
    field, route_job, field_job = router.field(start), router.begin(start, goal), router.begin_field(start)
    before = field.distances
    assert not any([route_job.has_ended, route_job.result, field_job.result])
    field_job.run(max_nodes=0)

    weights[1:] = random.integers(1, 4, weights[1:].shape)
    router.map.set_weight(np.s_[1:], weights[1:])
    expected = plain.distances(weights, [start])
    for job in route_job, field_job:
        while not job.run(max_nodes=5):
            pass
    router.repair(field)
    assert route_job.result.cost == expected[tuple(goal)]
    assert np.array_equal(field_job.result.distances, expected)
    assert np.array_equal(field.distances, expected)
    assert field.distances is not before
    assert field_job.result is field_job.result


def test_no_route_is_an_answer():
    router = fewest.Router(fewest.Map(walls=[[0, 0, 1, 0]]))
    for start, goal, status in [
        ((0, 0), (0, 3), "unreachable"),
        ((0, 2), (0, 0), "blocked_start"),
        ((0, 0), (0, 2), "blocked_goal"),
    ]:
        route = router.route(start, goal)
        assert (bool(route), route.status, route.cost, repr(route)) == (False, status, math.inf, f"<Route: {status}>")
    near = router.route((0, 0), (0, 3), nearest=True)
    assert near.nearest
    assert near.waypoints.tolist() == [[0, 0], [0, 1]]
    assert np.isinf(router.field((0, 2)).distances).all()
    assert router.field((0, 0)).path((0, 3)).shape == (0, 2)
    assert router.on_shortest((0, 0), (0, 3)).shape == (0, 2)
    assert router.costs([], []).shape == (0,)
    assert len(router.routes([], (0, 0))) == 0


def test_each_rule_reaches_the_library():
    walls = np.zeros((7, 7), bool)
    walls[0, 3] = True

    def cost(start=(1, 0), **rules):
        return fewest.route(start, (1, 6), walls=walls, **rules).cost

    assert cost() == 6
    assert cost(radius=1) == 8
    assert cost(inflate=(2, 3)) == pytest.approx(8)
    assert cost((3, 4), diagonals="cut", diagonal_cost=1.25) == 2.5
    assert cost((0, 3), snap=True) == 5
    assert cost(kinds=np.eye(7), kind_weights={1: 10}) == 15
    assert cost(kinds=np.eye(7), kind_weights=[1, 0]) == math.inf
    assert fewest.route((1, 0), (1, 6), walls=walls, algorithm="bfs", visited="linear").stats.probes > 100
    assert fewest.field((1, 0), walls=walls, max_distance=2).distances[1, 2:4].tolist() == [2, math.inf]
    router = fewest.Router(fewest.Map(walls=walls))
    assert (router.snap((0, 3)), router.in_sight((0, 0), (0, 6)), router.in_sight((1, 0), (1, 6))) == (
        (0, 2),
        False,
        True,
    )


def test_any_angle():
    grid = fewest.Map((3, 3))
    grid.set_open(np.s_[:2, 1], False)
    router = fewest.Router(grid, any_angle=True)
    length = 2 * math.hypot(1.5, 0.5) + 1
    route = router.route((0, 0), (0, 2))
    assert route.waypoints.tolist() == [[0, 0], [1.5, 0.5], [1.5, 1.5], [0, 2]]
    job = router.begin((0, 0), (0, 2))
    assert job.run()
    assert router.prepare().kind.startswith("corner")
    costs = route.cost, job.result.cost, *router.routes((0, 0), [(0, 2)]).costs, router.matrix([(0, 0), (0, 2)])[0, 1]
    assert_allclose(costs, length)
    assert router.route((2.25, -0.5), (2.25, 2.5)).cost == 3
    for refused in (lambda: route.cells), (lambda: router.field((0, 0))), (lambda: router.on_shortest((0, 0), (0, 2))):
        with pytest.raises(fewest.Error, match="cell to cell"):
            refused()
    with pytest.warns(fewest.InputWarning, match="change no any-angle route"):
        fewest.Router(grid, any_angle=True, diagonals="cut")
    with pytest.raises(fewest.Error, match="leave out weights="):
        fewest.route((0, 0), (0, 1), weights=[[1, 2]], any_angle=True)


def test_an_index_is_for_one_map_and_one_set_of_rules(root):
    grid = fewest.Map.generate((40, 40), "rooms", seed=2)
    index = fewest.Router(grid).prepare()
    index.save("saved")
    assert fewest.Index.load("saved").kind == index.kind
    assert fewest.Router(grid, index=index).route((0, 0), (39, 39)).algorithm == index.kind
    for map, rules in (grid, {"diagonals": "strict"}), (fewest.Map((40, 40)), {}):
        with pytest.raises(fewest.Error) as refusal:
            fewest.Router(map, index="saved", **rules)
        assert refusal.value.diagnostic.code == "mismatch"
    with pytest.raises(fewest.Error, match="not a whole index"):
        fewest.Index.load(root / "LICENSE")


def test_a_budget_is_never_taken_for_no_route():
    grid = fewest.Map.generate((301, 301), seed=1)
    ends = (1, 1), (299, 299)
    router = fewest.Router(grid, max_nodes=1, prepare="never")
    assert router.route(*ends).status == "node_limit"
    assert router.route(*ends, max_nodes=None)
    assert router.route(*ends, max_nodes=1e9, max_time=0).status == "time_limit"
    field = router.field(ends[0])
    assert repr(field) == "<Field: node_limit>"
    for call in (
        lambda: field.distances,
        lambda: field.at(ends[0]),
        lambda: field.render("png"),
        lambda: router.costs(*ends),
        lambda: router.matrix(ends),
        lambda: router.on_shortest(*ends),
    ):
        with pytest.raises(fewest.Stopped) as stop:
            call()
        assert stop.value.status == "node_limit"


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"diagonals": True}, "diagonals: 'True' is not one of none, strict, cut, squeeze"),
        ({"step_cost": "average"}, "step_cost: 'average'"),
        ({"diagonal_cost": 3}, "from 1 to 2"),
        ({"radius": "wide"}, "radius must be a number, not 'wide'"),
        ({"radius": -1}, "zero or more"),
        ({"inflate": 3}, "(radius, weight)"),
        ({"kind_weights": {256: 1}}, "from 0 to 255"),
        ({"any_angle": True, "algorithm": "bfs"}, "a search of its own"),
        ({"max_time": math.nan}, "max_time must be zero or more"),
        ({"max_memory": "4G"}, "max_memory must be a number"),
        ({"threads": -1}, "threads must be a whole number"),
        ({"progress": "yes"}, "True, False or a function"),
    ],
)
def test_a_bad_option_is_named(options, words):
    with pytest.raises(fewest.Error, match=re.escape(words)):
        fewest.route((0, 0), (0, 0), walls=[[0]], **options)


def test_other_mistakes():
    with pytest.warns(fewest.InputWarning, match="without diagonal steps"):
        fewest.Router(fewest.Map((2, 2)), diagonal_cost=1.4)
    router = fewest.Router(fewest.Map((2, 2)))
    with pytest.raises(TypeError, match="'diagonal'"):
        fewest.route((0, 0), (0, 0), walls=[[0]], diagonal=True)
    with pytest.raises(fewest.Error, match=re.escape("Map(walls=array)")):
        fewest.Router(np.ones((2, 2)))
    with pytest.raises(fewest.Error, match="3 starts and 1 goals"):
        router.routes([(0, 0)] * 3, [(1, 1)])
    with pytest.raises(fewest.Error, match="either from starts or to="):
        router.field((0, 0), to=(1, 1))
    with pytest.raises(fewest.Error, match="outside the map"):
        router.field((0, 0)).at((2, 0))


@pytest.mark.parametrize("repeats", [1, 200])
def test_a_field_warns_of_an_end_that_it_leaves_out(repeats):
    router = fewest.Router(fewest.Map(walls=[[0, 0, 1]]))
    with pytest.warns(fewest.InputWarning, match=r"\(0, 2\) is left out"):
        field = router.field([(0, 2)] + [(0, 0)] * repeats)
    assert (field.source((0, 1)), field.source((0, 2))) == (1, None)


def test_a_masked_cell_is_no_end():
    friction = np.ma.masked_equal([[5, 1, 9]], 9)
    route = fewest.route(friction > 4, (0, 1), weights=friction)
    assert (route.cost, route.length) == (1, 1)
