"""What keeps the table and the map readable: outlines, one arrow, and nothing on top of words."""

from itertools import combinations

import pygame
import pytest
from msgspec.structs import replace

from game.battle.model.events import TerrainChanged
from game.battle.model.figure import CoveredArea
from game.battle.model.flames import Flame
from game.battle.model.fog import FogRules
from game.battle.model.objectives import Objective
from game.board.markers import Exit, Markers, Note
from game.board.terrain import Area
from game.draw.compositor.scene import Scene
from game.draw.figures.motion import Motion
from game.draw.overlays.covered_areas import CoveredAreasMark
from game.draw.overlays.label_places import pin_places
from game.draw.overlays.move_bands import BandPainter
from game.draw.overlays.objectives import ground_marks
from game.draw.overlays.previews import Previews
from game.draw.overlays.tactics import Caption
from game.draw.primitives import theme
from game.draw.primitives.camera import Camera
from game.draw.primitives.sprites import blank
from game.draw.spaces.painter import Bands
from game.draw.table.miniature_badges import miniature_badges
from game.draw.table.miniature_moves import MiniatureMove, arrow_of, in_parties, notices
from game.files.maps.game_map import MapArt
from game.grid.cells import Cell
from game.rules.gm.changes import ChangeTerrain
from game.rules.gm.overrides import Overrule
from game.rules.visibility.fog_of_war import SetFog
from game.ui.battle.field import Moment, draw_field
from tests.battles import ARCHER, LARGE, cells, fight
from tests.players import picture_for_players, shown

CAMERA = Camera(40, 40)
LAYOUTS = pytest.mark.parametrize("layout", ["square", "pointy-odd"])
CROWD = """
    . . . . . . . . . . . . . .
    . . . . . . . . . . . . . .
    . . . A B . . . . . . . . .
    . . . c d . . . . . . . . z
    . . . . . . . . . . . . . .
    . . . . . . . . . . . . . .
"""


def previews_of(state, camera=CAMERA):
    return Previews(blank((600, 260)), camera, state, 1)


def opacity_at(previews, cell):
    return previews.surface.get_at(CAMERA.to_screen(previews.grid.centre(cell))).a


@LAYOUTS
@pytest.mark.parametrize("on_table", [False, True])
def test_move_bands_leave_the_art_bare_only_on_the_table(layout, on_table):
    battle = fight(CROWD, layout)
    previews = previews_of(battle.state)
    near, far = (tuple(Cell(x, y) for x in range(end) for y in range(3)) for end in (6, 9))
    BandPainter(on_table=on_table).draw(previews, Bands(battle["A"], near, far, ()))
    assert previews.surface.get_bounding_rect(250).width > 8 * 40
    assert [opacity_at(previews, Cell(x, 1)) == 0 for x in (1, 7)] == [on_table] * 2


def moved(name, start, end):
    return MiniatureMove(name, f"{name} to K8", start, end, 0.45)


def test_a_party_has_one_arrow_between_its_two_places_and_a_straggler_its_own():
    party = [
        moved(name, (x, y), (x + 6, y))
        for name, x, y in zip("ABCD", (0, 1) * 2, (0, 0, 1, 1), strict=True)
    ]
    straggler = moved("E", (2, 1), (2, 7))
    assert in_parties([*party, straggler]) == [party, [straggler]]
    tail, tip = arrow_of(party)
    assert 1.45 < tail.x < tip.x < 5.55 and tail.y == tip.y == 0.5
    assert notices(party, cell_names=False) == ("Move 4 miniatures along the arrow",)


def test_a_short_step_has_its_arrow_clear_of_the_bases_and_a_swap_has_two():
    tail, tip = arrow_of([moved("A", (0, 0), (1, 0)), moved("B", (1, 0), (2, 0))])
    assert tip - tail == (1, 0) and abs(tip.y) > 0.6
    assert len(in_parties([moved("A", (0, 0), (1, 0)), moved("B", (1, 0), (0, 0))])) == 2


def test_a_cell_is_named_only_while_the_table_shows_its_name():
    moves = [moved("A", None, (0, 0)), moved("B", None, (1, 0)), moved("C", (3, 3), (4, 4))]
    assert notices(moves, False) == ("Move C along the arrow", "Put A and B on their rings")
    assert notices(moves, True) == ("A to K8", "B to K8", "C to K8")


@LAYOUTS
def test_a_miniatures_badges_lie_clear_of_every_base_and_of_each_other(layout):
    troubled = {"miniature": True, "conditions": frozenset({"prone"}), "flame": Flame("torch", 9)}
    state = fight(CROWD, layout, A=troubled, B=troubled).state
    spots = [
        pygame.Vector2(place.center) for _, place in miniature_badges(state, CAMERA, frozenset())[1]
    ]
    bases = [previews_of(state).pixel(figure) for figure in state.figures.values()]
    assert len(spots) == 4
    assert min(spot.distance_to(at) for spot in spots for at in bases) > 0.6 * 40
    assert min(a.distance_to(b) for a, b in combinations(spots, 2)) > 0.35 * 40


@LAYOUTS
@pytest.mark.parametrize("turn", [None, "A"])
def test_no_label_or_pin_lies_on_a_token_a_height_or_another(layout, turn):
    flying = {"height": 10, "fly": 30}
    battle = fight(CROWD, layout, turn=turn, c=flying, d=flying)
    notes = Note(Cell(3, 3), "1"), Note(Cell(4, 4), "12")
    state = replace(
        battle.state, terrain=replace(battle.state.terrain, markers=Markers(notes=notes))
    )
    previews, figures = previews_of(state), blank((600, 260))
    Scene(MapArt(), state.terrain.grid, {}).draw_figures(figures, CAMERA, state)
    for letter in "ccd":
        Caption(battle[letter], "Guard room", theme.TEXT).draw(previews)
    places = [*previews.labels, *pin_places(state, notes, CAMERA, 1)]
    assert len(places) == 5 and not any(a.colliderect(b) for a, b in combinations(places, 2))
    assert not any(figures.subsurface(place).get_bounding_rect(250) for place in places)


def covering(*xs):
    cells = frozenset(Cell(x, y) for x in xs for y in range(3))
    return ARCHER | {"watch": CoveredArea(min(cells), cells, 0)}


@pytest.mark.parametrize(
    ("changes", "is_tinted"),
    [
        ({"z": covering(6, 7, 8)}, True),
        ({"z": covering(6, 7, 8) | {"shot_in_round": 1}}, False),
        ({"z": covering(6, 7, 8), "A": {"speed": 10}}, False),
        ({"B": covering(6, 7, 8)}, False),
        ({"A": covering(6, 7, 8)}, True),
    ],
)
def test_a_covered_area_is_tinted_only_if_it_bears_on_the_turn(changes, is_tinted):
    previews = previews_of(fight(CROWD, **changes).state)
    CoveredAreasMark().draw(previews)
    assert previews.surface.get_bounding_rect()
    assert bool(opacity_at(previews, Cell(7, 1))) == is_tinted


def with_exits(*exits):
    battle = fight("A . . # . .", turn=None)
    battle.play(SetFog(FogRules()))
    battle.play(ChangeTerrain(TerrainChanged(markers=Markers(exits=exits))))
    return battle


def test_the_table_marks_only_stairs_that_are_seen_and_no_secret_and_not_where_they_lead():
    plain, others = (
        Exit(Cell(1, 0), "lich-tomb", "chute"),
        (Exit(Cell(2, 0), "x", secret=True), Exit(Cell(4, 0), "x")),
    )
    assert shown(with_exits(plain, *others)).state.terrain.markers.exits == (Exit(plain.cell, ""),)
    bare, secret, marked = (
        pygame.image.tobytes(picture_for_players(with_exits(*exits).state), "RGB")
        for exits in ((), others, (plain,))
    )
    assert bare == secret != marked


def test_stairs_that_are_added_out_of_sight_show_only_on_the_partys_return():
    battle = with_exits()
    battle.play(Overrule(replace(battle["A"], at=Cell(5, 0))))
    battle.play(ChangeTerrain(TerrainChanged(markers=Markers(exits=(Exit(Cell(1, 0), "x"),)))))
    assert not shown(battle).state.terrain.markers.exits
    battle.play(Overrule(replace(battle["A"], at=Cell(0, 0))))
    assert shown(battle).state.terrain.markers.exits


def test_the_ground_to_hold_lies_under_a_figure_that_stands_across_its_edge():
    bare = fight(". A . . z\n. . . . .\n. . . . .", A=LARGE).state
    terrain = replace(bare.terrain, areas=(Area("objective", "hill", tuple(cells("A1 B1 A2 B2"))),))
    held = replace(bare, terrain=terrain, objective=Objective("hold-ground", 5, area="hill"))
    face, ground = pygame.Rect(70, 30, 20, 20), (20, 60)

    def on_the_laptop(state):
        surface, scene = blank((600, 260), theme.INK), Scene(MapArt(), terrain.grid, {})
        draw_field(
            surface, CAMERA, scene, Moment(state, Motion(), marks=(*ground_marks(state),)), 1
        )
        return surface

    for picture in (on_the_laptop, lambda state: picture_for_players(state, ppi=40)):
        without, marked = picture(bare), picture(held)
        assert without.get_at(ground) != marked.get_at(ground)
        before, after = (pygame.surfarray.array3d(s.subsurface(face)) for s in (without, marked))
        assert abs(before.astype(int) - after).max() <= 3
