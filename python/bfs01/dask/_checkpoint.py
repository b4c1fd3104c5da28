"""What a run has found so far, kept so that another process can go on from there.

```text
run.json     {"format": 1, "run": a random id, "question": what was asked, "input": digests}
LOG/0, 1...  for each phase, the results of its tasks in the order in which they came
```

A log's file is zlib over little-endian int64: records, each after its length. Nothing is pickled,
as a store may be shared, and no file is rewritten, so a kill can spoil the last one at worst.
"""

import hashlib
import json
import time
import uuid
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from bfs01._numbers import Numbers
from bfs01.dask._folder import Folder

# Raise this when a record, a digest or the meaning of a log changes.
FORMAT = 1
_HEADER = "run.json"
# The most work that a kill loses, beside the tasks that were running.
_SAVE_SECONDS = 2.0
_START_OVER = "leave resume=True out to start over"

Facts = dict[str, Any]


class Checkpoint:
    def __init__(self, folder: Folder, header: Facts) -> None:
        self.folder = folder
        self._header = header

    @classmethod
    def start(cls, folder: Folder, question: Facts, digests: Facts) -> "Checkpoint":
        header = {"format": FORMAT, "run": uuid.uuid4().hex, "question": question, "input": digests}
        folder.write(_HEADER, json.dumps(header).encode())
        return cls(folder, header)

    @classmethod
    def find(cls, folder: Folder) -> "Checkpoint | None":
        """Return the checkpoint in `folder`. A run that was killed as it began has left none."""
        try:
            header = json.loads(folder.read(_HEADER) or "")
        except ValueError:
            return None
        return cls(folder, header) if isinstance(header, dict) else None

    @staticmethod
    def discard(folder: Folder) -> None:
        folder.delete(_HEADER)  # First, so that what a kill leaves is no checkpoint.
        folder.clear()

    def check_question(self, question: Facts) -> None:
        if (found := self._header.get("format")) != FORMAT:
            raise ValueError(
                f"the checkpoint in {self.folder} has format {found!r}, and this version of bfs01 "
                f"reads {FORMAT}: resume with the version that wrote it, or {_START_OVER}"
            )
        for name, now in question.items():
            if (then := self._header.get("question", {}).get(name)) != now:
                raise ValueError(
                    f"the checkpoint in {self.folder} is of another query, whose {name} was "
                    f"{then!r} and not {now!r}: repeat that call, or {_START_OVER}"
                )

    def check_input(self, digests: Facts) -> None:
        then = self._header.get("input", {})
        if changed := [name for name, now in digests.items() if then.get(name) != now]:
            raise ValueError(
                f"the checkpoint in {self.folder} is of another input, with other "
                f"{' and '.join(changed)}: repeat that call, or {_START_OVER}"
            )

    def check_still_ours(self) -> None:
        found = Checkpoint.find(self.folder)
        if found is None or found._header != self._header:
            raise RuntimeError(
                f"{self.folder} was removed during this run, perhaps by another run to the same "
                "store: a store takes one at a time"
            )

    @contextmanager
    def log(self, name: str) -> Iterator["Log"]:
        """Yield the log of one phase, and save it however that ends."""
        log = Log(self.folder / name)
        try:
            yield log
        finally:
            log.save()


class Log:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._files = 0
        self._unsaved: list[Numbers] = []
        self._saved_at = time.monotonic()

    def replay(self) -> Iterator[Numbers]:
        """Yield the records of earlier runs, up to any damage. This comes before `append`."""
        while (numbers := self._read(self._files)) is not None:
            self._files += 1
            while len(numbers):
                record, numbers = np.split(numbers[1:], numbers[:1])
                yield record
        # Files past a damaged one would not follow from what is now written in its place.
        for name in self._folder.names() - set(map(str, range(self._files))):
            self._folder.delete(name)

    def append(self, record: Numbers) -> None:
        self._unsaved.append(np.concatenate([[len(record)], record]))
        if time.monotonic() - self._saved_at >= _SAVE_SECONDS:
            self.save()

    def save(self) -> None:
        if self._unsaved:
            content = np.concatenate(self._unsaved).astype("<i8").tobytes()
            self._folder.write(str(self._files), zlib.compress(content, 1))
            self._unsaved, self._files = [], self._files + 1
        self._saved_at = time.monotonic()

    def _read(self, number: int) -> Numbers | None:
        try:
            return np.frombuffer(zlib.decompress(self._folder.read(str(number)) or b""), "<i8")
        except zlib.error:
            return None


def fingerprint(question: Facts, digests: Facts) -> str:
    """Return what a finished result is known by."""
    return hashlib.sha256(json.dumps([question, digests], sort_keys=True).encode()).hexdigest()
