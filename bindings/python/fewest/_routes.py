"""A router's routes."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from fewest import _core
from fewest._arrays import Cells, Pair, Pairs, first_of
from fewest._drawing import OnMap
from fewest._errors import Error
from fewest._maps import Map
from fewest._records import Stats, Status

CoreRoute = _core.Route | _core.AnyAngleRoute
Ends = tuple[Pair | Pairs, Pair | Pairs]


class Route(OnMap):
    """A way from a start to a goal. It is true if one was found.

    >>> route = fewest.route((0, 0), (1, 2), walls=[[0, 0, 0], [1, 1, 0]])
    >>> route
    <Route from (0, 0) to (1, 2), cost 3>
    >>> route.cells.tolist()
    [[0, 0], [0, 1], [0, 2], [1, 2]]
    >>> route.waypoints.tolist()
    [[0, 0], [0, 2], [1, 2]]
    """

    __slots__ = ("_cells", "_core", "_ends", "_recording", "_waypoints")

    def __init__(
        self,
        core: CoreRoute,
        map: Map | Callable[[], Map] | None,
        ends: Ends | None,
        recording: _core.Recording | None = None,
    ) -> None:
        self._core = core
        self._map = map
        self._ends = ends  # Those that were asked for, which are marked in a picture.
        self._recording = recording
        self._cells: Cells | None = None
        self._waypoints: NDArray[Any] | None = None

    def __bool__(self) -> bool:
        return self._core.is_found()

    @property
    def status(self) -> Status:
        """One of "found", "unreachable", "blocked_start" and "blocked_goal"; or else what stopped the search."""
        return self._core.status()

    @property
    def cost(self) -> float:
        """The sum of each step's length times its weight, or infinity if there is no route."""
        return self._core.cost()

    @property
    def length(self) -> int:
        """The number of steps, which is 0 if there is no route. An any-angle route has only its `cost`."""
        return max(len(self.cells) - 1, 0)

    @property
    def cells(self) -> Cells:
        """A (row, col) for each cell from the start to the goal. An any-angle route has only `waypoints`."""
        if isinstance(self._core, _core.AnyAngleRoute):
            raise Error("an any-angle route does not go from cell to cell: use its waypoints", "unsupported")
        if self._cells is None:
            self._cells = self._core.cells()
        return self._cells

    @property
    def waypoints(self) -> NDArray[Any]:
        """A (row, col) for the start, each turn and the goal. They are floats in an any-angle route."""
        if self._waypoints is None:
            self._waypoints = self._core.waypoints()
        return self._waypoints

    @property
    def optimal(self) -> bool:
        """Whether it is proven that no route costs less."""
        return self._core.optimal

    @property
    def nearest(self) -> bool:
        """Whether it ends at the nearest cell to a goal that it could not reach."""
        return self._core.nearest

    @property
    def snapped(self) -> bool:
        """Whether `snap` moved one of its ends."""
        return self._core.snapped

    @property
    def algorithm(self) -> str:
        """The name of the method that answered."""
        return self._core.algorithm

    @property
    def stats(self) -> Stats:
        """What the search cost."""
        return self._core.stats()

    def _figure(self, options: dict[str, Any]) -> _core.Figure:
        map, in_world = self._backdrop(options)
        if isinstance(self._core, _core.AnyAngleRoute):
            ends = self._ends and (first_of(self._ends[0]), first_of(self._ends[1]))
            return _core.Figure.of_any_angle_route(map, in_world, self._core, ends)
        return _core.Figure.of_route(map, in_world, self._core, self._ends, self._recording)

    def _has_page(self) -> bool:
        return self._recording is not None

    def __eq__(self, other: object) -> bool:
        """Whether they are one answer, which `Routes` may have given out twice."""
        return self._core is other._core if isinstance(other, Route) else NotImplemented

    def __hash__(self) -> int:
        return id(self._core)

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore_route, _state_of(self._core)

    def __repr__(self) -> str:
        if not self:
            return f"<Route: {self.status}>"
        start, goal = ("({:.10g}, {:.10g})".format(*self._core.waypoints()[end]) for end in (0, -1))
        remarks = ", the nearest to its goal" * self.nearest + ", not proven shortest" * (not self.optimal)
        return f"<Route from {start} to {goal}, cost {self.cost:.10g}{remarks}>"


class Routes(OnMap, Sequence[Route]):
    """The answer of `Router.routes`: a sequence with a `Route` for each query."""

    __slots__ = ("_cores", "costs")

    def __init__(self, cores: Sequence[Any], costs: NDArray[np.float64], map: Map | Callable[[], Map] | None) -> None:
        self._cores = cores
        self._map = map
        self.costs = costs
        """Each route's cost, or infinity where none was found."""

    def __len__(self) -> int:
        return len(self._cores)

    @overload
    def __getitem__(self, index: int) -> Route: ...
    @overload
    def __getitem__(self, index: slice) -> Routes: ...
    def __getitem__(self, index: int | slice) -> Route | Routes:
        if isinstance(index, slice):
            return Routes(self._cores[index], self.costs[index], self._map)
        return Route(self._cores[index], self._map, None)

    def _figure(self, options: dict[str, Any]) -> _core.Figure:
        is_any_angle = self._cores and isinstance(self._cores[0], _core.AnyAngleRoute)
        draw = _core.Figure.of_any_angle_routes if is_any_angle else _core.Figure.of_routes
        return draw(*self._backdrop(options), self._cores)

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore_routes, (list(self),)

    def __repr__(self) -> str:
        return f"<Routes: {np.isfinite(self.costs).sum():,} found of {len(self):,}>"


def _state_of(core: CoreRoute) -> tuple[Any, ...]:
    """The arguments of `_restore_route`."""
    facts = core.status(), core.cost(), core.optimal, core.stats(), core.algorithm
    return isinstance(core, _core.AnyAngleRoute), core.waypoints().tolist(), core.nearest, core.snapped, *facts


def _restore_route(is_any_angle: bool, waypoints: list[list[float]], *facts: Any) -> Route:
    restore = _core.AnyAngleRoute.restore if is_any_angle else _core.Route.restore
    return Route(restore(np.array(waypoints, np.float64).reshape(-1, 2), *facts), None, None)


def _restore_routes(routes: list[Route]) -> Routes:
    return Routes([route._core for route in routes], np.array([route.cost for route in routes]), None)
