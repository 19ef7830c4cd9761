"""Damage reduction: weapons do less, unless they are of a kind that gets through."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from game.battle.model.figure import Figure
from game.battle.model.plans import AttackPlan, Modifier
from game.battle.model.state import State
from game.rules.traits.damage_types import QUALITIES, SHAPES, Weakness
from game.rules.traits.trait import Trait

_ENTRY = re.compile(r"(?:dr\s*)?([1-9]\d{0,2})\s*(?:/(.+))?")


class DamageReduction(Trait):
    key = "damage_reduction"
    short_names = ("dr",)
    example = "5/silver"
    meaning = "Weapons do so much less, unless they are of the kind after the slash."

    def __init__(self, text: str) -> None:
        entry = _ENTRY.fullmatch(" ".join(text.casefold().split()))
        if entry is None:
            raise ValueError(
                'write the amount and what gets through, as in "5/silver", "10/magic and silver" '
                'or "3/-"'
            )
        kinds = re.sub(r"\+\d", "magic", entry[2] or "")
        self._amount, self.weakness = int(entry[1]), Weakness(kinds, (*SHAPES, *QUALITIES))
        super().__init__(f"{self._amount}/{self.weakness}")

    def taking_damage(self, types: frozenset[str], *, weapon: bool) -> Iterator[Modifier]:
        if weapon and not self.weakness.is_met_by(types):
            yield Modifier(self.title, -self._amount, "taken")

    def planning_attack(self, state: State, owner: Figure, plan: AttackPlan) -> AttackPlan:
        """Where it takes magic to wound a creature, its own claws and teeth count as magic."""
        if owner.id != plan.attacker or not plan.attack.natural:
            return plan
        named = {kind for way in self.weakness.ways for kind in way}
        given = tuple(kind for kind in ("magic", "epic") if kind in named)
        return replace(plan, counts_as=plan.counts_as + given)
