"""`then=`, trade-offs, the edges of a path, and walks."""

import itertools
import math
import pathlib
import pickle

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import bfs01
from bfs01 import Graph, Grid
from reference import grid_moves


def front(start, moves, is_goal):
    """The (cost, length) that nothing beats, of all paths that visit no state twice."""
    found = set()

    def extend(route, cost, length):
        if is_goal(route[-1]):
            found.add((cost, round(length, 9)))
        for to, price, by in moves(route[-1]):
            if to not in route:
                extend([*route, to], cost + price, length + by)

    extend([start], 0, 0)
    return sorted(
        a for a in found if not any(b != a and b[0] <= a[0] and b[1] <= a[1] for b in found)
    )


def measures(paths):
    return [(it.cost, round(it.steps if it.length is None else it.length, 9)) for it in paths]


@pytest.mark.parametrize("then", [None, "length"])
@pytest.mark.parametrize("seed", range(8))
def test_grids_against_every_path(seed, then):
    costs = np.random.default_rng(seed).integers(0, 3, (3, 3))
    grid = pickle.loads(pickle.dumps(Grid(costs, neighbors=8, then=then)))
    steps = grid_moves(costs, neighbors=8)

    def moves(cell):
        return [(to, cost, math.dist(cell, to) if then else 1) for to, cost in steps(cell)]

    expected = front((0, 0), moves, (2, 1).__eq__)
    paths = grid.tradeoffs((0, 0), (2, 1))
    assert measures(paths) == expected
    assert pickle.loads(pickle.dumps(paths)) == paths
    assert measures([grid.path((0, 0), (2, 1), verify=True)]) == expected[:1]
    assert measures([grid.tree((0, 0)).path((2, 1))]) == expected[:1]
    within = [each for each in expected if each[0] <= 2]
    assert measures(grid.tradeoffs((0, 0), (2, 1), max_cost=2)) == within


@pytest.mark.parametrize("model", ["edges", "reversals", "changes", "walking"])
@pytest.mark.parametrize("seed", range(8))
def test_graphs_against_every_path(seed, model, tmp_path):
    random = np.random.default_rng(seed)
    frame = pd.DataFrame(random.integers(0, [5, 5, 3], (11, 3)), columns=["u", "v", "w"]).astype(
        str
    )
    frame.loc[:2, "w"], frame.loc[:1, "u"] = ["0", "1", "2"], ["0", "4"]
    frame["time"] = random.integers(0, 20, 11) / 4
    walking = "0" if model == "walking" else None
    pay_for = "changes" if walking else model

    def take(state, row, forward):
        """The state is the node, the line ridden, and whether any has been boarded."""
        to = row.v if forward else row.u
        if pay_for != "changes":
            return (to, None, False), int(row.w) if model == "edges" else int(not forward)
        rides = row.w != walking
        return (to, row.w, state[2] or rides), int(rides and state[2] and row.w != state[1])

    def moves(state):
        for row, forward in itertools.product(frame.itertuples(), [True, False]):
            if (row.u if forward else row.v) == state[0] and (forward or model == "reversals"):
                yield *take(state, row, forward), row.time

    start = ("0", None, False)
    expected = front(start, moves, lambda state: state[0] == "4")
    column = {"edges": {"costs": frame.w.astype(int)}, "changes": {"lines": frame.w}}.get(
        pay_for, {}
    )
    built = Graph.from_edges(
        frame.u, frame.v, pay_for=pay_for, then=frame.time, walking=walking, **column
    )
    options = {
        "pay_for": pay_for.replace("changes", "changes:w"),
        "then": "time",
        "walking": walking,
    }
    frame.to_csv(tmp_path / "edges.csv", index=False)
    read = bfs01.read_graph(
        tmp_path / "edges.csv", columns=list("uvw")[: 2 + (model == "edges")], **options
    )
    for graph in (built, read, pickle.loads(pickle.dumps(read))):
        paths = graph.tradeoffs("0", "4")
        assert measures(paths) == expected
        assert measures(filter(None, [graph.path("0", "4", verify=True)])) == expected[:1]
        for path in pickle.loads(pickle.dumps(paths)):
            state, cost = start, 0
            for row in frame.iloc[path.edges].itertuples():
                state, price = take(state, row, row.u == state[0])
                cost += price
            assert (state[0], cost, frame.time.iloc[path.edges].sum()) == (
                "4",
                path.cost,
                path.length,
            )


def test_other_spaces_have_tradeoffs():
    line = bfs01.Line({"+1": 0, "*2": 1}, range=(1, 8))
    found = bfs01.tradeoffs(1, lambda n: [(n + 1, 0), (2 * n, 1)] if n < 8 else [], (8).__eq__)
    assert measures(found) == measures(line.tradeoffs(1, 8)) == [(0, 7), (1, 4), (2, 3)]
    assert found[-1].nodes == [1, 2, 4, 8]
    board = bfs01.Board((1, 5), [bfs01.Step((0, 1), 0), bfs01.Step((0, 3), 1)])
    assert measures(board.tradeoffs((0, 0), (0, 4))) == [(0, 4), (1, 2)]
    assert line.tradeoffs(8, 1) == []


def test_edges_are_positions_in_the_input_as_it_was_given(tmp_path):
    assert Graph.from_edges(["a", "a"], ["b", "b"], [1, 0]).path("a", "b").edges == [1]
    masked = Graph.from_edges([0, 0, 1], [1, 1, 2], np.ma.masked_equal([9, 1, 0], 9))
    assert pickle.loads(pickle.dumps(masked)).path(0, 2).edges == [1, 2]
    for kind in (sparse.coo_array, sparse.csr_array):
        matrix = kind(([5, 1, 1], ([0, 0, 2], [1, 2, 1])), shape=(3, 3))
        assert Graph.from_scipy(matrix).path(0, 1).edges == [1, 2]
    (tmp_path / "gephi.csv").write_text(
        "Source,Target,Type,km\n# none\nb,c,Directed,1\nb,a,Undirected,2.5\n"
    )
    path = bfs01.read_graph(tmp_path / "gephi.csv", then="km").path("a", "c")
    assert (path.edges, path.length) == ([1, 0], 3.5)


def test_networkx_keys_can_be_found():
    streets = nx.MultiGraph()
    for key, km in [("shut", None), ("long", 3), ("short", 2.5)]:
        streets.add_edge("a", "b", key, **({"km": km} if km else {}))
    uphill = Graph.from_networkx(
        streets, weight=lambda u, v, d: int(u < v) if d else None, then="km"
    )
    for ends in ["ab", "ba"]:
        assert [list(streets.edges)[edge] for edge in uphill.path(*ends).edges] == [
            ("a", "b", "short")
        ]
    with pytest.raises(ValueError, match="'a' to 'b' has no attribute 'km'"):
        Graph.from_networkx(streets, then="km")


def test_an_old_pickle_does_not_make_up_its_edges():
    stored = pathlib.Path(__file__).with_name("released") / "graphs.pickle"
    graph = next(it for it in pickle.loads(stored.read_bytes()) if isinstance(it, Graph))
    path = graph.path(graph.nodes[0], graph.nodes[0])
    with pytest.raises(ValueError, match="order of the edges"):
        _ = pickle.loads(pickle.dumps(path)).edges


def test_a_walk_is_no_change_of_line():
    ends, lines = (list("abc"), list("bcd")), ["red", "foot", "blue"]
    assert Graph.from_edges(*ends, lines=lines, pay_for="changes").cost("a", "d") == 2
    path = Graph.from_edges(*ends, lines=lines, pay_for="changes", walking="foot").path("a", "d")
    assert (path.cost, [leg.line for leg in path.legs]) == (1, lines)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"then": [1, -0.5]}, r"edge 1 \('b' to 'c'\) is -0.5"),
        ({"then": np.ma.masked_equal([7, np.nan], 7)}, r"edge 1 \('b' to 'c'\) is nan"),
        ({"then": [None, 1]}, r"edge 0 \('a' to 'b'\) is None"),
        ({"then": "time"}, "then must be one column, not 'time'"),
        ({"then": np.array([1, 2], "m8[s]")}, "divide durations"),
        ({"then": [1]}, "then has 1"),
        ({"walking": "foot"}, 'pay_for="changes"'),
        ({"walking": "foot", "lines": ["x", "y"], "pay_for": "changes"}, "the lines are 'x', 'y'"),
    ],
)
def test_what_is_no_measure_or_no_line_is_refused(options, message):
    with pytest.raises((ValueError, TypeError), match=message):
        Graph.from_edges(["a", "b"], ["b", "c"], **options)


def test_london_against_networkx(data):
    tube = pd.read_csv(data / "csv/london.connections.csv")
    graph = Graph.from_edges(
        tube.station1,
        tube.station2,
        lines=tube.line,
        then=tube.time,
        pay_for="changes",
        directed=False,
    )
    platforms, change = nx.DiGraph(), 10_000
    for a, b, line, time in tube.itertuples(index=False):
        for here, there in [(a, b), (b, a)]:
            platforms.add_edge((here, line), (there, line), weight=time)
            platforms.add_weighted_edges_from(
                [(here, (here, line), change), ((here, line), here, 0)]
            )
    for start in graph.nodes[::15]:
        best = nx.single_source_dijkstra_path_length(platforms, start)
        ends = [end for end in graph.nodes if end != start]
        for end, path in zip(ends, graph.paths([(start, end) for end in ends]), strict=True):
            assert (path.cost + 1, path.length) == divmod(best[end], change)
            assert tube.time.to_numpy()[path.edges].sum() == path.length
