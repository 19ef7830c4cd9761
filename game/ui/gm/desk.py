"""The GM's buttons, keys and gestures on the battle screen."""

import math
from functools import partial
from typing import TYPE_CHECKING

import pygame
from pygame import Rect

from game.battle.events import TerrainChanged
from game.battle.figure import Figure
from game.rules.common.terrain_changes import ChangeTerrain
from game.ui.battle.picking import door_at, figure_at
from game.ui.battle.tools import Desk
from game.ui.editor.in_battle import edit_terrain
from game.ui.gm.adding import add_figures
from game.ui.gm.dragging import Carry
from game.ui.gm.free_mode import FreeBar, draw_aftermath
from game.ui.gm.map_menu import door_item, map_items
from game.ui.gm.overruling import change, end_fight, overrule, refusal
from game.ui.gm.rulings import RulingPanel, draw_chip
from game.ui.gm.turn_order import TurnOrder
from game.ui.gm.wounds import WoundPrompt
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_top
from game.ui.kit.map_view import Click
from game.ui.kit.menu import MenuItem

if TYPE_CHECKING:
    from game.ui.battle.screen import BattleScreen

_DRAG_FROM = 5
_NO_FIGHT = "No fight is going on."


class GmDesk(Desk):
    def __init__(self, screen: "BattleScreen") -> None:
        super().__init__(screen)
        self._free_bar = FreeBar(screen)
        self._press: pygame.Event | None = None

    def draw_buttons(self, gui: Gui, rail: Rect) -> None:
        screen, match = self.screen, self.screen.match
        button, push = partial(gui.button, style="quiet"), screen.app.push
        slot = partial(cut_top, rail, rail.width, gui.px(2))
        button(
            slot(), "GM", self._toggle, key="G", selected=match.gm,
            tooltip="See everything, and overrule the referee.",
        )  # fmt: skip
        if not match.gm:
            return
        idle = None if match.state.turn else _NO_FIGHT
        button(slot(), "Add figures", partial(add_figures, screen), icon="plus", key="A")
        rect = slot()
        button(
            rect, "Ruling", lambda: push(RulingPanel(screen, rect)), icon="gavel", key="O",
            tooltip="Set cover or a modifier for the next attack.", disabled=idle,
        )  # fmt: skip
        draw_chip(screen, gui, rect)
        button(
            slot(), "Turn order", lambda: push(TurnOrder(screen)), icon="order", key="I",
            disabled=idle,
        )  # fmt: skip
        button(slot(), "Edit the terrain", self._edit_terrain, icon="terrain", key="E")
        gui.bind("Delete", self._remove, "Remove the figure under the pointer")

    def _toggle(self) -> None:
        screen = self.screen
        screen.match.gm = not screen.match.gm
        # It may be one that only a GM has, or show what only a GM knows.
        screen.use(None)

    def _edit_terrain(self) -> None:
        screen, saved = self.screen, self.screen.match.saved

        def done(difference: TerrainChanged) -> str | None:
            if not (why_not := refusal(screen, ChangeTerrain(difference))):
                overrule(screen, ChangeTerrain(difference))
            return why_not

        # Said now, and not after the work is done, if a waiting roll would stand in the way.
        if why_not := refusal(screen, ChangeTerrain(TerrainChanged())):
            screen.app.toast(why_not, "warning")
        else:
            edit_terrain(screen.app, screen.match.state, saved.art, saved.pictures, done)

    def _remove(self) -> None:
        screen = self.screen
        if screen.tool:
            return
        if figure := screen.point and figure_at(screen.match.state, screen.point):
            change(screen, figure, status="removed")
        else:
            screen.app.toast("Point at a figure to remove it.")

    def menu_items(self) -> list[MenuItem]:
        match = self.screen.match
        idle = None if match.state.round else _NO_FIGHT
        end = MenuItem("End the fight", partial(end_fight, self.screen), "map", disabled=idle)
        return [end] if match.gm else []

    def map_items(self, click: Click) -> list[MenuItem]:
        return map_items(self.screen, click) if self.screen.match.gm else []

    def draw_idle_bar(self, gui: Gui, rect: Rect) -> bool:
        match = self.screen.match
        if match.gm and match.state.outcome:
            draw_aftermath(self.screen, gui, rect, match.state.outcome)
        elif match.gm and not match.state.round:
            self._free_bar.draw(gui, rect)
        else:
            return False
        return True

    def take(self, event: pygame.Event) -> bool:
        """Presses go on to the map, so that clicks and pans work as they do for a player."""
        press = self._press
        if not self.screen.match.gm:
            return False
        if event.type == pygame.MOUSEBUTTONDOWN:
            self._press = event if event.button == pygame.BUTTON_LEFT else None
        elif press and event.type == pygame.MOUSEMOTION and self._is_far(press, event):
            self._press = None
            return bool(event.buttons[0]) and self._pick_up(press)
        elif press and event.type == pygame.MOUSEBUTTONUP:
            self._press = None
            if not self._is_far(press, event) and self.screen.match.state.turn is None:
                self._click(press)
        return False

    def _is_far(self, press: pygame.Event, event: pygame.Event) -> bool:
        return math.dist(press.pos, event.pos) > _DRAG_FROM * self.screen.app.scale

    def _pick_up(self, press: pygame.Event) -> bool:
        screen = self.screen
        grip = screen.map_view.camera.to_mat(press.pos)
        if (figure := figure_at(screen.match.state, grip)) is None:
            return False
        # Told that no button is down, the map forgets the press, and makes no click of it.
        screen.map_view.handle(pygame.Event(pygame.MOUSEMOTION, pos=press.pos, buttons=(0, 0, 0)))
        screen.use(Carry(screen, figure, grip, self._takes_its_side(figure)))
        return True

    def _takes_its_side(self, figure: Figure) -> bool:
        state = self.screen.match.state
        in_party = not state.round and figure.side == state.party
        shift = bool(pygame.key.get_mods() & pygame.KMOD_SHIFT)
        return figure.is_living and (in_party and self._free_bar.together) != shift

    def _click(self, press: pygame.Event) -> None:
        """While it is no one's turn."""
        screen, state = self.screen, self.screen.match.state
        point = screen.map_view.camera.to_mat(press.pos)
        if (door := door_at(state, point)) is not None:
            door_item(screen, door).action()
        elif figure := figure_at(state, point):
            screen.app.push(WoundPrompt(screen, figure))
