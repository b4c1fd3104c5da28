"""The geometry of a raster cut into chunks of one size."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

Cell = tuple[int, int]
Chunk = tuple[int, int]

# A cheapest path weaves across a chunk's edge, and each crossing would cost a solve if windows
# did not overlap. Wider rims absorb more of that, but the caller's process holds them all.
_WIDEST_RIM = 32
_RIMS_PER_SIDE = 64


class Box(NamedTuple):
    """A rectangle of cells, without its bottom row and its right column."""

    top: int
    left: int
    bottom: int
    right: int

    @property
    def shape(self) -> tuple[int, int]:
        return self.bottom - self.top, self.right - self.left

    @property
    def corner(self) -> Cell:
        return self.top, self.left

    def overlap(self, other: "Box") -> "Box | None":
        common = Box(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))
        return common if min(common.shape) > 0 else None

    def within(self, outer: "Box") -> tuple[slice, slice]:
        """Return the index of this box in an array that covers `outer`."""
        return (
            slice(self.top - outer.top, self.bottom - outer.top),
            slice(self.left - outer.left, self.right - outer.left),
        )


@dataclass(frozen=True)
class Tiling:
    """Chunks of `chunk_shape`; the last in each direction may be smaller."""

    shape: tuple[int, int]
    chunk_shape: tuple[int, int]

    @property
    def rim_width(self) -> int:
        """How far a window reaches past its chunk. It never passes the adjacent chunks."""
        return max(1, min(_WIDEST_RIM, min(self.chunk_shape) // _RIMS_PER_SIDE))

    @property
    def counts(self) -> tuple[int, int]:
        return -(-self.shape[0] // self.chunk_shape[0]), -(-self.shape[1] // self.chunk_shape[1])

    def chunks(self) -> list[Chunk]:
        return list(itertools.product(range(self.counts[0]), range(self.counts[1])))

    def around(self, chunk: Chunk) -> Iterator[Chunk]:
        """Yield the chunks that touch `chunk`, at a corner too."""
        (row, col), (rows, cols) = chunk, self.counts
        for other_row in range(max(row - 1, 0), min(row + 2, rows)):
            for other_col in range(max(col - 1, 0), min(col + 2, cols)):
                if (other_row, other_col) != chunk:
                    yield other_row, other_col

    def box(self, chunk: Chunk, margin: int = 0) -> Box:
        height, width = self.chunk_shape
        top, left = chunk[0] * height, chunk[1] * width
        return Box(
            max(top - margin, 0),
            max(left - margin, 0),
            min(top + height + margin, self.shape[0]),
            min(left + width + margin, self.shape[1]),
        )

    def chunk_of(self, cell: Cell) -> Chunk:
        return cell[0] // self.chunk_shape[0], cell[1] // self.chunk_shape[1]

    def window(self, chunk: Chunk) -> Box:
        return self.box(chunk, self.rim_width)

    def rims(self, chunk: Chunk) -> dict[Chunk, Box]:
        """Return the part of `chunk` that lies in each neighbour's window."""
        box = self.box(chunk)
        parts = {other: box.overlap(self.window(other)) for other in self.around(chunk)}
        return {other: part for other, part in parts.items() if part}

    def outline(self, chunk: Chunk) -> list[Box]:
        """Return the sides of the window through which a path can come in."""
        top, left, bottom, right = self.window(chunk)
        sides = [
            (Box(top, left, top + 1, right), top > 0),
            (Box(bottom - 1, left, bottom, right), bottom < self.shape[0]),
            (Box(top, left, bottom, left + 1), left > 0),
            (Box(top, right - 1, bottom, right), right < self.shape[1]),
        ]
        return [side for side, has_cells_beyond in sides if has_cells_beyond]

    def gates(self, chunk: Chunk) -> dict[Chunk, list[Box]]:
        """Return the outline of `chunk`, split up by the neighbour that each part lies in."""
        outline, gates = self.outline(chunk), {}
        for other in self.around(chunk):
            box = self.box(other)
            # Two sides may share no more than their corner with a neighbour.
            gates[other] = sorted({part for side in outline if (part := side.overlap(box))})
        return gates
