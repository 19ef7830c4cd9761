"""Who is engaged with whom."""

from collections.abc import Iterable
from typing import TypeVar

from game.battle.model.figure import Figure
from game.battle.model.state import State
from game.rules.combat.sight import sees_in_reach
from game.rules.spaces.registry import space_of

T = TypeVar("T")


def able(enemies: Iterable[Figure], figure: Figure) -> list[Figure]:
    """Those who would strike at it if it were within their reach and sight."""
    if figure.hidden:
        return []
    return [
        e
        for e in enemies
        if e.can_act and not e.hidden and e.stats.has_melee and sees_in_reach(e, figure)
        if not e.conditions or e.can("threaten")
    ]


def engaged_with(state: State, figure: Figure) -> list[Figure]:
    space = space_of(state)
    near = space.enemies_near(figure)
    return [e for e in able(near, figure) if space.engages(e, figure)] if near else []


def opponents_of(state: State, figure: Figure) -> list[Figure]:
    """Those in a melee with it, whichever of the two reaches the other."""
    space, found = space_of(state), {enemy.id: enemy for enemy in engaged_with(state, figure)}
    if figure.can_act and figure.stats.has_melee:
        near = space.enemies_in_reach(figure, figure.stats.reach)
        found |= {e.id: e for e in near if not e.hidden and space.engages(figure, e)}
    return [found[key] for key in sorted(found)]


def as_bits(areas: Iterable[Iterable[T]]) -> dict[T, int]:
    """For each position or step, a bit for each of the areas that holds it."""
    bits: dict[T, int] = {}
    for index, area in enumerate(areas):
        for at in area:
            bits[at] = bits.get(at, 0) | 1 << index
    return bits
