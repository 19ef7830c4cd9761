"""Leaving a fight that is lost, which also spares the winner a long chase."""

from game.ai.computer_view import Advice, ComputerView
from game.ai.veteran.figure_values import FigureValues
from game.grid.cells import CELL_FEET
from game.rules.combat.compulsion import way_out
from game.rules.commands import Flee, Move, Surrender
from game.rules.traits.nature.morale import may_lose_heart

_HOPELESS = 0.2
"""Odds at which a band wins about never."""
_MOST_LEFT = 1 / 3
"""Of its hit points. A band that is merely weak fights until it has been mauled."""
_MOVES_TO_SAFETY = 2


def retreat(ai_view: ComputerView) -> Advice | None:
    """Off the map if its edge is near, or else a surrender. Not while an objective may win."""
    rules, view = ai_view.rules, ai_view.view
    me, turn = view.current()
    if (view.objective and view.objective.kind != "last-band-standing") or not me.can_act:
        return None
    band = [f for f in view.figures.values() if f.side == me.side and not f.is_waiting]
    left = sum(f.hp for f in band if f.is_standing)
    if left > _MOST_LEFT * sum(f.stats.hp for f in band) or not may_lose_heart(me):
        return None
    if FigureValues(rules, view).odds() > _HOPELESS:
        return None
    if not rules.check(view, Flee()):
        return Advice((Flee(),), f"{me.name} sees that the fight is lost, and flees.")
    way = way_out(view, me)
    if not turn.is_fresh:
        return Advice(()) if way and isinstance(ai_view.last, Move) and not turn.attacks else None
    if way and len(way) * CELL_FEET <= _MOVES_TO_SAFETY * me.speed:
        runs = (Move(tuple(way[:steps])) for steps in range(len(way), 0, -1))
        if run := next((each for each in runs if not rules.check(view, each)), None):
            return Advice((run,), f"{me.name} sees that the fight is lost, and runs.")
    if rules.check(view, Surrender()):
        return None
    return Advice((Surrender(),), f"{me.name} sees that the fight is lost, and gives up.")
