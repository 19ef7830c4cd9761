"""Blood drain: feeding on a victim that is held."""

from typing import cast, get_args

from game.battle.model.effects import WEAKENED, Effect
from game.battle.model.events import (
    StatusChanged,
    Tallied,
    TraitUsed,
)
from game.battle.model.figure import Figure
from game.battle.model.powers import Attribute, Power
from game.battle.model.state import State
from game.battle.protocols.rule_set import Resolving, happen
from game.rules.traits import bodies
from game.rules.traits.melee import holds
from game.rules.traits.melee.base import MeleeTrait
from game.rules.traits.trait import Mechanics


class BloodDrain(MeleeTrait):
    key = "blood_drain"
    example = "1d4 Con, until 4"
    meaning = (
        "Each turn it drains Con, or hit points, from one that it is attached to or has pinned."
    )
    needs, allows = ("damage",), ("until",)

    def __init__(self, text: str) -> None:
        super().__init__(text)
        word = self.terms.damage[0].type
        if word and word not in get_args(Attribute):
            raise self._wrong(f"'{word}' is no ability")
        self._ability = cast(Attribute, word) if word else None

    def _left(self, victim: Figure) -> int:
        return victim.score(self._ability) if self._ability else victim.hp

    def worth(self, victim: Figure) -> float:
        """What one draught costs the victim, in hit points."""
        if bodies.is_unliving(victim.stats):
            return 0
        share = victim.stats.hp / victim.stats.score(self._ability) if self._ability else 1
        return self.terms.dice.mean * share

    def starting_turn(self, rules: Mechanics, state: State, owner: Figure) -> Resolving[State]:
        prey = holds.prey_of(owner)
        if prey is None or not (owner.can_act and owner.effect(holds.ATTACHED)):
            return state
        return (yield from self.drink(rules, state, owner, state.figures[prey]))

    def drink(
        self, rules: Mechanics, state: State, owner: Figure, victim: Figure
    ) -> Resolving[State]:
        if bodies.is_unliving(victim.stats) or not victim.is_standing:
            return state
        draught = Power(self.title, damage=self.terms.dice)
        if self._ability:
            loss = Effect(WEAKENED, ability_damage=((self._ability, self.terms.dice),))
            draught = Power(self.title, effect=loss)
        state = yield TraitUsed(owner.id, "drains blood from", victim.id)
        state = yield from rules.inflict(state, draught, owner, [victim])
        if self.terms.until is None:
            return state
        drunk = self._left(victim) - self._left(state.figures[victim.id])
        if (total := owner.tallies.get(self.key, 0) + drunk) < self.terms.until:
            return (yield from happen(Tallied(owner.id, self.key, total)))
        yield TraitUsed(owner.id, "is sated")
        return (yield from happen(StatusChanged(owner.id, "fled")))
