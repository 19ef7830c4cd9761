"""Placing figures from the bestiary or a party."""

from game.battle.model.stats import StatBlock
from game.files.band_files import Party
from game.files.units.armoury import load_armoury
from game.files.units.origins import converted
from game.grid.cells import Point
from game.rules.rule_sets import RULE_NAMES
from game.ui.forms.figures.form import FigureForm
from game.ui.forms.figures.picker import BestiaryPicker
from game.ui.kit.gui import Gui
from game.ui.screens.editor.context import EditorContext
from game.ui.screens.editor.model import roster
from game.ui.screens.editor.panel import Button, Panel
from game.ui.screens.editor.tools.select import SelectTool, draw_ghost
from game.ui.screens.editor.tools.selection import add_selection
from game.ui.screens.editor.tools.sides import SideList


def _is_repeated(party: Party) -> bool:
    """A kind of monster stays in hand after a click, unlike a character or a party."""
    return len(party.members) == 1 and party.members[0].is_monster


class FigureTool(SelectTool):
    label, icon, key = "Figures", "person", "F"
    shows_areas = ("deploy", "objective")

    def __init__(self, context: EditorContext) -> None:
        super().__init__(context)
        self._sides = SideList(context)
        self._held: Party | None = None
        self._held_under = context.state.rules
        self._is_placing = False

    def hint(self) -> str:
        if self._held is None:
            return "Take figures from the bestiary, or make your own. Drag any figure to move it."
        if not _is_repeated(self._held):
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
        members, rules = held.members, context.state.rules
        if rules != self._held_under:
            change = load_armoury(), self._held_under, rules, context.state.house
            members = [converted(stats, *change) for stats in members]
        if context.change(lambda s: roster.put_group(s, members, side, at), held.pictures):
            context.choose(figure=max(context.state.figures))
            if not _is_repeated(held):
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
        panel.buttons(Button("New figure…", self._make, "plus", "C"))
        self._sides.add_to(panel)
        add_selection(panel, self.context)
        panel.heading("The battle's rules")
        panel.segmented(RULE_NAMES, self.context.state.rules, self._set_rules)

    def _set_rules(self, rules: str) -> None:
        self.context.change(lambda state: roster.with_rules(state, rules, load_armoury()))

    def _hold(self, party: Party) -> None:
        self._held, self._held_under = party, self.context.state.rules
        self._sides.suggest(all(stats.is_monster for stats in party.members))

    def _browse(self) -> None:
        state = self.context.state
        self.context.app.push(BestiaryPicker(state.rules, self._hold, house=state.house))

    def _make(self) -> None:
        def hold(stats: StatBlock, pictures: dict[str, bytes]) -> None:
            self._hold(Party(stats.name, [stats], pictures))

        self.context.app.push(FigureForm(self.context.state.rules, None, {}, hold))
