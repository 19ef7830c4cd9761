"""The computer among flyers, swimmers and ledges."""

import pytest

from game.ai.computer_view import view_for
from game.ai.players import LEVELS, next_command, play_out
from game.ai.threats import field_for, threats
from game.battle.model.scenario import Scenario
from game.rules.commands import EndTurn, Fly, Strike
from tests.battles import ARCHER, BOW, SWORD, cells, fight
from tests.raised import FLYER, uneven

every_level = pytest.mark.parametrize("level", LEVELS)
under_both = pytest.mark.parametrize("rules", ["siege", "d20"])


def turn_of(battle, level):
    """Its commands, with every die a 1."""
    given = []
    while (command := next_command(battle, LEVELS[level](view_for(battle)))) != EndTurn():
        given.append(command)
        battle.roll(command, *[1] * isinstance(command, Strike))
    return given


@every_level
@under_both
@pytest.mark.parametrize(("mine", "theirs"), [(20, 0), (0, 10)])
def test_a_flyer_comes_level_to_strike(level, rules, mine, theirs):
    heights = {"A": FLYER | {"height": mine}, "a": FLYER | {"height": theirs}}
    given = turn_of(fight("A..a", rules=rules, **heights), level)
    assert isinstance(given[0], Fly)
    assert Strike(1) in given


@under_both
def test_a_veteran_flyer_with_a_bow_shoots_from_out_of_reach(rules):
    battle = fight("A..a\n...b", rules=rules, A=FLYER | ARCHER)
    assert any(isinstance(command, Strike) for command in turn_of(battle, "veteran"))
    assert battle["A"].height == 10


@under_both
def test_a_tiny_flyer_comes_all_the_way_down_and_into_the_cell(rules):
    battle = fight("A.a", rules=rules, A=FLYER | {"height": 10, "size": "tiny"}, a=ARCHER)
    assert Strike(1) in turn_of(battle, "veteran")


def test_a_veteran_flyer_strikes_and_climbs_away_where_that_is_safe():
    battle = fight("aAb", A=FLYER | {"height": 5})
    assert [type(command) for command in turn_of(battle, "veteran")] == [Strike, Fly]
    assert battle.engaged_with("A") == ""


@every_level
@under_both
def test_one_who_cannot_reach_a_flyer_shoots_it_or_goes_for_another(level, rules):
    high = FLYER | {"height": 20}
    shooter = fight("Aa...", rules=rules, A={"attacks": (SWORD, BOW)}, a=high)
    assert Strike(1, 1) in turn_of(shooter, level)
    assert Strike(2) in turn_of(fight("aA..b", rules=rules, a=high), level)


@every_level
def test_a_battle_over_water_ledges_and_a_cliff_is_fought_to_its_end(level):
    battle = uneven(
        "A....a\nB.....\n.....b", up={10: "F1", 25: "F3"}, stairs="E3", deep="C1 C2", turn=None,
        A={"speed": 0, "swim": 30}, B=FLYER, a={"speed": 20, "hp": 5}, b={"hp": 5, "speed": 0},
    )  # fmt: skip
    played = play_out(Scenario("", battle.state), 1, dict.fromkeys(("heroes", "orcs"), level))
    assert played.state.outcome.winner == "heroes"


def test_a_flyer_high_up_still_threatens_the_ground():
    battle = fight("A...a", a=FLYER | {"height": 20})
    assert cells("A1")[0] in threats(battle.rules, field_for(battle.state), 0)[1].melee
