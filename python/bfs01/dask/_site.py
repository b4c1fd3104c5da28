"""Where an array is built, and where the checkpoint lies meanwhile."""

import re
import uuid
from pathlib import Path

from zarr.storage import LocalStore

from bfs01.dask._folder import MARKERS, Folder


class Beside:
    """A local array is built in a hidden folder, and renamed.

    What it replaces stays whole until then, and may even be the input. Each run has a folder of its
    own, so that tasks which outlive their caller can't write into the result of another query.
    """

    def __init__(self, final: Path) -> None:
        self._final = final

    def workplaces(self) -> list[Folder]:
        """Return the folders that runs have left."""
        ours = re.compile(rf"\.{re.escape(self._final.name)}\.[0-9a-f]{{8}}\.partial")
        return [self._at(name) for name in sorted(self._at("").names()) if ours.fullmatch(name)]

    def new_workplace(self) -> Folder:
        return self._at(f".{self._final.name}.{uuid.uuid4().hex[:8]}.partial")

    def draft(self, workplace: Folder) -> Folder:
        """Return the folder that the chunks are written to."""
        new = self._final.parent / workplace.path / "new"
        new.mkdir(parents=True, exist_ok=True)
        return Folder(LocalStore(new))

    def empty(self, draft: Folder) -> None:
        """Make room for the first chunk. Here there is nothing in its way."""

    def publish(self, workplace: Folder) -> None:
        new, old = (self._final.parent / workplace.path / name for name in ("new", "old"))
        for torn in list(new.rglob("*.partial")):  # Zarr's, from a process killed as it wrote.
            torn.unlink(missing_ok=True)
        (workplace / "old").clear()
        try:
            if self._final.exists():
                self._final.rename(old)
            new.rename(self._final)
        finally:
            if old.exists() and not self._final.exists():
                old.rename(self._final)

    def _at(self, name: str) -> Folder:
        return Folder(LocalStore(self._final.parent), name)


class InPlace:
    """Any other store can't rename, so the array is built where it will stay."""

    WORKPLACE = ".bfs01.partial"

    def __init__(self, final: Folder) -> None:
        self._final = final

    def workplaces(self) -> list[Folder]:
        return [self.new_workplace()] if self.WORKPLACE in self._final.names() else []

    def new_workplace(self) -> Folder:
        return self._final / self.WORKPLACE

    def draft(self, workplace: Folder) -> Folder:
        return self._final

    def empty(self, draft: Folder) -> None:
        doomed = [name for name in draft.files() if not name.startswith(f"{self.WORKPLACE}/")]
        for name in sorted(doomed, key=lambda name: name not in MARKERS):
            draft.delete(name)

    def publish(self, workplace: Folder) -> None:
        """The metadata has done that."""
