"""Writes a Zarr array so that an interrupted run never passes for a finished one.

The chunks are written first and the metadata last: until then no reader sees an array at all.
"""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import zarr
from numpy.typing import NDArray
from zarr.abc.store import Store
from zarr.codecs import BloscCodec
from zarr.storage import FsspecStore, LocalStore, MemoryStore, StorePath

from bfs01.dask._checkpoint import Checkpoint, Facts
from bfs01.dask._folder import Folder
from bfs01.dask._group import Group
from bfs01.dask._raster import Raster
from bfs01.dask._site import Beside, InPlace
from bfs01.dask._tiling import Box, Chunk

# All that an interrupted run leaves of an array, in version 3 of the format and in version 2.
_UNFINISHED = {3: re.compile("c"), 2: re.compile(r"\d+(\.\d+)*|\.zattrs")}
# Neighbouring distances share their high bits. Zarr's default would take longer than the search.
_COMPRESSORS = {
    3: BloscCodec(cname="lz4", clevel=1, shuffle="bitshuffle"),
    2: {"id": "blosc", "cname": "lz4", "clevel": 1, "shuffle": 2},
}


@dataclass(frozen=True)
class Target:
    """An array that has no metadata in its store yet, as a worker sees it."""

    folder: Folder
    metadata: dict[str, Any]

    def write(self, box: Box, values: NDArray[Any]) -> None:
        store = self.folder.store
        if isinstance(store, LocalStore) and not store.root.is_dir():
            raise FileNotFoundError(
                f"this worker can't see {store.root}: the store must be on storage that "
                "all the workers share"
            )
        # Otherwise Zarr reads each chunk through once more, to see whether it is all -1.
        array = self._array().with_config({"write_empty_chunks": True})
        array[box.top : box.bottom, box.left : box.right] = values

    def held(self, chunks: list[Chunk]) -> set[Chunk]:
        """Return those of `chunks` that are in the store."""
        files, key = self.folder.files(), self._array().metadata.encode_chunk_key
        return {chunk for chunk in chunks if key(chunk) in files}

    def _array(self) -> "zarr.Array[Any]":
        return zarr.Array.from_dict(StorePath(self.folder.store, self.folder.path), self.metadata)


class Destination:
    """The place for the result and for the checkpoint, checked before any work is done."""

    def __init__(
        self, store: Any, raster: Raster, variable: str | None, *, overwrite: bool, resume: bool
    ) -> None:
        root = Folder(_as_store(store))
        _check_writable(root.store)
        self.resume = resume
        self.in_memory = isinstance(root.store, MemoryStore)
        self.group = None if variable is None else Group(root, variable, raster)
        self._overwrite = overwrite
        self._format = 3 if self.group is None else self.group.zarr_format
        self._array = root if variable is None else root / variable
        self._site: Beside | InPlace = InPlace(self._array)
        if isinstance(root.store, LocalStore):
            _check_no_file(root.store.root / self._array.path)
            self._site = Beside(root.store.root / self._array.path)
        self.earlier = next(filter(None, map(Checkpoint.find, self._site.workplaces())), None)
        # Whether a finished result is the one asked for shows only once the input is read.
        if not (resume and self.fingerprint()):
            self.check_free()

    def fingerprint(self) -> str | None:
        """Return that of the finished result in the store, if there is one."""
        ours = self._array.attributes().get("bfs01") if self._array.node() == "array" else None
        return ours.get("fingerprint") if isinstance(ours, dict) else None

    def check_free(self) -> None:
        array, node = self._array, self._array.node()
        held = array.names() - {InPlace.WORKPLACE}
        if node == "group":
            cure = "choose another name" if self.group else "pass variable= to write into it"
            raise FileExistsError(f"{array} is a Zarr group, which is never replaced: {cure}")
        if node is None and not all(map(_UNFINISHED[self._format].fullmatch, held)):
            raise FileExistsError(f"{array} holds files that are no Zarr store: move them")
        is_ours = node is None and self.resume and self.earlier is not None
        if held and not (self._overwrite or is_ours):
            state = "holds the result of another input or query" if self.resume else "is not empty"
            raise FileExistsError(f"{array} {state}: pass overwrite=True to replace it")

    def start(self, question: Facts, digests: Facts) -> Checkpoint:
        """Replace the checkpoints of earlier runs by a new one."""
        self._discard_checkpoints()
        return Checkpoint.start(self._site.new_workplace(), question, digests)

    @contextmanager
    def writing(self, checkpoint: Checkpoint, *, afresh: bool, **layout: Any) -> Iterator[Target]:
        """Yield the array to fill, and make it appear in the store if all goes well."""
        if self.group is not None:
            layout.pop("dimension_names", None)
            layout.update(self.group.layout(layout["attributes"]), zarr_format=self._format)
        layout.update(fill_value=-1, compressors=_COMPRESSORS[self._format])
        blank = Folder(MemoryStore())
        metadata = zarr.create_array(blank.store, **layout).metadata.to_dict()
        self._check_unchanged(checkpoint, free=afresh)
        draft = self._site.draft(checkpoint.folder)
        if afresh:
            self._site.empty(draft)
        yield Target(draft, metadata)
        self._check_unchanged(checkpoint, free=draft != self._array)
        if self.group is not None:
            self.group.prepare()
        blank.copy_to(draft)
        self._site.publish(checkpoint.folder)

    def finish(self) -> None:
        """Do what is left once the array is in place. It may be done twice."""
        if self.group is not None:
            self.group.refresh()
        self._discard_checkpoints()

    def open(self) -> "zarr.Array[Any]":
        return zarr.open_array(self._array.store, path=self._array.path, mode="r")

    def _check_unchanged(self, checkpoint: Checkpoint, *, free: bool) -> None:
        """A run is long enough for someone else to have come by."""
        checkpoint.check_still_ours()
        if self.group is not None:
            self.group.check()
        if free:
            self.check_free()

    def _discard_checkpoints(self) -> None:
        for workplace in self._site.workplaces():
            Checkpoint.discard(workplace)


def _as_store(store: Any) -> Store:
    if isinstance(store, str) and "://" in store and not store.startswith("file://"):
        return FsspecStore.from_url(store)
    # Workers may have another working directory.
    if isinstance(store, LocalStore):
        return LocalStore(store.root.resolve(), read_only=store.read_only)
    if isinstance(store, str | os.PathLike):
        return LocalStore(Path(os.fspath(store).removeprefix("file://")).expanduser().resolve())
    if isinstance(store, Store):
        return store
    raise TypeError(f"store must be a path, a URL or a Zarr store, not {type(store).__name__}")


def _check_writable(store: Store) -> None:
    if not (store.supports_deletes and store.supports_listing):
        raise ValueError(
            f"a {type(store).__name__} can't take the result, as a run must list, replace and "
            "delete its files: write to a folder or a URL, and copy or zip that afterwards"
        )
    if store.read_only:
        raise ValueError(f"{store} is read-only")
    if isinstance(store, LocalStore):
        _check_no_file(store.root)


def _check_no_file(path: Path) -> None:
    if path.is_file():
        raise FileExistsError(f"{path} is a file, and a store is a folder")
