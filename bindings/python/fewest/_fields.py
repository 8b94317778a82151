"""The distances between every cell and the nearest of some ends."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from fewest import _arrays, _core
from fewest._arrays import Cells, Place
from fewest._budgets import limits_of
from fewest._drawing import OnMap
from fewest._errors import Stopped
from fewest._maps import Map
from fewest._records import STOPPED, Stats, Status


class Field(OnMap):
    """The distance from the nearest start to every cell, or from every cell to the nearest goal.

    It is true if it is complete. It stays as it is when the map changes, until it is given to `Router.repair`. If a
    budget stopped it, reading its cells raises `Stopped`. Each array is made once, when it is first asked for.

    >>> field = fewest.field([(0, 0), (0, 3)], weights=[[1, 1, 5, 1],
    ...                                                 [1, 0, 1, 1]])
    >>> field.distances
    array([[ 0.,  1.,  5.,  0.],
           [ 1., inf,  2.,  1.]])
    >>> field.sources.tolist()
    [[0, 0, 1, 1], [0, -1, 1, 1]]
    >>> field.steps[field.directions[1, 2]].tolist()
    [0, 1]
    """

    __slots__ = ("_copies", "_core", "_is_to_goals")

    steps: ClassVar[Cells] = _core.field_steps()
    """The (row, col) step that each direction stands for. The last is no step, at a start or a goal."""
    steps.flags.writeable = False

    def __init__(self, core: _core.Field, map: Map | Callable[[], Map] | None, is_to_goals: bool) -> None:
        self._core = core
        self._map = map
        self._is_to_goals = is_to_goals
        self._copies: dict[str, NDArray[Any]] = {}

    def __bool__(self) -> bool:
        return self.status == "complete"

    @property
    def status(self) -> Status:
        """One of "complete", "blocked_start" and "blocked_goal"; or else what stopped the search."""
        return self._core.status()

    @property
    def algorithm(self) -> str:
        """The name of the method that filled it."""
        return self._core.algorithm()

    @property
    def stats(self) -> Stats:
        """What the search, or the last repair, cost."""
        return self._core.stats()

    @property
    def distances(self) -> NDArray[np.float64]:
        """Each cell's distance, or infinity where nothing reaches."""
        return self._copy("distances", np.float64, self._core.copy_distances)

    @property
    def sources(self) -> NDArray[np.int32]:
        """For each cell, the place of its nearest end among those that were given, or -1."""
        return self._copy("sources", np.int32, lambda into: self._core.copy_sources(into, limits_of({})))

    @property
    def directions(self) -> NDArray[np.int8]:
        """For each cell, the place in `steps` of its step towards that end, or -1."""
        return self._copy("directions", np.int8, lambda into: self._core.copy_directions(into, limits_of({})))

    def at(self, cell: Place) -> float:
        """One cell's distance, without making the array."""
        return self._core.at(_arrays.one("the cell", cell))

    def next(self, cell: Place) -> tuple[int, int] | None:
        """The next cell towards the nearest end. It is None at an end, and where nothing reaches."""
        return self._core.next(_arrays.one("the cell", cell))

    def source(self, cell: Place) -> int | None:
        """The position, among the ends, of the one that `next` leads to. It is None where nothing reaches."""
        return self._core.source(_arrays.one("the cell", cell))

    def path(self, cell: Place) -> Cells:
        """The cells of a cheapest route from the nearest start to this cell, or from it to the nearest goal.

        >>> fewest.field((0, 0), walls=np.zeros((1, 4))).path((0, 2)).tolist()
        [[0, 0], [0, 1], [0, 2]]
        """
        cells = self._core.walk_from(_arrays.one("the cell", cell))
        return cells if self._is_to_goals else cells[::-1]

    def _copy(self, name: str, dtype: type[np.generic], fill: Callable[[Any], None]) -> NDArray[Any]:
        copies = self._copies  # A repair on another thread replaces it, and so drops a copy that came too late.
        if name not in copies:
            array = np.empty(self._core.shape(), dtype)
            fill(array)
            copies[name] = array
        return copies[name]

    def _figure(self, options: dict[str, Any]) -> _core.Figure:
        if self.status in STOPPED:
            raise Stopped(self.status)
        return _core.Figure.of_field(*self._backdrop(options), self._core, str(options.pop("write", "distances")))

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore_field, (self._core.snapshot(), self._is_to_goals)

    def __repr__(self) -> str:
        if not self:
            return f"<Field: {self.status}>"
        rows, cols = self._core.shape()
        return f"<Field {rows}x{cols}, {'to the nearest goal' if self._is_to_goals else 'from the nearest start'}>"


def _restore_field(snapshot: bytes, is_to_goals: bool) -> Field:
    return Field(_core.Field.from_snapshot(snapshot), None, is_to_goals)
