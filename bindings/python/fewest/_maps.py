"""Maps and their edits."""

from __future__ import annotations

import math
import numbers
from types import EllipsisType
from typing import TYPE_CHECKING, Any, Literal, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fewest import _arrays, _core, _values
from fewest._arrays import Place, Places
from fewest._budgets import Budgets, limits_of
from fewest._core import Layer
from fewest._drawing import Drawable
from fewest._errors import Error

if TYPE_CHECKING:
    from typing_extensions import Unpack

Where = Places | tuple[slice | SupportsIndex, slice | SupportsIndex] | slice | EllipsisType

LAST_KIND = 255


class Map(Drawable):
    """A grid of open and blocked cells, each with a weight and a kind of ground. It has a copy of its array.

    In `walls`, a cell that is true, not zero or masked is blocked. In `weights`, a cell holds the cost of entering
    it, and is blocked if that is zero, negative, NaN, infinite or masked. With only a `shape`, every cell is open.
    `kinds` are whole numbers from 0 to 255, which a router's `kind_weights` put a price on. A masked one is blocked.

    >>> grid = fewest.Map(weights=[[1, 5, 1],
    ...                            [1, 0, 1]])
    >>> grid
    <Map 2x3 with weights>
    >>> grid.walls
    array([[False, False, False],
           [False,  True, False]])

    Any threads may use a map. An edit waits for the queries that are running, and the next query sees it.
    """

    __slots__ = ("_core", "_shape")

    def __init__(
        self,
        shape: tuple[int, int] | None = None,
        *,
        walls: ArrayLike | None = None,
        weights: ArrayLike | None = None,
        kinds: ArrayLike | None = None,
    ) -> None:
        if (shape is not None) + (walls is not None) + (weights is not None) > 1:
            raise Error("a map is made from one of walls=, weights= and a shape, not from several")
        ground = None if kinds is None else _arrays.as_numbers(_arrays.raster("kinds", kinds, 0))
        if walls is not None:
            core = _core.Map.from_walls(_arrays.as_bytes(_arrays.raster("walls", walls, 1)))
        elif weights is not None:
            core = _core.Map.from_weights(_arrays.as_numbers(_arrays.raster("weights", weights, 0)))
        elif shape is None and ground is not None:
            core = _core.Map.open(*ground.shape)
        elif isinstance(shape, (tuple, list)) and all(isinstance(side, numbers.Integral) for side in shape):
            core = _core.Map.open(*_values.size_of(shape))
        else:
            raise Error("give the array as walls= (not zero is blocked) or as weights= (zero is blocked)")
        self._hold(core)
        if ground is not None:
            core.set_kinds(ground)
            if np.any(unknown := _arrays.mask_of(kinds)):
                self.set_open(np.argwhere(unknown), False)

    def _hold(self, core: _core.Map) -> Map:
        self._core = core
        self._shape = core.shape()
        return self

    @staticmethod
    def generate(
        shape: tuple[int, int],
        kind: Literal["perfect", "braided", "rooms", "random"] = "perfect",
        *,
        seed: int | None = None,
        density: float | None = None,
        **budgets: Unpack[Budgets],
    ) -> Map:
        """A random maze or map, which is the same everywhere for the same seed.

        `density` is the share of dead ends opened, doors left shut or cells blocked. A maze has a gap at the top left
        and another at the bottom right.

        >>> fewest.Map.generate((21, 31), "braided", seed=1)
        <Map 21x31>
        """
        share = None if density is None else _values.number("density", density)
        recipe = *_values.size_of(shape), str(kind), _values.seed_or_random(seed), share
        return map_of(_core.Map.generate(*recipe, limits_of(budgets)))

    @property
    def shape(self) -> tuple[int, int]:
        """(rows, cols)."""
        return self._shape

    @property
    def walls(self) -> NDArray[np.bool_]:
        """A new, read-only array that is true where a cell is blocked."""
        return _read_only(self._bytes_of(Layer.open) == 0)

    @property
    def weights(self) -> NDArray[np.float64]:
        """A new, read-only array of the weights, with infinity where a cell is blocked."""
        weights = np.empty(self._shape)
        self._core.read_doubles(Layer.weight, weights)
        return _read_only(weights)

    @property
    def kinds(self) -> NDArray[np.uint8]:
        """A new, read-only array of the kinds of ground."""
        return _read_only(self._bytes_of(Layer.kind))

    def is_open(self, cell: Place) -> bool:
        """Whether one cell is open."""
        return bool(self._core.read_cell(Layer.open, _arrays.one("the cell", cell)))

    def weight(self, cell: Place) -> float:
        """One cell's weight, or infinity if it is blocked."""
        return self._core.read_cell(Layer.weight, _arrays.one("the cell", cell))

    def kind(self, cell: Place) -> int:
        """One cell's kind of ground."""
        return int(self._core.read_cell(Layer.kind, _arrays.one("the cell", cell)))

    def set_open(self, where: Where, open: ArrayLike) -> None:
        """Opens or blocks cells. A cell that is opened again has the weight that it had.

        `where` is a cell, a list of cells, a boolean mask, or slices as NumPy takes them. The value is one for all, or
        an array with one for each, in which a NaN or a masked value blocks. A lone NaN is refused, since it is more
        likely a mistake than a gap in some data. If an edit raises an error, nothing has changed.

        >>> grid = fewest.Map((2, 4))
        >>> grid.set_open(np.s_[:, 1:3], False)
        >>> grid.set_open((1, 2), True)
        >>> grid.walls.astype(int)
        array([[0, 1, 1, 0],
               [0, 1, 0, 0]])
        """
        self._edit(Layer.open, where, open if type(open) is bool else _zero_in_gaps("open", open))

    def set_weight(self, where: Where, weight: ArrayLike) -> None:
        """Gives cells a weight, which opens or blocks them as `weights` does. The arguments are as for `set_open`.

        >>> grid = fewest.Map((2, 3))
        >>> grid.set_weight(np.s_[0, :], [2, 0, 4])
        >>> grid.weights
        array([[ 2., inf,  4.],
               [ 1.,  1.,  1.]])
        """
        self._edit(Layer.weight, where, _zero_in_gaps("weight", weight))

    def set_kind(self, where: Where, kind: ArrayLike) -> None:
        """Gives cells a kind of ground, from 0 to 255. The arguments are as for `set_open`."""
        kinds = _arrays.real_array("kind", kind)
        if not ((kinds >= 0) & (kinds <= LAST_KIND) & (kinds == np.floor(kinds))).all():
            raise _values.refuse("a kind of ground", f"a whole number from 0 to {LAST_KIND}", kind)
        self._edit(Layer.kind, where, kinds)

    def _edit(self, layer: Layer, where: Any, values: bool | NDArray[Any]) -> None:
        is_uniform = isinstance(values, bool) or values.ndim == 0
        if area := self._area_of(where):
            rows, cols = area
            if is_uniform and rows.step == cols.step == 1:
                return self._core.edit_area(layer, rows.start, cols.start, len(rows), len(cols), float(values))
            cells = np.stack(np.meshgrid(np.array(rows, float), np.array(cols, float), indexing="ij"), axis=-1)
            cells = cells[_axes_kept_by(where)]
        elif type(where) is tuple and tuple(map(type, where)) == (list, list):
            raise _arrays.ambiguous_pair("where", "lists")
        else:
            places = _arrays.ends("where", where, self._shape)
            if is_uniform and isinstance(places, tuple):
                return self._core.edit_cell(layer, places, float(values))
            cells = np.array(places, np.float64)
        try:
            each = np.broadcast_to(values, cells.shape[:-1])
        except ValueError:
            raise Error(f"values of shape {np.shape(values)} do not fit cells of shape {cells.shape[:-1]}") from None
        return self._core.edit_cells(layer, cells.reshape(-1, 2), each.astype(np.float64).ravel())

    def _area_of(self, where: Any) -> tuple[range, range] | None:
        """The rows and the columns that slices choose, or None if `where` has no slice."""
        if where is ... or isinstance(where, slice):
            where = (slice(None) if where is ... else where, slice(None))
        if not isinstance(where, tuple) or slice not in map(type, where):
            return None
        try:
            rows, cols = (range(side)[part] for side, part in zip(self._shape, where, strict=True))
        except IndexError:
            raise Error(f"{where} is outside the map, whose shape is {self._shape}", "outside_map") from None
        except (TypeError, ValueError):
            raise _values.refuse("where", "two slices of whole numbers", where) from None
        return _as_range(rows), _as_range(cols)

    def _bytes_of(self, layer: Layer) -> NDArray[np.uint8]:
        cells = np.empty(self._shape, np.uint8)
        self._core.read_bytes(layer, cells)
        return cells

    def _figure(self, options: dict[str, Any]) -> _core.Figure:
        return _core.Figure.of_routes(self._core, False, [])

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore_map, (self._core.snapshot(),)

    def __repr__(self) -> str:
        return f"<Map {self._shape[0]}x{self._shape[1]}{' with weights' if self._core.has_weights() else ''}>"


def map_of(core: _core.Map) -> Map:
    return Map.__new__(Map)._hold(core)


def _restore_map(snapshot: bytes) -> Map:
    return map_of(_core.Map.from_snapshot(snapshot))


def _zero_in_gaps(name: str, given: ArrayLike) -> NDArray[Any]:
    values = _arrays.real_array(name, given, 0)
    if values.ndim:
        return np.where(np.isnan(values), 0, values)
    if math.isnan(values):
        raise _values.refuse(name, "a number", given)
    return values


def _as_range(chosen: int | range) -> range:
    return chosen if isinstance(chosen, range) else range(chosen, chosen + 1)


def _axes_kept_by(where: Any) -> tuple[slice | int, ...]:
    """As in NumPy, a whole number beside a slice drops its axis."""
    return tuple(slice(None) if isinstance(part, slice) else 0 for part in where) if isinstance(where, tuple) else ()


def _read_only(array: NDArray[Any]) -> NDArray[Any]:
    """So that assigning to the copy raises an error, where it would otherwise change nothing."""
    array.flags.writeable = False
    return array
