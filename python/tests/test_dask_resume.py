"""Runs that are interrupted or killed, and go on. As a script, it is the killed caller."""

import json
import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import dask
import dask.array as da
import numpy as np
import pytest
import xarray as xr
import zarr
from zarr.storage import LocalStore, MemoryStore, WrapperStore

import bfs01
import bfs01.dask
from bfs01.dask import _checkpoint
from bfs01.dask._folder import Folder
from bfs01.dask._run import Run
from bfs01.dask._scheduler import Scheduler
from bfs01.dask._store import Destination, Target

COSTS = np.random.default_rng(3).random((40, 50)) < 0.7
LAZY = da.from_array(COSTS, chunks=(14, 17))
LABELLED = xr.DataArray(LAZY, {"y": np.arange(40), "x": np.arange(50)})
GRID = bfs01.Grid(COSTS, neighbors=8)
SOURCES, TARGET = [(0, 0), (9, 3)], (39, 49)
CALLS = {
    "distances": (bfs01.dask.distances, {}),
    "nearest": (bfs01.dask.nearest, {"variable": "who"}),
    "path": (bfs01.dask.path, {"targets": TARGET}),
}


@pytest.fixture
def store(tmp_path):
    return tmp_path / "out.zarr"


def call(verb, store, **changes):
    function, own = CALLS[verb]
    arguments = {"costs": LABELLED, "sources": SOURCES, "neighbors": 8, "store": store}
    with dask.config.set(scheduler="sync"):
        return function(**(arguments | own | changes))


def check(verb, found):
    if verb == "path":
        expected = GRID.path(SOURCES, TARGET)
        assert (found.cost, found.steps, found.nodes[-1]) == (expected.cost, expected.steps, TARGET)
    else:
        np.testing.assert_array_equal(found.values, getattr(GRID, verb)(SOURCES), strict=True)


@contextmanager
def before_call(owner, name, number, action):
    """Do `action` ahead of that call of a method, counting from 0. Yields the calls so far."""
    method, calls = getattr(owner, name), []

    def counted(*arguments, **options):
        calls.append(arguments)
        if len(calls) - 1 == number:
            action()
        return method(*arguments, **options)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(owner, name, counted)
        yield calls


def counting_tasks(verb, store, **changes):
    """Check a run, and return how many tasks it took after reading the input."""
    with before_call(Scheduler, "run", None, None) as calls:
        check(verb, call(verb, store, **changes))
    return sum(len(chunks) for _, task, chunks, _ in calls if task.__name__ != "survey")


def interrupt(verb, store, moment=(Scheduler, "run", 8), **changes):
    def press_ctrl_c():
        raise KeyboardInterrupt

    with before_call(*moment, press_ctrl_c), pytest.raises(KeyboardInterrupt):
        call(verb, store, **changes)


def checkpoint_of(store):
    [folder] = store.parent.glob(".*.partial")
    return folder


def at(folder, local):
    """The wrapper is a store that can't rename, and yet outlives a process."""
    return Path(folder) if local else WrapperStore(LocalStore(folder))


# The verb, whether its store is local, and the call before which it is killed.
KILLS = [
    ("distances", True, (Scheduler, "run", 0)),
    ("distances", True, (Scheduler, "run", 8)),
    ("distances", True, (Target, "write", 8)),
    ("distances", True, (Path, "rename", 0)),
    ("distances", True, (Destination, "finish", 0)),
    ("distances", False, (Target, "write", 8)),
    ("nearest", True, (Scheduler, "run", 12)),
    ("nearest", True, (Folder, "copy_to", 1)),
    ("nearest", True, (Destination, "finish", 0)),
    ("nearest", False, (Folder, "copy_to", 2)),
    ("path", True, (Scheduler, "run", 22)),
    ("path", False, (Run, "_leg_from", 2)),
]


def be_killed(number, folder):
    verb, local, (owner, name, call_number) = KILLS[number]
    _checkpoint._SAVE_SECONDS = 0
    with before_call(owner, name, call_number, lambda: os.kill(os.getpid(), signal.SIGKILL)):
        call(verb, at(folder, local))


@pytest.fixture(scope="module")
def killed(tmp_path_factory):
    """The folder in which a process was killed at each of the moments."""
    folder = tmp_path_factory.mktemp("killed")
    ended = subprocess.run([sys.executable, __file__, folder], capture_output=True, text=True)
    assert json.loads(ended.stdout or "[]") == [-signal.SIGKILL] * len(KILLS), ended.stderr
    return folder


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork and SIGKILL")
@pytest.mark.parametrize("number", range(len(KILLS)))
def test_a_killed_run_goes_on_where_it_was(killed, tmp_path, number):
    verb, local, (_, name, call_number) = KILLS[number]
    store, undisturbed = killed / str(number) / "out.zarr", tmp_path / "out.zarr"
    array = store / CALLS[verb][1].get("variable", "")
    assert (array / "zarr.json").exists() == (name == "finish")

    whole = counting_tasks(verb, undisturbed)
    rest = counting_tasks(verb, at(store, local), resume=True)
    if name == "run":  # The first two calls read, and each of the others solves one chunk.
        assert rest == whole - max(call_number - 2, 0)
    elif name == "_leg_from":
        with before_call(Run, name, None, None) as legs:
            call(verb, None)
        assert rest == len(legs) - call_number > 0
    else:  # Eight chunks of the nine make a batch.
        assert rest == (1 if name == "write" else 0)

    def contents(folder):
        files = [file for file in folder.parent.rglob("*") if file.is_file()]
        return {file.relative_to(folder.parent): file.read_bytes() for file in files}

    assert contents(store) == contents(undisturbed)
    assert not list(store.parent.rglob("*.partial"))


@pytest.mark.parametrize("verb", CALLS)
def test_a_run_goes_on_after_ctrl_c_again_and_again(verb):
    store, whole = MemoryStore(), counting_tasks(verb, MemoryStore())
    for _ in range(3):
        interrupt(verb, store, (Scheduler, "run", 6), resume=True)
    assert counting_tasks(verb, store, resume=True) == whole - 3 * 4
    assert counting_tasks(verb, store, resume=True) == 0


@pytest.mark.parametrize("local", [True, False])
def test_an_interrupted_run_never_passes_for_finished(store, local):
    old = call("distances", at(store, local), sources=(5, 5)).values
    interrupt("distances", at(store, local), (Target, "write", 3), overwrite=True)
    if local:
        np.testing.assert_array_equal(zarr.open_array(store, mode="r"), old)
    else:
        with pytest.raises(FileNotFoundError):
            zarr.open(store, mode="r")
    check("distances", call("distances", at(store, local), overwrite=True, resume=True))


def test_without_resume_a_run_starts_over_and_says_so(store):
    whole = counting_tasks("distances", MemoryStore())
    interrupt("distances", store, sources=(5, 5))
    with pytest.warns(UserWarning, match="resume=True would go on"):
        assert counting_tasks("distances", store) == whole
    assert os.listdir(store.parent) == [store.name]


ONE_CELL = np.arange(COSTS.size).reshape(COSTS.shape) == 20 * 50 + 25


@pytest.mark.parametrize(
    ("verb", "changes", "message"),
    [
        ("path", {"costs": LAZY ^ ONE_CELL}, "another input, with other costs:"),
        ("path", {"blocked": ONE_CELL}, "other blocked cells:"),
        ("path", {"sources": SOURCES[:1]}, "other sources:"),
        ("path", {"targets": (39, 48)}, "other targets:"),
        ("path", {"neighbors": 4}, "another query, whose neighbors was 8 and not 4"),
        ("path", {"max_cost": 99}, "max_cost was None and not 99"),
        ("path", {"scale": 1}, "scale was None"),
        ("path", {"costs": LAZY.rechunk(20)}, "chunk shape"),
        ("distances", {}, "function was 'path'"),
    ],
)
def test_a_checkpoint_of_something_else_is_refused_and_kept(store, verb, changes, message):
    interrupt("path", store)
    with pytest.raises(ValueError, match=message):
        call(verb, store, resume=True, overwrite=True, **changes)
    assert (checkpoint_of(store) / "cost/0").exists()


def test_the_order_of_the_sources_is_part_of_the_query(store):
    interrupt("nearest", store)
    with pytest.raises(ValueError, match="other sources"):
        call("nearest", store, sources=SOURCES[::-1], resume=True)


def test_a_finished_result_of_something_else_is_not_returned(store):
    call("distances", store, sources=(5, 5))
    with pytest.raises(FileExistsError, match="another input or query"):
        call("distances", store, resume=True)
    check("distances", call("distances", store, resume=True, overwrite=True))


def test_a_checkpoint_of_another_format_is_refused(store):
    interrupt("distances", store)
    header = checkpoint_of(store) / "run.json"
    assert json.loads(header.read_text())["format"] == 1
    header.write_text('{"format": 2}')
    with pytest.raises(ValueError, match="has format 2, and this version of bfs01 reads 1"):
        call("distances", store, resume=True)


@pytest.mark.parametrize("file", ["run.json", "cost/3", "steps/1"])
def test_a_torn_file_only_costs_work(store, monkeypatch, file):
    monkeypatch.setattr(_checkpoint, "_SAVE_SECONDS", 0)
    interrupt("path", store, (Target, "write", 0))
    torn = checkpoint_of(store) / file
    torn.write_bytes(torn.read_bytes()[:-5])
    assert counting_tasks("path", store, resume=True) > 0


def test_a_lost_chunk_is_written_again(store):
    interrupt("distances", store, (Folder, "copy_to", 0))
    (checkpoint_of(store) / "new/c/1/1").unlink()
    assert counting_tasks("distances", store, resume=True) == 1


@pytest.mark.filterwarnings("ignore:an interrupted run")
def test_a_run_that_another_has_displaced_writes_nothing(store):
    def another_run():
        check("distances", call("distances", store))

    with (
        pytest.raises(RuntimeError, match="one at a time"),
        before_call(Scheduler, "run", 8, another_run),
    ):
        call("distances", store, sources=(5, 5), overwrite=True)
    check("distances", xr.DataArray(zarr.open_array(store)[:]))


def test_resume_needs_a_store():
    with pytest.raises(ValueError, match="needs the store="):
        call("path", None, resume=True)


if __name__ == "__main__":
    # Forked before any thread has started, so that Dask is imported only once.
    statuses = []
    for number in range(len(KILLS)):
        if (child := os.fork()) == 0:
            be_killed(number, Path(sys.argv[1], str(number), "out.zarr"))
            os._exit(0)
        statuses.append(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
    print(statuses)
