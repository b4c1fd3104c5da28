"""Prints the Python benchmarks as Markdown tables. A ratio is a rival's time over ours."""

import argparse
import os
from pathlib import Path

import bfs01
import chunked
import graphs
import grids
import routes
from measure import Settings

SUITES = {
    "routes": [routes.walk_or_dig],
    "agents": [routes.agents],
    "grid": [grids.binary],
    "weighted": [grids.weighted],
    "volume": [grids.volumes],
    "csgraph": [graphs.beside_scipy],
    "graph": [graphs.other_calls],
    "small": [grids.small, graphs.small],
    "dask": [chunked.beside_memory, chunked.beside_xarray_spatial, chunked.rounds],
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suites", nargs="*", metavar="SUITE", help=f"any of {', '.join(SUITES)}")
    parser.add_argument(
        "--data",
        type=Path,
        default=os.environ.get("BFS01_TEST_DATA"),
        help="the folder of the real maps",
    )
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--shrink", type=int, default=1, choices=[1, 2, 4, 8], help="divide each side by this"
    )
    arguments = parser.parse_args()
    if unknown := set(arguments.suites) - set(SUITES):
        parser.error(f"there is no suite {unknown.pop()}")

    for suite in arguments.suites or SUITES:
        # The rivals have one thread, so we do too, except where threads are the subject.
        bfs01.set_threads(None if suite == "dask" else 1)
        for table in SUITES[suite]:
            table(Settings(arguments.shrink, arguments.seed, arguments.data))


if __name__ == "__main__":
    main()
