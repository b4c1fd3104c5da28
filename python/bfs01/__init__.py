"""Cheapest paths where a move is free or costs one (0-1 BFS).

`Grid`, `Board`, `Graph` and `Line` answer `cost`, `path` and `distances`; `search`, `distances` and
`reach` explore states that a function makes up as it goes. Larger whole costs are exact too.

>>> import bfs01
>>> bfs01.Grid([[0, 1, 0], [0, 1, 0]]).cost((0, 0), (1, 2))
1
"""

from bfs01 import csgraph
from bfs01._board import Board, Step
from bfs01._cell_space import GridPath
from bfs01._core import __version__
from bfs01._errors import (
    OutOfBoundsError,
    StateLimitError,
    TooLargeError,
    UnknownNodeError,
    UnverifiedError,
)
from bfs01._files import Map, Network, read_graph, read_grid, read_regions, write_array
from bfs01._georeference import Georeference
from bfs01._graph import Graph, GraphPath, Leg
from bfs01._grid import Grid
from bfs01._implicit import distances, reach, search, tradeoffs
from bfs01._line import Line, LinePath
from bfs01._path import Move, Path
from bfs01._picture import Picture
from bfs01._regions import Connection, Regions
from bfs01._space import Event
from bfs01._threads import get_threads, set_threads
from bfs01._tree import Tree

__all__ = [
    "Board",
    "Connection",
    "Event",
    "Georeference",
    "Graph",
    "GraphPath",
    "Grid",
    "GridPath",
    "Leg",
    "Line",
    "LinePath",
    "Map",
    "Move",
    "Network",
    "OutOfBoundsError",
    "Path",
    "Picture",
    "Regions",
    "StateLimitError",
    "Step",
    "TooLargeError",
    "Tree",
    "UnknownNodeError",
    "UnverifiedError",
    "__version__",
    "csgraph",
    "distances",
    "get_threads",
    "reach",
    "read_graph",
    "read_grid",
    "read_regions",
    "search",
    "set_threads",
    "tradeoffs",
    "write_array",
]

# Pickles and tracebacks then name the public place, which stays when a private module moves.
for _name in __all__:
    if isinstance(globals()[_name], type):
        globals()[_name].__module__ = __name__
