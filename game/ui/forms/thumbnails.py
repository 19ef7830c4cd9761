"""Small pictures of maps, painted in the background so that the start screen never waits."""

from collections.abc import Callable, Collection, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple, TypeAlias

import pygame

from game.battle.model.state import State
from game.draw.map.map_art import MapPainter
from game.draw.primitives import shapes, theme
from game.draw.primitives.camera import Camera
from game.draw.primitives.sprites import with_alpha
from game.files.autosaves.entries import stage_of
from game.files.disk import changed_at
from game.files.errors import FileError
from game.files.folders import bundled, name_among_maps
from game.files.maps.game_map import MapArt
from game.files.opening import art_of, open_file, state_of
from game.grid.cells import Cell
from game.grid.grid import Grid
from game.util.words import counted, sentence

_SIZE = (1024, 600)


class MapSummary(NamedTuple):
    """What else was learnt by opening the file."""

    grid: Grid
    stage: str
    sides: tuple[str, ...]
    """A line on how each stands. They hold nothing that a side hides from the others."""


_Painted: TypeAlias = tuple[pygame.Surface, MapSummary]


class Thumbnails:
    def __init__(
        self, on_ready: Callable[[], object], on_fault: Callable[[BaseException], object]
    ) -> None:
        self._on_ready, self._on_fault = on_ready, on_fault
        self._worker = ThreadPoolExecutor(1)
        self._painted: dict[Path, tuple[float, Future[_Painted | None]]] = {}
        self._fitted: dict[tuple[Path, tuple[int, int], int], pygame.Surface] = {}

    def forget_changed(self) -> None:
        self._painted = {p: job for p, job in self._painted.items() if job[0] == changed_at(p)}
        self._fitted.clear()

    def _ready(self, path: Path) -> _Painted | None:
        if path not in self._painted:
            job = self._worker.submit(_paint, path)
            job.add_done_callback(self._finished)
            self._painted[path] = changed_at(path), job
        job = self._painted[path][1]
        return job.result() if job.done() and not (job.cancelled() or job.exception()) else None

    def _finished(self, job: Future[_Painted | None]) -> None:
        if not job.cancelled():
            self._on_fault(fault) if (fault := job.exception()) else self._on_ready()

    def summary(self, path: Path) -> MapSummary | None:
        ready = self._ready(path)
        return ready[1] if ready else None

    def picture(self, path: Path, size: tuple[int, int], radius: int) -> pygame.Surface | None:
        """Cropped to the size, with round corners. None until it is ready, or if it is broken."""
        ready = self._ready(path)
        whole = ready[0] if ready else _ready_made(path)
        if whole is None or not all(size):
            return None
        if (path, size, radius) not in self._fitted:
            if len(self._fitted) > 64:
                self._fitted.clear()
            self._fitted[path, size, radius] = cropped(whole, size, radius)
        return self._fitted[path, size, radius]

    def stop(self) -> None:
        self._worker.shutdown(cancel_futures=True)


def _paint(path: Path) -> _Painted | None:
    try:
        opened = open_file(path)
    except FileError:
        return None  # opening it for play gives the message
    state = state_of(opened)
    summary = MapSummary(state.terrain.grid, stage_of(state), tuple(_standings(state)))
    veils = state.fog.array(summary.grid)
    known = [c for c in summary.grid.cells() if veils[c.y, c.x]] if state.computer_gm else []
    return _ready_made(path) or paint_thumbnail(art_of(opened), summary.grid, known), summary


def _standings(state: State) -> Iterator[str]:
    for side in state.sides:
        known = [f for f in state.figures.values() if f.side == side.name and not f.hidden]
        known = [figure for figure in known if not (state.computer_gm and figure.unseen)]
        if known := [figure for figure in known if figure.status != "removed"]:
            standing = sum(figure.is_standing for figure in known)
            points = f", {counted(side.score, 'point')}" * bool(side.score)
            yield f"{sentence(side.name)}: {standing} of {len(known)} standing{points}"


@lru_cache(64)
def _ready_made(path: Path) -> pygame.Surface | None:
    if name_among_maps(path) and preview_path(path).is_file():
        return with_alpha(pygame.image.load(preview_path(path)))
    return None


def preview_path(bundled_map: Path) -> Path:
    """Bundled maps ship with their thumbnails, so that a first launch shows them at once."""
    return bundled("assets") / "previews" / f"{bundled_map.stem}.jpg"


def paint_thumbnail(art: MapArt, grid: Grid, known: Collection[Cell] = ()) -> pygame.Surface:
    """With `known`, it is of those cells alone, and the rest is dark."""
    surface = pygame.Surface(_SIZE, 0, 32)
    surface.fill(theme.WELL)
    # A little closer than fits, to crop a hex map's ragged edge.
    scale = 1.06 * max(_SIZE[0] / grid.extent[0], _SIZE[1] / grid.extent[1])
    middle = grid.extent[0] / 2, grid.extent[1] / 2
    camera = Camera(scale, scale).placing(middle, surface.get_rect().center)
    if known:
        xs, ys = zip(*map(grid.centre, known), strict=True)
        scale = min(_SIZE[0] / (max(xs) - min(xs) + 3), _SIZE[1] / (max(ys) - min(ys) + 3))
        middle = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
        camera = Camera(scale, scale).placing(middle, surface.get_rect().center)
    MapPainter(art, grid).paint(surface, camera)
    if known:
        light = pygame.Surface(_SIZE, 0, 32)
        for at in known:
            pygame.draw.circle(light, theme.WHITE, camera.to_screen(grid.centre(at)), 0.9 * scale)
        soft = pygame.transform.smoothscale_by(light, min(1, 3 / scale))
        surface.blit(pygame.transform.smoothscale(soft, _SIZE), special_flags=pygame.BLEND_RGB_MULT)
    return surface


def cropped(whole: pygame.Surface, size: tuple[int, int], radius: int) -> pygame.Surface:
    part = pygame.Rect((0, 0), size).fit(whole.get_rect()).clip(whole.get_rect())
    picture = pygame.Surface(size, pygame.SRCALPHA)
    shapes.panel(picture, picture.get_rect(), theme.WHITE, radius)
    scaled = pygame.transform.smoothscale(whole.subsurface(part), size)
    picture.blit(scaled, (0, 0), special_flags=pygame.BLEND_RGB_MULT)
    return picture
