"""`csgraph.dijkstra`, with the conversion of the matrix, beside SciPy's; and rustworkx."""

import statistics
from functools import partial

import numpy as np
import rustworkx
import scipy.sparse
from numpy.typing import NDArray
from scipy.sparse import csgraph

import bfs01
import workloads
from measure import Ratio, Seconds, Settings, Table, compare, timed

SOURCES = 2


def beside_scipy(settings: Settings) -> None:
    table = Table("Python `csgraph.dijkstra`, conversion included", "Graph", "bfs01", "SciPy")
    for name, matrix in workloads.graphs(settings):
        sources = in_large_component(matrix, SOURCES, settings.seed)
        for directed in (True, False):
            runs = [both(matrix, directed=directed, indices=source) for source in sources]
            ours, theirs = map(statistics.median, zip(*runs, strict=True))
            kind = "directed" if directed else "undirected"
            table.row(f"{name}, {kind}", Seconds(ours), Ratio(theirs / ours))
    table.summarize()


def other_calls(settings: Settings) -> None:
    """The rest is on graphs a sixteenth the size, which rustworkx can load in seconds."""
    smaller = Settings(4 * settings.shrink, settings.seed, None)
    table = Table(
        f"Python graphs of {(1024 // smaller.shrink) ** 2:,} nodes",
        "Graph",
        "SciPy, 32 indices",
        "SciPy, with predecessors",
        "rustworkx, both graphs built",
    )
    for name, matrix in workloads.graphs(smaller):
        sources = in_large_component(matrix, 32, settings.seed)
        rows = both(matrix, indices=sources)
        tree = both(matrix, indices=sources[0], return_predecessors=True)
        built = with_rustworkx(matrix, int(sources[0]))
        table.row(name, *(Ratio(theirs / ours) for ours, theirs in (rows, tree, built)))
    table.summarize()


def small(settings: Settings) -> None:
    table = Table("A graph of 1,024 nodes, all distances", "Rival", "bfs01", "Ratio")
    _, matrix = next(workloads.graphs(Settings(32, settings.seed, None)))
    source = int(in_large_component(matrix, 1, settings.seed)[0])
    for rival, (ours, theirs) in {
        "SciPy, conversion included": both(matrix, indices=source),
        "rustworkx, both graphs built": with_rustworkx(matrix, source),
    }.items():
        table.row(rival, ours, Ratio(theirs / ours))


def both(matrix: scipy.sparse.csr_array, **options: object) -> tuple[Seconds, Seconds]:
    ours, found = timed(partial(bfs01.csgraph.dijkstra, matrix, **options))
    theirs, expected = timed(partial(csgraph.dijkstra, matrix, **options))
    if isinstance(found, tuple):
        found, expected = found[0], expected[0]
    compare(found, expected, "SciPy")
    return ours, theirs


def with_rustworkx(matrix: scipy.sparse.csr_array, source: int) -> tuple[Seconds, Seconds]:
    entries = matrix.tocoo()
    rival = rustworkx.PyDiGraph()
    rival.add_nodes_from(range(matrix.shape[0]))
    columns = (column.tolist() for column in (entries.row, entries.col, entries.data))
    rival.add_edges_from(list(zip(*columns, strict=True)))

    ours, found = timed(partial(bfs01.Graph.from_scipy(matrix).distances, source))
    theirs, lengths = timed(lambda: rustworkx.dijkstra_shortest_path_lengths(rival, source, float))
    expected = np.full(len(found), -1.0)
    expected[[source, *lengths.keys()]] = [0, *lengths.values()]
    compare(found, expected, "rustworkx")
    return ours, theirs


def in_large_component(matrix: scipy.sparse.csr_array, count: int, seed: int) -> NDArray[np.intp]:
    _, component = csgraph.connected_components(matrix, connection="strong")
    members = np.flatnonzero(component == np.bincount(component).argmax())
    return np.random.default_rng(seed).choice(members, count)
