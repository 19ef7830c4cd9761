"""Points of the 3.5 rules that a simpler reading gets wrong."""

import pytest
from msgspec.structs import replace

from game.battle.model.dice import parse_dice
from game.battle.model.effects import Effect
from game.battle.model.events import Checked
from game.battle.model.house_rules import HouseRules
from game.battle.model.powers import Power
from game.battle.model.stats import D20Stats
from game.board.templates import CORNERS
from game.board.terrain import Barrier
from game.files.units.armoury import bundled_armoury
from game.rules.combat.effects import LayEffect
from game.rules.combat.powers import UsePower
from game.rules.commands import Charge, EndTurn, GetUp, Move, RollInitiative, Strike
from game.rules.d20.actions import DropProne, TotalDefence
from game.rules.d20.movement import SetGait
from game.rules.d20.readying import Ready
from game.rules.d20.weapons import Load
from game.rules.gm.between_fights import StopFighting
from game.rules.gm.overrides import Overrule
from game.rules.spaces.registry import space_of
from game.warbands.making import usual_recipe, work_out
from tests.battles import ARCHER, BOW, PIKE, SWORD, cells
from tests.d20_battles import FIRE, PRONE, fight, modifiers, pass_to, veteran

ASLEEP = {"conditions": frozenset({"defenceless"})}
PIKEMAN = {"attacks": (PIKE,)}
FENCE = Barrier("cover", ((256, 0), (256, 256)))
BALL = replace(FIRE, area="burst", size=20, range=200)


def made(gear, level=1, **abilities):
    """A warrior's stat block, as changes for `fight`."""
    armoury = bundled_armoury()
    recipe = usual_recipe(armoury, "warrior", level)
    recipe = replace(recipe, gear=gear, abilities=recipe.abilities | abilities)
    stats = work_out(recipe, armoury, "d20", HouseRules())
    return {key: getattr(stats, key) for key in stats.__struct_fields__ if key != "name"}


def hired(name):
    stats = bundled_armoury().catalogues["d20"].units[name]
    return {key: getattr(stats, key) for key in stats.__struct_fields__ if key != "name"}


def surprising(picture, **changes):
    battle = fight(picture, turn=None, surprised="orcs", **changes)
    battle.roll(RollInitiative(), 20, 1)
    return battle


def test_the_surprise_round_has_room_for_one_action():
    battle = surprising("A a", A=veteran(11))
    battle.strike("a", 1)
    assert "surprise round" in battle.refusal(Strike(battle["a"].id)).reason
    pass_to(battle, "A")
    assert [battle.strike("a", 1).plan.bonus for _ in range(3)] == [3, -2, -7]


def test_in_the_surprise_round_a_charge_or_a_withdrawal_goes_half_as_far_and_no_one_runs():
    battle = surprising("A . . . . . . a . b")
    assert battle.refusal(SetGait("run")).name == "acted"
    assert battle.refusal(Charge(battle["b"].id)).name in ("wrong distance", "no run")
    assert battle.rules.charge_terms(battle.state).most == 30
    battle.roll(SetGait("withdraw"))
    assert battle.rules.allowance(battle.state).full == 30
    battle.roll(SetGait(None))
    battle.roll(Charge(battle["a"].id), 1)


def test_only_the_dex_that_armour_lets_in_is_lost():
    battle = surprising("A a", a=made(("longsword", "plate-armour"), 5, dex=18))
    assert (battle["a"].stats.ac, battle.aim("a").ac) == (19, 18)
    battle.roll(LayEffect(battle["a"].id, Effect("asleep", "defenceless")))
    assert battle.aim("a").ac == 13


OPEN = "\n".join(["A " + ". " * 11 + "a", *[". " * 13] * 12])


@pytest.mark.parametrize(("feet", "squares"), [(5, 4), (10, 12), (20, 44)])
def test_a_burst_spreads_from_a_crossing(feet, squares):
    battle = fight(OPEN, A={"powers": (replace(BALL, size=feet),)})
    areas = set()
    for cell, corner in zip(cells("G7 F7 G6 F6"), CORNERS, strict=True):
        plan = battle.rules.plan_power(battle.state, UsePower(0, aim=cell, corner=corner))
        areas.add(space_of(battle.state).area(plan.template))
    assert [len(area) for area in areas] == [squares]


def test_a_burst_on_a_wall_stays_on_the_side_that_it_was_aimed_at():
    wall = Barrier("wall", ((512, 0), (512, 512)))
    battle = fight("A . a\n. . .", barriers=(wall,), A={"powers": (BALL,)})
    plan = battle.rules.plan_power(battle.state, UsePower(0, aim=cells("B1")[0], corner=(1, 1)))
    assert space_of(battle.state).area(plan.template) == set(cells("A1 B1 A2 B2"))


def test_a_burst_round_a_big_figure_spreads_from_all_of_it():
    dread = Power("dread", area="burst", size=5, affects="enemies", damage=parse_dice("1"))
    battle = fight("a A . b\n. . . .", A={"size": "large", "powers": (dread,)})
    assert battle.spell(battle.rules.plan_power(battle.state, UsePower(0)).targets) == "ab"


def test_a_reach_weapon_cannot_strike_next_to_it_but_a_long_arm_can():
    assert fight("A a", A=made(("long-spear",))).aim("a").name == "too close"
    assert fight("A . a", A=made(("long-spear",))).aim("a").feet == 10
    assert fight("A . a\n. . .", A=hired("ogre")).aim("a").feet == 5
    assert fight("A . a\n. . .", A=hired("centaur")).aim("a", 1).name == "too close"
    for attack in (replace(PIKE, natural=True), replace(PIKE, reach_weapon=False)):
        assert fight("A a", A={"attacks": (attack,)}).aim("a").feet == 5


def test_a_reach_weapon_threatens_and_flanks_only_where_it_strikes():
    assert fight("a A . .", a=PIKEMAN).dare(Move(cells("C1 D1"))) == "a"
    assert fight("a A\n. .", a=PIKEMAN).dare(Move(cells("B2 A2"))) == ""
    assert "flanking" not in modifiers(fight("A a B", B=PIKEMAN).aim("a"))
    assert modifiers(fight("A a . B", B=PIKEMAN).aim("a"))["flanking"] == 2


def test_a_reach_of_15_ft_does_not_take_in_a_corner_20_ft_off():
    tongue = {"attacks": (replace(PIKE, reach=15, natural=True),)}
    assert fight("A . . .\n. . . .\n. . . .\n. . . a", A=tongue).aim("a").name == "out of reach"
    assert fight("A . .\n. . .\n. . a", A=PIKEMAN).aim("a").feet == 15


def test_a_figure_gives_cover_from_a_reach_attack_and_so_from_its_opportunity():
    assert fight("A B a", A=PIKEMAN).aim("a").ac == 18
    assert fight("a b A . .", a=PIKEMAN, b={"attacks": ()}).dare(Move(cells("D1 E1"))) == ""


def test_a_shot_is_into_melee_only_if_the_ally_is_less_than_10_ft_from_the_target():
    picture = "B . a .\n. . . .\n. . . .\n. . A ."
    ogre = {"size": "large", "attacks": (PIKE,)}
    assert modifiers(fight(picture, A=ARCHER, a=ogre).aim("a")) == {}
    beside = picture.replace("B .", ". B")
    assert modifiers(fight(beside, A=ARCHER, a=ogre).aim("a")) == {"shooting into melee": -4}
    assert modifiers(fight(beside, A=ARCHER, a=ogre, B=ASLEEP).aim("a")) == {}


@pytest.mark.parametrize("layout", ["square", "pointy-odd"])
@pytest.mark.parametrize(
    ("picture", "ac"),
    [
        ("A . . 2 . . . . . . . . . . . . . . a", 14),
        ("A . . . . . . . . . . 2 . . . . . . a", 14),
        ("A . . . . . . . . . . . 2 . . . . . a", 18),
        ("A . 2 . . . a", 14),
        ("A . . 2 . . a", 18),
        ("A 2 a", 18),
    ],
)
def test_a_low_obstacle_shelters_within_30_ft_but_not_from_one_nearer_to_it(picture, ac, layout):
    assert fight(picture, layout, A=ARCHER).aim("a").ac == ac


def test_a_low_obstacle_shelters_in_melee_too():
    assert fight("A a", barriers=(FENCE,)).aim("a").ac == 18
    assert fight("A 2 a", A=PIKEMAN).aim("a").ac == 18


def test_cover_adds_to_a_reflex_save_and_the_helpless_have_no_dex():
    nimble = {"abilities": {"dex": 18}, "d20": D20Stats(0, 0, 8, 0)}
    bolt = {"powers": (replace(FIRE, area="line", size=60, range=0),)}

    def bonus(picture, **changes):
        battle = fight(picture, A=bolt, a=nimble | changes)
        plan = battle.rules.plan_power(battle.state, UsePower(0, aim=battle["a"].at))
        return plan.saves[-1].bonus

    assert bonus("A . . . 2 a") == 10
    assert bonus("A . . . 2 a", **ASLEEP) == 1
    assert bonus("A . . . B a") == 8
    assert bonus("A . . . . a", status="dying", hp=5) == -1


CROSSBOWMAN = made(("heavy-crossbow", "light-crossbow", "sling", "plate-armour"), 11, str=16)
HEAVY, LIGHT, SLING, FISTS = range(4)


def test_a_heavy_crossbow_shoots_once_and_takes_a_full_round_to_load():
    battle = fight("A . . . a", A=CROSSBOWMAN)
    battle.strike("a", 1, attack=HEAVY)
    assert battle.rules.attacks_left(battle.state) == []
    assert battle.refusal(Load(HEAVY)).name == "acted"
    pass_to(battle, "A")
    for shot in (Strike(battle["a"].id, HEAVY), Ready("sight", HEAVY)):
        assert battle.refusal(shot).reason == "The heavy crossbow must be loaded first."
    battle.roll(Load(HEAVY))
    assert (battle.log[-1], battle.rules.attacks_left(battle.state)) == (
        "A loads the heavy crossbow", [],
    )  # fmt: skip
    pass_to(battle, "A")
    assert battle.strike("a", 1, attack=HEAVY).result == "miss"


@pytest.mark.parametrize("weapon", [LIGHT, SLING])
def test_a_light_crossbow_or_a_sling_is_loaded_as_a_move_action_that_provokes(weapon):
    battle = fight("A . a", A=CROSSBOWMAN)
    battle.strike("a", 1, attack=weapon)
    pass_to(battle, "a")
    battle.walk("B1")
    pass_to(battle, "A")
    assert battle.dare(Load(weapon)) == "a"
    assert battle.strike("a", 1, attack=weapon).result == "miss"


def test_a_sling_adds_strength_and_a_bow_only_takes_it_away():
    assert (
        CROSSBOWMAN["attacks"][SLING].damage.bonus - CROSSBOWMAN["attacks"][LIGHT].damage.bonus == 3
    )
    weak = made(("longbow", "light-crossbow"), str=8)["attacks"]
    assert [str(attack.damage) for attack in weak[:2]] == ["1d8-1", "1d8"]


def test_a_run_in_heavy_armour_is_three_times_its_speed():
    battle = fight("A . . . a", A=CROSSBOWMAN)
    battle.roll(SetGait("run"))
    assert battle.rules.allowance(battle.state).full == 60


def test_only_a_crossbow_is_shot_lying_down():
    battle = fight("A . . a", A={"attacks": (BOW, replace(BOW, name="crossbow"))})
    battle.roll(DropProne())
    assert battle.refusal(Strike(battle["a"].id, 0)).name == "prone"
    assert modifiers(battle.strike("a", 1, attack=1).plan) == {}


def test_a_prone_figure_crawls_5_ft_as_a_move_action_that_provokes():
    battle = fight("a A . . .", A=PRONE)
    assert battle.refusal("C1 D1").name == "prone"
    assert (battle.walk("C1"), battle.log[-1]) == ("a", "A crawls to C1")
    battle.roll(GetUp())
    assert battle.rules.allowance(battle.state).full == 0


def test_bare_hands_threaten_no_one_and_provoke_an_armed_target():
    archer = made(("longbow",))
    assert fight("a A . .", a=archer).dare(Move(cells("C1 D1"))) == ""
    assert "flanking" not in modifiers(fight("A a B", B=archer).aim("a"))
    battle = fight("b A a", A=archer)
    blows = battle.rules.plan_move(battle.state, Strike(battle["a"].id, 1)).free_attacks
    assert battle.spell(blow.plan.attacker for blow in blows) == "a"


@pytest.mark.parametrize("unit", ["stone-golem", "skeleton", "fire-elemental"])
def test_no_critical_hit_is_scored_on_what_has_no_vitals(unit):
    battle = fight("A a .\n. . .", a=hired(unit))
    blow = battle.strike("a", 20, 1)
    assert (blow.result, blow.confirmation, blow.plan.critical_chance) == ("hit", None, 0)


def test_an_elemental_cannot_be_flanked():
    assert "flanking" not in modifiers(fight("A a B", a={"type": "elemental"}).aim("a"))


@pytest.mark.parametrize("kind", ["undead", "construct"])
def test_the_unliving_are_destroyed_at_0(kind):
    battle = fight("A a b", a={"type": kind, "hp": 4})
    assert battle.rules.hit_points_to_fall(battle.state, battle["a"]) == 4
    battle.strike("a", 15, 4)
    assert battle["a"].status == "dead"


def test_a_breath_provokes_no_one_but_a_spell_does():
    powers = (FIRE, replace(FIRE, name="acid breath"), replace(FIRE, provokes=False))
    battle = fight("A a", A={"powers": powers})
    plans = (battle.rules.plan_move(battle.state, UsePower(n, 1)) for n in range(3))
    assert [len(plan.free_attacks) for plan in plans] == [1, 0, 0]


def test_a_charge_needs_sight_of_its_target_from_the_start():
    picture = ". . . . . .\nA . . . # a\n. . . . . ."
    assert fight(picture).refusal(Charge(1)).name == "no sight"


def test_total_defence_is_lost_with_the_dex_bonus():
    battle = fight("A a")
    battle.roll(TotalDefence())
    assert battle.aim("A", by="a").ac == 18
    battle.roll(LayEffect(battle["A"].id, Effect("reeling", "stunned")))
    assert battle.aim("A", by="a").ac == 12


@pytest.mark.parametrize(
    ("command", "dice", "hp"),
    [(TotalDefence(), (), -1), (Charge(2), (1,), -1), (Move(cells("B1 C1")), (), 0)],
)
def test_any_standard_action_strains_the_disabled(command, dice, hp):
    battle = fight("A . . a . B")
    battle.roll(Overrule(replace(battle["A"], hp=0)))
    battle.roll(command, *dice)
    assert battle["A"].hp == hp


MAUL = {"attacks": (replace(SWORD, bonus=20, damage=parse_dice("50")),)}


@pytest.mark.parametrize(("save", "status"), [(14, "dead"), (15, "standing")])
def test_massive_damage_calls_for_a_fortitude_save(save, status):
    battle = fight("A a b", A=MAUL, a={"hp": 500})
    assert battle.aim("a").chance_to_drop(501) == pytest.approx(0.95 * 0.7)
    events = battle.roll(Strike(battle["a"].id), 10, save)
    assert next(e for e in events if isinstance(e, Checked)).plan.difficulty == "DC 15"
    assert battle["a"].status == status


def test_49_damage_is_not_massive_and_nor_is_any_to_the_undead():
    lighter = {"attacks": (replace(SWORD, bonus=20, damage=parse_dice("49")),)}
    assert fight("A a", A=lighter, a={"hp": 500}).strike("a", 10).damage == 49
    assert fight("A a", A=MAUL, a={"hp": 500, "type": "undead"}).strike("a", 10).damage == 50


def test_the_tiny_neither_flank_nor_threaten():
    tiny = {"size": "tiny"}
    assert "flanking" not in modifiers(fight("A a B", B=tiny).aim("a"))
    assert fight("a A . .", a=tiny).dare(Move(cells("C1 D1"))) == ""


def test_a_speed_of_5_ft_has_no_safe_step():
    assert fight("a A .", A={"speed": 5}).walk("C1") == "a"
    assert fight("a A .", A={"speed": 10}).walk("C1") == ""


def test_a_diagonal_may_pass_a_pit_but_not_a_wall():
    picture = "A {} .\n. . a"
    assert fight(picture.format("_")).preview("B2").feet == 5
    assert fight(picture.format("#")).refusal("B2").name == "barred"


def test_a_diagonal_may_graze_a_drawn_pit_but_not_cross_a_railing():
    pit = Barrier("impassable", ((256, 0), (512, 0), (512, 256), (256, 256), (256, 0)), solid=True)
    railing = Barrier("impassable", ((256, 0), (256, 256), (256, 512)))
    assert fight("A . .\n. . a", barriers=(pit,)).preview("B2").feet == 5
    assert fight("A . .\n. . a", barriers=(railing,)).refusal("B2").name == "barred"


def test_a_big_figure_pays_for_the_worst_ground_that_it_occupies():
    battle = fight("A ~ . . . . a\n. ~ . . . . .", A={"size": "large"})
    assert [battle.preview(path).feet for path in ("B1", "B1 C1")] == [10, 15]


def test_ending_a_turn_does_not_load_a_crossbow_but_ending_the_fight_does():
    battle = fight("A . . . a", A=CROSSBOWMAN)
    battle.strike("a", 1, attack=HEAVY)
    battle.roll(EndTurn())
    assert battle["A"].poise.unloaded == {"heavy crossbow"}
    battle.roll(StopFighting())
    assert not battle["A"].poise.unloaded


def test_a_long_reach_charges_on_a_slant_to_where_it_can_strike():
    picture = "\n".join(["A . . . . . .", *[". . . . . . ."] * 5, ". . . . . . a"])
    battle = fight(picture, A={"attacks": (replace(SWORD, name="tentacle", reach=15),)})
    run, _ = battle.rules.plan_charge(battle.state, battle["a"].id, 0)
    assert battle.state.terrain.grid.feet_between(run.path[-1], battle["a"].at) == 15


def test_a_long_limb_strikes_next_to_its_owner_and_has_no_extra_attacks():
    limb = replace(SWORD, name="Tentacles", reach=10)
    battle = fight("A a", A={"attacks": (limb,)} | veteran(11))
    battle.strike("a", 1)
    assert not battle.rules.attacks_left(battle.state)


def test_a_tiny_figure_with_a_reach_weapon_strikes_the_next_cell():
    battle = fight("A a", A={"size": "tiny", "attacks": (replace(SWORD, reach_weapon=True),)})
    assert battle.strike("a", 1).result == "miss"


@pytest.mark.parametrize(("die", "kept"), [(10, False), (11, True)])
def test_a_caster_who_is_hurt_must_concentrate(die, kept):
    spell = Power("bolt", range=60, damage=parse_dice("3"), uses=1)
    blade = replace(SWORD, damage=parse_dice("5"))
    battle = fight("A a", A={"powers": (spell,), "level": 1}, a={"attacks": (blade,)})
    battle.roll(UsePower(0, battle["a"].id), 18, die)
    [check] = [e.plan for e in battle.records[-1].events if isinstance(e, Checked)]
    assert (check.needs, check.bonus) == (15, 4)
    assert (battle["a"].hp, battle["A"].used) == (17 if kept else 20, ("bolt",))


def test_a_tiny_figure_with_only_a_step_left_is_not_offered_an_enemys_cell():
    battle = fight(". A a", A={"size": "tiny"})
    battle.roll(DropProne())
    battle.roll(GetUp(), 1)
    battle.roll(TotalDefence())
    assert list(battle.rules.safest_paths(battle.state)) == list(cells("A1"))


def test_the_safest_path_keeps_out_of_a_readied_reach():
    battle = fight(". . . . .\nA . . . .\n. . a . .", turn="a")
    battle.roll(Ready("reach", 0))
    pass_to(battle, "A")
    battle.roll(Overrule(replace(battle["a"], poise=replace(battle["a"].poise, struck=True))))
    path = battle.rules.safest_paths(battle.state)[cells("E2")[0]]
    assert not battle.rules.plan_move(battle.state, Move(path)).free_attacks
