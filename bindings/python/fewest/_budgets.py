"""The keywords that every long call takes, which the package's docstring explains."""

from __future__ import annotations

import functools
import math
import sys
import time
from collections.abc import Callable, Mapping
from typing import Any, Literal, Protocol, TypedDict

from fewest import _core
from fewest._progress import Reporter
from fewest._records import Progress
from fewest._values import LARGEST_COUNT, number, refuse, whole

MOST_THREADS = 4096


class Flag(Protocol):
    """An Event of threading or of multiprocessing."""

    def is_set(self) -> bool: ...


class Budgets(TypedDict, total=False):
    max_time: float | None
    max_nodes: float | None
    max_memory: float | None
    threads: int | None
    progress: Callable[[Progress], object] | bool | None
    cancel: Flag | None


# The same as the extension takes them. The functions open the reporter of one call, and say whether to cancel.
Limits = tuple[float, int, int, int, Callable[[], Reporter], Callable[[], bool] | Literal[False]]


@functools.lru_cache(maxsize=1)
def _free_memory(_second: int) -> int:
    """It is read at most once a second, because that takes longer than a short route."""
    return _core.default_max_memory()


def _amount(name: str, value: object, default: float) -> float:
    amount = default if value is None else number(name, value)
    if not amount >= 0:
        raise refuse(name, "zero or more", value)
    return amount


def limits_of(budgets: Mapping[str, Any], max_memory: int | None = None, max_time: float = math.inf) -> Limits:
    """The other two arguments are the defaults for those budgets."""
    for name in budgets.keys() - Budgets.__optional_keys__:
        raise TypeError(f"got an unexpected keyword argument {name!r}")
    progress, cancel = budgets.get("progress"), budgets.get("cancel")
    if not (progress is None or isinstance(progress, bool) or callable(progress)):
        raise refuse("progress", "True, False or a function", progress)
    if not (cancel is None or hasattr(cancel, "is_set")):
        raise refuse("cancel", "a threading.Event", cancel)
    if max_memory is None:
        max_memory = _free_memory(int(time.monotonic()))
    return (
        _amount("max_time", budgets.get("max_time"), max_time),
        int(min(_amount("max_nodes", budgets.get("max_nodes"), math.inf), LARGEST_COUNT)),
        int(min(_amount("max_memory", budgets.get("max_memory"), max_memory), sys.maxsize)),
        whole("threads", budgets.get("threads") or 0, MOST_THREADS),
        functools.partial(Reporter, progress),
        cancel is not None and cancel.is_set,
    )


class DefaultBudgets:
    """Those that a router or a solver was made with, which each of its calls may overrule.

    Free memory is measured once. Later the index or the tables that it keeps would be missing from that, and yet
    count against it.
    """

    def __init__(self, given: Mapping[str, Any]) -> None:
        self.given = given
        self.limits = limits_of(given)

    def for_a_pickle(self) -> dict[str, Any]:
        """An event and a callback belong to this process."""
        return {name: value for name, value in self.given.items() if name != "cancel" and not callable(value)}

    def overruled_by(self, budgets: Mapping[str, Any], max_time: float = math.inf) -> Limits:
        if not budgets and max_time == math.inf:
            return self.limits
        return limits_of({**self.given, **budgets}, self.limits[2], max_time)
