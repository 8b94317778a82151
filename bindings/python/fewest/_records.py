"""The plain values that every part of the library reports. The extension makes them."""

from __future__ import annotations

from typing import Any, Literal, NamedTuple

Status = Literal[
    "found",
    "complete",
    "unreachable",
    "blocked_start",
    "blocked_goal",
    "node_limit",
    "time_limit",
    "memory_limit",
    "cancelled",
]

# The statuses of a call that ended before it knew the answer.
STOPPED: frozenset[Status] = frozenset({"node_limit", "time_limit", "memory_limit", "cancelled"})


class Stats(NamedTuple):
    """What a call cost. The counts may change from one release to the next."""

    expanded: int = 0
    """States whose successors were listed."""
    generated: int = 0
    """Successors listed, repeats included."""
    probes: int = 0
    """Comparisons or slots that the visited set needed."""
    peak_bytes: int = 0
    """The most memory counted against `max_memory`."""
    seconds: float = 0
    """The time for the search and for building its answer."""
    setup_seconds: float = 0
    """The time for building or loading tables and indexes."""


class Progress(NamedTuple):
    """How far a call has come.

    >>> print(fewest.Progress("searching", 1200, 2.5, lower_bound=48, best=54, fraction=0.25))
    searching, 2.5 s: at least 48, best 54, 25%
    """

    phase: str
    """Words for a person."""
    expanded: int
    seconds: float
    """Since the call began."""
    lower_bound: float
    """No answer costs less."""
    best: float | None
    """The cost of the best answer so far."""
    fraction: float | None
    """An estimate of how much of this phase or bound is done."""

    def __str__(self) -> str:
        facts = [
            f"at least {self.lower_bound:.10g}" if self.lower_bound > 0 else "",
            f"best {self.best:.10g}" if self.best is not None else "",
            f"{self.fraction:.0%}" if self.fraction is not None else "",
        ]
        return f"{self.phase}, {self.seconds:.1f} s: {', '.join(filter(None, facts))}".removesuffix(": ")


class Event(NamedTuple):
    """One step of a search, as its `observe` function receives it."""

    kind: Literal["reached", "repeated", "improved", "pruned", "taken", "expanded", "deepened"]
    """When IDA* has deepened, the state is the start and `h` is the new bound."""
    state: Any
    id: int
    """States are numbered from 0 as they are first reached."""
    predecessor: int
    """The number of the state that it was reached from. A start is its own predecessor."""
    g: float
    """The cost from the start."""
    h: float
    """The heuristic's estimate of the rest."""
    probes: int
    """What the visited set spent on its verdict."""
    backward: bool
    """It is from the goal's side of a bidirectional search, which has numbers of its own."""


class Remedy(NamedTuple):
    """A change to one option that would settle a `Diagnostic`."""

    option: str
    """Its name, which the command line shares."""
    value: str
    """The value to give it, or its form. It is empty for a switch."""
    purpose: str
    leave_out: bool
    """The option was given, and should not be."""


class Diagnostic(NamedTuple):
    """An error, a warning or a piece of advice, as data."""

    message: str
    code: str = "invalid_argument"
    """What kind of trouble it is, such as "malformed" or "outside_map"."""
    cause: str = ""
    """The message without the place or the remedies."""
    file: str = ""
    line: int = 0
    """Counted from 1. It is 0 if no one line is at fault."""
    remedies: tuple[Remedy, ...] = ()

    def __str__(self) -> str:
        return self.message
