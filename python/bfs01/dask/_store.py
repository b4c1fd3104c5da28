"""Writes a Zarr array so that an interrupted run never passes for a finished one.

The chunks are written first and the metadata last: until then no reader sees an array at all.
A local store is also built in a folder beside its place and renamed, so what it replaces stays
whole until the end, and may even be the input.
"""

import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import zarr
from numpy.typing import NDArray
from zarr.abc.store import Store
from zarr.codecs import BloscCodec
from zarr.core.sync import sync
from zarr.storage import FsspecStore, LocalStore, MemoryStore, StorePath

from bfs01.dask._tiling import Box

_METADATA = ("zarr.json", ".zarray", ".zgroup")
# The folder of the chunks, which is all that an interrupted run leaves.
_CHUNKS = "c"
# Neighbouring distances share their high bits. Zarr's default would take longer than the search.
_COMPRESSOR = BloscCodec(cname="lz4", clevel=1, shuffle="bitshuffle")


@dataclass(frozen=True)
class Target:
    """An array that has no metadata in its store yet, as a worker sees it."""

    store: Store
    metadata: dict[str, Any]

    def write(self, box: Box, values: NDArray[Any]) -> None:
        if isinstance(self.store, LocalStore) and not self.store.root.is_dir():
            raise FileNotFoundError(
                f"this worker can't see {self.store.root}: the store must be on storage that "
                "all the workers share"
            )
        array = zarr.Array.from_dict(StorePath(self.store), self.metadata)
        # Otherwise Zarr reads each chunk through once more, to see whether it is all -1.
        array = array.with_config({"write_empty_chunks": True})
        array[box.top : box.bottom, box.left : box.right] = values


class Destination:
    """The place for the result, checked before any work is done."""

    def __init__(self, store: Any, *, overwrite: bool, shared: bool) -> None:
        self.name = f"bfs01-distances-{uuid.uuid4().hex}"
        self._store = _as_store(store)
        self._overwrite = overwrite
        if self._store.read_only:
            raise ValueError(f"{self._store} is read-only")
        if shared and isinstance(self._store, MemoryStore):
            raise ValueError("other processes can't write to a MemoryStore: give a path or a URL")
        self._check_free()

    @contextmanager
    def writing(self, **layout: Any) -> Iterator[Target]:
        """Yield the array to fill, and make it appear in the store if all goes well."""
        layout.update(fill_value=-1, compressors=_COMPRESSOR)
        metadata = zarr.create_array(MemoryStore(), **layout).metadata.to_dict()
        self._check_free()
        with self._emptied() as store:
            yield Target(store, metadata)
            zarr.create_array(store, **layout)

    def open(self) -> "zarr.Array[Any]":
        return zarr.open_array(self._store, mode="r")

    @contextmanager
    def _emptied(self) -> Iterator[Store]:
        if not isinstance(self._store, LocalStore):
            for key in _METADATA:
                sync(self._store.delete(key))
            sync(self._store.delete_dir(""))
            yield self._store
            return

        final = self._store.root
        scratch = final.with_name(f".{final.name}.{uuid.uuid4().hex[:8]}.partial")
        new, old = scratch / "new", scratch / "old"
        new.mkdir(parents=True)
        try:
            yield LocalStore(new)
            self._check_free()
            if final.exists():
                final.rename(old)
            new.rename(final)
        finally:
            if old.exists() and not final.exists():
                old.rename(final)
            shutil.rmtree(scratch, ignore_errors=True)

    def _check_free(self) -> None:
        if isinstance(self._store, LocalStore) and self._store.root.is_file():
            raise FileExistsError(f"{self._store.root} is a file, and a store is a folder")
        held = sync(_listing(self._store))
        if held and not self._overwrite:
            raise FileExistsError(f"{self._store} is not empty: pass overwrite=True to replace it")
        if held - {_CHUNKS} and held.isdisjoint(_METADATA):
            raise FileExistsError(f"{self._store} holds files that are no Zarr store: move them")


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


async def _listing(store: Store) -> set[str]:
    return {name async for name in store.list_dir("")}
