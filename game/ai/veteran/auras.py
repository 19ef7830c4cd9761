"""What it is worth to end a turn out of the enemy's auras and gazes, or with them in its own."""

from collections.abc import Iterator, Sequence

import numpy as np

from game.ai.veteran.figure_values import FigureValues
from game.ai.veteran.survey import Survey
from game.battle.model.figure import Figure
from game.board.terrain import Cover
from game.grid.cells import Feet
from game.rules.combat.power_hurdles import has_saved
from game.rules.odds.harm import likely_harm
from game.rules.odds.table import Floats


def _auras(values: FigureValues, owner: Figure, victim: Figure) -> Iterator[tuple[Feet, float]]:
    """How far each reaches, and what a turn that starts in it costs the victim."""
    for power in owner.stats.powers:
        if power.trigger not in ("aura", "gaze") or power.affects == "allies":
            continue
        if power.trigger == "gaze" and (owner.is_helpless or not victim.can("see")):
            continue
        if not has_saved(power, owner, victim):
            harm = likely_harm(values.rules, values.view, power, owner, victim)
            yield power.size, values.loss_of(victim.id, harm)


def aura_scores(
    values: FigureValues, survey: Survey, enemies: Sequence[Figure], most_fear: float
) -> Floats | float:
    """By place. Its fear has a limit, or it would never close with an aura's owner."""
    me, count = values.me, len(survey.places)
    gained: Floats | float = 0
    feared: Floats | float = 0
    for row, enemy in enumerate(enemies):
        if not (me.stats.powers or enemy.stats.powers):
            continue
        for owner, victim in ((me, enemy), (enemy, me)):
            for feet, loss in _auras(values, owner, victim):
                inside = survey.gap[row, :count] <= feet
                inside &= survey.cover_for_enemies[row] < Cover.FULL
                if owner is me:
                    gained = gained + inside * loss
                else:
                    feared = feared + inside * loss
    return gained - np.minimum(feared, most_fear)
