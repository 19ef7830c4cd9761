from itertools import count

import pygame
import pytest

from game.draw.compositor.composite import Composite
from game.draw.compositor.tile_cache import SIDE, TILE, TileCache
from game.draw.primitives.camera import Camera
from game.draw.primitives.damage import blocks_under
from game.draw.primitives.paint_queue import PaintQueue

RED, BLUE, GREY = (255, 0, 0), (0, 0, 255), (9, 9, 9)
CAMERA = Camera(SIDE, SIDE)


class Stripes:
    """A row of cells, each a colour, that notes the tiles it paints."""

    def __init__(self, *colours):
        self.colours, self.painted = colours, []
        self.bounds = (0, 0), (len(colours), 1)

    def _colour(self, camera):
        return self.colours[int(camera.to_mat((1, 1))[0])]

    def differs(self, earlier, camera):
        return self._colour(camera) != earlier._colour(camera)

    def painting(self, camera):
        yield
        self.painted.append(int(camera.to_mat((1, 1))[0]))
        tile = pygame.Surface(TILE.size, 0, 32)
        tile.fill(self._colour(camera))
        return tile


def frame(tiles, subject, camera=CAMERA, steps=0):
    """The colours of the two halves of a frame, after which the queue takes so many steps."""
    surface, queue = pygame.Surface((2 * SIDE, SIDE), 0, 32), PaintQueue(count().__next__)
    tiles.show(subject, camera, surface.get_rect(), queue)
    tiles.draw(surface, camera)
    queue.work_until(steps)
    return [tuple(surface.get_at((x, 9)))[:3] for x in (9, SIDE + 9)]


def test_a_change_repaints_only_the_pieces_that_differ():
    tiles, changed = TileCache(GREY), Stripes(RED, BLUE)
    assert frame(tiles, Stripes(RED, RED)) == [RED, RED]
    frame(tiles, changed, steps=99)
    assert (frame(tiles, changed), changed.painted) == ([RED, BLUE], [1])


def test_a_change_appears_all_at_once():
    tiles, changed = TileCache(GREY), Stripes(BLUE, BLUE)
    frame(tiles, Stripes(RED, RED))
    frames = [frame(tiles, changed, steps=1) for _ in range(9)]
    assert {tuple(each) for each in frames} == {(RED, RED), (BLUE, BLUE)}


def test_a_pan_never_brings_back_a_piece_from_before_a_change():
    tiles, changed = TileCache(GREY, stand_ins=False), Stripes(RED, RED, BLUE)
    frame(tiles, Stripes(RED, RED, RED), steps=99)
    while tiles._shown < 2:
        frame(tiles, changed, steps=1)
    assert frame(tiles, changed, CAMERA.panned(-SIDE, 0)) == [RED, GREY]


def test_the_last_picture_stands_in_during_a_zoom():
    tiles, stripes = TileCache(GREY), Stripes(RED, BLUE)
    frame(tiles, stripes, steps=99)
    assert frame(tiles, stripes, Camera(2 * SIDE, 2 * SIDE, (-SIDE, 0))) == [RED, BLUE]
    assert stripes.painted == [0, 1]


def test_a_job_that_fails_is_tried_afresh():
    tiles, changed = TileCache(GREY), Stripes(BLUE, "no colour")
    frame(tiles, Stripes(RED, RED))
    with pytest.raises(ValueError, match="color"):
        frame(tiles, changed, steps=99)
    changed.colours = BLUE, BLUE
    frame(tiles, changed, steps=99)
    assert frame(tiles, changed) == [BLUE, BLUE]


def test_damage_is_gathered_into_blocks_that_never_overlap():
    areas = [pygame.Rect(10, 10, 60, 100), pygame.Rect(60, 70, 90, 9), pygame.Rect(900, 0, 5, 5)]
    assert blocks_under(areas, pygame.Rect(0, 0, 300, 300)) == [(0, 0, 128, 64), (0, 64, 192, 64)]


def test_a_composite_shows_what_its_tiles_do_in_every_frame():
    tiles, composite, queue = TileCache(GREY), Composite(), PaintQueue(count().__next__)
    first, second = Stripes(RED, BLUE, RED, BLUE), Stripes(RED, RED, BLUE, BLUE)
    aside, wide = CAMERA.panned(-SIDE - 37, 11), (2 * SIDE, SIDE + 20)
    views = [(first, CAMERA, wide), (second, CAMERA, wide), (second, aside, wide)]
    views += [(first, aside, (SIDE + 9, SIDE)), (first, Camera(SIDE * 2, SIDE), wide)]
    for subject, camera, size in views:
        for _ in range(8):
            surface, plain = (pygame.Surface(size, 0, 32) for _ in range(2))
            parts = [surface.get_rect().move(70, 0), pygame.Rect(0, 30, 50, 150)]
            parts = [part.clip(surface.get_rect()) for part in parts]
            tiles.show(subject, camera, surface.get_rect(), queue)
            composite.draw(surface, tiles, camera, parts)
            tiles.draw_parts(plain, camera, parts)
            assert pygame.image.tobytes(surface, "RGB") == pygame.image.tobytes(plain, "RGB")
            queue.work_until(queue.clock() + 4)
