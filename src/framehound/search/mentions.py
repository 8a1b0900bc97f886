"""Full-text search: the segments and moments in which a query's words occur."""

import math
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from framehound.records.words import SPOKEN_FIELDS, Mention
from framehound.search.keywords import Keywords, Phrase
from framehound.search.ranges import shot_at, shots_in
from framehound.store.database import Store
from framehound.store.shot_times import ShotTime, shot_times
from framehound.store.words import count_contents, find_phrase

# A mention that has all the words scores at least this, and any other scores less.
COMPLETE = 0.7

_IN_ORDER_BONUS = 0.15
_FIELD_BONUS = {"tag": 0.15, "keyword": 0.12, "title": 0.12, "name": 0.1}
_FIELD_BONUS |= dict.fromkeys(("folder", "camera", "lens", "copyright"), 0.03)
_OTHER_FIELD_BONUS = 0.08
# Words count as said together within this many seconds, plus half a second for each term.
_TOGETHER = 5.0
_LONGEST_REASON = 160


class _Find(NamedTuple):
    """One of the query's phrases in a passage, which runs from `start` to `end` if it is timed."""

    phrase: Phrase
    field: str
    text: str
    start: float
    end: float

    @property
    def is_timed(self) -> bool:
        return self.end != math.inf

    @property
    def is_spoken(self) -> bool:
        return self.is_timed and self.field in SPOKEN_FIELDS

    def is_part_of(self, other: "_Find") -> bool:
        return self.field == other.field and self.text != other.text and self.text in other.text


class _Scorer:
    """Scores what is found in one place. A rare word counts for more than a common one."""

    def __init__(self, keywords: Keywords, weights: dict[Phrase, float]) -> None:
        self._keywords = keywords
        self._weights = weights

    def accepts(self, finds: Iterable[_Find]) -> bool:
        """Whether they hold every quoted phrase, and most of the query's weight."""
        phrases = {find.phrase for find in finds}
        return phrases.issuperset(self._keywords.quoted) and self._coverage(phrases) > 0.5

    def score(self, finds: Sequence[_Find]) -> float:
        phrases = {find.phrase for find in finds}
        if not phrases.issuperset(self._weights):
            return COMPLETE * self._coverage(phrases)
        field_bonus = max(_FIELD_BONUS.get(find.field, _OTHER_FIELD_BONUS) for find in finds)
        return COMPLETE + field_bonus + _IN_ORDER_BONUS * (self._keywords.whole in phrases)

    def _coverage(self, phrases: set[Phrase]) -> float:
        found = sum(weight for phrase, weight in self._weights.items() if phrase in phrases)
        return found / sum(self._weights.values())


def find_mentions(store: Store, words: str) -> list[Mention]:
    """Where all or most of `words` occur, best first.

    The words may come from several places: a folder's name, a shot's tag and its subtitles.
    """
    keywords = Keywords.of(words)
    if not keywords.wanted:
        return []
    finds, weights = _look_up(store, keywords)
    scorer = _Scorer(keywords, weights)
    together = _TOGETHER + len(keywords.whole) / 2
    promising = [content for content, found in finds.items() if scorer.accepts(found)]
    mentions = [
        mention
        for content, shots in shot_times(store, promising).items()
        for mention in _mentions_in(content, finds[content], shots, scorer, together)
    ]
    return sorted(mentions, key=lambda mention: -mention.score)


def _look_up(
    store: Store, keywords: Keywords
) -> tuple[dict[int, list[_Find]], dict[Phrase, float]]:
    """The finds in each content, and each wanted phrase's inverse document frequency."""
    finds = defaultdict(list)
    weights = {}
    total = count_contents(store)
    for phrase in dict.fromkeys((keywords.whole, *keywords.wanted)):
        occurrences = find_phrase(store, phrase)
        for content, field, text, start, end in occurrences:
            times = (0.0, math.inf) if start is None or end is None else (start, end)
            finds[content].append(_Find(phrase, field, text, *times))
        if phrase in keywords.wanted:
            holders = len({occurrence.content for occurrence in occurrences})
            weights[phrase] = math.log(2 + total / max(holders, 1))
    return finds, weights


def _mentions_in(
    content: int, finds: list[_Find], shots: list[ShotTime], scorer: _Scorer, together: float
) -> Iterator[Mention]:
    """A content's mentions: at the moments when words are said, then in its other shots."""
    labels = _labels_by_shot([find for find in finds if not find.is_spoken], shots)
    spoken = sorted((f for f in finds if f.is_spoken), key=lambda find: find.start)
    moments = list(_moments(spoken, shots, labels, scorer, together))
    yield from moments
    with_moment = {mention.segment for mention in moments}
    for shot, found in labels.items():
        if shot.segment not in with_moment and scorer.accepts(found):
            yield _labeled_shot(content, shot, found, scorer.score(found))


def _labels_by_shot(labels: list[_Find], shots: list[ShotTime]) -> dict[ShotTime, list[_Find]]:
    by_shot = defaultdict(list)
    for label in labels:
        for shot in shots_in(shots, label.start, label.end) if label.is_timed else shots:
            by_shot[shot].append(label)
    return by_shot


def _labeled_shot(content: int, shot: ShotTime, labels: list[_Find], score: float) -> Mention:
    ranges = [label for label in labels if label.is_timed]
    if ranges:
        start, end = max(ranges[0].start, shot.start), min(ranges[0].end, shot.end)
        return Mention(shot.segment, score, start, end, _reasons(labels))
    return Mention(shot.segment, score, None, None, _reasons(labels), content)


def _moments(
    spoken: list[_Find],
    shots: list[ShotTime],
    labels: dict[ShotTime, list[_Find]],
    scorer: _Scorer,
    together: float,
) -> Iterator[Mention]:
    """The best and tightest runs of spoken finds. No find serves two of them, so words that are
    both subtitled and transcribed are found once.
    """
    starts = [find.start for find in spoken]
    candidates = []
    for start in dict.fromkeys(starts):
        shot = shot_at(shots, start)
        near = spoken[bisect_left(starts, start) : bisect_right(starts, start + together)]
        said = list({find.phrase: find for find in reversed(near)}.values())[::-1]
        if shot and scorer.accepts(found := said + labels.get(shot, [])):
            end = max(find.end for find in said)
            mention = Mention(shot.segment, scorer.score(found), start, end, _reasons(found))
            run = {*said, *(find for find in near if find.start < end)}
            candidates.append((mention, run, max(find.start for find in said) - start))
    used: set[_Find] = set()
    for mention, run, _ in sorted(candidates, key=lambda entry: (-entry[0].score, entry[2])):
        if used.isdisjoint(run):
            used |= run
            yield mention


def _reasons(finds: list[_Find]) -> tuple[str, ...]:
    """One passage for each phrase, in the order in which they are said."""
    telling = {find.phrase: find for find in reversed(finds)}.values()
    whole = [a for a in telling if not any(a.is_part_of(b) for b in telling)]
    in_order = sorted(whole, key=lambda find: find.start)
    return tuple(dict.fromkeys(f"{find.field}: {_shortened(find.text)}" for find in in_order))


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_REASON else text[: _LONGEST_REASON - 1] + "…"
