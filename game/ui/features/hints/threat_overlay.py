"""The overlay that shows where enemies can reach and shoot on their next turns."""

from functools import partial, reduce
from typing import NamedTuple

import pygame
from pygame import Rect

from game.ai.threats import Threat, field_for, threats
from game.battle.model.figure import Figure, FigureId
from game.battle.model.state import State
from game.battle.protocols.rule_set import RuleSet
from game.draw.overlays.previews import Previews
from game.draw.primitives import regions, theme
from game.draw.primitives.camera import Camera
from game.draw.primitives.sprites import blank, kept
from game.draw.primitives.theme import Colour, faded
from game.grid.cells import Cell
from game.grid.grid import Grid
from game.ui.battle.context import BattleContext
from game.ui.battle.picking import figure_at
from game.ui.kit.gui import Gui
from game.ui.kit.layout import centred, cut_left, cut_top, padded
from game.ui.shell.background import BackgroundTask


class _Stripes(NamedTuple):
    colour: Colour
    lean: int
    tint: float


_MELEE: Colour = (255, 84, 72)
_CHARGE = _Stripes(_MELEE, 1, 0.1)
_SHOTS = _Stripes((226, 196, 255), -1, 0.04)
_APART = 12


class _Search(NamedTuple):
    field: State
    victim: FigureId
    task: BackgroundTask[tuple[Threat, dict[FigureId, Threat]]]


class ThreatOverlay:
    def __init__(self, context: BattleContext) -> None:
        self._context = context
        self.on = False
        self._search: _Search | None = None
        self._found: tuple[Threat, dict[FigureId, Threat]] | None = None

    def toggle(self) -> None:
        self.on = not self.on

    @property
    def _view(self) -> State | None:
        """What the person whose turn it is knows, while the overlay is wanted."""
        match = self._context.match
        state = self._context.playback.state or match.state
        if self.on and state.acting and match.is_person(state.acting):
            return match.view(state, state.acting.side)
        return None

    @property
    def is_working(self) -> bool:
        return self._search is not None and self._found is None

    def update(self) -> None:
        view, search = self._view, self._search
        if view is None:
            self._search = self._found = None
            return
        field, victim = field_for(view), view.current()[0].id
        if search is None or (search.field, search.victim) != (field, victim):
            work = partial(_all_threats, self._context.match.battle.rules, field, victim)
            search = self._search = _Search(field, victim, BackgroundTask(work))
            self._found = None
        if self._found is None:
            self._found = search.task.answer(on_fault=self.toggle)
            if self._found:
                self._context.app.redraw()

    @property
    def _pointed_at(self) -> Figure | None:
        view, point = self._view, self._context.point
        figure = figure_at(view, point) if view and point else None
        is_enemy = view and figure and figure in view.enemies_of(view.current()[0])
        return figure if is_enemy else None

    @property
    def shown(self) -> Threat | None:
        """That of the enemy under the pointer, or else of them all."""
        if self._found is None or self._view is None:
            return None
        (together, each), enemy = self._found, self._pointed_at
        return each.get(enemy.id, Threat()) if enemy else together

    def draw(self, gui: Gui, camera: Camera) -> None:
        threat, view = self.shown, self._view
        if threat is None or view is None:
            return
        previews = Previews(gui.surface, camera, view, gui.scale)
        # Stripes and no outlines, which would be lost among those of the move bands.
        for cells, stripes in ((threat.charge, _CHARGE), (threat.shots, _SHOTS)):
            if cells:
                size, apart = gui.surface.size, gui.px(_APART)
                gui.surface.blit(_striped(size, camera, previews.grid, cells, stripes, apart))
        previews.region(threat.melee, faded(_MELEE, 0.26), _MELEE)

    def draw_key(self, gui: Gui, area: Rect) -> None:
        """Takes a line from the top of the area."""
        if self._view is None:
            return
        enemy, threat = self._pointed_at, self.shown
        title = f"{enemy.name if enemy else 'Enemies'} next turn:"
        kinds = [k for k, cells in zip(Threat._fields, threat or (), strict=False) if cells]
        note = "working it out…" if threat is None else "" if kinds else "no attack"
        width = gui.text_width(title, theme.SMALL, bold=True) + gui.text_width(note, theme.SMALL)
        width += sum(gui.text_width(words, theme.SMALL) + gui.px(36) for words in kinds)
        row = cut_top(area, gui.px(28), gui.gap)
        row = centred(row, width + gui.px(30), row.height)
        gui.box(row, faded(theme.PANEL, 0.94), theme.BORDER)
        row = padded(row, gui.px(10), 0)
        cut_left(row, gui.text(row, title, theme.SMALL, bold=True).width, gui.px(10))
        if note:
            gui.text(row, note, theme.SMALL, theme.MUTED)
        for words in kinds:
            place = cut_left(row, gui.px(18), gui.px(6))
            _draw_swatch(gui, centred(place, gui.px(18), gui.px(14)), words)
            cut_left(row, gui.text(row, words, theme.SMALL).width, gui.px(12))


def _all_threats(
    rules: RuleSet, field: State, victim: FigureId
) -> tuple[Threat, dict[FigureId, Threat]]:
    each = threats(rules, field, victim)
    return reduce(Threat.joined, each.values(), Threat()), each


def _draw_swatch(gui: Gui, rect: Rect, kind: str) -> None:
    if kind == "melee":
        gui.box(rect, faded(_MELEE, 0.45), _MELEE, radius=2)
    else:
        stripes = _CHARGE if kind == "charge" else _SHOTS
        gui.surface.blit(_stripes(rect.size, stripes, gui.px(6)), rect)


def _stripes(size: tuple[int, int], stripes: _Stripes, apart: int) -> pygame.Surface:
    picture, (width, height) = pygame.Surface(size, pygame.SRCALPHA), size
    picture.fill(faded(stripes.colour, stripes.tint))
    for x in range(-height, width + height, apart):
        ends = (x, 0), (x + stripes.lean * height, height)
        pygame.draw.line(picture, faded(stripes.colour, 0.55), *ends, max(2, apart // 7))
    return picture


@kept(megabytes=72)
def _striped(
    size: tuple[int, int], camera: Camera, grid: Grid, cells: frozenset[Cell], stripes: _Stripes,
    apart: int,
) -> pygame.Surface:  # fmt: skip
    picture, mask = _stripes(size, stripes, apart), blank(size, theme.WHITE)
    regions.region(mask, camera, grid, cells, theme.WHITE)
    picture.blit(mask, special_flags=pygame.BLEND_RGBA_MULT)
    return picture
