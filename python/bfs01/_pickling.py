"""Pickles hold plain data under a format version, never the layout of a kernel."""

import pickle
from typing import Any

# Format 2 holds settings that a reader of format 1 would pass over in silence.
FORMAT_VERSION = 2


class Versioned:
    """A class whose pickles carry `FORMAT_VERSION`."""

    def _save(self) -> dict[str, Any]:
        raise NotImplementedError

    def _load(self, state: dict[str, Any]) -> None:
        raise NotImplementedError

    def __getstate__(self) -> tuple[int, dict[str, Any]]:
        return FORMAT_VERSION, self._save()

    def __setstate__(self, versioned: tuple[int, dict[str, Any]]) -> None:
        version, state = versioned
        if version not in range(1, FORMAT_VERSION + 1):
            raise pickle.UnpicklingError(
                f"this {type(self).__name__} was pickled in format {version}, and this bfs01 "
                f"reads formats up to {FORMAT_VERSION}: load it with the version that wrote it"
            )
        self._load(state)
