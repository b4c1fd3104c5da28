"""The exceptions of our own. Other bad input raises ValueError, TypeError or OverflowError."""

import inspect
import warnings


class StateLimitError(RuntimeError):
    """The search met `max_states` and stopped, so a path may still exist."""


class UnverifiedError(RuntimeError):
    """An answer failed the check that `verify=True` asked for."""


class TooLargeError(ValueError):
    """The input is past a stated limit on size."""


class OutOfBoundsError(ValueError, IndexError):
    """A cell lies outside the grid, or a number outside the line's range."""


class UnknownNodeError(ValueError, KeyError):
    """The graph has no node of that name."""

    def __str__(self) -> str:
        # KeyError would put the whole message in quotes.
        return BaseException.__str__(self)


def warn(message: str) -> None:
    """Issue a UserWarning that points at the line which called into the package."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__", "").partition(".")[0] == "bfs01":
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)
