"""The GM's buttons, keys and gestures on the battle screen."""

from collections.abc import Sequence
from functools import partial

import pygame
from pygame import Rect

from game.battle.model.events import TerrainChanged
from game.battle.model.figure import Figure
from game.draw.overlays.previews import Mark
from game.grid.cells import Point
from game.rules.gm.changes import ChangeTerrain
from game.rules.key.computer_gm import LeaveDungeon, ending_won, is_dungeon
from game.ui.battle.context import BattleContext, Tool
from game.ui.battle.feature import BattleFeature
from game.ui.battle.overruling import change, end_fight, overrule, refusal
from game.ui.battle.picking import door_at, figure_at
from game.ui.features.gm.adding import add_figures
from game.ui.features.gm.dragging import DragTool
from game.ui.features.gm.free_mode import FreeBar, draw_aftermath
from game.ui.features.gm.groups import captions, group_items
from game.ui.features.gm.map_menu import door_item, map_items
from game.ui.features.gm.recap import RecapCard
from game.ui.features.gm.resting import draw_rising, left_to_rise
from game.ui.features.gm.rulings import RulingPanel, draw_chip
from game.ui.features.gm.turn_order import TurnOrder
from game.ui.features.gm.wounds import WoundPrompt
from game.ui.forms.printing import PrintDialog
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_top
from game.ui.kit.map_view import Click
from game.ui.kit.menu_item import MenuItem

_NO_FIGHT = "No fight is going on."


class GmFeature(BattleFeature):
    def __init__(self, context: BattleContext) -> None:
        super().__init__(context)
        self._free_bar = FreeBar(context)
        self._recap = RecapCard(context)
        if context.match.saved.unapplied:
            self._open_editor()
            context.app.toast("These changes have yet to be applied.")

    def draw_buttons(self, gui: Gui, rail: Rect) -> None:
        context, match = self.context, self.context.match
        button, push = partial(gui.button, style="quiet"), context.app.push
        slot = partial(cut_top, rail, rail.width, gui.px(2))
        button(
            slot(), "GM", self._toggle, key="G", selected=match.gm,
            tooltip="See everything, and overrule the referee.",
        )  # fmt: skip
        if not match.gm:
            return
        idle = None if match.state.turn else _NO_FIGHT
        button(slot(), "Add figures", partial(add_figures, context), icon="plus", key="A")
        rect = slot()
        button(
            rect, "Ruling", lambda: push(RulingPanel(context, rect)), icon="gavel", key="O",
            tooltip="Set cover or a modifier for the next attack.", disabled=idle,
        )  # fmt: skip
        draw_chip(context, gui, rect)
        button(
            slot(), "Turn order", lambda: push(TurnOrder(context)), icon="order", key="I",
            disabled=idle,
        )  # fmt: skip
        button(slot(), "Edit the terrain", self._edit_terrain, icon="terrain", key="E")
        gui.bind("Delete", self._remove, "Remove the figure under the pointer")

    def _toggle(self) -> None:
        context = self.context
        context.match.gm = not context.match.gm
        # It may be one that only a GM has, or show what only a GM knows.
        context.use(None)

    def _edit_terrain(self) -> None:
        # Said now, and not after the work is done, if a waiting roll would stand in the way.
        if why_not := refusal(self.context, ChangeTerrain(TerrainChanged())):
            self.context.app.toast(why_not, "warning")
        else:
            self._open_editor()

    def _open_editor(self) -> None:
        context, match = self.context, self.context.match

        def done(difference: TerrainChanged) -> str | None:
            if not (why_not := refusal(context, ChangeTerrain(difference))):
                match.saved.unapplied = None  # In the same line of the autosave as the command.
                overrule(context, ChangeTerrain(difference))
            return why_not

        def edited(difference: TerrainChanged | None) -> None:
            match.saved.unapplied = difference
            match.on_change()

        context.app.routes.edit_terrain(match.saved, done, edited)

    def _remove(self) -> None:
        context = self.context
        if context.tool:
            return
        if figure := context.point and figure_at(context.match.state, context.point):
            change(context, figure, status="removed")
        else:
            context.app.toast("Point at a figure to remove it.")

    def menu_items(self) -> list[MenuItem]:
        match = self.context.match
        idle = None if match.state.round else _NO_FIGHT
        end = MenuItem("End the fight", partial(end_fight, self.context), "map", disabled=idle)
        story = MenuItem("The story so far", self._recap.show, "log")
        paper = MenuItem("Print the map…", self._print, "print", "Ctrl+P")
        ends = [end]
        if match.keep and is_dungeon(match.battle.states[0]):
            leave = partial(overrule, self.context, LeaveDungeon())
            label = "Leave the dungeon" if ending_won(match.state) else "Give up the dungeon"
            ends.append(
                MenuItem(label, leave, "flag", disabled=refusal(self.context, LeaveDungeon()))
            )
        return [*ends, story, paper] if match.gm else [story] * match.is_solo

    def _print(self) -> None:
        match, painter = self.context.match, self.context.scene.painter
        state, saved = match.state, match.saved
        art, painted = saved.art_of(state), match.battle.painted(state)
        self.context.app.push(PrintDialog(saved.name, state, art, painter, painted))

    def map_items(self, click: Click) -> list[MenuItem]:
        context = self.context
        if not context.match.gm:
            return []
        figure = figure_at(context.match.state, click.point)
        return [*map_items(context, click), *(group_items(context, figure) if figure else ())]

    def marks(self) -> Sequence[Mark]:
        return captions(self.context.shown) if self.context.match.gm else ()

    def draw_over_map(self, gui: Gui, area: Rect) -> None:
        if self.context.match.gm or self.context.match.is_solo:
            self._recap.draw(gui, area)

    @property
    def has_banner(self) -> bool:
        return self.context.match.gm and bool(left_to_rise(self.context.match.state))

    def draw_banner(self, gui: Gui, rect: Rect) -> None:
        draw_rising(self.context, gui, rect, left_to_rise(self.context.match.state)[0])

    def draw_idle_bar(self, gui: Gui, rect: Rect) -> bool:
        match = self.context.match
        if match.gm and match.state.outcome and match.state.round:
            draw_aftermath(self.context, gui, rect, match.state.outcome)
        elif match.gm and not (match.state.round or match.state.outcome):
            self._free_bar.draw(gui, rect)
        else:
            return False
        return True

    def tool_for_drag(self, figure: Figure, grip: Point) -> Tool | None:
        if not self.context.match.gm:
            return None
        return DragTool(self.context, figure, grip, self._takes_its_side(figure))

    def _takes_its_side(self, figure: Figure) -> bool:
        state = self.context.match.state
        in_party = not state.round and figure.side == state.party
        shift = bool(pygame.key.get_mods() & pygame.KMOD_SHIFT)
        together = self.context.app.settings.values.party_together
        return figure.is_living and (in_party and together) != shift

    def clicked(self, click: Click) -> None:
        context, state = self.context, self.context.match.state
        if not context.match.gm:
            return
        if (door := door_at(state, click.point)) is not None:
            door_item(context, door).action()
        elif figure := figure_at(state, click.point):
            context.app.push(WoundPrompt(context, figure))
