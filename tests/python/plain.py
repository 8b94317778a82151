"""The plain search that the package's answers are held to, and the maps to try it on."""

import heapq
import itertools
import math

import numpy as np

DIAGONALS = {"none": 3, "strict": 2, "cut": 1, "squeeze": 0}  # How many of the two cells beside it must be open.


def random_weights(random, weighted=True):
    shape = random.integers(2, 24, 2)
    weights = random.integers(1, 10, shape) if weighted else np.ones(shape, int)
    return np.where(random.random(shape) < 0.2, 0, weights)


def open_cells(random, weights, count):
    return random.choice(np.argwhere(weights > 0), count)


def moves(weights, cell, diagonals="none", step_cost="enter"):
    row, col = cell
    for down, across in itertools.product((-1, 0, 1), repeat=2):
        to = row + down, col + across
        if to == cell or not (0 <= to[0] < weights.shape[0] and 0 <= to[1] < weights.shape[1]) or weights[to] <= 0:
            continue
        if down and across and int(weights[row, to[1]] > 0) + int(weights[to[0], col] > 0) < DIAGONALS[diagonals]:
            continue
        weight = weights[to] if step_cost == "enter" else (weights[to] + weights[cell]) / 2
        yield to, math.hypot(down, across) * weight


def distances(weights, starts, **rules):
    found = np.full(weights.shape, math.inf)
    heap = [(0.0, tuple(map(int, start))) for start in starts if weights[tuple(start)] > 0]
    heapq.heapify(heap)
    while heap:
        distance, cell = heapq.heappop(heap)
        if found[cell] == math.inf:
            found[cell] = distance
            for to, cost in moves(weights, cell, **rules):
                heapq.heappush(heap, (distance + cost, to))
    return found


def cost_along(weights, cells, **rules):
    """Raises KeyError if a step is not a move."""
    steps = itertools.pairwise(map(tuple, cells.tolist()))
    return sum(dict(moves(weights, cell, **rules))[to] for cell, to in steps)
