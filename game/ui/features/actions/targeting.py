"""The tools that aim an action, and those for a figure: a manoeuvre, or a charge."""

from collections.abc import Collection, Sequence

from pygame import Rect

from game.battle.model.figure import Figure, FigureId
from game.battle.model.plans import ChargeTerms
from game.battle.protocols.actions import Action
from game.draw.overlays.previews import Mark, percent
from game.draw.overlays.tactics import BlowMark, RisksMark, RunMark, TagMark, TargetMark
from game.draw.primitives import theme
from game.grid.cells import Cell, Point
from game.ui.battle.context import BattleContext, Tool
from game.ui.battle.hover_card import intent_card
from game.ui.battle.intents import Intent, Options
from game.ui.battle.picking import figure_at
from game.ui.kit.cards import Part
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_left
from game.ui.kit.map_view import Click
from game.ui.presenters.turns import turn_presenter
from game.util.words import sentence


def weapons(figure: Figure, *, ranged: bool) -> list[int]:
    return [i for i, attack in enumerate(figure.stats.attacks) if attack.is_ranged == ranged]


class ActionTool(Tool):
    """A tool that plans for one figure at one moment, and is put down when the battle moves on."""

    way_out = "Cancel"

    def __init__(self, context: BattleContext, figure: Figure, attacks: Sequence[int] = ()) -> None:
        super().__init__(context)
        self.figure = figure
        self.state, self.rules = context.match.state, context.match.battle.rules
        self._gm = context.match.gm
        self._attacks = attacks
        picked = context.orders.weapon
        self.attack = (
            picked if picked is not None and picked in attacks else min(attacks, default=0)
        )

    @property
    def is_stale(self) -> bool:
        return self.context.match.state is not self.state or self.context.match.gm != self._gm

    def arm(self, attack: int) -> None:
        self.attack = attack

    def commit(self, intent: Intent) -> None:
        """One that cannot be done says why, and leaves the tool in hand."""
        if intent.commands:
            self.context.use(None)
        self.context.act(intent)

    def draw_weapons(self, gui: Gui, row: Rect) -> None:
        """Takes its room from the left of the row, if there is a choice."""
        if len(self._attacks) > 1:
            names = {i: sentence(self.figure.stats.attacks[i].name) for i in self._attacks}
            gui.dropdown(cut_left(row, gui.px(160), gui.px(14)), names, self.attack, self.arm)


class FigureTool(ActionTool):
    """Marks the figures that an action can be aimed at, each with its chance."""

    _no_one = "It can be done to no one. Point at an enemy to see why."

    def __init__(self, context: BattleContext, options: Options, action: Action) -> None:
        attacks = {choice.attack for choice in action.choices if choice.attack is not None}
        super().__init__(context, options.figure, sorted(attacks))
        self.name, self._options, self._action = action.title, options, action
        self.arm(self.attack)

    def arm(self, attack: int) -> None:
        super().arm(attack)
        self._intents: dict[FigureId, Intent] = {
            choice.target: self._options.aim(self._action, choice)
            for choice in self._action.choices
            if choice.target is not None and choice.attack in (attack, None)
        }
        anyone = any(intent.commands for intent in self._intents.values())
        self.hint = "Click a marked enemy." if anyone else self._no_one

    def _intent_at(self, point: Point | None) -> Intent | None:
        target = figure_at(self._options.view, point) if point else None
        return self._intents.get(target.id) if target else None

    def click(self, click: Click) -> None:
        if intent := self._intent_at(click.point):
            self.commit(intent)

    def marks(self, point: Point | None) -> Sequence[Mark]:
        aimed, figure = self._intent_at(point), self.figure
        marks: list[Mark] = []
        if aimed and (move := aimed.move):
            at_whom = aimed.attack.target if aimed.attack else None
            marks += [RunMark(figure, move, at_whom=at_whom)] if move.path else []
            marks.append(RisksMark(figure, move))
            marks += [BlowMark(aimed.attack, move.path[-1])] if aimed.attack else []
        for key, intent in self._intents.items():
            if intent.commands:
                target = self._options.view.figures[key]
                marks.append(TargetMark(target, theme.ACCENT))
                if not (aimed and aimed.commands) and (odds := _odds(intent)):
                    marks.append(TagMark(target, odds, theme.ACCENT, self._action.icon))
        return marks

    def aimed_at(self, point: Point) -> Collection[Cell]:
        intent = self._intent_at(point)
        run = intent.move.path if intent and intent.move else ()
        return [at for at in run if isinstance(at, Cell)]

    def card(self, point: Point) -> list[Part]:
        intent = self._intent_at(point)
        return intent_card(self._options, intent) if intent else []

    def draw_options(self, gui: Gui, rect: Rect) -> None:
        self.draw_weapons(gui, rect)
        gui.text(rect, self._terms())

    def _terms(self) -> str:
        return self._action.cost


class ChargeTool(FigureTool):
    """The tool that aims a charge, and says how far it runs and what it gains and costs."""

    _no_one = "No one can be charged. Point at an enemy to see why."

    def _terms(self) -> str:
        view = self._options.view
        terms = self._options.rules.charge_terms(view)
        assert isinstance(terms, ChargeTerms)
        guard = f"{terms.ac:+d} AC until its next turn"
        return " · ".join([*turn_presenter(view).charge_text(terms), guard])


def _odds(intent: Intent) -> str:
    """Of what it is meant to do. Empty if they are not known."""
    if intent.attack:
        return "" if intent.attack.attack.called else percent(intent.attack.chance("hit"))
    return percent(intent.consequences[0].chance) if intent.consequences else ""
