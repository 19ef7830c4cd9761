"""What the enemy is likely to cost the acting side, by where the acting figure ends its turn.

An enemy attacks someone whatever the figure does, most likely whoever is near and easy to hurt.
So a place is dangerous only as far as it offers a better target than there already is, and a
tough figure lowers the danger by standing in front.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from game.ai.veteran.figure_values import FigureValues, Target
from game.ai.veteran.power_values import rough_loss
from game.ai.veteran.style import Style
from game.ai.veteran.survey import Survey
from game.battle.model.figure import Figure
from game.board.terrain import Cover
from game.grid.cells import CELL_FEET, Feet
from game.rules.combat.power_uses import why_unready
from game.rules.odds.table import Floats, Profile

_MELEE_NEARNESS = 25.0
_SHOT_NEARNESS = 20.0
"""A target that is so many feet further off is about a third as likely to be picked."""
_OUT_OF_MIND = 100
_IDLE = 1e-200
_NO_SIGHT = Cover.FULL.value


class Danger(NamedTuple):
    by_enemy: Floats
    """`[enemy, place]`: the loss beyond what there would be without the figure."""
    melee: Floats
    """By place: its own loss to blows."""
    shots: Floats
    """By place: its own loss to shots."""
    odds_of_a_blow: Floats
    """By place: how surely the likeliest enemy could strike there, whomever it would prefer."""
    attackers: Floats
    """By place: how many are likely to strike it there."""


class _Blows(NamedTuple):
    """What one kind of enemy would cost each target, which is the same for all of that kind."""

    melee: Floats | None
    shots: list[tuple[Feet, Floats]]
    """For each range, by `[target, range band, cover]`."""


class _MeleeThreat(NamedTuple):
    """An enemy that could come within reach of someone."""

    row: int
    walks: Floats
    blows: Floats
    paces: tuple[float, float, float, float]
    """How far it goes: and still strikes, at a walk, in the shortest charge, and at the most."""


@lru_cache(maxsize=512)
def _blows_of(profile: Profile, targets: tuple[Target, ...]) -> _Blows:
    melee, shots = [], []
    for routine_odds in zip(*(profile.against(each.profile) for each in targets), strict=True):
        rates = [target.rate(v.dice) for target, v in zip(targets, routine_odds, strict=True)]
        if routine_odds[0].range:
            tables = np.array([odds.full_damage for odds in routine_odds])
            shots.append((routine_odds[0].range, tables * np.array(rates)[:, None, None]))
        else:
            melee.append([v.most * rate for v, rate in zip(routine_odds, rates, strict=True)])
    worst = np.array([max(each) for each in zip(*melee, strict=True)])
    return _Blows(worst if melee else None, shots)


class _Threats:
    """By `[enemy, column]`: what each enemy could do."""

    def __init__(
        self, values: FigureValues, survey: Survey, enemies: Sequence[Figure],
        allies: Sequence[Figure], style: Style,
    ) -> None:  # fmt: skip
        self._values, self._survey, self._style = values, survey, style
        self._targets, count = values.targets([values.me, *allies]), len(survey.places)
        self._who = np.maximum(np.arange(1 - count, len(allies) + 1), 0)
        self.blows, self.shots, self.walks, self.likely = np.zeros((4, *survey.gap.shape))
        self.strike_feet = 0
        """The longest walk that leaves any of them an attack."""
        self.any = False
        covers, nearest = survey.cover_from_shooters.min(1).tolist(), survey.least_walks()
        threats = []
        for row, enemy in enumerate(enemies):
            if enemy.can_act and covers[row] < _NO_SIGHT:
                self._add_shots(row, enemy)
                if enemy.stats.powers and style.spell_fear and values.view.current()[1].has_acted:
                    self._add_spells(row, enemy, [values.me, *allies])
            if enemy.can_act and enemy.stats.has_melee:
                threats += self._melee_threats(row, enemy, nearest[row])
        if threats:
            self._add_blows(threats)

    def _add_shots(self, row: int, enemy: Figure) -> None:
        survey = self._survey
        for range_, losses in _blows_of(self._values.profiles[enemy.id], self._targets).shots:
            loss = losses[self._who, survey.bands(range_)[row], survey.cover_from_shooters[row]]
            np.maximum(self.shots[row], loss, out=self.shots[row])
            self.any = True

    def _add_spells(self, row: int, enemy: Figure, band: Sequence[Figure]) -> None:
        """As shots that only full cover stops. To fear them before acting would be to cower."""
        values, survey = self._values, self._survey
        for index, power in enumerate(enemy.stats.powers):
            carries = power.range or power.size
            if (
                carries > CELL_FEET
                and power.is_harmful
                and not why_unready(values.view, enemy, power)
            ):
                losses = np.array([rough_loss(values, enemy, index, each) for each in band])
                exposed = survey.cover_from_shooters[row] < _NO_SIGHT
                exposed &= survey.gap[row] <= carries + enemy.speed // 2
                loss = losses[self._who] * exposed * self._style.spell_fear
                np.maximum(self.shots[row], loss, out=self.shots[row])
                self.any = True

    def _melee_threats(self, row: int, enemy: Figure, nearest: float) -> list[_MeleeThreat]:
        """Nothing if it is too far off to strike at anyone."""
        values, survey, house = self._values, self._survey, self._values.view.house
        profile, speed = values.profiles[enemy.id], enemy.speed
        speed *= enemy.can("walk")
        charges = house.charge and survey.allows_charges and not values.shoots(enemy)
        furthest = speed * (house.charge_most if charges else 1)
        if nearest > furthest + enemy.stats.reach:
            return []
        if (blows := _blows_of(profile, self._targets).melee) is None:
            return []
        self.strike_feet = max(self.strike_feet, profile.strike_feet)
        run_up = speed * house.charge_least if charges else np.inf
        paces = min(speed, profile.strike_feet), speed, run_up, furthest
        return [_MeleeThreat(row, survey.walks(row, furthest), blows, paces)]

    def _add_blows(self, threats: list[_MeleeThreat]) -> None:
        rows, walks, blows, paces = map(np.array, zip(*threats, strict=True))
        striking, speed, run_up, furthest = paces.T[:, :, None]
        likely = (walks <= speed) * self._style.contact_fear
        # A walk that is no longer than the straight distance is a clear run.
        likely[(walks >= run_up) & (walks < self._survey.gap[rows])] = self._style.charge_fear
        likely[walks <= striking] = 1
        self.likely[rows], self.walks[rows] = likely, np.minimum(walks, furthest)
        self.blows[rows], self.any = blows.take(self._who, 1), True


def danger(
    values: FigureValues, survey: Survey, enemies: Sequence[Figure], allies: Sequence[Figure],
    style: Style,
) -> Danger:  # fmt: skip
    count, threats = len(survey.places), _Threats(values, survey, enemies, allies, style)
    if not threats.any:
        return Danger(np.zeros((len(enemies), count)), *np.zeros((4, count)))
    blows, likely = threats.blows * threats.likely, threats.likely[:, :count]
    in_melee, loss = blows > threats.shots, np.maximum(blows, threats.shots)
    nearness = np.where(in_melee, threats.walks / _MELEE_NEARNESS, survey.gap / _SHOT_NEARNESS)
    appeal = loss * np.exp(-np.minimum(nearness, _OUT_OF_MIND))
    rivals = appeal[:, count:].sum(1, keepdims=True) + _IDLE
    otherwise = (appeal[:, count:] * loss[:, count:]).sum(1, keepdims=True) / rivals
    share = appeal[:, :count] / (appeal[:, :count] + rivals)
    own, in_melee = share * loss[:, :count], in_melee[:, :count]
    attackers = (share * likely * in_melee).sum(0)
    if threats.strike_feet and attackers.max() > 1:
        fit = np.minimum(attackers, np.maximum(survey.room(threats.strike_feet), 1))
        mobbed = (1 + style.mob_fear * (fit - 1)) * fit / np.maximum(attackers, 1)
        own = np.where(in_melee & (attackers > 1), own * mobbed, own)
    melee_loss, total = (own * in_melee).sum(0), own.sum(0)
    # It can fall only once.
    mortal = np.minimum(1, values.worth(values.me.id) / np.maximum(total, _IDLE))
    by_enemy = own * mortal - share * otherwise
    return Danger(by_enemy, melee_loss * mortal, total - melee_loss, likely.max(0), attackers)
