"""What it is worth to end the turn in each place, and what the way there costs."""

from collections.abc import Sequence

import numpy as np

from game.ai.outlook import Outlook
from game.ai.veteran import aims, strikes
from game.ai.veteran.danger import danger
from game.ai.veteran.grid_survey import GridSurvey
from game.ai.veteran.stakes import Stakes
from game.ai.veteran.style import Style
from game.ai.veteran.survey import Survey
from game.ai.veteran.yard import Floats
from game.ai.veteran.zone_survey import ZoneSurvey
from game.battle.figure import Position
from game.battle.places import by_zones
from game.battle.plans import Allowance, MovePlan
from game.grid.cells import CELL_FEET
from game.rules.common.commands import Move

_A_FOOT = 0.002
"""So that it never moves for nothing."""
_RESTLESS_ROUNDS = 25
_MOST_WAYS_TRIED = 8
_EXPOSED = 0.5
"""The least that it expects a way past an enemy to cost, in hit points."""


class Ground:
    def __init__(
        self, outlook: Outlook, stakes: Stakes, style: Style, allowance: Allowance,
        beyond: Sequence[Position] = (),
    ) -> None:  # fmt: skip
        rules, view, me = outlook.rules, outlook.view, stakes.me
        self.stakes, self.style, self.allowance = stakes, style, allowance
        self.enemies = view.enemies_of(me)
        self.allies = [f for f in view.standing() if f.side == me.side and f.id != me.id]
        sides = rules, view, self.enemies, self.allies, allowance
        self.survey: Survey = ZoneSurvey(*sides) if by_zones(view) else GridSurvey(*sides, beyond)
        survey = self.survey
        self.errand = aims.errand_of(view, me)
        self.prospects = strikes.prospects(stakes, survey, self.enemies) if self.enemies else []
        self.danger = danger(stakes, survey, self.enemies, self.allies, style)
        restless = outlook.lull * style.impatience + view.round / _RESTLESS_ROUNDS
        self.caution = style.caution / (1 + restless * self.errand.keenness / 3)
        self.attack = self._usual_attack()
        self.values = self._values(1 + restless)
        """By place, before the cost of getting there."""
        self.tolls: Floats = survey.exposed * _EXPOSED + np.minimum(survey.feet, 999) * _A_FOOT
        """The least that the way to each place may cost. `way_to` makes one exact."""
        self._paths: dict[int, tuple[Position, ...] | None] = {0: ()}
        self._threats = rules.threats(view) if allowance.full else ()
        self._engaged = bool(allowance.full and rules.engaged_with(view, me))

    def _usual_attack(self) -> float:
        """What one of its turns is worth, against the enemies that there are."""
        stakes = self.stakes
        values = [
            max(
                (v.most * stakes.rate(e.id, v.dice) for v in stakes.volleys(stakes.me, e)),
                default=0,
            )
            for e in self.enemies
        ]
        return max(stakes.offence[stakes.me.id] / 3, sum(values) / max(1, len(values)))

    def _values(self, haste: float) -> Floats:
        survey, style, errand = self.survey, self.style, self.errand
        values: Floats = self.danger.by_enemy.sum(0) * -self.caution
        if errand.cells:
            values += self.attack * aims.duty(errand, survey, self.stakes.me)
        if self.enemies:
            urge = style.urge * haste * errand.keenness
            values += self.attack * aims.pull(self.stakes, survey, self.allies, style, urge)
            values += style.foresight * (1 + (haste - 1) * errand.keenness) * self._next_turn()
            values += style.support * self._support()
        return values

    def _next_turn(self) -> Floats:
        """The best attack that each place promises."""
        stakes, me = self.stakes, self.stakes.me
        best = np.max(
            [np.zeros(len(self.survey.places)), *(p.full.max(0) for p in self.prospects)], 0
        )
        if me.stats.reach and not stakes.shoots(me):
            blows = [
                [
                    max(
                        v.most * stakes.rate(e.id, v.dice)
                        for v in stakes.volleys(me, e)
                        if not v.range
                    )
                ]
                for e in self.enemies
            ]
            walk = self.survey.approach[:, : len(best)] - me.stats.reach
            best = np.maximum(best, ((walk <= stakes.profiles[me.id].strike_feet) * blows).max(0))
        next_turn: Floats = best
        return next_turn

    def _support(self) -> Floats:
        """For standing by an enemy that allies are fighting, which helps their blows."""
        count, reach = len(self.survey.places), self.stakes.me.stats.reach
        fighting = (self.survey.gap[:, count:] <= CELL_FEET).sum(1)
        if not reach or not fighting.any():
            return np.zeros(count)
        helped: Floats = fighting @ self.survey.in_reach(reach) * (self.attack / 10)
        return helped

    def is_free(self, path: Sequence[Position]) -> bool:
        """Certainly of free attacks, without asking the referee."""
        return not self._engaged and not any(at in self._threats for at in path)

    def is_settled(self, place: int) -> bool:
        return place in self._paths

    def way_to(self, place: int) -> tuple[Position, ...] | None:
        """Asks the referee what the way costs, and corrects the tolls. None if there is none."""
        if place not in self._paths:
            self._paths[place] = self._try(place)
        return self._paths[place]

    def _try(self, place: int) -> tuple[Position, ...] | None:
        rules, view, survey = self.stakes.rules, self.stakes.view, self.survey
        path, feet = survey.path(place), survey.feet.item(place)
        if not self.is_free(path):
            plan = rules.plan_move(view, Move(path))
            if not isinstance(plan, MovePlan):
                self.tolls[place] = np.inf
                return None
            cost = strikes.cost_of(self.stakes, plan)
            # What leaving costs is the same for every way as long, and the rest for its like.
            leaving = [free for free in plan.free_attacks if free.at == self.stakes.me.at]
            if cost:
                alike = survey.exposed if len(leaving) < len(plan.free_attacks) else True
                alike = alike & (survey.feet >= feet * bool(leaving))
                alike[list(self._paths)] = False
                least = cost / (len(plan.free_attacks) - len(leaving) or 1)
                np.maximum(self.tolls, least * alike, out=self.tolls)
            self.tolls[place] = cost + feet * _A_FOOT
        return path

    def best_place(self, within: float, bonus: Floats | float = 0) -> tuple[int, float]:
        """The best to end at for so much movement, and what it is worth, tolls paid."""
        values = np.where(self.survey.feet <= within, self.values + bonus, -np.inf)
        for _ in range(_MOST_WAYS_TRIED):
            if self.is_settled(place := int((values - self.tolls).argmax())):
                break
            self.way_to(place)
        else:
            place = max(self._paths, key=lambda each: values[each] - self.tolls[each])
        return place, values.item(place) - self.tolls.item(place)
