"""Arrays, lists and cells as users hold them."""

import math
import re

import numpy as np
import pytest

import fewest

WEIGHTS = np.array([[1, 5, 0, 2], [3, 0, 1, 1], [1, 1, 7, 1]])
EXPECTED = np.where(WEIGHTS > 0, WEIGHTS, math.inf)
REAL_TYPES = [*np.typecodes["AllInteger"], *np.typecodes["Float"], ">i2", ">f8", ">f2", object]


def in_a_record(array):
    """Its stride is no multiple of its element's size, and its address is odd."""
    records = np.zeros(array.shape, [("flag", "u1"), ("value", array.dtype)])
    records["value"] = array
    return records["value"]


def read_only(array):
    array = array.copy()
    array.flags.writeable = False
    return array


LAYOUTS = {
    "C": np.ascontiguousarray,
    "Fortran": np.asfortranarray,
    "reversed": lambda array: array[::-1, ::-1].copy()[::-1, ::-1],
    "strided": lambda array: np.repeat(np.repeat(array, 2, 0), 3, 1)[::2, ::3],
    "unaligned": in_a_record,
    "read-only": read_only,
    "lists": lambda array: array.tolist(),
    "tuples": lambda array: tuple(map(tuple, array)),
    "unmasked": np.ma.array,
}


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_every_type_in_every_layout_is_the_same_map(layout):
    for dtype in REAL_TYPES:
        array = layout(WEIGHTS.astype(dtype))
        assert np.array_equal(fewest.Map(weights=array).weights, EXPECTED), dtype
        assert np.array_equal(fewest.Map(walls=array).walls, WEIGHTS != 0), dtype
        assert np.array_equal(fewest.Map(kinds=array).kinds, WEIGHTS), dtype
    assert np.array_equal(fewest.Map(walls=layout(WEIGHTS == 0)).walls, WEIGHTS == 0)
    assert np.array_equal(fewest.Map(weights=layout(WEIGHTS > 0)).weights, np.where(WEIGHTS > 0, 1, math.inf))


def test_a_broadcast_array_and_a_mapped_file():
    assert fewest.route((0, 0), (2, 3), weights=np.broadcast_to(2.0, (3, 4))).cost == 10
    np.save("weights.npy", WEIGHTS)
    assert np.array_equal(fewest.Map(weights=np.load("weights.npy", mmap_mode="r")).weights, EXPECTED)


def test_what_blocks():
    values = [[0, -1, math.nan, math.inf, -math.inf, 0.5, -0.0]]
    assert fewest.Map(weights=values).walls.tolist() == [[True, True, True, True, True, False, True]]
    assert fewest.Map(walls=values).walls.tolist() == [[False, True, True, True, True, True, False]]
    assert fewest.Map(walls=np.array([[256, 0]], "i2")).walls.tolist() == [[True, False]]
    assert fewest.Map(weights=np.array([[255, 0]], "u1").view(bool)).weight((0, 0)) == 1  # As Pillow makes them.


@pytest.mark.parametrize("dtype", [bool, "u1", "i4", "f4"])
def test_masked_cells_are_blocked_whatever_lies_under_the_mask(dtype):
    for name, under in ("walls", 0), ("weights", 1), ("kinds", 1):
        array = np.ma.array(np.full((1, 3), under, dtype), mask=[[False, True, False]])
        assert fewest.Map(**{name: array}).walls.tolist() == [[False, True, False]]
        assert fewest.Map(**{name: list(array)}).walls.tolist() == [[False, True, False]]
        assert (array.data == under).all()


def test_a_map_has_a_copy_of_its_array():
    walls = np.zeros((2, 2), bool)
    grid = fewest.Map(walls=walls)
    walls[:] = True
    assert not grid.walls.any()
    with pytest.raises(ValueError, match="read-only"):
        grid.walls[0, 0] = True


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"weights": np.ones((2, 2, 3))}, "two dimensions, (rows, cols), but its shape is (2, 2, 3)"),
        ({"walls": [0, 1]}, "its shape is (2,)"),
        ({"walls": [[0, 1], [0]]}, "rows of one length"),
        ({"walls": [["#", "."]]}, "real numbers or booleans"),
        ({"walls": "maze.txt"}, "not 'maze.txt'"),
        ({"weights": [[1, None]]}, "real numbers or booleans"),
        ({"weights": np.ones((2, 2), complex)}, "complex"),
        ({"weights": [[1, 1e200]]}, "row 0, column 1: the weight 1e+200"),
        ({"weights": [[10**400]]}, "too large"),
        ({"walls": np.broadcast_to(0.0, (10**6, 10**6))}, "too large for a map"),
        ({"shape": (10**6, 10**6)}, "too large"),
        ({"shape": np.ones((2, 2))}, "walls= (not zero is blocked) or as weights="),
        ({"shape": [[0, 1], [1, 0]]}, "walls="),
        ({}, "walls="),
        ({"walls": WEIGHTS, "weights": WEIGHTS}, "not from several"),
        ({"walls": WEIGHTS, "kinds": [[1]]}, "1x1 kinds do not fit a 3x4 map"),
        ({"kinds": [[0, 256]]}, "from 0 to 255"),
    ],
)
def test_a_bad_array_is_refused(arguments, words):
    with pytest.raises(fewest.Error, match=re.escape(words)):
        fewest.Map(**arguments)


def test_the_forms_of_a_cell():
    router = fewest.Router(fewest.Map(weights=WEIGHTS))
    mask = np.zeros(WEIGHTS.shape, bool)
    mask[2, 1] = True
    forms = [2, 1], (2.0, 1.0), np.array([2, 1], "u1"), (np.int8(2), np.uint64(1)), [(2, 1)], {(2, 1)}, mask
    for goal in *forms, iter([(2, 1)]), np.array([[2, 9], [1, 9]]).T[:1]:
        assert router.route((0, 0), goal).cells[-1].tolist() == [2, 1], goal


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        ((3, 0), "row 3, column 0 is outside the map, which has 3 rows and 4 columns"),
        ((0, -1), "column -1 is outside"),
        ((2**32, 0), "outside the map"),
        ((10**400, 0), "outside the map"),
        ((math.nan, 0), "outside the map"),
        ((0.5, 0), "two whole numbers"),
        ((0, 0, 0), "its shape is (3,)"),
        (np.zeros((2, 3)), "its shape is (2, 3)"),
        (1, "its shape is ()"),
        (None, "not None"),
        ("S", "not 'S'"),
        ({2, 1}, "in that order"),
        ([], "the list of cells is empty"),
        (np.ones((2, 2), bool), "a mask must have the map's shape, (3, 4)"),
        (np.nonzero(WEIGHTS > 3), "np.argwhere()"),
    ],
)
def test_a_bad_cell_is_refused(cell, words):
    with pytest.raises(fewest.Error, match=re.escape(words)):
        fewest.route(cell, (0, 0), weights=WEIGHTS)


@pytest.mark.parametrize(
    "where",
    [
        np.s_[1:3, 2:],
        np.s_[-1, :],
        np.s_[:, 2],
        np.s_[::2, ::-2],
        np.s_[1:99, -2:],
        np.s_[2:1, :],
        np.s_[1:],
        ...,
        (1, 2),
        WEIGHTS > 2,
    ],
    ids=str,
)
def test_an_edit_chooses_the_cells_that_numpy_would(where):
    each = np.arange(np.size(WEIGHTS[where])).reshape(np.shape(WEIGHTS[where]))
    for values in 4, 0, each:
        grid, expected = fewest.Map(WEIGHTS.shape), np.ones(WEIGHTS.shape)
        expected[where] = values
        grid.set_weight(where, values)
        grid.set_kind(where, values)
        assert np.array_equal(grid.weights, np.where(expected > 0, expected, math.inf))
        assert np.array_equal(grid.kinds[where], expected[where])
        grid.set_open(..., True)
        grid.set_open(where, values)
        assert np.array_equal(grid.walls, expected == 0)


def test_a_patch_blocks_as_a_whole_array_does():
    grid = fewest.Map((1, 4))
    grid.set_weight(np.s_[0, :], np.ma.array([math.nan, 2, 3, -1], mask=[0, 0, 1, 0]))
    assert grid.weights.tolist() == [[math.inf, 2, math.inf, math.inf]]
    grid.set_open(np.s_[0, :], [math.nan, 1, 0, 1])
    assert grid.walls.tolist() == [[True, False, True, False]]


@pytest.mark.parametrize(
    ("edit", "where", "value"),
    [
        ("set_weight", [(0, 0), (3, 0)], 9),
        ("set_weight", [(0, 0), (0, 1)], [9, 1e200]),
        ("set_weight", (0, 0), math.nan),
        ("set_weight", np.s_[:, :], [1, 2, 3]),
        ("set_open", (-1, 0), False),
        ("set_open", np.s_[3, :], False),
        ("set_open", np.s_[0.5:2, :], False),
        ("set_open", np.s_[:, :, :], False),
        ("set_open", (0, 0), "no"),
        ("set_open", (0, 2), math.nan),
        ("set_open", np.s_[[0, 1], [2, 3]], False),
        ("set_kind", ..., 256),
        ("set_kind", [(0, 0), (0, 1)], [1, 1.5]),
    ],
    ids=str,
)
def test_an_edit_that_is_refused_changes_nothing(edit, where, value):
    grid = fewest.Map(weights=WEIGHTS)
    with pytest.raises(fewest.Error):
        getattr(grid, edit)(where, value)
    assert np.array_equal(grid.weights, EXPECTED)
    assert not grid.kinds.any()
