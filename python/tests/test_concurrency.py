"""Threads, forks and Ctrl-C. What could hang runs in a process of its own."""

import subprocess
import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import bfs01

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs fork and POSIX signals")

PRELUDE = """
import multiprocessing, os, signal, threading
import numpy as np
import bfs01

random = np.random.default_rng(0)
grid = bfs01.Grid(random.integers(0, 10, (700, 700)))
graph = bfs01.Graph.from_edges(*random.integers(0, [[50_000], [50_000], [2]], (3, 400_000)))
"""


def run(script):
    program = PRELUDE + textwrap.dedent(script)
    done = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, timeout=300, check=False
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


@pytest.fixture
def restore_threads():
    yield
    bfs01.set_threads(None)


@pytest.mark.usefixtures("restore_threads")
@pytest.mark.parametrize("threads", [1, 3])
def test_one_grid_serves_several_threads(threads):
    grid = bfs01.Grid(np.random.default_rng(0).random((600, 600)) < 0.6)
    sources = [(row, row) for row in range(0, 600, 50)]
    expected = [grid.distances(source) for source in sources]
    bfs01.set_threads(threads)
    assert bfs01.get_threads() == threads
    with ThreadPoolExecutor(4) as pool:
        np.testing.assert_array_equal(list(pool.map(grid.distances, sources)), expected)


@posix
@pytest.mark.parametrize(
    "search",
    [
        # Each of these would run for hours. Another Python thread sends the signal, so the first
        # ones also show that a search lets go of the GIL.
        "bfs01.Line({'+1': 1}, range=(0, 2**62)).cost(0, 2**62)",
        "bfs01.Line({'+1': 1}, range=(0, 2**62)).costs([(0, 2**62)] * 8)",
        "grid.costs(random.integers(0, 700, (10**6, 2, 2)))",
        "bfs01.set_threads(1); grid.costs(random.integers(0, 700, (10**6, 2, 2)))",
        "bfs01.search(0, lambda n: [(n + 1, 1)], lambda n: False)",
    ],
)
def test_ctrl_c_stops_a_search(search):
    script = f"""
        signal.signal(signal.SIGINT, signal.default_int_handler)
        expected = grid.cost((0, 0), (50, 50))
        try:
            threading.Timer(0.5, os.kill, (os.getpid(), signal.SIGINT)).start()
            {search}
        except KeyboardInterrupt:
            print("stopped", grid.cost((0, 0), (50, 50)) == expected)
    """
    assert run(script) == ["stopped", "True"]


@posix
def test_a_signal_handler_that_returns_lets_the_search_go_on():
    script = """
        pairs = random.integers(0, 700, (40, 2, 2))
        expected = grid.costs(pairs)
        seen = []
        signal.signal(signal.SIGALRM, lambda *_: seen.append(grid.cost((0, 0), (0, 0))))
        signal.setitimer(signal.ITIMER_REAL, 0.001, 0.005)
        found = grid.costs(pairs)
        signal.setitimer(signal.ITIMER_REAL, 0)
        print((found == expected).all(), set(seen))
    """
    assert run(script) == ["True", "{0}"]


@posix
def test_a_child_forked_after_threaded_searches_can_search():
    script = """
        def answers(_=None):
            small = bfs01.Grid(np.eye(30))
            return [
                int(graph.rows(list(range(8))).sum()),
                graph.cost(0, 9),
                int(grid.distances((0, 0)).sum()),
                small.costs([((0, 9), (9, 0))] * 100).tolist(),
            ]

        expected = answers()
        with multiprocessing.get_context("fork").Pool(2) as pool:
            print(pool.map(answers, range(2)) == [expected] * 2)
    """
    assert run(script) == ["True"]
