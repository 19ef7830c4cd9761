"""What melee traits share: finding one on a figure, sizes, second hits and their own damage."""

from collections.abc import Hashable, Iterable
from functools import lru_cache
from typing import Self, cast

from game.battle.model.events import Tallied
from game.battle.model.figure import Figure
from game.battle.model.plans import AttackPlan
from game.battle.model.state import State
from game.battle.model.stats import Attack
from game.battle.protocols.actions import Consequence
from game.battle.protocols.rule_set import Resolving
from game.rules.traits.melee.entries import SIZES, Termed
from game.rules.traits.trait import Mechanics


def sizes_above(figure: Figure, other: Figure) -> int:
    return SIZES.index(figure.stats.size) - SIZES.index(other.stats.size)


def mean_of(attack: Attack) -> float:
    return max(0, attack.damage.mean) + sum(extra.dice.mean for extra in attack.extra)


class MeleeTrait(Termed):
    @classmethod
    def of(cls, figure: Figure) -> Self | None:
        """As `trait_of`, for traits that work together and so cannot ask the registry."""
        text = figure.stats.traits.get(cls.key)
        return None if text is None else cast(Self, _read(cast(Hashable, cls), text))

    def follow_ups(self, rules: Mechanics, state: State, plan: AttackPlan) -> Iterable[Consequence]:
        """What its owner's attack may lead to, with the chance of each if it hits."""
        return ()

    def can_take(self, owner: Figure, victim: Figure) -> bool:
        """Up to the size in its entry, or else anyone smaller."""
        if self.terms.size is None:
            return sizes_above(owner, victim) > 0
        return SIZES.index(victim.stats.size) <= SIZES.index(self.terms.size)

    def dc(self, owner: Figure) -> int:
        """The one in its entry, or else by its level and Strength."""
        return self.terms.dc or 10 + owner.stats.level // 2 + (owner.score("str") - 10) // 2

    def harm(self, name: str) -> Attack:
        """The damage in its entry, as a blow."""
        first, *more = self.terms.damage
        types = (first.type or "bludgeoning",)
        return Attack(name, 0, first.dice, natural=True, types=types, extra=tuple(more))

    def has_hit_once(self, owner: Figure, state: State, plan: AttackPlan) -> bool:
        """Earlier in this turn, on the same target, and no more than once."""
        return not plan.free and owner.tallies.get(self._tally(plan)) == state.round

    def count_hit(
        self, owner: Figure, state: State, plan: AttackPlan
    ) -> Resolving[tuple[State, bool]]:
        """Says whether it is the second."""
        name, second = self._tally(plan), self.has_hit_once(owner, state, plan)
        if not plan.free and owner.tallies.get(name) != -state.round:
            state = yield Tallied(plan.attacker, name, -state.round if second else state.round)
        return state, second

    def _tally(self, plan: AttackPlan) -> str:
        """It holds the round of the first hit, and is negated by the second."""
        return f"{self.key} on {plan.target}"


@lru_cache(maxsize=512)
def _read(kind: type[MeleeTrait], text: str) -> MeleeTrait:
    return kind(text)
