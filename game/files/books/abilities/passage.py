"""A book's words about one ability, and which of them have been read."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate

LONGEST_PASSAGE = 4000
"""Patterns are tried on no more than this."""

_PLAIN = str.maketrans({"−": "-", "–": "-", "’": "'", "′": "'", "×": "x"})
_FULL_STOP = re.compile(r"(?<!\bvs\.)(?<!\bi\.e\.)(?<=[.!?]) (?=[A-Z(*])|\n")
_NUMBERS = r"\b\d+d\d|\bdc (?:is )?\d|(?<![\w)])[+-]\d|\d%"
_CAVEATS = re.compile(
    rf"{_NUMBERS}|\b(?:unless|until|instead|nonlethal|free action|temporary|in addition|also"
    r"|except(?!ional)|other than|as (?:though|if) by|must|cannot|can't|immun|for those with)"
)
_RULES = re.compile(
    rf"{_CAVEATS.pattern}|\b(?:can|may|if|only|gains?|takes?|deals?|loses?|saves?|saving"
    r"|checks?|bonus|penalty|automatically|rounds?|damage|dies)\b"
)
_ASIDES = re.compile(
    r"^(?:the|these|all) (?:save |check )?dcs? .{0,60}\bbased|equivalent of an? \w+-? ?level"
    r"|modifier for grapple checks|does not use this ability unless"
    r"|^this (?:is|ability is) an? [\w ,-]{0,60} effect\.$|racial bonus on grapple|^skills:"
    # The referee has none of these cures, and keeps no time between fights.
    r"|^an? [\w ]{0,30}(?:poison|disease|curse)[\w ]{0,20} spell (?:removes|rids)|countersong"
    r"|resistant to poison|\b(?:regrows?|reattach\w*)\b"
    r"|\b(?:rises|arise|rise) as\b|retains none of|abilities they had|not under the control"
)


@lru_cache(maxsize=1024)
def plain(text: str) -> str:
    """In lower case, with one kind of dash, space and foot."""
    text = " ".join(text.translate(_PLAIN).casefold().split())
    return re.sub(r"(?<=\d)(?:[ -]?(?:feet|foot|ft)\b\.?|')", " ft", text)


def sentences(text: str) -> list[str]:
    lines = "\n".join(" ".join(line.split()) for line in text.splitlines())
    return [each for each in _FULL_STOP.split(lines) if each]


class Passage:
    """Patterns match within one sentence, as `plain` gives it. What they take counts as read."""

    def __init__(self, text: str, supposed: str = "") -> None:
        """`supposed` is our own wording of the usual rule, for what the book leaves out."""
        lines = [sentences(line) for line in text[:LONGEST_PASSAGE].splitlines()]
        self._printed = [each for line in lines for each in line]
        self._openings = set(accumulate(map(len, lines)))
        self._set_aside: set[int] = set()
        self.sentences = [plain(each) for each in (*self._printed, *sentences(supposed))]
        self._left = list(self.sentences)
        self._beyond = text[LONGEST_PASSAGE:]

    def has(self, pattern: str) -> re.Match[str] | None:
        return next(filter(None, (re.search(pattern, each) for each in self.sentences)), None)

    def place(self, pattern: str) -> tuple[int, int]:
        """Of its first match, which there must be."""
        found = self.has(pattern)
        assert found is not None
        return self.sentences.index(found.string), found.start()

    def is_untouched_after(self, pattern: str) -> bool:
        """Whether nothing has been taken from the rest of the first sentence with a match."""
        if not (found := self.has(pattern)):
            return False
        start = found.end() - 1
        return self._left[self.sentences.index(found.string)][start:] == found.string[start:]

    def take(self, pattern: str) -> re.Match[str] | None:
        return next(self._taking(pattern), None)

    def take_all(self, pattern: str) -> list[re.Match[str]]:
        return list(self._taking(pattern))

    def take_new(self, pattern: str) -> re.Match[str] | None:
        """The first that nothing has taken yet."""
        return next(self._taking(pattern, self._left), None)

    def pass_over(self, pattern: str) -> None:
        """Takes whole sentences, which only restate a rule that the referee has."""
        for number, sentence in enumerate(self.sentences):
            if re.search(pattern, sentence):
                self._left[number] = " " * len(sentence)

    def cut_out(self, pattern: str) -> str:
        """The first sentence with a match, which is then its caller's to read."""
        if not (found := self.has(pattern)):
            return ""
        number = self.sentences.index(found.string)
        self.sentences[number] = self._left[number] = ""
        return found.string

    def set_apart(self, pattern: str) -> str:
        """Takes whole sentences, as printed, for its caller to keep under another name."""
        pairs = zip(self._printed, self.sentences, strict=False)
        self.pass_over(pattern)
        return " ".join(printed for printed, each in pairs if re.search(pattern, each))

    def keep_to_first(self, pattern: str) -> None:
        """A second match starts another matter, so the rest of its paragraph is left unread."""
        is_met = is_other = False
        for number, left in enumerate(self._left[: len(self._printed)]):
            found = bool(re.search(pattern, left))
            is_other = (is_met and found) or (is_other and number not in self._openings)
            is_met |= found
            if is_other and left.strip() and not _ASIDES.search(left):
                self._set_aside.add(number)
                self.sentences[number] = self._left[number] = ""

    def _taking(self, pattern: str, within: list[str] | None = None) -> Iterator[re.Match[str]]:
        for number, sentence in enumerate(within or self.sentences):
            for found in re.finditer(pattern, sentence):
                left, (start, end) = self._left[number], found.span()
                self._left[number] = left[:start] + " " * (end - start) + left[end:]
                yield found

    def unread(self) -> list[str]:
        """The sentences, as printed, that still seem to state a rule."""
        unread = [each for number, each in enumerate(self._printed) if self._is_unread(number)]
        return unread + ["…"] * bool(self._beyond)

    def _is_unread(self, number: int) -> bool:
        whole, left = self.sentences[number], self._left[number]
        signs = _RULES if left == whole else _CAVEATS
        return number in self._set_aside or bool(signs.search(left) and not _ASIDES.search(whole))
