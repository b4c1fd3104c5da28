"""`scale=` follows one rule for arrays, edges and files."""

from decimal import Decimal

import dask.array as da
import networkx as nx
import numpy as np
import pytest
from scipy.sparse import coo_array

import bfs01
import bfs01.dask
from bfs01 import Graph, Grid

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

# Halves go to the even neighbour, and the last two become free.
HOURS = np.array([0, 1.26, 0.25, 0.75, 3, 0.04, 0.05])
TOTALS = np.cumsum([0, 13, 2, 8, 30, 0, 0]).tolist()
NODES = np.arange(len(HOURS))
EDGES = list(zip(NODES[:-1].tolist(), NODES[1:].tolist(), HOURS[1:].tolist(), strict=True))
MATRIX = coo_array((HOURS[1:], (NODES[:-1], NODES[1:])), shape=(7, 7))


def network():
    graph = nx.DiGraph()
    graph.add_weighted_edges_from(EDGES)
    return graph


def from_grid_file(folder):
    np.save(folder / "hours.npy", HOURS[None])
    return bfs01.read_grid(folder / "hours.npy", scale=10).distances((0, 0))


def from_graph_file(folder):
    nx.write_weighted_edgelist(network(), folder / "hours.txt")
    return bfs01.read_graph(folder / "hours.txt", scale=10).distances("0")


ROUTES = {
    "array": lambda _: Grid(HOURS[None], scale=10).distances((0, 0)),
    "objects": lambda _: Grid([[Decimal(str(h)) for h in HOURS]], scale=10).distances((0, 0)),
    "edges": lambda _: Graph.from_edges(NODES[:-1], NODES[1:], HOURS[1:], scale=10).distances(0),
    "coo": lambda _: Graph.from_scipy(MATRIX, scale=10).distances(0),
    "csr": lambda _: Graph.from_scipy(MATRIX.tocsr(), scale=10).distances(0),
    "networkx": lambda _: Graph.from_networkx(network(), scale=10).distances(0),
    "dask": lambda folder: bfs01.dask.distances(
        da.from_array(HOURS[None], chunks=3), (0, 0), store=folder / "out.zarr", scale=10
    ).compute(),
    "grid file": from_grid_file,
    "graph file": from_graph_file,
}


@pytest.mark.parametrize("route", ROUTES.values(), ids=ROUTES)
def test_costs_are_multiplied_and_rounded(route, tmp_path):
    with pytest.warns(UserWarning, match="by 10 and rounded; 2 non-zero costs became free"):
        assert route(tmp_path).ravel().tolist() == TOTALS


def test_a_large_array_in_fortran_order_with_gaps():
    costs = np.asfortranarray(np.random.default_rng(0).random((300, 400), np.float32) + 1)
    costs[::7] = np.nan
    found = Grid(np.ma.masked_invalid(costs), scale=1000).to_numpy()
    np.testing.assert_array_equal(
        found.astype(float).filled(np.nan), np.rint(costs.astype(float) * 1000)
    )


@pytest.mark.parametrize(
    ("value", "cause"),
    [(-0.001, "negative"), (np.nan, "not a finite number"), (1e9, "use a smaller scale")],
)
def test_a_bad_cost_is_located(value, cause):
    with pytest.raises(ValueError, match=rf"cell \(0, 1\) is .*{cause}"):
        Grid([[0, value]], scale=10)


def test_a_scale_that_cannot_apply_is_refused():
    for scale in (0, -1, np.nan, np.inf):
        with pytest.raises(ValueError, match="above 0"):
            Grid([[1]], scale=scale)
    with pytest.raises(ValueError, match="leave scale out"):
        Grid([[1]], scale=2, pay_for="borders")
    with pytest.raises(ValueError, match="none are used"):
        Graph.from_edges([0], [1], scale=2)
    with pytest.raises(ValueError, match="scale=100"):
        Grid([[0.5]])
