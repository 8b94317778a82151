"""The router."""

from __future__ import annotations

import functools
import math
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import NDArray

from fewest import _arrays, _core, _values
from fewest._arrays import Cells, Pair, Pairs, Place, Places, ends
from fewest._budgets import Budgets, DefaultBudgets
from fewest._comparison import SECONDS_FOR_A_TRIAL, Comparison
from fewest._errors import Error, warn
from fewest._fields import Field
from fewest._index import Index
from fewest._jobs import Job
from fewest._maps import LAST_KIND, Map
from fewest._reading import Reading
from fewest._records import Diagnostic
from fewest._routes import Route, Routes
from fewest._values import StrPath

if TYPE_CHECKING:
    from typing_extensions import Unpack

Diagonals = Literal["none", "strict", "cut", "squeeze"]
StepCost = Literal["enter", "mean"]
Prepare = Literal["auto", "never", "always"]
Algorithm = Literal["auto", "bfs", "dfs", "bidirectional", "dijkstra", "astar", "ida", "jps"]
Visited = Literal["auto", "linear", "ordered", "hashed", "ranked"]
KindWeights = Mapping[int, float] | Sequence[float] | NDArray[Any]


class Router:
    """Answers queries on one map under one set of rules, by the fastest exact method for each. It follows edits.

    >>> grid = fewest.Map((3, 5))
    >>> router = fewest.Router(grid, diagonals="strict")
    >>> grid.set_open(np.s_[0:2, 2], False)
    >>> router.route((0, 0), (0, 4))
    <Route from (0, 0) to (0, 4), cost 6.828427125>

    map
        A `Map`; or a `Reading`, whose file may ask for diagonals.
    diagonals
        What a diagonal step needs of the two cells beside it. With "none" there are no such steps, "strict" needs both
        open, "cut" one, and "squeeze" neither.
    diagonal_cost
        From 1 to 2. The default is the square root of 2.
    step_cost
        A step's length is multiplied by the weight of the cell entered, or by the "mean" of its two cells.
    radius
        The unit avoids the cells whose centre is this near to a blocked cell's, or nearer.
    inflate
        (radius, weight). Within that radius of a wall, weights rise towards so many times their own.
    kind_weights
        What each kind of ground multiplies a cell's weight by, as a dict or a list. Zero forbids a kind, and one that
        is not listed has 1.
    snap
        An end that is blocked moves to the nearest usable cell.
    any_angle
        The unit goes straight in any direction, on a map without weights. Ends may then have fractions.
    prepare
        When it builds an index for itself: once the queries would have repaid it, "never", or "always".
    index
        An `Index`, or the path of one, to answer from.
    algorithm, visited
        A plainer method for its routes, to compare or to watch.

    Any budgets are the defaults of its calls. It takes one call at a time, and other threads wait for their turn, so
    give each thread a router of its own on the same map.
    """

    __slots__ = ("_budgets", "_core", "_keywords", "_map", "_shape")

    def __init__(
        self,
        map: Map | Reading,
        *,
        diagonals: Diagonals | None = None,
        diagonal_cost: float | None = None,
        step_cost: StepCost | None = None,
        radius: float = 0,
        inflate: tuple[float, float] | None = None,
        kind_weights: KindWeights | None = None,
        snap: bool = False,
        any_angle: bool = False,
        prepare: Prepare = "auto",
        index: Index | StrPath | None = None,
        algorithm: Algorithm = "auto",
        visited: Visited = "auto",
        **budgets: Unpack[Budgets],
    ) -> None:
        self._budgets = DefaultBudgets(budgets)
        if any_angle and (algorithm, visited) != ("auto", "auto"):
            raise Error("an any-angle route has a search of its own: leave out algorithm= and visited=", "unsupported")
        if any_angle and (diagonals, diagonal_cost, step_cost) != (None, None, None):
            warn([Diagnostic("diagonals=, diagonal_cost= and step_cost= change no any-angle route", "unsupported")])
        if isinstance(map, Reading):
            if diagonals is None and not any_angle and map.diagonals != "none":
                diagonals = map.diagonals
            map = map.map
        if not isinstance(map, Map):
            raise _values.refuse("the map", "a Map, such as Map(walls=array) or Map(weights=array)", map)
        self._map = map
        self._shape = map.shape
        self._keywords: dict[str, Any] = {
            "diagonals": diagonals,
            "diagonal_cost": diagonal_cost,
            "step_cost": step_cost,
            "radius": radius,
            "inflate": inflate,
            "kind_weights": None if kind_weights is None else _by_kind(kind_weights),
            "snap": snap,
            "any_angle": any_angle,
            "prepare": prepare,
            "algorithm": algorithm,
            "visited": visited,
        }
        rules, doubts = _core.Rules.make(
            map._core,
            "none" if diagonals is None else str(diagonals),
            math.sqrt(2) if diagonal_cost is None or any_angle else _values.number("diagonal_cost", diagonal_cost),
            _values.number("radius", radius),
            str(prepare),
            "enter" if step_cost is None else str(step_cost),
            _inflation(inflate),
            list((self._keywords["kind_weights"] or {}).items()),
            bool(snap),
        )
        self._core: _core.Router | _core.AnyAngleRouter = (
            _core.AnyAngleRouter.make(map._core, rules)
            if any_angle
            else _core.Router.make(map._core, rules, str(algorithm), str(visited))
        )
        warn(doubts)
        if index is not None:
            self.use(index if isinstance(index, Index) else Index.load(index, **budgets))

    @property
    def map(self) -> Map:
        """The map that it answers on."""
        return self._map

    def route(
        self, start: Places, goal: Places, *, nearest: bool = False, record: bool = False, **budgets: Unpack[Budgets]
    ) -> Route:
        """The cheapest route from any start to any goal. Each is a cell, a list of cells or a boolean mask.

        With `nearest`, if no goal can be reached the route goes as near to one as it can. With `record`, a plain
        search is run and kept, and the route shows in a notebook as a page to step through.

        >>> fewest.Router(fewest.Map((5, 5))).route((0, 0), [(4, 4), (0, 3)])
        <Route from (0, 0) to (0, 3), cost 3>
        """
        starts = ends("the start", start, self._shape)
        goals = ends("the goal", goal, self._shape)
        limits = self._budgets.overruled_by(budgets) if budgets else self._budgets.limits
        if record:
            route, recording = self._by_steps("a recording").record(starts, goals, bool(nearest), limits)
            return Route(route, self._map, (starts, goals), recording)
        return Route(self._core.route(starts, goals, bool(nearest), limits), self._map, (starts, goals))

    def routes(self, starts: Places, goals: Places, *, nearest: bool = False, **budgets: Unpack[Budgets]) -> Routes:
        """A route from each start to the goal in the same place, on every core. Each has the whole of each budget.

        A lone start or goal stands for all.

        >>> routes = fewest.Router(fewest.Map((5, 5))).routes([(0, 0), (2, 2)], (4, 4))
        >>> routes.costs, routes[1]
        (array([8., 4.]), <Route from (2, 2) to (4, 4), cost 4>)
        """
        found = self._core.routes(*self._paired(starts, goals), bool(nearest), self._budgets.overruled_by(budgets))
        return Routes(*found, self._map)

    def costs(self, starts: Places, goals: Places, **budgets: Unpack[Budgets]) -> NDArray[np.float64]:
        """The costs of those routes, with infinity for none. If a budget runs out it raises `Stopped`.

        >>> fewest.Router(fewest.Map(walls=[[0, 0, 1, 0]])).costs((0, 0), [(0, 1), (0, 3)])
        array([ 1., inf])
        """
        return self._core.costs(*self._paired(starts, goals), self._budgets.overruled_by(budgets))

    def matrix(self, starts: Places, goals: Places | None = None, **budgets: Unpack[Budgets]) -> NDArray[np.float64]:
        """The same from every start to every goal, with a row for each start. Without goals, they are the starts.

        >>> fewest.Router(fewest.Map((5, 5))).matrix([(0, 0), (1, 2)])
        array([[0., 3.],
               [3., 0.]])
        """
        rows = _arrays.many("starts", starts, self._shape)
        cols = rows if goals is None else _arrays.many("goals", goals, self._shape)
        return self._core.matrix(rows, cols, self._budgets.overruled_by(budgets))

    def field(
        self,
        starts: Places | None = None,
        *,
        to: Places | None = None,
        max_distance: float | None = None,
        **budgets: Unpack[Budgets],
    ) -> Field:
        """The distances from the nearest start, or `to` the nearest goal, as far as `max_distance`.

        The two differ only on a map with weights, where a step costs the weight of the cell entered.
        """
        limits = self._budgets.overruled_by(budgets)
        request = self._field_request(starts, to, max_distance)
        field = Field(self._by_steps("a field").field(*request, limits), self._map, to is not None)
        if field and not self._keywords["snap"] and isinstance(request[0], np.ndarray):
            _warn_of_ends_left_out(field, request[0].reshape(-1, 2))
        return field

    def repair(self, field: Field, **budgets: Unpack[Budgets]) -> None:
        """Makes a field what filling it again would, by mending only what the edits since then have changed.

        Arrays that were taken from it stay as they were. If `max_time` or `max_nodes` stops the repair, the field is
        false, and the next call goes on from there.

        >>> router = fewest.Router(fewest.Map((2, 3)))
        >>> field = router.field(to=(0, 0))
        >>> router.map.set_open((0, 1), False)
        >>> router.repair(field)
        >>> field.at((0, 2))
        4.0
        """
        if not isinstance(field, Field):
            raise _values.refuse("the field", "a Field", field)
        try:
            self._by_steps("a field").repair(field._core, self._budgets.overruled_by(budgets))
            field._map = self._map
        finally:
            field._copies = {}

    def begin(self, start: Places, goal: Places, *, nearest: bool = False) -> Job[Route]:
        """`route` as a `Job`. Nothing is searched until the job is run."""
        query = ends("the start", start, self._shape), ends("the goal", goal, self._shape)
        job, map = self._core.begin(*query, bool(nearest)), self._map
        return Job(job, lambda: Route(job.result(), map, query), self._budgets)

    def begin_field(
        self, starts: Places | None = None, *, to: Places | None = None, max_distance: float | None = None
    ) -> Job[Field]:
        """`field` as a `Job`."""
        job, map = self._by_steps("a field").begin_field(*self._field_request(starts, to, max_distance)), self._map
        return Job(job, lambda: Field(job.result(), map, to is not None), self._budgets)

    def prepare(self, **budgets: Unpack[Budgets]) -> Index:
        """Builds the best index that fits in `max_memory`, answers from it from now on, and returns it."""
        return Index(self._core.prepare(self._budgets.overruled_by(budgets)))

    def use(self, index: Index) -> None:
        """Answers from an index, and follows edits with it. One for another map or other rules raises `Error`."""
        if not isinstance(index, Index):
            raise _values.refuse("the index", "an Index", index)
        self._core.use(index._core)

    def can_reach(self, start: Places, goal: Places) -> bool:
        """Whether `route` would find one. Only the first call after an edit looks at the map."""
        return self._core.can_reach(ends("the start", start, self._shape), ends("the goal", goal, self._shape))

    def in_sight(self, start: Place, goal: Place) -> bool:
        """Whether the straight line between them crosses only cells that the unit can stand on."""
        return self._core.in_sight(_arrays.one("the start", start), _arrays.one("the goal", goal))

    def snap(self, cell: Place) -> tuple[Any, Any] | None:
        """The cell itself if the unit can stand on it, or else the nearest such cell. None if there is none."""
        return self._core.snap(_arrays.one("the cell", cell))

    def on_shortest(self, start: Places, goal: Places, **budgets: Unpack[Budgets]) -> Cells:
        """Every cell that lies on some cheapest route, in reading order.

        >>> fewest.Router(fewest.Map((3, 3))).on_shortest((0, 0), (1, 1)).tolist()
        [[0, 0], [0, 1], [1, 0], [1, 1]]
        """
        query = ends("the start", start, self._shape), ends("the goal", goal, self._shape)
        return self._by_steps("a list of cells").on_shortest(*query, self._budgets.overruled_by(budgets))

    def compare(self, start: Places, goal: Places, *, record: bool = False, **budgets: Unpack[Budgets]) -> Comparison:
        """Finds the route by each algorithm and visited set. Each has the budgets to itself, by default 2 seconds."""
        query = ends("the start", start, self._shape), ends("the goal", goal, self._shape)
        limits = self._budgets.overruled_by(budgets, SECONDS_FOR_A_TRIAL)
        return Comparison(*self._by_steps("a comparison").compare(*query, bool(record), limits), bool(record))

    def _by_steps(self, wanted: str) -> _core.Router:
        if isinstance(self._core, _core.AnyAngleRouter):
            raise Error(f"{wanted} needs routes that go from cell to cell: leave out any_angle=", "unsupported")
        return self._core

    def _paired(self, starts: Places, goals: Places) -> tuple[Pairs, Pairs]:
        first, second = _arrays.pairs("starts", starts, self._shape), _arrays.pairs("goals", goals, self._shape)
        if first.ndim == second.ndim == 2 and len(first) != len(second):
            raise Error(f"there are {len(first)} starts and {len(second)} goals: use matrix() for every pair of them")
        first, second = (np.require(both, None, "C").reshape(-1, 2) for both in np.broadcast_arrays(first, second))
        return first, second

    def _field_request(
        self, starts: Places | None, goals: Places | None, max_distance: float | None
    ) -> tuple[Pair | Pairs, bool, float]:
        if (starts is None) == (goals is None):
            raise Error("a field is measured either from starts or to= goals", "missing_ends")
        given = ends("starts", starts, self._shape) if goals is None else ends("to", goals, self._shape)
        limit = math.inf if max_distance is None else _values.number("max_distance", max_distance)
        return given, goals is not None, limit

    def __reduce__(self) -> tuple[Any, ...]:
        """Its map, its rules and its budgets, without any index, event or callback."""
        return functools.partial(Router, **self._keywords, **self._budgets.for_a_pickle()), (self._map,)

    def __repr__(self) -> str:
        given = (f", {name}={value!r}" for name, value in self._keywords.items() if value and value != "auto")
        return f"Router({self._map!r}{''.join(given)})"


def _warn_of_ends_left_out(field: Field, given: Pairs) -> None:
    most_looked_up_singly = 100  # For more, the whole array of distances is quicker.
    cells = given.astype(np.intp)
    few = len(cells) <= most_looked_up_singly
    distances = np.array([field.at(cell) for cell in cells.tolist()]) if few else field.distances[tuple(cells.T)]
    if blocked := cells[np.isinf(distances)].tolist():
        others = f", and so are {len(blocked) - 1:,} more" if len(blocked) > 1 else ""
        message = f"the end {tuple(blocked[0])} is left out, because the unit cannot stand there{others}"
        warn([Diagnostic(f"{message}: give snap=True to use the nearest cell that it can", "no_answer")])


def _by_kind(weights: KindWeights) -> dict[int, float]:
    if not isinstance(weights, (Mapping, list, tuple, np.ndarray)):
        raise _values.refuse("kind_weights", "a dict or a list", weights)
    return {
        _values.whole("a kind of ground", kind, LAST_KIND): _values.number("a kind's weight", weight)
        for kind, weight in (weights.items() if isinstance(weights, Mapping) else enumerate(weights))
    }


def _inflation(inflate: tuple[float, float] | None) -> tuple[float, float]:
    if inflate is None:
        return 0, 1
    if not isinstance(inflate, (tuple, list)) or len(inflate) != 2:
        raise _values.refuse("inflate", "(radius, weight)", inflate)
    return _values.number("an inflation's radius", inflate[0]), _values.number("an inflation's weight", inflate[1])
