import pytest
from msgspec.structs import replace

from game.ai.players import play_out
from game.battle.model.dice import parse_dice
from game.battle.model.events import GroupJoined
from game.battle.model.powers import Power
from game.battle.model.scenario import Scenario
from game.rules.combat.powers import UseInFreeMode, UsePower
from game.rules.commands import EndTurn, Move, RollInitiative
from game.rules.gm.between_fights import StopFighting
from game.rules.gm.grouping import SetGroup
from game.rules.gm.overrides import AddFigures, Newcomer, Overrule, SetDoor
from game.rules.rounds.groups import CallGroup, against_one, waiting, watching
from game.rules.rounds.reordering import GiveTurn
from tests.battles import ARCHER, cells, fight, reloaded

ROOMS = """
    A . a # . . . # . .
    . . . + . b . + . t
    . . . # . . c # . .
"""
GROUPS = {"a": "hall", "b": "guards", "c": "guards", "t": "troll"}
both_rules = pytest.mark.parametrize("rules", ["siege", "d20"])
BLIND = {"conditions": frozenset({"blinded"}), "group": "cave"}


def dungeon(rules="siege", **changes):
    figures = {k: {"group": group, "cr": "1"} | changes.pop(k, {}) for k, group in GROUPS.items()}
    return fight(ROOMS, rules=rules, turn=None, **figures | changes)


def in_order(battle):
    return "".join(sorted(battle.spell(slot.figure for slot in battle.state.order)))


def slay(battle, letters):
    for letter in letters:
        battle.play(Overrule(replace(battle[letter], status="dead")))


@both_rules
def test_a_fight_is_with_those_who_see_the_party_and_ends_with_them(rules, tmp_path):
    battle = dungeon(rules)
    assert watching(battle.state) == ["hall"]
    battle.play(RollInitiative(()))
    assert in_order(battle) == "Aa"
    assert battle.spell(f.id for f in battle.state.enemies_of(battle["A"])) == "a"
    assert battle.refusal(GiveTurn(battle["t"].id)).name == "waiting"
    slay(battle, "a")
    assert battle.state.outcome.winner == "heroes"
    battle.roll(StopFighting())
    assert list(waiting(battle.state)) == ["guards", "troll"]
    assert battle.refusal(RollInitiative(())).name == "unnoticed"
    battle.play(RollInitiative(("troll",)))
    assert in_order(battle) == "At"
    assert reloaded(battle, tmp_path).state == battle.state


@both_rules
def test_a_whole_group_joins_from_the_next_round_on_sight_or_when_called(rules):
    battle = dungeon(rules)
    battle.play(RollInitiative(()))
    battle.play(Overrule(replace(battle["A"], at=cells("A2")[0])))
    battle.play(SetDoor(0, True))
    assert in_order(battle) == "Aabc"
    assert [s.from_round for s in battle.state.order if s.figure == battle["c"].id] == [2]
    assert "The party is noticed: guards" in battle.log
    assert battle.refusal(CallGroup("guards")).name == "no group"
    battle.play(CallGroup("troll"))
    assert in_order(battle) == "Aabct"


def test_one_who_runs_past_a_doorway_is_seen():
    picture = "A # # # #\n. # # # #\n. . . . b\n. # # # #\n. # # a #"
    battle = fight(picture, turn=None, b={"group": "guards"})
    battle.play(RollInitiative(()))
    battle.play(GiveTurn(0))
    assert battle["b"].is_waiting
    battle.play(Move(cells("A2 A3 A4 A5")))
    assert not battle["b"].is_waiting


def test_a_shot_rouses_a_group_whether_it_misses_or_kills():
    for dice in ([1], [19, 6]):
        weak = BLIND | {"hp": 1, "cr": "1"}
        battle = fight("A . . . b c . a", turn=None, A=ARCHER, b=weak, c=BLIND)
        battle.play(RollInitiative(()))
        battle.play(GiveTurn(0))
        assert in_order(battle) == "Aa"
        battle.strike("b", *dice)
        assert not battle["b"].is_waiting and not battle["c"].is_waiting


def test_a_group_caught_in_a_power_between_fights_is_in_the_next():
    bolt = Power("bolt", range=60, damage=parse_dice("1"))
    battle = fight("A . . . b", turn=None, A={"powers": (bolt,)}, b=BLIND)
    assert battle.refusal(RollInitiative(())).name == "unnoticed"
    battle.play(UseInFreeMode(0, UsePower(0, 1)))
    battle.play(RollInitiative(()))
    assert in_order(battle) == "Ab"


def test_those_who_wait_do_not_steady_their_sides_morale():
    battle = dungeon(a={"traits": {"morale": "2"}}, b={"group": "hall"})
    battle.play(RollInitiative(()))
    battle.roll(Overrule(replace(battle["b"], status="dead")), 12)
    assert battle.state.outcome.winner == "heroes"


def test_with_no_gm_there_is_no_victory_until_every_group_is_met_but_there_is_defeat():
    battle = dungeon()
    battle.play(RollInitiative())
    slay(battle, "a")
    battle.play(EndTurn())
    assert (battle.state.outcome, battle.acting) == (None, "A")
    battle.play(CallGroup("guards"))
    slay(battle, "A")
    assert battle.state.outcome.winner == "orcs"


@pytest.mark.parametrize("level", ["rookie", "veteran"])
def test_the_computer_clears_a_dungeon_room_by_room_locked_doors_and_all(level):
    state = dungeon(A={"hp": 900}, **{letter: {"hp": 2} for letter in GROUPS}).state
    first, second = state.terrain.barriers
    terrain = replace(state.terrain, barriers=(first, replace(second, secret=True)))
    battle = play_out(Scenario("", replace(state, terrain=terrain)), 1, {"heroes": level})
    joined = [e.figures for r in battle.records for e in r.events if isinstance(e, GroupJoined)]
    assert list(map(len, joined)) == [1, 2, 1]
    assert battle.state.outcome.winner == "heroes"


def test_a_trial_of_one_group_leaves_the_others_out():
    state = against_one(dungeon(A={"hp": 900}, b={"hp": 2}, c={"hp": 2}).state, "guards")
    last = play_out(Scenario("", state), 1).state
    assert [figure.name for figure in last.figures.values()] == ["A", "b", "c"]
    assert last.outcome.winner == "heroes"


def added(battle, place):
    battle.play(AddFigures("orcs", (Newcomer(battle["b"].stats, cells(place)[0]),)))
    return battle.state.figures[max(battle.state.figures)]


def test_a_newcomer_joins_its_rooms_group_and_a_game_with_no_groups_gets_none():
    battle = dungeon()
    battle.play(RollInitiative(()))
    assert (added(battle, "E1").group, added(battle, "E3").is_waiting) == ("guards", True)
    assert (added(battle, "A3").group, added(battle, "B3").is_waiting) == ("hall", False)
    slay(battle, "t")
    assert (added(battle, "I1").group, added(battle, "I3").is_waiting) == ("Room I2", False)
    assert added(fight(ROOMS, turn=None), "E1").group == ""


def test_the_gm_groups_figures_by_room_or_by_name():
    battle = fight(ROOMS, turn=None)
    assert battle.refusal(SetGroup((0,), "us")).name == "party"
    battle.roll(SetGroup((1, 2, 3, 4)))
    assert [battle[each].group for each in "abct"] == ["Room B2", "Room F2", "Room F2", "Room I2"]
    battle.play(RollInitiative(()))
    battle.play(SetGroup((1,), "ROOM F2"))
    assert (battle["a"].group, in_order(battle), battle["a"].is_waiting) == ("Room F2", "Aa", False)
