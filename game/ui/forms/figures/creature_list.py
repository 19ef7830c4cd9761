"""The bundled creatures and the user's own, as a picker lists and searches them."""

import re
from collections.abc import Callable
from fractions import Fraction
from typing import Any, NamedTuple

from game.battle.model.stats import StatBlock
from game.files.errors import FileError
from game.files.units.armoury import bundled_armoury, load_own_bestiary
from game.ui.kit.screen import ScreenHost
from game.ui.presenters.units import keywords
from game.ui.shell.background import while_patient

SEARCH_HINT = "Search by name, type or challenge: troll, undead, cr 3, cr 2-4"

_RATING = r"[0-9]{1,4}(?:/[1-9][0-9]?)?"
_CHALLENGE = re.compile(rf"\bcr ?(?:({_RATING})(?: ?(?:[-–]|to) ?({_RATING})?|(\+))?|$)")


class Listed(NamedTuple):
    key: str
    stats: StatBlock
    is_own: bool
    words: str
    """All that a search may find it by."""


class Search:
    """What has been typed in a picker's field.

    >>> search = Search("CR 1/2-3 Undead")
    >>> search.words, search.takes("2"), search.takes("4"), search.takes(None)
    (['undead'], True, False, False)
    """

    def __init__(self, typed: str) -> None:
        typed = " ".join(typed.casefold().split())
        self._ratings: list[Fraction] = []
        if (found := _CHALLENGE.search(typed)) and (found[1] or typed != "cr"):
            typed = typed.replace(found[0], " ", 1) if found[1] else typed[: found.start()]
            if found[1]:
                highest = "9999" if found[3] else found[2] or found[1]
                self._ratings = sorted(map(Fraction, (found[1], highest)))
        self.words = typed.split()

    def takes(self, rating: str | None) -> bool:
        if not self._ratings:
            return True
        return rating is not None and self._ratings[0] <= Fraction(rating) <= self._ratings[1]

    def is_in(self, text: str) -> bool:
        return all(word in text for word in self.words)

    def rank(self, name: str) -> tuple[bool, bool]:
        """The very name comes first, and then those that hold the words."""
        return name.casefold().split() != self.words, not self.is_in(name.casefold())


class CreatureList:
    """The user's own are read a few at a time, so that a long list never holds up a frame.

    Making it raises FileError if the user's bestiary cannot be read at all.
    """

    def __init__(self, rules: str, order: Callable[[StatBlock], Any]) -> None:
        self.rules, self._order = rules, order
        self.reload()

    def reload(self) -> None:
        self.own = load_own_bestiary()
        self.problem = ""
        """Why one of the user's own is left out."""
        self._unread = list(self.own)
        self._listed: list[tuple[Any, Listed]] = []
        self._found: tuple[str, list[Listed]] | None = None
        for key, stats in bundled_armoury().catalogues[self.rules].units.items():
            if key not in self.own:
                self._add(key, stats, False)

    def _add(self, key: str, stats: StatBlock, is_own: bool) -> None:
        deeds = (each.name for group in (stats.attacks, stats.powers) for each in group)
        about = stats.name, stats.type or "", stats.size, *deeds, *keywords(stats)
        traits = (key.replace("_", " ") for key in stats.traits)
        more = (
            "yours mine" * is_own,
            "flying" * bool(stats.fly),
            f"level {stats.level}" * (not stats.cr),
        )
        words = " ".join((*about, *traits, *more)).casefold()
        self._listed.append(((self._order(stats), stats.name), Listed(key, stats, is_own, words)))
        self._found = None

    @property
    def is_whole(self) -> bool:
        return not self._unread

    def read_on(self, app: ScreenHost) -> None:
        """For each frame, as far as it has time for."""
        has_time = while_patient()
        while self._unread and has_time():
            self._read_one()
        if self._unread:
            app.redraw()

    def read_the_rest(self) -> None:
        while self._unread:
            self._read_one()

    def _read_one(self) -> None:
        key = self._unread.pop()
        try:
            self._add(key, self.own[key].blocks[self.rules], True)
        except FileError as error:
            where = f"{error.path.name}, {error.place}".rstrip(", ")
            self.problem = f"A creature is left out ({where}): {error.problem}"

    def found(self, typed: str) -> list[Listed]:
        if self._found is None or self._found[0] != typed:
            search = Search(typed)
            self._listed.sort(key=lambda pair: pair[0])
            found = [
                e for _, e in self._listed if search.is_in(e.words) and search.takes(e.stats.cr)
            ]
            if search.words:
                found.sort(key=lambda each: (search.rank(each.stats.name), not each.is_own))
            self._found = typed, found
        return self._found[1]
