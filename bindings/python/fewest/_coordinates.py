"""Places and distances as a map's file counts them."""

from __future__ import annotations

import functools
import numbers
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from fewest import _arrays, _core, _values
from fewest._arrays import Cells, Pairs, Places
from fewest._budgets import Budgets, limits_of
from fewest._errors import Error, warn
from fewest._reading import Reading
from fewest._values import Source

if TYPE_CHECKING:
    from typing_extensions import Unpack

Distance = TypeVar("Distance", float, NDArray[np.float64])


class Queries(NamedTuple):
    """The answer of `Coordinates.read_queries`, with a row for each query."""

    starts: NDArray[Any]
    goals: NDArray[Any]
    expected: NDArray[np.float64]
    """The costs that a Moving AI scenario gives, for the rules of its map's file. Otherwise they are NaN."""


class Coordinates:
    """Converts between a map's cells, which every router uses, and the places and distances that its user writes.

    Those are (row, col), counted in rooms in a drawing of rooms. With `xy` the column comes first. With `world` they
    are (x, y) in the coordinates of a ROS map or a raster. Each call takes one place, or an array with a row for each.

    >>> site = fewest.read("examples/warehouse.yaml")
    >>> metres = fewest.Coordinates(site, world=True)
    >>> cell = metres.cells((1.02, 1.02))
    >>> metres.places(cell).round(3)
    array([1.05, 1.05])
    """

    __slots__ = ("_core", "_reading", "_world", "_xy")

    def __init__(self, reading: Reading, *, xy: bool = False, world: bool = False) -> None:
        if not isinstance(reading, Reading):
            raise _values.refuse("the reading", "what read() returns", reading)
        if xy and world:
            raise Error("places in the world are always (x, y): leave out xy=", "unsupported")
        self._reading, self._xy, self._world = reading, bool(xy), bool(world)
        self._core = _core.Coordinates(reading.map._core, self._xy, self._world)

    def cells(self, places: Places) -> Cells:
        """The map's cells at some places. One that is outside the map raises `Error`."""
        return _converted(self._core.cells_at, places)

    def positions(self, places: Places) -> Pairs:
        """The same with fractions of a cell, for any-angle routes."""
        return _converted(self._core.positions_at, places)

    def places(self, cells: Places) -> Pairs:
        """The places of cells' centres, or of an any-angle route's waypoints."""
        return _converted(self._core.places_of, cells)

    def distance_from_map(self, distance: Distance) -> Distance:
        """A cost or an array of them, in rooms or in the world's unit."""
        if not isinstance(distance, (numbers.Real, np.ndarray)):
            raise _values.refuse("distance", "a number or an array", distance)
        return distance * self._core.unit()

    def distance_to_map(self, distance: float) -> float:
        """The other way round, as for a router's `radius`."""
        return self._core.distance_to_map(_values.number("distance", distance))

    def read_points(self, source: Source, *, any_angle: bool = False, **budgets: Unpack[Budgets]) -> NDArray[Any]:
        """The map's cells for a file with a place on each line. With `any_angle` they keep their fractions."""
        points, doubts = self._core.read_points(_values.input_of(source), bool(any_angle), limits_of(budgets))
        warn(doubts)
        return points

    def read_queries(self, source: Source, *, any_angle: bool = False, **budgets: Unpack[Budgets]) -> Queries:
        """The same for a Moving AI scenario, or a file with two places on each line.

        >>> maze = fewest.read("examples/maze.txt")
        >>> queries = fewest.Coordinates(maze).read_queries("examples/queries.txt")
        >>> fewest.Router(maze).routes(queries.starts, queries.goals)
        <Routes: 3 found of 3>
        """
        found = self._core.read_queries(_values.input_of(source), bool(any_angle), limits_of(budgets))
        starts, goals, expected, doubts = found
        warn(doubts)
        dtype = np.float64 if any_angle else np.intp
        return Queries(starts.astype(dtype), goals.astype(dtype), expected)

    def __reduce__(self) -> tuple[Any, ...]:
        return functools.partial(Coordinates, xy=self._xy, world=self._world), (self._reading,)

    def __repr__(self) -> str:
        return f"Coordinates({self._reading!r}{', xy=True' * self._xy}{', world=True' * self._world})"


def _converted(convert: Callable[[Pairs], NDArray[Any]], places: Places) -> NDArray[Any]:
    given = _arrays.pairs("the places", places)
    return convert(given.reshape(-1, 2)).reshape(given.shape)
