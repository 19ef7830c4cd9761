"""Paints the table from a players' view. `render --players` draws through this too."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import pygame
from msgspec import structs
from pygame import Rect

from game.battle.model.dice import Throw
from game.battle.model.figure import Figure
from game.battle.model.plans import AttackPlan, MovePlan
from game.battle.model.state import State
from game.draw.compositor.scene import Scene
from game.draw.figures.badges import badges_of
from game.draw.figures.key_marks import trap_pictures
from game.draw.figures.motion import Motion, draw_motion
from game.draw.figures.tokens import Token
from game.draw.fog.layer import ON_THE_TABLE, FogLayer
from game.draw.map.map_art import MapPainter
from game.draw.overlays.exits import exit_pictures
from game.draw.overlays.measuring import distance
from game.draw.overlays.move_bands import BandPainter
from game.draw.overlays.objectives import draw_marks
from game.draw.overlays.previews import Previews
from game.draw.primitives import shapes, theme
from game.draw.primitives.camera import Camera, Pixel
from game.draw.primitives.damage import blocks_under, in_strips
from game.draw.primitives.paint_queue import PaintJob, PaintQueue
from game.draw.spaces.painter import Bands
from game.draw.spaces.registry import painter_of
from game.draw.table.edges import Edge, EdgePainter, clear_of_edges, lettering_inch
from game.draw.table.handout import handout
from game.draw.table.miniature_badges import miniature_badges
from game.draw.table.miniature_moves import MiniatureMove, MiniatureMoves, notices
from game.draw.table.notice import notice_pictures
from game.draw.table.public import Overlay
from game.files.maps.game_map import MapArt
from game.files.units.tokens import emblem_by_looks
from game.grid.grid import Grid
from game.rules.players.view import UNKNOWN_EMBLEM, PlayersView
from game.rules.spaces.registry import space_of
from game.rules.spaces.words import place_name
from game.util.caching import remembers_last

_UNITS_AN_INCH = 44
"""This makes the smallest labels on the mat a little over a quarter of an inch."""
_Blits = list[tuple[pygame.Surface, Rect]]


@dataclass(frozen=True)
class Aim:
    """What the acting player is about to do."""

    move: MovePlan | None
    target: Figure | None
    attack: AttackPlan | None
    legal: bool


@dataclass(frozen=True)
class TableFrame:
    """All that the table shows at one moment. Equal frames make equal pictures."""

    view: PlayersView
    camera: Camera
    inch: float
    edges: bool = True
    grid_lines: bool = True
    cell_names: bool = False
    metres: bool = False
    bands: Bands | None = None
    aim: Aim | None = None
    overlay: Overlay = field(default_factory=Overlay)
    miniature_moves: tuple[MiniatureMove, ...] = ()
    awaited: str = ""
    notice: Throw | str = ""

    @property
    def motion(self) -> Motion:
        return self.overlay.motion


class _TableScene(Scene):
    is_for_players = True

    def token_for(self, state: State, figure: Figure) -> Token:
        token = super().token_for(state, figure)
        if figure.miniature:
            token = replace(token, miniature=True, badges=())  # Its base would hide them.
        is_unknown = token.emblem == UNKNOWN_EMBLEM
        return replace(token, emblem=emblem_by_looks(figure.stats)) if is_unknown else token


class _Painted(NamedTuple):
    """What a picture has on the mat."""

    frame: TableFrame
    floor: object
    strips: list[tuple[pygame.Surface, Rect]]
    bands: object
    tinted: list[Rect]
    pictures: set[tuple[pygame.Surface, tuple[int, ...]]]
    """Tokens and edges, with their places."""
    fleeting: list[Rect]
    """Where anything else is drawn."""


class TablePainter:
    """Paints frames. Over its last picture, it repaints only where that may have changed."""

    def __init__(
        self,
        art: MapArt,
        grid: Grid,
        pictures: Mapping[str, bytes],
        map_painter: MapPainter | None = None,
    ) -> None:
        self._scene = _TableScene(art, grid, pictures, painter=map_painter)
        self._bands, self._edges = BandPainter(on_table=True), EdgePainter()
        self._fog = remembers_last(_fog_of)
        self._edge_of: tuple[object, Edge] | None = None
        self._last: _Painted | None = None

    def painting(
        self,
        surface: pygame.Surface,
        frame: TableFrame,
        queue: PaintQueue | None = None,
        *,
        afresh: bool = True,
    ) -> PaintJob[list[Rect]]:
        """Returns where it drew. Unless `afresh`, the surface is as it last left it."""
        unit = lettering_inch(surface.size, frame.inch) / _UNITS_AN_INCH
        previews = Previews(surface, frame.camera, frame.view.state, unit)
        yield
        self._prepare(previews, frame, queue)
        camera, state, whole = frame.camera, frame.view.state, surface.get_rect()
        mat, bands = self._scene.tiles, self._bands.tiles if frame.bands else None
        strips, floor = self._edges.pictures * frame.edges, (mat, camera, surface.size)
        if frame.edges and (shown := self._scene.pictures.get(state.picture)):
            strips = [(handout(shown, surface.size), whole)]
        if frame.notice:
            strips = [*strips, *notice_pictures(frame.notice, surface.size, frame.inch)]
        stale = [*mat.news(camera), *(bands.news(camera) if bands else ())]
        last = self._last if self._last and self._last.floor == floor and not afresh else None
        if last and not stale and (last.frame, last.strips) == (frame, strips):
            return []
        self._last = None
        tinted = bands.places(camera) if bands else []
        tokens = yield from self._scene.painting_tokens(whole, camera, state, frame.motion.places)
        yield
        halos, badges = miniature_badges(state, camera, frozenset(frame.motion.places))
        under = [*trap_pictures(state, camera, whole), *exit_pictures(previews), *halos]
        layers = under, tokens, badges
        pictures = {(picture, tuple(rect)) for each in (*layers, strips) for picture, rect in each}
        if last:
            stale += [*last.fleeting, *(Rect(rect) for _, rect in pictures ^ last.pictures)]
            stale += last.tinted if bands is not last.bands else ()
        else:
            stale = [whole]
        is_marked = state.engagements or frame.overlay.marks
        fleeting = [whole] if is_marked else _under_figures(previews, frame)
        while True:
            blocks = blocks_under([*stale, *fleeting], whole)
            yield from _within(surface, blocks, lambda: self._draw_block(previews, frame, *layers))
            over = _draw_over_figures(previews, frame)
            fleeting += over
            # What has strayed onto an edge must go under it, which takes a second go.
            strayed = (rect.clip(place) for rect in over for _, place in strips)
            if all(_lies_in(rect, blocks) for rect in strayed):
                break
        yield from _within(surface, blocks, lambda: surface.blits(strips, False))
        self._last = _Painted(frame, floor, strips, bands, tinted, pictures, fleeting)
        return blocks_under([*blocks, *over], whole)

    def _prepare(self, previews: Previews, frame: TableFrame, queue: PaintQueue | None) -> None:
        view, camera, whole = frame.view, frame.camera, previews.surface.get_rect()
        mat = self._scene.mat(
            view.state, camera, False, self._fog(view), grid_lines=frame.grid_lines,
            cell_names=frame.cell_names, patches=view.patches,
        )  # fmt: skip
        self._scene.tiles.show(mat, camera, whole, queue)
        if frame.bands:
            self._bands.show(previews, frame.bands, queue)
        if frame.edges:
            said = view, frame.miniature_moves, frame.cell_names, frame.awaited
            if self._edge_of is None or self._edge_of[0] != said:
                self._edge_of = said, self._edge(frame)
            self._edges.show(self._edge_of[1], whole.size, frame.inch, queue)

    def _draw_block(
        self, previews: Previews, frame: TableFrame, under: _Blits, tokens: _Blits, over: _Blits
    ) -> None:
        """From the mat up to the figures, within the surface's clip."""
        surface, camera, state = previews.surface, frame.camera, frame.view.state
        self._scene.tiles.draw(surface, camera)
        if frame.bands:
            self._bands.tiles.draw(surface, camera)
        draw_marks(previews, frame.overlay.marks, under_figures=True)
        if frame.bands and frame.aim and frame.aim.move:
            previews.path(frame.bands.figure, frame.aim.move, frame.bands.via, frame.aim.legal)
        if (
            (halo := _halo(previews, frame))
            and state.acting
            and halo[1].colliderect(surface.get_clip())
        ):
            previews.halo(state.acting, theme.ACCENT, halo[0])
        surface.blits(under, False)
        if state.engagements:
            self._scene.draw_figures(surface, camera, state, frame.motion.places)
        else:
            surface.blits(tokens, False)
        surface.blits(over, False)

    def _edge(self, frame: TableFrame) -> Edge:
        state = frame.view.state
        figures = [state.figures[slot.figure] for slot in state.order]
        figures = [figure for figure in figures if figure.is_standing]
        tokens = {each.key: each.token for each in self._scene.figures(state)}
        listed = ((tokens.get(f.id) or self._scene.token_for(state, f), f) for f in figures)
        order = tuple(
            (replace(token, miniature=False, badges=badges_of(f)) if f.miniature else token, f.name)
            for token, f in listed
        )
        acting = figures.index(state.acting) if state.acting in figures else None
        words = notices(frame.miniature_moves, frame.cell_names)
        return Edge(state.round, order, acting, frame.view.news, words, frame.awaited)


def _fog_of(view: PlayersView) -> FogLayer:
    return FogLayer(ON_THE_TABLE, view.on_show, view.known, view.glow)


def _within(
    surface: pygame.Surface, blocks: list[Rect], draw: Callable[[], object]
) -> PaintJob[None]:
    for strip in in_strips(blocks):
        yield
        surface.set_clip(strip)
        try:
            draw()
        finally:
            surface.set_clip(None)


def _halo(previews: Previews, frame: TableFrame) -> tuple[Pixel, Rect] | None:
    """Where the acting figure is, and all that its halo covers."""
    if not (frame.edges and (acting := frame.view.state.acting)):
        return None
    moving = frame.motion.places.get(acting.id)
    at = frame.camera.to_screen(moving) if moving else previews.pixel(acting)
    return at, shapes.bounds([at], previews.radius(acting) + 3 * previews.line)


def _under_figures(previews: Previews, frame: TableFrame) -> list[Rect]:
    """Where the halo and the aim are to be drawn."""
    places = [halo[1]] if (halo := _halo(previews, frame)) else []
    return (
        [*places, _reach_of(previews, frame.bands, frame.aim)]
        if frame.bands and frame.aim
        else places
    )


def _draw_over_figures(previews: Previews, frame: TableFrame) -> list[Rect]:
    """Returns where the miniatures' moves, the labels and the motion are."""
    previews.labels.clear()
    draw_marks(previews, frame.overlay.marks, under_figures=False)
    if frame.bands and frame.aim:
        _draw_aim(previews, frame.bands.figure, frame.aim, frame)
    moves = MiniatureMoves(frame.miniature_moves, named=True).draw(previews)
    moves += [label.inflate([2 * previews.text_size] * 2) for label in previews.labels]
    room = clear_of_edges(previews.surface.size, frame.inch)
    return moves + draw_motion(previews.surface, frame.camera, frame.motion, previews.unit, room)


def _lies_in(rect: Rect, blocks: list[Rect]) -> bool:
    parts = map(rect.clip, blocks)
    return sum(part.width * part.height for part in parts) == rect.width * rect.height


def _reach_of(previews: Previews, bands: Bands, aim: Aim) -> Rect:
    """All that an aim may be drawn on, with its labels."""
    state, move = previews.state, aim.move
    if not painter_of(state).IS_LOCAL:
        return previews.surface.get_rect()
    keys = [blow.plan.attacker for blow in move.free_attacks] if move else []
    keys += aim.attack.bystanders if aim.attack else ()
    figures = [bands.figure, *filter(None, [aim.target]), *map(state.figures.__getitem__, keys)]
    points = [previews.pixel(figure) for figure in figures]
    points += [
        previews.pixel(bands.figure, at) for at in (*bands.via, *(move.path if move else ()))
    ]
    return shapes.bounds(points, 1.3 * max(map(previews.radius, figures)) + 8 * previews.text_size)


def _draw_aim(previews: Previews, figure: Figure, aim: Aim, frame: TableFrame) -> None:
    move = aim.move
    there = structs.replace(figure, at=move.path[-1]) if move and move.path else figure
    if aim.target:
        previews.sight_line(there, aim.target, aim.attack)
    if move and aim.legal:
        previews.free_attacks(figure, move, odds=False)
    if move and move.path and not aim.target:
        words = place_name(previews.state, there.at)
        if space_of(previews.state).has_cells:
            words = f"{words} · " * frame.cell_names + distance(move.feet, frame.metres)
        colour = theme.TEXT if aim.legal else theme.WARNING
        previews.caption(previews.pixel(there), previews.radius(figure), words, colour)
