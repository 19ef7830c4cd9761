"""Regeneration: most wounds only knock it out, and heal."""

import re
from collections.abc import Iterable, Iterator

from game.battle.model.events import Tallied, TraitUsed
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
        self.amount = int(entry[1])
        self.weakness = Weakness(entry[2] or "", (*ENERGIES, *SHAPES, *QUALITIES))
        super().__init__(f"{self.amount}/{self.weakness}")

    def taking_damage(self, types: frozenset[str], *, weapon: bool) -> Iterator[Modifier]:
        """It takes nothing off, but marks what will heal."""
        if not self.weakness.is_met_by(types):
            yield Modifier(self.key, 0, "taken")

    def starting_turn(self, rules: Mechanics, state: State, owner: Figure) -> Resolving[State]:
        amount = min(self.amount, owner.stats.hp - lasting(owner) - owner.hp)
        return heal(rules, state, owner, amount, "regenerates")

    def after_a_command(
        self, rules: Mechanics, before: State, state: State, owner: Figure
    ) -> Resolving[State]:
        """Burns that were cured are forgotten, and no one is left thinking that it is dead."""
        if lasting(owner) > (lost := max(0, owner.stats.hp - owner.hp)):
            state = yield Tallied(owner.id, LASTING, lost)
        if owner.status != "unconscious":
            return state
        if _is_beaten(state, owner.side) and not _is_beaten(before, owner.side):
            deed = "lies at the victors' mercy, but will rise again unless it is finished off"
            state = yield TraitUsed(owner.id, deed)
        elif before.figures[owner.id].is_standing:
            state = yield TraitUsed(owner.id, "is only knocked out: its wounds are closing")
        return state


def will_rise(figure: Figure) -> bool:
    """Soon enough for its side to be still in the fight."""
    if figure.status != "unconscious" or not regenerates(figure):
        return False
    amount = Regeneration(figure.stats.traits[Regeneration.key]).amount
    return -amount * ROUNDS_WAITED < figure.hp <= 0


def _is_beaten(state: State, side: str) -> bool:
    own = (f for f in state.figures.values() if f.side == side and not f.is_waiting)
    return not any(figure.is_standing or will_rise(figure) for figure in own)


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
