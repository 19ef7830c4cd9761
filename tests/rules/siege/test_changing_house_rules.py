from game.battle.model.house_rules import HouseRules
from game.files.maps.game_map import MapArt
from game.files.saves import SavedBattle, read_save, write_save
from game.grid.cells import parse_cell
from game.rules.commands import CoverArea
from game.rules.gm.changes import SetHouseRules
from game.rules.siege.rushing import SetRush
from tests.battles import ARCHER, fight


def change(battle, **house):
    battle.roll(SetHouseRules(HouseRules(**house)))


def test_a_change_counts_at_once_is_logged_and_can_be_undone():
    battle = fight("AbB")
    change(battle, ganging_up=False, half_cover=3)
    assert battle.aim("b").bonus == 3
    assert battle.log == ["House rules changed. Ganging up: off (was on); Half cover: 3 (was 4)"]
    battle.undo()
    assert battle.aim("b").bonus == 4


def test_the_same_rules_again_are_refused():
    assert fight("A.b").refusal(SetHouseRules(HouseRules())).name == "no change"


def test_the_change_is_saved_with_the_battle(tmp_path):
    battle = fight("A.b", turn=None)
    change(battle, wealth_by_level=(10, 20), checks="classic")
    write_save(tmp_path / "a.battle", SavedBattle("A", battle, MapArt(), {}, {}))
    assert read_save(tmp_path / "a.battle").battle.state.house == battle.state.house


def test_statuses_follow_new_thresholds_both_ways():
    battle = fight(
        "ABCD.e",
        B={"hp": -1, "status": "unconscious"},
        C={"hp": -8, "status": "dying"},
        D={"hp": -11, "status": "dead"},
    )
    change(battle, unconscious_at=-2, dying_at=-9, dead_at=-12)
    assert [battle[each].status for each in "BCD"] == ["standing", "unconscious", "dying"]
    change(battle, dying_at=-1, dead_at=-8)
    assert [battle[each].status for each in "BCD"] == ["dying", "dead", "dead"]


def test_a_status_that_the_gm_gave_is_left_alone():
    battle = fight("ABC.d", B={"status": "dead"}, C={"status": "fled"})
    change(battle, dead_at=-20)
    assert [battle[each].status for each in "BC"] == ["dead", "fled"]


def test_one_who_comes_round_underfoot_gets_clear():
    battle = fight("AB..c", B={"hp": 0, "status": "unconscious", "at": parse_cell("A1")})
    change(battle, unconscious_at=-1)
    assert (battle["B"].status, str(battle["B"].at)) == ("standing", "B1")


def test_a_change_that_fells_the_last_enemy_ends_the_battle():
    battle = fight("A.b", b={"hp": 2, "cr": "1"})
    change(battle, monsters_die_at=2)
    assert battle.state.outcome.winner == "heroes"


def test_switching_a_tactic_off_ends_what_was_under_way():
    battle = fight("A.....b", A=ARCHER)
    battle.roll(SetRush(True))
    battle.roll(CoverArea(parse_cell("D1")))
    change(battle, rushing=False, pass_through_fire=False)
    assert (battle["A"].watch, battle.state.turn.rush) == (None, None)
