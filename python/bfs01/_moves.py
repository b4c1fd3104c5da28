"""Checks the options that say how a path may move on a grid or a board."""

import operator
from collections.abc import Mapping
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from bfs01 import _core
from bfs01._numbers import MAX_COST, Mask, whole

Offset = tuple[int, int]
Wrap = bool | tuple[bool, bool]
Hex = Literal["odd-r", "even-r", "odd-q", "even-q", "axial"]
Then = Literal["steps", "length"] | None
PayFor = Literal["cells", "borders", "turns", "arrows"]

# In the order of the library's values.
ARROWS = np.array(list(".><v^"))
_SPELLINGS = (("", " ", ".", "S", "G"), ">→", "<←", "vV↓", "^↑")


def grid_moves(
    neighbors: int | None,
    corner_cutting: bool,
    pay_for: str,
    hex: Hex | None,
    wrap: Wrap,
    moves: Mapping[Offset, int] | None,
    turn_cost: int | None,
    then: Then,
) -> "_core._GridMoves":
    """Return a grid's options as the binding takes them. The library says which go together."""
    if moves is not None and not isinstance(moves, Mapping):
        raise TypeError(f"moves is a dict such as {{(0, 1): 0, (0, -1): 1}}, not {moves!r}")
    if not (then is None or (isinstance(then, str) and then in ("steps", "length"))):
        raise ValueError(f'on a grid, then is "steps" or "length", not {then!r}')
    stated = [
        (offset_of(offset, "a move"), whole(cost, f"the cost of the move {offset}", MAX_COST))
        for offset, cost in (moves or {}).items()
    ]
    return {
        "neighbors": None if neighbors is None else whole(neighbors, "neighbors"),
        "corner_cutting": corner_cutting,
        "pay_for": pay_for,
        "hex": hex,
        "wrap": wrapped_axes(wrap),
        "moves": None if moves is None else stated,
        "turn_cost": None if turn_cost is None else whole(turn_cost, "turn_cost", MAX_COST),
        "then_length": then == "length",
    }


def offset_of(offset: Any, what: str) -> Offset:
    """Return an offset as two ints."""
    try:
        down, right = map(operator.index, offset)
    except (TypeError, ValueError):
        raise TypeError(f"the offset of {what} is (rows, columns), not {offset!r}") from None
    if max(abs(down), abs(right)) >= 2**31:
        raise ValueError(f"the offset of {what}, {offset!r}, does not fit 32 bits")
    return down, right


def wrapped_axes(wrap: Any) -> tuple[bool, bool]:
    """Return whether the top joins the bottom, and whether the sides join."""
    axes = wrap if isinstance(wrap, tuple | list) else (wrap, wrap)
    if len(axes) != 2 or not all(isinstance(axis, bool | np.bool_) for axis in axes):
        raise TypeError(
            f"wrap is a bool, or one for the rows and one for the columns, not {wrap!r}"
        )
    return bool(axes[0]), bool(axes[1])


def arrow_values(symbols: NDArray[Any], blocked: Mask | None) -> NDArray[np.uint8]:
    """Return the library's value for each arrow."""
    if symbols.dtype.kind not in "USOT":
        raise TypeError(
            f'pay_for="arrows" takes the characters ^ > v < and ".", not {symbols.dtype}, as no '
            'one numbering is usual: look numbers up, as in numpy.array(list(".><v^"))[numbers]'
        )
    text = symbols.astype(str) if symbols.dtype.kind == "S" else symbols
    values = np.zeros(text.shape, np.uint8)
    known = np.zeros(text.shape, np.bool_) if blocked is None else blocked.copy()
    for value, spellings in enumerate(_SPELLINGS):
        for spelling in spellings:
            found = text == spelling
            values[found] = value
            known |= found
    if not known.all():
        cell = tuple(map(int, np.unravel_index(known.argmin(), known.shape)))
        raise ValueError(
            f'cell {cell} holds {str(text[cell])!r}, which is none of ^ > v < and ".": to keep '
            "paths off a cell, mark it in blocked="
        )
    return values
