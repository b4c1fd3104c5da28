"""Graph files against the programs that write them."""

import random
import subprocess
import sys

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import bfs01

NAMES = ["a&b", "<c>", "Zürich", "O'Hare", "東京", "007", "7", "#x"]


def random_graph(kind, seed):
    rng = random.Random(seed)
    graph = kind()
    for _ in range(14):
        number = rng.choice([int, float, np.int64, np.float64])
        note = rng.choice(["", "it's, {x}", 'say "weight": 9', "\\"])
        graph.add_edge(*rng.choices(NAMES, k=2), note=note, weight=number(rng.randrange(4)))
    return graph


def assert_same_costs(network, graph, weight="weight"):
    assert set(network.nodes) == set(map(str, graph))
    for source, costs in nx.all_pairs_dijkstra_path_length(graph, weight=weight):
        for target in graph:
            assert network.cost(str(source), str(target)) == costs.get(target), (source, target)


KINDS = pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
SEEDS = pytest.mark.parametrize("seed", range(3))


@KINDS
@SEEDS
def test_graphml_from_networkx(tmp_path, kind, seed):
    graph, file = random_graph(kind, seed), tmp_path / "graph.graphml.gz"
    graph.add_node("lone", name="not its id")
    nx.write_graphml(graph, file, prettyprint=seed > 0, named_key_ids=seed > 1)
    assert_same_costs(bfs01.read_graph(file), graph)


@KINDS
@pytest.mark.parametrize("delimiter", " \t,")
def test_edge_lists_from_networkx(tmp_path, kind, delimiter):
    graph, file = random_graph(kind, ord(delimiter)), tmp_path / "edges"
    nx.write_edgelist(graph, file, delimiter=delimiter)
    assert_same_costs(bfs01.read_graph(file, directed=graph.is_directed()), graph)


@SEEDS
def test_graphml_from_igraph(tmp_path, seed):
    igraph = pytest.importorskip("igraph")
    graph, file = random_graph(nx.MultiDiGraph, seed), tmp_path / "graph.graphml"
    rows = [(u, v, float(weight)) for u, v, weight in graph.edges(data="weight")]
    igraph.Graph.TupleList(rows, directed=True, weights=True).write_graphml(str(file))
    assert_same_costs(bfs01.read_graph(file), graph)


def test_graphml_from_osmnx(tmp_path):
    osmnx = pytest.importorskip("osmnx")
    from shapely import LineString

    rng, graph = random.Random(1), nx.MultiDiGraph(crs="epsg:4326")
    ids = [rng.randrange(10**10) for _ in range(8)]
    graph.add_nodes_from(ids, x=7.4, y=46.9, street_count=3)
    for _ in range(20):
        tags = {"osmid": [1, 2], "oneway": True, "geometry": LineString([(0, 0), (1, 1)])}
        graph.add_edge(*rng.sample(ids, 2), length=rng.uniform(1, 300), **tags)
    osmnx.save_graphml(graph, tmp_path / "town.graphml")

    def decimetres(u, v, parallel):
        return min(round(edge["length"] * 10) for edge in parallel.values())

    columns = ("source", "target", "length")
    network = bfs01.read_graph(tmp_path / "town.graphml", columns=columns, scale=10)
    assert_same_costs(network, graph, decimetres)
    with pytest.warns(UserWarning, match="every edge costs 1; columns= can pick one"):
        bfs01.read_graph(tmp_path / "town.graphml")


def test_graphml_for_yed(tmp_path):
    pyyed = pytest.importorskip("pyyed")
    drawing = pyyed.Graph()
    drawing.add_node("n0", label="Bern")
    drawing.add_group("n1", label="Oberland").add_node("n1::n0", label="Thun")
    drawing.add_edge("n0", "n1::n0", label="30")
    drawing.write_graph(tmp_path / "drawing.graphml", pretty_print=True)
    network = bfs01.read_graph(tmp_path / "drawing.graphml", columns=("source", "target", "label"))
    assert (network.cost("Bern", "Thun"), network.cost("Bern", "Oberland")) == (30, None)


@pytest.mark.parametrize("ends", [("u", "v"), ("stop1", "stop2"), ("here", "there")])
def test_tables_from_pandas_saved_twice_and_joined(tmp_path, ends):
    graph, file = random_graph(nx.MultiDiGraph, 5), tmp_path / "edges.csv"
    nx.to_pandas_edgelist(graph, *ends)[[*ends, "weight"]].to_csv(file)
    table = pd.read_csv(file, dtype=str)
    file.write_bytes(b"".join(part.to_csv().encode("utf-8-sig") for part in (table[:6], table[6:])))
    with pytest.warns(UserWarning, match="repeated header on line 8"):
        assert_same_costs(bfs01.read_graph(file), graph)


def test_a_matrix_from_pandas_or_numpy_is_told(tmp_path):
    graph, file = nx.path_graph(3), tmp_path / "matrix"
    nx.to_pandas_adjacency(graph).to_csv(file)
    with pytest.raises(ValueError, match="adjacency matrix"):
        bfs01.read_graph(file)
    np.savetxt(file, nx.to_numpy_array(graph), fmt="%d")
    with pytest.warns(UserWarning, match="adjacency matrix"):
        bfs01.read_graph(file)


CAPPED = """
import resource, sys, bfs01
bfs01.read_graph(sys.argv[1])
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + (8 << 20), resource.RLIM_INFINITY))
try:
    bfs01.read_graph(sys.argv[2])
except MemoryError:
    print("refused")
"""


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("row", ["{0} {1}\n", "{0} {1} {{}}\n"])
def test_names_that_do_not_fit_are_a_memory_error(tmp_path, row):
    (tmp_path / "small").write_text("a b\n")
    names = (f"{number:x>2000}" for number in range(50_000))
    with open(tmp_path / "large", "w") as large:
        large.writelines(row.format("a", name) for name in names)
    command = [sys.executable, "-c", CAPPED, tmp_path / "small", tmp_path / "large"]
    assert subprocess.run(command, capture_output=True, text=True, check=True).stdout == "refused\n"
