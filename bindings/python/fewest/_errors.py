"""The exceptions and the warning."""

from __future__ import annotations

import inspect
import warnings
from collections.abc import Iterable

from fewest._records import Diagnostic, Status


class Error(ValueError):
    """Bad input. The message names the file and the line, where there are any, and the cause.

    >>> try:
    ...     fewest.route((9, 9), (0, 0), walls=np.zeros((5, 5)))
    ... except fewest.Error as error:
    ...     print(error.diagnostic.code, error, sep=": ")
    outside_map: the start at row 9, column 9 is outside the map, which has 5 rows and 5 columns
    """

    __module__ = "fewest"

    def __init__(self, diagnostic: Diagnostic | str, code: str = "invalid_argument") -> None:
        self.diagnostic = Diagnostic(diagnostic, code, diagnostic) if isinstance(diagnostic, str) else diagnostic
        super().__init__(self.diagnostic.message)


class Stopped(RuntimeError):
    """A budget ran out in a call whose answer has no status to say so, such as an array."""

    __module__ = "fewest"

    def __init__(self, status: Status) -> None:
        self.status = status
        super().__init__(status)

    def __str__(self) -> str:
        return f"the work was stopped before it had an answer: {self.status}"


class InputWarning(UserWarning):
    """A doubt about how a file or an option was understood."""

    __module__ = "fewest"

    def __init__(self, diagnostic: Diagnostic) -> None:
        self.diagnostic = diagnostic
        super().__init__(diagnostic)


def warn(diagnostics: Iterable[Diagnostic]) -> None:
    """Gives a warning for each, at the line of the first caller outside this package."""
    for diagnostic in diagnostics:
        level, frame = 1, inspect.currentframe()
        while frame and frame.f_globals.get("__package__") == __package__:
            level, frame = level + 1, frame.f_back
        warnings.warn(InputWarning(diagnostic), stacklevel=level)
