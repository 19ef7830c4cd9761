"""Rock catching: a giant's answer to a thrown rock."""

import re

from msgspec.structs import replace

from game.battle.model.events import Tallied
from game.battle.model.figure import Figure
from game.battle.model.plans import D20, AttackPlan
from game.battle.model.state import State
from game.battle.protocols.rule_set import Resolving
from game.rules.traits.trait import Trait

_ROCK = re.compile(r"(?i)\b(rock|boulder)s?\b")
_TRIED = "round of its last catch"
_USUAL_DC = 15
_DC_BY_THROWER = {"huge": 20, "gargantuan": 25, "colossal": 25}


class RockCatching(Trait):
    key = "rock_catching"
    example = "+4"
    meaning = (
        "Once a round, if it is on its guard, it catches a thrown rock as often as it would make "
        "a Reflex save with this bonus. That shows as a miss chance."
    )

    def __init__(self, text: str) -> None:
        entry = re.fullmatch(r"(?i)yes|true|(\+?\d\d?)", text.strip())
        if entry is None:
            raise ValueError('write true, or a bonus to the save, as in "+4"')
        self._bonus = int(entry[1] or 0)
        super().__init__(f"+{self._bonus}" if self._bonus else "yes")

    def planning_attack(self, state: State, owner: Figure, plan: AttackPlan) -> AttackPlan:
        if owner.id != plan.target or not _may_try(state, plan):
            return plan
        stats = owner.stats
        reflex = stats.d20.reflex if stats.d20 else (stats.score("dex") - 10) // 2
        dc = _DC_BY_THROWER.get(state.figures[plan.attacker].stats.size, _USUAL_DC)
        faces = max(1, min(len(D20) - 1, D20.stop - (dc - reflex - self._bonus)))
        return replace(plan, miss_chance=max(plan.miss_chance, 100 * faces // len(D20)))


def _may_try(state: State, plan: AttackPlan) -> bool:
    catcher = state.figures[plan.target]
    is_ready = catcher.can_act and catcher.can("see") and not catcher.poise.flat_footed
    is_rock = plan.attack.is_ranged and _ROCK.search(plan.attack.name)
    return bool(is_rock and is_ready and catcher.tallies.get(_TRIED) != state.round)


def spend_catch(state: State, plan: AttackPlan) -> Resolving[State]:
    """As a hit's miss chance is rolled."""
    if RockCatching.key in state.figures[plan.target].stats.traits and _may_try(state, plan):
        state = yield Tallied(plan.target, _TRIED, state.round)
    return state
