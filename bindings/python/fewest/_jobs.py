"""Searches that run for a budget and go on later."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Generic, NoReturn, TypeVar

from fewest import _core
from fewest._budgets import Budgets, DefaultBudgets
from fewest._fields import Field
from fewest._routes import Route

if TYPE_CHECKING:
    from typing_extensions import Unpack

Answer = TypeVar("Answer", Route, Field)


class Job(Generic[Answer]):
    """A route or a field that is being found, from `Router.begin` or `Router.begin_field`.

    Any number of jobs may be open, and may outlive their router. Between two runs the map may be edited: the result
    is right for the map as it is when the job ends.

    >>> job = fewest.Router(fewest.Map.generate((99, 99), seed=1)).begin((1, 1), (97, 97))
    >>> while not job.run(max_time=0.002):
    ...     pass  # The rest of the frame.
    >>> job.result.status
    'found'
    """

    __slots__ = ("_budgets", "_core", "_final", "_result")

    def __init__(
        self,
        core: _core.RouteJob | _core.AnyAngleJob | _core.FieldJob,
        result: Callable[[], Answer],
        budgets: DefaultBudgets,
    ) -> None:
        self._core = core
        self._result: Callable[[], Answer] = result
        self._final: Answer | None = None
        self._budgets = budgets

    def run(self, **budgets: Unpack[Budgets]) -> bool:
        """Goes on until `max_time` or `max_nodes` is spent, and returns whether the job has ended.

        Reaching `max_memory` ends the job, and so do `cancel` and Ctrl-C.
        """
        return self._core.run(self._budgets.overruled_by(budgets))

    @property
    def has_ended(self) -> bool:
        """Whether `result` is final."""
        return self._core.has_ended()

    @property
    def result(self) -> Answer:
        """The answer. Until the job has ended it is false, and its status is "time_limit" or "node_limit"."""
        if not self.has_ended:
            return self._result()
        if self._final is None:
            self._final = self._result()
        return self._final

    def __reduce__(self) -> NoReturn:
        raise TypeError("a job cannot be pickled, though its result can")

    def __repr__(self) -> str:
        return f"<Job: {self.result!r}>" if self.has_ended else "<Job: not ended>"
