"""Knowing when a fight is as good as won."""

from game.battle.model.state import State
from game.warbands.strength import odds_on

_CRUSHING = 2.9


def is_as_good_as_won(view: State, side: str) -> bool:
    """Most of the enemy have fallen, the rest are outmatched, and only fighting can decide it."""
    if view.outcome or (view.objective and view.objective.kind != "last-band-standing"):
        return False
    ours = [figure for figure in view.standing() if figure.side == side]
    enemies = [figure for figure in view.figures.values() if figure.side != side]
    theirs = [figure for figure in enemies if figure.is_standing]
    if not ours or not theirs:
        return False
    spent = 3 * sum(f.hp for f in theirs) <= sum(f.stats.hp for f in enemies)
    return spent and odds_on(ours, theirs) >= _CRUSHING
