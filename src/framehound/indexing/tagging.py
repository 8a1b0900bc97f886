"""Adding and removing the user's keywords on files, shots and time ranges."""

import math
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from framehound.records.errors import UsageError
from framehound.records.terms import printable, terms_of
from framehound.records.words import Passage, Tag
from framehound.store.contents import content_by_id
from framehound.store.database import Store
from framehound.store.files import files_of
from framehound.store.tags import StoredTag, delete_tags, read_tags
from framehound.store.words import add_passages

_SLIVER_SECONDS = 0.25


class Target(NamedTuple):
    """A content, or a range of it in seconds."""

    content: int
    start: float | None = None
    end: float | None = None


def split_keywords(text: str) -> list[str]:
    """The keywords in a text, which commas or semicolons separate."""
    return [printable(part) for part in re.split("[,;]", text) if terms_of(part)]


def add_keywords(store: Store, targets: Iterable[Target], keywords: str | Iterable[str]) -> int:
    """Put each keyword on each target, and return how many were not there yet."""
    texts = _checked(keywords)
    return add_labels(
        store,
        [
            (target.content, Passage("tag", text, *target[1:]))
            for target in targets
            for text in texts
        ],
    )


def add_labels(store: Store, labels: Iterable[tuple[int, Passage]]) -> int:
    """Store (content, passage) pairs in one transaction, and return how many were new."""
    new = {_identity(content, passage): (content, passage) for content, passage in labels}
    for content in {content for content, _ in new}:
        for tag in read_tags(store, content):
            new.pop(_identity(content, tag.passage), None)
    with store.writing() as connection:
        return sum(
            add_passages(connection, content, "user", [passage])
            for content, passage in new.values()
        )


def remove_keywords(store: Store, targets: Iterable[Target], keywords: str | Iterable[str]) -> int:
    """Take keywords off the targets, and return how many were there.

    A keyword on a range that reaches beyond a target stays on the rest of that range.
    """
    unwanted = {text.casefold() for text in _checked(keywords)}
    removed = 0
    for target in targets:
        with store.writing() as connection:
            tags = [
                tag
                for tag in read_tags(store, target.content)
                if tag.passage.text.casefold() in unwanted and _lies_on(tag.passage, target)
            ]
            delete_tags(connection, tags)
            rests = [rest for tag in tags for rest in _outside(tag.passage, target)]
            add_passages(connection, target.content, "user", rests)
        removed += len(tags)
    return removed


def list_tags(store: Store, targets: Iterable[Target] | None = None) -> list[Tag]:
    """All tags, or those that apply to `targets`, by path and time. Deleted files count."""
    if targets is None:
        stored = read_tags(store)
    else:
        stored = [
            tag
            for target in targets
            for tag in read_tags(store, target.content)
            if tag.passage.start is None or _lies_on(tag.passage, target)
        ]
    tags = [_public(store, tag) for tag in dict.fromkeys(stored)]
    return sorted(tags, key=lambda tag: tag.path)


def _checked(keywords: str | Iterable[str]) -> list[str]:
    texts = split_keywords(keywords if isinstance(keywords, str) else ",".join(keywords))
    if not texts:
        raise UsageError("a keyword needs at least one letter or digit")
    return texts


def _identity(content: int, passage: Passage) -> tuple[int, Passage]:
    return content, passage._replace(text=passage.text.casefold())


def _lies_on(passage: Passage, target: Target) -> bool:
    if target.start is None or target.end is None:
        return True
    if passage.start is None or passage.end is None:
        return False
    return passage.start < target.end and target.start < passage.end


def _outside(passage: Passage, target: Target) -> Iterator[Passage]:
    """The parts of a range before and after `target`, unless they are slivers."""
    if passage.start is None or passage.end is None:
        return
    before, after = (passage.start, target.start or 0.0), (target.end or math.inf, passage.end)
    for start, end in (before, after):
        if end - start >= _SLIVER_SECONDS:
            yield passage._replace(start=start, end=end)


def _public(store: Store, tag: StoredTag) -> Tag:
    content = content_by_id(store, tag.content)
    assert content is not None
    file = min(files_of(store, tag.content), key=lambda file: (file.state != "online", file))
    field, text, start, end, _ = tag.passage
    return Tag(file.sighting.path, content.key, text, start, end, field)
