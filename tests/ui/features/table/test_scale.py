"""True scale, measured in the pixels that are drawn."""

import io
import math

import numpy as np
import pygame
import pytest

from game.battle.engine.history import Battle
from game.battle.model.fog import Fog
from game.battle.model.house_rules import HouseRules
from game.battle.model.state import State
from game.draw.compositor.scene import picture_of
from game.draw.primitives.paint_queue import finish
from game.draw.primitives.theme import ACCENT
from game.draw.table.placement import draw_gauge
from game.files.maps.open_map import open_map
from game.files.saves import SavedBattle
from game.rules.rule_sets import RULE_SETS
from game.ui.battle.match import Match
from game.ui.screens.battle.screen import BattleScreen
from tests.players import picture_for_players
from tests.table_window import LAPTOP, TableWindow

SHAPES = {
    "square": ('orientation="orthogonal"', (40, 40)),
    "squat": (
        'orientation="hexagonal" hexsidelength="12" staggeraxis="y" staggerindex="odd"',
        (56, 36),
    ),
    "tall": (
        'orientation="hexagonal" hexsidelength="20" staggeraxis="x" staggerindex="even"',
        (40, 60),
    ),
}


def dotted(folder, shape, cells=26):
    """A Tiled map with a magenta dot in the middle of every tile."""
    kind, (width, height) = SHAPES[shape]
    tile = pygame.Surface((width, height), pygame.SRCALPHA)
    tile.fill("magenta", pygame.Rect(0, 0, 10, 10).move_to(center=tile.get_rect().center))
    png = io.BytesIO()
    pygame.image.save(tile, png, "png")
    (folder / "dot.png").write_bytes(png.getvalue())
    size = f'tilewidth="{width}" tileheight="{height}"'
    tiles = ",".join("1" * cells**2)
    (folder / "dots.tmx").write_text(
        f'<map version="1.10" {kind} width="{cells}" height="{cells}" {size}>'
        f'<tileset firstgid="1" name="dot" {size} tilecount="1" columns="1">'
        f'<image source="dot.png" width="{width}" height="{height}"/></tileset>'
        f'<layer name="art" width="{cells}" height="{cells}"><data encoding="csv">{tiles}</data>'
        "</layer></map>"
    )
    found = open_map(folder / "dots.tmx")
    no_fog = Fog(veils=bytes(cells**2))
    return State("siege", HouseRules(), found.terrain, (), {}, fog=no_fog), found.art


def dots(surface):
    """The centres of the whole dots."""
    mask = pygame.mask.from_threshold(surface, (255, 0, 255), (110, 110, 110))
    inside = surface.get_rect().inflate(-4, -4)
    return np.array([r.center for r in mask.get_bounding_rects() if inside.contains(r)], float)


def pitches(surface, per_inch):
    """Inches a cell along the long rows of dots, in each direction."""
    points = dots(surface) / per_inch
    apart = np.linalg.norm(points[:, None] - points, axis=2)
    nearest = apart[apart > 0].min()
    found = []
    for start, beside in np.argwhere((apart > 0) & (apart < 1.25 * nearest))[::7]:
        end, count = beside, 1
        while True:
            guess = points[end] + (points[end] - points[start]) / count
            gaps = np.linalg.norm(points - guess, axis=1)
            if gaps.min() > nearest / 4:
                break
            end, count = gaps.argmin(), count + 1
        if count >= 6:
            way = math.degrees(math.atan2(*(points[end] - points[start])))
            found.append((round(way / 30) % 6, apart[start, end] / count))
    assert len({way for way, _ in found}) >= 2
    return [pitch for _, pitch in found]


def table_on(state, art):
    battle = Battle(RULE_SETS["siege"], state)
    match = Match(SavedBattle("Dots", battle, art, {}, {}))
    match.gm = True
    return TableWindow(BattleScreen(match), LAPTOP)


@pytest.mark.parametrize("shape", SHAPES)
def test_a_cell_is_an_inch_in_every_direction_however_the_table_is_set(tmp_path, shape):
    per_inch = 43.37, 38.91
    with table_on(*dotted(tmp_path, shape)).open_table(per_inch) as window:
        surface = pygame.Surface((860, 560))
        for turns, flip_x, flip_y in [(0, False, False), (1, True, False), (3, False, True)]:
            window.table.change(quarter_turns=turns, flip_x=flip_x, flip_y=flip_y)
            finish(window.table.drawing(surface, 1))
            measured = pitches(surface, per_inch)
            assert measured == pytest.approx([1] * len(measured), rel=0.01)


def test_25_mm_cells_on_a_high_density_display(tmp_path):
    with table_on(*dotted(tmp_path, "squat")).open_table((30.3, 30.3), cell_mm=25) as window:
        surface = pygame.Surface((1100, 700))
        finish(window.table.drawing(surface, 2))
        assert np.mean(pitches(surface, 60.6)) * 25.4 == pytest.approx(25, rel=0.002)


@pytest.mark.parametrize("draw", [picture_of, picture_for_players])
def test_render_draws_as_many_pixels_a_cell_as_ppi_says(tmp_path, draw):
    measured = pitches(draw(*dotted(tmp_path, "tall", 14), {}, ppi=33.5), 33.5)
    assert measured == pytest.approx([1] * len(measured), rel=0.01)


@pytest.mark.parametrize("shape", SHAPES)
def test_after_a_pan_cells_lie_where_cells_did(tmp_path, shape):
    with table_on(*dotted(tmp_path, shape)).open_table((31.7, 29.2)) as window:
        before, camera = dots(window.glass), window.table.camera
        window.key("Shift+Right")
        window.key("Shift+Down")
        assert all(np.less(window.table.camera.origin, camera.origin))
        gaps = np.linalg.norm(dots(window.glass)[:, None] - before, axis=2).min(axis=1)
        assert np.percentile(gaps, 80) < 2


def test_the_gauge_is_the_size_of_a_bank_card():
    surface = pygame.Surface((900, 600))
    draw_gauge(surface, (127, 101.6))
    card = pygame.mask.from_threshold(surface, ACCENT, (9, 9, 9)).get_bounding_rects()
    assert max(card, key=lambda rect: rect.width).size == (428, 216)
