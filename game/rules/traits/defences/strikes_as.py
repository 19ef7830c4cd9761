"""Attacks that count as magic or aligned, whatever they are made with."""

from msgspec.structs import replace

from game.battle.model.figure import Figure
from game.battle.model.plans import AttackPlan
from game.battle.model.state import State
from game.rules.traits.damage_types import QUALITIES, read_types
from game.rules.traits.trait import Trait


class StrikesAs(Trait):
    key = "strikes_as"
    example = "magic, evil"
    meaning = "All its attacks count as these against damage reduction and the like."

    def __init__(self, text: str) -> None:
        kinds = read_types(text, QUALITIES)
        super().__init__(", ".join(kinds))
        self._kinds = tuple(kinds)

    def planning_attack(self, state: State, owner: Figure, plan: AttackPlan) -> AttackPlan:
        if owner.id != plan.attacker:
            return plan
        return replace(plan, counts_as=plan.counts_as + self._kinds)
