import pytest
from msgspec.structs import replace

from game.ai.players import play_out
from game.battle.model.dice import parse_dice
from game.battle.model.fog import FogRules
from game.battle.model.powers import Power
from game.battle.model.scenario import Scenario
from game.board.terrain import Cover
from game.board.zones import zones_of
from game.rules.combat.powers import UsePower
from game.rules.commands import Charge, CoverArea, Flee, Move, Strike, UseDoor, Walk
from game.rules.gm.overrides import Overrule
from game.rules.siege.rushing import SetRush
from game.rules.visibility.fog_of_war import SetFog, in_sight
from tests.battles import ARCHER, HIDDEN, LARGE, PIKE
from tests.zone_battles import DINING_DOOR, STORE_DOOR, inn, zone_fight

any_speed = pytest.mark.parametrize("speed", [5, 10, 15, 25, 30, 35, 120])
BURST = Power("burst", range=30, area="burst", size=5, damage=parse_dice("3"))


def may_attack(battle):
    return bool(battle.rules.attacks_left(battle.state))


def modifiers(plan):
    return {modifier.rule: modifier.value for modifier in plan.modifiers}


def test_a_figure_moves_freely_inside_its_zone():
    battle = zone_fight({"Hall": "Ab"})
    assert battle.walk("H2") == battle.walk("L8") == ""
    assert battle.rules.allowance(battle.state).full == 30
    assert battle.log == ["A steps about in Hall"] * 2
    battle.strike("b", 1)
    assert battle.state.terrain.grid.steps_between(battle["A"].at, battle["b"].at) == 1


@any_speed
def test_one_zone_of_movement_leaves_the_attack(speed):
    battle = zone_fight({"Yard": "A", "Hall": "b"}, A={"speed": speed})
    battle.go("Hall")
    assert battle.strike("b", 15, 3).damage == 3
    assert battle.log[0] == "A moves to Hall"
    assert battle.ways() == {}


@any_speed
def test_a_window_takes_the_full_move(speed):
    battle = zone_fight({"Dining room": "A", "Garden": "b"}, A={"speed": speed})
    battle.go("Garden")
    assert (battle.ways(), may_attack(battle)) == ({}, False)


def test_a_figure_with_no_speed_gains_no_half_move_by_acting():
    battle = zone_fight({"Hall": "Ab"}, A={"speed": 0})
    battle.strike("b", 1)
    assert battle.ways() == {}


def test_a_window_cannot_follow_another_link():
    battle = zone_fight({"Hall": "A", "Garden": "b"})
    battle.go("Dining room")
    refusal = battle.refusal("R2")
    assert refusal.reason == "That takes a full move, and A has a half move left."


@any_speed
def test_a_full_move_covers_two_zones_with_no_attack(speed):
    battle = zone_fight({"Road": "A", "Hall": "b"}, A={"speed": speed})
    assert battle.ways().keys() == {"Yard", "Hall"}
    battle.go("Hall")
    assert (battle.ways(), may_attack(battle)) == ({}, False)


def test_a_step_cannot_skip_a_zone():
    battle = zone_fight({"Road": "A", "Loft": "b"})
    assert battle.refusal("H2").reason == "There is no way from Road straight to Hall."


def test_a_closed_door_is_opened_on_the_way():
    battle = zone_fight({"Hall": "A", "Store": "b"})
    battle.go("Store")
    assert STORE_DOOR in battle.state.open_doors and may_attack(battle)
    assert battle.log == ["A opens a door", "A moves to Store"]


def test_a_door_is_opened_on_a_walk_before_initiative():
    battle = zone_fight({"Hall": "A", "Loft": "b"}, turn=None)
    battle.roll(Walk(0, (battle.spot("Store"),)))
    assert STORE_DOOR in battle.state.open_doors


@pytest.mark.parametrize("flag", ["locked", "secret"])
def test_a_locked_or_secret_door_is_no_way(flag):
    battle = zone_fight({"Hall": "A", "Store": "b"}, terrain=inn(**{flag: True}))
    assert "Store" not in battle.ways()
    assert battle.refusal("N7").name == "barred"


def test_working_a_door_is_a_half_move():
    battle = zone_fight({"Hall": "A", "Store": "b"}, A=ARCHER)
    assert battle.aim("b").name == "no sight"
    battle.roll(UseDoor(STORE_DOOR))
    battle.strike("b", 1)
    assert battle.refusal(UseDoor(STORE_DOOR)).name == "moved already"


def test_stairs_join_zones_that_do_not_touch_but_are_not_seen_through():
    battle = zone_fight({"Hall": "A", "Loft": "b"}, A=ARCHER)
    assert battle.aim("b").name == "no sight"
    battle.go("Loft")
    assert (battle.zone("A"), may_attack(battle)) == ("Loft", True)


def test_a_big_figure_needs_room_in_the_zone():
    battle = zone_fight({"Hall": "A", "Store": "bcd"}, A=LARGE)
    assert {"Store", "Loft"} & battle.ways().keys() == {"Loft"}


def test_a_melee_attack_engages_its_target_and_sharing_a_zone_does_not():
    battle = zone_fight({"Hall": "Abc"})
    assert battle.engaged_with("A") == ""
    battle.strike("b", 1)
    assert [battle.engaged_with(letter) for letter in "Abc"] == ["b", "A", ""]


def test_no_melee_weapon_reaches_another_zone():
    battle = zone_fight({"Road": "A", "Yard": "b"}, A={"attacks": (PIKE,)})
    assert battle.aim("b").reason == "b is in another zone, out of reach of the pike."


def test_up_to_eight_attack_one_figure_and_gang_up_on_it():
    battle = zone_fight({"Hall": "Abcdefghij"})
    for others, letter in enumerate("bcdefghi"):
        assert battle.aim("A", by=letter).situation == others
        battle.engage(letter, "A")
    assert len({figure.at for figure in battle.state.standing()}) == 10
    assert battle.aim("A", by="j").reason == "A has eight attackers already."
    assert battle.aim("A", by="b").situation == 7
    battle.roll(Overrule(replace(battle["c"], hp=-10)))
    assert battle.aim("A", by="j").situation == 7


@pytest.mark.parametrize(("crowd", "cover"), [("", 0), ("B", 1), ("BCD", 2), ("BCDEFG", 3)])
def test_melee_cover_counts_engagements(crowd, cover):
    battle = zone_fight({"Hall": "ABCDEFGz"}, A=ARCHER)
    battle.engage(crowd, "z", then="A")
    plan = battle.aim("z")
    assert (plan.cover, battle.spell(plan.bystanders)) == (cover, crowd)


def test_disengaging_within_the_room_is_safe():
    battle = zone_fight({"Hall": "Abc"})
    battle.engage("bc", "A", then="A")
    assert battle.go("Hall") == ""
    assert (battle.engaged_with("A"), may_attack(battle)) == ("", True)
    assert battle.log[-1] == "A breaks off"


def test_turning_on_another_enemy_breaks_off_from_the_first():
    battle = zone_fight({"Hall": "Abc"})
    battle.engage("b", "A", then="A")
    battle.strike("c", 1)
    assert (battle.engaged_with("A"), battle.engaged_with("b")) == ("c", "")


def test_a_second_attack_goes_to_a_new_enemy_only_once_the_old_ones_are_down():
    battle = zone_fight({"Hall": "Abc"}, A={"attacks": (replace(PIKE, count=3),)}, b={"hp": 5})
    battle.strike("b", 1)
    assert battle.aim("c").reason == "A is engaged, and cannot turn on a new enemy now."
    battle.strike("b", 15, 5)
    battle.strike("c", 1)


def test_without_fighting_withdrawals_breaking_off_gives_fly_bys():
    battle = zone_fight({"Hall": "Abc"}, house={"fighting_withdrawal": False})
    battle.engage("b", "A", then="A")
    assert battle.refusal(Strike(battle["c"].id, 0)).name == "out of reach"
    assert battle.go("Hall") == "b"


@pytest.mark.parametrize("first", [[], ["Hall"]])
def test_running_out_of_a_melee_to_another_room_provokes(first):
    battle = zone_fight({"Hall": "Abcd"})
    battle.engage("bc", "A", then="A")
    assert [battle.go(zone) for zone in (*first, "Yard")][-1] == "bc"
    assert sum("fly-by on A: 1 +3 +1 ganging up" in line for line in battle.log) == 2
    assert battle.state.engagements == frozenset()


def test_going_out_and_back_in_is_still_leaving():
    battle = zone_fight({"Hall": "Ab"})
    battle.engage("b", "A", then="A")
    assert battle.walk("E2 H2") == "b"


def test_a_figure_that_strikes_and_runs_gets_a_fly_by():
    battle = zone_fight({"Hall": "Ab"})
    battle.strike("b", 1)
    assert battle.go("Yard") == "b"


def test_enemies_that_it_is_not_engaged_with_are_passed_freely():
    assert zone_fight({"Yard": "Ab", "Hall": "cd"}).go("Dining room") == ""


def test_each_zone_of_distance_is_one_range_band():
    battle = zone_fight({"Road": "Ab", "Yard": "c", "Hall": "d", "Dining room": "e"}, A=ARCHER)
    assert [modifiers(battle.aim(letter)) for letter in "bcd"] == [
        {},
        {"medium range": -2},
        {"long range": -6},
    ]
    assert battle.aim("e").name == "no sight"


def test_a_shot_needs_an_opening_that_can_be_seen_through():
    battle = zone_fight({"Hall": "A", "Dining room": "b", "Garden": "c"}, A=ARCHER)
    battle.roll(UseDoor(DINING_DOOR))
    assert battle.aim("b").name == battle.aim("c").name == "no sight"


def test_a_window_gives_half_cover():
    battle = zone_fight({"Garden": "A", "Dining room": "b", "Hall": "c"}, A=ARCHER)
    assert [(battle.aim(x).cover, battle.aim(x).ac) for x in "bc"] == [(Cover.HALF, 18)] * 2


def test_pass_through_fire_covers_a_zone_within_medium_range():
    battle = zone_fight({"Yard": "A", "Dining room": "b"}, A=ARCHER)
    assert battle.refusal(CoverArea(battle.spot("Dining room"))).name == "no shot"
    battle.roll(CoverArea(battle.spot("Hall")))
    battle.give_turn("b")
    assert battle.go("Loft") == "A"
    assert "A covers the ground in Hall" in battle.log


def test_a_powers_area_catches_a_whole_zone():
    battle = zone_fight({"Yard": "Ab", "Hall": "Bcd", "Dining room": "e"}, A={"powers": (BURST,)})
    far = battle.refusal(UsePower(0, aim=battle.spot("Dining room")))
    assert far.reason == "burst does not reach Dining room."
    battle.roll(UsePower(0, aim=battle.spot("Hall")))
    assert [letter for letter in battle.letters if battle[letter].hp == 17] == list("Bcd")


def test_there_is_no_charging_or_rushing():
    battle = zone_fight({"Road": "A", "Hall": "b"})
    assert battle.refusal(Charge(1, 0)).name == battle.refusal(SetRush(True)).name == "by zones"


def test_a_figure_flees_from_a_zone_at_the_edge_of_the_map():
    battle = zone_fight({"Hall": "A", "Loft": "b"})
    assert battle.refusal(Flee()).name == "not at edge"
    battle.go("Yard")
    battle.roll(Flee())
    assert battle.state.outcome.how == "flight"


def test_entering_a_zone_finds_those_hidden_in_it_and_ends_the_move():
    battle = zone_fight({"Road": "A", "Yard": "b"}, b=HIDDEN)
    battle.roll(Move((battle.spot("Yard")._replace(y=0), battle.spot("Hall"))))
    assert (battle.zone("A"), battle["b"].hidden) == ("Yard", False)


def test_fog_lifts_from_the_zones_in_sight():
    battle = zone_fight({"Dining room": "A", "Loft": "b"})
    battle.roll(SetFog(FogRules()))
    seen = in_sight(battle.state)
    shares = {
        zone.name: sum(seen[y, x] for x, y in zone.cells) / len(zone.cells)
        for zone in zones_of(battle.state.terrain).all
    }
    assert shares == dict.fromkeys(shares, 1) | {"Road": 0, "Store": 0, "Loft": 0}


@pytest.mark.parametrize("zone", ["Loft", "Store", "Garden"])
def test_the_computer_finds_its_way_to_any_zone(zone):
    setup = zone_fight({"Road": "AB", zone: "c"}, turn=None, c={"speed": 0}).state
    battle = play_out(Scenario("Inn", setup), seed=1)
    assert (battle.state.outcome.how, next(battle.mismatches(), None)) == ("victory", None)


def test_a_spot_that_is_taken_is_refused_by_the_name_of_its_zone():
    battle = zone_fight({"Yard": "A", "Hall": "Bc"})
    reasons = [battle.rules.check(battle.state, Move((battle[key].at,))).reason for key in "Bc"]
    assert reasons == ["B is standing in Hall.", "c is in the way in Hall."]
