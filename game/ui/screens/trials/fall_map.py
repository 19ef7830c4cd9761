"""A heat map of where figures fall, by cell or by zone."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection
from typing import NamedTuple

import pygame
from msgspec.structs import replace
from pygame import Rect

from game.ai.trials.tally import Tally
from game.ai.trials.verdict import place_name
from game.battle.model.figure import FigureId
from game.battle.model.scenario import with_arrivals_standing
from game.battle.model.state import State
from game.board.zones import Zones, zones_of
from game.draw.compositor.scene import Scene
from game.draw.figures.tokens import base_width, centre_of, draw_token
from game.draw.overlays.objectives import GroundMark, ground_marks
from game.draw.overlays.previews import Previews
from game.draw.primitives import regions, shapes, theme
from game.draw.primitives.camera import Camera
from game.draw.primitives.theme import Colour
from game.draw.spaces.zones import draw_signs
from game.files.skirmish_plan import Fight
from game.grid.cells import Cell
from game.grid.footprints import footprint
from game.rules.rounds.objectives import deployment_area
from game.rules.spaces.registry import space_of
from game.rules.spaces.words import at_place
from game.ui.kit.gui import Gui
from game.ui.kit.layout import columns, cut_bottom, cut_left, cut_right, cut_top, padded
from game.ui.kit.map_view import MapView
from game.util.words import sentence

Whose = str | FigureId | None
"""A side, a figure, or everyone."""

# Lightness rises all the way, so that it reads under any colour blindness.
_RAMP: tuple[Colour, ...] = (
    (104, 40, 150), (186, 48, 112), (240, 96, 52), (252, 180, 48), (255, 248, 190),
)  # fmt: skip
_DIMMED = (150, 150, 160)
_LEGEND_STEPS = 24


class Patch(NamedTuple):
    """A cell or a zone."""

    name: str
    cells: frozenset[Cell]
    middle: Cell


Heat = dict[Patch, Counter[str]]
"""The falls on each patch, by side."""


def _zones_in(setup: State) -> Zones | None:
    return None if space_of(setup).has_cells else zones_of(setup.terrain)


def heat_of(tally: Tally, figures: Collection[FigureId]) -> Heat:
    """On a grid, a big figure counts on every cell that it covers."""
    setup = tally.series.setup
    zones = _zones_in(setup)
    patches = {z.id: Patch(z.name, z.cells, zones.middle(z)) for z in zones.all} if zones else {}
    heat: Heat = defaultdict(Counter)
    for (key, at), count in tally.falls.items():
        if key not in figures or isinstance(at, str):
            continue
        figure = setup.figures[key]
        if zones:
            heat[patches[zones.nearest(at).id]][figure.side] += count
        else:
            for cell in footprint(setup.terrain.grid, at, figure.stats.size):
                heat[Patch(str(cell), frozenset([cell]), cell)][figure.side] += count
    return dict(heat)


def _glow(share: float) -> Colour:
    along = share * (len(_RAMP) - 1)
    index = min(int(along), len(_RAMP) - 2)
    return theme.mix(_RAMP[index], _RAMP[index + 1], along - index)


def _falls(count: int) -> str:
    return f"{count:,} fall{'s' * (count != 1)}"


class FallMap:
    def __init__(self, fight: Fight) -> None:
        self._fight, self._setup = fight, fight.layouts[0].setup
        self._grid = self._setup.terrain.grid
        self.scene = Scene(fight.art, self._grid, fight.pictures)
        self.view = MapView(self._grid.extent)
        self.whose: Whose = None
        self._starts = True
        self._counted: tuple[Tally, Whose, Heat] | None = None
        self._painted: tuple[object, pygame.Surface] | None = None

    def show(self, whose: Whose) -> None:
        self.whose = whose

    def draw(self, gui: Gui, rect: Rect, tally: Tally) -> None:
        heat = self._heat(tally)
        self._draw_choices(gui, cut_top(rect, gui.row, gui.gap), tally)
        self._draw_legend(gui, cut_bottom(rect, gui.px(24), gui.gap), heat)
        gui.box(rect, theme.BACKDROP, theme.BORDER)
        area = padded(rect, gui.px(4)).clip(gui.rect)
        if not area:
            return
        camera = self.view.place(area, gui.scale)
        key = area, camera, gui.scale, heat, self._starts
        if self._painted is None or self._painted[0] != key:
            picture = pygame.Surface(area.size, 0, 32)
            self._paint(picture, camera.panned(-area.left, -area.top), gui.scale, heat)
            self._painted = key, picture
        gui.surface.blit(self._painted[1], area)
        if gui.pointer and area.collidepoint(gui.pointer):
            with gui.clipped(area):
                self._draw_reading(gui, area, camera, heat)

    def _heat(self, tally: Tally) -> Heat:
        if not (self._counted and self._counted[0] is tally and self._counted[1] == self.whose):
            figures = self._setup.figures.values()
            chosen = {f.id for f in figures if self.whose in (None, f.side, f.id)}
            self._counted = tally, self.whose, heat_of(tally, chosen)
        return self._counted[2]

    def _draw_choices(self, gui: Gui, row: Rect, tally: Tally) -> None:
        options: dict[Whose, str] = {None: "Everyone"} | {s: sentence(s) for s in tally.sides}
        if isinstance(self.whose, int):
            options[self.whose] = self._setup.figures[self.whose].name
        title = "Where they fall"
        gui.text(cut_left(row, gui.text_width(title, bold=True), gui.px(14)), title, bold=True)
        fit = cut_right(row, gui.row, gui.gap)
        self.view.bind_keys(gui)
        gui.button(fit, "Fit the map", self.view.fit, icon="fit", style="quiet", key="F")
        width = sum(map(gui.button_width, options.values()))
        if width <= row.width:
            gui.segmented(cut_left(row, width), options, self.whose, self.show)
        else:
            gui.dropdown(cut_left(row, gui.px(240)), options, self.whose, self.show)

    def _draw_legend(self, gui: Gui, row: Rect, heat: Heat) -> None:
        label = "Starting places"
        gui.checkbox(
            cut_right(row, gui.text_width(label) + gui.px(32)), label, self._starts,
            lambda shown: setattr(self, "_starts", shown),
        )  # fmt: skip
        if not heat:
            gui.text(row, "No falls to show.", theme.SMALL, theme.MUTED)
            return
        cut_left(row, gui.text(row, "Few", theme.SMALL, theme.MUTED).width, gui.gap)
        strip = padded(cut_left(row, gui.px(144), gui.gap), 0, gui.px(7))
        for step, part in enumerate(columns(strip, _LEGEND_STEPS)):
            gui.box(part, _glow(step / (_LEGEND_STEPS - 1)), radius=0)
        worst = max(heat, key=lambda patch: heat[patch].total())
        where = at_place(self._setup, worst.middle)
        gui.text(row, f"Most: {_falls(heat[worst].total())} {where}", theme.SMALL, theme.MUTED)

    def _draw_reading(self, gui: Gui, area: Rect, camera: Camera, heat: Heat) -> None:
        assert gui.pointer
        cell = self._grid.cell_at(camera.to_mat(gui.pointer))
        if not (patch := next((patch for patch in heat if cell in patch.cells), None)):
            return
        regions.region(gui.surface, camera, self._grid, patch.cells, None, theme.WHITE)
        sides = ", ".join(f"{sentence(side)} {n:,}" for side, n in heat[patch].most_common())
        words = f"{patch.name}: {_falls(heat[patch].total())} ({sides})"
        card = Rect(0, 0, min(area.width, gui.text_width(words) + gui.px(24)), gui.px(30))
        card.midbottom = round(gui.pointer[0]), round(gui.pointer[1]) - gui.px(18)
        card.clamp_ip(area)
        gui.box(card, theme.PANEL, theme.BORDER, shadow=6)
        gui.text(card, words, align="centre")

    def _paint(self, surface: pygame.Surface, camera: Camera, unit: float, heat: Heat) -> None:
        self.scene.draw_map(surface, camera, self._setup, grid_lines=False)
        zones = _zones_in(self._setup)
        most = max((falls.total() for falls in heat.values()), default=1)
        # The root, or one bloody doorway would leave all else looking alike.
        shares = {patch: math.sqrt(falls.total() / most) for patch, falls in heat.items()}
        if not zones:
            corners = camera.to_screen((0, 0)), camera.to_screen(self._grid.extent)
            mat = Rect(corners[0], pygame.Vector2(corners[1]) - corners[0]).inflate(2, 2)
            surface.fill(_DIMMED, mat.clip(surface.get_rect()), pygame.BLEND_RGB_MULT)
        for patch, share in shares.items():
            (self._tint_zone if zones else self._tint_cell)(surface, camera, patch, share)
        if zones:
            for zone in zones.all:
                draw_signs(surface, camera, zones, zone)
        previews = Previews(surface, camera, self._setup, unit)
        if self._starts:
            self._paint_starts(previews, unit)
        for patch in heat if zones else ():
            at = camera.to_screen(self._grid.centre(patch.middle))
            shapes.pill(surface, _falls(heat[patch].total()), at, previews.text_size)

    def _tint_cell(self, surface: pygame.Surface, camera: Camera, at: Patch, share: float) -> None:
        centre = pygame.Vector2(camera.to_screen(self._grid.centre(at.middle)))
        if surface.get_rect().inflate(2 * camera.scale, 2 * camera.scale).collidepoint(centre):
            outline = (camera.to_screen(point) for point in self._grid.outline(at.middle))
            inset = [centre.lerp(corner, 0.92) for corner in outline]
            colour = theme.faded(_glow(share), 0.45 + 0.5 * share)
            shapes.polygon(surface, [(x, y) for x, y in inset], colour)

    def _tint_zone(self, surface: pygame.Surface, camera: Camera, at: Patch, share: float) -> None:
        colour = _glow(share)
        regions.region(surface, camera, self._grid, at.cells, theme.faded(colour, 0.45), colour)

    def _paint_starts(self, previews: Previews, unit: float) -> None:
        setup, camera = self._setup, previews.camera
        for mark in ground_marks(setup):
            mark.draw(previews)
        if len(self._fight.layouts) > 1:
            bare = Previews(previews.surface, camera, replace(setup, figures={}), unit)
            for place, side in enumerate(setup.sides):
                cells, name = deployment_area(setup, side.name), sentence(place_name(place))
                GroundMark(cells, theme.TEXT, name, tint=0.08, inside=True).draw(bare)
            return
        # Small, so that the glow of their own cells shows round them.
        for figure in with_arrivals_standing(setup).standing():
            token = self.scene.token_for(setup, figure)
            width = 0.7 * base_width(self._grid, figure.stats.size) * camera.scale
            draw_token(previews.surface, token, camera.to_screen(centre_of(setup, figure)), width)
