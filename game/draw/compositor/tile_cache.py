"""A picture of the mat that is kept in square tiles, so that a pan or a step repaints few.

Tiles are counted from the mat's corner, which is put on a whole pixel. So a tile is the same
wherever the mat is panned to, and a picture at rest does not depend on how it came about.
"""

import math
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import product
from typing import Generic, NamedTuple, Protocol, Self, TypeAlias, TypeVar

import pygame
from pygame import Rect

from game.draw.primitives.camera import Camera
from game.draw.primitives.damage import around
from game.draw.primitives.paint_queue import PaintJob, PaintQueue, finish, unfinished
from game.draw.primitives.theme import Colour
from game.grid.cells import Point

SIDE = 256
TILE = Rect(0, 0, SIDE, SIDE)

Place: TypeAlias = tuple[int, int]
"""A tile's column and row."""
_BLOCKY = 2.5
"""Enlarged by more than this, pixels are blended. Blending costs more the more there are."""
_MOST_STRETCH = 1.7
"""Beyond this an overlay is better left out, since its lines would be bloated."""


def places_in(area: Rect) -> Iterable[Place]:
    columns = range(area.left // SIDE, (area.right - 1) // SIDE + 1)
    return product(columns, range(area.top // SIDE, (area.bottom - 1) // SIDE + 1)) if area else ()


@lru_cache(4)
def flat(colour: Colour) -> pygame.Surface:
    """A tile of one colour. It is shared."""
    tile = pygame.Surface(TILE.size, 0, 32)
    tile.fill(colour)
    return tile


class Snapshot(NamedTuple):
    """Tiles that stand in at other scales until sharp ones are painted."""

    pictures: Mapping[Place, pygame.Surface | None]
    area: Rect
    """What they cover, in pixels from the mat's corner."""
    lens: Camera

    def place(self, camera: Camera) -> Rect:
        """Where a camera that is turned the same way shows it."""
        return _through(self.lens, self.area, camera)

    def stretch(self, surface: pygame.Surface, camera: Camera, area: Rect) -> None:
        """Over this area, as far as it reaches."""
        area = area.clip(self.place(camera))
        blends = camera.scale > _BLOCKY * self.lens.scale
        scale = pygame.transform.smoothscale if blends else pygame.transform.scale
        wanted = _through(camera, area, self.lens).inflate(2, 2).clip(self.area)
        for column, row in places_in(wanted) if area else ():
            tile = TILE.move(column * SIDE, row * SIDE)
            there = _through(self.lens, tile, camera).clip(area)
            if not (there and (picture := self.pictures[column, row])):
                continue
            part = _through(camera, there, self.lens)
            part.size = max(1, part.width), max(1, part.height)
            source = picture.subsurface(part.move(-tile.x, -tile.y).clamp(TILE).clip(TILE))
            if source.get_masks() == surface.get_masks() and not source.get_masks()[3]:
                scale(source, there.size, surface.subsurface(there))
            else:
                surface.blit(scale(source, there.size), there)


def _through(one: Camera, area: Rect, other: Camera) -> Rect:
    """Where the other camera shows what lies in an area of the first. Neighbours still meet."""
    across, down = other.scale_x / one.scale_x, other.scale_y / one.scale_y
    x, y = other.origin[0] - one.origin[0] * across, other.origin[1] - one.origin[1] * down
    left, top = round(x + area.left * across), round(y + area.top * down)
    return Rect(
        left, top, round(x + area.right * across) - left, round(y + area.bottom * down) - top
    )


class Subject(Protocol):
    """What a `TileCache` shows. It never changes: the cache is given another."""

    @property
    def bounds(self) -> tuple[Point, Point]:
        """The corners of the part of the mat outside which it draws nothing."""

    def painting(self, camera: Camera) -> PaintJob[pygame.Surface | None]:
        """The tile that this camera shows."""

    def differs(self, earlier: Self, camera: Camera) -> bool:
        """Whether that tile may look different."""


S = TypeVar("S", bound=Subject)


class _Tile(NamedTuple, Generic[S]):
    picture: pygame.Surface | None
    subject: S
    edition: int


class TileCache(Generic[S]):
    """The tiles of one picture. With a queue, the old subject stays until the new is whole.

    Without a backdrop it is an overlay. With `stand_ins`, an earlier picture is stretched over
    the tiles that a zoom or a pan has yet to get.
    """

    def __init__(self, backdrop: Colour | None = None, *, stand_ins: bool = True) -> None:
        self._backdrop, self._stand_ins = backdrop, stand_ins
        self._subject: S | None = None
        self._edition = 0
        self._shown = 0
        """The edition that is in view. No tile of an earlier one may be shown."""
        self._lens = Camera(1, 1)
        self._view = Rect(0, 0, 0, 0)
        """In pixels from the mat's corner."""
        self._tiles: dict[Place, _Tile[S]] = {}
        self._latest: Snapshot | None = None
        self._whole: Snapshot | None = None
        self._job: PaintJob[None] | None = None
        self._spare_job: PaintJob[None] | None = None
        self._prepared: object = None
        self._news: set[Place] = set()

    def show(self, subject: S, camera: Camera, area: Rect, queue: PaintQueue | None) -> None:
        """Sets about painting what this area of a surface needs."""
        if subject is not self._subject:
            self._subject, self._edition = subject, self._edition + 1
        lens, (x, y) = replace(camera, origin=(0, 0)), _corner(camera)
        if lens != self._lens:
            self._take_a_snapshot()
            self._lens, self._tiles, self._job = lens, {}, None
            self._prepared = self._spare_job = None
            self._news.clear()
        if (view := area.move(-x, -y)) != self._view:
            self._view = view
            self._drop_the_distant()
        if queue is None or (self._backdrop and not self._shown):
            self._job = self._spare_job = None
            finish(self._catching_up(subject, self._edition))
        if queue:
            self._ask(queue, subject)

    def _ask(self, queue: PaintQueue, subject: S) -> None:
        self._job, self._spare_job = unfinished(self._job), unfinished(self._spare_job)
        if self._job or self._shown < self._edition or self._behind(self._view, self._edition):
            self._prepared = self._spare_job = None
            self._job = self._job or self._catching_up(subject, self._edition)
            queue.add(self._job)
        elif self._prepared != (now := (self._view, self._edition)):
            self._prepared, self._spare_job = now, self._preparing(subject, self._edition)
        if self._spare_job:
            queue.add(self._spare_job, spare=True)

    def draw(self, surface: pygame.Surface, camera: Camera) -> None:
        """Within the clip, which must be in the area last shown."""
        (x, y), clip = _corner(camera), surface.get_clip()
        for outside in around(self.covered().move(x, y), clip) if self._backdrop else ():
            surface.fill(self._backdrop or 0, outside)
        if not self._shown:
            return
        gaps, blits = [], []
        for place in self._places(clip.move(-x, -y)):
            rect = TILE.move(x + place[0] * SIDE, y + place[1] * SIDE)
            if not self._may_show(place):
                gaps.append(rect.clip(clip))
            elif picture := self._tiles[place].picture:
                blits.append((picture, rect))
        # Opaque tiles hide what is under them, so one stretch may serve for many gaps.
        in_one = gaps and (not blits or (self._backdrop and len(gaps) > len(blits)))
        for gap in [gaps[0].unionall(gaps)] if in_one else gaps:
            self._stand_in(surface, camera, gap)
        surface.blits(blits, False)

    def draw_parts(self, surface: pygame.Surface, camera: Camera, parts: Iterable[Rect]) -> None:
        clip = surface.get_clip()
        for part in parts:
            surface.set_clip(part)
            self.draw(surface, camera)
        surface.set_clip(clip)

    def contents(self) -> dict[Place, object]:
        """What is drawn at each place in view: its picture, or the snapshot that stands in."""
        return {
            place: self._tiles[place].picture if self._may_show(place) else self._latest
            for place in self._places(self._view)
        }

    def news(self, camera: Camera) -> list[Rect]:
        """Where it has changed since this was last asked."""
        news, self._news = self._news, set()
        return [place_on_screen(camera, place) for place in news]

    def places(self, camera: Camera) -> list[Rect]:
        """Where it has anything to draw."""
        return [place_on_screen(camera, at) for at, tile in self._tiles.items() if tile.picture]

    def _may_show(self, place: Place) -> bool:
        return place in self._tiles and self._tiles[place].edition >= self._shown

    def _stand_in(self, surface: pygame.Surface, camera: Camera, gap: Rect) -> None:
        gaps = [gap]
        for snapshot in filter(None, (self._latest, self._whole)):
            if not self._backdrop and camera.scale > _MOST_STRETCH * snapshot.lens.scale:
                return
            for each in gaps:
                snapshot.stretch(surface, camera, each)
            gaps = [rest for each in gaps for rest in around(snapshot.place(camera), each) if rest]
        for each in gaps if self._backdrop else ():
            surface.fill(self._backdrop or 0, each)

    def covered(self) -> Rect:
        """The part of the mat that has tiles, in pixels from its corner."""
        assert self._subject
        return _pixels(self._lens, self._subject.bounds)

    def _places(self, area: Rect) -> Iterable[Place]:
        return places_in(area.clip(self.covered()))

    def _behind(self, area: Rect, edition: int) -> list[Place]:
        tiles = self._tiles
        return [at for at in self._places(area) if at not in tiles or tiles[at].edition < edition]

    def _drop_the_distant(self) -> None:
        near = set(self._places(self._view.inflate(3 * SIDE, 3 * SIDE)))
        self._tiles = {at: tile for at, tile in self._tiles.items() if at in near}

    def _catching_up(self, subject: S, edition: int) -> PaintJob[None]:
        """Gaps are filled first, from the middle outwards."""
        middle = self._view.centerx / SIDE - 0.5, self._view.centery / SIDE - 0.5
        behind = self._behind(self._view, edition)
        ready: dict[Place, _Tile[S]] = {}
        for place in sorted(behind, key=lambda at: (self._may_show(at), math.dist(at, middle))):
            if not self._view.colliderect(place_on_screen(self._lens, place)):
                continue  # A pan has left it behind.
            tile = yield from self._making(place, subject, edition)
            if self._may_show(place):
                ready[place] = tile
            else:
                self._lay(place, tile)
        for place, tile in ready.items():
            self._lay(place, tile)
        self._news.update(() if self._shown else self._tiles)
        self._shown = edition
        if self._backdrop and self._view.contains(self.covered()):
            self._take_a_snapshot()

    def _take_a_snapshot(self) -> None:
        """If the view has no gap."""
        area = self._view.clip(self.covered())
        if self._stand_ins and area and all(map(self._may_show, places_in(area))):
            pictures = {place: self._tiles[place].picture for place in places_in(area)}
            self._latest = Snapshot(pictures, area, self._lens)
            if self._backdrop and area == self.covered():
                self._whole = self._latest

    def _lay(self, place: Place, tile: _Tile[S]) -> None:
        if not self._may_show(place) or self._tiles[place].picture is not tile.picture:
            self._news.add(place)
        self._tiles[place] = tile

    def _making(self, place: Place, subject: S, edition: int) -> PaintJob[_Tile[S]]:
        camera, old = _camera(self._lens, place), self._tiles.get(place)
        yield
        if old and (old.subject is subject or not subject.differs(old.subject, camera)):
            return _Tile(old.picture, subject, edition)
        return _Tile((yield from subject.painting(camera)), subject, edition)

    def _preparing(self, subject: S, edition: int) -> PaintJob[None]:
        """For the next pan, the tiles just out of view."""
        for place in self._behind(self._view.inflate(SIDE, SIDE), edition):
            self._tiles[place] = yield from self._making(place, subject, edition)


def _corner(camera: Camera) -> tuple[int, int]:
    return math.floor(camera.origin[0] + 0.5), math.floor(camera.origin[1] + 0.5)


def place_on_screen(camera: Camera, place: Place) -> Rect:
    x, y = _corner(camera)
    return TILE.move(x + place[0] * SIDE, y + place[1] * SIDE)


def _camera(lens: Camera, place: Place) -> Camera:
    return lens.panned(-place[0] * SIDE, -place[1] * SIDE)


@lru_cache(16)
def _pixels(lens: Camera, bounds: tuple[Point, Point]) -> Rect:
    (ax, ay), (bx, by) = map(lens.to_screen, bounds)
    left, top = math.floor(min(ax, bx)), math.floor(min(ay, by))
    return Rect(left, top, math.ceil(max(ax, bx)) - left, math.ceil(max(ay, by)) - top)
