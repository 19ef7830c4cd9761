"""Bringing a mob, a saved party or a quick character onto the mat."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from pygame import Rect

from game.battle.model.figure import Figure
from game.battle.model.scenario import PARTY_NAMES
from game.battle.model.stats import CALLED_ATTACKS, StatBlock
from game.draw.overlays.previews import Mark
from game.draw.overlays.tactics import Caption, Ghost
from game.draw.primitives import theme
from game.files.band_files import Party
from game.files.toml.values import LONGEST_NAME
from game.files.units.origins import on_the_players_side
from game.grid.cells import Cell, Point
from game.grid.footprints import place_at
from game.rules.gm.overrides import AddFigures, Newcomer
from game.rules.visibility.fog_of_war import explored, in_sight
from game.ui.battle.context import BattleContext, Tool
from game.ui.battle.overruling import overrule
from game.ui.features.gm.places import gathered
from game.ui.forms.figures.picker import BestiaryPicker
from game.ui.forms.figures.tokens import token_of
from game.ui.kit.dialogs import Answer, Confirm
from game.ui.kit.form import Field, Form, Number, Text
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_left, cut_right
from game.ui.kit.map_view import Click
from game.util.words import sentence

_LARGEST_MOB = 50
_NO_ROOM = "There is no room for everyone there."


def add_figures(context: BattleContext, at: Cell | None = None) -> None:
    def muster(party: Party) -> None:
        context.use(PlacingTool(context, party, at))

    state = context.match.state
    context.app.push(BestiaryPicker(state.rules, muster, house=state.house))


def add_character(context: BattleContext, at: Cell | None = None) -> None:
    def submit(values: dict[str, Any]) -> str | None:
        if not values["name"]:
            return "Give the character a name."
        stats = StatBlock(values["name"], values["hp"], values["ac"], CALLED_ATTACKS)
        context.use(PlacingTool(context, Party(stats.name, [stats], {}), at))
        return None

    fields: list[Field] = [
        Text("name", "Name", longest=LONGEST_NAME),
        Number("hp", "Hit points", low=1, high=9999),
        Number("ac", "AC", low=0, high=99),
    ]
    message = "The player keeps the sheet, and calls out attack and damage totals."
    context.app.push(Form("Quick character", fields, submit, submit="Place", message=message))


def ask_for_side(context: BattleContext, on_name: Callable[[str], object]) -> None:
    """A name that differs from a side's only by its capitals means that side."""

    def submit(values: dict[str, Any]) -> str | None:
        if not values["name"]:
            return "Give the side a name."
        known = {side.name.casefold(): side.name for side in context.match.state.sides}
        on_name(known.get(values["name"].casefold(), values["name"]))
        return None

    field = Text("name", "Name", placeholder="town guard", longest=LONGEST_NAME)
    context.app.push(Form("New side", [field], submit))


class PlacingTool(Tool):
    """The tool that places newcomers. They follow the pointer, unless pinned to a cell."""

    way_out = "Cancel"

    def __init__(self, context: BattleContext, party: Party, pin: Cell | None) -> None:
        super().__init__(context)
        self.name, self._party = f"Add {party.name}", party
        self._count, self._hidden, self._instead = 1, False, False
        self._side, self._is_side_chosen = self._usual_side(), False
        self._pin_to(pin)

    def _pin_to(self, pin: Cell | None) -> None:
        self._pin = pin
        self.hint = "Press Enter, or click another place." if pin else "Click where they go."

    def _usual_side(self) -> str:
        state, first = self.context.match.state, self._party.members[0]
        if not first.is_monster:
            taken = [side.name for side in state.sides]
            return state.party or next((n for n in PARTY_NAMES if n not in taken), "heroes")
        kin = (f.side for f in state.figures.values() if f.stats.name == first.name)
        return next(kin, self._other_side())

    def _other_side(self) -> str:
        state = self.context.match.state
        others = (side.name for side in state.sides if side.name != state.party)
        return next(others, "enemies" if state.party == "monsters" else "monsters")

    def _on_side(self) -> list[Figure]:
        figures = self.context.match.state.figures.values()
        return [figure for figure in figures if figure.side == self._side and figure.is_on_mat]

    def _newcomers(self, at: Cell) -> list[Newcomer]:
        """Empty unless all have room."""
        members, old = self._party.members * self._count, self._on_side()
        if self._side == self.context.match.state.party:
            members = [*map(on_the_players_side, members)]
        places = gathered(self.context.match.state, members, at, old if self._instead else ())
        if len(places) < len(members):
            return []
        miniature = bool(old) and all(figure.miniature for figure in old)
        pairs = zip(members, places, strict=True)
        looks = {figure.stats.name: figure.seen_as for figure in old}
        return [
            Newcomer(stats, place, self._hidden, miniature, seen_as=looks.get(stats.name, ""))
            for stats, place in pairs
        ]

    def _cell(self, point: Point) -> Cell:
        return place_at(self.context.match.state.terrain.grid, point, self._party.members[0].size)

    def click(self, click: Click) -> None:
        at = self._cell(click.point)
        if self._pin in (None, at):
            self._add(at)
        else:
            self._pin_to(at)

    def _add(self, at: Cell) -> None:
        context = self.context
        if not (newcomers := self._newcomers(at)):
            context.app.toast(_NO_ROOM, "warning")
        elif not (self._is_side_chosen or self._instead) and self._would_explore(newcomers):
            self._ask_whose(at)
        elif overrule(context, AddFigures(self._side, tuple(newcomers), self._instead)):
            context.match.saved.pictures.update(self._party.pictures)
            context.use(None)

    def _would_explore(self, newcomers: list[Newcomer]) -> bool:
        """They join a party that is on the map, and none stands on ground that it knows."""
        state = self.context.match.state
        if self._side != state.party or not self._on_side():
            return False
        known = explored(state, in_sight(state))
        cells = (self._ghost(new, True).figure.cell for new in newcomers)
        return not any(known[y, x] for x, y in cells)

    def _ask_whose(self, at: Cell) -> None:
        def join(side: str) -> None:
            self._choose_side(side)
            self._add(at)

        other = self._other_side()
        answers = [
            Answer("Cancel"),
            Answer("Join the party", partial(join, self._side)),
            Answer(f"Join {other}", partial(join, other), "primary"),
        ]
        message = "The party has not explored this ground. One of them would show it on the table."
        self.context.app.push(Confirm(f"Whose side is {self._party.name} on?", message, answers))

    def marks(self, point: Point | None) -> Sequence[Mark]:
        at = self._pin or (point and self._cell(point))
        if not at or at not in self.context.match.state.terrain.grid:
            return ()
        newcomers = self._newcomers(at)
        ghosts = [self._ghost(new, True) for new in newcomers]
        if ghosts:
            return ghosts
        ghost = self._ghost(Newcomer(self._party.members[0], at), False)
        return ghost, Caption(ghost.figure, _NO_ROOM, theme.BAD)

    def _ghost(self, new: Newcomer, allowed: bool) -> Ghost:
        token = token_of(new.stats, list(self._sides()).index(self._side), self._party.pictures)
        return Ghost(Figure(-1, new.stats, self._side, new.at, new.stats.hp), token, allowed)

    def _sides(self) -> dict[str, str]:
        names = [*(side.name for side in self.context.match.state.sides), self._side]
        return {name: sentence(name) for name in names}

    def _choose_side(self, side: str) -> None:
        if side:
            self._side, self._is_side_chosen = side, True
        else:
            ask_for_side(self.context, self._choose_side)

    def _replace(self, instead: bool) -> None:
        self._instead = instead
        if instead and self._pin is None and (old := self._on_side()):
            self._pin_to(old[0].cell)

    def draw_options(self, gui: Gui, rect: Rect) -> None:
        if self._pin:
            label = f"Add at {self._pin}"
            place = cut_right(rect, gui.button_width(label), gui.gap)
            gui.button(place, label, partial(self._add, self._pin), style="primary", key="Enter")
        if len(self._party.members) == 1:
            count = partial(setattr, self, "_count")
            place = cut_left(rect, gui.px(116), gui.gap)
            gui.stepper(place, self._count, count, low=1, high=_LARGEST_MOB)
            for digit in range(1, 10):
                gui.bind(str(digit), partial(count, digit))
        sides = self._sides() | {"": "New side…"}
        place = cut_left(rect, gui.px(170), gui.px(16))
        gui.dropdown(place, sides, self._side, self._choose_side, tooltip="The side that they join")
        hide = partial(setattr, self, "_hidden")
        gui.checkbox(cut_left(rect, gui.px(96), gui.gap), "Hidden", self._hidden, hide)
        if self._on_side() and not self._party.members[0].is_monster:
            label = f"In place of {self._side}"
            rect.width = min(rect.width, gui.text_width(label) + gui.px(40))
            tip = "Everyone who is on that side now is taken off the mat."
            gui.checkbox(rect, label, self._instead, self._replace, tooltip=tip)
