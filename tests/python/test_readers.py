"""Files, and places as they count them. The command is the reference."""

import importlib.metadata
import io
import json
import subprocess
from pathlib import Path

import numpy as np
import pytest

import fewest

RASTER = "ncols 3\nnrows 2\nxllcorner 100\nyllcorner 200\ncellsize 10\nNODATA_value -9\n1 4 1\n1 -9 2\n"
WATER = "type octile\nheight 2\nwidth 3\nmap\n...\nWWW\n"


def command(*words):
    [program] = (file.locate() for file in importlib.metadata.files("fewest") if file.match("../bin/fewest"))
    return json.loads(subprocess.run([program, *words, "--json"], capture_output=True, check=True).stdout)


@pytest.mark.parametrize("name", ["examples/maze.txt", "examples/classic.txt", "tests/fixtures/pictures/1-bit.png"])
def test_a_file_gives_the_commands_answer(name, root):
    maze = fewest.read(root / name)
    record = command("maze", root / name)
    assert fewest.Router(maze).route(maze.starts, maze.goals).cells.tolist() == record["path"]
    with (root / name).open("rb") as file:
        assert np.array_equal(fewest.read(file).map.walls, maze.map.walls)


def test_places_in_the_world():
    site = fewest.read("examples/warehouse.yaml")
    metres = fewest.Coordinates(site, world=True)
    chargers = metres.read_points("examples/chargers.csv")
    places = metres.places(chargers)
    assert np.array_equal(metres.cells(places), chargers)
    assert np.allclose(metres.positions(places), chargers)
    route = fewest.Router(site, radius=metres.distance_to_map(0.2)).route(chargers[0], chargers[1])
    ends = [f"--{end}={x},{y}" for end, (x, y) in zip(("from", "to"), places, strict=False)]
    record = command("maze", "examples/warehouse.yaml", "--world", "--radius", "0.2", *ends)
    assert route.cost == record["cost"]
    assert metres.distance_from_map(route.cost) == pytest.approx(
        np.abs(np.diff(metres.places(route.cells), axis=0)).sum()
    )
    with pytest.raises(fewest.Error, match="outside"):
        metres.cells([(1e3, 1e3)])
    with pytest.warns(fewest.InputWarning, match=r"Coordinates\(world=True\)"):
        fewest.Router(site, radius=0.2)


def test_a_rasters_field_is_saved_where_it_lies():
    raster = fewest.parse(RASTER, weights=True)
    assert (raster.resolution, raster.map.weights.tolist()) == (10, [[1, 4, 1], [1, np.inf, 2]])
    fewest.Router(raster).field((0, 0)).save("cost.tif", world=True)
    with pytest.warns(fewest.InputWarning):  # The start's distance is 0, which as a weight is a wall.
        saved = fewest.read("cost.tif", weights=True)
    assert saved.map.weights[0, 1:].tolist() == [40, 50]
    assert fewest.Coordinates(saved, world=True).places((1, 0)).tolist() == [105, 205]


def test_a_drawing_of_rooms():
    maze = fewest.parse("+--+--+\n|S    |\n+--+  +\n|E    |\n+--+--+\n")
    rooms = fewest.Coordinates(maze)
    assert maze.in_rooms
    assert rooms.places(maze.goals).tolist() == [[1, 0]]
    assert rooms.distance_from_map(fewest.Router(maze).route(rooms.cells((0, 0)), maze.goals).cost) == 3
    assert fewest.Coordinates(maze, xy=True).cells((0, 1)).tolist() == maze.goals[0].tolist()
    with pytest.raises(fewest.Error, match='format="chars"'):
        fewest.Router(maze, diagonals="cut")


def test_a_moving_ai_map_has_its_rules_and_its_scenario():
    game = fewest.parse(WATER.replace("W", "."))
    scenario = io.StringIO("version 1\n0\tm.map\t3\t2\t0\t0\t2\t1\t2.41421356\n")
    queries = fewest.Coordinates(game).read_queries(scenario)
    assert queries.goals.tolist() == [[1, 2]]
    assert fewest.Router(game).costs(queries.starts, queries.goals) == pytest.approx(queries.expected)
    assert fewest.Router(game.map).costs(queries.starts, queries.goals) == 3


def test_the_options_overrule_the_reader():
    assert fewest.parse("0 1 2\n0 0 3", wall=[0, 3], open="1-2").map.walls.tolist() == [[1, 0, 0], [1, 1, 1]]
    assert fewest.parse("0 1\n0 1", wall=0).map.walls.tolist() == [[1, 0], [1, 0]]
    for content in "路牆\n路路", "路牆\n路路".encode("big5"):
        assert fewest.parse(content, wall="牆", open="路", encoding="BIG5").map.walls.tolist() == [[0, 1], [0, 0]]


def test_an_error_names_the_file_the_line_and_the_keyword():
    Path("two\x1b.txt").write_text("S.#\n..E\n\nS.#\n#.E\n")
    with pytest.raises(fewest.Error, match=r"^two\\x1b.txt, line 4: .* read_maps\(\)") as refusal:
        fewest.read("two\x1b.txt")
    diagnostic = refusal.value.diagnostic
    assert (diagnostic.code, diagnostic.file, diagnostic.line) == ("ambiguous", "two\x1b.txt", 4)
    assert diagnostic.remedies[0].option == "batch"
    assert [maze.map.walls.sum() for maze in fewest.read_maps("two\x1b.txt")] == [1, 2]
    for path in "absent.txt", "not-utf-8-\udcff", "null\0", ".":
        with pytest.raises(fewest.Error):
            fewest.read(path)


def test_a_file_without_ends_warns_only_those_who_ask_for_them():
    maze = fewest.read("examples/warehouse.yaml")
    with pytest.warns(fewest.InputWarning, match="give a start") as given:
        assert maze.starts.shape == (0, 2)
    assert given[0].filename == __file__


def test_a_bad_board_spoils_no_other():
    text = "1 2 3 4 5 6 7 8 0\n1 2 3 4 5 6 7 7 0\n1 2 3 4 5 6 7 0 8\n"
    with pytest.raises(fewest.Error, match="line 2"):
        fewest.read_boards(io.StringIO(text))
    errors = []
    assert len(fewest.read_boards(io.StringIO(text), on_error=errors.append)) == 2
    assert [error.diagnostic.line for error in errors] == [2]
