"""Masks of the tight moves: those that add just the difference between the totals of their ends."""

import numpy as np

from bfs01._moves import Offset
from bfs01._numbers import Costs, Mask, Totals

Moves = dict[Offset, Mask | None]
"""For each offset, the cells that may be left by it; None for all."""

# In the order that `spread_labels` takes them.
OFFSETS = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)]
# Few enough that a band of rows stays in the cache for all the offsets.
_BAND_CELLS = 1 << 16


def tight_entries(totals: Totals, prices: Costs, offsets: list[Offset]) -> dict[Offset, Mask]:
    """Return the cells that each move enters tightly, where entering a cell adds its price.

    Moves out of cells that were not reached may be among them.
    """
    rows, cols = totals.shape
    wide_enough = totals.dtype if prices.max() <= np.iinfo(totals.dtype).max else np.int64
    price_of = np.broadcast_to(prices, totals.shape)
    entered = {offset: np.zeros(totals.shape, np.bool_) for offset in offsets}
    height = max(1, _BAND_CELLS // cols)
    for top in range(0, rows, height):
        band = slice(top, top + height)
        before = totals[band] - price_of[band].astype(wide_enough)
        for (down, right), mask in entered.items():
            first, end = max(top, down), min(top + height, rows, rows + down)
            tails, heads = _tails_and_heads(right, cols)
            np.equal(
                before[first - top : end - top, heads],
                totals[first - down : end - down, tails],
                out=mask[first:end, heads],
            )
    return entered


def tight_in_reverse(moves: Moves, totals: Totals, prices: Costs) -> Moves:
    """Turn round those of `moves` that are tight."""
    reverse: Moves = {}
    for offset, entered in tight_entries(totals, prices, list(moves)).items():
        if (allowed := moves[offset]) is not None:
            tails, heads = zip(*map(_tails_and_heads, offset, totals.shape), strict=True)
            entered[heads] &= allowed[tails]
        reverse[-offset[0], -offset[1]] = entered
    return reverse


def _tails_and_heads(by: int, length: int) -> tuple[slice, slice]:
    """Return where along an axis a move can start, and where it then ends."""
    return slice(max(-by, 0), length - max(by, 0)), slice(max(by, 0), length - max(-by, 0))
