"""The boards and goals of sliding puzzles."""

from __future__ import annotations

import contextlib
import math
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Union

import numpy as np
from numpy.typing import DTypeLike, NDArray

from fewest import _core, _values
from fewest._budgets import Budgets, limits_of
from fewest._drawing import Drawable
from fewest._errors import Error, warn
from fewest._reading import without_errors
from fewest._records import Diagnostic, Stats
from fewest._values import Size, Source

if TYPE_CHECKING:
    from typing_extensions import Unpack

Metric = Literal["stm", "mtm"]
Notation = Literal["blank", "tile", "numbers"]
Tiles = tuple[int, int, Sequence[int]]
"""Rows, columns and tiles, as the extension takes them. A goal has -1 for any tile."""
_Shape = tuple[int, int]
Moves = str | Iterable[str | int]


class Board(Drawable):
    """A sliding puzzle's tiles, with 0 for the blank. It never changes, and can be hashed.

    It is made from text, nested lists, an array or a Path. A flat list that is not square needs its `size`.

    >>> board = fewest.Board([[1, 2, 3], [4, 0, 5]])
    >>> board
    Board('1 2 3/4 0 5')
    >>> print(board.slide("R"))
    1 2 3
    4 5 0
    >>> np.array(board).shape
    (2, 3)
    """

    __slots__ = ("_tiles",)
    _tiles: tuple[int, int, tuple[int, ...]]

    def __init__(self, board: BoardLike, size: Size | None = None) -> None:
        problem = problem_in(board, size)
        if problem.goal is not None:
            raise Error("there are two boards: give them to solve() as a start and its goal, or to read_boards()")
        self._tiles = problem.board._tiles

    @staticmethod
    def solved(size: Size, goal: BoardLike = "last") -> Board:
        """A board that meets a goal, which is as for `solve`.

        >>> fewest.Board.solved((3, 3), "spiral")
        Board('1 2 3/8 0 4/7 6 5')
        """
        return board_of(goal_in(goal, _values.size_of(size)).example)

    @staticmethod
    def generate(size: Size, goal: BoardLike = "last", *, seed: int | None = None, index: int = 0) -> Board:
        """A board drawn uniformly from those that can reach the goal.

        Each seed begins a series of its own, which is the same everywhere, and `index` is the board's place in it.
        """
        place = _values.whole("index", index, _values.LARGEST_COUNT)
        return board_of(_core.generate_board(Board.solved(size, goal)._tiles, _values.seed_or_random(seed), place))

    @property
    def shape(self) -> tuple[int, int]:
        """(rows, cols)."""
        return self._tiles[:2]

    @property
    def tiles(self) -> tuple[int, ...]:
        """Row by row."""
        return self._tiles[2]

    def slide(self, moves: Moves, *, notation: Notation = "blank", metric: Metric = "stm") -> Board:
        """The board after some moves, such as "ULDR", "R2U2" or [8, 5, 6]. An illegal one raises `Error`.

        Letters are where the blank goes, or in the "tile" notation where the tiles go. Numbers are the tiles to slide.
        """
        return board_of(_core.after_moves(self._tiles, moves_text(moves), str(notation), str(metric)))

    def can_reach(self, goal: BoardLike = "last") -> bool:
        """Whether any moves lead to the goal."""
        return _core.can_reach(self._tiles, goal_in(goal, self.shape).tiles)

    def _rows(self) -> list[tuple[int, ...]]:
        rows, cols, tiles = self._tiles
        return [tiles[row * cols : (row + 1) * cols] for row in range(rows)]

    def _figure(self, options: dict[str, Any]) -> _core.Figure:
        return _core.Figure.of_solution(self._tiles, self._tiles, "stm", "found", 0, True, Stats(), "", "", None)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self._rows(), dtype)

    def __eq__(self, other: object) -> bool:
        return self._tiles == other._tiles if isinstance(other, Board) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._tiles)

    def __reduce__(self) -> tuple[Any, ...]:
        return Board, (self._rows(),)

    def __str__(self) -> str:
        width = len(str(len(self.tiles) - 1))
        return "\n".join(" ".join(f"{tile:{width}}" for tile in row) for row in self._rows())

    def __repr__(self) -> str:
        return f"Board({'/'.join(' '.join(map(str, row)) for row in self._rows())!r})"


BoardLike = Union[Board, str, "os.PathLike[str]", Sequence[Any], NDArray[Any]]


def read_boards(
    source: Source,
    size: Size | None = None,
    *,
    on_error: Callable[[Error], object] | None = None,
    **budgets: Unpack[Budgets],
) -> list[Board]:
    """Reads a file of many boards, with one or a row of one on each line. `on_error` is as for `read_maps`.

    >>> len(fewest.read_boards("examples/boards.txt"))
    3
    """
    shape = None if size is None else _values.size_of(size)
    entries, doubts = _core.read_boards(_values.input_of(source), shape, limits_of(budgets))
    warn(doubts)
    return [board_of(tiles) for tiles in without_errors(entries, on_error)]


class Problem(NamedTuple):
    board: Board
    goal: Board | None = None
    """The second board, if the input has two."""
    goal_advice: Diagnostic | None = None
    """The board seems to be meant for another goal than the usual one."""


class Goal(NamedTuple):
    tiles: Tiles
    example: Tiles
    """A board that meets it."""


def board_of(tiles: Tiles) -> Board:
    board = Board.__new__(Board)
    board._tiles = tiles[0], tiles[1], tuple(tiles[2])
    return board


def problem_in(given: BoardLike, size: Size | None) -> Problem:
    shape = None if size is None else _values.size_of(size)
    if isinstance(given, Board) and shape in (None, given.shape):
        return Problem(given)
    with _as_input(given, shape) as (source, shape):
        boards, doubts, goal_advice = _core.read_board(source, shape, limits_of({}))
    warn(doubts)
    return Problem(board_of(boards[0]), board_of(boards[1]) if len(boards) > 1 else None, goal_advice)


def goal_in(given: BoardLike, shape: tuple[int, int]) -> Goal:
    with _as_input(given, shape) as (source, _):
        return Goal(*_core.read_goal(source, *shape))


def moves_text(moves: Moves) -> str:
    if not isinstance(moves, Iterable):
        raise _values.refuse("the moves", "text or a list", moves)
    return moves if isinstance(moves, str) else " ".join(map(str, moves))


@contextlib.contextmanager
def _as_input(given: Any, shape: _Shape | None) -> Iterator[tuple[str | bytes, _Shape | None]]:
    """What to read, and its shape. A list is written out for the reader of text, so that both mean the same."""
    if isinstance(given, os.PathLike):
        yield _values.path_of(given), shape
    elif isinstance(given, str):
        try:
            yield _values.bytes_of(given), shape
        except Error:
            if os.path.isfile(given):
                raise Error(f"a string is read as a board: for the file, give Path({given!r})") from None
            raise
    else:
        tiles, shape = _flattened(given, shape)
        try:
            yield _values.bytes_of(" ".join(map(_tile_text, tiles))), shape
        except Error as error:
            raise Error(error.diagnostic.cause, error.diagnostic.code) from None  # A list has no lines to name.


def _flattened(given: Any, shape: _Shape | None) -> tuple[list[Any], _Shape]:
    rows = np.asanyarray(given).tolist() if hasattr(given, "__array__") else given
    if not isinstance(rows, Sequence) or not rows:
        raise _values.refuse("a board", "text, a list, an array or a Path", given)
    if all(isinstance(row, str) and len(row.split()) > 1 for row in rows):
        rows = [row.split() for row in rows]
    if not all(isinstance(row, (list, tuple, np.ndarray)) for row in rows):
        side = math.isqrt(len(rows))
        if len(rows) != math.prod(shape or (side, side)):
            raise Error(f"{len(rows)} tiles do not fill " + (f"the size {shape}" if shape else "a square: give size="))
        return list(rows), shape or (side, side)
    if any(len(row) != len(rows[0]) for row in rows):
        raise Error("a board must have rows of one length")
    its_shape = len(rows), len(rows[0])
    if shape not in (None, its_shape):
        raise Error(f"the board's shape is {its_shape}, where {shape} is expected", "mismatch")
    return [tile for row in rows for tile in row], its_shape


def _tile_text(tile: object) -> str:
    if isinstance(tile, str) and len(tile.split()) == 1:
        return tile
    return "0" if tile is None else str(_values.whole("a tile", tile))
