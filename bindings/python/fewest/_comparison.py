"""One problem under each algorithm and visited set."""

from __future__ import annotations

from typing import Any, NamedTuple

from fewest import _core
from fewest._drawing import Drawable
from fewest._errors import Error
from fewest._records import Stats, Status

SECONDS_FOR_A_TRIAL = 2  # The default of max_time, because some methods would take very long.


class Trial(NamedTuple):
    """How one method did."""

    algorithm: str
    visited: str
    status: Status
    cost: float
    optimal: bool
    stats: Stats


class Comparison(Drawable):
    """The answer of `Router.compare` or `Solver.compare`. It is drawn as charts, or if recorded as a page."""

    __slots__ = ("_drawn", "_is_recorded", "status", "trials")

    def __init__(
        self, status: Status, trials: list[Any], figure: _core.Figure | None = None, is_recorded: bool = False
    ) -> None:
        self.status = status
        self.trials = [Trial(*trial) for trial in trials]
        self._drawn = figure
        self._is_recorded = is_recorded

    def _figure(self, options: dict[str, Any]) -> _core.Figure:
        if self._drawn is None:
            raise Error("a comparison that was pickled has only its trials, and cannot be drawn", "unsupported")
        return self._drawn

    def _has_page(self) -> bool:
        return self._is_recorded

    def __reduce__(self) -> tuple[Any, ...]:
        return Comparison, (self.status, self.trials)

    def __repr__(self) -> str:
        return f"<Comparison of {len(self.trials)} trials>"
