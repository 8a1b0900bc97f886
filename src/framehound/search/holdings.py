"""What a library holds, kept ready between searches and brought up to date before each."""

import threading
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar
from urllib.parse import quote
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from framehound.descriptors.descriptor import Descriptor
from framehound.records.arrays import Floats, Integers, Mask
from framehound.records.queries import Filters
from framehound.records.scope import Scope
from framehound.search.columns import Column
from framehound.store import catalog
from framehound.store.database import Store
from framehound.store.descriptions import newer_values
from framehound.store.pieces import Fetch, Piece, caught_up

Value = TypeVar("Value")

_MOST_REMEMBERED = 32
_NO_FILTERS = Filters()


class _Memory:
    """The pieces last until something is erased; what is derived from them, until any change."""

    def __init__(self) -> None:
        self.lock = threading.RLock()
        self.revision: int | None = None
        self.erased: Integers = np.zeros(0, np.int64)
        self.pieces: dict[str, list[Piece]] = {}
        self.derived: dict[object, Any] = {}


_memories: WeakKeyDictionary[Store, _Memory] = WeakKeyDictionary()


def column(store: Store, descriptor: Descriptor) -> Column:
    """The current values of `descriptor`, those of erased segments perhaps among them."""
    name = f"{quote(descriptor.name, safe='')}-{descriptor.version}"
    fetch = partial(newer_values, store, descriptor)
    return _derived(store, name, lambda: Column(descriptor, _pieces(store, name, fetch)))


def selected(store: Store, filters: Filters = _NO_FILTERS) -> Integers:
    """The segments that pass `filters` and whose file was not deleted, oldest first."""

    def select() -> Integers:
        everything, entries = _catalog(store)
        return everything[_present(store, everything, entries) & _passing(store, filters, entries)]

    return _derived(store, filters, select)


def entries_of(store: Store, segments: Integers) -> NDArray[np.void]:
    """The catalog's `ENTRY` for each of `segments`."""
    everything, entries = _catalog(store)
    found: NDArray[np.void] = entries[
        np.searchsorted(everything, segments).clip(max=len(entries) - 1)
    ]
    return found


def segments_in(store: Store, scope: Scope) -> Integers:
    """The ids of the segments with a file in `scope`."""
    return selected(store, Filters(scope))


def cosines(store: Store, descriptor: Descriptor, queries: Floats) -> Floats:
    """`Column.cosines` with a column for each segment id."""
    last = selected(store).max(initial=0)
    return column(store, descriptor).cosines(np.arange(last + 1), queries)


def release(store: Store) -> None:
    """Let go of the cache's files, which Windows cannot delete while they are mapped."""
    _memories.pop(store, None)


def _derived(store: Store, key: object, derive: Callable[[], Value]) -> Value:
    memory = _memories.setdefault(store, _Memory())
    with memory.lock:
        if memory.revision != (revision := catalog.revision(store)):
            erased = catalog.erased_segments(store)
            if len(erased) != len(memory.erased):
                memory.pieces.clear()  # Or the rows of a forgotten file could be saved again.
            memory.revision, memory.erased, memory.derived = revision, erased, {}
        derived = memory.derived
        value: Value = derived.pop(key) if key in derived else derive()
        derived[key] = value
        if len(derived) > _MOST_REMEMBERED:
            del derived[next(iter(derived))]
        return value


def _pieces(store: Store, name: str, fetch: Fetch) -> list[Piece]:
    known = _memories.setdefault(store, _Memory()).pieces
    known[name] = caught_up(known.get(name, []), store.folder / "cache" / "columns" / name, fetch)
    return known[name]


def _catalog(store: Store) -> tuple[Integers, NDArray[np.void]]:
    def read() -> tuple[Integers, NDArray[np.void]]:
        pieces = _pieces(store, "segments", partial(catalog.newer_entries, store))
        segments = np.concatenate([np.zeros(0, np.int64), *(piece.segments for piece in pieces)])
        data = np.concatenate([np.zeros(0, np.uint8), *(piece.data for piece in pieces)])
        return segments, data.view(catalog.ENTRY)

    return _derived(store, "segments", read)


def _present(store: Store, everything: Integers, entries: NDArray[np.void]) -> Mask:
    erased = np.isin(everything, _memories.setdefault(store, _Memory()).erased)
    return ~(erased | np.isin(entries["content"], catalog.deleted_contents(store)))


def _passing(store: Store, filters: Filters, entries: NDArray[np.void]) -> Mask:
    passing = np.ones(len(entries), bool)
    if filters.scope != Scope():
        passing &= np.isin(entries["content"], catalog.contents_under(store, filters.scope))
    if filters.kinds:
        passing &= np.isin(entries["kind"], [catalog.KIND_CODES[kind] for kind in filters.kinds])
    if filters.min_duration is not None:
        passing &= entries["duration"] >= np.float32(filters.min_duration)
    if filters.max_duration is not None:
        passing &= entries["duration"] <= np.float32(filters.max_duration)
    return passing
