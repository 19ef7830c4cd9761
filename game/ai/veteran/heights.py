"""A flyer's turn at other heights than its own."""

import dataclasses
from collections.abc import Callable, Iterator

from game.ai import flying
from game.ai.computer_view import Advice, ComputerView
from game.ai.rehearsal import free_attacks_on, rehearsed
from game.ai.veteran import strikes
from game.ai.veteran.figure_values import FigureValues
from game.ai.veteran.reasons import after_doing
from game.ai.veteran.style import Style
from game.grid.cells import CELL_FEET
from game.rules.commands import Fly, Move
from game.rules.spaces.registry import space_of

_MOST_TARGETS = 3
_BOLD = 0.4
_EFFORT = 0.05
"""In hit points, so that it never bobs about for nothing."""


def in_the_air(ai_view: ComputerView, style: Style) -> Style:
    """One that must come down to fight gains nothing by waiting up there, so it is bold."""
    me, turn = ai_view.view.current()
    if turn.has_acted or me.stats.has_shot:
        return style
    return dataclasses.replace(style, caution=style.caution * _BOLD / (1 + ai_view.lull))


def at_other_heights(
    ai_view: ComputerView, best_from: Callable[[ComputerView], Advice]
) -> Iterator[Advice]:
    """Where it could strike those nearest, and where they could not strike it."""
    rules, view = ai_view.rules, ai_view.view
    (me, _), space = view.current(), space_of(view)
    if not space.has_cells:
        return
    near = sorted(view.enemies_of(me), key=lambda enemy: space.feet_between(me, enemy))
    heights = {flying.safe_height(space, near)} - {0} if me.can_fly else set()
    for enemy in near[:_MOST_TARGETS] if me.stats.has_melee else ():
        reaches = me.stats.reach, min(CELL_FEET, me.stats.reach)
        heights.update(flying.striking_heights(space, me, enemy, each)[0] for each in reaches)
    flights = (flying.towards(rules, view, height) for height in sorted(heights))
    for flight in dict.fromkeys(filter(None, flights)):
        there = rehearsed(rules, view, flight)
        if there.acting is None or there.acting.id != me.id:
            continue
        advice = best_from(ai_view._replace(view=there))
        risk = strikes.provoked_by(FigureValues(rules, view), view, flight)
        deed = "climbs" if flight.height > me.height else "swoops" if me.can_fly else "climbs down"
        advice = after_doing(flight, deed, advice._replace(worth=advice.worth - risk - _EFFORT), me)
        yield _in_one_move(ai_view, flight, advice)


def _in_one_move(ai_view: ComputerView, flight: Fly, advice: Advice) -> Advice:
    """Going up or down on the way is shorter than doing so first."""
    rules, view, (_, *rest) = ai_view.rules, ai_view.view, advice.commands
    if not (rest and isinstance(rest[0], Move)):
        return advice
    slanting = Fly(rest[0].path, flight.height)
    if rules.check(view, slanting):
        return advice
    merged, apart = (free_attacks_on(rules, view, way) for way in ([slanting], [flight, rest[0]]))
    return advice if len(merged) > len(apart) else advice._replace(commands=(slanting, *rest[1:]))
