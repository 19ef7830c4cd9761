"""What the table shows of a scenario, and the GM's say in that."""

from pathlib import Path

import numpy as np
import pygame
import pytest
from msgspec.structs import replace

from game.battle.engine.history import Battle
from game.battle.model.fog import FogRules
from game.battle.model.state import State
from game.board.terrain import Barrier, Terrain
from game.cli.render import render_file
from game.draw.table.public import overlay_for
from game.files.maps.game_map import MapArt
from game.files.maps.open_map import open_map
from game.files.opening import open_file
from game.files.saves import SavedBattle, read_save, write_save
from game.grid.cells import Cell
from game.rules.gm.overrides import Overrule
from game.rules.rule_sets import RULE_SETS
from game.rules.visibility.fog_of_war import SetFog, explored, in_sight
from game.ui.battle.match import Match
from game.ui.features.gm.feature import GmFeature
from game.ui.features.objective import ObjectiveFeature
from game.ui.features.table.picture import players_picture
from game.ui.screens.battle.screen import BattleScreen
from tests.battles import fight, state_of
from tests.players import picture_for_players, shown
from tests.table_window import LAPTOP, TableWindow

CASES = Path(__file__).with_name("cases")


def pixels(surface):
    return pygame.surfarray.array3d(surface).astype(int)


def window_on(state: State, art=None):
    battle = Battle(RULE_SETS[state.rules], state)
    saved = SavedBattle("Test", battle, art or MapArt(), {}, {}, gm=True)
    return TableWindow(BattleScreen(Match(saved)), LAPTOP)


def case(name):
    return open_file(CASES / f"{name}.toml").scenario.first_state(0)


@pytest.mark.parametrize("space", ["zones", "grid"])
def test_a_secret_passage_gives_the_picture_of_a_plain_wall(space):
    state = replace(case("secret-passage"), space=space)
    hall = state.terrain.barriers[0]
    plain = Terrain(
        state.terrain.grid, state.terrain.ground,
        (replace(hall, points=(*hall.points, hall.points[0])),), state.terrain.areas[:1],
    )  # fmt: skip
    alone = replace(state, terrain=plain, figures={0: state.figures[0]})
    assert pixels(picture_for_players(state)).any()
    assert (pixels(picture_for_players(state)) == pixels(picture_for_players(alone))).all()


def test_a_scenario_of_monsters_shows_what_the_added_fighter_sees(with_desk):
    with_desk(GmFeature)
    with window_on(case("monsters-only")).open_table() as window:
        assert not pixels(window.glass).any()
        window.key("A")
        window.type("fighter")
        window.key("Enter")
        window.click("@C8")
        view = window.table.showing.view
        assert [(f.name, f.side) for f in view.state.figures.values()] == [("Fighter", "heroes")]
        assert view.knows(Cell(2, 7)) and not view.knows(Cell(21, 7))
        window.click("Fog of war")
        window.click("The players are goblins")
        view = window.table.showing.view
        assert view.knows(Cell(21, 7)) and not view.knows(Cell(2, 7))


@pytest.mark.parametrize("joins", [False, True])
def test_a_character_added_on_unexplored_ground_joins_the_party_only_if_the_gm_says(
    with_desk, joins
):
    with_desk(GmFeature)
    with window_on(fight("A..#..a", turn=None).state).open_table() as window:
        for cell in ("@B1", "@F1"):
            window.key("A")
            window.type("wizard")
            window.key("Enter")
            window.click(cell)
        window.click("Join the party") if joins else window.key("Enter")
        sides = [figure.side for figure in window.state.figures.values()]
        assert sides[2:] == ["heroes", "heroes" if joins else "orcs"]
        assert window.table.showing.view.knows(Cell(6, 0)) == joins


def test_an_objective_shows_once_explored_and_render_draws_what_the_table_does(with_desk, tmp_path):
    with_desk(ObjectiveFeature)
    state = case("objective-in-the-dark")
    vault = next(area for area in state.terrain.areas if area.name == "The vault")
    with window_on(replace(state, objective=None)).open_table() as window:
        without = window.picture()
    with window_on(state).open_table() as window:
        assert window.picture() == without
        window.screen.give(Overrule(replace(state.figures[0], at=vault.cells[0])))
        window.send()
        table = window.table
        assert [mark.label for mark in table._frame(table.showing).overlay.marks] == ["The vault"]
        battle = window.match.battle
        write_save(tmp_path / "raid.battle", window.match.saved)
    render_file(str(tmp_path / "raid.battle"), tmp_path / "raid.png", 12, True, False)
    unmarked = picture_for_players(replace(battle.state, objective=None), ppi=12)
    x, y = np.nonzero((pixels(pygame.image.load(tmp_path / "raid.png")) != pixels(unmarked)).any(2))
    assert Cell(int(np.median(x)) // 12, int(np.median(y)) // 12) in vault.cells


def test_a_mark_is_private_unless_it_says_what_the_players_see_of_it():
    class Arrow:
        public = True

        def draw(self, previews):
            raise AssertionError("it reached the table")

    assert overlay_for(shown(fight("Aa")), [Arrow()]).marks == ()


def test_a_new_map_is_dark_and_unexplored_until_the_sight_is_set():
    with window_on(fight("A...........a", turn=None).state).open_table(sight=None) as window:
        assert not pixels(window.glass).any()
        window.key("Esc")
        assert window.shows("The table is dark until") and window.state.fog.is_untouched
        assert not pixels(window.glass).any()
        window.click("Set the fog…")
        window.key("Enter")
        assert explored(window.state, in_sight(window.state)).sum() == 7
        assert pixels(window.glass).any()


def test_the_gm_gives_what_the_players_see_and_then_reveals_the_name():
    imp = {"name": "Imp"}
    with window_on(fight("A.a.b", turn=None, a=imp, b=imp).state).open_table() as window:

        def names():
            return [figure.name for figure in window.table.showing.view.state.figures.values()]

        window.click("@C1", pygame.BUTTON_RIGHT)
        window.click("Players see: Creature…")
        window.type("Winged thing")
        window.key("Enter")
        assert names() == ["A", "Winged thing 1", "Winged thing 2"]
        window.hover("@E1")
        assert {"On the table", "Winged thing 2"} <= set(window.texts())
        window.click("@E1", pygame.BUTTON_RIGHT)
        window.click("Reveal its name")
        assert names() == ["A", "Imp 1", "Imp 2"]


BENDS = """
    A......#.
    ######.#.
    .......#.
    .#######.
    ......a#.
"""


@pytest.mark.parametrize(
    ("through", "is_walked"),
    [(("@G1", "@G3", "@A3", "@A5"), True), (("@I2", "@I5"), False), (("@A5",), False)],
)
def test_dragging_the_party_explores_the_way_unless_it_is_lifted_over_walls(
    with_desk, through, is_walked
):
    with_desk(GmFeature)
    battle = fight(BENDS, turn=None)
    battle.play(SetFog(FogRules(sight=5)))
    with window_on(battle.state) as window:
        window.drag("@A1", "@B1", *through)
        known = shown(window.match.battle).known
        assert f"@{window.state.figures[0].at}" == through[-1]
        assert (known[0, 4], known[2, 4]) == (is_walked, is_walked)
        assert len(window.match.battle.records) == 1


def painted_hall(tmp_path, door, varies=0):
    """A picture of a wall down x = 4 with a torch on it, and perhaps a red door in row 4."""
    picture = pygame.Surface((320, 320))
    for x, y in np.ndindex(8, 8):
        tone = varies * ((x + y * y * y + y // 2) % 7 - 3)
        picture.fill((150 + tone, 140 + tone, 120 + tone), (40 * x, 40 * y, 40, 40))
    picture.fill((60, 60, 70), (154, 0, 12, 320))
    picture.fill((255, 220, 0), (150, 54, 20, 12))
    if door:
        picture.fill((255, 0, 0), (151, 117, 18, 46))
    pygame.image.save(picture, path := tmp_path / f"hall {door} 8x8.png")
    game_map = open_map(path)
    lines = [("wall", 0, 3), ("door" if door else "wall", 3, 4), ("wall", 4, 8)]
    barriers = (
        Barrier(k, ((1024, a * 256), (1024, b * 256)), secret=k == "door") for k, a, b in lines
    )
    terrain = replace(game_map.terrain, barriers=tuple(barriers))
    return state_of(terrain, {"A": Cell(1, 1), "a": Cell(6, 6)}), game_map.art


@pytest.mark.parametrize("varies", [0, 3])
def test_a_painted_secret_door_is_covered_with_plain_wall(tmp_path, varies):
    halls = (painted_hall(tmp_path, door, varies) for door in (0, 1))
    plain, secret = (picture_for_players(*hall, ppi=40) for hall in halls)
    assert abs(pixels(plain) - pixels(secret)).max() <= 2


def test_the_gm_adjusts_the_cover_and_the_save_keeps_that(tmp_path):
    def colours():
        write_save(tmp_path / "hall.battle", window.match.saved)
        saved = read_save(tmp_path / "hall.battle")
        at_the_door = pixels(players_picture(saved.battle, saved.art, {}, ppi=40))[153, 125:155]
        return {tuple(colour) for colour in at_the_door.tolist()}

    with window_on(*painted_hall(tmp_path, True)) as window:
        window.screen.give(SetFog(FogRules()))
        window.click(window.pixel((4, 3.5)), pygame.BUTTON_RIGHT)
        window.click("Adjust the door's cover…")
        window.click(window.pixel((4.1, 1.6)))
        assert (255, 220, 0) in colours()
        window.click("Covered")
        assert colours() == {(255, 0, 0)}
        window.click("Automatic")
        assert colours() == {(150, 140, 120)}
