"""Picking whom to charge."""

from collections.abc import Collection, Sequence

from pygame import Rect

from game.battle.model.commands import Refusal
from game.battle.model.figure import Figure, FigureId
from game.draw.overlays.previews import Mark, percent
from game.draw.overlays.tactics import BlowMark, RisksMark, RunMark, TagMark, TargetMark
from game.draw.primitives import theme
from game.grid.cells import Cell, Point
from game.rules.commands import Charge
from game.ui.battle.context import BattleContext
from game.ui.battle.hover_card import intent_card
from game.ui.battle.intents import Intent, Options
from game.ui.battle.picking import figure_at
from game.ui.features.tactics.base import TacticTool, weapons
from game.ui.kit.cards import Part
from game.ui.kit.gui import Gui
from game.ui.kit.map_view import Click
from game.ui.presenters.d20 import charge_terms, is_d20

_ABOUT_THE_TARGET = ("no run", "wrong distance", "no sight", "out of reach")
_NO_ONE = "No one can be charged. Point at an enemy to see why."


def charge_intent(options: Options, target: Figure, attack: int) -> Intent:
    plan = options.rules.plan_charge(options.view, target.id, attack)
    if isinstance(plan, Refusal):
        return Intent(target=target, why_not=plan.reason)
    return Intent((Charge(target.id, attack),), *plan, target)


def why_no_charge(options: Options) -> str | None:
    """Having no one to charge is no reason: the tool says why of each enemy."""
    melee, enemies = weapons(options.figure, ranged=False), options.view.enemies_of(options.figure)
    if not enemies:
        return "There is no one to charge."
    refusal = options.rules.check(options.view, Charge(enemies[0].id, melee[0] if melee else 0))
    return refusal.reason if refusal and refusal.name not in _ABOUT_THE_TARGET else None


class ChargeTool(TacticTool):
    name = "Charge"

    def __init__(self, context: BattleContext, options: Options) -> None:
        super().__init__(context, options.figure, weapons(options.figure, ranged=False))
        self._options = options
        self._intents: dict[int, dict[FigureId, Intent]] = {}
        self.arm(self.attack)

    def arm(self, attack: int) -> None:
        super().arm(attack)
        anyone = any(intent.commands for intent in self._charges.values())
        self.hint = "Click a marked enemy." if anyone else _NO_ONE

    @property
    def _charges(self) -> dict[FigureId, Intent]:
        if self.attack not in self._intents:
            enemies = self._options.view.enemies_of(self.figure)
            charges = {e.id: charge_intent(self._options, e, self.attack) for e in enemies}
            self._intents[self.attack] = charges
        return self._intents[self.attack]

    def _intent_at(self, point: Point | None) -> Intent | None:
        target = figure_at(self._options.view, point) if point else None
        return self._charges.get(target.id) if target else None

    def click(self, click: Click) -> None:
        if intent := self._intent_at(click.point):
            self.commit(intent)

    def marks(self, point: Point | None) -> Sequence[Mark]:
        aimed, figure = self._intent_at(point), self.figure
        marks: list[Mark] = []
        if aimed and aimed.move and aimed.attack:
            marks.append(RunMark(figure, aimed.move, at_whom=aimed.attack.target))
            marks.append(RisksMark(figure, aimed.move))
            marks.append(BlowMark(aimed.attack, aimed.move.path[-1]))
        for intent in self._charges.values():
            if intent.attack and intent.target:
                marks.append(TargetMark(intent.target, theme.ACCENT))
                if not (aimed and aimed.commands) and not intent.attack.attack.called:
                    odds = percent(intent.attack.chance("hit"))
                    marks.append(TagMark(intent.target, odds, theme.ACCENT, "charge"))
        return marks

    def aimed_at(self, point: Point) -> Collection[Cell]:
        intent = self._intent_at(point)
        run = intent.move.path if intent and intent.move else ()
        return [at for at in run if isinstance(at, Cell)]

    def card(self, point: Point) -> list[Part]:
        intent = self._intent_at(point)
        return intent_card(self._options.rules, self._options.view, intent) if intent else []

    def draw_options(self, gui: Gui, rect: Rect) -> None:
        view, speed = self._options.view, self.figure.stats.speed
        house = view.house
        self.draw_weapons(gui, rect)
        terms = (
            f"A straight run of {speed * house.charge_least} to {speed * house.charge_most} ft",
            f"{house.charge_damage:+d} damage",
            f"{house.charge_ac:+d} AC until its next turn",
        )
        gui.text(rect, " · ".join(charge_terms(view) if is_d20(view) else terms))
