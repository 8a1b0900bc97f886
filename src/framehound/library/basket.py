"""The basket: ranges and pictures that were collected for an export."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache, partial
from typing import TYPE_CHECKING

from framehound.library.viewing import Viewing
from framehound.records.basket import BasketItem
from framehound.records.errors import UsageError
from framehound.records.viewing import UnknownIdError
from framehound.store import basket
from framehound.store.contents import content_by_id, timeline_of
from framehound.store.files import places

if TYPE_CHECKING:
    from framehound.indexing.tag_targets import Moment
    from framehound.records.timeline import Timeline


class Basket(Viewing):
    def basket(self) -> list[BasketItem]:
        """The items in their order, ready for `export`. Those of deleted files are left out."""
        timeline = cache(partial(timeline_of, self._store))
        items = []
        for number, entry in basket.read_entries(self._store).items():
            known = content_by_id(self._store, entry.content)
            if known and (found := places(self._store, known.id)):
                item = BasketItem(number, found[0].path, known.key, found[0].offline, entry.page)
                is_video = known.kind == "video"
                items.append(_timed(item, entry, timeline(known.id)) if is_video else item)
        return items

    def add_to_basket(
        self, content: str, start: "Moment" = None, end: "Moment" = None, page: int | None = None
    ) -> BasketItem:
        """Append a whole file, the shot that shows at `start`, or the range up to `end`.

        Times are seconds or timecodes. What is in the basket already is not added again.
        """
        from framehound.indexing.tag_targets import range_target

        known = self._content(content)
        self._places(known)  # A deleted file cannot be collected.
        has_pages = known.kind == "picture" and known.frames > 1
        page = self._frame(known, page or 0) if has_pages else None
        entry = basket.Entry(*range_target(self._store, known.id, start, end), page)
        return self._basket_item(basket.add_entry(self._store, entry))

    def trim_in_basket(self, item: int, start: "Moment" = None, end: "Moment" = None) -> BasketItem:
        """Move an item's in point, its out point, or both."""
        from framehound.indexing.tag_targets import range_target

        before = self._basket_item(item)
        if before.start is None:
            raise UsageError("a picture has no in and out points")
        start, end = before.start if start is None else start, before.end if end is None else end
        target = range_target(self._store, self._content(before.content).id, start, end)
        basket.set_range(self._store, item, target.start, target.end)
        return self._basket_item(item)

    def move_in_basket(self, item: int, position: int) -> None:
        """Put an item at that place in the order, counted from 0."""
        self._basket_item(item)
        shown = [other.id for other in self.basket() if other.id != item]
        shown.insert(max(position, 0), item)
        basket.set_order(self._store, shown)

    def remove_from_basket(self, items: Iterable[int] | None = None) -> None:
        """Take out the items with these ids, or else all."""
        held = set(basket.read_entries(self._store))
        basket.delete_entries(self._store, list(held if items is None else held & set(items)))

    def _basket_item(self, item: int) -> BasketItem:
        found = next((each for each in self.basket() if each.id == item), None)
        if found is None:
            raise UnknownIdError(f"the basket holds no item {item}")
        return found


def _timed(item: BasketItem, entry: basket.Entry, timeline: "Timeline") -> BasketItem:
    """With the frames of its range, as far as the video has them: an edit may have shortened it."""
    from framehound.media.timing import frame_at, time_of, timecode_of

    first, end = frame_at(timeline, entry.start or 0), len(timeline)
    if entry.end is not None and entry.end < time_of(timeline, end):
        end = max(first + 1, frame_at(timeline, entry.end))
    return replace(
        item,
        start=time_of(timeline, first),
        end=time_of(timeline, end),
        start_frame=first,
        end_frame=end,
        start_timecode=timecode_of(timeline, first),
        end_timecode=timecode_of(timeline, end),
    )
