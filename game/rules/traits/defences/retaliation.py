"""Harm to those who strike it: barbs, heat or acid."""

import re

from game.battle.model.dice import parse_dice
from game.battle.model.events import TraitUsed
from game.battle.model.figure import Figure
from game.battle.model.plans import ENERGIES, AttackPlan
from game.battle.model.state import State
from game.battle.model.stats import Attack
from game.battle.protocols.rule_set import Resolving
from game.grid.cells import CELL_FEET
from game.rules.traits.damage_types import SHAPES, read_types
from game.rules.traits.trait import Mechanics, Trait

_ENTRY = re.compile(r"(.*\d)\s*([a-z ]*?)(,? ?\bon touch)?")
_WORDS = {
    "fire": ("scorches", "the heat"),
    "acid": ("burns", "the acid"),
    "cold": ("chills", "the cold"),
    "lightning": ("shocks", "the sparks"),
    "piercing": ("pricks", "the barbs"),
}


class Retaliation(Trait):
    key = "retaliation"
    example = "1d6 fire"
    meaning = (
        'Whoever hits it in melee takes this, unless with a reach weapon. With "on touch" after '
        "it, only natural weapons and bare hands are hurt."
    )

    def __init__(self, text: str) -> None:
        entry = _ENTRY.fullmatch(" ".join(text.casefold().split()))
        if entry is None:
            raise ValueError('write dice and a type, as in "1d6 fire" or "2d4 acid on touch"')
        kinds = read_types(entry[2], (*ENERGIES, *SHAPES)) if entry[2] else []
        self._deed, name = _WORDS.get(kinds[0] if kinds else "", ("wounds", "the touch"))
        self.harm = Attack(name, 0, parse_dice(entry[1]), types=tuple(kinds))
        self._on_touch = bool(entry[3])
        words = str(self.harm.damage), " and ".join(kinds), "on touch" * self._on_touch
        super().__init__(" ".join(filter(None, words)))

    def answers(self, attack: Attack) -> bool:
        if attack.is_ranged:
            return False
        if attack.natural or attack.unarmed:
            return True
        is_long = attack.reach > CELL_FEET if attack.reach_weapon is None else attack.reach_weapon
        return not (self._on_touch or is_long)

    def when_hit(
        self, rules: Mechanics, state: State, owner: Figure, plan: AttackPlan
    ) -> Resolving[State]:
        striker = state.figures[plan.attacker]
        if not (striker.is_living and self.answers(plan.attack)):
            return state
        yield TraitUsed(owner.id, self._deed, striker.id)
        return (yield from rules.wound(state, self.harm, owner, [striker]))
