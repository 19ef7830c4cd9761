"""Whom a melee attack can strike, whom a figure threatens, and flanking."""

import math
from itertools import product

from game.battle.model.commands import Refusal
from game.battle.model.figure import Figure
from game.battle.model.plans import Modifier, Reach
from game.battle.model.state import State
from game.battle.model.stats import Attack
from game.battle.protocols.space import Space
from game.grid.cells import CELL_FEET
from game.rules.combat.engagement import engaged_with
from game.rules.d20.lines import crosses_opposite_sides
from game.rules.d20.weapons import reach_of
from game.rules.spaces.registry import space_of
from game.rules.spaces.words import words_of
from game.rules.traits.bodies import has_flanks

FLANKING = 2


def is_within(space: Space, attacker: Figure, target: Figure, reach: Reach) -> bool:
    # Only a reach of 10 ft takes in a corner that is further off than that.
    furthest = reach.most if reach.most > 2 * CELL_FEET else math.inf
    return space.reaches(attacker, target, reach.most) and (
        reach.least <= space.feet_between(attacker, target) <= furthest
    )


def out_of_reach(state: State, attacker: Figure, target: Figure, attack: Attack) -> Refusal | None:
    space, reach = space_of(state), reach_of(attacker.stats, attack)
    if is_within(space, attacker, target, reach):
        return None
    if not is_within(space, attacker, target, Reach(0, reach.most)):
        return Refusal("out of reach", words_of(state).out_of_reach(attacker, target, attack))
    reason = f"{target.name} is too close: the {attack.name} strikes from {reach.least} ft."
    return Refusal("too close", reason)


def is_armed(attack: Attack) -> bool:
    return not (attack.is_ranged or attack.unarmed)


def arms_of(figure: Figure) -> dict[Reach, Attack]:
    """One armed attack for each reach that it has."""
    return {reach_of(figure.stats, each): each for each in figure.stats.attacks if is_armed(each)}


def threatens(state: State, figure: Figure, target: Figure) -> bool:
    """For a figure that is able to fight."""
    return any(is_within(space_of(state), figure, target, reach) for reach in arms_of(figure))


def flanking_modifier(state: State, attacker: Figure, target: Figure) -> Modifier:
    """A big figure flanks from any of its cells."""
    space = space_of(state)
    others = (f for f in engaged_with(state, target) if f.id != attacker.id and f.stats.reach)
    allies = [f for f in others if f.side == attacker.side and threatens(state, f, target)]
    if not attacker.stats.reach or not has_flanks(target.stats):
        allies = []
    theirs = [cell for ally in allies for cell in space.cells(ally)]
    flanks = any(
        crosses_opposite_sides(state.terrain.grid, a, b, tuple(space.cells(target)))
        for a, b in product(space.cells(attacker), theirs)
    )
    return Modifier("flanking", FLANKING * flanks)
