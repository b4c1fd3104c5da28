"""Regions: their labels, and the verbs that take them."""

import pickle

import dask.array as da
import numpy as np
import pytest

from bfs01 import Regions


def test_labels_rise_and_leave_out_what_is_masked():
    given = np.ma.masked_equal([[70_000, 0, -1], [3, 3, 70_000]], -1)
    regions = Regions(given)
    given[0, 1] = 5
    for same in regions, pickle.loads(pickle.dumps(regions)):
        assert (same.labels.tolist(), len(same), same.shape) == ([3, 70_000], 2, (2, 3))
        assert same.array.tolist() == [[70_000, 0, 0], [3, 3, 70_000]]


@pytest.mark.parametrize("label", [-1, 0.5, np.nan, 2**31, np.float32(2**31)])
def test_a_bad_label_is_located(label):
    labels = np.zeros((300, 300), np.asarray(label).dtype)
    labels[299, 4] = label
    with pytest.raises(ValueError, match=r"the label at \(299, 4\)"):
        Regions(labels)


def test_a_lazy_array_is_not_read_until_it_is_needed():
    vast = da.zeros((10**6, 10**6), dtype=int, chunks=10**5)
    assert Regions(vast).array is vast
    assert Regions(da.arange(3)).labels.tolist() == [1, 2]
