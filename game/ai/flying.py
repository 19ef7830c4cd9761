"""The heights that matter to a flyer: those from which it strikes, and that out of reach."""

from collections.abc import Iterable

from game.battle.model.figure import Figure
from game.battle.model.state import State
from game.battle.protocols.rule_set import RuleSet
from game.battle.protocols.space import Space
from game.grid.cells import CELL_FEET, MOST_HEIGHT, Feet
from game.grid.footprints import span
from game.rules.commands import Fly
from game.rules.spaces.registry import space_of


def _top(space: Space, figure: Figure) -> Feet:
    """The elevation of its highest cell."""
    return space.elevation(figure) + (span(figure.stats.size) - 1) * CELL_FEET


def striking_heights(space: Space, me: Figure, target: Figure, reach: Feet) -> list[Feet]:
    """Those at which the target is neither too high nor too low, the nearest to its own first."""
    steps = reach // CELL_FEET * CELL_FEET
    lowest = space.elevation(target) - (span(me.stats.size) - 1) * CELL_FEET - steps
    heights = range(max(0, lowest), min(MOST_HEIGHT, _top(space, target) + steps) + 1, CELL_FEET)
    return sorted(heights, key=lambda height: abs(height - me.height))


def safe_height(space: Space, enemies: Iterable[Figure]) -> Feet:
    """The least that is beyond the reach of those who cannot fly after it."""
    walkers = (e for e in enemies if e.stats.has_melee and not e.can_fly)
    reached = (_top(space, e) + e.stats.reach // CELL_FEET * CELL_FEET for e in walkers)
    return min(MOST_HEIGHT, max(reached, default=-CELL_FEET) + CELL_FEET)


def towards(rules: RuleSet, view: State, height: Feet) -> Fly | None:
    """Straight up or down, as near to this height as the acting figure can get."""
    me, _ = view.current()
    way = CELL_FEET if height < me.height else -CELL_FEET
    flights = (Fly((me.at,), each) for each in range(height, me.height, way))
    return next((flight for flight in flights if not rules.check(view, flight)), None)


def coming_level(rules: RuleSet, view: State) -> Fly | None:
    """Towards the height at which it could strike the nearest enemy."""
    me, _ = view.current()
    if not ((me.stats.fly or me.height) and me.stats.has_melee):
        return None
    space, grid = space_of(view), view.terrain.grid
    enemies = view.enemies_of(me)
    if not (space.has_cells and enemies):
        return None
    nearest = min(enemies, key=lambda enemy: grid.feet_between(me.cell, enemy.cell))
    # From a neighbouring cell, a long reach may not go as far up as it does straight overhead.
    heights = striking_heights(space, me, nearest, min(CELL_FEET, me.stats.reach))
    return towards(rules, view, heights[0])
