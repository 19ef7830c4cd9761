"""The GM's controls for the table screen and the fog, on the battle screen."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from pygame import Rect

from game.battle.model.figure import Figure
from game.board.secret_doors import shut_secret_doors
from game.draw.fog.layer import FogLayer
from game.draw.overlays.previews import Mark
from game.draw.primitives import theme
from game.draw.primitives.camera import Camera
from game.draw.primitives.paint_queue import PaintJob
from game.draw.table.miniature_moves import MiniatureMoves, notices
from game.files.toml.values import LONGEST_NAME
from game.grid.cells import Point
from game.rules.gm.players_side import NameFigure, alike, is_identified, public_name
from game.rules.visibility.fog_of_war import players_see
from game.ui.battle.context import BattleContext
from game.ui.battle.feature import BattleFeature
from game.ui.battle.intents import Intent
from game.ui.battle.overruling import overrule, refusal
from game.ui.battle.picking import door_at, figure_at
from game.ui.features.key.pictures import picture_item
from game.ui.features.table.calibration import ask_for_setup, ready_display
from game.ui.features.table.fog_controls import FogControls, ask_for_fog
from game.ui.features.table.outline import Outline, draw_move_list
from game.ui.features.table.patching import PatchTool
from game.ui.features.table.stand_in import WAYS, StandIn
from game.ui.features.table.table import table_of
from game.ui.kit.cards import Part, Row
from game.ui.kit.form import Check, Field, Form, Text
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_right, cut_top, padded
from game.ui.kit.map_view import Click
from game.ui.kit.menu_item import MenuItem
from game.util.caching import remembers_last

_LOG_ROOM = 270
_ADVICE = "The table calls it this until you reveal its name."


class TableFeature(BattleFeature):
    def __init__(self, context: BattleContext) -> None:
        super().__init__(context)
        self.table = table_of(context.app)
        self._fog = FogControls(context)
        self._outline = Outline(self.table)
        self._players_see = remembers_last(players_see)

    @property
    def _on_table(self) -> bool:
        return self.table.shows(self.context)

    def _switch(self) -> None:
        """The one key: opens the table, puts this battle on it, or closes it."""
        table = self.table
        if self._on_table and table.window:
            table.close("The table screen is closed.")
        elif table.display:
            self._show()
        elif display := ready_display(table.settings):
            table.open(display)
            self._show()
        else:
            self._set_up()

    def _set_up(self) -> None:
        table = self.table
        elsewhere = table.display is not None and not self._on_table
        ask_for_setup(table, table.repaint if elsewhere else self._show)

    def _show(self) -> None:
        context, table = self.context, self.table
        context.match.gm = True
        table.show(context)
        if context.match.state.fog.is_untouched:
            ask_for_fog(context, self._stand_in)
        else:
            self._stand_in()

    def _stand_in(self) -> None:
        if self._on_table and self.table.window is None:
            self.context.app.push(StandIn(self.table, self.context))

    @property
    def has_banner(self) -> bool:
        return self._on_table and self.context.match.state.fog.is_untouched

    def draw_banner(self, gui: Gui, rect: Rect) -> None:
        gui.panel(rect)
        inside, label = padded(rect, gui.px(10), gui.px(3)), "Set the fog…"
        gui.button(cut_right(inside, gui.button_width(label), gui.gap), label, self._show)
        gui.text(inside, "The table is dark until you say how far the party sees.")

    def wake_in(self) -> float | None:
        showing = self.table.showing
        is_followed = self._on_table and not self.table.black
        return showing.wait if showing and is_followed else None

    def update(self, seconds: float) -> None:
        if self._on_table and self.table.showing:
            self.table.showing.tick(seconds)
            self.table.showing.hurry_the_unseen()

    def lets_play_out(self, figure: Figure) -> bool:
        """Steps out of sight take no time, or the pause would count them out for the players."""
        state = self.context.playback.state or self.context.match.state
        return not self._on_table or self._players_see(state, figure)

    def getting_ready(self) -> PaintJob[None]:
        if self.table.showing and self._on_table:
            yield from self.table.showing.getting_ready()

    def revised(self, intent: Intent, point: Point) -> Intent:
        showing = self.table.showing
        return showing.as_previewed(intent, point) if showing and self._on_table else intent

    def map_changed(self) -> None:
        showing = self.table.showing
        if showing and showing.context is self.context:
            showing.map_changed()

    def map_items(self, click: Click) -> list[MenuItem]:
        context, state, items = self.context, self.context.match.state, []
        figure, door = figure_at(state, click.point), door_at(state, click.point)
        if context.match.gm and figure:
            items += naming_items(context, figure)
        has_art = context.match.gm and context.match.saved.art_of(state).sprites
        if (
            has_art
            and door is not None
            and door in shut_secret_doors(state.terrain, state.open_doors)
        ):
            adjust = partial(context.use, PatchTool(context, door))
            items.append(MenuItem("Adjust the door's cover…", adjust, "picture"))
        if self._on_table:
            there = partial(self.table.place, self.table.placement.near(click.point))
            items.append(MenuItem("Centre the table here", there, "screen"))
        return items

    def _items(self) -> list[MenuItem | None]:
        table, settings = self.table, self.table.settings
        switch = "Show on the table" if table.display else "Open the table screen"
        if self._on_table:
            switch = "Close the table screen" if table.window else "Switch to the table screen"
        items: list[MenuItem | None] = [
            MenuItem(switch, self._switch, "screen", "T"),
            MenuItem("Display and scale…", self._set_up, "settings", "Shift+T"),
        ]
        if table.display:
            items.append(
                MenuItem("Black out the table", table.toggle_black, "eye-off", "B", table.black)
            )
        if table.display and not (self._on_table and table.window):
            items.append(MenuItem("Close the table screen", table.close, "close"))
        if not self._on_table:
            return items
        names, lines = settings.cell_names, settings.grid_lines
        return [
            *items,
            picture_item(self.context),
            None,
            MenuItem("Centre it on the party", partial(table.place, None), "target"),
            MenuItem("Turn the table's map right", partial(table.turn, 1), "redo", "R"),
            MenuItem("Turn the table's map left", partial(table.turn, -1), "undo", "Shift+R"),
            None,
            MenuItem(
                "Grid on the table", partial(table.change, grid_lines=not lines), checked=lines
            ),
            MenuItem(
                "Cell names on the table",
                partial(table.change, cell_names=not names),
                checked=names,
            ),
            MenuItem(
                "Players drag their own figures",
                partial(table.change, players_move=not settings.players_move),
                checked=settings.players_move,
            ),
        ]

    def draw_buttons(self, gui: Gui, rail: Rect) -> None:
        table = self.table
        rect = cut_top(rail, rail.width, gui.px(2))
        gui.button(
            rect, "Table screen", gui.menu(rect, self._items()), icon="screen", style="quiet",
            selected=self._on_table,
        )  # fmt: skip
        if self.context.match.gm:
            self._fog.draw_button(gui, cut_top(rail, rail.width, gui.px(2)))
        if not (self._on_table and table.showing):
            return
        for key, way in WAYS.items():
            label = f"Move the table {key.lower()}"
            gui.bind(f"Shift+{key}", partial(table.pan, *way), label, repeat=True)

    def draw_beside_rail(self, gui: Gui, rail: Rect) -> None:
        table = self.table
        if not (self._on_table and table.showing):
            return
        left, top = rail.right + gui.px(12), self.context.map_view.area.top
        clear = Rect(left, top, gui.rect.width - left - gui.px(_LOG_ROOM), rail.bottom - top)
        self._outline.draw_handle(gui, self.context.map_view.camera, clear)
        if moves := table.miniature_moves():
            todo = notices(moves, table.settings.cell_names)
            draw_move_list(gui, clear, todo, table.showing.confirm_miniatures)

    def veil(self) -> FogLayer | None:
        return self._fog.veil(self.context.moment.state) if self.context.match.gm else None

    def draw_under_figures(self, gui: Gui, camera: Camera) -> None:
        if self._on_table:
            # Or bits of it would show between the panels.
            with gui.clipped(self.context.map_view.area):
                self._outline.draw_frame(gui, camera)

    def marks(self) -> Sequence[Mark]:
        return [MiniatureMoves(self.table.miniature_moves())] if self._on_table else []

    def card_parts(self, figure: Figure) -> list[Part]:
        """Its name on the table, if that differs."""
        context, showing = self.context, self.table.showing
        if not (self._on_table and showing and context.match.gm):
            return []
        shown = showing.view_to_draw(context.app.paint_queue).state.figures.get(figure.id, figure)
        row = Row("On the table", shown.name, theme.ACCENT)
        return [None, row] if shown.name != figure.name else []


def naming_items(context: BattleContext, figure: Figure) -> list[MenuItem]:
    state = context.match.state
    if figure.side == state.party:
        return []
    ask = partial(_ask, context, figure)
    if is_identified(state, figure):
        return [MenuItem("Keep its name from the players…", ask, "eye-off")]
    reveal = partial(overrule, context, NameFigure(figure.id, None))
    return [
        MenuItem(f"Players see: {public_name(state, figure)}…", ask, "edit"),
        MenuItem("Reveal its name", reveal, "eye"),
    ]


def _ask(context: BattleContext, figure: Figure) -> None:
    state = context.match.state

    def submit(values: dict[str, Any]) -> str | None:
        if state.names_on_sight and not values["name"]:
            return "Say what they see, since true names are shown on sight."
        command = NameFigure(figure.id, values["name"], alone=not values.get("all", True))
        if not (why_not := refusal(context, command)):
            overrule(context, command)
        return why_not

    fields: list[Field] = [
        Text("name", "Players see", figure.seen_as, "Winged thing", LONGEST_NAME)
    ]
    if (count := len(alike(state, figure))) > 1:
        fields.append(Check("all", f"All {count} of its kind", True))
    context.app.push(Form(figure.name, fields, submit, message=_ADVICE))
