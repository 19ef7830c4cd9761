"""Words and numbers as people type them. A ValueError says what to write."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache
from typing import TypeVar

W = TypeVar("W", bound=str)

LONGEST_NAME = 100
FEET = r"ft\.?|feet|foot|'"

_PLAIN = str.maketrans({"−": "-", "–": "-", "⁄": "/", "’": "'", "′": "'"})
# Normalising would make a footnote's mark one more digit of the number before it.
_PLAIN_FIRST = str.maketrans({mark: f"^{digit}" for digit, mark in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹")})
_WHOLE = r"([+-]?) ?([0-9]{1,3}(?:,[0-9]{3}){1,4}|[0-9]{1,15})(?:\.0{1,2})?"


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown word: the likely mend, or nothing."""
    by_case = {name.casefold(): name for name in known}
    close = get_close_matches(word[:200].casefold(), by_case, n=1)
    return f": did you mean '{by_case[close[0]]}'?" if close else ""


@lru_cache(maxsize=1024)
def folded(word: str) -> str:
    """What two spellings of one key, word or name have in common.

    >>> folded(" Semi_Primes "), folded("Bandit  archer")
    ('semi-primes', 'bandit-archer')
    """
    return re.sub(r"[\s_-]+", "-", plain(word))


def plain(value: object) -> str:
    typed = unicodedata.normalize("NFKC", str(value).translate(_PLAIN_FIRST))
    return " ".join(typed.translate(_PLAIN).casefold().split())


def whole_number(value: object, least: int, most: int, unit: str = "") -> int:
    """`unit` is a pattern for what may follow the number."""
    match = re.fullmatch(rf"{_WHOLE} ?(?:{unit})?", plain(value))
    if match and least <= (found := int(match[1] + match[2].replace(",", ""))) <= most:
        return found
    raise ValueError(f"write a whole number from {least} to {most}")


def one_of(value: object, words: Iterable[W]) -> W:
    known = {folded(word): word for word in words}
    if (word := known.get(folded(str(value)))) is not None:
        return word
    mend = did_you_mean(str(value).strip(), known.values()).removeprefix(": ")
    raise ValueError(mend or f"write one of: {', '.join(known.values())}")


def text(value: object, longest: int = 5000) -> str:
    """Without its outer spaces, and with nothing that a terminal would obey."""
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise ValueError("write text in quotes")
    typed = unicodedata.normalize("NFC", str(value)).strip()
    if any(
        unicodedata.category(letter) in ("Cc", "Cs") and letter not in "\n\t" for letter in typed
    ):
        raise ValueError("take out the control characters")
    if len(typed) > longest:
        raise ValueError(f"write at most {longest} characters")
    return typed


def name(value: object) -> str:
    if not (typed := " ".join(text(value, LONGEST_NAME).split())):
        raise ValueError("write a name")
    return typed
