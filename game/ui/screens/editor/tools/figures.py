"""The tool that places figures from the bestiary or a party, with its list of sides."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace
from pygame import Rect

from game.battle.model.scenario import with_party_chosen
from game.battle.model.state import Side, State
from game.battle.model.stats import StatBlock
from game.draw.primitives import shapes, theme
from game.files.band_files import Party
from game.files.units.armoury import load_armoury
from game.files.units.origins import converted, on_the_players_side
from game.grid.cells import Point
from game.rules.rule_sets import RULE_NAMES
from game.ui.forms.figures.keeping import type_new_figure
from game.ui.forms.figures.pasting.dialog import PASTE, Paster
from game.ui.forms.figures.picker import BestiaryPicker, save_party
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_left, cut_right, padded, rows
from game.ui.kit.menu_item import MenuItem
from game.ui.screens.editor.context import EditorContext
from game.ui.screens.editor.model import groups, roster
from game.ui.screens.editor.tools.select import SelectTool, draw_ghost
from game.ui.screens.editor.tools.selection import add_selection
from game.ui.screens.editor.widgets import Button, Panel, name_form
from game.util.words import counted

_PARTY = Side("Heroes")


class SideList:
    def __init__(self, context: EditorContext) -> None:
        self._context = context
        self._name = ""
        self._was_chosen = False

    @property
    def current(self) -> str:
        """The side that new figures join."""
        names = [side.name for side in self._context.state.sides]
        return self._name if self._name in names else names[0]

    def suggest(self, is_monster: bool) -> None:
        """Until the GM picks a side, characters join the players and monsters face them."""
        if self._was_chosen:
            return
        if not (is_monster or self._party):
            self._context.attempt(
                lambda s: roster.make_players(roster.add_side(s, _PARTY.name), _PARTY)
            )
        names = [side.name for side in self._context.state.sides]
        self._name = next((name for name in names if (name != self._party) == is_monster), names[0])

    @property
    def _party(self) -> str | None:
        return with_party_chosen(self._context.state).party

    def joining(self, members: Sequence[StatBlock]) -> Sequence[StatBlock]:
        """As they are on the current side."""
        return [*map(on_the_players_side, members)] if self.current == self._party else members

    def _choose(self, name: str) -> None:
        self._name, self._was_chosen = name, True

    def add_to(self, panel: Panel) -> None:
        panel.heading("Sides")
        for index, side in enumerate(self._context.state.sides):
            panel.add(partial(self._row, panel.gui, index, side), panel.gui.px(42), 4)
        panel.buttons(Button("Add a side", self._add, "plus", style="quiet"))

    def _row(self, gui: Gui, index: int, side: Side, rect: Rect) -> None:
        chosen = side.name == self.current
        choose, rename = partial(self._choose, side.name), partial(self._rename, side)
        if gui.area(rect, choose, label=side.name, on_double_click=rename) or chosen:
            gui.box(rect, theme.RAISED, theme.ACCENT if chosen else None)
        inside = padded(rect, gui.px(4))
        dot = cut_left(inside, gui.px(28), gui.px(4))
        shapes.disc(gui.surface, dot.center, gui.px(8), theme.side_colour(index))
        more = cut_right(inside, inside.height)
        menu = gui.menu(more, self._menu(side))
        gui.button(more, f"Options for {side.name}", menu, icon="more", style="quiet")
        count = len(roster.members_of(self._context.state, side.name))
        facts = [counted(count, "figure")]
        facts += ["players"] * (side.name == self._party) + ["surprised"] * side.surprised
        name, under = rows(inside, 2)
        gui.text(name, side.name, bold=True)
        gui.text(under, " · ".join(facts), theme.SMALL, theme.MUTED)

    def _menu(self, side: Side) -> list[MenuItem | None]:
        context = self._context
        lead = partial(context.change, partial(roster.make_players, side=side))
        surprise = partial(roster.change_side, side=side, surprised=not side.surprised)
        remove = partial(context.change, partial(roster.remove_side, side=side))
        save = partial(save_party, context.app, context.state, side.name, context.draft.pictures)
        empty = None if roster.members_of(context.state, side.name) else "It has no figures yet."
        return [
            MenuItem("Rename…", partial(self._rename, side), "edit"),
            MenuItem("The players' side", lead, checked=side.name == self._party),
            MenuItem("Surprised", partial(context.change, surprise), checked=side.surprised),
            MenuItem("Save as a party…", save, "save", disabled=empty),
            None,
            MenuItem("Remove, with its figures", remove, "trash", danger=True),
        ]

    def _add(self) -> None:
        def add(name: str) -> str | None:
            refusal = self._context.attempt(partial(roster.add_side, name=name))
            if not refusal:
                self._choose(name)
            return refusal

        self._context.app.push(name_form("Add a side", "", add))

    def _rename(self, side: Side) -> None:
        def rename(name: str) -> str | None:
            was_current = self.current == side.name
            refusal = self._context.attempt(partial(roster.change_side, side=side, name=name))
            if was_current and not refusal:
                self._name = name
            return refusal

        self._context.app.push(name_form("Rename the side", side.name, rename))


def _is_repeated(members: Sequence[StatBlock]) -> bool:
    """A kind of monster stays in hand after a click, unlike a character or a party."""
    return len(members) == 1 and members[0].is_monster


class FigureTool(SelectTool):
    label, icon, key = "Figures", "person", "M"
    shows_areas = ("deploy", "objective")

    def __init__(self, context: EditorContext) -> None:
        super().__init__(context)
        self._sides = SideList(context)
        self._held: Party | None = None
        self._held_under = context.state.rules
        self._is_placing = False

    def hint(self) -> str:
        if self._held is None:
            return "Take figures from the bestiary, or paste your own. Drag any figure to move it."
        if not _is_repeated(self._sides.joining(self._held.members)):
            return f"Click to place {self._held.name} for {self._sides.current}."
        return f"Each click places one {self._held.name} for {self._sides.current}. Esc stops."

    def _places_at(self, point: Point) -> bool:
        cell = self.context.draft.grid.cell_at(point)
        return self._held is not None and not roster.figure_at(self.context.state, cell)

    def press(self, point: Point, clicks: int) -> bool:
        self._is_placing = self._places_at(point)
        if self._is_placing:
            self.context.choose()
        return self._is_placing or super().press(point, clicks)

    def release(self, point: Point, dragged: bool) -> None:
        context, held, side = self.context, self._held, self._sides.current
        if not (self._is_placing and held):
            super().release(point, dragged)
            return
        at = context.draft.grid.cell_at(point)
        members, rules = self._sides.joining(held.members), context.state.rules
        if rules != self._held_under:
            change = load_armoury(), self._held_under, rules, context.state.house
            members = [converted(stats, *change) for stats in members]

        def place(before: State) -> State:
            state = roster.put_group(before, members, side, at)
            first, *rest = list(state.figures.values())[len(before.figures) :]
            # They are one group, though some may have found room only beyond a doorway.
            alone = roster.with_figures(state, [*before.figures.values(), first])
            group = groups.with_room_group(alone, first).figures[first.id].group
            return state.with_figures(replace(each, group=group) for each in (first, *rest))

        if context.change(place, held.pictures):
            context.choose(figure=max(context.state.figures))
            if not _is_repeated(members):
                self._held = None

    def put_down(self) -> bool:
        was_holding, self._held = self._held is not None, None
        return was_holding

    def draw(self, gui: Gui, point: Point | None) -> None:
        context, held = self.context, self._held
        if held and point and self._places_at(point) and not self._carried:
            at = context.draft.grid.cell_at(point)
            ghost = roster.recruit(context.state, held.members[0], self._sides.current, at)
            if at in context.draft.grid:
                draw_ghost(gui, context, ghost, held.pictures)
        else:
            super().draw(gui, point)

    def options(self, panel: Panel) -> None:
        panel.buttons(Button("Bestiary and parties…", self._browse, "search", "B"))
        panel.buttons(Button(PASTE, self.paster(self.hold).paste, "paste", "Ctrl+V"))
        panel.buttons(Button("New figure…", self._make, "plus", "C"))
        self._sides.add_to(panel)
        add_selection(panel, self.context)
        panel.heading("The battle's rules")
        panel.segmented(RULE_NAMES, self.context.state.rules, self._set_rules)

    def _set_rules(self, rules: str) -> None:
        self.context.change(lambda state: roster.with_rules(state, rules, load_armoury()))

    def hold(self, party: Party) -> None:
        self._held, self._held_under = party, self.context.state.rules
        self._sides.suggest(all(stats.is_monster for stats in party.members))

    def _browse(self) -> None:
        state = self.context.state
        self.context.app.push(BestiaryPicker(state.rules, self.hold, house=state.house))

    def _make(self) -> None:
        type_new_figure(self.context.app, self.context.state.rules, self.hold)

    def paster(self, on_pick: Callable[[Party], object]) -> Paster:
        state = self.context.state
        return Paster(self.context.app, state.rules, state.house, on_pick)
