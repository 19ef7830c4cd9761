"""Regeneration: most wounds only knock it out, and heal."""

import re
from collections.abc import Iterable, Iterator

from game.battle.model.events import Tallied
from game.battle.model.figure import Figure
from game.battle.model.plans import ENERGIES, Modifier
from game.battle.model.state import State
from game.battle.protocols.rule_set import Resolving
from game.rules.traits.damage_types import QUALITIES, SHAPES, Weakness
from game.rules.traits.defences.fast_healing import heal
from game.rules.traits.trait import Mechanics, Trait

LASTING = "lasting wounds"
"""The tally of the damage that got past it."""
ROUNDS_WAITED = 5
"""A fight goes on for one that would be up within so many. Any other is at the victors' mercy."""

_ENTRY = re.compile(r"([1-9]\d{0,2})\s*(?:/(.+))?")


class Regeneration(Trait):
    key = "regeneration"
    example = "5/fire, acid"
    meaning = (
        "It heals so much a round, and wounds only knock it out. Damage of the types after the "
        "slash does not heal, and kills it if it is down or has taken its hit points in them."
    )

    def __init__(self, text: str) -> None:
        entry = _ENTRY.fullmatch(" ".join(text.split()))
        if entry is None:
            raise ValueError('write the amount and what gets past it, as in "5/fire, acid"')
        self._amount = int(entry[1])
        self.weakness = Weakness(entry[2] or "", (*ENERGIES, *SHAPES, *QUALITIES))
        super().__init__(f"{self._amount}/{self.weakness}")

    def taking_damage(self, types: frozenset[str], *, weapon: bool) -> Iterator[Modifier]:
        """It takes nothing off, but marks what will heal."""
        if not self.weakness.is_met_by(types):
            yield Modifier(self.key, 0, "taken")

    def starting_turn(self, rules: Mechanics, state: State, owner: Figure) -> Resolving[State]:
        amount = min(self._amount, owner.stats.hp - lasting(owner) - owner.hp)
        return heal(rules, state, owner, amount, "regenerates")

    def will_rise(self, owner: Figure) -> bool:
        return owner.status == "unconscious" and -self._amount * ROUNDS_WAITED < owner.hp <= 0


def regenerates(figure: Figure) -> bool:
    return Regeneration.key in figure.stats.traits


def will_heal(defences: Iterable[Modifier]) -> bool:
    return any(defence.rule == Regeneration.key for defence in defences)


def lasting(figure: Figure) -> int:
    return figure.tallies.get(LASTING, 0)


def marking(struck: Figure, damage: int, defences: Iterable[Modifier] = ()) -> Iterator[Tallied]:
    """Before the damage is dealt. Any that gets past finishes one that is down."""
    if damage and regenerates(struck) and not will_heal(defences):
        before = lasting(struck) if struck.is_standing else struck.stats.hp - struck.hp
        yield Tallied(struck.id, LASTING, before + damage)
