"""Mazes and maps from files."""

from __future__ import annotations

import io
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, Literal, TypeVar

import numpy as np

from fewest import _core
from fewest._arrays import Cells
from fewest._budgets import Budgets, Limits, limits_of
from fewest._drawing import Drawable
from fewest._errors import Error, warn
from fewest._maps import Map, map_of
from fewest._records import Diagnostic
from fewest._values import Source, bytes_of, input_of, switch

if TYPE_CHECKING:
    from typing_extensions import Unpack

Entry = TypeVar("Entry")
Symbols = str | float | Iterable[str | float]


class ReadOptions(Budgets, total=False):
    wall: Symbols
    open: Symbols
    format: str
    weights: bool
    unknown: Literal["blocked", "open"]
    encoding: str
    layer: str | int | Iterable[str | int]


class Reading(Drawable):
    """A map, and what else its file said. Cells are those of the map, which `Coordinates` converts."""

    def __init__(self, map: Map) -> None:
        facts = _core.describe_reading(map._core)
        self.map = map
        self.name: str = facts["name"]
        self.description: str = facts["description"]
        """How the file was understood, in one line."""
        self.marks: dict[str, Cells] = facts["marks"]
        """The cells of every letter or other mark."""
        self.diagonals: Literal["none", "strict"] = facts["diagonals"]
        """What the file asks for, which `Router(reading)` obeys."""
        self.in_rooms: bool = facts["in_rooms"]
        """It is a drawing with posts. Its map has a cell for each room, wall and post, so rooms are two steps apart."""
        self.resolution: float | None = facts["resolution"]
        """The side of a cell in the world, for a ROS map or a raster with square cells."""
        self.unit: str | None = facts["unit"]
        """That of the resolution: "metres", "feet", "degrees" or "map units"."""
        self.diagnostics: tuple[Diagnostic, ...] = facts["diagnostics"]
        """The warnings."""

    @property
    def starts(self) -> Cells:
        """The file's starts, or the corner opposite its goal. If it has neither, there are none, with a warning."""
        return self._ends("from")

    @property
    def goals(self) -> Cells:
        """The same for its goals."""
        return self._ends("to")

    def _ends(self, option: str) -> Cells:
        warn(doubt for doubt in self.diagnostics if option in _ends_that_settle(doubt))
        try:
            return _core.default_ends(self.map._core, option == "to")
        except Error as error:
            warn([error.diagnostic])
            return np.empty((0, 2), np.intp)

    def _figure(self, options: dict[str, Any]) -> _core.Figure:
        return self.map._figure(options)

    def __reduce__(self) -> tuple[Any, ...]:
        return Reading, (self.map,)

    def __repr__(self) -> str:
        return f"<Reading {self.name!r}: {self.description}>" if self.name else f"<Reading: {self.description}>"


def read(source: Source, **options: Unpack[ReadOptions]) -> Reading:
    """Reads a maze or a map from a path or an open file, going by its content and not its name.

    It may be text, an array, a picture, a raster, or a Tiled, Moving AI or ROS map. A doubt is an `InputWarning`.
    The options overrule what the reader would work out:

    wall, open
        The characters, values or ranges that are walls, or that are open, such as "#", 255 or "54-83".
    weights
        Numbers are the cost of entering a cell.
    unknown
        The unmapped cells of a ROS map are "blocked" or "open".
    layer
        The layers of a Tiled map whose tiles are walls, or a TIFF's band.
    encoding, format
        Their names, as the command line takes them.

    >>> maze = fewest.read("examples/maze.txt")
    >>> fewest.Router(maze).route(maze.starts, maze.goals).status
    'found'
    """
    return _warned(Reading(map_of(_core.read_map(*_request(source, options)))))


def parse(content: str | bytes, **options: Unpack[ReadOptions]) -> Reading:
    """The same as `read`, for what a file would hold.

    >>> fewest.parse("S.#\\n..E").goals
    array([[1, 2]])
    """
    return read(
        io.StringIO(content, newline="") if isinstance(content, str) else io.BytesIO(bytes_of(content)), **options
    )


def read_maps(
    source: Source, *, on_error: Callable[[Error], object] | None = None, **options: Unpack[ReadOptions]
) -> list[Reading]:
    """Reads each maze of a file that has several, such as a contest's.

    A bad maze raises its `Error`. With `on_error`, that is given the error, and the maze is left out.
    """
    entries = _core.read_maps(*_request(source, options))
    return [_warned(Reading(map_of(core))) for core in without_errors(entries, on_error)]


def without_errors(entries: list[Entry | Diagnostic], on_error: Callable[[Error], object] | None) -> Iterable[Entry]:
    for entry in entries:
        if not isinstance(entry, Diagnostic):
            yield entry
        elif on_error:
            on_error(Error(entry))
        else:
            raise Error(entry)


def _request(source: Source, options: ReadOptions) -> tuple[str | bytes, _core._ReadWords, Limits]:
    rest: dict[str, Any] = {name: value for name, value in options.items() if value is not None}
    encoding = str(rest.pop("encoding", ""))
    words = (
        ",".join(_words(rest.pop("wall", ()))),
        ",".join(_words(rest.pop("open", ()))),
        str(rest.pop("format", "")),
        switch("weights", rest.pop("weights", False)),
        str(rest.pop("unknown", "blocked")),
        "" if isinstance(source, io.TextIOBase) else encoding,  # Text has been decoded already.
        _words(rest.pop("layer", ())),
    )
    limits = limits_of(rest)
    return input_of(source), words, limits


def _words(given: object) -> list[str]:
    is_many = isinstance(given, Iterable) and not isinstance(given, str)
    items: Any = given if is_many else [given]
    return [str(int(item) if isinstance(item, bool) else item) for item in items]


def _ends_that_settle(doubt: Diagnostic) -> set[str]:
    """If a doubt is only about the file's start or goal, it matters only to a caller who asks for that."""
    options = {remedy.option for remedy in doubt.remedies}
    return options if options <= {"from", "to"} else set()


def _warned(reading: Reading) -> Reading:
    warn(doubt for doubt in reading.diagnostics if not _ends_that_settle(doubt))
    return reading
