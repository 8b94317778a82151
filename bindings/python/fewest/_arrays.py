"""Brings arrays, nested lists and cells to the few forms that the extension takes, copying only if it must."""

from __future__ import annotations

import numbers
from collections.abc import Iterable, Sequence
from typing import Any, SupportsFloat

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fewest import _core
from fewest._errors import Error
from fewest._values import refuse

Shape = tuple[int, int]
Pair = tuple[float, float]
Pairs = NDArray[np.float64]
Cells = NDArray[np.intp]

Place = Sequence[SupportsFloat] | NDArray[Any]
"""(row, col)."""
Places = Place | Iterable[Place] | Iterable[Sequence[bool]]
"""One of those, any number of them, or a boolean array of the map's shape."""

_PLAIN_NUMBERS = frozenset({int, float, np.int64, np.int32, np.float64})


def mask_of(value: object) -> Any:
    """That of a masked array or of a list of masked rows, or else False. It spares the time to import numpy.ma."""
    if isinstance(value, (list, tuple)) and any(hasattr(kind, "mask") for kind in set(map(type, value))):
        value = np.ma.array(value)
    return getattr(value, "mask", False) if isinstance(value, np.ndarray) else False


def real_array(name: str, value: object, if_masked: float | None = None) -> NDArray[Any]:
    """An array of booleans, integers or floats. A masked element becomes `if_masked`, or is refused without that."""
    try:
        array = np.asarray(value)
    except ValueError:
        raise Error(f"{name} must have rows of one length") from None
    if array.ndim == 2 and if_masked is not None:
        _core.require_map_size(*array.shape)  # Before any copy is made.
    if (mask := mask_of(value)) is not False and mask.any():
        if if_masked is None:
            raise Error(f"{name} must have no masked values")
        array = np.where(mask, np.array(if_masked).astype(array.dtype), array)
    if array.dtype == object and all(isinstance(item, (numbers.Real, np.bool_)) for item in array.flat):
        try:
            array = array.astype(np.float64)
        except OverflowError:
            raise Error(f"{name} has a number that is too large") from None
    if array.dtype.kind not in "biuf":
        raise refuse(name, "real numbers or booleans", array.dtype if array.ndim and array.dtype != object else value)
    return array


def raster(name: str, value: ArrayLike, if_masked: float) -> NDArray[Any]:
    """A real array with a number for each cell of a map."""
    array = real_array(name, value, if_masked)
    if array.ndim != 2:
        hint = ": choose one band or channel" if array.ndim == 3 else ""
        raise Error(f"{name} must have two dimensions, (rows, cols), but its shape is {array.shape}{hint}")
    return array


def as_bytes(array: NDArray[Any]) -> NDArray[np.uint8]:
    """Zero where the array is false or zero, and only there."""
    is_a_byte = array.dtype.itemsize == 1
    return (array if is_a_byte else array != 0).view(np.uint8)


def as_numbers(array: NDArray[Any]) -> NDArray[Any]:
    """The same values as a type that C++ has, each at an address that suits it."""
    if array.dtype == bool:
        return array.astype(np.uint8)  # A view would not do, because a true byte may be any but zero.
    if array.dtype.kind == "f" and array.dtype.itemsize not in (4, 8):
        return array.astype(np.float64)
    return np.require(array, array.dtype.newbyteorder("="), "A")


def ambiguous_pair(name: str, parts: str) -> Error:
    return Error(
        f"{name} is a tuple of two {parts}, which may be two cells, or rows and columns: "
        "give a list of cells, or np.argwhere() in place of np.nonzero()",
        "ambiguous",
    )


def pairs(name: str, value: Places, shape: Shape | None = None) -> Pairs:
    """A row for each place, or just (row, col) for a lone one. With the map's `shape`, a mask stands for its cells."""
    if isinstance(value, tuple) and len(value) == 2 and all(getattr(part, "ndim", 0) for part in value):
        raise ambiguous_pair(name, "arrays")
    if isinstance(value, np.ndarray) and value.dtype == bool and (masked := mask_of(value)) is not False:
        value = np.asarray(value) & ~masked  # A masked cell is blocked, and so is no end.
    is_listed = isinstance(value, (Sequence, np.ndarray)) or not isinstance(value, Iterable)
    array = real_array(name, value if is_listed or hasattr(value, "__array__") else list(value))
    if array.dtype == bool:
        if array.shape != shape:
            expected = f"a mask must have the map's shape, {shape}" if shape else "(row, col) is expected"
            raise Error(f"{name} holds booleans in the shape {array.shape}, but {expected}")
        array = np.argwhere(array)
    if array.shape == (0,):
        array = array.reshape(0, 2)
    if array.ndim == 1 and isinstance(value, (set, frozenset, dict)):
        raise refuse(name, "(row, col), in that order", value)
    if array.ndim not in (1, 2) or array.shape[-1] != 2:
        raise Error(f"{name} must be two numbers, or have a row of two for each place, but its shape is {array.shape}")
    return np.require(array, np.float64, ["C", "A"])


def many(name: str, value: Places, shape: Shape | None = None) -> Pairs:
    return pairs(name, value, shape).reshape(-1, 2)


def ends(name: str, value: Any, shape: Shape | None) -> Pair | Pairs:
    """A tuple for one place, which is the quick way, and otherwise a row for each."""
    if type(value) is np.ndarray and value.shape == (2,):
        value = value.tolist()
    is_a_pair = (type(value) is tuple or type(value) is list) and len(value) == 2
    if is_a_pair and type(value[0]) in _PLAIN_NUMBERS and type(value[1]) in _PLAIN_NUMBERS:
        return value[0], value[1]
    array = pairs(name, value, shape)
    return array if array.ndim == 2 else first_of(array.reshape(1, 2))


def one(name: str, value: Place) -> Pair:
    place = ends(name, value, None)
    if isinstance(place, tuple):
        return place
    if len(place) != 1:
        raise Error(f"{name} must be one (row, col), not {len(place)}")
    return first_of(place)


def first_of(places: Pair | Pairs) -> Pair:
    return places if isinstance(places, tuple) else (float(places[0, 0]), float(places[0, 1]))
