"""The pointer on the map: what its clicks and drags do, and the card beside it."""

import pygame
from pygame import Rect

from game.draw.figures.tokens import centre_of
from game.grid.cells import Point, between
from game.ui.battle.field import Moment
from game.ui.battle.hover_card import card_in, intent_card
from game.ui.battle.picking import figure_at
from game.ui.kit.cards import draw_card
from game.ui.kit.gui import Gui
from game.ui.kit.map_view import Click
from game.ui.screens.battle import menus
from game.ui.screens.battle.controller import BattleController

_POINTER_EVENTS = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION, pygame.MOUSEBUTTONUP)


class MapPointer:
    """Sends the map's input to the tool in hand, a feature, or the acting figure's orders."""

    def __init__(self, screen: BattleController) -> None:
        self._screen = screen
        self._press: pygame.Event | None = None
        self._carrying = False

    def handle(self, event: pygame.Event) -> None:
        screen = self._screen
        if screen.tool is None and (self._picks_up(event) or self._carry(event)):
            return
        if screen.tool and event.type in _POINTER_EVENTS:
            point = screen.map_view.camera.to_mat(event.pos)
            if event.type == pygame.MOUSEBUTTONUP or not screen.explored.hides(point):
                screen.tool.pointer(event, point)
        if (click := screen.map_view.handle(event)) and not screen.pacing.only_skipped:
            self._click(click)

    def _picks_up(self, event: pygame.Event) -> bool:
        """Whether a drag has just given a feature's tool a figure. Presses go on to the map."""
        screen, press, view = self._screen, self._press, self._screen.map_view
        if event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            is_press = event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT
            self._press = event if is_press else None
        elif press and event.type == pygame.MOUSEMOTION and view.is_far(press, event):
            self._press, grip = None, view.camera.to_mat(press.pos)
            figure = figure_at(screen.match.state, grip) if event.buttons[0] else None
            tools = (each.tool_for_drag(figure, grip) for each in screen.features if figure)
            if tool := next(filter(None, tools), None):
                # Told that no button is down, the map forgets the press, and makes no click of it.
                view.handle(pygame.Event(pygame.MOUSEMOTION, pos=press.pos, buttons=(0, 0, 0)))
                screen.use(tool)
        return screen.tool is not None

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
        is_aimed = click.button == pygame.BUTTON_LEFT and (screen.tool or screen.match.state.turn)
        if is_aimed and screen.explored.hides(click.point):
            screen.app.toast("The party has yet to see that place.")
        elif screen.tool:
            if click.button == pygame.BUTTON_LEFT:
                screen.tool.click(click)
            else:
                screen.use(None)
        elif click.button == pygame.BUTTON_RIGHT:
            menus.open_map_menu(screen, click)
        elif click.button == pygame.BUTTON_LEFT and screen.match.state.turn is None:
            for feature in screen.features:
                feature.clicked(click)
        elif click.button == pygame.BUTTON_LEFT and pygame.key.get_mods() & pygame.KMOD_SHIFT:
            screen.add_waypoint(click.point)
        elif click.button == pygame.BUTTON_LEFT and (intent := screen.intent_at(click.point)):
            screen.act(intent)


def draw_pointer_card(
    screen: BattleController, gui: Gui, area: Rect, point: Point, moment: Moment
) -> None:
    """It keeps clear of the figures, and of the way from the acting one."""
    state, options, intent = moment.state, moment.options, moment.intent
    camera, under = screen.map_view.camera, figure_at(state, point)
    parts = intent_card(options, intent) if options and intent else []
    if screen.tool:
        parts = screen.tool.card(point)
    elif under and not (parts and options and under.id in options.view.figures):
        # To the mover a lurker's cell is empty, but the GM is asking about the lurker.
        parts = card_in(state, under)
    if under and parts:
        parts = [*parts, *(part for each in screen.features for part in each.card_parts(under))]
    grid = state.terrain.grid
    spot = centre_of(state, under) if under else grid.centre(grid.cell_at(point))

    def around(centre: Point, cells: float = 1) -> Rect:
        side = camera.scale * cells
        return Rect(0, 0, side, side).move_to(center=camera.to_screen(centre))

    beside = around(spot, 1.3).inflate(gui.px(28), gui.px(28))
    aimed_at = screen.tool.aimed_at(point) if screen.tool else ()
    beside = beside.unionall([around(grid.centre(cell), 1.3) for cell in aimed_at])
    avoid = [around(each.at) for each in screen.scene.figures(state) if each.is_standing]
    if state.acting:
        start = centre_of(state, state.acting)
        avoid += [around(between(start, spot, part / 6), 1.2) for part in range(6)]
    draw_card(gui, parts, beside, avoid, area)
