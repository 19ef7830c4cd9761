"""The list of sides in the figure tool's panel."""

from functools import partial

from pygame import Rect

from game.battle.model.scenario import with_party_chosen
from game.battle.model.state import Side
from game.draw.primitives import shapes, theme
from game.ui.forms.figures.parties import save_party
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_left, cut_right, padded, rows
from game.ui.kit.menu_item import MenuItem
from game.ui.screens.editor.context import EditorContext
from game.ui.screens.editor.model import roster
from game.ui.screens.editor.naming import name_form
from game.ui.screens.editor.panel import Button, Panel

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
        facts = [f"{count} figure{'s' * (count != 1)}"]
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
