"""A magic circle, which guards everyone near its owner against one alignment."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from game.battle.model.events import EffectEnded, TraitUsed
from game.battle.model.figure import Figure
from game.battle.model.plans import AttackPlan, Modifier
from game.battle.model.powers import Power
from game.battle.model.state import State
from game.battle.protocols.rule_set import Resolving
from game.rules.spaces.registry import space_of
from game.rules.traits.nature.subtypes import Subtypes, is_of
from game.rules.traits.trait import Mechanics, Trait

_BONUS = 2
_CONTROL = ("charmed", "captivated")


class MagicCircle(Trait):
    key = "magic_circle"
    example = "evil, 10 ft"
    meaning = (
        "All so near it have +2 to AC and saves against those of that subtype. No one can charm "
        "or captivate them, and one who begins a turn there is freed."
    )

    def __init__(self, text: str) -> None:
        words = " ".join(text.casefold().split())
        entry = re.fullmatch(r"(?:against )?([a-z]+)(?:, ?([1-9]\d{0,2}) ?(?:ft|feet)?)?", words)
        if entry is None or entry[1] in ("yes", "true"):
            raise ValueError(f'write what it is against and its radius, as in "{self.example}"')
        self.against, self._feet = entry[1], int(entry[2] or 10)
        super().__init__(f"{self.against}, {self._feet} ft")

    def covers(self, state: State, owner: Figure, figure: Figure) -> bool:
        """One that is hidden guards only itself, lest the circle betray it."""
        if owner.id == figure.id or owner.hidden or not owner.is_living:
            return owner.id == figure.id
        return space_of(state).in_range(owner, figure, self._feet)

    def on_anothers_turn(
        self, rules: Mechanics, state: State, owner: Figure, other: Figure
    ) -> Resolving[State]:
        for effect in other.effects:
            if effect.condition in _CONTROL and self.covers(state, owner, other):
                yield TraitUsed(owner.id, "clears the mind of", other.id)
                state = yield EffectEnded(other.id, effect.name)
        return state


def _round(state: State, figure: Figure) -> Iterator[MagicCircle]:
    for owner in state.figures.values():
        text = owner.stats.traits.get(MagicCircle.key)
        if text and (circle := MagicCircle(text)).covers(state, owner, figure):
            yield circle


def _guards(state: State, figure: Figure, foe: Figure | None) -> bool:
    if foe is None or Subtypes.key not in foe.stats.traits:
        return False
    return any(is_of(foe.stats, circle.against) for circle in _round(state, figure))


def to_ac(state: State, attacker: Figure, target: Figure, plan: AttackPlan) -> AttackPlan:
    if not _guards(state, target, attacker):
        return plan
    return replace(plan, modifiers=(*plan.modifiers, Modifier("magic circle", _BONUS, "ac")))


def to_saves(state: State, saver: Figure, user: Figure | None) -> list[Modifier]:
    return [Modifier("magic circle", _BONUS)] * _guards(state, saver, user)


def wards(state: State, figure: Figure, power: Power) -> bool:
    """Against control of its mind, whoever attempts it."""
    controls = power.effect is not None and power.effect.condition in _CONTROL
    return controls and any(_round(state, figure))
