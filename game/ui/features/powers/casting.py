"""Aiming one of a figure's powers, on its turn or in free mode."""

from collections.abc import Collection, Sequence
from functools import cached_property

from pygame import Rect

from game.battle.model.commands import Refusal
from game.battle.model.figure import Figure
from game.battle.model.plans import MovePlan, PowerPlan
from game.battle.model.state import State
from game.board.templates import Template, nearest_corner
from game.draw.overlays.previews import Mark
from game.draw.overlays.tactics import RisksMark
from game.draw.primitives import theme
from game.draw.spaces.painter import NEAR_BAND
from game.grid.cells import Cell, Point
from game.rules.combat.powers import UseInFreeMode, UsePower
from game.rules.spaces.registry import space_of
from game.ui.battle.context import BattleContext, Tool
from game.ui.battle.hover_card import free_attack_rows
from game.ui.battle.picking import figure_at
from game.ui.battle.power_preview import AreaMark, FigureMark, cells_caught, plan_card, plan_marks
from game.ui.kit.cards import Part, Row
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_right
from game.ui.kit.map_view import Click
from game.ui.presenters.powers import outcome_text, readiness_text
from game.ui.presenters.sheets import sheet_of
from game.ui.presenters.spaces import space_presenter
from game.util.words import sentence


def use_by(state: State, user: Figure, use: UsePower) -> UsePower | UseInFreeMode:
    return use if state.round else UseInFreeMode(user.id, use)


class CastingTool(Tool):
    """The tool that aims a power. It shows the referee's plan, from what the user's side knows."""

    way_out = "Cancel"

    def __init__(self, context: BattleContext, user: Figure, index: int) -> None:
        super().__init__(context)
        match = context.match
        self.state, self._rules = match.state, match.battle.rules
        self._view = match.view(match.state, user.side)
        self._user, self._index = self._view.figures[user.id], index
        self._power = power = self._user.stats.powers[index]
        self._is_aimed = bool(power.range) or power.area in ("cone", "line")
        self._shared = self._user.side == self._view.party and not self._user.hidden
        self.name = sentence(power.name)
        if not self._is_aimed:
            self.hint = "Click anywhere, or press Enter, to use it."
        else:
            hints = {
                None: "Click a figure.",
                "burst": "Click where it bursts.",
                "wall": "Click its middle.",
            }
            self.hint = hints.get(power.area, "Aim, then click.")

    def _command(self, point: Point | None) -> UsePower | None:
        if not self._is_aimed:
            return UsePower(self._index)
        if point is None:
            return None
        if self._power.area:
            grid = self._view.terrain.grid
            return UsePower(
                self._index, aim=grid.cell_at(point), corner=nearest_corner(grid, point)
            )
        target = figure_at(self._view, point)
        return UsePower(self._index, target.id) if target else None

    def _plan(self, command: UsePower | None) -> PowerPlan | Refusal | None:
        if command is None:
            return None
        return self._rules.plan_power(self._view, use_by(self._view, self._user, command))

    def click(self, click: Click) -> None:
        self._use(self._command(click.point))

    def _use(self, command: UsePower | None) -> None:
        if isinstance(plan := self._plan(command), Refusal):
            self.context.app.toast(plan.reason, "warning")
        elif command and self.context.give(use_by(self._view, self._user, command)):
            self.context.use(None)

    @cached_property
    def _opening(self) -> MovePlan | None:
        """What using it provokes, under rules in which it does."""
        if not self._view.round:
            return None
        plan = self._rules.plan_move(self._view, UsePower(self._index))
        return plan if isinstance(plan, MovePlan) else None

    @cached_property
    def _reach(self) -> list[Mark]:
        """How far it goes, and whom it could be used on."""
        view, power, space = self._view, self._power, space_of(self._view)
        marks: list[Mark] = [RisksMark(self._user, self._opening)] if self._opening else []
        if power.range and space.has_cells:
            bursts = tuple(Template("burst", power.range, c) for c in space.cells(self._user))
            cells = frozenset().union(*map(space.area, bursts))
            fill = theme.faded(NEAR_BAND, 0.1)
            marks.append(AreaMark(cells, fill, NEAR_BAND, bursts * self._shared))
        for key in view.figures if power.range and not power.area else ():
            if isinstance(self._plan(UsePower(self._index, key)), PowerPlan):
                marks.append(FigureMark(key, theme.WHITE, self._shared, ringed=False))
        return marks

    def marks(self, point: Point | None) -> Sequence[Mark]:
        if isinstance(plan := self._plan(self._command(point)), PowerPlan):
            return [*self._reach, *plan_marks(self._view, plan, self._shared)]
        return self._reach

    def aimed_at(self, point: Point) -> Collection[Cell]:
        return cells_caught(self._view, self._plan(self._command(point)))

    def card(self, point: Point) -> list[Part]:
        if isinstance(plan := self._plan(self._command(point)), Refusal):
            return [Row(plan.reason, colour=theme.WARNING)]
        if plan is None:
            return []
        rules, view = self._rules, self._view
        risks = free_attack_rows(rules, view, self._opening) if self._opening else []
        return [*plan_card(rules, view, plan), *[None] * bool(risks), *risks]

    def draw_options(self, gui: Gui, rect: Rect) -> None:
        power = self._power
        if not self._is_aimed:
            gui.button(
                cut_right(rect, gui.button_width("Use it"), gui.gap), "Use it",
                lambda: self._use(self._command(None)), style="primary", key="Enter",
            )  # fmt: skip
        uses = readiness_text(self._user, power, self._view)
        reach = space_presenter(self._view).reach_text(power)
        outcome = sentence(outcome_text(power, sheet_of(self._view)))
        gui.text(rect, f"{reach}  ·  {outcome}  ·  {uses}")
