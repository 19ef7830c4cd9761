"""What clicks and drags on the map do."""

import pygame

from game.ui.battle.picking import figure_at
from game.ui.kit.map_view import Click
from game.ui.screens.battle import menus
from game.ui.screens.battle.controller import BattleController

_POINTER_EVENTS = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION, pygame.MOUSEBUTTONUP)


class MapPointer:
    def __init__(self, screen: BattleController) -> None:
        self._screen = screen
        self._carrying = False

    def handle(self, event: pygame.Event) -> None:
        screen = self._screen
        if screen.tool is None and (
            any(feature.take(event) for feature in screen.features) or self._carry(event)
        ):
            return
        if screen.tool and event.type in _POINTER_EVENTS:
            screen.tool.pointer(event, screen.map_view.camera.to_mat(event.pos))
        if (click := screen.map_view.handle(event)) and not screen.pacing.only_skipped:
            self._click(click)

    def _carry(self, event: pygame.Event) -> bool:
        """Dragging the acting figure is a click on the place where it is dropped."""
        if event.type not in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            return False
        screen = self._screen
        point = screen.map_view.camera.to_mat(event.pos)
        if event.type == pygame.MOUSEBUTTONDOWN:
            options = screen.orders.options if event.button == pygame.BUTTON_LEFT else None
            self._carrying = bool(options and figure_at(options.view, point) == options.figure)
            return self._carrying
        carried, self._carrying = self._carrying, False
        if carried and (intent := screen.intent_at(point)):
            screen.act(intent)
        return carried

    def _click(self, click: Click) -> None:
        screen = self._screen
        if screen.tool:
            if click.button == pygame.BUTTON_LEFT:
                screen.tool.click(click)
            else:
                screen.use(None)
        elif click.button == pygame.BUTTON_RIGHT:
            menus.open_map_menu(screen, click)
        elif click.button == pygame.BUTTON_LEFT and pygame.key.get_mods() & pygame.KMOD_SHIFT:
            screen.add_waypoint(click.point)
        elif click.button == pygame.BUTTON_LEFT and (intent := screen.intent_at(click.point)):
            screen.act(intent)
