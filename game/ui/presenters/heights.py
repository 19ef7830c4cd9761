"""What the cards say of height: a figure's own, and what a move does about it."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from game.battle.model.commands import Command
from game.battle.model.figure import Figure
from game.battle.model.state import State
from game.draw.primitives import theme
from game.rules.combat.height import drop_to, fall_dice
from game.rules.commands import Fly, Jump, Move
from game.rules.spaces.registry import space_of
from game.ui.kit.cards import Row


def standing_rows(state: State, figure: Figure) -> list[Row]:
    space = space_of(state)
    if not (feet := space.elevation(figure)):
        return []
    aloft = "Flying" if figure.can_fly else "Off the ground"
    return [Row(aloft if space.is_aloft(figure) else "On raised ground", f"{feet} ft up")]


def move_rows(state: State, commands: Sequence[Command]) -> list[Row]:
    """For the acting figure."""
    if not (commands and isinstance(move := commands[0], Move)):
        return []
    (mover, _), space = state.current(), space_of(state)
    stances = [replace(mover, at=at) for at in (mover.at, *move.path)]
    if isinstance(move, Jump):
        feet = drop_to(state, stances[-2], move.path[-1])
        if dice := fall_dice(feet):
            return [Row(f"Jumps, and falls {feet} ft", f"{dice}, prone", theme.BAD)]
        return [Row(f"Hops down {feet} ft")]
    if isinstance(move, Fly):
        end = replace(stances[-1], height=move.height)
        if not move.height:
            return [Row("Lands", colour=theme.TEXT)]
        verb = "Climbs" if move.height > mover.height else "Swoops"
        return [Row(f"{verb} to", f"{space.elevation(end)} ft up", theme.TEXT)]
    if mover.flies:
        feet = space.elevation(stances[-1])
        return [Row("Flies", f"{feet} ft up" if feet else "low")] if space.has_cells else []
    stairs = state.terrain.stairs() if state.terrain.heights else frozenset()
    steps = ((a, b) for a, b in pairwise(stances) if stairs.isdisjoint(space.cells(a)))
    rises = (
        space.elevation(b) - space.elevation(a)
        for a, b in steps
        if stairs.isdisjoint(space.cells(b))
    )
    ledges = [
        Row(f"Climbs {'up' if rise > 0 else 'down'} a {abs(rise)} ft ledge", colour=theme.WARNING)
        for rise in rises
        if rise
    ]
    return [*ledges, *standing_rows(state, stances[-1])]
