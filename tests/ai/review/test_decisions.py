import pytest
from msgspec.structs import replace

from game.ai.review.decisions import judge, side_summary, turns_of
from game.ai.review.timeline import Timeline
from game.battle.model.dice import parse_dice
from game.battle.model.powers import Power
from game.rules.commands import EndTurn, Move, Strike
from game.rules.gm.overrides import Overrule
from tests.battles import HIDDEN, SWORD, cells, fight


def first_turn(battle, watcher=None):
    return judge(Timeline(battle, watcher), 0)


def test_standing_idle_beside_an_enemy_costs_more_than_striking_it():
    battle = fight("A a")
    battle.roll(EndTurn())
    battle.roll(EndTurn())
    battle.strike("a", 1)
    battle.roll(EndTurn())
    timeline = Timeline(battle)
    idle, struck = (judge(timeline, index) for index in turns_of(timeline, ["heroes"]))
    assert (idle.played.commands, struck.played.commands) == ((), (Strike(1),))
    assert Strike(1) in idle.best.commands
    assert side_summary([idle, struck], "heroes") == (2, 1, [idle])


def test_a_power_left_unused_turn_after_turn_is_listed_once():
    bolt = Power("bolt", range=30, damage=parse_dice("4d6"))
    battle = fight("A a", A={"powers": (bolt,)})
    for _ in range(4):
        battle.roll(EndTurn())
    timeline = Timeline(battle)
    judged, as_good, worst = side_summary([judge(timeline, 0), judge(timeline, 2)], "heroes")
    assert (judged, as_good, len(worst)) == (2, 0, 1)


def test_the_same_turn_is_judged_the_same_whatever_the_dice():
    losses = set()
    for dice in ((1,), (20, 1), (20, 8)):
        battle = fight("a A b", a={"hp": 8}, b={"hp": 2})
        battle.strike("a", *dice)
        battle.roll(EndTurn())
        losses.add(first_turn(battle).loss)
    assert len(losses) == 1 and losses.pop() > 0


def test_a_kill_that_leaves_a_second_attack_nothing_to_strike_is_no_fault():
    battle = fight("A a", A={"attacks": (replace(SWORD, count=2),)}, a={"hp": 8})
    battle.strike("a", 20, 8)
    judgement = first_turn(battle)
    assert judgement.credited and not judgement.differs


def test_one_who_falls_on_the_way_is_credited_with_the_attack_it_was_going_to_make():
    picture, path = "A . . . b\n. . a . .", Move(cells("B1 C1 D1"))
    felled, spared = (fight(picture, A={"hp": 8}, b={"hp": 1}) for _ in range(2))
    felled.roll(path, 20, 8)
    spared.roll(path, 1)
    spared.strike("b", 1)
    spared.roll(EndTurn())
    assert first_turn(felled).loss == pytest.approx(first_turn(spared).loss)


def test_what_the_gm_does_before_a_figure_stirs_is_part_of_its_position():
    battle = fight("A a")
    battle.roll(Overrule(replace(battle["a"], hp=3)))
    battle.roll(EndTurn())
    assert first_turn(battle).ai_view.view.figures[1].hp == 3


def test_a_turn_that_the_gm_breaks_into_or_that_is_unfinished_is_not_judged():
    battle = fight("A a")
    battle.strike("a", 1)
    assert first_turn(battle) is None
    battle.roll(Overrule(replace(battle["a"], hp=3)))
    battle.roll(EndTurn())
    assert first_turn(battle) is None


def test_the_veteran_knows_no_more_than_the_player_did():
    battle = fight("A . . a . . . . . . b", a=HIDDEN)
    battle.roll(EndTurn())
    battle.walk("E1")
    battle.roll(EndTurn())
    judgement = first_turn(battle, "heroes")
    assert judgement.played.commands == ()
    assert [figure.name for figure in judgement.ai_view.view.figures.values()] == ["A", "b"]
