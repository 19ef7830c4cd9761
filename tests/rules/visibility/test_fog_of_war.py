import pytest
from msgspec.structs import replace

from game.battle.engine.history import Battle
from game.battle.model.fog import FogRules, Veil, pack_cells
from game.battle.model.numbering import numbered
from game.files.maps.game_map import MapArt
from game.files.saves import SavedBattle, read_save, write_save
from game.rules.commands import EndTurn, RollInitiative
from game.rules.gm.overrides import SetDoor
from game.rules.visibility.fog_of_war import BrushFog, SetFog, explored, fogged, in_sight
from tests.battles import ARCHER, fight
from tests.players import shown

ORC = {"name": "Orc"}


def foggy(picture, rules=None, **changes):
    battle = fight(picture, **changes)
    battle.play(SetFog(rules or FogRules()))
    return battle


def row(battle):
    """The first row: in sight, explored or black."""
    seen = in_sight(battle.state)
    known = explored(battle.state, seen)
    return "".join("#-o"[int(a) + int(b)] for a, b in zip(seen[0], known[0], strict=True))


def test_explored_ground_is_remembered_and_undo_restores_the_fog():
    battle = foggy("A........a", FogRules(sight=10))
    assert row(battle) == "ooo#######"
    battle.walk("B1 C1 D1 E1")
    assert row(battle) == "--ooooo###"
    battle.undo()
    assert row(battle) == "ooo#######"


def test_the_fog_survives_saving_and_loading(tmp_path):
    battle = foggy("A........a", FogRules(sight=10))
    battle.walk("B1 C1 D1 E1")
    write_save(tmp_path / "fog.battle", SavedBattle("Fog", battle, MapArt(), {}, {}))
    assert row(read_save(tmp_path / "fog.battle").battle) == "--ooooo###"


def test_only_the_acting_figure_may_lift_the_fog():
    battle = foggy("A.#.B#a", FogRules("acting"))
    assert row(battle) == "oo#####"
    battle.play(EndTurn())
    assert row(battle) == "--#oo##"


def test_the_brush_outranks_sight():
    battle = foggy("A..#.a")
    seen = in_sight(battle.state)
    battle.play(BrushFog(pack_cells(seen), Veil.HIDDEN))
    battle.play(BrushFog(pack_cells(~seen), Veil.REVEALED))
    assert row(battle) == "###ooo"


def test_fog_that_the_gm_has_switched_off_stays_off():
    battle = fight("A#a")
    assert fogged(battle.state).fog.rules == FogRules()
    battle.play(SetFog(None))
    assert fogged(battle.state).fog.rules is None


@pytest.mark.parametrize("turn", [None, "A"])
def test_figures_are_numbered_as_they_are_seen_even_if_the_fog_falls_in_mid_fight(turn):
    base = fight("a+b+cAd", turn=turn, a=ORC, b=ORC, c=ORC, d=ORC)
    battle = Battle(base.rules, base.state.with_figures(numbered([*base.state.figures.values()])))

    def orcs():
        return {str(f.at): f.number for f in shown(battle).state.figures.values() if f.id}

    battle.play(SetFog(FogRules()))
    assert orcs() == {"E1": 1, "G1": 2}
    battle.play(SetDoor(1, True))
    assert orcs() == {"E1": 1, "G1": 2, "C1": 3}


def test_a_door_opened_out_of_sight_stays_shut_until_it_is_seen():
    battle = foggy("A+.+.#a")
    battle.play(SetDoor(1, True))
    assert shown(battle).state.open_doors == set()
    battle.play(SetDoor(0, True))
    assert shown(battle).state.open_doors == {0, 1}


def test_the_news_has_no_roll_and_calls_an_unseen_attacker_something():
    battle = foggy("A......a", FogRules(sight=10), turn="a", a=ARCHER)
    battle.strike("A", 18, 4)
    assert shown(battle).news == ("Something hits A for 4",)


def test_an_enemy_shows_only_whether_half_its_hit_points_are_gone():
    battle = foggy("Aa", a={"hp": 9, "ac": 17})
    before = shown(battle).state.figures[1]
    battle.strike("a", 18, 5)
    assert (before.hp, before.stats.hp, before.stats.ac) == (2, 2, 10)
    assert shown(battle).state.figures[1] == replace(before, hp=1)
    assert shown(battle).news == ("A hits Creature for 5",)


def test_a_surprised_side_is_in_the_news_once():
    base = fight("A..abc", turn=None)
    heroes, orcs = base.state.sides
    battle = Battle(base.rules, replace(base.state, sides=(heroes, replace(orcs, surprised=True))))
    battle.play(SetFog(None))
    battle.play(RollInitiative())
    battle.play(EndTurn())
    assert shown(battle).news == ("Surprised: the enemy",)
