"""Passages and their full-text index."""

import json
import os
import sqlite3
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from framehound.records.terms import terms_of
from framehound.records.words import SPOKEN_FIELDS, FileWords, Passage
from framehound.store.database import Store
from framehound.store.files import UNDER, under

Origin = Literal["file", "path", "sound", "user"]

# A phrase is followed this many terms into the next subtitles, over pauses of this many seconds.
_TERMS_AHEAD = 24
_LONGEST_PAUSE = 5.0


class Occurrence(NamedTuple):
    """A phrase in a passage. `start` is the phrase's own, where the passage knows it."""

    content: int
    field: str
    text: str
    start: float | None
    end: float | None


class KnownPath(NamedTuple):
    """A path of a content, and the stamp of the words that were last read there."""

    path: str
    content: int
    kind: str
    state: str
    stamp: bytes | None


def write_words(connection: sqlite3.Connection, content_id: int, words: FileWords) -> None:
    """Store what a newly read content says about itself."""
    add_passages(connection, content_id, "file", words.passages)
    _add_facts(connection, content_id, None, words)


def write_path_words(
    connection: sqlite3.Connection, known: KnownPath, stamp: bytes, words: FileWords
) -> None:
    """Replace the words that come from a path's name and sidecars."""
    path = os.fsencode(known.path)
    connection.execute("DELETE FROM passages WHERE path = ?", (path,))
    connection.execute("DELETE FROM facts WHERE path = ?", (path,))
    connection.execute("INSERT OR REPLACE INTO path_stamps VALUES (?, ?)", (path, stamp))
    add_passages(connection, known.content, "path", words.passages, path)
    _add_facts(connection, known.content, path, words)


def known_paths(
    store: Store, folders: Collection[str] | None = None, *, only_unread: bool = False
) -> list[KnownPath]:
    """The paths that have a content, in `folders` or anywhere; or those with unread words."""
    sql = (
        "SELECT path, content, kind, state, stamp FROM files"
        " JOIN contents ON contents.id = content LEFT JOIN path_stamps USING (path)"
        " WHERE (stamp IS NULL OR NOT ?)"
    )
    if folders is None:
        rows = store.read(sql, [only_unread])
    else:
        sql += f" AND {UNDER}"
        rows = [row for top in folders for row in store.read(sql, [only_unread, *under(top)])]
    return [KnownPath(os.fsdecode(path), *rest) for path, *rest in rows]


def add_passages(
    connection: sqlite3.Connection,
    content_id: int,
    origin: Origin,
    passages: Sequence[Passage],
    path: bytes | None = None,
) -> int:
    """Store and index passages, and say how many were new. Spoken ones come in their order."""
    rows = ((content_id, origin, path, *columns) for columns in _indexed(passages))
    return connection.executemany(
        "INSERT OR IGNORE INTO passages (content, origin, path, field, text, start_time, end_time,"
        " terms, own_terms, term_starts) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        rows,
    ).rowcount


def find_phrase(store: Store, terms: Sequence[str]) -> list[Occurrence]:
    """Each passage in which `terms`, from `terms_of`, start to occur in this order."""
    phrase = " ".join(terms)
    rows = store.read(
        "SELECT passages.* FROM passage_index JOIN passages ON id = passage_index.rowid"
        " WHERE passage_index MATCH ?",
        [f'"{phrase}"'],  # Terms hold no punctuation, so nothing can end the quotes.
    )
    positions = (f" {row['terms']} ".partition(f" {phrase} ")[0].count(" ") for row in rows)
    return [
        _occurrence(store, row, position, len(terms))
        for row, position in zip(rows, positions, strict=True)
        if position < row["own_terms"]
    ]


def count_contents(store: Store) -> int:
    return int(store.read("SELECT count(*) FROM contents")[0][0])


def scrub_text_index(connection: sqlite3.Connection) -> None:
    """Erase the terms of deleted passages, which FTS5 only marks as deleted."""
    connection.execute("INSERT INTO passage_index (passage_index) VALUES ('rebuild')")


def _occurrence(store: Store, row: sqlite3.Row, position: int, length: int) -> Occurrence:
    """The phrase at `position` of a passage, with the next passages if it runs on into them."""
    rows, missing = [row], position + length - row["own_terms"]
    if missing > 0:
        sql = "SELECT * FROM passages WHERE id > ? AND own_terms > 0 ORDER BY id LIMIT ?"
        for following in store.read(sql, [row["id"], missing]):
            if missing > 0:
                rows.append(following)
                missing -= following["own_terms"]
    start = json.loads(row["term_starts"])[position] if row["term_starts"] else row["start_time"]
    text = " ".join(each["text"] for each in rows)
    return Occurrence(row["content"], row["field"], text, start, rows[-1]["end_time"])


def _add_facts(
    connection: sqlite3.Connection, content_id: int, path: bytes | None, words: FileWords
) -> None:
    if words.taken or words.place:
        row = (content_id, path, words.taken, *(words.place or (None, None)))
        connection.execute("INSERT INTO facts VALUES (?, ?, ?, ?, ?)", row)


def _indexed(passages: Sequence[Passage]) -> Iterator[tuple[object, ...]]:
    terms = [terms_of(passage.text) for passage in passages]
    ahead: list[list[str]] = [[] for _ in passages]
    for later, earlier in pairwise(reversed(range(len(passages)))):
        if _runs_on(passages[earlier], passages[later]):
            ahead[earlier] = (terms[later] + ahead[later])[:_TERMS_AHEAD]
    for passage, own, following in zip(passages, terms, ahead, strict=True):
        starts = json.dumps(list(_term_starts(passage))) if passage.word_starts else None
        yield *passage[:4], " ".join(own + following), len(own), starts


def _runs_on(passage: Passage, following: Passage) -> bool:
    if passage.start is None or passage.end is None or following.start is None:
        return False
    spoken = passage.field in SPOKEN_FIELDS and passage.field == following.field
    return spoken and passage.start <= following.start <= passage.end + _LONGEST_PAUSE


def _term_starts(passage: Passage) -> Iterable[float]:
    for word, start in zip(passage.text.split(), passage.word_starts, strict=True):
        yield from [start] * len(terms_of(word))
