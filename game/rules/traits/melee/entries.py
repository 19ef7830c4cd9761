"""The entries of melee traits: a few terms in any order, with commas between."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar, get_args

from game.battle.model.dice import Dice, parse_dice
from game.battle.model.stats import Attack, ExtraDamage
from game.grid.footprints import Size
from game.rules.traits.trait import Trait

SIZES: tuple[Size, ...] = get_args(Size)

_AMOUNT = r"(?:\d*d\d+(?: ?[+-] ?\d+)?|\d+)"
_DAMAGE = rf"\+?(?=\d*d\d){_AMOUNT}(?: [a-z]+)?|{_AMOUNT}(?: (?!hp)[a-z]+)?"


@dataclass(frozen=True)
class Terms:
    """What an entry says. Whatever it leaves out is None, or empty."""

    damage: tuple[ExtraDamage, ...] = ()
    attacks: tuple[str, ...] = ()
    both: bool = False
    """Two hits with them are needed in one turn."""
    size: Size | None = None
    bonus: int | None = None
    dc: int | None = None
    ac: int | None = None
    hp: int | None = None
    uses: int | None = None
    until: int | None = None
    against: str = ""
    swimming: bool = False

    def names(self, attack: Attack) -> bool:
        """Whether it speaks of this attack. One that names none speaks of any in melee."""
        name = attack.name.casefold()
        named = any(word.removesuffix("s") in name for word in self.attacks)
        return not attack.is_ranged and (named or not self.attacks)

    @property
    def dice(self) -> Dice:
        return self.damage[0].dice


def _damage(text: str) -> tuple[ExtraDamage, ...]:
    parts = (re.fullmatch(rf"\+?({_AMOUNT}) ?(?:damage|(.*))", p) for p in text.split(" plus "))
    return tuple(ExtraDamage(parse_dice(part[1]), part[2] or "") for part in parts if part)


_TERMS: dict[str, tuple[str, Callable[[str], object]]] = {
    "size": (rf"up to ({'|'.join(SIZES)})|(any) size", lambda s: SIZES[-1] if s == "any" else s),
    "bonus": (r"([+-]\d{1,2})(?: to hit)?", int),
    "dc": (r"dc (\d{1,2})", int),
    "ac": (r"ac (\d{1,2})", int),
    "hp": (r"([1-9]\d{0,2}) hp", int),
    "uses": (r"([1-9]\d?) ?(?:/|a) ?day", int),
    "until": (r"until ([1-9]\d{0,2})", int),
    "against": (r"against ([a-z][a-z ]*)", str),
    "swimming": (r"(when swimming)", bool),
    "damage": (rf"((?:{_DAMAGE})(?: plus (?:{_DAMAGE}))*)", _damage),
    "attacks": (r"(?!up to )(?:both )?([a-z][a-z' -]*)", lambda names: tuple(names.split(" or "))),
}


class Termed(Trait):
    """A trait whose entry is read into `Terms`. "yes" says none."""

    needs: ClassVar[tuple[str, ...]] = ()
    allows: ClassVar[tuple[str, ...]] = ()

    def __init__(self, text: str) -> None:
        text = " ".join(re.sub("[−–—]", "-", text).split()) or "yes"
        found: dict[str, Any] = {}
        for term in () if text.casefold() in ("yes", "true") else text.casefold().split(","):
            name, value = self._read(term.strip())
            if name in found:
                raise self._wrong(f"'{term.strip()}' is one term too many")
            found[name] = value
            if term.strip().startswith("both "):
                found["both"] = True
        if missing := [name for name in self.needs if name not in found]:
            raise self._wrong(f"the {missing[0]} is missing")
        self.terms = Terms(**found)
        super().__init__(text)

    def _read(self, term: str) -> tuple[str, object]:
        for name, (pattern, read) in _TERMS.items():
            if match := re.fullmatch(pattern, term):
                if name not in (*self.needs, *self.allows):
                    break
                return name, read(match[match.lastindex or 0])
        raise self._wrong(f"'{term}' is not understood")

    def _wrong(self, fault: str) -> ValueError:
        return ValueError(f'{fault}: write it like "{self.example}"')
