"""Spells, breath weapons, poisons and the like, as data."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal, TypeAlias, TypeGuard, get_args

from game.battle.model.data import Data
from game.battle.model.dice import Dice
from game.battle.model.effects import Effect
from game.grid.cells import Feet
from game.grid.footprints import Size

Attribute: TypeAlias = Literal["str", "dex", "con", "int", "wis", "cha"]
NamedSave: TypeAlias = Literal["fortitude", "reflex", "will"]
Kind: TypeAlias = Literal[
    "fire", "cold", "lightning", "acid", "sonic", "force", "poison", "disease", "sleep",
    "paralysis", "stunning", "fear", "charm", "mind-affecting", "illusion", "web", "petrification",
    "polymorph", "death", "energy drain", "ability damage", "gaze", "positive", "negative",
]  # fmt: skip
"""What a figure can be immune to."""
KIND_SPELLINGS: dict[str, Kind] = {kind: kind for kind in get_args(Kind)} | {
    "electricity": "lightning", "stun": "stunning", "level drain": "energy drain",
    "ability drain": "ability damage", "compulsion": "mind-affecting",
}  # fmt: skip

Area: TypeAlias = Literal["burst", "cone", "line", "wall"]
Trigger: TypeAlias = Literal["aura", "gaze", "death"]
Covering: TypeAlias = Literal["web", "vines", "grease", "fog", "fumes", "flames", "darkness"]
"""What a power may leave on the ground."""

_FULL_NAMES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
ATTRIBUTES: dict[str, Attribute] = {short: short for short in get_args(Attribute)}
ATTRIBUTES |= dict(zip(_FULL_NAMES, get_args(Attribute), strict=True))

HIGHEST_SPELL_LEVEL = 9
HIGHEST_DC = 60
LARGEST_AREA: Feet = 300
SECONDARY_ROUNDS = 10

_CONSUMABLES = re.compile(r"(?i)\b(potion|draught|elixir|philtre|flask|scroll|wand)s?\b")
_OF_THE_MIND = ("sleep", "fear", "charm")
_RESISTED_WITH: dict[Kind | None, Attribute] = {
    "paralysis": "str", "poison": "con", "disease": "con", "energy drain": "con",
    "petrification": "wis", "polymorph": "wis", "illusion": "int",
    "charm": "cha", "fear": "cha", "death": "cha",
}  # fmt: skip


class Power(Data):
    name: str
    description: str = ""
    range: Feet = 0
    """To its target, or to the centre of a burst or a wall. 0 is the user, and 5 is touch."""
    area: Area | None = None
    size: Feet = 0
    """A burst's radius, or any other area's length."""
    affects: Literal["enemies", "allies", "all"] = "all"
    save: Attribute | NamedSave | None = None
    on_save: Literal["half", "none"] = "none"
    damage: Dice | None = None
    healing: Dice | None = None
    effect: Effect | None = None
    duration: Dice | None = None
    """In rounds."""
    highest_level: int | None = None
    """Anyone above this level is immune."""
    uses: int | None = None
    """Between rests. None is at will."""
    level: int | None = None
    """What saves are made against, if not its user's level."""
    kind: Kind | None = None
    consumable: bool | None = None
    """No rest brings its uses back. With None, its name tells."""
    provokes: bool | None = None
    """Under d20, using it provokes attacks of opportunity. With None, its name tells."""
    dc: int | None = None
    """Under d20. With None, it is worked out from its user."""
    recharge: Dice | None = None
    """The rounds until it may be used again."""
    spell: bool | None = None
    """Spell resistance and immunity to magic stop it. With None, a `spell_level` tells."""
    spell_level: int | None = None
    """Which of its user's spells per day it takes, in place of its own `uses`."""
    only: tuple[str, ...] = ()
    spares: tuple[str, ...] = ()
    """These two name types of creature, subtypes, or "living"."""
    up_to: Size | None = None
    """Anyone bigger is immune."""
    feeds: int = 0
    """What its user gains for each target that it takes full effect on, even past its most hp."""
    free: bool = False
    """It takes no action, and may be used once a round."""
    once: bool = False
    """Whoever saves is safe from this user's power for the rest of the fight."""
    touch_attack: bool = False
    """Its user must first hit the target's touch AC."""
    bonus: int | None = None
    """Of that attack. With None, it is worked out from its user."""
    sustained: bool = False
    """Its effect ends when its user can no longer act."""
    trigger: Trigger | None = None
    """It takes no action: it strikes those whose turn starts in it, or bursts as its user dies."""
    leaves: Covering | None = None
    lasts: Dice | None = None
    """The rounds for which what it `leaves` strikes whoever enters it or starts a turn there."""
    turns: bool = False
    """It turns undead, by the rule set's own roll in place of a save."""
    also: "Power | None" = None
    """What else befalls the same targets, with a save of its own."""
    only_if: Literal["failed", "saved"] | None = None
    """For such a part: how the save against the first must have gone."""
    secondary: "Power | None" = None
    """What befalls them `SECONDARY_ROUNDS` later, as with poison."""

    @property
    def is_consumable(self) -> bool:
        return bool(_CONSUMABLES.search(self.name)) if self.consumable is None else self.consumable

    @property
    def does_something(self) -> bool:
        """To figures, as a bank of fog does not."""
        return bool(self.damage or self.healing or self.effect or self.also or self.secondary)

    def adds_nothing_to(self, effects: Iterable[Effect]) -> bool:
        """All that it gives is an effect that is among these."""
        if self.damage or self.healing or self.secondary or self.effect is None:
            return False
        return any(effect.name == self.effect.name for effect in effects)

    @property
    def is_harmful(self) -> bool:
        own = self.damage or (self.effect and self.effect.is_harmful)
        return bool(own or any(part.is_harmful for part in (self.also, self.secondary) if part))

    @property
    def is_spell(self) -> bool:
        return self.spell_level is not None if self.spell is None else self.spell

    @property
    def kinds(self) -> frozenset[Kind]:
        """Every immunity that stops it."""
        kinds: set[Kind] = {self.kind} if self.kind else set()
        if self.kind in _OF_THE_MIND:
            kinds.add("mind-affecting")
        if self.trigger == "gaze":
            kinds.add("gaze")
        return frozenset(kinds)

    @property
    def attribute(self) -> Attribute:
        """What it is saved against with, under rules that save by attribute."""
        assert self.save is not None
        if _is_attribute(self.save):
            return self.save
        if self.save == "reflex":
            return "dex"
        if self.trigger == "gaze":
            return "wis"
        is_spell = self.is_spell or self.spell_level is not None
        usual: Attribute = "con" if self.save == "fortitude" else "int" if is_spell else "wis"
        return _RESISTED_WITH.get(self.kind, usual)

    def parts(self) -> Iterator["Power"]:
        """Itself, and each that goes with it at once."""
        yield self
        if self.also:
            yield from self.also.parts()


def _is_attribute(save: str) -> TypeGuard[Attribute]:
    return save in get_args(Attribute)
