"""A stat block as the text in a form's fields, and back."""

import re
from collections.abc import Callable
from typing import Any, get_args

from msgspec.structs import replace

from game.battle.model.dice import Dice
from game.battle.model.stats import CALLED_ATTACKS, Attack, Attribute, StatBlock
from game.files.toml import values
from game.files.units.stat_blocks import trait_text
from game.files.units.tokens import emblem_for
from game.grid.cells import CELL_FEET
from game.rules.traits.registry import TRAITS
from game.ui.kit.field import TextField

_NEW_ATTACK = Attack("", 0, Dice((6,)))


class Entry:
    """A field and its parser. With a `hint` it may be left empty, and then means `usual`."""

    def __init__(
        self,
        label: str,
        value: object,
        parse: Callable[[object], object],
        hint: str = "",
        usual: object = None,
    ) -> None:
        self.label, self.error = label, ""
        self._parse, self._usual = parse, usual
        text = "" if value is None else str(value)
        self.field = TextField(text, placeholder=hint, on_change=self._forgive)

    def _forgive(self, _: str) -> None:
        self.error = ""

    def read(self) -> Any:
        """None, with `error` set, if the text will not do."""
        self.error, typed = "", self.field.value.strip()
        if not typed and self.field.placeholder:
            return self._usual
        try:
            return self._parse(typed)
        except ValueError as error:
            self.error = f"{self.label}: {str(error).rstrip('.')}."
            return None


class AttackRow:
    def __init__(self, attack: Attack = _NEW_ATTACK) -> None:
        self._attack = attack
        self.entries = {
            "name": Entry("Attack", attack.name, values.name, "attack", "attack"),
            "bonus": Entry("Bonus", f"{attack.bonus:+}", values.bonus, "+0", 0),
            "damage": Entry("Damage", attack.damage, values.damage),
            "range": Entry("Range (ft)", attack.range, values.weapon_range, "melee"),
            "reach": Entry("Reach (ft)", attack.reach, values.reach, "5", CELL_FEET),
            "count": Entry("A round", attack.count, values.attacks_a_round, "1", 1),
        }

    def read(self) -> Attack:
        attack = replace(self._attack, **{key: each.read() for key, each in self.entries.items()})
        return replace(attack, thrown=attack.thrown and attack.is_ranged)


def _traits_text(traits: dict[str, str]) -> str:
    return "; ".join(f"{key.replace('_', ' ')} {text}" for key, text in traits.items())


def _read_traits(typed: object) -> dict[str, str]:
    """A comma starts another only before a trait's name, since its own text may hold commas."""
    keys = {n: k for k, trait in TRAITS.items() for n in (k.replace("_", " "), *trait.short_names)}
    traits = {}
    names = "|".join(sorted(keys, key=len, reverse=True))
    for part in re.split(rf"(?ia);|,(?= ?(?:{names})\b)", " ".join(str(typed).split())):
        if found := re.fullmatch(rf"(?ia) ?({names})\b[ :=]*(.*)", part):
            if (key := keys[found[1].lower()]) in traits:
                raise ValueError(f"{found[1]} is given twice")
            try:
                traits[key] = trait_text(key, found[2])
            except ValueError as error:
                raise ValueError(f"for {found[1]}, {error}") from None
        elif values.folded(part) not in ("", "none"):
            raise ValueError(f"'{part.strip()}' is not one of: {', '.join(keys)}")
    return {key: text for key, text in traits.items() if text}


class StatEntries:
    """What has been typed and chosen so far. Whatever it has no field for stays as it was."""

    def __init__(self, stats: StatBlock | None) -> None:
        self._base = base = stats or StatBlock("", 1, 10, CALLED_ATTACKS)
        self.size, self.emblem, self.picture = base.size, base.emblem, base.picture
        self.powers = base.powers
        self.is_monster = base.is_monster
        self.basics = {
            "name": Entry("Name", base.name, values.name),
            "hp": Entry("Hit points", stats and base.hp, values.hit_points),
            "ac": Entry("AC", stats and base.ac, values.armour_class),
            "speed": Entry("Speed (ft)", base.speed, values.speed, "30", 30),
            "initiative": Entry("Initiative", base.initiative, values.bonus, "by Dex"),
        }
        self._level = Entry("Level", base.level, values.level, "1", 1)
        self._rating = Entry("CR", base.cr, values.challenge_rating, "1", "1")
        scores = {key: values.score_as_typed(score) for key, score in base.abilities.items()}
        self.abilities: dict[Attribute, Entry] = {
            key: Entry(key.title(), scores.get(key), values.ability_score, "10")
            for key in get_args(Attribute)
        }
        examples = _traits_text({key: trait.example for key, trait in TRAITS.items()})
        hint = f"None. Such as: {examples}"
        self.traits = Entry("Traits", _traits_text(base.traits), _read_traits, hint, {})
        listed = () if base.attacks == CALLED_ATTACKS else base.attacks
        self.attacks = [AttackRow(attack) for attack in listed]

    @property
    def rank(self) -> Entry:
        return self._rating if self.is_monster else self._level

    @property
    def calls_attacks(self) -> bool:
        """With no attacks listed, whether its player calls out the rolls."""
        old = self._base.attacks
        return old == CALLED_ATTACKS or (bool(old) and not self.is_monster)

    def entries(self) -> list[Entry]:
        """In the order that Tab visits them."""
        attacks = (entry for row in self.attacks for entry in row.entries.values())
        return [*self.basics.values(), self.rank, *self.abilities.values(), *attacks, self.traits]

    def likeness(self) -> StatBlock:
        """Enough of it to draw its token, even while some fields are wrong."""
        names = [row.entries["name"].field.value for row in self.attacks]
        return replace(
            self._base,
            name=self.basics["name"].field.value,
            attacks=tuple(replace(_NEW_ATTACK, name=name) for name in names),
            cr="1" if self.is_monster else None,
            emblem=self.emblem,
            picture=self.picture,
        )

    def read(self) -> StatBlock | None:
        """None if any entry has an error."""
        changes = {key: entry.read() for key, entry in self.basics.items()}
        changes |= {"cr": None} | {"cr" if self.is_monster else "level": self.rank.read()}
        changes["traits"] = self.traits.read()
        own_dice = self._base.cr and self._base.level != values.hit_dice(self._base.cr)
        if changes["cr"] and changes["cr"] != self._base.cr and not own_dice:
            changes["level"] = values.hit_dice(changes["cr"])
        scores = {
            key: n for key, entry in self.abilities.items() if (n := entry.read()) is not None
        }
        attacks = tuple(row.read() for row in self.attacks)
        if any(entry.error for entry in self.entries()):
            return None
        return replace(
            self._base,
            **changes,
            size=self.size,
            powers=self.powers,
            abilities=scores,
            attacks=attacks or (CALLED_ATTACKS if self.calls_attacks else ()),
            emblem=self.emblem or emblem_for(self.likeness()),
            picture=self.picture,
        )
