"""The generic engine on Python's states."""

import itertools
import math
import random
import sys
import types

import numpy as np
import pytest

import fewest
from fewest import search


def random_graph(seed):
    chance = random.Random(seed)
    edges = {(chance.randrange(9), chance.randrange(9)): chance.randint(1, 3) for _ in range(22)}
    forwards = {node: {to: cost for (at, to), cost in edges.items() if at == node} for node in range(9)}
    backwards = {node: {at: cost for (at, to), cost in edges.items() if to == node} for node in range(9)}
    return forwards, backwards


def every_path(graph, path, goal):
    if path[-1] == goal:
        return [path]
    return [whole for to in graph[path[-1]] if to not in path for whole in every_path(graph, [*path, to], goal)]


@pytest.mark.parametrize("seed", range(30))
def test_every_search_agrees_with_trying_every_path(seed):
    graph, reverse = random_graph(seed)
    costs = {tuple(path): sum(graph[a][b] for a, b in itertools.pairwise(path)) for path in every_path(graph, [0], 8)}
    least = min(costs.values(), default=math.inf)
    fewest_moves = min((len(path) - 1 for path in costs), default=math.inf)
    for found in (
        search.dijkstra(0, graph.get, 8),
        search.astar(0, lambda node: graph[node].items(), lambda node: node == 8, lambda node: node != 8),
        search.ida_star(0, graph.get, 8, lambda node: node != 8),
        search.bidirectional_dijkstra(0, graph.get, 8, reverse.get),
    ):
        assert found.cost == costs.get(tuple(found.path), math.inf) == least
        assert search.verify(found.path, graph.get) == (least if found else None)
    for found in (
        *(search.bfs(0, graph.get, 8, visited=visited) for visited in ("hashed", "ordered", "linear")),
        search.bidirectional_bfs(0, graph.get, 8, reverse.get),
        search.dijkstra(0, graph.get, 8, weighted=False),
    ):
        assert found.cost == fewest_moves
        assert tuple(found.path) in costs or not costs
    assert (tuple(search.dfs(0, graph.get, 8).path) in costs) == bool(costs)

    distances = search.distances([0], graph.get)
    assert distances.get(8, math.inf) == costs.get(tuple(distances.path_to(8)), math.inf) == least
    assert sum(search.layers(0, graph.get).counts) == len(distances)
    paths = search.shortest_paths(0, graph.get, 8)
    assert sorted(map(tuple, paths)) == sorted(path for path, cost in costs.items() if cost == least)
    assert paths.count == len(list(paths))


def test_costs_keep_their_type_and_their_exactness():
    assert repr(search.dijkstra(0, lambda n: [(n + 1, 2)], 2).cost) == "4"
    assert repr(search.dijkstra(0, lambda n: [(n + 1, 0.5)], 2).cost) == "1.0"
    assert search.dijkstra(0, lambda n: [(1, np.array(2.5))], 1).cost == 2.5
    assert search.dijkstra((0, 0), lambda cell: types.MappingProxyType({(0, 1): 7}), (0, 1)).cost == 7
    assert search.dijkstra(0, lambda n: [(1, math.inf)], 1).status == "unreachable"
    for cost, words in (2**53 + 1, "too much to be exact"), (-1, "zero or more"), (math.nan, "zero or more"):
        with pytest.raises(fewest.Error, match=words):
            search.dijkstra(0, lambda n, cost=cost: [(1, cost)], 1)
    with pytest.raises(fewest.Error, match="weighted=False"):
        search.dijkstra(0, lambda n: [n + 1], 2)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: search.bfs(0, 9, lambda n: [n + 1]), "successors must be a function, not 9"),
        (lambda: search.distances([0], {0: {}}), "successors must be a function"),
        (lambda: search.bfs(0, range, 9, observe=[]), "observe must be a function"),
        (lambda: search.astar(0, range, 9, None), "the heuristic must be a function"),
        (lambda: search.astar(0, range, 9, print), "estimate must be a number, not None"),
        (lambda: search.bidirectional_bfs(0, range, bool, range), "the goal must be a state"),
        (lambda: search.bidirectional_dijkstra(0, range, 9, None), "predecessors must be a function"),
        (lambda: search.bfs("a", {"a": "b"}.get, "c"), "even if there are none, not None"),
        (lambda: search.dijkstra("a", lambda _: [(1, "b")], "b"), r"\(state, cost\) must be a number, not 'b'"),
    ],
)
def test_a_problem_that_is_put_wrongly_is_refused(call, words):
    with pytest.raises(fewest.Error, match=words):
        call()


def test_any_object_is_a_state():
    assert search.bfs(None, {None: [()], (): [frozenset()]}.get, frozenset()).path == [None, (), frozenset()]
    assert search.bfs([], lambda stack: [[*stack, 0]], [0, 0], visited="linear").cost == 2
    assert search.distances([None], lambda state: {0: 1}).path_to(0) == [None, 0]
    with pytest.raises(TypeError, match="unhashable"):
        search.bfs(0, lambda n: [n + 1], {3, 4})
    with pytest.raises(fewest.Error, match="a list or a set"):
        search.distances((0, 0), lambda cell: [])


def test_events_and_budgets():
    events = []
    search.bfs("a", {"a": "ba"}.get, "b", observe=events.append)
    steps = [f"{event.kind} {event.state}" for event in events]
    assert steps == ["reached a", "taken a", "reached b", "repeated a", "expanded a", "taken b"]
    assert search.bfs(0, lambda n: [n + 1], -1, max_nodes=10).status == "node_limit"
    nearest = search.distances([0], lambda n: [(n + 1, 2)], max_nodes=3)
    assert (bool(nearest), nearest[2]) == (False, 4)


def test_states_are_let_go():
    start = object()
    before = sys.getrefcount(start)
    search.shortest_paths(start, lambda state: [(1, 1)], 1)
    search.distances([start], lambda state: [])
    with pytest.raises(ZeroDivisionError):
        search.bfs(start, lambda state: [1 / 0], 1)
    assert sys.getrefcount(start) == before
