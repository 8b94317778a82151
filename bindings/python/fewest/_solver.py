"""Solving sliding puzzles."""

from __future__ import annotations

import functools
from typing import TYPE_CHECKING, Any

from fewest import _core, _values
from fewest._boards import Board, BoardLike, Metric, Moves, Notation, goal_in, moves_text, problem_in
from fewest._budgets import Budgets, DefaultBudgets
from fewest._comparison import SECONDS_FOR_A_TRIAL, Comparison
from fewest._errors import Error, warn
from fewest._router import Algorithm, Visited
from fewest._solutions import Review, Solution
from fewest._values import Size, StrPath

if TYPE_CHECKING:
    from typing_extensions import Unpack


class SolverOptions(Budgets, total=False):
    metric: Metric
    cache: StrPath | bool | None
    algorithm: Algorithm
    visited: Visited


class Solver:
    """Solves boards of one size towards one goal, keeping its tables from each to the next.

    >>> solver = fewest.Solver((3, 3), goal="first")
    >>> solver.solve("1 4 2/3 0 5/6 7 8").moves
    'UL'

    goal
        "last", "first" or "spiral", for where the blank ends; "row" or "fringe"; or a board, with "?" for any tile.
    metric
        A move is one tile ("stm"), or any run of tiles in a line ("mtm").
    cache
        The folder that keeps large tables between runs. The default is the one that the command uses; False is none.
    algorithm, visited
        A plainer method, without tables, to compare or to watch.

    Any budgets are the defaults of its calls. It takes one call at a time, and other threads wait for their turn.
    """

    __slots__ = ("_budgets", "_core", "_goal", "_keywords", "_shape")

    def __init__(
        self,
        size: Size,
        goal: BoardLike = "last",
        *,
        metric: Metric = "stm",
        cache: StrPath | bool | None = None,
        algorithm: Algorithm = "auto",
        visited: Visited = "auto",
        **budgets: Unpack[Budgets],
    ) -> None:
        self._budgets = DefaultBudgets(budgets)
        self._shape = _values.size_of(size)
        self._goal = goal_in(goal, self._shape).tiles
        self._keywords: dict[str, Any] = {
            "goal": goal,
            "metric": metric,
            "cache": cache,
            "algorithm": algorithm,
            "visited": visited,
        }
        self._core = _core.Solver(self._goal, str(metric), cache_folder(cache), str(algorithm), str(visited))

    def solve(
        self,
        board: BoardLike,
        *,
        all: bool = False,
        quick: bool = False,
        record: bool = False,
        **budgets: Unpack[Budgets],
    ) -> Solution:
        """A shortest solution. On a board of over 25 cells, give `quick` or a `max_time`.

        With `all`, `solutions` has every shortest one. With `quick`, a short solution comes at once for any size. With
        `record`, a plain search is run and kept if it is small enough, and shows in a notebook as a page.
        """
        if bool(all) + bool(quick) + bool(record) > 1:
            raise Error("only one of all=, quick= and record= can be given", "unsupported")
        start, limits = Board(board, self._shape), self._budgets.overruled_by(budgets)
        if record:
            return self._solution_of(start, *self._core.record(start._tiles, limits))
        solve = self._core.solve_all if all else self._core.solve_quickly if quick else self._core.solve
        return self._solution_of(start, solve(start._tiles, limits))

    def check_moves(
        self, board: BoardLike, moves: Moves, *, notation: Notation = "blank", **budgets: Unpack[Budgets]
    ) -> Review:
        """Replays someone's moves, which are as for `Board.slide`, and then searches for those that were wasted."""
        start = Board(board, self._shape)
        facts = self._core.check_moves(
            start._tiles, moves_text(moves), str(notation), self._budgets.overruled_by(budgets)
        )
        shortest = self._solution_of(start, facts["shortest"]) if facts["illegal_move"] is None else None
        return Review(**{**facts, "shortest": shortest})

    def compare(self, board: BoardLike, *, record: bool = False, **budgets: Unpack[Budgets]) -> Comparison:
        """Solves a board by each algorithm and visited set. Each has the budgets to itself, by default 2 seconds.

        >>> trials = fewest.Solver((3, 3)).compare("1 2 3/4 0 6/7 5 8").trials
        >>> [trial.visited for trial in trials if trial.algorithm == "bfs"]
        ['linear', 'ordered', 'hashed', 'ranked']
        """
        limits = self._budgets.overruled_by(budgets, SECONDS_FOR_A_TRIAL)
        return Comparison(*self._core.compare(Board(board, self._shape)._tiles, bool(record), limits), bool(record))

    def _solution_of(self, start: Board, facts: dict[str, Any], recording: _core.Recording | None = None) -> Solution:
        return Solution(**facts, start=start, metric=self._keywords["metric"], _goal=self._goal, _recording=recording)

    def __reduce__(self) -> tuple[Any, ...]:
        """Its settings and its budgets. Its tables are found again in the cache."""
        return functools.partial(Solver, **self._keywords, **self._budgets.for_a_pickle()), (self._shape,)

    def __repr__(self) -> str:
        return f"Solver({self._shape}, goal={self._keywords['goal']!r}, metric={self._keywords['metric']!r})"


def solve(
    board: BoardLike,
    goal: BoardLike | None = None,
    *,
    size: Size | None = None,
    all: bool = False,
    quick: bool = False,
    record: bool = False,
    **options: Unpack[SolverOptions],
) -> Solution:
    """A shortest solution of one board. For many boards, keep a `Solver`, which is faster.

    The board and its `size` are as for `Board`, the goal and the options are those of `Solver`, and the rest is as
    for `Solver.solve`. Text or a file with two boards is a start and its goal.

    >>> fewest.solve("8 6 7/2 5 4/3 0 1").cost
    31
    >>> fewest.solve([[8, 6, 7], [2, 5, 4], [3, 0, 1]], goal="1 2 3/? ? ?/? ? ?").optimal
    True
    """
    start, end = _start_and_goal(board, goal, size)
    return Solver(start.shape, end, **options).solve(start, all=all, quick=quick, record=record)


def check_moves(
    board: BoardLike,
    moves: Moves,
    goal: BoardLike | None = None,
    *,
    size: Size | None = None,
    notation: Notation = "blank",
    **options: Unpack[SolverOptions],
) -> Review:
    """Checks someone's solution of one board, as `Solver.check_moves` does.

    >>> verdict = fewest.check_moves("1 2 3/4 0 6/7 5 8", "UDDR")
    >>> verdict.solved, verdict.wasted
    (True, [1])
    """
    start, end = _start_and_goal(board, goal, size)
    return Solver(start.shape, end, **options).check_moves(start, moves, notation=notation)


def cache_folder(cache: StrPath | bool | None) -> StrPath | None:
    if cache is None or isinstance(cache, bool):
        return None if cache is False else _core.default_cache()
    return _values.path_of(cache)


def _start_and_goal(board: BoardLike, goal: BoardLike | None, size: Size | None) -> tuple[Board, BoardLike]:
    problem = problem_in(board, size)
    if goal is None:
        warn([problem.goal_advice] if problem.goal_advice else [])
        return problem.board, problem.goal or "last"
    if problem.goal is not None:
        raise Error("the input has a second board, which is its goal: leave out goal=", "ambiguous")
    return problem.board, goal
