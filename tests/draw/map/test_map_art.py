import numpy as np
import pygame
import pytest
from msgspec import structs

from game.draw.map import art_warp
from game.draw.map.map_art import PARCHMENT, MapPainter, art_as_tiled_draws_it
from game.draw.primitives.camera import Camera
from game.draw.primitives.sprites import SurfaceCache
from game.files.maps.game_map import MapArt
from game.files.maps.open_map import open_map
from game.files.maps.pictures import Placement, picture_map
from game.grid.grid import Grid
from tests.tiled_maps import (
    COLOURS,
    SHEET,
    encoded,
    hexes,
    layer,
    letters,
    objects,
    tag,
    thing,
    tmx,
)


def painter_for(game_map):
    return MapPainter(game_map.art, game_map.terrain.grid)


def painted(painter, camera, size=(200, 200)):
    surface = pygame.Surface(size, depth=32)
    painter.paint(surface, camera)
    return surface


def pixels(surface):
    return pygame.surfarray.array3d(surface).astype(int)


def one_tile(folder, surface, gids, **attributes):
    """A map filled with one picture, as big as a cell."""
    (folder / "one.png").write_bytes(encoded(surface))
    tileset = tag("tileset", tag("tile", tag("image", source="one.png"), id=0), firstgid=1)
    size = gids.split()[0].count(",") + 1, len(gids.split())
    return open_map(
        tmx(
            folder, layer(gids), size=size, tileset=tileset, **({"tile": surface.size} | attributes)
        )
    )


def test_a_blank_mat_is_parchment_as_far_as_its_grid_goes():
    surface = painted(MapPainter(MapArt(), Grid("square", 3, 2)), Camera(10, 10, (5, 5)))
    parchment = pygame.mask.from_threshold(surface, PARCHMENT, (1, 1, 1))
    assert (parchment.get_bounding_rects(), parchment.count()) == ([(5, 5, 30, 20)], 600)


@pytest.mark.parametrize("turns", range(4))
def test_art_lies_where_the_camera_says(tmp_path, turns):
    game_map = open_map(tmx(tmp_path, layer("1,2 3,4"), size=(2, 2)))
    camera = Camera(41.3, 29, (100, 100), turns)
    surface = painted(painter_for(game_map), camera)
    for y, row in enumerate(SHEET.split()):
        for x, letter in enumerate(row):
            # Pixel art stays sharp right up to a pixel's corner.
            for within in (0.15, 0.85):
                at = camera.to_screen(((x + within) / 2, (y + within) / 2))
                assert tuple(surface.get_at(at)) == pytest.approx(COLOURS[letter], abs=5)


@pytest.mark.parametrize("gid", [1 | flags << 29 for flags in range(8)])
@pytest.mark.parametrize("scale", [16, 64])
def test_a_shrunken_tile_is_flipped_as_tiled_flips_it(tmp_path, gid, scale):
    quarters = pygame.Surface((64, 64))
    for index, letter in enumerate("abcd"):
        quarters.fill(COLOURS[letter], (index % 2 * 32, index // 2 * 32, 32, 32))
    game_map = one_tile(tmp_path, quarters, str(gid))
    wanted = pygame.transform.scale(art_as_tiled_draws_it(game_map.art), (scale, scale))
    got = painted(painter_for(game_map), Camera(scale, scale), (scale, scale))
    assert abs(pixels(got) - pixels(wanted)).max() <= 4


@pytest.mark.parametrize("scale", [3.1, 11.7, 33.3, 70, 96.5])
def test_no_seams_show_between_square_tiles(tmp_path, scale):
    white = pygame.Surface((70, 70))
    white.fill("white")
    game_map = one_tile(tmp_path, white, " ".join([",".join("1" * 100)] * 100))
    camera = Camera(scale, scale * 1.1, (-20.3, -7.7))
    assert pixels(painted(painter_for(game_map), camera, (280, 280))).min() >= 245


@pytest.mark.parametrize("scale", [7.3, 20, 45])
def test_no_seams_show_between_hexes(tmp_path, scale):
    hexagon = pygame.Surface((56, 64), pygame.SRCALPHA)
    x, y = np.ogrid[:56, :64]
    inside = abs(y - 31.5) <= 32 - abs(x - 27.5) * 16 / 28
    pygame.surfarray.pixels2d(hexagon)[inside] = 0xFFFFFFFF
    game_map = one_tile(
        tmp_path, hexagon, " ".join([",".join("1" * 40)] * 40), **hexes("pointy-odd", 32)
    )
    assert pixels(painted(painter_for(game_map), Camera(scale, scale, (-50, -50)))).min() >= 235


@pytest.mark.parametrize("zoom", [0.23, 0.7, 1, 1.9, 4.3])
def test_a_picture_stays_smooth_and_in_place_across_chunks(zoom):
    ramp = pygame.Surface((640, 64))
    wave = 128 + 100 * np.sin((np.arange(640) + 0.5) / 25)
    pygame.surfarray.pixels3d(ramp)[:] = wave[:, None, None]
    game_map = picture_map(encoded(ramp), Grid("square", 10, 1), Placement((64, 64)))
    width = int(620 * zoom)
    row = pixels(painted(painter_for(game_map), Camera(64 * zoom, 64 * zoom), (width, 12)))[
        5:, 8, 0
    ]
    wanted = 128 + 100 * np.sin((np.arange(5, width) + 0.5) / zoom / 25)
    assert abs(row - wanted).max() <= 5 + 3 / zoom


def test_fine_detail_is_averaged_when_shrunk():
    checks = pygame.Surface((400, 400))
    pygame.surfarray.pixels3d(checks)[:] = (np.indices((400, 400)).sum(axis=0) % 2 * 255)[..., None]
    game_map = picture_map(encoded(checks), Grid("square", 4, 4), Placement((100, 100)))
    assert abs(pixels(painted(painter_for(game_map), Camera(21, 21), (80, 80))) - 125).max() < 8


def test_a_sprite_shrunk_hundreds_of_times_keeps_its_colour():
    sprite = pygame.Surface((4000, 4), pygame.SRCALPHA)
    sprite.fill((250, 200, 100))
    assert tuple(art_warp.shrunk(sprite, (5, 1)).get_at((2, 0))) == pytest.approx(
        (250, 200, 100, 255), abs=6
    )


def test_a_camera_gives_the_same_pixels_whatever_was_painted_before(tmp_path):
    crate = objects(thing(gid=3, x=1.3, y=2.2, width=3, height=2, rotation=33))
    game_map = open_map(tmx(tmp_path, layer("1,2 3,4"), crate, size=(2, 2)))
    camera, used = Camera(77.7, 77.7, (-13, 9)), painter_for(game_map)
    for other in (Camera(5, 5), camera.panned(40, 3), Camera(77.7, 77.7, (150, 0), 1)):
        painted(used, other)
    assert (pixels(painted(used, camera)) == pixels(painted(painter_for(game_map), camera))).all()


def test_painting_keeps_within_the_surfaces_clip_and_leaves_it_as_it_was(tmp_path):
    surface = pygame.Surface((50, 50), pygame.SRCALPHA)
    surface.set_clip((10, 10, 35, 20))
    painter_for(open_map(tmx(tmp_path, layer(1)))).paint(surface, Camera(40, 40))
    assert (surface.get_bounding_rect(), surface.get_clip()) == ((10, 10, 30, 20), (10, 10, 35, 20))


def test_an_object_stretched_over_a_huge_map_is_drawn_a_piece_at_a_time(tmp_path):
    sky = objects(thing(gid=1, x=0, y=32_000, width=32_000, height=32_000))
    game_map = open_map(tmx(tmp_path, sky, size=(1000, 1000), tile=(32, 32)))
    surface = painted(painter_for(game_map), Camera(32, 32, (-15_999, -15_999)), (2, 2))
    assert letters(surface) == "ab cd"


def test_art_that_has_lost_its_pictures_is_drawn_as_placeholders(tmp_path):
    art = structs.replace(open_map(tmx(tmp_path, layer(1))).art, pictures={})
    assert letters(art_as_tiled_draws_it(art)) == "?? ??"


def test_the_cache_drops_what_was_used_longest_ago():
    cache, made = SurfaceCache(25_000), []
    for key in "abacab":
        cache.get(key, lambda key=key: made.append(key) or pygame.Surface((100, 100)))
    assert "".join(made) == "abcb"


def test_the_tiles_of_a_missing_tileset_can_be_told_apart(tmp_path):
    (tmp_path / "a.tmx").write_text(
        '<map orientation="orthogonal" width="4" height="1" tilewidth="20" tileheight="20">'
        '<tileset firstgid="1" source="gone.tsx"/>'
        '<layer width="4" height="1"><data encoding="csv">1,2,7,2</data></layer></map>'
    )
    picture = art_as_tiled_draws_it(open_map(tmp_path / "a.tmx").art)
    shades = [picture.get_at((x, 4)) for x in (10, 30, 50, 70)]
    assert [shades.index(shade) for shade in shades] == [0, 1, 2, 1]
