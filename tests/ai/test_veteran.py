import pytest
from msgspec.structs import replace

from game.ai.coach import advise, weigh
from game.ai.computer_view import view_for
from game.ai.players import LEVELS, carried_on, play_out
from game.battle.model.dice import parse_dice
from game.battle.model.effects import Effect
from game.battle.model.objectives import Objective
from game.battle.model.powers import Power
from game.battle.model.scenario import Scenario
from game.battle.model.stats import Attack
from game.board.terrain import Area, Cover
from game.grid.cells import parse_cell
from game.rules.combat.powers import UsePower
from game.rules.commands import Charge, CoverArea, EndTurn, GetUp, Move, Strike, UseDoor
from game.rules.d20.movement import SetGait
from game.rules.odds.table import odds_table_for
from tests.battles import ARCHER, BOW, HIDDEN, LARGE, SWORD, cells, fight, on_squares_and_hexes
from tests.computer import computer_command
from tests.zone_battles import zone_fight

under_both_rules = pytest.mark.parametrize("rules", ["siege", "d20"])

BRUTE = {"attacks": (Attack("maul", 12, parse_dice("2d8+4")),), "hp": 60}
BLAST = Power("blast", range=60, area="burst", size=10, damage=parse_dice("4d6"), uses=1)
HEAL = Power("heal", range=5, affects="allies", healing=parse_dice("2d8"), uses=1)


def advice(battle):
    return advise(view_for(battle))


def deed(battle, kind):
    return next((c for c in advice(battle).commands if isinstance(c, kind)), None)


def target(battle):
    return battle.letters[deed(battle, Strike | Charge).target]


def end(battle):
    """Where the turn ends."""
    move = deed(battle, Move)
    return move.path[-1] if move else battle.state.acting.at


def changed(battle, **changes):
    battle.states[0] = replace(battle.state, **changes)
    return battle


def hurt(battle, **hit_points):
    figures = [replace(battle[letter], hp=hp) for letter, hp in hit_points.items()]
    return changed(battle, figures=battle.state.with_figures(figures).figures)


def feet_from(battle, letter, at):
    return battle.state.terrain.grid.feet_between(battle[letter].at, at)


# Whom it attacks


@under_both_rules
@on_squares_and_hexes
def test_it_finishes_off_the_wounded_and_not_the_nearest(rules, layout):
    battle = hurt(fight("A..b....c", layout, rules=rules, A=ARCHER), c=3)
    assert target(battle) == "c"
    assert "who is badly hurt" in advice(battle).reason


def test_it_gangs_up_on_the_enemy_that_an_ally_is_fighting():
    battle = fight("d.A.cB", d={"speed": 0})
    assert target(battle) == "c"
    assert "ganging up (55% to hit)" in advice(battle).reason


def test_under_d20_it_steps_round_to_flank():
    battle = fight("....\n.Bc.\n..A.", rules="d20")
    assert end(battle) == parse_cell("D2")
    assert "from the flank" in advice(battle).reason


def test_it_does_not_risk_a_stray_shot_at_a_friend_who_would_fall():
    battle = fight("A.....Bc\n........\n.......d", A=ARCHER)
    assert target(hurt(battle, c=7)) == "c"
    assert target(hurt(battle, B=3)) == "d"


def test_it_leaves_a_sleeper_asleep():
    asleep = Effect("asleep", "defenceless", ends_on_damage=True)
    battle = fight("bAc", b={"effects": (asleep,), "conditions": frozenset({"defenceless"})})
    assert target(battle) == "c"


# Where it stands


def test_it_does_not_run_past_a_brute_for_a_better_target():
    battle = hurt(fight("#####\nA...c\n#.b.#", b=BRUTE, c={"speed": 0}), c=6)
    moves = [c for c in advice(battle).commands if isinstance(c, Move)]
    assert not any(battle.rules.plan_move(battle.known, move).free_attacks for move in moves)


@on_squares_and_hexes
def test_it_stops_where_the_enemy_cannot_strike_first(layout):
    battle = fight("A..~.....b", layout, house={"charge": False})
    assert feet_from(battle, "b", end(battle)) == 25
    assert "stays out of reach" in advice(battle).reason


def test_it_lets_difficult_ground_keep_the_enemy_off():
    battle = fight("A.....~~b", house={"charge": False})
    assert feet_from(battle, "b", end(battle)) < 25
    assert (
        battle.rules.plan_move(
            battle.rules.fresh_turn(battle.state, battle["b"]), Move(cells("H1 G1"))
        ).may_attack
        is False
    )


def test_it_meets_a_mob_behind_a_doorway():
    battle = fight(
        """
        ...#..b.
        ...#..c.
        .....A.d
        ...#..e.
        ...#..f.
        """,
        A={"attacks": ()},
    )
    assert end(battle).x < 3


def test_a_band_lets_the_enemy_come_through_the_passage_until_it_tires_of_waiting():
    battle = fight(
        """
        ....#########...d
        A...............e
        B...#########....
        """,
        house={"charge": False},
    )
    assert end(battle).x == 3
    assert "by the narrow way" in advice(battle).reason
    for _ in range(3 * 4):
        battle.play(EndTurn())
    assert end(battle).x > 3


def test_it_does_not_set_off_alone_down_another_way_than_its_bands():
    battle = fight(
        """
        ...BCD..............
        .##################.
        .##################.
        .##################e
        A...................
        """,
        e={"speed": 0, "hp": 200, "attacks": ()},
        house={"charge": False},
    )
    assert end(battle).x == 0


def test_an_archer_shoots_from_behind_cover():
    battle = fight("........b\nA........\n..3......", A=ARCHER, b=ARCHER)
    there = replace(battle["A"], at=end(battle))
    assert battle.rules.plan_attack(battle.state, battle["b"], there, 0).cover > Cover.NONE
    assert target(battle) == "b"


def test_an_engaged_archer_withdraws_no_further_than_is_safe():
    battle = fight(".....Ab", A=ARCHER, b={"speed": 5, **BRUTE})
    assert target(battle) == "b"
    assert end(battle) == parse_cell("D1")


def test_under_d20_an_engaged_archer_steps_back_before_it_shoots():
    battle = fight("...Ab", rules="d20", A=ARCHER)
    assert advice(battle).commands[:2] == (Move(cells("C1")), Strike(battle["b"].id))


def test_under_d20_one_who_cannot_fight_withdraws():
    battle = fight("." * 14 + "Ab", rules="d20", A={"attacks": ()}, b={"speed": 20, **BRUTE})
    assert advice(battle).commands[0] == SetGait("withdraw")


def test_it_covers_the_enemys_way_and_shoots_as_well():
    battle = fight("A............b", A=ARCHER)
    cover, strike = advice(battle).commands
    assert isinstance(cover, CoverArea) and strike == Strike(battle["b"].id)
    battle.play(cover)
    battle.roll(strike, 1)
    battle.play(EndTurn())
    assert battle.dare(computer_command(battle, "rookie")) == "A"


def test_it_charges_an_archer():
    assert isinstance(advice(fight("A........b", b=ARCHER)).commands[0], Charge)


def test_it_does_not_charge_through_a_fly_by_that_would_fell_it_before_it_struck():
    battle = fight("A........c\n#####b####", A={"hp": 4}, b=BRUTE | {"speed": 0}, c=ARCHER)
    assert deed(hurt(battle, c=3), Charge) is None


@under_both_rules
def test_it_opens_the_door_in_its_way(rules):
    assert advice(fight("A.+......b", rules=rules)).commands == (Move(cells("B1")), UseDoor(0))


def test_a_big_figure_goes_round_by_the_wide_way():
    battle = fight("A.#....b\n........\n..#.....\n..#.....\n........\n........", A=LARGE, b=ARCHER)
    assert end(battle).y >= 3


def test_it_gets_up():
    battle = fight("A.b", A={"conditions": frozenset({"prone"})})
    assert advice(battle).commands[0] == GetUp()


# Powers


@under_both_rules
def test_it_lays_a_burst_on_the_crowd_and_spares_its_friend(rules):
    battle = fight(".......cd.\nA.....Bef.\n..........", rules=rules, A={"powers": (BLAST,)})
    commands = advice(battle).commands
    for command in commands[:-1]:
        battle.play(command)
    assert battle.spell(battle.rules.plan_power(battle.state, commands[-1]).targets) == "cdef"


def test_it_heals_the_badly_hurt_and_keeps_the_use_for_a_scratch():
    battle = fight("A.B..............c", A={"powers": (HEAL,)})
    assert deed(hurt(battle, B=19), UsePower) is None
    assert deed(hurt(battle, B=2), UsePower) == UsePower(0, battle["B"].id)


# Objectives


def test_it_makes_for_the_ground_to_hold_and_not_for_the_enemy():
    battle = fight("......A...................b")
    assert end(battle).x > 6
    hill = Area("objective", "The hill", cells("A1 B1"))
    terrain = replace(battle.state.terrain, areas=(hill,))
    changed(battle, terrain=terrain, objective=Objective("hold-ground", 10))
    assert end(battle) in hill.cells
    assert advice(battle).reason == "A takes its stand on the hill."


def test_it_goes_for_the_leader_that_must_be_slain():
    battle = hurt(fight("bAc", c={"leader": True}), b=12)
    assert target(battle) == "b"
    assert target(changed(battle, objective=Objective("slay-the-leader", 20))) == "c"


def test_a_side_that_must_survive_does_not_go_looking_for_a_fight():
    battle = fight("....A...............b")
    assert end(changed(battle, objective=Objective("survive", 6, side="heroes"))).x <= 4


# Zones


def test_in_zones_it_goes_next_door_to_gang_up():
    battle = zone_fight({"Yard": "A", "Hall": "Bcd"})
    battle.engage("B", "d", then="A")
    assert target(battle) == "d"
    assert battle.state.terrain.grid.feet_between(end(battle), battle["A"].at) > 0


def test_in_zones_it_stays_in_the_melee_that_it_starts():
    battle = zone_fight({"Hall": "Abc"}, b=BRUTE, c=BRUTE)
    assert [type(command) for command in advice(battle).commands] != [Strike, Move]


def test_in_zones_it_crosses_the_inn_to_find_the_enemy():
    battle = zone_fight({"Road": "A", "Loft": "b"})
    battle.play(computer_command(battle, "veteran"))
    assert battle.zone("A") in ("Yard", "Hall")


# What it knows


@pytest.mark.parametrize("level", ["regular", "veteran"])
def test_a_hidden_figure_and_the_dice_to_come_change_nothing(level):
    plain = LEVELS[level](view_for(fight("A.......b\n.........", A={"attacks": (SWORD, BOW)})))
    battle = fight("A.......b\n..c......", A={"attacks": (SWORD, BOW)}, c=HIDDEN | BRUTE)
    assert LEVELS[level](view_for(changed(battle, seed=99, rolls=7))) == plain


@under_both_rules
@pytest.mark.parametrize(
    ("picture", "band", "cover"), [("A.b", 0, 0), ("A" + "." * 12 + "2b", 1, 2)]
)
def test_its_tables_hold_the_referees_odds(rules, picture, band, cover):
    battle = fight(picture, rules=rules, A=ARCHER, b={"effects": (Effect("warded", ac=3),)})
    table = odds_table_for(rules, battle.state.house)
    (volley,) = table.profile(battle["A"]).against(table.profile(battle["b"]))
    plan = battle.aim("b")
    assert plan.cover == cover
    assert volley.hit[band, cover] == plan.chance("hit")
    dealt = sum(damage * chance for damage, chance in plan.damage_chances())
    assert volley.damage[band, cover] == pytest.approx(dealt)


# Whole battles


def test_the_lull_counts_rounds_of_standing_about_until_blood_is_drawn():
    battle = fight("Ab")
    for _ in range(6):
        battle.play(EndTurn())
    assert view_for(battle).lull == 3
    battle.strike("b", 20, 8)
    assert view_for(battle).lull == 0


@under_both_rules
def test_two_careful_melee_bands_come_to_blows(rules):
    setup = fight("A...........c\nB...........d", rules=rules, turn=None, house={"charge": False})
    levels = {"heroes": "veteran", "orcs": "veteran"}
    assert play_out(Scenario("Stand-off", setup.state), 1, levels).state.outcome.how == "victory"


def test_a_plan_is_carried_on_unless_the_dice_change_things():
    for die, goes_on in ((1, True), (20, False)):
        battle = hurt(fight("..Ab\n...c", A=ARCHER, b={"speed": 5}, c={"speed": 5}), b=1)
        plan = advice(battle)._replace(commands=(Strike(battle["b"].id), Move(cells("B1"))))
        battle.roll(plan.commands[0], *([1] if die == 1 else [20, 3]))
        rest = carried_on(battle, plan)
        assert (rest and rest.commands) == (plan.commands[1:] if goes_on else None)


# Weighing another's turn


def test_its_own_turn_weighs_what_it_said():
    battle = hurt(fight("d.A.cB"), c=9)
    best = advice(battle)
    assert weigh(view_for(battle), best.commands).worth == pytest.approx(best.worth, abs=0.2)


def test_a_needless_fly_by_weighs_less_by_what_it_costs():
    seen = view_for(fight("A....\n.....\n..b..", b={"speed": 0}))
    safe, rash = (weigh(seen, [Move(cells(path))]) for path in ("B1 C1 D1 E1", "B1 C2 D1 E1"))
    assert "at the risk of a free attack" in rash.reason and "risk" not in safe.reason
    assert 1 < safe.worth - rash.worth < 2


def test_a_turn_begun_prone_is_weighed_from_getting_up():
    battle = fight("Ab", A={"conditions": frozenset({"prone"})})
    best = advice(battle)
    assert best.commands == (GetUp(), Strike(battle["b"].id))
    assert weigh(view_for(battle), best.commands).worth == pytest.approx(best.worth)
    assert weigh(view_for(battle), [GetUp()]).worth < best.worth - 1


def test_the_idle_turn_of_a_lone_stunned_figure_can_be_weighed():
    battle = fight("A....b", A={"conditions": frozenset({"stunned"})})
    assert weigh(view_for(battle), []).commands == ()


def test_a_turn_that_the_rules_refuse_has_no_weight():
    battle = fight("A....b")
    assert weigh(view_for(battle), [Strike(battle["b"].id)]) is None
