"""Numbers the nodes of a graph, whatever they are called."""

import contextlib
import difflib
import itertools
from collections.abc import Hashable, Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bfs01 import _core
from bfs01._errors import UnknownNodeError
from bfs01._foreign import as_numpy, is_missing, is_several, is_wrapper, listed, plain
from bfs01._numbers import Numbers, borrowable

Column = NDArray[np.integer[Any]] | list[Any]

# Past this many names, looking for a near one takes longer than an error should.
_MOST_NAMES_COMPARED = 100_000


class Names:
    """Any hashable names, numbered in the order given."""

    def __init__(self, names: Sequence[Hashable]) -> None:
        self.all: Any = names
        self._numbers: dict[Hashable, int] | None = None

    def number(self, name: Any) -> int:
        """Return the number of one node."""
        try:
            return self._table()[name if type(name) is str else plain(name)]
        except KeyError:
            raise self._unknown(name) from None

    def numbers(self, names: Column) -> Numbers:
        """Return the number of each node."""
        try:
            return np.fromiter(map(self._table().__getitem__, listed(names)), np.int64, len(names))
        except KeyError as missing:
            raise self._unknown(missing.args[0]) from None

    def named(self, numbers: Numbers) -> list[Any]:
        """Return the name of each number."""
        return [self.all[number] for number in numbers.tolist()]

    def _table(self) -> dict[Hashable, int]:
        if self._numbers is None:
            self._numbers = {name: number for number, name in enumerate(self.all)}
        return self._numbers

    def _near(self, name: Any) -> list[Any]:
        if str(name) in self._table():
            return [str(name)]
        if isinstance(name, str) and len(self.all) <= _MOST_NAMES_COMPARED:
            return difflib.get_close_matches(name, [n for n in self.all if isinstance(n, str)])
        return []

    def _unknown(self, name: Any) -> UnknownNodeError:
        message = f"the graph has no node {name!r}"
        if near := self._near(name):
            message += f"; did you mean {' or '.join(map(repr, near))}?"
        elif isinstance(name, Iterable) and not isinstance(name, str | bytes):
            message += "; several nodes must be a list or an array"
        return UnknownNodeError(message)


class FileNames(Names):
    """The names of a file, in which an accent is the same however it was stored."""

    def number(self, name: Any) -> int:
        return super().number(self._spelt(plain(name)))

    def numbers(self, names: Column) -> Numbers:
        return super().numbers(list(map(self._spelt, listed(names))))

    def _spelt(self, name: Any) -> Any:
        is_known = not isinstance(name, str) or name in self._table()
        return name if is_known else _core.canonical_name(name)


class IntegerNames(Names):
    """Integer names in ascending order, which need no table. `all` is a range or an array."""

    def __init__(self, names: range | Numbers) -> None:
        if isinstance(names, np.ndarray):
            names.flags.writeable = False
        self.all = names

    def number(self, name: Any) -> int:
        value = name if type(name) is int else _integer(plain(name))
        if value is not None:
            if isinstance(self.all, range):
                if value in self.all:
                    return value - self.all.start
            elif self.all[0] <= value <= self.all[-1]:
                number = int(self.all.searchsorted(value))
                if self.all[number] == value:
                    return number
        raise self._unknown(name)

    def numbers(self, names: Column) -> Numbers:
        if isinstance(names, list):
            return np.fromiter(map(self.number, names), np.int64, len(names))
        given = borrowable(names, np.int64)
        if isinstance(self.all, range):
            numbers = given - self.all.start if self.all.start else given
            # Seen as unsigned, a negative number is too large as well.
            unknown = numbers.view(np.uint64) >= len(self.all)
        else:
            numbers = self.all.searchsorted(given)
            unknown = self.all.take(numbers, mode="clip") != given
        if unknown.any():
            raise self._unknown(int(given[unknown.argmax()]))
        return numbers

    def named(self, numbers: Numbers) -> list[Any]:
        names = numbers + self.all.start if isinstance(self.all, range) else self.all[numbers]
        return list(names.tolist())

    def _near(self, name: Any) -> list[Any]:
        spells_one = isinstance(name, str) and name.isdecimal() and int(name) in self.all
        return [int(name)] if spells_one else []


def names_of(nodes: Any) -> Names:
    """Return the numbering in which `nodes` stand in the order given."""
    if isinstance(nodes, range) and nodes.step == 1:
        return IntegerNames(nodes)
    given = column(nodes)
    if isinstance(given, np.ndarray) and (given[1:] > given[:-1]).all():
        return _ascending(given.astype(np.int64))
    names = Names(tuple(listed(given)))
    for number, name in enumerate(names.all):
        if names.number(name) != number:
            raise ValueError(f"nodes holds {name!r} twice")
    return names


def number_names(**columns: Column) -> tuple[Names, list[NDArray[Any]]]:
    """Number the names in the columns: integers in ascending order, others as they first appear.

    Returns the numbering, and the columns as numbers.
    """
    arrays = [names for names in columns.values() if isinstance(names, np.ndarray)]
    if len(arrays) == len(columns):
        return _number_integers(arrays)

    lists = {label: listed(names) for label, names in columns.items()}
    by_row = itertools.chain.from_iterable(zip(*lists.values(), strict=True))
    names = Names(tuple(dict.fromkeys(by_row)))
    for name in filter(is_missing, names.all):
        for label, values in lists.items():
            for row in (row for row, value in enumerate(values) if value is name):
                raise ValueError(f"{label}[{row}] is {name!r}, which can't be a name")
    return names, [names.numbers(values) for values in lists.values()]


def column(names: Any) -> Column:
    """Return names as an array if they are all integers that fit int64, and else as a list."""
    if isinstance(names, str | bytes) or not (isinstance(names, Iterable) or is_several(names)):
        raise TypeError(f"expected a list or an array of names, not {names!r}")
    if is_several(names) and not isinstance(names, list):
        values = as_numpy(names)
        if np.ma.is_masked(values):
            raise ValueError("some of the names are masked: leave them out, with compressed()")
        if values.ndim == 1 and values.dtype.kind in "iuf":
            return _numeric_column(np.asarray(values))
    given = listed(names) if is_several(names) else list(names)
    kinds = set(map(type, given))
    if any(map(is_wrapper, kinds)):
        given = list(map(plain, given))
        kinds = set(map(type, given))
    if kinds <= {int}:
        with contextlib.suppress(OverflowError):
            return np.fromiter(given, np.int64, len(given))
    return given


def _numeric_column(names: NDArray[Any]) -> Column:
    if np.can_cast(names.dtype, np.int64):
        return names
    # numpy.loadtxt, for one, gives integers as floats.
    with np.errstate(invalid="ignore"):
        integers = names.astype(np.int64)
    return integers if (integers == names).all() else listed(names)


def _number_integers(columns: list[NDArray[Any]]) -> tuple[Names, list[NDArray[Any]]]:
    entries = sum(map(len, columns))
    if entries == 0:
        return IntegerNames(range(0)), [np.empty(0, np.int64) for _ in columns]
    lowest = min(int(names.min()) for names in columns)
    highest = max(int(names.max()) for names in columns)
    if lowest < 0 or highest > 4 * entries:
        distinct, numbers = np.unique(np.concatenate(columns), return_inverse=True)
        return _ascending(distinct.astype(np.int64)), np.split(numbers, len(columns))

    # Small enough for a table with a place for every id, which is far faster than sorting.
    present = np.zeros(highest + 1, np.bool_)
    for names in columns:
        present[names] = True
    if present.all():
        return IntegerNames(range(highest + 1)), columns
    rank = np.cumsum(present, dtype=np.uint32) - np.uint32(1)
    return _ascending(np.flatnonzero(present)), [rank[names] for names in columns]


def _ascending(names: Numbers) -> IntegerNames:
    if len(names) == 0:
        return IntegerNames(range(0))
    first, last = int(names[0]), int(names[-1])
    return IntegerNames(range(first, last + 1) if last - first + 1 == len(names) else names)


def _integer(name: Any) -> int | None:
    """Return the int that equals `name`, as a dict would find it."""
    try:
        return int(name) if int(name) == name else None
    except (TypeError, ValueError, OverflowError):
        return None
