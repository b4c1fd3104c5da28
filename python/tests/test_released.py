"""What users stored with the last release still opens, and what they wrote still runs."""

import json
import pathlib
import pickle
import shutil

import numpy as np
import pytest
import zarr

import bfs01
from released import record

FOLDER = pathlib.Path(record.__file__).parent
ANSWERS = json.loads((FOLDER / "answers.json").read_text())
INTERFACE = json.loads((FOLDER / "interface.json").read_text())


def load(group):
    return pickle.loads((FOLDER / f"{group}.pickle").read_bytes())


@pytest.mark.parametrize("group", ANSWERS)
def test_pickles_give_the_answers_that_they_gave(group):
    things = load(group)
    assert record.answers(things) == ANSWERS[group]
    assert record.answers(pickle.loads(pickle.dumps(things))) == ANSWERS[group]


def test_every_released_class_has_a_pickle():
    names = [name.removeprefix("bfs01.") for name in INTERFACE if name.count(".") == 1]
    classes = {name for name in names if isinstance(getattr(bfs01, name), type)}
    assert {type(thing).__name__ for group in ANSWERS for thing in load(group)} == classes


def test_a_stored_line_keeps_its_state_limit():
    with pytest.raises(bfs01.StateLimitError):
        load("lines")[0].distances(1)


def test_every_released_call_can_still_be_written():
    today = record.interface()
    for name, released in INTERFACE.items():
        assert name in today
        if released is not None:
            before, now = released.split(), today[name].split()
            positional = [parameter for parameter in before if not parameter.startswith("*")]
            assert now[: len(positional)] == positional, name
            assert set(before) <= set(now), name
            assert all("=" in added for added in set(now) - set(before)), name


def test_a_dask_result_is_stored_as_it_was_and_can_be_replaced(tmp_path):
    store = shutil.copytree(FOLDER / "distances.zarr", tmp_path / "distances.zarr")
    released = zarr.open_array(FOLDER / "distances.zarr", mode="r")
    np.testing.assert_array_equal(released, bfs01.Grid(record.WALLS).distances((0, 0), max_cost=3))

    record.search_in_chunks(store, overwrite=True)
    today = zarr.open_array(store, mode="r")
    np.testing.assert_array_equal(today[:], released[:], strict=True)
    for field in ("zarr_format", "fill_value", "chunk_grid", "dimension_names"):
        assert getattr(today.metadata, field) == getattr(released.metadata, field)
    assert today.attrs["bfs01"].keys() >= released.attrs["bfs01"].keys()
