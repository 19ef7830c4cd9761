import dataclasses
import io
import math
from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace
from PIL import Image, ImageDraw
from PIL.PdfParser import PdfParser

from game.board.markers import Markers, Note, Trap
from game.board.terrain import Terrain
from game.draw.paper import layout
from game.draw.paper.layout import lay_out, usual_paper
from game.files.maps.game_map import blank_map
from game.files.maps.pictures import Placement, picture_map
from game.files.maps.write_tiled import write_tiled
from game.files.opening import state_of
from game.grid.cells import Cell
from game.grid.grid import Grid
from game.rules.players.whole_map import whole_map
from tests.boards import line, terrain_from

INCHES = {"a4": (210 / 25.4, 297 / 25.4), "letter": (8.5, 11)}


def pages(path):
    """Each page as it is drawn: its greys by `[y, x]`, its pixels an inch and its inches."""
    pdf, found = PdfParser(buf=Path(path).read_bytes()), []
    for page in map(pdf.read_indirect, pdf.pages):
        image = pdf.read_indirect(page[b"Resources"][b"XObject"][b"image"])
        grey = np.asarray(Image.open(io.BytesIO(image.buf)).convert("L"), float)
        _, width, _, _, height, *_ = pdf.read_indirect(page[b"Contents"]).buf.split()
        dpi = np.array(grey.shape[::-1]) * 72 / (float(width), float(height))
        found.append((grey, dpi, [side / 72 for side in page[b"MediaBox"][2:]]))
    return found


def period(profile, about):
    """The distance, within a tenth of `about`, at which a row of numbers best repeats."""
    profile, lags = profile - profile.mean(), range(round(about * 0.9), round(about * 1.1))
    return max(lags, key=lambda lag: (profile[lag:] * profile[:-lag]).mean())


def painted(terrain, paint):
    picture = Image.new("RGB", [round(20 * side) for side in terrain.grid.extent])
    paint(ImageDraw.Draw(picture))
    picture.save(file := io.BytesIO(), "PNG")
    pitch = 20, 20 * (math.sqrt(3) / 2 if terrain.grid.is_hex else 1)
    return dataclasses.replace(
        picture_map(file.getvalue(), terrain.grid, Placement(pitch)), terrain=terrain
    )


@pytest.mark.parametrize(
    ("kind", "paper"),
    [("square", "a4"), ("square", "letter"), ("pointy-odd", "a4"), ("flat-even", "letter")],
)
def test_cells_and_the_ruler_are_an_inch_within_the_margins(run, kind, paper):
    write_tiled(Path("mat.tmx"), blank_map(Grid(kind, 7, 9)))
    run(f"print mat.tmx mat.pdf --paper {paper}")
    [(grey, dpi, inches)] = pages("mat.pdf")
    assert inches == pytest.approx(INCHES[paper], abs=0.01)
    middle = grey[500:1600, 300:1400]
    # Three cells across the flats, and between lines of hexes the root of three twice over.
    across = 2 * math.sqrt(3) if kind.startswith("flat") else 3
    down = 2 * math.sqrt(3) if kind.startswith("pointy") else 3
    for axis, cells in enumerate((across, down)):
        measured = period(middle.mean(axis=axis), cells * dpi[axis]) / dpi[axis]
        assert measured == pytest.approx(cells, rel=0.005)
    rows, columns = np.nonzero(grey < 200)
    bare = columns.min(), rows.min(), grey.shape[1] - columns.max(), grey.shape[0] - rows.max()
    assert min(bare) >= 0.245 * dpi[0]
    ruler = grey[-140:, -760:] < 128
    level = ruler.sum(axis=1).argmax()
    for ticks, unit in ((ruler[level - 13], 1), (ruler[level + 15], 1 / 2.54)):
        starts = np.flatnonzero(np.diff(ticks.astype(int)) == 1)
        assert len(starts) == 1 + int(3 / unit)
        assert np.diff(starts).mean() / dpi[0] == pytest.approx(unit, rel=0.005)


def test_neighbouring_pages_overlap_and_pages_of_black_are_skipped(objects):
    def paint(pen):
        pen.rectangle((0, 0, 279, 39), "tan")
        for x in range(0, 280, 7):
            pen.line((x, 0, x + 9, 39), "navy")

    write_tiled(Path("strip.tmx"), painted(Terrain.open_floor(Grid("square", 14, 40)), paint))
    [facts] = objects("print strip.tmx strip.pdf --paper A4")
    assert (facts["pages"], facts["columns"], facts["rows"], facts["paper"]) == (2, 2, 1, "a4")
    (left, *_), (right, *_) = pages("strip.pdf")
    shared = left[80:-170, -110:-70], right[80:-170, 70:110]
    assert shared[0].std() > 30
    assert abs(shared[0] - shared[1]).mean() < 1


@pytest.mark.parametrize("paper", INCHES)
@pytest.mark.parametrize("kind", ["square", "pointy-even", "flat-odd"])
def test_every_wanted_cell_is_on_a_page(kind, paper):
    grid = Grid(kind, 40, 30)
    wanted = np.random.default_rng(1).random((30, 40)) < 0.01
    laid = lay_out(grid, wanted, paper)
    parts = [laid.part(place).inflate(2, 2) for place in laid.places]
    assert len(parts) < math.prod(laid.shape)
    for y, x in np.argwhere(wanted).tolist():
        for point in np.array(grid.outline(Cell(x, y))) * layout.DPI:
            assert any(part.collidepoint(point.tolist()) for part in parts)


@pytest.mark.parametrize(("size", "way"), [((10, 7), "landscape"), ((7, 10), "portrait")])
def test_the_paper_is_turned_to_suit(size, way):
    laid = lay_out(Grid("square", *size), np.ones(size[::-1], bool), "a4")
    assert str(laid) == f"1 page of A4, {way}"


@pytest.mark.parametrize(("country", "paper"), [("US", "letter"), ("GB", "a4"), (None, "a4")])
def test_the_paper_is_that_of_the_country(monkeypatch, country, paper):
    locales = [{"language": "en", "country": country}]
    monkeypatch.setattr("pygame.system.get_pref_locales", lambda: locales)
    assert usual_paper() == paper


def thin_walls(has_secrets, sketched):
    grid = Grid("square", 10, 6)
    walls = [line(grid, "wall", (4, 2), (4, 1), (1, 1), (1, 5), (4, 5), (4, 3), sketched=sketched)]
    walls.append(line(grid, "door" if has_secrets else "wall", (4, 2), (4, 3), sketched=sketched))
    if has_secrets:
        walls[-1] = replace(walls[-1], secret=True)
        corners = (4, 2), (6, 2), (6, 1), (8, 1), (8, 4), (6, 4), (6, 3), (4, 3)
        walls.append(line(grid, "wall", *corners, sketched=sketched))
    return replace(Terrain.open_floor(grid), barriers=tuple(walls))


def on_a_blank_mat(has_secrets):
    terrain = thin_walls(has_secrets, sketched=True)
    return dataclasses.replace(blank_map(terrain.grid), terrain=terrain)


def on_a_picture(has_secrets):
    def paint(pen):
        if has_secrets:
            pen.rectangle((92, 40, 120, 60), "gold")
            pen.rectangle((120, 20, 160, 80), "gold")
        pen.rectangle((17, 17, 82, 102), "tan", "grey", 6)

    return painted(thin_walls(has_secrets, sketched=False), paint)


def in_solid_rock(has_secrets, kind="square"):
    rows = ["#########", "#...#####", "#...+...#", "#...##..#", "#...#####", "#########"]
    rows = rows if has_secrets else [row[:4] + "#####" for row in rows]
    terrain, _ = terrain_from("\n".join(rows), kind)
    terrain = replace(terrain, barriers=tuple(replace(b, secret=True) for b in terrain.barriers))
    return dataclasses.replace(blank_map(terrain.grid), terrain=terrain)


def in_hexes(has_secrets):
    return in_solid_rock(has_secrets, "pointy-odd")


def printed(objects, name, game_map, more=""):
    write_tiled(Path(f"{name}.tmx"), game_map)
    Path("twin.toml").write_text(f'map = "{name}.tmx"\n{more}')
    [facts] = objects(f"print twin.toml {name}.pdf --paper a4")
    [(grey, *_)] = pages(f"{name}.pdf")
    return grey, facts["secret_rooms"]


@pytest.mark.parametrize("make", [on_a_blank_mat, on_a_picture, in_solid_rock, in_hexes])
def test_a_map_prints_the_same_with_and_without_its_secrets(objects, make):
    full = make(True)
    key = Markers("dark", notes=(Note(Cell(2, 2), "1"),), traps=(Trap(Cell(2, 3)),))
    full = dataclasses.replace(full, terrain=replace(full.terrain, markers=key))
    orc = '[[figure]]\nunit = "orc"\nside = "orcs"\nat = "B2"'
    plain, _ = printed(objects, "plain", make(False))
    shown, has_secret_rooms = printed(objects, "full", full, orc)
    assert has_secret_rooms
    # The wall that is copied over a door in a picture is rounded a shade differently.
    assert abs(shown - plain).max() <= (6 if make is on_a_picture else 0)


def test_the_side_of_a_secret_door_that_the_party_is_on_is_printed(objects):
    hero = '[[figure]]\nunit = "fighter"\nside = "heroes"\nat = "H3"'
    grey, _ = printed(objects, "far", on_a_picture(True), hero)
    gold, tan = ((abs(grey - shade) < 2).sum() / layout.DPI**2 for shade in (202, 184))
    assert gold > 6
    assert tan < 0.5


def test_a_secret_room_is_printed_once_its_door_is_open():
    state = state_of(on_a_blank_mat(True))
    shut, found = (whole_map(replace(state, open_doors=frozenset(d)), None) for d in ((), (1,)))
    assert (shut.known.sum(), shut.has_secret_rooms) == (12, True)
    assert (found.known.sum(), found.has_secret_rooms) == (20, False)


def test_a_refusal_names_its_cause_and_leaves_the_old_file(run):
    Path("old.pdf").write_bytes(b"mine")
    write_tiled(Path("vast.tmx"), blank_map(Grid("square", 150, 150)))
    assert "more than 200 pages" in run("print vast.tmx old.pdf --json", 1).stderr
    assert "a4 or letter" in run("print cellar.tmx old.pdf --paper a3", 2).stderr
    assert "must end in .pdf" in run("print cellar.tmx cellar.tmx", 2).stderr
    assert "no such file" in run("print gone.tmx old.pdf", 1).stderr
    assert Path("old.pdf").read_bytes() == b"mine"
