"""An edge-list file to an answer, whole process: `bfs01 graph` against numpy.loadtxt and SciPy.

Build the command first, with `cargo build --release`. Prints Markdown.
"""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

# What a careful user writes: the narrowest type, and no conversion that is not needed.
RIVAL = """
import sys
import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

tails, heads, costs = np.loadtxt(sys.argv[1], dtype=np.int32, unpack=True)
nodes = max(tails.max(), heads.max()) + 1
graph = csr_array((costs, (tails, heads)), shape=(nodes, nodes))
cost = dijkstra(graph, indices=int(sys.argv[2]))[int(sys.argv[3])]
print(int(cost) if np.isfinite(cost) else -1)
"""


def uniform(scale: int, random: np.random.Generator) -> np.ndarray:
    """Eight random edges a node."""
    return random.integers(0, 1 << scale, size=(8 << scale, 2))


def lattice(scale: int, random: np.random.Generator) -> np.ndarray:
    """A square lattice with 70% of its edges, each in both directions."""
    nodes = np.arange(1 << scale).reshape(1 << scale // 2, -1)
    across = np.column_stack([nodes[:, :-1].ravel(), nodes[:, 1:].ravel()])
    down = np.column_stack([nodes[:-1].ravel(), nodes[1:].ravel()])
    edges = np.concatenate([across, down])
    edges = edges[random.random(len(edges)) < 0.7]
    return np.concatenate([edges, edges[:, ::-1]])


SHAPES = {"uniform": uniform, "lattice": lattice}


def write_edges(
    file: Path, shape: Callable[[int, np.random.Generator], np.ndarray], scale: int
) -> tuple[int, int, int]:
    """Writes a list of which half is free; returns its length, a source and a target."""
    random = np.random.default_rng(1)
    # SciPy would add up parallel edges.
    tails, heads = shape(scale, random).T
    edges = np.sort(tails << scale | heads)
    edges = edges[np.diff(edges, prepend=-1) != 0]
    tails, heads = edges >> scale, edges & (1 << scale) - 1
    costs = random.integers(0, 2, len(edges))
    rows = map("{} {} {}\n".format, tails.tolist(), heads.tolist(), costs.tolist())
    file.write_text("".join(rows))
    return len(edges), tails[len(edges) // 20], heads[-len(edges) // 20]


def timed(command: list[object]) -> tuple[float, int]:
    started = time.perf_counter()
    printed = subprocess.check_output([str(word) for word in command])
    return time.perf_counter() - started, int(printed)


def race(commands: list[list[object]], runs: int) -> list[float]:
    """The median time of each command, taken in turns. All must print the same cost."""
    rounds = [[timed(command) for command in commands] for _ in range(runs)]
    costs = {cost for results in rounds for _, cost in results}
    if len(costs) != 1:
        sys.exit(f"the answers differ: {costs}")
    return [statistics.median(seconds for seconds, _ in each) for each in zip(*rounds, strict=True)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", default=Path(__file__).parents[2] / "target/release/bfs01")
    parser.add_argument("--scale", type=int, default=20, help="2^SCALE nodes")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--only", choices=SHAPES)
    options = parser.parse_args()

    print("| Edge list | loadtxt + SciPy | bfs01, one thread | bfs01, all cores |")
    print("|---|---|---|---|")
    ratios = []
    for name in [options.only] if options.only else SHAPES:
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "edges.txt")
            edges, source, target = write_edges(file, SHAPES[name], options.scale)
            ours = [options.program, "graph", file, "--from", source, "--to", target, "-q"]
            rival = [sys.executable, "-c", RIVAL, file, source, target]
            theirs, *times = race([rival, [*ours, "--threads", 1], ours], options.runs)
        ratios.append([theirs / seconds for seconds in times])
        cells = " | ".join(f"{seconds:.2f} s, {theirs / seconds:.1f}x" for seconds in times)
        print(f"| {name}, {edges:,} edges | {theirs:.2f} s | {cells} |")
    means = (f"{statistics.geometric_mean(each):.1f}x" for each in zip(*ratios, strict=True))
    print(f"| geometric mean | | {' | '.join(means)} |")


if __name__ == "__main__":
    main()
