"""A sapping touch that kills, where others would leave their victim helpless."""

from typing import get_args

from game.battle.model.events import StatusChanged, TraitUsed
from game.battle.model.figure import Figure
from game.battle.model.plans import AttackPlan
from game.battle.model.powers import Attribute
from game.battle.model.state import State
from game.battle.protocols.rule_set import Resolving
from game.rules.traits.trait import Mechanics, Trait


class SlaysAtZero(Trait):
    key = "slays_at_zero"
    example = "Str"
    meaning = "One whom its hit leaves with none of this ability dies."

    def __init__(self, text: str) -> None:
        named: list[Attribute] = [each for each in get_args(Attribute) if each == text.casefold()]
        if not named:
            raise ValueError(f"write one of: {', '.join(get_args(Attribute))}")
        self._attribute = named[0]
        super().__init__(text.title())

    def after_hit(
        self, rules: Mechanics, state: State, owner: Figure, struck: Figure, plan: AttackPlan
    ) -> Resolving[State]:
        if struck.is_living and struck.score(self._attribute) <= 0:
            yield TraitUsed(owner.id, "saps the life of", struck.id)
            state = yield StatusChanged(struck.id, "dead")
        return state
