"""Ganging up: +1 in melee for each attacker past the first."""

from collections.abc import Iterator

from game.battle.model.events import Targeted
from game.battle.model.figure import Figure
from game.battle.model.plans import AttackPlan
from game.battle.model.state import State
from game.rules.combat.engagement import engaged_with
from game.rules.spaces.registry import space_of
from game.rules.traits.defences.all_around_vision import AllAroundVision

MOST_BONUS = 7


def gang_up_bonus(state: State, attacker: Figure, target: Figure) -> int:
    if not state.house.ganging_up or AllAroundVision.key in target.stats.traits:
        return 0
    others = (other for other in engaged_with(state, target) if other.id != attacker.id)
    return min(MOST_BONUS, sum(_is_attacking(state, other, target) for other in others))


def _is_attacking(state: State, figure: Figure, target: Figure) -> bool:
    """It struck at the target last, or has no one else to strike at."""
    if figure.last_target == target.id:
        return True
    space = space_of(state)
    near = space.enemies_in_reach(figure, figure.stats.reach)
    return not any(e.id != target.id and not e.hidden and space.engages(figure, e) for e in near)


def targeting(state: State, plan: AttackPlan) -> Iterator[Targeted]:
    if not plan.attack.is_ranged and state.figures[plan.attacker].last_target != plan.target:
        yield Targeted(plan.attacker, plan.target)
