"""Flanking: a bonus in melee for having an ally on the target's far side."""

from itertools import product

from game.battle.model.figure import Figure
from game.battle.model.plans import Modifier
from game.battle.model.state import State
from game.rules.combat.engagement import engaged_with
from game.rules.d20.anatomy import is_shapeless
from game.rules.d20.lines import crosses_opposite_sides
from game.rules.d20.threatening import threatens
from game.rules.spaces.registry import space_of

FLANKING = 2


def flanking_modifier(state: State, attacker: Figure, target: Figure) -> Modifier:
    """A big figure flanks from any of its cells."""
    space = space_of(state)
    others = (f for f in engaged_with(state, target) if f.id != attacker.id and f.stats.reach)
    allies = [f for f in others if f.side == attacker.side and threatens(state, f, target)]
    if not attacker.stats.reach or is_shapeless(target.stats):
        allies = []
    theirs = [cell for ally in allies for cell in space.cells(ally)]
    flanks = any(
        crosses_opposite_sides(state.terrain.grid, a, b, tuple(space.cells(target)))
        for a, b in product(space.cells(attacker), theirs)
    )
    return Modifier("flanking", FLANKING * flanks)
