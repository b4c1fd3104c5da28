"""How many threads a search may use."""

import os

from bfs01 import _core
from bfs01._numbers import whole

_MOST_THREADS = 1024


def set_threads(count: int | None) -> None:
    """Let each large search in this process use `count` threads; None or 0 means all cores."""
    _core.set_threads(0 if count is None else whole(count, "count", _MOST_THREADS))


def get_threads() -> int:
    """Return how many threads a large search may use."""
    return _core.get_threads()


if hasattr(os, "register_at_fork"):
    # A forked child inherits the thread pool but none of its threads.
    os.register_at_fork(after_in_child=_core.forget_threads)
