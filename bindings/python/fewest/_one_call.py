"""One answer from an array."""

from __future__ import annotations

import functools
from typing import TYPE_CHECKING

from numpy.typing import ArrayLike

from fewest._arrays import Places
from fewest._budgets import Budgets
from fewest._fields import Field
from fewest._index import Index
from fewest._maps import Map
from fewest._router import Algorithm, Diagonals, KindWeights, Prepare, Router, StepCost, Visited
from fewest._routes import Route
from fewest._values import StrPath

if TYPE_CHECKING:
    from typing_extensions import Unpack


class RouterOptions(Budgets, total=False):
    diagonals: Diagonals | None
    diagonal_cost: float | None
    step_cost: StepCost | None
    radius: float
    inflate: tuple[float, float] | None
    kind_weights: KindWeights | None
    snap: bool
    any_angle: bool
    prepare: Prepare
    index: Index | StrPath | None
    algorithm: Algorithm
    visited: Visited


def route(
    start: Places,
    goal: Places,
    *,
    walls: ArrayLike | None = None,
    weights: ArrayLike | None = None,
    kinds: ArrayLike | None = None,
    nearest: bool = False,
    record: bool = False,
    **options: Unpack[RouterOptions],
) -> Route:
    """The cheapest route on an array. For many routes, keep a `Router`, which is faster.

    The array is as for `Map`, the rules are those of `Router`, and the rest is as for `Router.route`.

    >>> fewest.route((0, 0), (0, 2), weights=[[1, 9, 1],
    ...                                       [1, 2, 1]]).cost
    5.0
    >>> fewest.route((0, 0), (3, 4), walls=np.zeros((5, 5)), any_angle=True).cost
    5.0
    """
    make_map = functools.partial(Map, walls=walls, weights=weights, kinds=kinds)
    found = Router(make_map(), **options).route(start, goal, nearest=nearest, record=record)
    if not record:
        found._map = make_map
    return found


def field(
    starts: Places | None = None,
    *,
    to: Places | None = None,
    walls: ArrayLike | None = None,
    weights: ArrayLike | None = None,
    kinds: ArrayLike | None = None,
    max_distance: float | None = None,
    **options: Unpack[RouterOptions],
) -> Field:
    """The distance from the nearest start to every cell of an array, or from every cell `to` the nearest goal.

    The array is as for `Map`, the rules are those of `Router`, and the rest is as for `Router.field`.

    >>> fewest.field((0, 0), weights=[[1, 3, 5]], step_cost="mean").distances
    array([[0., 2., 6.]])
    """
    make_map = functools.partial(Map, walls=walls, weights=weights, kinds=kinds)
    found = Router(make_map(), **options).field(starts, to=to, max_distance=max_distance)
    found._map = make_map
    return found
