"""A solver's answers."""

from __future__ import annotations

import dataclasses
import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fewest import _core
from fewest._boards import Board, Metric, Notation, Tiles
from fewest._drawing import Drawable
from fewest._records import Diagnostic, Stats, Status

MOVES_IN_A_REPR = 80  # No 15-puzzle needs more.


@dataclass(frozen=True, repr=False)
class Solution(Drawable):
    """A way to solve a board. It is true if the search ran to its end and found one.

    If a budget stopped the search, this is false but holds the best solution known.

    >>> solution = fewest.solve("1 2 3/4 0 6/7 5 8")
    >>> solution
    <Solution of 2 moves: DR>
    >>> solution.write("numbers")
    '5 8'
    >>> solution.boards[1].tolist()
    [[1, 2, 3], [4, 5, 6], [7, 0, 8]]
    """

    status: Status
    cost: float
    """How many moves it has in the metric, as an int. It is infinity if there is no solution."""
    optimal: bool
    """It is proven that no solution is shorter."""
    lower_bound: int
    """It is proven that every solution has at least this many moves."""
    moves: str
    """One of UDLR for each step of the blank."""
    solutions: tuple[str, ...]
    """With `all`, every shortest solution, in alphabetical order."""
    algorithm: str
    stats: Stats
    diagnostics: tuple[Diagnostic, ...]
    """Why the board is unsolvable, or any trouble with the cache."""
    start: Board
    metric: Metric
    _goal: Tiles
    _recording: _core.Recording | None = dataclasses.field(default=None, compare=False)

    def __bool__(self) -> bool:
        return self.status == "found"

    @property
    def boards(self) -> NDArray[np.int16]:
        """Every board from the start to the goal, in a new array of the shape (steps + 1, rows, cols)."""
        boards = _core.boards_along(self.start._tiles, self.moves)
        return boards if math.isfinite(self.cost) else boards[:0]

    def write(self, notation: Notation = "blank") -> str:
        """The moves as the directions of the blank, as those of the tiles ("tile"), or as the tiles' "numbers"."""
        return _core.write_moves(self.start._tiles, self.moves, str(notation), self.metric)

    def _figure(self, options: dict[str, Any]) -> _core.Figure:
        facts = self.status, self.cost, self.optimal, self.stats, self.algorithm, self.moves
        return _core.Figure.of_solution(self.start._tiles, self._goal, self.metric, *facts, self._recording)

    def _has_page(self) -> bool:
        return self._recording is not None

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_recording": None}

    def __repr__(self) -> str:
        if not math.isfinite(self.cost):
            return f"<Solution: {'; '.join([self.status, *map(str, self.diagnostics)])}>"
        moves = self.moves if len(self.moves) <= MOVES_IN_A_REPR else self.moves[:MOVES_IN_A_REPR] + "..."
        doubt = "" if self.optimal else f", where at least {self.lower_bound:,} are needed"
        stop = "" if self else f" ({self.status})"
        return f"<Solution of {self.cost:,} move{'s' * (self.cost != 1)}{doubt}{stop}: {moves}>".replace(": >", ">")


@dataclass(frozen=True)
class Review:
    """The verdict on someone's moves. It is true if they solve the board. Moves are numbered from 1."""

    solved: bool
    length: int
    """How many moves there are in the metric, as far as they are legal."""
    illegal_move: int | None
    """The first move that cannot be made."""
    fault: str
    """What is wrong with that move."""
    wasted: list[int] | None
    """The moves that led no nearer to the goal. It is None if a budget ran out, or there is no `shortest`."""
    shortest: Solution | None
    """A shortest solution. It is None if a move is illegal, because it is not looked for then."""
    diagnostics: tuple[Diagnostic, ...]
    """Advice, such as that the moves would solve the board in another notation."""

    def __bool__(self) -> bool:
        return self.solved
