"""Counting the boards at each distance from the goal."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from fewest import _core, _values
from fewest._boards import Board, BoardLike, Metric, board_of, goal_in
from fewest._budgets import Budgets, limits_of
from fewest._drawing import Drawable
from fewest._errors import Error
from fewest._records import Diagnostic, Stats, Status
from fewest._values import Size, StrPath

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True, repr=False)
class Census(Drawable):
    """The answer of `census`. It is true if it is complete, and otherwise holds the depths that were finished."""

    status: Status
    counts: list[int]
    """counts[d] boards are exactly d moves from the goal."""
    farthest: list[Board]
    """The boards of the last depth, if every board was counted."""
    resumed_at: int
    """The depth that the checkpoint had reached."""
    algorithm: str
    stats: Stats
    diagnostics: tuple[Diagnostic, ...]
    """How much memory a refused census needs."""
    shape: tuple[int, int]

    def __bool__(self) -> bool:
        return self.status == "complete"

    def _figure(self, options: dict[str, Any]) -> _core.Figure:
        if not self.counts:
            raise Error("the census has no counts to draw")
        return _core.Figure.of_census(*self.shape, self.counts, [board._tiles for board in self.farthest])

    def __repr__(self) -> str:
        parts = [f"{sum(self.counts):,} boards within {len(self.counts) - 1} moves"] if self.counts else []
        if not self:
            parts += [self.status, *map(str, self.diagnostics)]
        return f"<Census of {self.shape[0]}x{self.shape[1]}: {'; '.join(parts)}>"


def census(
    size: Size,
    goal: BoardLike = "last",
    *,
    metric: Metric = "stm",
    depth: int | None = None,
    checkpoint: StrPath | None = None,
    checkpoint_every: float = 300,
    **budgets: Unpack[Budgets],
) -> Census:
    """How many boards lie at each distance from the goal, by breadth-first search on every core.

    With `depth` it counts only so far, which a board of any size allows. One that cannot fit in memory ends at once.
    `checkpoint` is a folder to resume from, and to save in every so many seconds and when it is stopped.

    >>> fewest.census((3, 3))
    <Census of 3x3: 181,440 boards within 31 moves>
    >>> fewest.census((4, 4), depth=4).counts
    [1, 2, 4, 10, 24]
    """
    shape = _values.size_of(size)
    end = goal_in(goal, shape)
    if end.tiles != end.example:
        raise Error("a census counts from one board, not from a partial goal", "unsupported")
    facts = _core.census(
        end.tiles,
        str(metric),
        None if depth is None else _values.whole("depth", depth),
        None if checkpoint is None else _values.path_of(checkpoint),
        _values.number("checkpoint_every", checkpoint_every),
        limits_of(budgets),
    )
    return Census(**{**facts, "farthest": [board_of(tiles) for tiles in facts["farthest"]]}, shape=shape)
