"""Distraction: a swarm sickens those that it crawls over."""

import re

from game.battle.model.dice import Dice
from game.battle.model.effects import Effect
from game.battle.model.figure import Figure
from game.battle.model.powers import Power
from game.battle.model.state import State
from game.battle.protocols.rule_set import Resolving
from game.rules.traits.defences.swarm import covers
from game.rules.traits.trait import Mechanics, Trait

_ROUND = Dice((), 1)


class Distraction(Trait):
    key = "distraction"
    example = "DC 12"
    meaning = "A living enemy that begins its turn under it saves, or is nauseated for a round."

    def __init__(self, text: str) -> None:
        entry = re.fullmatch(r"(?i)(?:dc\s*)?([1-9]\d?)", text.strip())
        if entry is None:
            raise ValueError('write the DC of the Fortitude save, as in "DC 12"')
        super().__init__(f"DC {entry[1]}")
        self._dc = int(entry[1])

    def on_anothers_turn(
        self, rules: Mechanics, state: State, owner: Figure, other: Figure
    ) -> Resolving[State]:
        if other.side == owner.side or not covers(state, owner, other):
            return state
        nausea = Effect("nauseated", "nauseated", clock=other.id)  # Until its own next turn.
        power = Power(self.title, save="fortitude", dc=self._dc, effect=nausea, duration=_ROUND)
        return (yield from rules.inflict(state, power, owner, [other]))
