"""The cache of pattern tables. A solver fills it as it needs to, and these calls look after it.

Without `cache`, each uses the folder that the command uses: $FEWEST_CACHE, or else fewest/ in the user's cache folder.

>>> built = fewest.tables.build((3, 4), cache="tables")
>>> built == fewest.tables.list("tables") == fewest.tables.verify("tables") == fewest.tables.clear("tables")
True
"""

from __future__ import annotations

import builtins
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from fewest import _core
from fewest._boards import BoardLike, Metric
from fewest._budgets import Budgets, limits_of
from fewest._errors import Error
from fewest._records import Diagnostic
from fewest._solver import Solver, cache_folder
from fewest._values import Size, StrPath

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["TableFile", "build", "clear", "list", "verify"]


class TableFile(NamedTuple):
    """One table in a cache."""

    path: Path
    bytes: int
    fault: Diagnostic | None
    """From `verify`: why the file cannot be used."""


def build(
    size: Size,
    goal: BoardLike = "last",
    *,
    metric: Metric = "stm",
    cache: StrPath | None = None,
    **budgets: Unpack[Budgets],
) -> builtins.list[TableFile]:
    """Builds every table that a solver with this goal and metric would keep, and lists them."""
    return _files(Solver(size, goal, metric=metric, cache=_folder(cache))._core.build_tables(limits_of(budgets)))


def list(cache: StrPath | None = None) -> builtins.list[TableFile]:
    """The tables in a cache, for any puzzle."""
    return _files(_core.list_tables(_folder(cache)))


def verify(cache: StrPath | None = None, **budgets: Unpack[Budgets]) -> builtins.list[TableFile]:
    """The same, after reading each to see that it is whole."""
    return _files(_core.verify_tables(_folder(cache), limits_of(budgets)))


def clear(cache: StrPath | None = None) -> builtins.list[TableFile]:
    """Removes the tables, and no other file, and lists them."""
    return _files(_core.clear_tables(_folder(cache)))


def _folder(cache: StrPath | None) -> StrPath:
    folder = cache_folder(cache)
    if folder is None:
        raise Error("there is no folder for the tables: give cache=, or set FEWEST_CACHE")
    return folder


def _files(found: builtins.list[Any]) -> builtins.list[TableFile]:
    return [TableFile(*file) for file in found]
