"""Under any cap on memory a call gives its answer or raises MemoryError, and masks stay masks."""

import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs RLIMIT_AS and /proc")

PRELUDE = """
import os, pickle, resource
import numpy as np
import bfs01

def capped(call, megabytes):
    with open("/proc/self/statm") as sizes:
        used = int(sizes.read().split()[0]) * resource.getpagesize()
    before = resource.getrlimit(resource.RLIMIT_AS)
    resource.setrlimit(resource.RLIMIT_AS, (used + int(megabytes * 2**20), before[1]))
    try:
        return call()
    finally:
        resource.setrlimit(resource.RLIMIT_AS, before)

def sweep(call):
    for step in range(1, 80):
        try:
            return print(step > 1, capped(call, 0.25 * step * step))
        except MemoryError:
            pass

walls = np.zeros((1001, 1000), bool)
walls[1::4, :-1] = walls[3::4, 1:] = True
ends = (0, 0), (1000, 0)
ids = np.arange(300_000)
"""

# What to prepare, the call, and its answer.
CALLS = {
    "long path": ("grid = bfs01.Grid(walls)", "len(grid.path(*ends).paid)", 0),
    "weighted path": (
        "grid = bfs01.Grid(~walls * 3, blocked=walls)",
        "grid.path(*ends).steps",
        500_500,
    ),
    "picture": (
        "grid = bfs01.Grid(walls); path = grid.path((0, 0), (8, 0)); far = grid.distances((0, 0))",
        "grid.picture(path, distances=far).png[1:4].decode()",
        "PNG",
    ),
    "many sources": (
        "grid = bfs01.Grid(walls); cells = np.argwhere(walls)",
        "grid.nearest(cells).max()",
        499_499,
    ),
    "pickle": ("grid = bfs01.Grid(walls * 300)", "pickle.loads(pickle.dumps(grid)).cost(*ends)", 0),
    "pairs": (
        "grid = bfs01.Grid(walls[:9, :9]); pairs = np.zeros((200_000, 2, 2), int)",
        "grid.costs(pairs).sum()",
        0,
    ),
    "graph": (
        "",
        "len(bfs01.Graph.from_edges(ids + 1, ids, pay_for='reversals').path(0, len(ids)).flips)",
        300_000,
    ),
    "graph file": (
        "np.savetxt('e.txt', np.c_[ids, ids + 1][:60_000], 'n%d')",
        "bfs01.read_graph('e.txt').cost('n0', 'n9')",
        9,
    ),
    "map file": ("np.save('m.npy', walls * 300)", "bfs01.read_grid('m.npy').cost(*ends)", 0),
    "written": ("far = walls * 2**40", "bfs01.write_array('far.tif', far)", None),
    "line": ("line = bfs01.Line({'+1': 1}, range=(0, 300_000))", "len(line.distances(0))", 300_001),
    "callbacks": (
        "",
        "bfs01.search(0, lambda n: [(n + 1, 1)], lambda n: n == 100_000).cost",
        100_000,
    ),
}


def run(script, folder):
    # Freed memory then goes back to the system, so that each cap counts from the same place.
    allocator = {"MALLOC_ARENA_MAX": "1", "MALLOC_MMAP_THRESHOLD_": "65536"}
    done = subprocess.run(
        [sys.executable, "-c", PRELUDE + script],
        cwd=folder,
        env=os.environ | allocator,
        capture_output=True,
        text=True,
        timeout=300,
        check=False,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


@pytest.mark.parametrize(("prepare", "call", "answer"), CALLS.values(), ids=CALLS)
def test_running_out_of_memory_is_an_exception(prepare, call, answer, tmp_path):
    assert run(f"{prepare}\nsweep(lambda: {call})", tmp_path) == ["True", str(answer)]


def test_a_mask_of_ends_is_not_listed(tmp_path):
    # Listed, either half of the nine million cells would take 180 MB.
    script = """
mask = np.random.default_rng(0).random((3000, 3000), np.float32) < 0.5
grid, others = bfs01.Grid(mask), ~mask
print(capped(lambda: grid.cost(others, mask, start_costs=4), 9 + 8))
print(capped(lambda: grid.distances(mask).max(), 9 * 9 + 8))
"""
    assert run(script, tmp_path) == ["5", "0"]
