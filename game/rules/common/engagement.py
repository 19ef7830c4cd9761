"""Who is engaged with whom."""

from collections.abc import Iterable

from game.battle.figure import Figure, Position
from game.battle.state import State
from game.rules.common.spaces import space_of


def able(enemies: Iterable[Figure], figure: Figure) -> list[Figure]:
    """Those who would strike at it if it were within their reach and sight."""
    if figure.hidden:
        return []
    return [e for e in enemies if e.can_act and not e.hidden and e.stats.reach]


def engaged_with(state: State, figure: Figure) -> list[Figure]:
    space = space_of(state)
    near = space.enemies_near(figure)
    return [e for e in able(near, figure) if space.engages(e, figure)] if near else []


def as_bits(areas: Iterable[Iterable[Position]]) -> dict[Position, int]:
    """For each position, a bit for each of the areas that holds it, as a `Space` wants threats."""
    bits: dict[Position, int] = {}
    for index, area in enumerate(areas):
        for at in area:
            bits[at] = bits.get(at, 0) | 1 << index
    return bits
