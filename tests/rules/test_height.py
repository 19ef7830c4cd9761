"""Flying, falling, raised ground and the other speeds, under both rule sets."""

import pytest
from msgspec.structs import replace

from game.battle.model import events as ev
from game.battle.model.dice import parse_dice
from game.battle.model.powers import Power
from game.rules.combat.height import drop_to
from game.rules.combat.powers import UsePower
from game.rules.commands import EndTurn, Fly, Jump, Move, Strike
from game.rules.gm.overrides import Overrule
from game.rules.spaces.registry import space_of
from tests.battles import ARCHER, HIDDEN, LARGE, PIKE, cells, fight, reloaded
from tests.raised import FLYER, uneven

under_both = pytest.mark.parametrize("rules", ["siege", "d20"])
WIDE = "A.......a"


def aloft(feet, **more):
    return FLYER | {"height": feet} | more


def cost(battle, goal):
    path = battle.rules.cheapest_path(battle.known, cells(goal))
    return path and battle.rules.plan_move(battle.known, Move(path)).feet


def bonuses(plan):
    return {modifier.rule: modifier.value for modifier in plan.modifiers}


@pytest.mark.parametrize(
    ("layout", "diagonals", "picture", "feet"),
    [
        ("square", "5-10-5", "A.....a", 40),
        ("square", "5", "A.....a", 30),
        ("square", "5-10-5", "A..\n...\n..a", 25),
        ("pointy-odd", "5", "A.....a", 40),
        ("pointy-odd", "5-10-5", "A.a", 25),
    ],
)
def test_height_is_a_third_axis_of_distance(layout, diagonals, picture, feet):
    battle = fight(picture, layout, house={"diagonals": diagonals}, A=ARCHER, a=aloft(20))
    assert battle.aim("a").feet == feet


@under_both
@pytest.mark.parametrize(
    ("height", "attacker", "reaches"),
    [(5, {}, True), (10, {}, False), (10, {"attacks": (PIKE,)}, True), (15, {}, False)],
)
def test_reach_and_engagement_count_height(rules, height, attacker, reaches):
    battle = fight("Aa", rules=rules, A=attacker, a=aloft(height))
    assert (battle.rules.check(battle.state, Strike(1)) is None) == reaches
    assert battle.engaged_with("a") == "A" * reaches


def test_a_big_figure_is_as_tall_as_it_is_wide():
    assert fight("A.a\n...", A=LARGE, a=aloft(10)).engaged_with("a") == "A"
    assert fight("A.a\n...", A=LARGE, a=aloft(15)).engaged_with("a") == ""


@under_both
def test_higher_ground_helps_in_melee_only(rules):
    assert bonuses(uneven("Aa", rules=rules, up={5: "A1"}).aim("a")) == {"higher ground": 1}
    assert bonuses(uneven("Aa", rules=rules, up={5: "B1"}).aim("a")) == {}
    assert bonuses(fight("Aa", rules=rules, A=aloft(5)).aim("a")) == {"higher ground": 1}
    assert bonuses(uneven("A..a", rules=rules, up={5: "A1"}, A=ARCHER).aim("a")) == {}


@under_both
def test_a_flyer_passes_over_pits_rough_ground_low_cover_and_enemies_but_not_walls(rules):
    battle = fight("A_~2a.#.", rules=rules, A=FLYER)
    assert cost(battle, "H1") is None
    assert cost(battle, "F1") == 25
    assert battle.walk("B1 C1 D1 E1 F1") == "a"
    assert fight("A_~2a.#.", rules=rules, A=aloft(10)).walk("B1 C1 D1 E1 F1") == ""


@under_both
def test_low_cover_and_figures_hide_no_one_in_the_air(rules):
    assert fight("A.b2a", rules=rules, A=ARCHER).aim("a").cover
    assert not fight("A.b2a", rules=rules, A=ARCHER, a=aloft(10)).aim("a").cover


def test_one_walks_under_a_flyer_if_there_is_room():
    assert cost(fight("A.a.", a=aloft(5)), "D1") == 15
    assert cost(fight("A.a.", a=FLYER), "D1") is None
    assert cost(fight("A..a..\n......", A=LARGE, a=aloft(5)), "E1") is None


@under_both
@pytest.mark.parametrize(
    ("start", "path", "end", "feet"),
    [(0, "A1", 10, 20), (20, "A1", 5, 15), (0, "B1 C1", 5, 20), (20, "B1 C1 D1 E1", 0, 30)],
)
def test_climbing_costs_double_and_a_slant_is_a_diagonal(rules, start, path, end, feet):
    battle = fight(WIDE, rules=rules, A=aloft(start))
    battle.play(Fly(cells(path), end))
    assert (battle["A"].height, battle.state.turn.feet) == (end, feet)


@under_both
def test_a_swoop_provokes_nothing_and_climbing_away_does(rules, tmp_path):
    battle = fight("A...a", rules=rules, A=aloft(15))
    assert battle.dare(Fly(cells("B1 C1 D1"), 5)) == ""
    assert battle.log[-1] == "A flies 20 ft to D1, 5 ft up"
    assert battle.dare(Fly(cells("D1"), 10)) == "a"
    assert reloaded(battle, tmp_path).state == battle.state


def test_a_withdrawal_upwards_in_instalments_is_still_struck_at():
    battle = fight("Aa", A=aloft(5))
    assert battle.dare(Fly(cells("A1"), 10)) == ""
    assert battle.dare(Fly(cells("A1"), 15)) == "a"


def test_diving_at_a_long_reach_is_closing_on_it():
    assert fight("Aa", A=aloft(20), a={"attacks": (PIKE,)}).dare(Fly(cells("A1"), 5)) == ""


def test_under_d20_a_short_descent_is_a_step_only_into_a_melee():
    down = Fly(cells("A1"), 5)
    near, far = (fight(picture, rules="d20", A=aloft(10)) for picture in ("Aa", WIDE))
    assert near.rules.is_step(near.state, down)
    far.play(down)
    assert far.rules.allowance(far.state).full == 115


@under_both
def test_only_a_flyer_climbs_but_anyone_may_come_down(rules):
    battle = fight(WIDE, rules=rules, A={"height": 10})
    assert battle.refusal(Fly(cells("A1"), 15)).name == "cannot fly"
    battle.play(Fly(cells("A1"), 0))
    assert (battle["A"].height, battle.state.turn.feet) == (0, 20)
    assert battle.rules.actions(battle.state, "fly") == []


@under_both
def test_a_swoop_onto_a_hidden_figure_finds_it(rules):
    battle = fight("A..a..b", rules=rules, A=aloft(15), a=HIDDEN)
    battle.play(Fly(cells("B1 C1 D1"), 0))
    assert not battle["a"].hidden
    assert not space_of(battle.state).occupants(battle["A"], battle["A"].at)


@under_both
def test_a_flyer_that_cannot_act_falls_clear_of_a_pit(rules):
    battle = fight("A..a_", rules=rules, a=aloft(25, at=cells("E1")[0]))
    battle.roll(Overrule(replace(battle["a"], conditions=frozenset({"stunned"}))), 7)
    orc = battle["a"]
    assert (str(orc.at), orc.height, orc.hp) == ("D1", 0, 13)
    assert "prone" in orc.conditions
    assert "a falls 25 ft" in battle.log


def test_the_gm_lowers_no_one_onto_a_figure_or_into_a_pit():
    battle = fight("A.ab_", a=aloft(10, at=cells("A1")[0]), b=aloft(5, at=cells("E1")[0]))
    assert battle.refusal(Overrule(replace(battle["a"], height=0))).name == "occupied"
    wingless = replace(battle["b"], stats=replace(battle["b"].stats, fly=0))
    assert battle.refusal(Overrule(wingless)).name == "no footing"


@under_both
def test_an_area_is_as_high_as_it_is_wide_and_bursts_at_a_flyer(rules):
    fire = Power("fire", range=100, area="burst", size=10, damage=parse_dice("1d6"))
    battle = fight("A....ab", rules=rules, A={"powers": (fire,)}, b=aloft(20))
    aims = (UsePower(0, aim=at) for at in cells("F1 G1"))
    caught = [battle.spell(battle.rules.plan_power(battle.state, aim).targets) for aim in aims]
    assert caught == ["a", "b"]


@under_both
@pytest.mark.parametrize(
    ("feet", "mover", "up", "down"),
    [
        (10, {}, 25, 25),
        (15, {"speed": 20}, 20, 20),
        (20, {}, None, None),
        (20, {"climb": 20}, 20, 20),
        (10, FLYER, 25, 10),
        (10, aloft(10), 5, 5),
    ],
)
def test_what_a_ledge_costs(rules, feet, mover, up, down):
    assert cost(uneven(WIDE, rules=rules, up={feet: "B1"}, A=mover), "B1") == up
    assert cost(uneven(WIDE, rules=rules, up={feet: "A1"}, A=mover), "B1") == down


@under_both
def test_stairs_join_levels_and_paths_take_them(rules):
    battle = uneven("A...a\n.....\n.....", rules=rules, up={10: "B1 B2 B3"}, stairs="B3")
    path = battle.rules.safest_paths(battle.state)[cells("B1")[0]]
    assert path == cells("A2 B3 B2 B1")


@under_both
def test_stepping_off_a_ledge_is_a_fall(rules):
    battle = uneven(WIDE, rules=rules, up={20: "A1 B1"})
    assert battle.refusal(Jump(cells("B1"))).name == "no ledge"
    battle.roll(Jump(cells("B1 C1")), 5)
    assert (battle["A"].hp, battle["A"].height, battle.state.turn.feet) == (15, 0, 10)
    assert "prone" in battle["A"].conditions


def test_no_flyer_is_pushed_off_a_ledge():
    battle = uneven("A.a", up={10: "A1 C1"}, a=FLYER)
    assert [drop_to(battle.state, battle[who], cells("B1")[0]) for who in "Aa"] == [10, 0]


@under_both
@pytest.mark.parametrize(
    ("mover", "feet"),
    [({}, [10, 20, None]), ({"swim": 30}, [10, 15, 20]), ({"burrow": 10}, [5, 15, None])],
)
def test_swimmers_ignore_water_and_burrowers_rough_ground(rules, mover, feet):
    battle = uneven("A~.....a", rules=rules, water="C1", deep="D1", A=mover)
    assert [cost(battle, goal) for goal in ("B1", "C1", "D1")] == feet


@under_both
def test_a_swimmer_has_its_speed_for_a_turn_begun_in_water(rules):
    battle = uneven(WIDE, rules=rules, water="A1", A={"speed": 5, "swim": 50})
    assert battle["A"].speed == 50
    battle.walk("B1 C1")
    battle.play(EndTurn())
    assert ev.AfloatSet(0, False) in battle.roll(EndTurn())
    assert battle["A"].speed == 5


@pytest.mark.parametrize("other", ["fly", "swim", "climb", "burrow"])
def test_one_with_no_land_speed_still_gets_about(other):
    battle = fight(WIDE, A={"speed": 0, other: 20})
    assert battle.rules.allowance(battle.state).full == 20


@pytest.mark.parametrize("size", ["fine", "diminutive", "tiny"])
def test_the_smallest_share_a_cell_and_have_no_reach(size):
    battle = fight("Aa", rules="d20", A={"size": size})
    assert battle.refusal(Strike(1)).name == "out of reach"
    battle.walk("B1")
    assert battle.rules.check(battle.state, Strike(1)) is None


@under_both
@pytest.mark.parametrize("up", ["A1", "B1"])
def test_one_with_no_wings_is_not_offered_the_air_over_a_friend_beyond_a_rise(rules, up):
    battle = uneven("A.B.#a", rules=rules, up={5: up}, A={"height": 5, "speed": 60})
    assert {*map(str, battle.rules.safest_paths(battle.known))} == {"B1", "D1"}


@under_both
def test_one_who_steps_off_a_rise_stops_short_of_a_hidden_enemy(rules):
    battle = uneven("A.a.", rules=rules, up={10: "A1"}, A={"height": 10}, a=HIDDEN)
    battle.roll(Move(cells("B1 C1")))
    assert (str(battle["A"].at), battle["A"].height, battle["a"].hidden) == ("B1", 0, False)


@under_both
def test_a_hidden_enemy_that_bars_a_step_is_found_though_it_is_out_of_reach(rules):
    tiny = HIDDEN | {"size": "tiny"}
    battle = uneven("A.a\n...", rules=rules, up={20: "A1 B1 A2 B2"}, A=LARGE, a=tiny)
    battle.roll(Move(cells("B1")))
    assert (str(battle["A"].at), battle["a"].hidden) == ("A1", False)
