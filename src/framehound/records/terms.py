"""Text to the terms under which it is indexed and looked up."""

import re
import unicodedata

# Latin, Greek and Cyrillic accents; Hebrew and Arabic vowel points; emoji variation selectors.
# The marks of Indic scripts are vowels, and stay.
_ACCENTS = re.compile("[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\ufe00-\ufe0f]")
_LETTERS_WITHOUT_DECOMPOSITION = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
)
_UNSPACED_SCRIPTS = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "THAI", "LAO", "KHMER", "MYANMAR")
_TERM = re.compile(r"\d+|[^\d ]+")
_PLURAL = re.compile(r"(?:(?<=[sxz])es?|(?<=[cs]h)es?|(?<=[^siu])s)$")


class _Foldings(dict[int, str]):
    """A table for `str.translate` that works out each character when it first meets it."""

    def __missing__(self, code: int) -> str:
        decomposed = unicodedata.normalize("NFD", chr(code).casefold())
        plain = unicodedata.normalize("NFC", _ACCENTS.sub("", decomposed))
        self[code] = "".join(map(_spaced, plain.translate(_LETTERS_WITHOUT_DECOMPOSITION)))
        return self[code]


_FOLDINGS = _Foldings()


def terms_of(text: str) -> list[str]:
    """The words and numbers of `text`, without case, accents or English plural endings.

    In scripts that are written without spaces each character is a term, so a word is a phrase.

    >>> terms_of("Cafés in Zürich, IMG_0042")
    ['cafe', 'in', 'zurich', 'img', '0042']
    """
    return [_stem(term) for term in _TERM.findall(folded(text))]


def folded(text: str) -> str:
    """`text` without case or accents, and with spaces for its punctuation."""
    return unicodedata.normalize("NFKC", text).translate(_FOLDINGS)


def printable(text: str) -> str:
    """`text` on one line, without control characters or the stray bytes of a file name."""
    return " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", " ", text).split())


def _spaced(character: str) -> str:
    category = unicodedata.category(character)
    if category == "So" or unicodedata.name(character, "").startswith(_UNSPACED_SCRIPTS):
        return f" {character} "
    return character if category[0] in "LMN" else " "


def _stem(term: str) -> str:
    """The same for a singular and its plural: box and boxes, city and cities, horse and horses."""
    if len(term) <= 3:
        return term
    singular = _PLURAL.sub("", term)
    return singular[:-2] + "y" if len(singular) > 3 and singular.endswith("ie") else singular
