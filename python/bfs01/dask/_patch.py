"""One chunk of the input, checked, and what the caller's process learns from reading it."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bfs01._grid import pack_ready
from bfs01._numbers import Costs, Mask
from bfs01.dask._tiling import Box, Chunk, Tiling

Labels = NDArray[np.int32]
Reader = Callable[[Box, Any], tuple[Mask | None, Labels | None]]
"""Turns a chunk of a layer into the mask of some ends and, if they have any, their labels."""


@dataclass(frozen=True)
class Patch:
    """A part of the raster. A mask that would be all false is None."""

    box: Box
    costs: Costs
    blocked: Mask | None
    sources: Mask | None
    targets: Mask | None
    labels: Labels | None = None
    """What `nearest` calls each source, in row-major order."""
    freed: int = 0
    """How many non-zero costs the scale made free."""

    def digests(self) -> dict[str, bytes]:
        return {
            "costs": _digest(self.costs),
            "blocked cells": _digest(self.blocked),
            "sources": _digest(self.sources, self.labels),
            "targets": _digest(self.targets),
        }

    def copy_of(self, box: Box) -> "Patch":
        part = box.within(self.box)
        blocked, sources, targets = (
            None if mask is None else _unless_empty(mask[part].copy())
            for mask in (self.blocked, self.sources, self.targets)
        )
        labels = None
        if sources is not None and self.sources is not None and self.labels is not None:
            inside = np.zeros(self.box.shape, np.bool_)
            inside[part] = True
            labels = self.labels[inside[self.sources]]
        return Patch(box, self.costs[part].copy(), blocked, sources, targets, labels)


@dataclass(frozen=True)
class Survey:
    has_sources: bool
    has_targets: bool
    has_open_targets: bool
    all_blocked: bool
    freed: int
    digests: dict[str, bytes]
    """Of each layer, by which a checkpoint knows its input."""
    rims: dict[Chunk, Patch]
    """The part of this chunk that each neighbour's window covers."""


def load(
    box: Box,
    scale: float | None,
    read_sources: Reader,
    read_targets: Reader,
    costs: Any,
    blocked: Any,
    sources: Any,
    targets: Any,
) -> Patch:
    """Check one chunk of the user's arrays."""
    if np.shape(costs) != box.shape:
        raise ValueError(f"a chunk has shape {np.shape(costs)}, but claims {box.shape}")
    values, closed, freed = pack_ready(costs, blocked, scale=scale, origin=box.corner)
    sources, labels = read_sources(box, sources)
    targets, _ = read_targets(box, targets)
    closed, sources, targets = map(_unless_empty, (closed, sources, targets))
    return Patch(box, values, closed, sources, targets, labels, freed)


def survey(tiling: Tiling, chunk: Chunk, patch: Patch) -> Survey:
    blocked, sources, targets = patch.blocked, patch.sources, patch.targets
    if sources is not None and blocked is not None:
        for cell in np.argwhere(sources & blocked)[:1] + patch.box.corner:
            raise ValueError(f"the source {tuple(cell.tolist())} is blocked")
    return Survey(
        has_sources=sources is not None,
        has_targets=targets is not None,
        has_open_targets=targets is not None and (blocked is None or not blocked[targets].all()),
        all_blocked=blocked is not None and bool(blocked.all()),
        freed=patch.freed,
        digests=patch.digests(),
        rims={other: patch.copy_of(box) for other, box in tiling.rims(chunk).items()},
    )


def joined(box: Box, patches: list[Patch]) -> Patch:
    """Return `patches`, which cover `box`, as one without labels."""

    def paste(name: str) -> Any:
        layers = {patch.box: getattr(patch, name) for patch in patches}
        given = {part: layer for part, layer in layers.items() if layer is not None}
        if not given:
            return None
        whole = np.zeros(box.shape, np.result_type(*given.values()))
        for part, layer in given.items():
            whole[part.within(box)] = layer
        return whole

    return Patch(box, paste("costs"), paste("blocked"), paste("sources"), paste("targets"))


def _unless_empty(mask: Mask | None) -> Mask | None:
    return mask if mask is not None and mask.any() else None


def _digest(*layers: NDArray[Any] | None) -> bytes:
    digest = hashlib.sha256()
    for layer in layers:
        if layer is not None:
            digest.update(np.packbits(layer).data if layer.dtype == np.bool_ else layer.data)
    return digest.digest()
