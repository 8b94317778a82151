"""The generic engine, on any states that can be hashed.

A problem is a start, a function that gives a state's successors, and a goal. The goal is a state, or else a function
that says whether a state is one.

>>> fewest.search.bfs(1, lambda n: (n + 1, n * 2), 100).path
[1, 2, 3, 6, 12, 24, 25, 50, 100]

Where moves have costs, the function gives a (state, cost) for each, or a dict of them. A cost is zero or more, and
infinity is no move. With `weighted=False` it gives states alone, and each move costs 1.

>>> roads = {"a": {"b": 7, "c": 2}, "b": {"d": 1}, "c": {"b": 3, "d": 8}, "d": {}}
>>> found = fewest.search.dijkstra("a", roads.get, "d")
>>> found.path, found.cost
(['a', 'c', 'b', 'd'], 6)

`observe` is a function to call with each `Event` of the search. The budgets are those of the package. These searches
run Python code, so they keep the GIL, and `max_memory` does not count the states themselves.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Generic, Literal, TypeVar

from fewest import _core, _values
from fewest._budgets import Budgets, limits_of
from fewest._records import Event, Stats, Status

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = [
    "Distances",
    "Event",
    "Layers",
    "Result",
    "ShortestPaths",
    "astar",
    "bfs",
    "bidirectional_bfs",
    "bidirectional_dijkstra",
    "dfs",
    "dijkstra",
    "distances",
    "ida_star",
    "layers",
    "shortest_paths",
    "verify",
]

_State = TypeVar("_State")
# None is an error, but these allow it so that a dict's `get` will do.
_Steps = Callable[[_State], Iterable[_State] | None]
_Moves = Callable[[_State], Iterable[tuple[_State, float]] | Mapping[_State, float] | Iterable[_State] | None]
_Observer = Callable[[Event], object]


@dataclass(frozen=True)
class Result(Generic[_State]):
    """One path. It is true if one was found."""

    status: Status
    cost: float
    """It is an int if every move's cost was one, and infinity if there is no path."""
    path: list[_State]
    """From the start to the goal, both included."""
    optimal: bool
    """It is proven that no path costs less."""
    stats: Stats = field(repr=False)

    def __bool__(self) -> bool:
        return self.status == "found"


def bfs(
    start: _State,
    successors: _Steps[_State],
    goal: _State | Callable[[_State], object],
    *,
    visited: Literal["hashed", "ordered", "linear"] = "hashed",
    observe: _Observer | None = None,
    **budgets: Unpack[Budgets],
) -> Result[_State]:
    """The path with the fewest moves, by breadth-first search.

    `visited` is how repeats are detected: by a hash table, by a tree, which needs `<`, or by comparing with every
    state so far, which needs only `==`.

    >>> def probes(visited):
    ...     return fewest.search.bfs(1, lambda n: (n + 1, n * 2), 1000, visited=visited).stats.probes
    >>> probes("linear") > probes("ordered") > probes("hashed")
    True
    """
    problem = _problem(start, successors, goal, observe)
    return Result(*_core.search_by_steps("bfs", str(visited), problem, limits_of(budgets)))


def dfs(
    start: _State,
    successors: _Steps[_State],
    goal: _State | Callable[[_State], object],
    *,
    observe: _Observer | None = None,
    **budgets: Unpack[Budgets],
) -> Result[_State]:
    """Some path, by depth-first search. A state's last successor is the first to be explored."""
    problem = _problem(start, successors, goal, observe)
    return Result(*_core.search_by_steps("dfs", "hashed", problem, limits_of(budgets)))


def bidirectional_bfs(
    start: _State,
    successors: _Steps[_State],
    goal: _State,
    predecessors: _Steps[_State],
    *,
    observe: _Observer | None = None,
    **budgets: Unpack[Budgets],
) -> Result[_State]:
    """The fewest moves, searched from both ends. If every move can be undone, the predecessors are the successors.

    >>> def turns(n):
    ...     return (n + 3) % 10, (n - 3) % 10
    >>> fewest.search.bidirectional_bfs(0, turns, 2, turns).cost
    4
    """
    problem = _problem(start, successors, _one_state(goal), observe, _function("predecessors", predecessors))
    return Result(*_core.search_by_steps("bidirectional", "hashed", problem, limits_of(budgets)))


def dijkstra(
    start: _State,
    successors: _Moves[_State],
    goal: _State | Callable[[_State], object],
    *,
    weighted: bool = True,
    observe: _Observer | None = None,
    **budgets: Unpack[Budgets],
) -> Result[_State]:
    """The cheapest path, by Dijkstra's algorithm."""
    problem = _problem(start, successors, goal, observe)
    return Result(*_core.search_by_costs("dijkstra", bool(weighted), problem, limits_of(budgets)))


def astar(
    start: _State,
    successors: _Moves[_State],
    goal: _State | Callable[[_State], object],
    heuristic: Callable[[_State], float],
    *,
    weighted: bool = True,
    observe: _Observer | None = None,
    **budgets: Unpack[Budgets],
) -> Result[_State]:
    """The cheapest path, given a heuristic that never overestimates the rest. It may mark a dead end with infinity.

    >>> fewest.search.astar(0, lambda n: [(n + 1, 2), (n + 5, 7)], 12, lambda n: max(12 - n, 0)).cost
    18
    """
    problem = _problem(start, successors, goal, observe, _function("the heuristic", heuristic))
    return Result(*_core.search_by_costs("astar", bool(weighted), problem, limits_of(budgets)))


def ida_star(
    start: _State,
    successors: _Moves[_State],
    goal: _State | Callable[[_State], object],
    heuristic: Callable[[_State], float],
    *,
    weighted: bool = True,
    observe: _Observer | None = None,
    **budgets: Unpack[Budgets],
) -> Result[_State]:
    """The same by iterative deepening, in memory that grows only with the path. It suits few ways to each state."""
    problem = _problem(start, successors, goal, observe, _function("the heuristic", heuristic))
    return Result(*_core.search_by_costs("ida", bool(weighted), problem, limits_of(budgets)))


def bidirectional_dijkstra(
    start: _State,
    successors: _Moves[_State],
    goal: _State,
    predecessors: _Moves[_State],
    *,
    weighted: bool = True,
    observe: _Observer | None = None,
    **budgets: Unpack[Budgets],
) -> Result[_State]:
    """The cheapest path, searched from both ends. `predecessors` gives each move into a state, with its cost."""
    problem = _problem(start, successors, _one_state(goal), observe, _function("predecessors", predecessors))
    return Result(*_core.search_by_costs("bidirectional", bool(weighted), problem, limits_of(budgets)))


class Distances(Mapping[_State, float]):
    """Each state's least cost from any start, the nearest first. It is true if the search ran to its end.

    If a budget stopped it, it has the nearest states, and their costs are exact.
    """

    def __init__(
        self, status: Status, states: list[_State], costs: list[float], predecessors: list[_State], stats: Stats
    ) -> None:
        self.status = status
        self.stats = stats
        self._costs = dict(zip(states, costs, strict=True))
        self._predecessors = {
            state: last for state, last in zip(states, predecessors, strict=True) if last is not state
        }

    def path_to(self, state: _State) -> list[_State]:
        """A path of that cost, from the nearest start. It is empty if there is none."""
        path = [state] if state in self._costs else []
        while path and path[-1] in self._predecessors:
            path.append(self._predecessors[path[-1]])
        return path[::-1]

    def __getitem__(self, state: _State) -> float:
        return self._costs[state]

    def __iter__(self) -> Iterator[_State]:
        return iter(self._costs)

    def __len__(self) -> int:
        return len(self._costs)

    def __bool__(self) -> bool:
        return self.status == "complete"

    def __repr__(self) -> str:
        return f"<Distances of {len(self):,} states: {self.status}>"


def distances(
    starts: Iterable[_State],
    successors: _Moves[_State],
    *,
    max_cost: float | None = None,
    weighted: bool = True,
    **budgets: Unpack[Budgets],
) -> Distances[_State]:
    """The least cost from any of the starts to each state that can be reached, as far as `max_cost`.

    >>> found = fewest.search.distances([1], lambda n: (n * 2, n * 3), weighted=False, max_cost=2)
    >>> found[6], found.path_to(9), len(found)
    (2, [1, 3, 9], 6)
    """
    if isinstance(starts, (str, tuple)) or not isinstance(starts, Iterable):
        raise _values.refuse("starts", "a list or a set, even of one state", starts)
    limit = None if max_cost is None else _values.number("max_cost", max_cost)
    moves = _function("successors", successors)
    return Distances(*_core.distances(tuple(starts), moves, bool(weighted), limit, limits_of(budgets)))


@dataclass(frozen=True, repr=False)
class ShortestPaths(Generic[_State]):
    """Every path of the least cost. It is true if there is one, and iterating gives each in turn."""

    status: Status
    cost: float
    count: int
    """How many there are, which is found without listing them."""
    states: list[_State]
    """Each state that is on one. The start is first, and a state comes after all that lead to it."""
    next: list[list[int]]
    """For each of `states`, the places in `states` that a shortest path goes to next."""
    stats: Stats

    def __bool__(self) -> bool:
        return self.status == "found"

    def __iter__(self) -> Iterator[list[_State]]:
        path: list[_State] = []
        waiting = [(0, 0)] if self else []  # A place in `states`, and how many states come before it on the path.
        while waiting:
            place, depth = waiting.pop()
            path[depth:] = [self.states[place]]
            waiting.extend((later, depth + 1) for later in reversed(self.next[place]))
            if not self.next[place]:
                yield path.copy()

    def __repr__(self) -> str:
        summary = f"cost {self.cost}, through {len(self.states):,} states" if self else self.status
        return f"<ShortestPaths: {summary}>"


def shortest_paths(
    start: _State,
    successors: _Moves[_State],
    goal: _State | Callable[[_State], object],
    *,
    weighted: bool = True,
    **budgets: Unpack[Budgets],
) -> ShortestPaths[_State]:
    """All the cheapest paths at once. Costs that differ only by rounding are taken to be equal.

    >>> def right_or_down(cell):
    ...     return (cell[0], cell[1] + 1), (cell[0] + 1, cell[1])
    >>> fewest.search.shortest_paths((0, 0), right_or_down, (40, 40), weighted=False).count
    107507208733336176461620
    """
    return ShortestPaths(*_core.shortest_paths(_problem(start, successors, goal), bool(weighted), limits_of(budgets)))


@dataclass(frozen=True)
class Layers(Generic[_State]):
    """The answer of `layers`. It is true if it is complete, and otherwise holds the layers that were finished."""

    status: Status
    counts: list[int]
    """counts[d] states are exactly d moves from the start."""
    farthest: list[_State] = field(repr=False)
    """The states of the last layer."""
    stats: Stats = field(repr=False)

    def __bool__(self) -> bool:
        return self.status == "complete"


def layers(
    start: _State, successors: _Steps[_State], *, depth: int | None = None, **budgets: Unpack[Budgets]
) -> Layers[_State]:
    """How many states lie at each number of moves from the start, as far as `depth`.

    >>> def flips(stack):
    ...     return [stack[:n][::-1] + stack[n:] for n in range(2, len(stack) + 1)]
    >>> fewest.search.layers("abcd", flips).counts
    [1, 3, 6, 11, 3]
    """
    most = sys.maxsize if depth is None else _values.whole("depth", depth)
    return Layers(*_core.layers(_problem(start, successors), most, limits_of(budgets)))


def verify(path: Iterable[_State], successors: _Moves[_State], *, weighted: bool = True) -> float | None:
    """Replays a path, and gives its cost. It is None if the path is empty, or takes a step that is not a move."""
    return _core.verify(tuple(path), _function("successors", successors), bool(weighted))


def _function(name: str, given: object) -> object:
    if not callable(given):
        raise _values.refuse(name, "a function", given)
    return given


def _one_state(goal: object) -> object:
    if callable(goal):
        raise _values.refuse("the goal", "a state, for a search that begins there too", goal)
    return goal


def _problem(
    start: object, successors: object, goal: object = None, observe: object = None, more: object = None
) -> tuple[object, ...]:
    """As the extension takes it. `more` is the heuristic or the predecessors."""
    observer = None if observe is None else _function("observe", observe)
    return start, _function("successors", successors), goal, more, observer
