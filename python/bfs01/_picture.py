"""A drawing that shows in a notebook and can be saved."""

import os
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bfs01 import _core


class Picture:
    """What `picture` draws. As an array it is rows of RGB bytes, so `plt.imshow` takes it.

    Attributes:
        png: The bytes of the PNG file.
    """

    def __init__(self, png: bytes) -> None:
        self.png = png

    def save(self, file: str | os.PathLike[str]) -> None:
        """Write the PNG file, whole or not at all."""
        _core.write_bytes(file, self.png)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.asarray(_core.decode_png(self.png), dtype)

    def _repr_png_(self) -> bytes:
        return self.png

    def __repr__(self) -> str:
        return f"Picture({len(self.png)} bytes of PNG)"
