"""Boards, solutions, reviews and the census."""

import math
import re
from pathlib import Path

import numpy as np
import pytest

import fewest
from fewest import Board

HARDEST = [[8, 6, 7], [2, 5, 4], [3, 0, 1]]


def neighbours(board):
    blank_row, blank_col = divmod(board.tiles.index(0), board.shape[1])
    legal = blank_row > 0, blank_row < board.shape[0] - 1, blank_col > 0, blank_col < board.shape[1] - 1
    return [board.slide(move) for move, is_legal in zip("UDLR", legal, strict=True) if is_legal]


def test_the_solver_and_the_census_agree_with_breadth_first_search():
    goal = Board.solved((2, 3))
    depths = fewest.search.distances([goal], neighbours, weighted=False)
    assert fewest.census((2, 3)).counts == np.bincount(list(depths.values())).tolist()
    solver = fewest.Solver((2, 3))
    for index in range(20):
        board = Board.generate((2, 3), seed=5, index=index)
        solution = solver.solve(board)
        assert (solution.cost, solution.optimal, board.slide(solution.moves)) == (depths[board], True, goal)
        assert solution.boards[[0, -1]].tolist() == np.stack([board, goal]).tolist()


def test_the_forms_of_a_board():
    Path("board.txt").write_text("8 6 7\n2 5 4\n3 _ 1\n")
    array = np.array(HARDEST)
    for form in (
        "867254301",
        ["8 6 7", "2 5 4", "3 0 1"],
        array.ravel(),
        np.asfortranarray(array, "f4"),
        np.ma.masked_equal(array, 0),
        [[8, 6, 7], [2, 5, 4], [3, None, 1]],
        tuple(array),
        Path("board.txt"),
    ):
        assert Board(form) == Board(HARDEST), form
    assert Board([1, 2, 3, 4, 0, 5], size=(3, 2)).shape == Board("1 2 3 4 0 5", size="3x2").shape == (3, 2)
    assert Board(np.arange(8).reshape(8, 1)).shape == (8, 1)


@pytest.mark.parametrize(
    ("board", "words"),
    [
        ([[1, 2], [3, 3]], "repeated"),
        ([[1, 2], [3, 0], [1, 2], [0, 3]], "repeated"),
        ([[1, 2, 3], [4, 0]], "rows of one length"),
        ([[1.5, 2], [3, 0]], "1.5"),
        ([1, 2, 3, 4, 5, 0], "give size="),
        ([1, 2, 3, 0, 1, 2, 0, 3], "give size="),
        (np.arange(8).reshape(2, 2, 2), "a tile must be a whole number"),
        (None, "not None"),
        ([], "not []"),
    ],
)
def test_a_bad_board_is_refused(board, words):
    with pytest.raises(fewest.Error, match=re.escape(words)):
        Board(board)


def test_goals_metrics_and_aims():
    row = fewest.solve(HARDEST, goal="row")
    assert row.boards[-1, 0].tolist() == [1, 2, 3]
    assert fewest.solve(HARDEST, goal=[[1, 2, 3], ["?"] * 3, ["?"] * 3]).cost == row.cost
    assert fewest.solve(HARDEST, goal=Board(HARDEST).slide("UL")).moves == "UL"
    assert fewest.solve("1 2 3/4 5 6/7 8 0\n1 2 3/4 5 6/0 7 8", metric="mtm").cost == 1
    assert len(fewest.solve(HARDEST, all=True).solutions) == 40
    large = Board.generate(10, seed=1)
    quick = fewest.solve(large, quick=True)
    assert large.slide(quick.write("tile"), notation="tile") == Board.solved(10)
    assert f"at least {quick.lower_bound}" in repr(quick)
    with pytest.raises(fewest.Error, match="only one of"):
        fewest.solve(HARDEST, all=True, quick=True)
    with pytest.raises(fewest.Error, match=re.escape("shape is (3, 3), where (4, 4) is expected")):
        fewest.Solver(4).solve(Board(HARDEST))


def test_an_unsolvable_board_and_a_budget():
    swapped = Board("2 1 3/4 5 6/7 8 0")
    solution = fewest.solve(swapped)
    assert (bool(solution), solution.status, solution.cost, len(solution.boards)) == (False, "unreachable", math.inf, 0)
    assert str(solution.diagnostics[0]) in repr(solution)
    assert not swapped.can_reach()
    assert swapped.can_reach("spiral")
    board = Board.generate(5, seed=1)
    stopped = fewest.solve(board, max_nodes=1000)
    assert (bool(stopped), stopped.status, board.slide(stopped.moves)) == (False, "node_limit", Board.solved(5))


def test_a_review():
    verdict = fewest.check_moves("1 2 3/4 0 6/7 5 8", "DD")
    assert (bool(verdict), verdict.illegal_move, verdict.length) == (False, 2, 1)
    assert verdict.shortest is None
    assert fewest.check_moves("1 2 3/4 0 6/7 5 8", [5, 8]).shortest.moves == "DR"


def test_a_census_resumes_and_refuses_what_cannot_fit():
    stopped = fewest.census((3, 3), checkpoint="saved", max_nodes=5000)
    resumed = fewest.census((3, 3), checkpoint="saved")
    assert (stopped.status, resumed.resumed_at > 0, sum(resumed.counts)) == ("node_limit", True, 181440)
    assert Board(HARDEST) in resumed.farthest
    assert fewest.census((4, 4)).status == "memory_limit"
    with pytest.raises(fewest.Error, match="partial goal"):
        fewest.census((3, 3), "row")


def test_a_damaged_table_is_named():
    table = fewest.tables.build((3, 4))[0]
    assert table.path.parent == Path("cache").absolute()
    table.path.write_bytes(table.path.read_bytes()[:-1])
    assert fewest.tables.verify()[0].fault.code == "damaged"
