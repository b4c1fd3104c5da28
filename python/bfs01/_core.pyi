import os
from collections.abc import Callable, Sequence
from typing import Any, Literal, TypeAlias, TypedDict, final, type_check_only

import numpy as np
from numpy.typing import NDArray
from typing_extensions import Self, disjoint_base

__all__ = [
    "Bits",
    "Board",
    "Georeference",
    "Graph",
    "Grid",
    "Implicit",
    "Line",
    "Path",
    "Reach",
    "Regions",
    "Space",
    "Tree",
    "__version__",
    "canonical_name",
    "decode_png",
    "forget_threads",
    "get_threads",
    "is_binary",
    "read_graph",
    "read_grid",
    "read_regions",
    "run_command",
    "scale_note",
    "set_threads",
    "spread_labels",
    "write_array",
    "write_bytes",
]

__version__: str

_File: TypeAlias = str | os.PathLike[str]
_Numbers: TypeAlias = NDArray[np.int64]
_Totals: TypeAlias = NDArray[np.int32] | NDArray[np.int64]
_Costs: TypeAlias = NDArray[np.uint8] | NDArray[np.uint32]
_Ends: TypeAlias = int | _Numbers | Bits | Regions
# The offset, the cost, the places of the masks to leave and to enter, and the two layers.
_Step: TypeAlias = tuple[tuple[int, int], int, int | None, int | None, int | None, int | None]
_Link: TypeAlias = tuple[Sequence[int], Sequence[int], int]
# Sources, targets, starting costs and the cost limit.
_Query: TypeAlias = tuple[_Ends, _Ends | None, int | NDArray[np.uint64] | None, int | None]
# An array over the nodes; from a Line, a pair of the numbers met and their entries.
_Column: TypeAlias = Any
_TwoArrays: TypeAlias = tuple[NDArray[Any], NDArray[Any]]
_Event: TypeAlias = tuple[
    str, int | None, int | None, int | None, str | None, list[tuple[int, int]] | None
]

@final
class Path:
    def __new__(
        cls,
        start_cost: int,
        nodes: _Numbers,
        step_costs: NDArray[np.uint32],
        length: float | None = None,
    ) -> Self: ...
    @property
    def cost(self) -> int: ...
    @property
    def steps(self) -> int: ...
    @property
    def arrived(self) -> bool: ...
    @property
    def length(self) -> float | None: ...
    def nodes(self) -> _Numbers: ...
    def paid(self) -> _TwoArrays: ...

@final
class Bits:
    def __new__(cls, len: int, bits: NDArray[np.uint8]) -> Self: ...

@final
class Regions:
    def __new__(cls, labels: NDArray[Any]) -> Self: ...

@final
class Tree:
    def arrays(self) -> list[_Column]: ...
    def path(self, node: int) -> Path | None: ...

@disjoint_base
class Space:
    def cost(self, query: _Query, verify: bool) -> int | None: ...
    def path(
        self, query: _Query, any_path: bool, or_closest: bool, verify: bool
    ) -> Path | None: ...
    def paths(
        self, sources: _Numbers, targets: _Numbers, max_cost: int | None, or_closest: bool
    ) -> list[Path | None]: ...
    def tradeoffs(self, query: _Query) -> list[Path]: ...
    def matrix(self, regions: Regions, max_cost: int | None) -> _Totals: ...
    def costs(self, sources: _Numbers, targets: _Numbers, max_cost: int | None) -> _Totals: ...
    def explain(self, query: _Query, max_events: int) -> list[_Event]: ...
    def distances(self, query: _Query, verify: bool) -> _Column: ...
    def nearest(self, query: _Query) -> _Column: ...
    def corridor(self, query: _Query, slack: int) -> _Column | None: ...
    def tree(self, query: _Query, reverse: bool) -> Tree: ...

@final
class Grid(Space):
    def __new__(
        cls,
        costs: _Costs,
        blocked: NDArray[np.bool_] | None,
        moves: _GridMoves,
        radii: Sequence[float] | None,
    ) -> Self: ...
    @staticmethod
    def check_size(shape: Sequence[int]) -> None: ...
    @property
    def kernel(self) -> str: ...
    @property
    def shape(self) -> list[int]: ...
    @property
    def neighbors(self) -> int: ...
    @property
    def corner_cutting(self) -> bool: ...
    @property
    def pay_for(self) -> Literal["cells", "borders", "turns", "arrows"]: ...
    @property
    def hex(self) -> Literal["odd-r", "even-r", "odd-q", "even-q", "axial"] | None: ...
    @property
    def wrap(self) -> tuple[bool, bool]: ...
    @property
    def moves(self) -> list[tuple[tuple[int, int], int]] | None: ...
    @property
    def turn_cost(self) -> int: ...
    @property
    def then_length(self) -> bool: ...
    def border(self) -> _Numbers: ...
    def first_blocked(self, cells: int | _Numbers) -> int | None: ...
    def connect(self, regions: Regions) -> tuple[int, NDArray[np.uint8], bool] | None: ...
    def unpack(self) -> tuple[_Costs, NDArray[np.bool_]]: ...
    def picture(self, drawing: _Drawing) -> bytes: ...
    def write_geojson(
        self, file: _File, path: Path | None, georeference: Georeference | None
    ) -> str | None: ...

@final
class Board(Space):
    def __new__(
        cls,
        shape: tuple[int, int],
        layers: int,
        wrap: tuple[bool, bool],
        steps: list[_Step],
        masks: list[Bits],
        links: list[_Link],
    ) -> Self: ...
    @property
    def kernel(self) -> str: ...
    @property
    def wrap(self) -> tuple[bool, bool]: ...
    def steps(self) -> tuple[list[_Step], list[NDArray[np.uint8]]]: ...
    def links(self) -> list[_Link]: ...
    def picture(self, drawing: _Drawing) -> bytes: ...

@final
class Graph(Space):
    @staticmethod
    def from_columns(
        nodes: int,
        sources: NDArray[Any],
        targets: NDArray[Any],
        values: NDArray[np.uint32] | None,
        lengths: NDArray[np.float64] | None,
        model: _GraphModel,
    ) -> Graph: ...
    @staticmethod
    def from_csr(
        nodes: int,
        offsets: NDArray[Any],
        targets: NDArray[Any],
        values: NDArray[np.uint32] | None,
        model: _GraphModel,
    ) -> Graph: ...
    @property
    def walking(self) -> int | None: ...
    @property
    def keeps_order(self) -> bool: ...
    @property
    def kernel(self) -> str: ...
    @property
    def node_count(self) -> int: ...
    @property
    def edge_count(self) -> int: ...
    @property
    def directed(self) -> bool: ...
    @property
    def pay_for(self) -> Literal["edges", "reversals", "changes"]: ...
    def edges(self) -> tuple[NDArray[np.uint32], NDArray[np.uint32], NDArray[np.uint32]]: ...
    def lengths(self) -> NDArray[np.float64] | None: ...
    def edges_of(self, path: Path) -> _Numbers: ...
    def rows(self, sources: _Numbers, max_cost: int | None) -> _Totals: ...
    def fill_rows(
        self, sources: _Numbers, max_cost: int | None, matrix: NDArray[np.float64]
    ) -> None: ...
    def legs(self, path: Path) -> _TwoArrays: ...

@final
class Line(Space):
    def __new__(
        cls,
        moves: Sequence[tuple[str, int]] | None,
        range: tuple[int, int] | None,
        max_states: int | None,
    ) -> Self: ...
    @property
    def moves(self) -> list[tuple[str, int]]: ...
    @property
    def range(self) -> tuple[int, int]: ...
    def ops(self, path: Path) -> _Numbers: ...
    def reached(self, query: _Query, verify: bool) -> _TwoArrays: ...

@final
class Implicit:
    def __new__(
        cls,
        moves: Callable[[Any], Any],
        check_move: Callable[[Any, Any], tuple[Any, int]],
        max_states: int | None,
    ) -> Self: ...
    def number(self, state: Any) -> int: ...
    @property
    def states(self) -> list[Any]: ...
    def path(
        self,
        query: _Query,
        goal: Callable[[Any], object],
        estimate: Callable[[Any], int] | None,
        any_path: bool,
        verify: bool,
    ) -> Path | None: ...
    def tradeoffs(self, query: _Query, goal: Callable[[Any], object]) -> list[Path]: ...
    def reach(self, query: _Query) -> Reach: ...

@final
class Reach:
    def __iter__(self) -> Self: ...
    def __next__(self) -> tuple[int, int]: ...

@final
class Georeference:
    def __new__(cls, transform: Sequence[float], rows: int, cols: int, wkt: str | None) -> Self: ...
    @staticmethod
    def from_json(json: str) -> Georeference: ...
    def to_json(self) -> str: ...
    @property
    def transform(self) -> list[float]: ...
    @property
    def epsg(self) -> int | None: ...
    @property
    def wkt(self) -> str | None: ...
    def check_lines_up(self, map: Georeference) -> None: ...
    def cell_at(self, x: float, y: float) -> tuple[int, int] | None: ...
    def center(self, row: int, col: int) -> tuple[float, float]: ...

@type_check_only
class _GridMoves(TypedDict):
    neighbors: int | None
    corner_cutting: bool
    pay_for: str
    hex: str | None
    wrap: tuple[bool, bool]
    moves: list[tuple[tuple[int, int], int]] | None
    turn_cost: int | None
    then_length: bool

@type_check_only
class _GraphModel(TypedDict):
    directed: bool
    pay_for: str
    walking: int | None
    keep_order: bool

@type_check_only
class _Drawing(TypedDict):
    paths: list[Path]
    distances: _Totals | None
    longest_side: int
    sources: int | _Numbers
    targets: int | _Numbers
    layers_apart: bool

@type_check_only
class _MapOptions(TypedDict):
    costs: list[tuple[str, int | None]]
    moves: _GridMoves
    locate: list[str]
    threshold: int | None
    invert: bool
    size_line: bool | None
    max_cells: int | None
    radius: float | None
    scale: float | None

@type_check_only
class _MapRead(TypedDict):
    starts: _Numbers
    goals: _Numbers
    located: list[_Numbers]
    georeference: Georeference | None
    format: str
    notes: list[str]
    warnings: list[str]

@type_check_only
class _GraphOptions(TypedDict):
    columns: tuple[str, str, str | None] | None
    directed: bool
    paid_if: str | None
    pay_for: str
    header: bool | None
    separator: str | None
    then: str | None
    walking: str | None
    scale: float | None

@type_check_only
class _GraphRead(TypedDict):
    names: list[str]
    lines: list[str]
    two_way: _Numbers
    notes: list[str]
    warnings: list[str]

def read_grid(
    file: _File, max_unzipped: int | None, options: _MapOptions
) -> tuple[Grid, _MapRead]: ...
def read_regions(
    file: _File, max_unzipped: int | None, max_cells: int | None
) -> tuple[NDArray[np.uint32], Georeference | None, list[str]]: ...
def read_graph(
    file: _File, max_unzipped: int | None, options: _GraphOptions
) -> tuple[Graph, _GraphRead]: ...
def canonical_name(name: str) -> str: ...
def scale_note(factor: float, freed: int) -> str: ...
def write_array(
    file: _File, values: NDArray[Any], georeference: Georeference | None
) -> str | None: ...
def write_bytes(file: _File, content: bytes) -> None: ...
def decode_png(png: bytes) -> NDArray[np.uint8]: ...
def is_binary(bytes: NDArray[np.uint8]) -> bool: ...
def spread_labels(labels: NDArray[np.int32], entries: NDArray[np.uint8]) -> None: ...
def set_threads(count: int) -> None: ...
def get_threads() -> int: ...
def forget_threads() -> None: ...
def run_command(args: Sequence[str]) -> int: ...
