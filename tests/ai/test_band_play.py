"""The veteran as a band: round casters, round sleepers, in a lost fight and after the hidden."""

import pytest
from msgspec.structs import replace

from game.ai.coach import advise, weigh
from game.ai.computer_view import view_for
from game.ai.players import LEVELS, play_out
from game.ai.veteran.positioning import objective_weights
from game.battle.model.dice import parse_dice
from game.battle.model.effects import Effect
from game.battle.model.objectives import Objective
from game.battle.model.scenario import Scenario
from game.rules.combat.effects import LayEffect
from game.rules.combat.powers import UsePower
from game.rules.commands import Flee, Move, Surrender
from game.rules.d20.readying import Ready
from tests.ai.test_veteran import (
    BLAST,
    BRUTE,
    changed,
    deed,
    end,
    feet_from,
    hurt,
    target,
    under_both_rules,
)
from tests.battles import ARCHER, HIDDEN, fight, on_squares_and_hexes
from tests.rules.combat.test_powers import POWERS, having

WAR_CRY = replace(
    POWERS["blessing"], effect=Effect("roused", damage=2), duration=parse_dice("3"), name="war cry"
)


def field(width, height, **places):
    letters = {at: letter for letter, at in places.items()}
    return "\n".join(
        " ".join(letters.get((x, y), ".") for x in range(width)) for y in range(height)
    )


def caught(battle):
    move, use = deed(battle, Move), deed(battle, UsePower)
    if move:
        battle.roll(move)
    return battle.spell(battle.rules.plan_power(battle.state, use).targets)


def plays(battle):
    return LEVELS["veteran"](view_for(battle)).commands


@under_both_rules
@on_squares_and_hexes
def test_it_spreads_out_before_an_area_and_only_then(rules, layout):
    def nearest_friend(*powers):
        picture = field(16, 13, A=(3, 6), B=(4, 5), C=(4, 7), a=(15, 6))
        mage = {"powers": powers, "speed": 5}
        battle = fight(picture, layout, rules=rules, A=ARCHER, a=mage)
        order = battle.state.order
        battle.states[0] = replace(battle.state, order=(order[0], order[3], *order[1:3]))
        return min(feet_from(battle, friend, end(battle)) for friend in "BC")

    assert nearest_friend() <= 10 < nearest_friend(replace(BLAST, range=100))


@under_both_rules
def test_it_goes_for_a_caster_while_it_has_spells(rules):
    def victim(used):
        mage = {"powers": (replace(BLAST, uses=2),), "hp": 20}
        battle = fight("a A b", rules=rules, a={"hp": 14}, b=mage)
        battle.states[0] = battle.state.with_figures([replace(battle["b"], used=used)])
        return target(battle)

    assert (victim(()), victim(("blast",) * 2)) == ("b", "a")


@under_both_rules
@on_squares_and_hexes
def test_a_burst_finds_the_crowd_beyond_the_nearest_enemies(rules, layout):
    near = {letter: (6, 5 * n) for n, letter in enumerate("abc")}
    picture = field(14, 11, A=(0, 5), d=(11, 4), e=(11, 6), f=(12, 5), **near)
    assert caught(fight(picture, layout, rules=rules, A={"powers": (BLAST,)})) == "def"


@under_both_rules
def test_it_steps_aside_to_line_up_its_lightning(rules):
    picture = field(13, 4, A=(0, 0), a=(7, 3), b=(9, 3), c=(11, 3))
    assert caught(fight(picture, rules=rules, A=having("lightning"))) == "abc"


@under_both_rules
def test_its_only_hold_is_for_the_giant_even_if_that_means_waiting(rules):
    def held(giant_at):
        picture = field(24, 3, A=(0, 1), a=(4, 0), b=(giant_at, 1), c=(4, 2), d=(5, 1))
        battle = fight(picture, rules=rules, A=having("hold"), b=BRUTE)
        use = deed(battle, UsePower)
        return use and battle.letters[use.target]

    assert (held(7), held(23)) == ("b", None)


@under_both_rules
def test_a_short_boon_waits_for_the_blows(rules):
    def cries(enemy_at):
        picture = field(20, 4, A=(0, 1), B=(2, 0), C=(2, 1), D=(2, 2), E=(2, 3), a=(enemy_at, 1))
        return bool(deed(fight(picture, rules=rules, A={"powers": (WAR_CRY,)}, a=BRUTE), UsePower))

    assert cries(5) and not cries(19)


@under_both_rules
@pytest.mark.parametrize(("hp", "victim"), [(1, "a"), (40, "b")])
def test_it_finishes_a_sleeper_only_if_one_blow_will_do(rules, hp, victim):
    battle = fight("a A b", rules=rules, a=BRUTE, b={"hp": 30})
    sleep = Effect("asleep", "defenceless", ends_on_damage=True, rounds=3)
    hurt(battle, a=hp).roll(LayEffect(battle["a"].id, sleep))
    assert target(battle) == victim


@under_both_rules
def test_it_leaves_a_lost_fight_unless_it_knows_no_fear(rules):
    def last_stand(picture, hp=1, **stats):
        return plays(hurt(fight(picture, rules=rules, A=stats, a=BRUTE, b=BRUTE), A=hp))

    walled = "# # # # #\n# A . a #\n# . . b #\n# # # # #"
    assert last_stand("A . . a b") == (Flee(),)
    assert last_stand(walled) == (Surrender(),)
    assert Surrender() not in last_stand(walled, hp=10)
    assert Surrender() not in last_stand(walled, traits={"morale": "never"})
    [run] = last_stand(field(9, 7, A=(2, 3), a=(6, 3), b=(6, 4)))
    assert run.path[-1].x == 0


@under_both_rules
def test_it_searches_for_an_enemy_that_is_hiding(rules):
    lurker = HIDDEN | {"speed": 0, "hp": 1}
    picture = field(9, 7, A=(0, 0), a=(7, 5))
    state = fight(picture, rules=rules, turn=None, A=BRUTE, a=lurker).state
    assert (
        play_out(Scenario("Hunt", state), 1, {"heroes": "veteran"}).state.outcome.winner == "heroes"
    )


def test_it_plays_on_alone_against_a_caster_whose_area_harms_no_one_else():
    mage = {"powers": (replace(BLAST, range=100, affects="enemies"),)}
    battle = fight("A . . . . . . a b", A=ARCHER, a=mage)
    first, *_ = LEVELS["veteran"](view_for(battle)).commands
    assert battle.rules.check(battle.state, first) is None


def test_under_d20_it_readies_a_blow_for_one_who_must_come_within_its_reach():
    battle = fight(field(12, 1, A=(0, 0), a=(10, 0)), rules="d20", A={"speed": 20})
    assert plays(battle)[-1] == Ready("reach")
    assert "readies a blow" in advise(view_for(battle)).reason
    assert weigh(view_for(battle), plays(battle)).worth > weigh(view_for(battle), ()).worth


def test_it_takes_less_care_while_outscored_and_holds_no_ground_from_the_air():
    def weights(picture, **own):
        battle = changed(fight(picture, A={"fly": 30}), objective=Objective("hold-ground", 10))
        return objective_weights(battle.state, replace(battle["A"], **own))

    assert weights("a . . A . . .").care == 1 > weights("A . . a . . .").care
    assert weights("a . . A . . .").standing > 0 == weights("a . . A . . .", height=15).standing


def test_it_gives_no_reasons_where_no_one_reads_them():
    battle = fight("A . a")
    told, silent = (LEVELS["veteran"](view_for(battle)._replace(explains=e)) for e in (True, False))
    assert told.reason and not silent.reason
    assert told.commands == silent.commands
