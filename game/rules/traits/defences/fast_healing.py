"""Fast healing: hit points come back each round, until it is dead."""

import re

from game.battle.model.events import Healed, TraitUsed
from game.battle.model.figure import Figure
from game.battle.model.state import State
from game.battle.protocols.rule_set import Resolving
from game.rules.traits.trait import Mechanics, Trait


class FastHealing(Trait):
    key = "fast_healing"
    example = "3"
    meaning = "It regains so many hit points as each of its turns begins, unless it is dead."

    def __init__(self, text: str) -> None:
        if not re.fullmatch(r"[1-9]\d{0,2}", text.strip()):
            raise ValueError("write the hit points that it regains each round, as in 3")
        self.amount = int(text)
        super().__init__(str(self.amount))

    def starting_turn(self, rules: Mechanics, state: State, owner: Figure) -> Resolving[State]:
        amount = min(self.amount, owner.stats.hp - owner.hp)
        return heal(rules, state, owner, amount, "heals fast")


def heal(rules: Mechanics, state: State, owner: Figure, hp: int, deed: str) -> Resolving[State]:
    if hp <= 0:
        return state
    yield TraitUsed(owner.id, deed)
    state = yield Healed(owner.id, hp)
    return (yield from rules.feel(state, owner.id))
