"""What a user typed, as words and phrases to look up."""

import re
from dataclasses import dataclass

from framehound.records.terms import terms_of

Phrase = tuple[str, ...]

_QUOTED = re.compile('["“”„«»]([^"“”„«»]*)["“”„«»]')
_FILLERS = frozenset(
    (term,)
    for term in terms_of(
        "a an and are as at be by for from in into is it its of on or that the this to was with"
    )
)


@dataclass(frozen=True)
class Keywords:
    """`quoted` phrases must occur. `loose` words should. `whole` is all of it, in order."""

    quoted: tuple[Phrase, ...]
    loose: tuple[Phrase, ...]
    whole: Phrase

    @classmethod
    def of(cls, text: str) -> "Keywords":
        """Only a pair of quotes means anything: AND, OR, * and the like are text."""
        quoted = _phrases(_QUOTED.findall(text))
        words = _phrases(_QUOTED.sub(" ", text).split())
        telling = tuple(word for word in words if word not in _FILLERS)
        return cls(quoted, telling if telling or quoted else words, tuple(terms_of(text)))

    @property
    def wanted(self) -> tuple[Phrase, ...]:
        return tuple(dict.fromkeys(self.quoted + self.loose))


def _phrases(texts: list[str]) -> tuple[Phrase, ...]:
    return tuple(dict.fromkeys(terms for text in texts if (terms := tuple(terms_of(text)))))
