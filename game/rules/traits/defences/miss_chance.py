"""A miss chance, as from displacement or a blur."""

import re

from msgspec.structs import replace

from game.battle.model.figure import Figure
from game.battle.model.plans import AttackPlan
from game.battle.model.state import State
from game.rules.traits.trait import Trait


class MissChance(Trait):
    key = "miss_chance"
    example = "50"
    meaning = "So many in a hundred of the attacks that would hit it miss. Only the best counts."

    def __init__(self, text: str) -> None:
        entry = re.fullmatch(r"([1-9][05]|5)\s*%?", text.strip())
        if entry is None:
            raise ValueError("write a percentage from 5 to 95, in steps of 5")
        self._percent = int(entry[1])
        super().__init__(f"{self._percent}%")

    def planning_attack(self, state: State, owner: Figure, plan: AttackPlan) -> AttackPlan:
        if owner.id != plan.target:
            return plan
        return replace(plan, miss_chance=max(plan.miss_chance, self._percent))
