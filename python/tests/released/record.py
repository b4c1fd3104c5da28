"""Records what users may have stored with a release, and what they may have written against it.

The files beside this one were made by commit 314352e and must never be made again. For a later
release, install it and name a new folder: `python record.py FOLDER`.
"""

import inspect
import json
import pathlib
import pickle
import sys
import tempfile

import dask.array as da
import numpy as np
import xarray as xr
from PIL import Image, TiffImagePlugin

import bfs01
import bfs01.dask
from bfs01 import Graph, Grid

WALLS = np.arange(99).reshape(9, 11) ** 2 % 7 < 3
MEMBERS = {
    bfs01.Map: ("starts", "goals", "located", "georeference", "format", "notes"),
    bfs01.Network: ("notes",),
    bfs01.Grid: ("shape", "neighbors", "corner_cutting", "pay_for"),
    bfs01.Graph: ("nodes", "edge_count", "directed", "pay_for"),
    bfs01.Line: ("moves", "range"),
    bfs01.Path: ("cost", "steps", "nodes", "paid"),
    bfs01.GridPath: ("indices",),
    bfs01.GraphPath: ("flips", "legs"),
    bfs01.LinePath: ("ops",),
    bfs01.Georeference: ("transform", "epsg"),
    bfs01.Picture: ("png",),
    Exception: ("args",),
}


def answers(thing):
    """All that can be asked of a thing, as plain data."""
    if isinstance(thing, np.ndarray | np.generic):
        return thing.tolist()
    if isinstance(thing, bytes):
        return thing.hex()
    if isinstance(thing, dict):
        return {repr(key): answers(value) for key, value in thing.items()}
    if type(thing) in (list, tuple, range):
        return list(map(answers, thing))
    if type(thing).__module__ != "bfs01":
        return thing

    names = [name for kind, own in MEMBERS.items() if isinstance(thing, kind) for name in own]
    found = {name: getattr(thing, name) for name in (*names, *getattr(thing, "_fields", ()))}
    if isinstance(thing, Grid):
        found["costs"] = thing.to_numpy()
        found["distances"] = thing.distances((0,) * len(thing.shape))
    elif isinstance(thing, Graph):
        found["distances"] = thing.rows(list(thing.nodes))
        path = thing.path(thing.nodes[0], thing.nodes[2])
        found["itinerary"] = path and (path.flips, path.legs)
    elif isinstance(thing, bfs01.Line):
        found["distances"] = [thing.cost(1, number) for number in (2, 5, 7, 10)]
    elif isinstance(thing, bfs01.Georeference):
        found["center"] = thing.center((1, 2))
        found["cell"] = thing.cell_at(*found["center"])
    return {"class": type(thing).__name__} | {name: answers(found[name]) for name in found}


def interface():
    """The parameters of every public function and method; None for what has none."""
    found = {}
    for module in (bfs01, bfs01.csgraph, bfs01.dask):
        for name in module.__all__:
            thing = getattr(module, name)
            found[f"{module.__name__}.{name}"] = _parameters(thing)
            for member in dir(thing) if isinstance(thing, type) else ():
                inherited = hasattr(tuple, member) or hasattr(Exception, member)
                if not member.startswith("_") and not (inherited and thing is not Graph):
                    found[f"bfs01.{name}.{member}"] = _parameters(getattr(thing, member))
    return found


def _parameters(thing):
    function = thing.__init__ if thing in (Grid, bfs01.Line, bfs01.Picture) else thing
    if not inspect.isfunction(function):
        return None
    signature = inspect.signature(function)
    bare = [p.replace(annotation=p.empty) for p in signature.parameters.values()]
    return " ".join(("*" if p.kind == p.KEYWORD_ONLY else "") + str(p) for p in bare)


def search_in_chunks(store, **options):
    costs = xr.DataArray(da.from_array(WALLS, chunks=(5, 6)), dims=("y", "x"))
    return bfs01.dask.distances(costs, (0, 0), store=store, max_cost=3, **options)


def _things(scratch):
    (scratch / "drawn.txt").write_text("S.#..\n..~.G\n")
    (scratch / "edges.csv").write_text("from,to,line\n007,Zoë,red\nZoë,7,blue\n", encoding="utf-8")
    tags = TiffImagePlugin.ImageFileDirectory_v2()
    tags[33550], tags[33922] = (30.0, 30.0, 0.0), (0.0, 0.0, 0.0, 500.0, 900.0, 0.0)
    tags[34735] = (1, 1, 0, 2, 1024, 0, 1, 1, 3072, 0, 1, 32633)
    Image.fromarray(WALLS.astype(np.uint8)).save(scratch / "raster.tif", tiffinfo=tags)

    ends = ["a", "b", "d"], ["b", "c", "c"]
    grid, line = Grid(WALLS), bfs01.Line({"+3": 2, "/2": 0}, range=(-5, 99), max_states=40)
    reversals = Graph.from_edges(*ends, pay_for="reversals")
    changes = Graph.from_edges(*ends, pay_for="changes", lines=["x", "y", "x"])
    raster = bfs01.read_grid(scratch / "raster.tif")
    errors = [getattr(bfs01, name) for name in bfs01.__all__ if name.endswith("Error")]
    return {
        "grids": [
            grid,
            Grid(WALLS * 9),
            Grid(WALLS * 70_000, blocked=np.eye(9, 11, 3, bool), neighbors=8),
            Grid(WALLS, blocked=np.eye(9, 11, 3, bool), neighbors=8, corner_cutting=False),
            Grid(np.arange(99).reshape(9, 11) // 7 % 3, pay_for="borders"),
            Grid(np.eye(9, 11, 4), pay_for="turns"),
            Grid(WALLS.reshape(3, 3, 11), neighbors=18),
        ],
        "maps": [
            bfs01.read_grid(scratch / "drawn.txt", costs={"#": None, "~": 3}, locate="~"),
            raster,
            raster.georeference,
            grid.picture(longest_side=22),
        ],
        "graphs": [
            Graph.from_edges(*ends, [0, 7, 1], directed=False),
            Graph.from_edges([0, 1, 0], [1, 2, 2], [0, 0, 1]),
            Graph.from_edges([5, 10**12], [10**12, -3], nodes=[-3, 0, 5, 10**12]),
            Graph.from_edges([(0, 1), 2], [2, "end"]),
            reversals,
            changes,
            bfs01.read_graph(scratch / "edges.csv", pay_for="changes:line"),
        ],
        "lines": [line, bfs01.Line()],
        "results": [
            grid.path((0, 0), (8, 10), start_costs=5),
            reversals.path("a", "d"),
            changes.path("a", "c"),
            line.path(1, 5),
            bfs01.search(0, lambda n: [(n + 1, n % 2)], lambda n: n == 3),
            reversals.tree(["a", "d"]),
            bfs01.Move("a", "b", 1),
            bfs01.Leg("x", ["a", "b"]),
            *line.explain(1, 2, max_events=4),
        ],
        "errors": [error("what went wrong") for error in errors],
    }


def _record(folder):
    with tempfile.TemporaryDirectory() as scratch:
        things = _things(pathlib.Path(scratch))
    for name, group in things.items():
        (folder / f"{name}.pickle").write_bytes(pickle.dumps(group))
    expected = {name: answers(group) for name, group in things.items()}
    for name, content in {"answers": expected, "interface": interface()}.items():
        lines = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in content.items())
        (folder / f"{name}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
    search_in_chunks(folder / "distances.zarr")


if __name__ == "__main__":
    _record(pathlib.Path(sys.argv[1]))
