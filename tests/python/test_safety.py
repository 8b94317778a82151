"""Nothing that Python code does may crash the interpreter or hang it."""

import copy
import gc
import itertools
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import fewest
from fewest import search


@pytest.fixture(autouse=True)
def _heeding_ctrl_c():
    """A shell starts a job in the background with SIGINT ignored, and Python would leave it so."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.fixture(scope="module")
def large():
    return fewest.Map(weights=np.random.default_rng(1).integers(1, 10, (1000, 1000)))


POINTS = np.random.default_rng(2).integers(0, 1000, (200_000, 2))
HARD_BOARD = fewest.Board.generate(6, seed=1)

# None of these would end within seconds. Each takes a large map, and budgets.
ENDLESS = {
    "route": lambda map, **budgets: fewest.Router(map, algorithm="ida").route((0, 0), (999, 999), **budgets),
    "routes": lambda map, **budgets: fewest.Router(map, prepare="never").routes(POINTS, POINTS[::-1], **budgets),
    "costs": lambda map, **budgets: fewest.Router(map, prepare="never").costs(POINTS, POINTS[::-1], **budgets),
    "solve": lambda map, **budgets: fewest.solve(HARD_BOARD, **budgets),
    "solve on one thread": lambda map, **budgets: fewest.solve(HARD_BOARD, threads=1, **budgets),
    "generate": lambda map, **budgets: fewest.Map.generate((30_001, 30_001), **budgets),
    "tables": lambda map, **budgets: fewest.tables.build(5, **budgets),
    "search": lambda map, **budgets: search.bfs(0, lambda n: [n + 1], -1, visited="linear", **budgets),
}
endless = pytest.mark.parametrize("call", ENDLESS.values(), ids=ENDLESS)


class Raised(BaseException):
    pass


def raise_it(*_):
    raise Raised


def during(call, action):
    """Makes an endless call, and at its first report does `action` and stops it."""

    def progress(_):
        action()
        raise Raised

    with pytest.raises(Raised):
        call(progress=progress)


@endless
def test_ctrl_c_stops_a_call(call, large):
    threading.Timer(0.05, os.kill, (os.getpid(), signal.SIGINT)).start()  # It runs only if the GIL is let go.
    with pytest.raises(KeyboardInterrupt):
        call(large)


def test_ctrl_c_stops_a_search_that_runs_no_python_code():
    before = signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, 0.02)
    with pytest.raises(KeyboardInterrupt):
        search.bfs(0, itertools.repeat, 1)
    signal.signal(signal.SIGALRM, before)


@endless
def test_a_callback_runs_on_the_calling_thread_and_may_raise(call, large):
    threads = []
    during(lambda **budgets: call(large, **budgets), lambda: threads.append(threading.current_thread()))
    assert threads == [threading.current_thread()]
    large.set_open((0, 0), True)  # The call has let go of the map.


def test_another_thread_cancels_a_call():
    cancel = threading.Event()
    with ThreadPoolExecutor() as pool:
        solution = pool.submit(fewest.solve, HARD_BOARD, cancel=cancel)
        cancel.set()
    assert solution.result().status == "cancelled"


def test_an_event_stops_work_that_is_too_short_to_report(large):
    cancel = threading.Event()
    router = fewest.Router(large, cancel=cancel)
    job = router.begin((0, 0), (999, 999))
    assert not job.run(max_nodes=100)
    cancel.set()
    assert job.run(max_nodes=100)
    assert job.result.status == router.route((0, 0), (99, 99)).status == "cancelled"


@pytest.mark.parametrize("method", ["__hash__", "__eq__", "__lt__"])
def test_a_state_may_raise(method):
    sound = {"__hash__": lambda state: 0, "__eq__": lambda state, other: False, "__lt__": lambda state, other: True}
    State = type("State", (), {**sound, method: raise_it})
    with pytest.raises(Raised):
        search.bfs(State(), lambda state: [State()], None, visited="ordered" if method == "__lt__" else "hashed")


def test_any_callback_of_a_search_may_raise():
    def moves(n):
        return [(n + 1, 1)]

    for call in (
        lambda: search.astar(0, raise_it, 9, float),
        lambda: search.astar(0, lambda n: map(raise_it, [n]), 9, float),
        lambda: search.ida_star(0, moves, raise_it, float),
        lambda: search.astar(0, moves, 9, raise_it),
        lambda: search.dijkstra(0, moves, 9, observe=raise_it),
        lambda: search.bidirectional_dijkstra(0, lambda n: [(1, 1), (2, 1)], 9, raise_it),
    ):
        with pytest.raises(Raised):
            call()


def test_states_that_compare_at_random_only_spoil_the_answer():
    random = np.random.default_rng(3)

    class Fickle:
        def __hash__(self):
            return int(random.integers(3))

        def __eq__(self, other):
            return random.random() < 0.02

        __lt__ = __eq__

    def moves(_):
        return [Fickle(), Fickle()]

    for _ in range(20):
        assert search.bfs(Fickle(), moves, lambda _: False, visited="ordered", max_nodes=50).stats.expanded <= 50
        assert (
            search.ida_star(Fickle(), moves, Fickle(), lambda _: 0, weighted=False, max_nodes=50).stats.expanded <= 50
        )
        assert search.bidirectional_bfs(Fickle(), moves, Fickle(), moves, max_nodes=50).stats.expanded <= 50


def test_objects_may_be_dropped_in_any_order():
    grid = fewest.Map(weights=np.full((40, 40), 2))
    router = fewest.Router(grid)
    job, field_job, field = router.begin((0, 0), (39, 39)), router.begin_field((0, 0)), router.field((0, 0))
    coordinates = fewest.Coordinates(fewest.read("examples/warehouse.yaml"), world=True)
    grid.__init__((1, 1))  # The router keeps the cells that it was made with.
    del grid
    gc.collect()
    assert router.route((0, 0), (39, 39)).cost == 156
    cells, distances = router.route((0, 0), (0, 1)).cells, field.distances
    del router, field
    gc.collect()
    assert job.run()
    assert field_job.run()
    assert job.result.cost == field_job.result.at((39, 39)) == distances[39, 39] == 156
    assert cells.tolist() == [[0, 0], [0, 1]]
    assert coordinates.places((0, 0)).shape == (2,)


def test_edits_and_queries_on_several_threads_take_turns():
    grid = fewest.Map((200, 200))
    shared = fewest.Router(grid)
    field = shared.field((0, 0))

    def edit():
        for turn in range(150):
            grid.set_weight(..., 1 + turn % 3)  # A query that saw half of this would have another cost.

    def query(router):
        for _ in range(30):
            job = router.begin((0, 0), (199, 199))
            while not job.run(max_nodes=2000):
                pass
            shared.repair(field)
            yield from (router.route((0, 0), (199, 199)).cost, job.result.cost, field.at((199, 199)))
            yield from router.costs([(0, 0), (199, 0)], [(199, 199), (0, 199)])

    with ThreadPoolExecutor(5) as pool:
        editor = pool.submit(edit)
        found = pool.map(lambda router: set(query(router)), [shared, shared, shared, fewest.Router(grid)])
        assert set().union(*found) <= {398, 2 * 398, 3 * 398}
        editor.result()


def test_threads_share_a_solver_and_a_job():
    solver = fewest.Solver(3)
    boards = [fewest.Board.generate(3, seed=4, index=index) for index in range(40)]
    job = fewest.Router(fewest.Map.generate((201, 201), seed=4)).begin_field((1, 1))

    def finish(_):
        while not job.run(max_nodes=50):
            pass
        return job.result.at((199, 199))

    with ThreadPoolExecutor(4) as pool:
        assert [found.cost for found in pool.map(solver.solve, boards)] == [fewest.solve(one).cost for one in boards]
        assert len(set(pool.map(finish, range(4)))) == 1


def test_a_callback_may_read_the_map_but_cannot_wait_for_its_own_call(large):
    router = fewest.Router(large, algorithm="ida")
    editor = threading.Thread(target=large.set_open, args=((0, 0), True))

    def meddle():
        for clash in (
            lambda: large.set_open((5, 5), False),
            lambda: router.route((0, 0), (0, 1)),
            lambda: fewest.Router(large).route((0, 0), (0, 1)),
        ):
            with pytest.raises(fewest.Error, match="in use by a call that has not returned"):
                clash()
        editor.start()
        editor.join(0.05)
        assert editor.is_alive()
        assert large.is_open((0, 1))  # It goes ahead of the edit that is waiting.

    during(lambda **budgets: router.route((0, 0), (999, 999), **budgets), meddle)
    editor.join()
    assert large.is_open((5, 5))


def test_ctrl_c_stops_a_wait_for_a_turn(large):
    has_begun, cancel = threading.Event(), threading.Event()
    with ThreadPoolExecutor() as pool:
        pool.submit(ENDLESS["route"], large, progress=lambda _: has_begun.set(), cancel=cancel)
        has_begun.wait()
        threading.Timer(0.02, os.kill, (os.getpid(), signal.SIGINT)).start()
        with pytest.raises(KeyboardInterrupt):
            large.set_open((5, 5), False)
        cancel.set()
    assert large.is_open((5, 5))


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_process_does_not_wait_for_threads_that_it_lacks(large):
    router, idle = fewest.Router(large, algorithm="ida"), fewest.Router(fewest.Map((2, 2)))
    has_begun, cancel = threading.Event(), threading.Event()

    def in_the_child():
        for clash in lambda: router.route((0, 0), (0, 1)), lambda: large.set_open((5, 5), False):
            with pytest.raises(fewest.Error, match="when this process was forked"):
                clash()
        assert fewest.Router(copy.copy(large)).route((0, 0), (0, 1))
        assert idle.route((0, 0), (1, 1))

    with ThreadPoolExecutor() as pool:
        pool.submit(router.route, (0, 0), (999, 999), progress=lambda _: has_begun.set(), cancel=cancel)
        has_begun.wait()
        child = multiprocessing.get_context("fork").Process(target=in_the_child, daemon=True)
        child.start()
        child.join(60)
        cancel.set()
    assert child.exitcode == 0


def test_the_interpreter_exits_while_daemon_threads_search():
    program = """
import threading, time, fewest
router = fewest.Router(fewest.Map((99, 99)))
def routes():
    while True:
        router.route((0, 0), (98, 98))
board = fewest.Board.generate(6, seed=1)
for work in routes, routes, lambda: fewest.solve(board), lambda: fewest.search.bfs(0, lambda n: [n + 1], -1):
    threading.Thread(target=work, daemon=True).start()
class Slow:
    def __del__(self, sleep=time.sleep):
        sleep(0.15)  # So that each thread asks for the GIL while the interpreter is exiting.
slow = Slow()
time.sleep(0.1)
"""
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, timeout=60)
    assert (ended.returncode, ended.stderr) == (0, "")
