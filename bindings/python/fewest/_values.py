"""Checks of single arguments, so that a wrong one raises an Error that names it."""

from __future__ import annotations

import numbers
import os
import reprlib
from typing import Any, Protocol

import numpy as np

from fewest import _core
from fewest._errors import Error


class OpenFile(Protocol):
    def read(self) -> str | bytes: ...


StrPath = str | os.PathLike[str]
Source = StrPath | OpenFile
Size = tuple[int, int] | int | str

LARGEST_INT = 2**31 - 1
LARGEST_COUNT = 2**64 - 1


def refuse(name: str, expected: str, value: object) -> Error:
    return Error(f"{name} must be {expected}, not {reprlib.repr(value)}")


def number(name: str, value: object) -> float:
    if not isinstance(value, numbers.Real):
        raise refuse(name, "a number", value)
    try:
        return float(value)
    except OverflowError:
        raise refuse(name, "a number that fits a float", value) from None


def whole(name: str, value: Any, most: int = LARGEST_INT) -> int:
    is_number = isinstance(value, numbers.Real)
    if is_number and 0 <= value <= most and value == int(value):
        return int(value)
    raise refuse(name, f"a whole number from 0 to {most:,}", value)


def seed_or_random(seed: int | None) -> int:
    return int.from_bytes(os.urandom(8), "little") if seed is None else whole("seed", seed, LARGEST_COUNT)


def size_of(size: object) -> tuple[int, int]:
    """(rows, cols), from such a pair, from the side of a square, or from text such as "3x4"."""
    if isinstance(size, (str, numbers.Integral)):
        return _core.parse_size(str(size))
    if not isinstance(size, (tuple, list)) or len(size) != 2:
        raise refuse("a size", "(rows, cols)", size)
    return whole("rows", size[0]), whole("cols", size[1])


def switch(name: str, value: object) -> bool:
    """For one that could be mistaken for a keyword that takes an array."""
    if not isinstance(value, (int, np.bool_)):
        raise refuse(name, "True or False", value)
    return bool(value)


def path_of(path: StrPath) -> str:
    if not isinstance(path, (str, bytes, os.PathLike)):
        raise refuse("a path", "a string or a Path", path)
    name = os.fsdecode(path)
    if "\0" in name:
        raise refuse("a path", "free of null characters", name)
    return name


def bytes_of(text: object) -> bytes:
    if not isinstance(text, (str, bytes, bytearray, memoryview)):
        raise refuse("a file's content", "a string or bytes", text)
    return text.encode(errors="surrogateescape") if isinstance(text, str) else bytes(text)


def input_of(source: Source) -> str | bytes:
    """A file's path as a string, or an open file's content as bytes."""
    return bytes_of(source.read()) if hasattr(source, "read") else path_of(source)
