"""Whom a melee attack can strike, and so whom a figure threatens."""

from game.battle.model.commands import Refusal
from game.battle.model.figure import Figure
from game.battle.model.state import State
from game.battle.model.stats import Attack
from game.grid.cells import CELL_FEET
from game.rules.d20.weapons import reach_of
from game.rules.spaces.registry import space_of
from game.rules.spaces.words import words_of


def out_of_reach(state: State, attacker: Figure, target: Figure, attack: Attack) -> Refusal | None:
    space, reach = space_of(state), reach_of(attacker.stats, attack)
    feet = space.feet_between(attacker, target)
    # Only a reach of 10 ft takes in a corner that is further off than that.
    too_far = feet > reach.most > 2 * CELL_FEET
    if too_far or not space.reaches(attacker, target, reach.most):
        return Refusal("out of reach", words_of(state).out_of_reach(attacker, target, attack))
    if feet < reach.least:
        reason = f"{target.name} is too close: the {attack.name} strikes from {reach.least} ft."
        return Refusal("too close", reason)
    return None


def is_armed(attack: Attack) -> bool:
    return not (attack.is_ranged or attack.unarmed)


def threatens(state: State, figure: Figure, target: Figure) -> bool:
    """For a figure that is able to fight."""
    arms = filter(is_armed, figure.stats.attacks)
    return any(not out_of_reach(state, figure, target, attack) for attack in arms)
