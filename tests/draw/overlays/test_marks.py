import pygame
import pytest
from msgspec.structs import replace

from game.battle.engine.view import view
from game.battle.model.fog import Fog, FogRules
from game.board.templates import Template
from game.draw.overlays.measuring import (
    PingMark,
    SightLineMark,
    SightShadeMark,
    Spot,
    TapeMark,
    TemplateMark,
    figures_caught,
)
from game.draw.overlays.previews import Previews
from game.draw.primitives import theme
from game.draw.primitives.camera import Camera
from game.draw.table.public import overlay_for
from game.grid.cells import Cell
from game.grid.grid import Grid
from tests.battles import HIDDEN, LARGE, fight, on_squares_and_hexes
from tests.boards import line
from tests.players import shown

ROOM = """
    A . . . # .
    . . b . # .
    . . . . # .
"""
GREY = pygame.Color(120, 120, 120)
PLAIN = Camera(40, 40)
TURNED = Camera(44, 36, quarter_turns=1).placing((3, 1.5), (150, 150))
BURST = Template("burst", 30, Cell(0, 1))


def drawn(mark, state, camera=PLAIN):
    surface = pygame.Surface((300, 300))
    surface.fill(GREY)
    mark.draw(Previews(surface, camera, state, 1))
    return surface


def pixels(mark, state):
    return pygame.image.tobytes(drawn(mark, state), "RGB")


@on_squares_and_hexes
@pytest.mark.parametrize("camera", [PLAIN, TURNED])
def test_a_template_tints_its_cells_and_sight_dims_the_rest_under_any_camera(layout, camera):
    state = fight(ROOM, layout).state
    near, beyond = (camera.to_screen(state.terrain.grid.centre(Cell(x, 2))) for x in (3, 5))
    template = drawn(TemplateMark(BURST), state, camera)
    assert template.get_at(near).r > GREY.r
    assert template.get_at(beyond) == GREY
    shade = drawn(SightShadeMark(Spot(Cell(0, 1))), state, camera)
    assert shade.get_at(beyond).r < GREY.r <= shade.get_at(near).r


@pytest.mark.parametrize("camera", [PLAIN, TURNED])
def test_a_tape_and_a_ping_lie_where_they_were_put(camera):
    state = fight(ROOM).state
    tape = drawn(TapeMark(((0.5, 0.5), (4.5, 0.5)), "20 ft"), state, camera)
    assert tape.get_at(camera.to_screen((2, 0.5)))[:3] == theme.ACCENT
    ping = drawn(PingMark((3, 1.5), age=0.6), state, camera)
    assert ping.get_at(camera.to_screen((3.53, 1.5)))[:3] == theme.ACCENT


@pytest.mark.parametrize(
    "mark", [TemplateMark(BURST), SightLineMark(Spot(Cell(0, 0), 0), Spot(Cell(3, 2), 1))]
)
def test_no_mark_betrays_a_hidden_figure(mark):
    state = fight(ROOM, b=HIDDEN | LARGE).state
    empty = replace(state, figures={0: state.figures[0]})
    assert pixels(mark, view(state, "heroes")) == pixels(mark, empty) != pixels(mark, state)


def test_a_secret_door_stops_a_template_as_a_wall_does_until_it_is_open():
    def behind(kind, **flags):
        barrier = line(Grid("square", 6, 3), kind, (2, 0), (2, 3), **flags)
        return pixels(TemplateMark(BURST), view(fight(ROOM, barriers=[barrier]).state, "heroes"))

    assert behind("door", secret=True) == behind("wall") != behind("door", secret=True, open=True)


def test_only_the_private_part_of_a_template_lies_on_unexplored_ground():
    state = replace(fight(ROOM).state, fog=Fog(FogRules(), bytes([1, 1, 0, 0, 0, 0] * 3)))
    private, public = TemplateMark(BURST, shared=True).with_fogged_part()
    known, fogged = PLAIN.to_screen((1.5, 2.5)), PLAIN.to_screen((3.5, 2.5))
    assert overlay_for(shown(fight(ROOM)), [private, public]).marks == (public,)
    assert drawn(public, state).get_at(fogged) == GREY != drawn(public, state).get_at(known)
    assert drawn(private, state).get_at(known) == GREY != drawn(private, state).get_at(fogged)


def test_the_fallen_and_any_part_of_a_big_figure_are_caught_but_not_the_dead():
    changes = {"A": LARGE, "b": {"status": "unconscious"}, "c": {"status": "dead"}}
    state = fight("A . . b . \n . . . c . \n . . . . d", **changes).state
    caught = figures_caught(state, Template("burst", 5, Cell(2, 1)))
    assert [figure.name for figure in caught] == ["A", "b"]


def test_the_ring_round_a_caught_figure_leaves_its_number_clear():
    state = fight(ROOM).state
    plain = next(figure for figure in state.figures.values() if figure.side == "orcs")
    numbered = state.with_figures([replace(plain, number=2)])
    bare = state.with_figures([replace(plain, status="removed")])
    plate = pygame.Rect(0, 0, 6, 6).move_to(center=PLAIN.to_screen((2.5 + 0.34, 1.5 + 0.34)))
    empty, ringed, spared = (
        pygame.image.tobytes(drawn(TemplateMark(BURST), each).subsurface(plate), "RGB")
        for each in (bare, state, numbered)
    )
    assert ringed != empty == spared
    assert pixels(TemplateMark(BURST), numbered) != pixels(TemplateMark(BURST), bare)


def test_a_paths_caption_makes_way_for_an_earlier_label():
    previews = Previews(pygame.Surface((900, 900)), PLAIN, fight(ROOM).state, 1)
    for _ in range(2):
        previews.caption((700, 700), 14, "35 ft", theme.TEXT)
    first, second = previews.labels
    assert first.top > 700 and not first.colliderect(second)
