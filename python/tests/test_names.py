"""Names are plain values and masks are masks, whichever library's column holds them."""

import dask.array as da
import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import xarray as xr

import bfs01
from bfs01 import Graph

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

COLUMNS = {
    "arrow": pa.array,
    "chunked": lambda values: pa.chunked_array([values[:1], values[1:]], pa.array(values).type),
    "arrow scalars": lambda values: list(pa.array(values)),
    "numpy scalars": lambda values: list(np.array(values)),
    "objects": lambda values: np.array(values, object),
    "polars": pl.Series,
    "pandas": pd.Series,
    "nullable": lambda values: pd.Series(values).convert_dtypes(),
    "pandas on arrow": lambda values: pd.Series(values).convert_dtypes(dtype_backend="pyarrow"),
    "categories": pd.Categorical,
    "xarray": lambda values: xr.DataArray(np.array(values)),
    "xarray scalars": lambda values: list(xr.DataArray(np.array(values))),
    "dask": lambda values: da.from_array(np.array(values), chunks=1),
}
each_column = pytest.mark.parametrize("column", COLUMNS.values(), ids=COLUMNS)


@each_column
@pytest.mark.parametrize("names", [["a", "b", "c"], [5, 7, 2**60 + 1]])
def test_names_are_plain_values(column, names):
    a, b, c = names
    graph = Graph.from_edges(column([a, b]), column([b, c]))
    assert graph.path(a, c).nodes == names
    assert {type(node) for node in graph.path(a, c).nodes} == {type(a)}
    assert graph.cost(column([a, b]), column([c, c])) == 1
    assert graph.cost(pa.scalar(a), np.array(c)) == 2


def test_arrow_costs_lines_pairs_and_gaps():
    table = pa.table({"u": ["a", "b"], "v": ["b", "c"], "cost": [2, 0], "line": ["x", "y"]})
    graph = Graph.from_edges(table["u"], table["v"], table["cost"])
    assert graph.costs(table.select(["u", "v"])).tolist() == [2, 0]
    lines = table["line"].dictionary_encode()
    metro = Graph.from_edges(table["u"], table["v"], lines=lines, pay_for="changes")
    assert [leg.line for leg in metro.path("a", "c").legs] == ["x", "y"]
    for gap in (pa.array(["a", None]), pa.array([1, None])):
        with pytest.raises(ValueError, match=r"sources\[1\] is (None|nan)"):
            Graph.from_edges(gap, table["v"])
    assert bfs01.Line().cost(pa.array([5, 900]), pa.scalar(17)) == 2


@each_column
def test_truth_values_are_a_mask(column):
    mask = column([False, False, True, False])
    chain = Graph.from_edges([0, 1, 2], [1, 2, 3])
    assert chain.distances(mask).tolist() == [-1, -1, 0, 1]
    assert chain.rows(mask).tolist() == [[-1, -1, 0, 1]]
    with pytest.raises(TypeError, match="not a mask"):
        bfs01.Line().cost(mask, 5)


@pytest.mark.parametrize("column", [pa.array, pl.Series, lambda v: pd.array(v, "boolean")])
def test_a_missing_truth_value_selects_nothing(column):
    chain = Graph.from_edges([0, 1, 2], [1, 2, 3])
    assert chain.distances(column([None, False, True, False])).tolist() == [-1, -1, 0, 1]


def test_a_series_of_truth_values_goes_by_its_names():
    graph = Graph.from_edges(["a", "b"], ["b", "c"])
    assert graph.distances(pd.Series({"c": True, "a": False, "b": False})).tolist() == [-1, -1, 0]


@pytest.mark.parametrize("dtype", [np.uint8, np.int64, float])
def test_a_mask_of_numbers_is_not_taken_for_nodes(dtype):
    chain = Graph.from_edges([0, 1, 2], [1, 2, 3])
    with pytest.raises(ValueError, match="looks like a mask"):
        chain.distances(np.array([0, 0, 1, 0], dtype))
    with pytest.raises(ValueError, match="looks like a mask"):
        bfs01.Grid(np.ones((3, 2))).distances(np.array([[0, 0], [0, 0], [0, 1]], dtype))
    assert chain.distances([0, 0, 1, 0]).tolist() == [0, 0, 1, 2]


def test_two_cells_of_a_tiny_grid_are_cells_and_objects_are_a_mask():
    grid = bfs01.Grid(np.ones((2, 2)))
    assert grid.distances(np.array([[0, 0], [0, 1]])).tolist() == [[0, 0], [1, 1]]
    mask = np.array([[False, False], [False, True]], object)
    assert grid.distances(mask).tolist() == [[2, 1], [1, 0]]


def test_masked_nodes_are_not_searched_from():
    with pytest.raises(ValueError, match="masked"):
        Graph.from_edges([0, 1], [1, 2]).distances(np.ma.masked_array([0, 2], [True, False]))


@pytest.mark.parametrize("seed", range(5))
def test_a_weight_function_is_asked_about_each_direction(seed):
    def uphill(u, v, _):
        return None if (u + 2 * v) % 7 == 0 else int(v > u)

    network = nx.gnm_random_graph(12, 25, seed)
    graph = Graph.from_networkx(network, weight=uphill)
    for source in network:
        found = {node: cost for node, cost in enumerate(graph.distances(source)) if cost >= 0}
        assert found == nx.single_source_dijkstra_path_length(network, source, weight=uphill)


def test_a_symmetric_weight_function_keeps_the_graph_undirected():
    graph = Graph.from_networkx(nx.path_graph(3), weight=lambda u, v, _: u + v)
    assert (graph.directed, graph.edge_count, graph.cost(2, 0)) == (False, 2, 4)


def test_a_weight_name_that_matches_nothing_is_said():
    network = nx.Graph([(0, 1, {"length": 5}), (1, 2, {})])
    with pytest.warns(UserWarning, match="'lenght', so each costs 1; did you mean 'length'"):
        assert Graph.from_networkx(network, weight="lenght").cost(0, 2) == 2
    assert Graph.from_networkx(network, weight="length").cost(0, 2) == 6
    assert Graph.from_networkx(network).cost(0, 2) == 2


def test_a_multigraphs_weight_function_gets_one_edge_and_the_error_says_so():
    network = nx.MultiGraph([(0, 1, {"length": 5}), (0, 1, {"length": 3})])
    assert Graph.from_networkx(network, weight=lambda u, v, d: d["length"]).cost(0, 1) == 3
    with pytest.raises(KeyError, match="each parallel edge"):
        Graph.from_networkx(network, weight=lambda u, v, d: d[0]["length"])
