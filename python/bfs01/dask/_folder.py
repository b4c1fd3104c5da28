"""A folder of any Zarr store, without `await`."""

import json
from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import Any

from zarr.abc.store import Store
from zarr.core.buffer import default_buffer_prototype
from zarr.core.sync import sync
from zarr.storage import LocalStore

# What makes a folder an array or a group, in versions 3 and 2 of the format.
MARKERS = ("zarr.json", ".zarray", ".zgroup")


@dataclass(frozen=True)
class Folder:
    store: Store
    path: str = ""

    def __truediv__(self, name: str) -> "Folder":
        return Folder(self.store, self._key(name))

    def __str__(self) -> str:
        root = self.store.root if isinstance(self.store, LocalStore) else self.store
        return f"{root}/{self.path}" if self.path else str(root)

    def names(self) -> set[str]:
        """Return the files and folders directly inside."""
        return sync(_collected(self.store.list_dir(self.path)))

    def files(self) -> set[str]:
        """Return the files at any depth."""
        prefix = self._key("")
        keys = sync(_collected(self.store.list_prefix(prefix)))
        return {key.removeprefix(prefix) for key in keys}

    def read(self, name: str) -> bytes | None:
        content = sync(self.store.get(self._key(name), default_buffer_prototype()))
        return None if content is None else content.to_bytes()

    def write(self, name: str, content: bytes) -> None:
        sync(self.store.set(self._key(name), default_buffer_prototype().buffer.from_bytes(content)))

    def delete(self, name: str) -> None:
        sync(self.store.delete(self._key(name)))

    def clear(self) -> None:
        sync(self.store.delete_dir(self.path))

    def node(self) -> str | None:
        """Return "array" or "group" if the folder is one."""
        names = self.names()
        if "zarr.json" in names:
            return "group" if self._json("zarr.json").get("node_type") == "group" else "array"
        return "group" if ".zgroup" in names else "array" if ".zarray" in names else None

    def attributes(self) -> dict[str, Any]:
        """Return an array's own attributes, which its group's summary may lag behind."""
        return dict(self._json("zarr.json").get("attributes") or self._json(".zattrs"))

    def copy_to(self, other: "Folder") -> None:
        """Copy an array so that it is none until it is whole."""
        for name in sorted(self.files(), key=lambda name: name in MARKERS):
            other.write(name, self.read(name) or b"")

    def _json(self, name: str) -> dict[str, Any]:
        try:
            return dict(json.loads(self.read(name) or "{}"))
        except (TypeError, ValueError):
            return {}

    def _key(self, name: str) -> str:
        return f"{self.path}/{name}" if self.path else name


async def _collected(names: AsyncIterator[str]) -> set[str]:
    return {name async for name in names}
