"""Which card goes beside the pointer, and what it must not cover."""

from pygame import Rect

from game.draw.figures.bases import centre_of
from game.grid.cells import Point, between
from game.ui.battle.field import Moment
from game.ui.battle.hover_card import intent_card
from game.ui.battle.picking import figure_at
from game.ui.battle.stat_card import card_in
from game.ui.kit.cards import draw_card
from game.ui.kit.gui import Gui
from game.ui.screens.battle.controller import BattleController


def draw_pointer_card(
    screen: BattleController, gui: Gui, area: Rect, point: Point, moment: Moment
) -> None:
    state, options, intent = moment.state, moment.options, moment.intent
    camera, under = screen.map_view.camera, figure_at(state, point)
    parts = intent_card(options, intent) if options and intent else []
    if screen.tool:
        parts = screen.tool.card(point)
    elif under and not (parts and options and under.id in options.view.figures):
        # To the mover a lurker's cell is empty, but the GM is asking about the lurker.
        parts = card_in(state, under)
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
