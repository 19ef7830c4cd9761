import pytest
from msgspec.structs import replace

from game.battle.engine.view import view
from game.battle.model.questions import Rolled
from game.board.markers import Markers, Note, Trap
from game.rules.commands import Move, RollInitiative, UseDoor, Walk
from game.rules.d20.bull_rush import BullRush
from game.rules.d20.saves import CallSave
from game.rules.gm.overrides import Overrule, OverruleGroup, SetDoor
from game.rules.key.rulings import RevealDoor, SetTrap, ShowPicture, TakeTreasure
from game.rules.key.searching import Disarm, Search, secrets_near
from game.rules.log.narration import narrate
from game.rules.players.memory import Chronicle
from game.rules.players.view import players_view
from game.rules.visibility.fog_of_war import FogRules, SetFog
from tests.battles import Fight, cells, reloaded, state_of
from tests.boards import terrain_from
from tests.computer import computer_command

under_both = pytest.mark.parametrize("rules", ["siege", "d20"])
C1, C2, D1, E1 = cells("C1 C2 D1 E1")
PIT = Trap(C1, "Pit trap", harm="2d6, Reflex DC 15 for half, prone", find_dc=15, text="Bones.")
HALL = """
    A . . . . . . . . z
    B . . . . . . . . .
"""
TWO_ROOMS = """
    A . . # . . z
    . . . + . . .
    . . . # . . .
"""


def keyed(picture=HALL, *, traps=(PIT,), notes=(), turn="A", secret=False, **changes):
    terrain, places = terrain_from(picture, "square", ())
    barriers = tuple(replace(each, secret=secret) for each in terrain.barriers)
    terrain = replace(terrain, barriers=barriers, markers=Markers(notes=notes, traps=traps))
    return Fight(state_of(terrain, places, **changes), sorted(places), turn)


def drag(battle, way, **places):
    figures = tuple(replace(battle[letter], at=cells(at)[0]) for letter, at in places.items())
    return OverruleGroup(figures, cells(way))


def table(battle):
    return players_view(battle.rules, battle.state, Chronicle(battle).memory())


@under_both
def test_a_trap_stops_a_move_asks_for_the_save_and_springs_once(rules, tmp_path):
    battle = keyed(rules=rules)
    battle.roll(SetFog(FogRules()))
    battle.roll(Move(cells("B1 C1 D1")), 2, 7)
    assert (battle["A"].at, battle["A"].hp, battle["A"].conditions) == (C1, 13, {"prone"})
    assert {"A springs the pit trap", "A takes 7 from the pit trap"} <= set(battle.log)
    assert table(battle).news[0] == "A springs the pit trap"
    assert [(t.name, t.text) for t in table(battle).state.terrain.markers.traps] == [
        ("Pit trap", "")
    ]
    assert not battle.state.discoveries.is_armed(PIT)
    assert reloaded(battle, tmp_path).state == battle.state
    battle.undo()
    assert battle.state.discoveries.is_armed(PIT)


@under_both
def test_a_save_halves_the_damage_but_the_move_still_ends(rules):
    battle = keyed(rules=rules)
    battle.roll(Move(cells("B1 C1 D1")), 20, 7)
    assert (battle["A"].at, battle["A"].hp, battle["A"].conditions) == (C1, 17, set())


@under_both
def test_flyers_and_the_maps_own_creatures_pass_over(rules):
    flyer = keyed(rules=rules, A={"fly": 30})
    flyer.roll(Move(cells("B1 C1")))
    keeper = keyed("A . . . z", rules=rules, turn="z")
    keeper.roll(Move(cells("D1 C1")))
    assert (flyer["A"].hp, keeper["z"].hp, keeper["z"].at) == (20, 20, C1)


def test_an_unfound_trap_and_a_pin_leave_no_trace_in_any_view():
    battle, bare = keyed(notes=(Note(E1, "1", text="A secret."),)), keyed(traps=())
    for each in (battle, bare):
        each.roll(SetFog(FogRules()))
        each.roll(Move(cells("B1")))
    assert battle.state.discoveries.visited
    for side in ("heroes", "orcs", None):
        assert view(battle.state, side) == view(bare.state, side)
    assert (table(battle).state, table(battle).news) == (table(bare).state, table(bare).news)
    lines = (line for state, events in battle.past() for line in narrate(state, events))
    assert [line.for_gm for line in lines if "area 1" in line.text] == [True]


@under_both
def test_paths_go_round_a_found_trap_until_it_is_disarmed(rules):
    battle = keyed("A . . . . . . z\n. . . . . . . .", rules=rules)
    battle.roll(SetTrap(C1, "reveal"))
    assert C1 not in battle.rules.safest_paths(battle.known)[D1]
    assert [peril.plan.power.name for peril in battle.preview("B1 C1").perils] == ["the pit trap"]
    battle.roll(SetTrap(C1, "disarm"))
    assert C1 in battle.rules.safest_paths(battle.known)[D1]
    battle.roll(Move(cells("B1 C1 D1")))


def test_a_dragged_party_stops_with_whoever_cannot_fly_on_the_trap():
    battle = keyed(turn=None, A={"fly": 30})
    battle.roll(drag(battle, "B1 C1 D1", A="E1", B="E2"), 2, 7)
    assert (battle["A"].at, battle["B"].at, battle["B"].hp) == (*cells("B1 C1"), 13)


def test_a_walk_stops_on_a_trigger_that_the_table_does_not_see():
    battle = keyed(traps=(Trap(C1, "Alarm"),), turn=None)
    battle.roll(Walk(0, cells("B1 C1 D1")))
    assert (battle["A"].at, battle.log[-1]) == (C1, "A sets off the alarm")
    assert not table(battle).state.terrain.markers.traps


def test_a_waiver_lasts_one_move_and_a_reset_trap_springs_again():
    battle = keyed(turn=None)
    battle.roll(SetTrap(C1, "waive"))
    battle.roll(drag(battle, "B1 C1", A="D1"))
    battle.roll(drag(battle, "", B="C1"), 20, 2)
    battle.roll(drag(battle, "", B="C2"))
    battle.roll(SetTrap(C1, "reset"))
    assert not table(battle).state.terrain.markers.traps
    battle.roll(drag(battle, "", A="C1"), 20, 4)
    assert (battle["A"].hp, battle["B"].hp) == (18, 19)


def test_placing_a_figure_in_a_fight_springs_nothing():
    battle = keyed()
    battle.roll(Overrule(replace(battle["A"], at=C1)))
    assert battle.state.discoveries.is_armed(PIT)


def test_a_burst_catches_those_nearby_and_a_wide_trap_strikes_only_on_entering():
    gas = Trap(cells("B1")[0], "Gas", (C1,), "10 ft burst, 4 damage", repeats=True)
    battle = keyed(traps=(gas,))
    battle.roll(Move(cells("B1 C1")))
    battle.roll(Move(cells("C1 D1")))
    assert (battle["A"].at, battle["A"].hp, battle["B"].hp, battle["z"].hp) == (D1, 16, 16, 20)


@under_both
def test_a_gms_search_reveals_nothing_by_itself_and_a_players_takes_the_action(rules):
    battle = keyed(rules=rules)
    assert battle.roll(Search((0,)), 20)[1].found == (0,)
    assert not battle.state.discoveries.of(C1).found
    battle.roll(Search((0,), by_gm=False), Rolled(31))
    assert battle.log[-2:] == ["A searches, rolling 31", "A finds the pit trap"]
    assert battle.refusal(Search((0,), by_gm=False)).name == "acted"


def test_a_failed_search_is_like_one_with_nothing_to_find():
    battles = keyed(), keyed(traps=())
    for each in battles:
        each.start(Search((0,), by_gm=False))
    assert battles[0].question == battles[1].question
    for each in battles:
        each.answer(each.question.showing(2))
    assert battles[0].log == battles[1].log == ["A searches, rolling 2, and finds nothing"]


def test_a_secret_door_is_found_and_left_shut():
    battle = keyed(TWO_ROOMS, traps=(), secret=True, rules="d20")
    battle.roll(SetFog(FogRules()))
    battle.roll(Move(cells("B2 C2")))
    assert battle.refusal(UseDoor(0)).name == "no door"
    battle.roll(Search((0,), by_gm=False), 20)
    assert (battle.log[-1], battle.state.open_doors) == ("A finds a secret door", set())
    assert table(battle).state.terrain.doors()
    assert battle.refusal(RevealDoor(0)).name == "no door"


def test_the_gm_is_told_the_cell_in_front_of_a_secret_door():
    battle = keyed(TWO_ROOMS, traps=(), secret=True, turn=None, A={"at": C2})
    assert [each.cell for each in secrets_near(battle.state, battle["A"], "search")] == [C2]


def test_listening_tells_the_way_to_what_is_behind_a_door():
    battle = keyed(TWO_ROOMS, traps=(), turn=None)
    battle.roll(Search((0,), "listen", by_gm=False), 20)
    assert battle.log[-1] == "A hears something to the east"


def test_disarming_needs_a_found_trap_at_hand_and_a_fumble_springs_it():
    battle = keyed(turn=None, rules="d20")
    assert battle.refusal(Disarm(0, C1)) == battle.refusal(Disarm(0, C2))
    battle.roll(SetTrap(C1, "reveal"))
    assert battle.refusal(Disarm(0, C1)).name == "not beside"
    battle.roll(drag(battle, "", A="B1"))
    battle.roll(Disarm(0, C1), 1, 20, 6)
    assert battle["A"].hp == 17
    battle.undo()
    battle.roll(Disarm(0, C1), 20)
    assert battle.log[-1] == "A disarms the pit trap"


def test_a_search_of_a_pins_room_finds_its_gold_once():
    battle = keyed(TWO_ROOMS, traps=(), notes=(Note(C2, "1", gold=40),))
    battle.roll(Search((0,), by_gm=False), 20)
    assert (battle.state.gold, battle.refusal(TakeTreasure(C2)).name) == (40, "no gold")


def test_an_ability_check_can_be_called_under_d20():
    battle = keyed(rules="d20")
    assert battle.roll(CallSave((0,), "str", 25), 20)[1].success is False
    assert battle.log[-1] == "A fails a Str check: 20 against DC 25"


def test_a_picture_reaches_the_table_only_while_it_is_shown():
    battle = keyed()
    battle.roll(ShowPicture("key"))
    assert table(battle).state.picture == "key"
    battle.roll(ShowPicture(""))
    assert not table(battle).state.picture


@under_both
def test_the_computer_plays_as_if_an_unfound_trap_were_not_there_and_shuns_a_found_one(rules):
    room = ". . . . .\nA . . z .\n. . . . ."
    bare = keyed(room, traps=(), rules=rules)
    usual = computer_command(bare, "veteran")
    bare.play(usual)
    battle = keyed(room, traps=(replace(PIT, cell=bare["A"].at),), rules=rules)
    assert computer_command(battle, "veteran") == usual
    battle.roll(SetTrap(bare["A"].at, "reveal"))
    battle.play(computer_command(battle, "veteran"))
    assert not battle.state.discoveries.of(bare["A"].at).sprung


@pytest.mark.parametrize("turn", ["A", None])
def test_an_alarm_calls_its_group_and_no_other(turn):
    rooms = """
        A . . . # y # z
        . . . x # . # .
    """
    alarm = Trap(C1, "Alarm", calls="GUARDS")
    battle = keyed(rooms, traps=(alarm,), turn=turn, y={"group": "guards"}, z={"group": "cooks"})
    battle.roll(Move(cells("B1 C1")) if turn else drag(battle, "B1", A="C1"))
    assert (battle["y"].is_waiting, battle["z"].is_waiting) == (False, True)


@pytest.mark.parametrize("strength_die", [6, 20])
def test_one_who_knows_a_trap_is_pushed_onto_it_and_no_further(strength_die):
    battle = keyed("A z . . . .", rules="d20", z={"group": "guards", "alert": True})
    battle.roll(BullRush(battle["z"].id), 1, 5, strength_die, 2, 7)
    assert (battle["z"].at, battle["z"].hp, battle["z"].conditions) == (C1, 13, {"prone"})


def test_a_fight_begun_from_the_doorway_brings_up_the_rooms_pin():
    lair = Note(cells("F1")[0], "1", "Lair")
    battle = keyed(TWO_ROOMS, traps=(), notes=(lair,), turn=None, z={"group": "orcs"})
    battle.roll(Overrule(replace(battle["A"], at=C2)))
    battle.roll(SetDoor(next(iter(battle.state.terrain.doors())), True))
    assert not battle.state.discoveries.visited
    battle.play(RollInitiative(()))
    assert battle.state.discoveries.visited == {lair.cell}
