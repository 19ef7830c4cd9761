"""Scores for ending the turn in each place, with the cost of the way there."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from game.ai.computer_view import ComputerView
from game.ai.rehearsal import rehearsed
from game.ai.veteran import positioning, strikes
from game.ai.veteran.auras import aura_scores
from game.ai.veteran.danger import danger
from game.ai.veteran.figure_values import FigureValues
from game.ai.veteran.grid_survey import GridSurvey
from game.ai.veteran.spacing import crowding, unsupported
from game.ai.veteran.style import Style
from game.ai.veteran.survey import Survey
from game.ai.veteran.zone_survey import ZoneSurvey
from game.battle.model.commands import Command
from game.battle.model.figure import Position
from game.battle.model.plans import Allowance, AttackPlan, MovePlan, PowerPlan
from game.battle.model.state import State
from game.board.marker_lists import cells_under
from game.grid.cells import CELL_FEET
from game.rules.combat.hazards import endangers
from game.rules.combat.power_odds import prospects
from game.rules.combat.powers import Improvise
from game.rules.combat.traps import harm_of, shunned
from game.rules.commands import Move
from game.rules.odds.table import Floats
from game.rules.spaces.registry import space_of

_SURVEYS: dict[str, Callable[..., Survey]] = {"grid": GridSurvey, "zones": ZoneSurvey}
_A_FOOT = 0.002
_STIRRING = 0.04
"""A share of an attack, so that it never shuffles about for next to nothing."""
_FAIR_SHOT = 0.6
_WINNING, _LOST = 1.7, 2.5
"""The odds for and against."""
_HASTE, _MOST_HASTE = 4, 5
"""As so many rounds of a lull."""
_FAR = 1000
_CORNERED = 0.15
"""The share of an attack that a shooter gives not to end its turn beside an enemy."""
_AURA_FEAR = 0.6
"""The most of an attack that it gives to keep out of auras."""
_RESTLESS_ROUNDS = 25
_MOST_WAYS_TRIED = 8
_EXPOSED = 0.5
"""The least that it expects a way past an enemy to cost, in hit points."""


class PositionScores:
    def __init__(
        self, ai_view: ComputerView, values: FigureValues, style: Style, allowance: Allowance,
        beyond: Sequence[Position] = (),
    ) -> None:  # fmt: skip
        rules, view, me = self.rules, self.view, self.me = values.rules, values.view, values.me
        self.values, self.style, self.allowance = values, style, allowance
        self.enemies = view.enemies_of(me)
        self.allies = [f for f in view.fighting() if f.side == me.side and f.id != me.id]
        self._threats = rules.threats(view) if allowance.full else ()
        survey = self.survey = _SURVEYS[view.space](
            rules, view, self.enemies, self.allies, allowance, self._threats, beyond
        )
        self.objective = positioning.objective_weights(view, me)
        self.prospects = strikes.prospects(values, survey, self.enemies) if self.enemies else []
        self.danger = danger(values, survey, self.enemies, self.allies, style)
        # Once the fight is decided, either way, care would only draw it out.
        odds = values.odds() if self.prospects and self.objective.keenness else 1
        lull = ai_view.lull + min(_MOST_HASTE, _HASTE * max(0, odds - _WINNING, 1 / odds - _LOST))
        waits = style.patience and lull < style.longest_wait and not self.objective.cells
        self.past_the_gate = (
            positioning.past_the_gate(values, survey, self.enemies, self.allies) if waits else None
        )
        restless = lull * style.impatience + view.round / _RESTLESS_ROUNDS
        self.caution = style.caution / (1 + restless * self.objective.keenness / 3)
        self.caution *= self.objective.care
        self._blows = strikes.best_attacks(values.profiles[me.id], values.targets(self.enemies))
        self.attack = max(values.offence(me.id) / 3, sum(self._blows) / max(1, len(self._blows)))
        """What one of its turns is worth, against the enemies that there are."""
        self.by_place = self._score_places(1 + restless)
        """By place, before the cost of getting there."""
        self._effort = np.minimum(survey.feet, _FAR) * _A_FOOT + self.attack * _STIRRING
        self._effort[0] = 0
        self.move_costs: Floats = survey.exposed * _EXPOSED + self._effort
        """The least that the way to each place may cost. `way_to` makes one exact."""
        self._paths: dict[int, tuple[Position, ...] | None] = {0: ()}
        self.survival: dict[int, float] = {}
        """The chance of arriving, for the places whose ways are known to give free attacks."""
        # Those that it has withdrawn from still strike if the turn's movement goes too far.
        self._engaged = bool(
            allowance.full and (view.current()[1].engaged_at_start or rules.engaged_with(view, me))
        )

    def _score_places(self, haste: float) -> Floats:
        survey, style, objective, me = self.survey, self.style, self.objective, self.me
        by_place: Floats = self.danger.by_enemy.sum(0) * -self.caution
        if style.spacing and space_of(self.view).has_cells:
            by_place -= style.spacing * crowding(self.values, self.enemies, survey.places)
        if style.loneliness and space_of(self.view).has_cells:
            alone = unsupported(self.values, self.allies, survey.places, self.danger.attackers)
            by_place -= alone * (style.loneliness * self.attack / haste)
        if self.view.discoveries.traps:
            by_place -= self._traps()
        if self.view.hazards:
            by_place -= self._hazards()
        if objective.cells:
            by_place += self.attack * positioning.objective_scores(objective, survey, me)
        if self.enemies:
            fear = _AURA_FEAR * self.attack * min(1, style.caution) / haste
            by_place += aura_scores(self.values, survey, self.enemies, fear)
            urge: Floats | float = style.urge * haste * objective.keenness
            pressed = 2 ** (style.pressure * self.values.outgunned())
            urge *= pressed
            if shoots := self.values.shoots(me):
                promise, foresight = self._best_shots(), style.aim
                by_place -= (survey.gap[:, : len(by_place)].min(0) <= CELL_FEET) * (
                    _CORNERED * self.attack
                )
                # With a fair shot already, it has no call to come nearer.
                idle: Floats | float = np.maximum(1 - promise / (_FAIR_SHOT * self.attack), 0)
                urge *= style.archer_urge * idle
            else:
                promise, foresight = self._best_blows(), style.foresight * pressed
                idle = 1
                by_place += style.support * self._support()
            if style.company and not objective.cells:
                apart = positioning.distance_from_band(self.values, survey, self.allies)
                by_place -= apart * idle * (style.company * self.attack)
            by_place += self.attack * positioning.advance_scores(
                self.values, survey, self.allies, style, urge, shoots
            )
            if self.past_the_gate is not None:
                by_place -= self.past_the_gate * (style.patience * self.attack)
            by_place += foresight * (1 + (haste - 1) * objective.keenness) * promise
        return by_place

    def peril(self, plan: PowerPlan) -> float:
        """What a hazard's stroke is likely to cost it."""
        [odds], values, key = prospects(self.rules, self.view, plan), self.values, self.me.id
        left = values.worth(key, -min(odds.damage, values.toughness[key] - 1))
        hindered = sum(chance for part, chance in odds.effects if part.is_harmful)
        return values.worth(key) - (1 - odds.falls) * left + hindered * self.attack

    def _traps(self) -> Floats:
        """By place: for stepping onto one that has been found."""
        costs, space = np.zeros(len(self.survey.places)), space_of(self.view)
        for trap in shunned(self.view, self.me):
            harm = harm_of(trap) if self.view.discoveries.is_armed(trap) else None
            plan = harm and self.rules.plan_power(self.view, Improvise(harm, target=self.me.id))
            within = set(space.overlapping(self.me, cells_under(trap)))
            if isinstance(plan, PowerPlan) and self.me.at not in within:
                costs += np.array([at in within for at in self.survey.places]) * self.peril(plan)
        return costs

    def _hazards(self) -> Floats:
        """By place: for being there when its next turn starts."""
        costs, space = np.zeros(len(self.survey.places)), space_of(self.view)
        for hazard in self.view.hazards:
            if hazard.rules.lingers and endangers(self.view, hazard, self.me):
                plan = self.rules.plan_power(self.view, Improvise(hazard.power, target=self.me.id))
                within = set(space.overlapping(self.me, hazard.cells))
                if isinstance(plan, PowerPlan):
                    costs += np.array([at in within for at in self.survey.places]) * self.peril(
                        plan
                    )
        return costs

    def _best_shots(self) -> Floats:
        """By place: what it could shoot on its next turn."""
        attacks, best = self.me.stats.attacks, np.zeros(len(self.survey.places))
        for routine, _, full in self.prospects:
            if attacks[routine.first].is_ranged:
                np.maximum(best, full.max(0), out=best)
        return best

    def _best_blows(self) -> Floats:
        """By place: what it could walk up to and strike on its next turn."""
        values, me = self.values, self.me
        within = me.stats.reach + values.profiles[me.id].strike_feet
        near = self.survey.approach[:, : len(self.survey.places)] <= within
        best: Floats = (near * np.array(self._blows)[:, None]).max(0)
        return best

    def _support(self) -> Floats | float:
        """For standing by an enemy that allies are fighting, which helps their blows."""
        count, reach = len(self.survey.places), self.me.stats.reach
        fighting = (self.survey.gap[:, count:] <= CELL_FEET).sum(1)
        if not reach or not fighting.any():
            return 0
        helped: Floats = fighting @ self.survey.in_reach(reach) * (self.attack / 10)
        return helped

    def _is_free(self, path: Sequence[Position]) -> bool:
        """Certainly of free attacks, without asking the rule set."""
        return not self._engaged and not any(at in self._threats for at in path)

    def is_settled(self, place: int) -> bool:
        return place in self._paths

    def way_to(self, place: int) -> tuple[Position, ...] | None:
        """Asks the rule set what the way costs, and corrects the tolls. None if there is none."""
        if place not in self._paths:
            self._paths[place] = self._try(place)
        return self._paths[place]

    def _try(self, place: int) -> tuple[Position, ...] | None:
        rules, view, survey = self.rules, self.view, self.survey
        path, feet = survey.path(place), survey.feet.item(place)
        if not self._is_free(path):
            plan = rules.plan_move(view, Move(path))
            if not isinstance(plan, MovePlan):
                self.move_costs[place] = np.inf
                return None
            cost = strikes.cost_of(self.values, plan)
            self.survival[place] = strikes.survival(self.values, plan)
            # What leaving costs is the same for every way as long, and the rest for its like.
            leaving = [free for free in plan.free_attacks if free.at == self.me.at]
            if cost:
                alike = survey.exposed if len(leaving) < len(plan.free_attacks) else True
                alike = alike & (survey.feet >= feet * bool(leaving))
                alike[list(self._paths)] = False
                least = cost / (len(plan.free_attacks) - len(leaving) or 1)
                np.maximum(self.move_costs, least * alike, out=self.move_costs)
            cost += sum(self.peril(peril.plan) for peril in plan.perils)
            self.move_costs[place] = cost + self._effort[place]
        return path

    def best_place(self, within: float, bonus: Floats | float = 0) -> tuple[int, float]:
        """The best to end at for so much movement, and what it is worth, tolls paid."""
        by_place = np.where(self.survey.feet <= within, self.by_place + bonus, -np.inf)
        for _ in range(_MOST_WAYS_TRIED):
            if self.is_settled(place := int((by_place - self.move_costs).argmax())):
                break
            self.way_to(place)
        else:
            place = max(self._paths, key=lambda each: by_place[each] - self.move_costs[each])
        return place, by_place.item(place) - self.move_costs.item(place)


class Option(NamedTuple):
    worth: float
    commands: tuple[Command, ...]
    place: int = 0
    """Where the turn ends."""
    plan: AttackPlan | PowerPlan | None = None


def going(scores: PositionScores, place: int) -> tuple[Command, ...]:
    path = scores.way_to(place)
    return (Move(path),) if path else ()


def arrived(scores: PositionScores, place: int) -> State:
    """The view once it has walked there, with what the walk has used of its turn."""
    moved = (rehearsed(scores.rules, scores.view, move) for move in going(scores, place))
    return next(moved, scores.view)
