"""Pictures, pages and progress, in files and in a notebook."""

import html.parser
import json
import subprocess
import sys
import threading
import types
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

import fewest

PNG = b"\x89PNG"
BOARD = "1 2 3/4 0 6/7 5 8"


def tags_in(markup):
    tags = []
    parser = html.parser.HTMLParser()
    parser.handle_starttag = lambda name, attributes: tags.append((name, dict(attributes)))
    parser.feed(markup)
    return tags


def test_answers_draw_themselves():
    maze = fewest.read("examples/maze.txt")
    router, angles = fewest.Router(maze), fewest.Router(maze, any_angle=True)
    start, goal, wall = maze.starts[0], maze.goals[0], np.argwhere(maze.map.walls)[0]
    answers = [
        maze,
        *(each.route(start, end) for each in (router, angles) for end in (goal, wall)),
        *(each.routes(start, [goal]) for each in (router, angles)),
        router.field(start),
        router.compare(start, goal),
        fewest.route((0, 0), (0, 1), walls=[[0, 0]]),
        fewest.field((0, 0), weights=[[1, 2]]),
        fewest.Board(BOARD),
        fewest.solve(BOARD),
        fewest.census((2, 2)),
    ]
    for answer in answers:
        assert answer._repr_png_().startswith(PNG), answer
        assert (answer._repr_html_() is None) == bool(answer)
    assert "unreachable" in fewest.solve("2 1/3 0", "last")._repr_html_()
    assert [name for name, _ in tags_in(router.route(start, wall)._repr_html_())] == ["p", "code", "img"]
    assert router.field(wall)._repr_png_() is None
    assert fewest.Map((0, 0))._repr_png_() is None


def test_a_recorded_search_shows_its_page_inline():
    router = fewest.Router(fewest.Map((3, 3)))
    for answer in (
        router.route((0, 0), (2, 2), record=True),
        router.compare((0, 0), (2, 2), record=True),
        fewest.solve(BOARD, record=True),
        fewest.solve(BOARD, record=True, algorithm="ida"),
    ):
        [(name, attributes)] = tags_in(answer._repr_html_())
        assert (name, attributes["sandbox"]) == ("iframe", "allow-scripts")
        assert attributes["srcdoc"] == answer.render("html").decode()
    assert json.loads(router.route((0, 0), (2, 2), record=True).render("trace.json"))["events"]


def test_files():
    field = fewest.field([(0, 0), (0, 3)], walls=[[0, 0, 1, 0]])
    field.save(Path("field.npy"))
    assert np.array_equal(np.load("field.npy"), field.distances)
    assert field.render("csv", write="sources").strip() == b"0,0,,1"
    assert "<script>" in ElementTree.fromstring(field.render("svg", title="<script>")).itertext()
    assert "a?" in ElementTree.fromstring(field.render("svg", title="a\udcff")).itertext()
    for path, words in ("field.gif", "is drawn only as"), ("absent/field.png", "cannot be written"):
        with pytest.raises(fewest.Error, match=words):
            field.save(path)
    with pytest.raises(fewest.Error, match="outside the map"):
        fewest.route((0, 0), (0, 3), walls=[[0] * 4]).render("png", map=fewest.Map((1, 1)))
    with pytest.raises(fewest.Error):
        field.render("png", map=fewest.Map((1, 1)))


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda route: route.save(None), "a string or a Path, not None"),
        (lambda route: route.render("png", map=np.ones((2, 2))), "must be a Map"),
        (lambda route: fewest.read(np.ones((2, 2))), "a string or a Path"),
        (lambda route: fewest.read(types.SimpleNamespace(read=lambda: route.cells)), "a string or bytes"),
        (lambda route: fewest.parse(["S.", ".E"]), "a string or bytes"),
        (lambda route: fewest.parse("1 2", weights=np.ones((1, 2))), "True or False"),
        (lambda route: fewest.Coordinates(fewest.parse("SE")).distance_from_map([1]), "a number or an array"),
        (lambda route: fewest.solve("examples/boards.txt"), "give Path"),
    ],
)
def test_something_else_in_place_of_a_file_is_refused(call, words):
    with pytest.raises(fewest.Error, match=words):
        call(fewest.route((0, 0), (0, 1), walls=[[0, 0]]))


def search_until(is_shown, **budgets):
    cancel = threading.Event()

    def successors(n):
        if is_shown():
            cancel.set()
        return [n + 1]

    fewest.search.bfs(0, successors, -1, visited="linear", cancel=cancel, **budgets)


def test_progress_on_a_terminal_is_wiped_at_the_end(capsys):
    search_until(lambda: sys.stderr.tell() > 0, progress=True)
    *_, last, wiped, rest = capsys.readouterr().err.split("\r")
    assert last.startswith("searching, ")
    assert (wiped, rest) == (" " * len(last), "")


def test_a_notebook_has_progress_unasked(monkeypatch):
    shown = []

    def display(content, **options):
        shown.append(content)
        return types.SimpleNamespace(update=display)

    shell = types.SimpleNamespace(kernel=None)
    monkeypatch.setitem(sys.modules, "IPython", types.SimpleNamespace(get_ipython=lambda: shell))
    monkeypatch.setitem(sys.modules, "IPython.display", types.SimpleNamespace(display=display))
    search_until(lambda: shown)
    assert tags_in(shown[0]["text/html"]) == [("progress", {})]
    assert shown[-1] == {"text/plain": "", "text/html": ""}


@pytest.mark.parametrize("algorithm", ["bfs", "astar", "ida"])
def test_a_recorded_solution_is_traced_as_the_command_traces_it(algorithm, tmp_path):
    board, file = "1 2 3/0 5 6/4 7 8", tmp_path / "search.trace.json"
    subprocess.run(["fewest", "puzzle", board, "--algorithm", algorithm, "-o", file], check=True)
    assert fewest.solve(board, algorithm=algorithm, record=True).render("trace.json") == file.read_bytes()


def test_a_comparison_counts_cells_as_routes_do():
    rooms = fewest.Router(fewest.parse("+-+-+\n|   |\n+-+ +\n|   |\n+-+-+"))
    trials = rooms.compare((1, 1), (3, 1)).trials
    assert {trial.cost for trial in trials} == {rooms.route((1, 1), (3, 1)).cost} == {6}
    assert trials[-1].visited == "none"
