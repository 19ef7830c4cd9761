"""The GM types what a power does, and lets it loose with a click."""

from collections.abc import Collection, Sequence
from functools import partial

from pygame import Rect

from game.battle.model.commands import Refusal
from game.battle.model.plans import PowerPlan
from game.battle.model.powers import Power
from game.board.templates import Shape, Template
from game.draw.overlays.previews import Mark
from game.draw.primitives import theme
from game.files.units.powers import LARGEST_AREA, Powers
from game.grid.cells import CELL_FEET, Cell, Point
from game.rules.combat.power_phrases import parse_power
from game.rules.combat.powers import Improvise
from game.ui.battle.context import BattleContext
from game.ui.battle.overruling import overrule
from game.ui.battle.picking import figure_at
from game.ui.battle.power_preview import cells_caught, plan_card, plan_marks
from game.ui.features.measuring.aiming import AimingTool
from game.ui.kit.cards import Part, Row
from game.ui.kit.field import TextField
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_right
from game.ui.kit.map_view import Click
from game.ui.presenters.powers import outcome_text
from game.ui.presenters.sheets import sheet_of
from game.util.words import sentence

_SHAPES: dict[Shape | None, str] = {None: "One", "burst": "Burst", "cone": "Cone", "line": "Line"}
_EXAMPLES = 'Such as "2d8 healing", "{} save or asleep 3 rounds", or the name of a power.'


class ImprovisingTool(AimingTool):
    name = "Improvise"
    way_out = "Cancel"

    def __init__(self, context: BattleContext) -> None:
        super().__init__(context, "burst", 20, self._let_loose_on)
        self._sheet = sheet_of(context.match.state)
        quick = self._sheet.save_names["dex"]
        self.field = TextField(
            placeholder=f"6d6, {quick} save for half", on_change=self._read, is_number=True
        )
        self._known: Powers = {}
        self._power: Power | None = None
        self._fault = ""
        self._on_one = False

    def take_up(self, known: Powers) -> None:
        """It keeps its last line and shape, since a trap often strikes twice."""
        self._known, self.source = known, None
        self.context.use(self)
        self.context.focus = self.field
        self.field.select_all()

    def _read(self, typed: str) -> None:
        self._power, self._fault = None, ""
        try:
            self._power = parse_power(typed, self._known) if typed.strip() else None
        except ValueError as error:
            self._fault = sentence(str(error)) + "." * (not str(error).endswith("?"))
        if self._power and self._power.area:
            self._choose("line" if self._power.area == "wall" else self._power.area)
            self.feet = self._power.size
        elif self._power in self._known.values():
            self._choose(None)

    def _choose(self, shape: Shape | None) -> None:
        self._on_one, self.shape, self.source = shape is None, shape or self.shape, None

    @property
    def hint(self) -> str:  # type: ignore[override]
        if self._power is None:
            return self._fault or _EXAMPLES.format(self._sheet.save_names["wis"])
        if self._on_one:
            step = "Click a figure."
        elif self.shape == "burst" or self.source:
            step = "Click to let it loose."
        else:
            step = "Click where it comes from."
        return f"{sentence(outcome_text(self._power, self._sheet))}. {step}"

    def _command(self, point: Point | None) -> Improvise | None:
        if self._power is None or point is None:
            return None
        if self._on_one:
            figure = figure_at(self.context.match.state, point)
            return Improvise(self._power, target=figure.id) if figure else None
        is_aimed = self.shape == "burst" or self.source
        template = self.template_at(point) if is_aimed else None
        return Improvise(self._power, template) if template else None

    def _plan(self, point: Point | None) -> PowerPlan | Refusal | None:
        match, command = self.context.match, self._command(point)
        return match.battle.rules.plan_power(match.state, command) if command else None

    def click(self, click: Click) -> None:
        if self._power is None:
            self.context.app.toast(self._fault or "First type what it does.", "warning")
        elif not self._on_one:
            super().click(click)
        elif command := self._command(click.point):
            self._let_loose(command)
        self.context.focus = self.field if self.context.tool is self else None

    def _let_loose_on(self, template: Template) -> None:
        assert self._power is not None
        self._let_loose(Improvise(self._power, template))

    def _let_loose(self, command: Improvise) -> None:
        if overrule(self.context, command):
            self.context.use(None)

    def marks(self, point: Point | None) -> Sequence[Mark]:
        if isinstance(plan := self._plan(point), PowerPlan):
            shared = self.shares(plan.template) if plan.template else self.shared
            return plan_marks(self.context.match.state, plan, shared)
        return () if self._on_one else super().marks(point)

    def aimed_at(self, point: Point) -> Collection[Cell]:
        return cells_caught(self.context.match.state, self._plan(point))

    def card(self, point: Point) -> list[Part]:
        match, plan = self.context.match, self._plan(point)
        if isinstance(plan, Refusal):
            return [Row(plan.reason, colour=theme.WARNING)]
        if plan:
            return plan_card(match.battle.rules, match.state, plan)
        return [] if self._on_one else super().card(point)

    def draw_options(self, gui: Gui, rect: Rect) -> None:
        self.draw_sharing(gui, rect)
        size = cut_right(rect, gui.px(124), gui.px(16))
        if not self._on_one:
            resize = partial(setattr, self, "feet")
            gui.stepper(
                size, self.feet, resize, low=CELL_FEET, high=LARGEST_AREA, step=CELL_FEET, unit="ft"
            )
        shapes = cut_right(rect, sum(map(gui.button_width, _SHAPES.values())), gui.gap)
        shapes.x -= gui.gap
        rect.width -= gui.gap
        gui.segmented(shapes, _SHAPES, None if self._on_one else self.shape, self._choose)
        gui.field(rect, self.field)
        if self._fault:
            gui.box(rect, None, theme.WARNING)
