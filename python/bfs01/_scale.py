"""`scale=`: fractional costs made whole, by the rule that the file readers follow."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bfs01 import _core
from bfs01._errors import warn
from bfs01._numbers import MAX_COST, Mask, Position, blocks, first_position, is_real, whole


def factor(scale: Any) -> float | None:
    """Return `scale` as a float, which must be finite and above 0."""
    if scale is None:
        return None
    if not is_real(scale):
        raise TypeError(f"scale is {scale!r}, which is not a number")
    _core.scale_note(float(scale), 0)
    return float(scale)


def scaled(
    values: NDArray[Any],
    scale: float,
    name: Callable[[Position], str],
    *,
    omit: str,
    ignored: Mask | None = None,
) -> tuple[NDArray[np.uint32], int]:
    """Return `rint(values * scale)`, and how many non-zero costs that made free.

    The other arguments are those of `cost_array`.
    """
    if values.dtype.kind not in "biufO":
        raise TypeError(f"costs must be numbers, not {values.dtype}")
    costs, freed = np.empty(values.shape, np.uint32), 0
    for where, given in blocks(values):
        if given.dtype.kind == "O":
            given = np.where(np.vectorize(is_real, [np.bool_])(given), given, np.nan)
        exact = given.astype(np.float64)
        if ignored is not None:
            exact[ignored[where]] = 0
        with np.errstate(over="ignore"):
            rounded = np.rint(exact * scale)
        misfits = ~((exact >= 0) & (rounded <= MAX_COST))
        if misfits.any():
            position = first_position(values.shape, where, misfits)
            if not 0 < exact[misfits][0] < np.inf:
                whole(values[position], name(position), omit=omit)
            raise ValueError(
                f"{name(position)} is {values[position]}, which times {scale:g} is above the "
                f"largest allowed, {MAX_COST}: use a smaller scale"
            )
        costs[where] = rounded
        freed += int(np.count_nonzero(exact) - np.count_nonzero(rounded))
    return costs, freed


def warn_if_freed(scale: float | None, freed: int) -> None:
    """Say so if rounding made free what had a cost."""
    if scale is not None and freed:
        warn(_core.scale_note(scale, freed))
