import networkx as nx
import numpy as np
import pandas as pd
import pytest
import scipy.sparse
from hypothesis import given
from hypothesis import strategies as st

import bfs01
from bfs01 import Graph
from reference import dijkstra, largest_costs, random_costs, randoms

NAMINGS = [
    int,
    lambda n: n + 1,
    lambda n: 3 * n,
    lambda n: 10**15 * n - 7,
    lambda n: 2**70 + n,
    lambda n: f"{n:03}",
    lambda n: (n, "x"),
    lambda n: n / 2,
    lambda n: n if n % 2 else str(n),
]


def parse(text):
    """Read edges written as `a>b:1`, or `a>b` without a cost."""
    rows = [edge.replace(">", ":").split(":") for edge in text.split()]
    sources, targets, *costs = map(list, zip(*rows, strict=True))
    return sources, targets, *([int(cost) for cost in column] for column in costs)


@given(randoms, largest_costs, st.booleans(), st.sampled_from(NAMINGS))
def test_every_verb_agrees_with_dijkstra(random, largest, directed, naming):
    count = random.integers(1, 60)
    ends = random.integers(0, random.integers(1, 25), (2, count)).tolist()
    sources, targets = ([naming(n) for n in column] for column in ends)
    costs = random_costs(random, count, largest).tolist()
    arcs = list(zip(sources, targets, costs, strict=True))
    arcs += [] if directed else [(v, u, cost) for u, v, cost in arcs]
    graph = Graph.from_edges(sources, targets, costs, directed=directed)
    assert set(graph.nodes) == {*sources, *targets}

    def search(starts):
        return dijkstra(lambda u: [(v, c) for t, v, c in arcs if t == u], [(s, 0) for s in starts])

    def row(best):
        return [best.get(node, (-1,))[0] for node in graph.nodes]

    starts, goal = [sources[0], targets[-1]], targets[count // 2]
    best = search(starts)
    path = graph.path(starts, goal, verify=True)
    assert (path and (path.cost, path.steps)) == best.get(goal)
    assert graph.cost(starts, goal) == (path and path.cost)
    assert path is None or set(path.paid) <= set(arcs)
    assert graph.distances(starts, verify=True).tolist() == row(best)
    rows = [row(search([start])) for start in starts]
    assert graph.rows(starts).tolist() == rows
    costs = graph.costs([(start, goal) for start in starts])
    assert costs.tolist() == [distances[graph.index(goal)] for distances in rows]


def test_a_free_cycle_ends():
    path = Graph.from_edges(*parse("s>a:0 a>b:0 b>a:0 a>t:1")).path("s", "t")
    assert (path.cost, path.nodes, path.paid) == (1, ["s", "a", "t"], [("a", "t", 1)])


def test_corridor():
    graph = Graph.from_edges(*parse("0>1:1 0>2:1 1>3:0 2>3:0 0>4:2 4>3:0"))
    assert np.array(graph.nodes)[graph.corridor("0", "3")].tolist() == ["0", "1", "2", "3"]


def test_tree_and_nearest():
    graph = Graph.from_edges([0, 1, 3], [1, 2, 2], [1, 1, 0], nodes=range(5))
    tree = graph.tree([0, 3])
    assert tree.distances.tolist() == [0, 1, 0, 0, -1]
    assert tree.predecessors.tolist() == [-1, 0, 3, -1, -1]
    assert tree.nearest.tolist() == graph.nearest([0, 3]).tolist() == [0, 0, 1, 1, -1]


def test_reversals():
    edges = parse("api>db db>api cache>db cache>web cache>web auth>web auth>log")
    path = Graph.from_edges(*edges, pay_for="reversals").path("api", "log")
    assert (path.cost, path.flips) == (2, [("cache", "db"), ("auth", "web")])


def test_changes():
    rides = [("a", "b", "red"), ("b", "c", "red"), ("b", "c", "blue"), ("c", "d", "green")]
    sources, targets, lines = zip(*rides, strict=True)
    network = nx.MultiGraph((u, v, {"line": line}) for u, v, line in rides)
    for graph in (
        Graph.from_edges(sources, targets, pay_for="changes", lines=lines),
        Graph.from_networkx(network, pay_for="changes:line"),
    ):
        path = graph.path("a", "d")
        assert (path.cost, path.legs) == (1, [("red", ["a", "b", "c"]), ("green", ["c", "d"])])


@pytest.mark.parametrize("dtype", ["int8", "uint64", "float64", "Int64", "category", "object"])
def test_pandas_columns_of_numbers(dtype):
    table = pd.DataFrame({"a": [9, 5], "b": [5, 2], "cost": [0, 3]}, index=[7, 3]).astype(dtype)
    graph = Graph.from_edges(table.a, table.b, table.cost)
    assert list(graph.nodes) == [2, 5, 9]
    assert graph.distances(table.a[:1]).tolist() == [3, 0, 0]


@pytest.mark.parametrize("dtype", ["str", "category", "datetime64[ns]"])
def test_pandas_columns_of_other_names(dtype):
    table = pd.DataFrame({"a": ["2001", "2002"], "b": ["2002", "2003"]}).astype(dtype)
    graph = Graph.from_edges(table.a, table.b, pd.Series([150, 250]) > 200)
    assert graph.path(table.a[0], table.b[1]).paid == [(table.a[1], table.b[1], 1)]


def test_a_tuple_is_one_node_and_a_boolean_array_is_a_mask():
    graph = Graph.from_edges([(0, 1), 0, 1], [0, 1, "end"], [5, 1, 1])
    assert graph.cost((0, 1), "end") == 7
    assert graph.cost([0, 1], "end") == 1
    for mask in (np.array([0, 1, 0, 0], bool), pd.Series([0, 1, 0, 0]) > 0, [False, True] * 2):
        assert graph.cost(mask, 1) == 1


def test_nodes_sets_the_order_and_keeps_lone_nodes():
    graph = Graph.from_edges([1], [2], nodes=[2, 7, 1])
    assert (len(graph), graph.index(1), graph.distances(1).tolist()) == (3, 2, [1, -1, 0])
    assert Graph.from_edges([], [], [], nodes=["lone"]).distances("lone").tolist() == [0]
    assert len(Graph.from_edges([], [])) == 0


def test_a_masked_edge_is_left_out():
    graph = Graph.from_edges(["a", "a"], ["b", "b"], np.ma.masked_less([-9999, 4], 0))
    assert graph.cost("a", "b") == 4


@pytest.mark.parametrize(
    ("names", "asked", "message"),
    [
        (["Euston", "Bank"], "Eustin", "did you mean 'Euston'"),
        (["7", "8"], 7, "did you mean '7'"),
        ([7, 90], "7", "did you mean 7"),
        ([7, 90], 8, "no node 8"),
        ([7, 90], 2**70, "no node"),
        ([7, 90], np.array([7, 91]), "no node 91"),
        ([0, 1], np.array([-1]), "no node -1"),
        ([0, 1], 0.5, "no node 0.5"),
        ([0, 1], (0, 1), "must be a list"),
    ],
)
def test_an_unknown_node_is_explained(names, asked, message):
    with pytest.raises(bfs01.UnknownNodeError, match=message):
        Graph.from_edges(names[:1], names[1:]).distances(asked)


@pytest.mark.parametrize(
    ("columns", "options", "message"),
    [
        ((["a", "b"], ["b", "c"], [1, 1e-9]), {}, r"edge 1 \('b' to 'c'\) is 1e-09.*whole"),
        (([0], [1], [-1]), {}, "negative"),
        (([0, 1], [1]), {}, "sources has 2, targets has 1"),
        (([0], [1], 1), {}, "one column"),
        ((["a", None], ["b", "c"]), {}, r"sources\[1\] is None"),
        (([0, 1], np.array([1, np.nan])), {}, r"targets\[1\] is nan"),
        ((["a"], pd.Series([pd.NA], dtype="string")), {}, r"targets\[0\] is <NA>"),
        (([0], [1]), {"nodes": [0, 1, 0]}, "twice"),
        (([0], [1]), {"nodes": [0]}, "no node 1"),
        (([0], [1], [1]), {"pay_for": "reversals"}, "leave costs out"),
        (([0], [1]), {"pay_for": "changes"}, "go together"),
        (([0], [1]), {"pay_for": "tolls"}, "edges, reversals or changes"),
    ],
)
def test_bad_edges_are_explained(columns, options, message):
    with pytest.raises(ValueError, match=message):
        Graph.from_edges(*columns, **options)


@pytest.mark.parametrize("kind", ["array", "matrix"])
@pytest.mark.parametrize("form", ["coo", "csr", "csc", "bsr", "lil", "dok", "dia"])
def test_stored_zeros_are_free_edges(form, kind):
    entries = ([0, 0, 1], ([0, 1, 0], [1, 2, 2]))
    matrix = getattr(scipy.sparse, f"coo_{kind}")(entries, shape=(3, 3)).asformat(form)
    assert Graph.from_scipy(matrix).distances(0).tolist() == [0, 0, 0]


def test_of_duplicate_entries_the_cheapest_counts():
    matrix = scipy.sparse.coo_array(([5, 2], ([0, 0], [1, 1])), shape=(2, 2))
    assert Graph.from_scipy(matrix).cost(0, 1) == 2
    assert Graph.from_scipy(matrix, directed=False).cost(1, 0) == 2
    assert Graph.from_scipy(matrix, pay_for="reversals").cost(1, 0) == 1
    assert matrix.nnz == 2


def test_what_is_no_adjacency_matrix_is_refused():
    with pytest.raises(TypeError, match="sparse"):
        Graph.from_scipy(np.eye(2))
    with pytest.raises(ValueError, match="square"):
        Graph.from_scipy(scipy.sparse.csr_array((2, 3)))
    with pytest.raises(ValueError, match=r"\(2 to 0\) is 0.5"):
        Graph.from_scipy(scipy.sparse.csr_array([[0, 1, 0], [0, 0, 0], [0.5, 0, 0]]))


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
@given(random=randoms)
def test_networkx_agrees(kind, random):
    network = kind()
    network.add_nodes_from((n, "n") for n in random.permutation(12).tolist())
    for u, v, cost in random.integers(0, [12, 12, 4], (25, 3)).tolist():
        network.add_edge((u, "n"), (v, "n"), **({"weight": cost} if cost < 3 else {}))
    expected = nx.single_source_dijkstra_path_length(network, (0, "n"))
    distances = Graph.from_networkx(network).distances((0, "n"))
    assert distances.tolist() == [expected.get(node, -1) for node in network]


def test_networkx_weights():
    network = nx.DiGraph([(0, 1, {"km": 7, "weight": 3}), (1, 2, {"km": 9})])

    def distances(weight):
        return Graph.from_networkx(network, weight=weight).distances(0).tolist()

    assert distances("km") == [0, 7, 16]
    assert distances(None) == [0, 1, 2]
    assert distances(lambda u, v, edge: edge["km"] > 8) == [0, 0, 1]
    assert distances(lambda u, v, edge: edge.get("weight")) == [0, 3, -1]


def test_repr():
    expected = "Graph(nodes=2, edges=1, directed=True, pay_for='edges', kernel="
    assert repr(Graph.from_edges([0], [1])).startswith(expected)
