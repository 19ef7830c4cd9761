"""A stat block as the entries of a form, and back."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any, TypeVar, get_args

from msgspec.structs import replace

from game.battle.model.house_rules import HouseRules
from game.battle.model.powers import Kind
from game.battle.model.stats import CALLED_ATTACKS, Attribute, CreatureType, StatBlock
from game.files.toml import values
from game.files.units.stat_blocks import STAT_PARSERS, trait_text
from game.files.units.tokens import emblem_for
from game.grid.footprints import Size
from game.rules.rule_sets import RULE_SETS
from game.rules.traits.registry import TRAITS
from game.ui.forms.figures.attacks import AttackEntries
from game.ui.kit.entries import (
    ChoiceEntry,
    Entry,
    TextEntry,
    TickEntry,
    signed,
    titled,
    values_of,
)
from game.ui.presenters.sheets import sheet_of
from game.util.words import sentence

T = TypeVar("T")

_NEW = StatBlock("New figure", 1, 10, CALLED_ATTACKS)
# By key: the label, what an empty field means, and the tooltip.
_TEXTS = {
    "hp": ("Hit points", "", ""),
    "ac": ("AC", "", ""),
    "speed": ("Speed (ft)", "30", ""),
    "initiative": ("Initiative", "by Dex", ""),
    **{key: (f"{key.title()} (ft)", "none", "") for key in ("fly", "swim", "climb", "burrow")},
    "touch_ac": ("Touch AC", "worked out", "Left empty, it follows from Dex and size."),
    "grapple": ("Grapple", "worked out", "Under d20. Left empty, it follows from Str and size."),
    "most_dex": ("Most Dex to AC", "no limit", "Under d20, the bonus that its armour lets in."),
    "points": ("Ability points", "by its scores", "For Unit Value."),
    "wealth": ("Wealth (gp)", "usual", "For Unit Value."),
}
_GRADES = {None: "Neither", "primes": "Prime", "semi_primes": "Semi-Prime"}
_ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
_MOST_NEEDED = 50


def _in_old_order(old: Iterable[T], chosen: list[T]) -> tuple[T, ...]:
    return tuple(dict.fromkeys([*(each for each in old if each in chosen), *chosen]))


def _given(entries: Mapping[Any, Entry]) -> dict[Any, Any]:
    return {key: value for key, value in values_of(entries).items() if value is not None}


def trait_entry(key: str, text: str) -> TextEntry:
    return TextEntry(sentence(key.replace("_", " ")), text, partial(trait_text, key))


class StatEntries:
    """What has been typed and chosen so far. Whatever it has no entry for stays as it was."""

    def __init__(self, stats: StatBlock | None, rules: str, house: HouseRules) -> None:
        self._base = base = stats or _NEW
        self._is_new, self._house = stats is None, house
        self._characters, self._sheet = RULE_SETS[rules].characters, sheet_of(rules)
        self.emblem, self.picture, self.crop = base.emblem, base.picture, base.crop
        self.powers, self.reminders = list(base.powers), list(base.reminders)
        self.traits = {key: trait_entry(key, text) for key, text in base.traits.items()}
        listed = () if base.attacks == CALLED_ATTACKS else base.attacks
        self.attacks = [AttackEntries(attack) for attack in listed]
        self.plain = self._plain_entries()
        """Those that are each one field of a stat block."""
        self.kind = ChoiceEntry("Kind", base.is_monster, {False: "Character", True: "Monster"})
        self._level = TextEntry("Level", base.level, values.level, "1", 1)
        self._rating = TextEntry("CR", base.cr, values.challenge_rating, "1", "1")
        own_dice = base.level if base.cr and base.level != values.hit_dice(base.cr) else None
        self._dice = TextEntry("Hit dice", own_dice, values.level, "by CR")
        self.abilities = {
            key: TextEntry(
                key.title(), base.abilities.get(key), values.ability_score, "10",
                show=values.score_as_typed, tip="A dash, for a creature that lacks it.",
            )
            for key in _ATTRIBUTES
        }  # fmt: skip
        self.immune = {k: TickEntry(k.capitalize(), k in base.immune) for k in get_args(Kind)}
        self._add_saves()

    def _plain_entries(self) -> dict[str, Entry]:
        base, name = self._base, None if self._is_new else self._base.name
        entries: dict[str, Entry] = {"name": TextEntry("Name", name, values.name, usual=_NEW.name)}
        for key, (label, hint, tip) in _TEXTS.items():
            entries[key] = TextEntry(
                label, None if self._is_new and not hint else getattr(base, key),
                STAT_PARSERS[key], hint, getattr(_NEW, key), tip=tip,
                show=signed if key in ("initiative", "grapple") else str,
            )  # fmt: skip
        return entries | {
            "size": ChoiceEntry("Size", base.size, titled(get_args(Size))),
            "type": ChoiceEntry("Type", base.type, titled(get_args(CreatureType), "Not given")),
            "heavy_armour": TickEntry("Heavy armour", base.heavy_armour),
            "notes": TextEntry(
                "Notes, for the GM alone", base.notes, values.text, "None", "", lines=True
            ),
        }

    def _add_saves(self) -> None:
        """A rule set has numbers of its own, or rolls that are needed with each attribute."""
        base = self._base
        own = self._characters.own_numbers(base) if base.d20 else {}
        self.own_numbers = {
            key: TextEntry(
                scale.label, own.get(key), values.between(scale.low, scale.high), "+0", show=signed
            )
            for key, scale in self._sheet.own_numbers.items()
        }
        self.grades: dict[Attribute, Entry] = {}
        self.needs: dict[Attribute, TextEntry] = {}
        for key, need in self._needed(base).items():
            grade = next((g for g in _GRADES if g and key in getattr(base, g)), None)
            self.grades[key] = ChoiceEntry(key.title(), grade, _GRADES)
            self.needs[key] = TextEntry(
                f"{key.title()} needs", need if key in base.check_bonuses else None,
                values.between(-_MOST_NEEDED, _MOST_NEEDED), str(need),
                tip="The d20 that an Average save or check needs.",
            )  # fmt: skip

    def _needed(self, stats: StatBlock) -> dict[Attribute, int]:
        needs = self._sheet.saves_needed(self._house, stats)
        return {values.attribute(name): need for name, need in needs.items()}

    @property
    def ranks(self) -> list[Entry]:
        return [self._rating, self._dice] if self.kind.value else [self._level]

    @property
    def calls_attacks(self) -> bool:
        """With no attacks listed, whether its player calls out the rolls."""
        old = self._base.attacks
        return old == CALLED_ATTACKS or (bool(old) and not self.kind.value)

    def add_trait(self, key: str) -> Entry:
        return self.traits.setdefault(key, trait_entry(key, trait_text(key, TRAITS[key].example)))

    def read(self) -> StatBlock:
        """An entry that is wrong counts as it was."""
        base, rating = self._base, self._rating.value if self.kind.value else None
        level = self._dice.value if rating else self._level.value
        attacks = tuple(row.read() for row in self.attacks)
        stats = replace(
            base,
            **values_of(self.plain),
            cr=rating,
            level=values.hit_dice(rating) if rating and level is None else level,
            abilities=_given(self.abilities),
            attacks=attacks or (CALLED_ATTACKS if self.calls_attacks else ()),
            powers=tuple(self.powers),
            reminders=tuple(self.reminders),
            traits={key: text for key, text in values_of(self.traits).items() if text},
            immune=_in_old_order(base.immune, [k for k, e in self.immune.items() if e.value]),
            picture=self.picture,
            crop=self.crop,
        )
        # With none, each of a party wears its own initial.
        emblem = self.emblem or (emblem_for(stats, for_a_character="") if self._is_new else "")
        return self._with_own_numbers(self._with_needs(replace(stats, emblem=emblem)))

    def _with_needs(self, stats: StatBlock) -> StatBlock:
        """Each empty field shows what is worked out for it."""
        if not self.grades:
            return stats
        graded = {
            grade: _in_old_order(
                getattr(stats, grade), [k for k, e in self.grades.items() if e.value == grade]
            )
            for grade in filter(None, _GRADES)
        }
        stats = replace(stats, **graded, check_bonuses={})
        usual = self._needed(stats)
        for key, entry in self.needs.items():
            entry.field.placeholder = str(usual[key])
        return replace(
            stats, check_bonuses={k: usual[k] - n for k, n in _given(self.needs).items()}
        )

    def _with_own_numbers(self, stats: StatBlock) -> StatBlock:
        """Each empty field shows what is worked out for it."""
        if not self.own_numbers:
            return stats
        stats = replace(stats, d20=None)
        for key, number in self._characters.own_numbers(stats).items():
            self.own_numbers[key].field.placeholder = signed(number)
        return self._characters.with_numbers(stats, _given(self.own_numbers))
