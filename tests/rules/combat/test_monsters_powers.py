"""Named saves, recharging, songs, auras, rays, riders and turning."""

import pytest
from msgspec.structs import replace

from game.battle.model import events as ev
from game.battle.model.dice import parse_dice
from game.battle.model.effects import Effect
from game.battle.model.powers import Power
from game.battle.model.stats import CALLED_ATTACKS
from game.rules.combat.power_odds import prospects
from game.rules.combat.powers import Improvise, UsePower
from game.rules.commands import EndTurn
from game.rules.gm.between_fights import StopFighting
from tests.battles import HIDDEN, SWORD, fight
from tests.rules.combat.test_hazards import FAIL, PASS, under_both
from tests.rules.combat.test_powers import POWERS, at, having, on, turns

ROW = "A . a b . . c"
D6, ONE, FOUR = parse_dice("1d6"), parse_dice("1"), parse_dice("4")
DART = Power("dart", range=60, damage=FOUR, save="will", dc=17)
SONG = Power(
    "song", kind="charm", area="burst", size=300, affects="enemies", save="will", once=True,
    sustained=True, effect=Effect("captivated", "captivated"),
)  # fmt: skip
STENCH = Power(
    "stench", area="burst", size=10, trigger="aura", save="fortitude", duration=ONE,
    effect=Effect("stunned", "stunned"),
)  # fmt: skip


def using(power, **more):
    return {"powers": (power,)} | more


def odds(battle, use):
    return prospects(battle.rules, battle.state, battle.rules.plan_power(battle.state, use))


@pytest.mark.parametrize(
    ("save", "changes", "attribute"),
    [
        ("fortitude", {"kind": "paralysis"}, "Str"), ("fortitude", {}, "Con"),
        ("reflex", {"kind": "poison"}, "Dex"), ("will", {"kind": "fear"}, "Cha"),
        ("will", {"spell": True}, "Int"), ("fortitude", {"kind": "petrification"}, "Wis"),
    ],
)  # fmt: skip
def test_a_named_save_has_its_dc_under_d20_and_goes_by_the_harm_under_siege(
    save, changes, attribute
):
    expected = {"d20": (save.title(), "DC 17"), "siege": (attribute, "Hard")}
    for rules, (name, difficulty) in expected.items():
        battle = fight(ROW, rules=rules, A=using(replace(DART, save=save, **changes), level=4))
        [check] = battle.rules.plan_power(battle.state, on(battle["a"])).saves
        assert (check.title, check.difficulty) == (f"{name} save against dart", difficulty)


@under_both
def test_a_power_recharges_in_the_rounds_that_are_rolled(rules):
    battle = fight("A . . a", rules=rules, A=using(replace(DART, recharge=D6)))
    battle.roll(on(battle["a"]), PASS, 2)
    assert battle.log[-1] == "A will have dart back in round 3"
    turns(battle, 2)
    assert battle.refusal(on(battle["a"])).reason == "A's dart is ready in 1 round."
    turns(battle, 2)
    assert not battle.rules.check(battle.state, on(battle["a"]))


@under_both
def test_a_free_power_leaves_the_turn_and_comes_once_a_round(rules):
    battle = fight("A a", rules=rules, A=using(replace(DART, free=True)))
    battle.roll(on(battle["a"]), PASS)
    assert battle.refusal(on(battle["a"])).name == "recharging"
    assert battle.strike("a", 1).result == "miss"


@under_both
def test_a_song_holds_those_who_fail_until_the_singer_falls(rules):
    battle = fight("A B . a b", rules=rules, A=using(SONG))
    battle.roll(UsePower(0), FAIL, PASS)
    assert battle["a"].effect("captivated").source == battle["A"].id
    assert battle.spell(battle.rules.plan_power(battle.state, UsePower(0)).targets) == "a"
    battle.roll(Improvise(Power("rock", damage=parse_dice("40")), target=battle["A"].id))
    assert not battle["a"].conditions


@pytest.mark.parametrize(
    ("limit", "caught"),
    [({"only": ("humanoid",)}, "a"), ({"only": ("living",)}, "ac"),
     ({"spares": ("giant",)}, "ab"), ({"up_to": "small"}, "a"), ({"save": "fortitude"}, "ac")],
)  # fmt: skip
def test_a_power_may_work_on_some_creatures_only(limit, caught):
    blast = replace(DART, range=0, area="burst", size=60, **limit)
    battle = fight(
        ROW, A=using(blast), a={"size": "small"}, b={"type": "undead"}, c={"type": "giant"}
    )
    assert battle.spell(o.figure.id for o in odds(battle, UsePower(0)) if not o.immune) == caught


@under_both
def test_an_aura_strikes_as_a_turn_starts_and_its_rounds_are_the_victims_own(rules):
    battle = fight("A . a . . . b", rules=rules, turn="b", a=using(STENCH))
    battle.roll(EndTurn(), FAIL)
    assert battle.acting == "a" and "A is too near to a" in battle.log
    assert battle.refusal(UsePower(0)).name == "no action"
    battle.roll(EndTurn())
    battle.roll(EndTurn(), PASS)
    assert battle.acting == "A"


@pytest.mark.parametrize(
    "changes",
    [{"A": {"conditions": frozenset({"blinded"})}}, {"A": {"immune": ("gaze",)}}, {"a": HIDDEN}],
)
def test_a_gaze_must_be_seen(changes):
    gazer = using(replace(STENCH, trigger="gaze"), **changes.get("a", {}))
    assert turns(fight("A . a", turn="a", **changes | {"a": gazer}), 1) == "A"


@under_both
def test_a_power_bursts_as_its_owner_falls_and_may_set_off_another(rules):
    bomb = using(Power("sparks", area="burst", size=5, trigger="death", damage=FOUR), hp=1)
    battle = fight("A a b c", rules=rules, a=bomb, b=bomb)
    battle.strike("a", 19, 4)
    assert [battle[letter].hp for letter in "Ac"] == [16, 16]


@under_both
def test_a_ray_must_hit_touch_ac(rules):
    ray = replace(POWERS["scorching-ray"], bonus=2)
    battle = fight(ROW, rules=rules, A=using(ray), a={"ac": 20, "touch_ac": 13})
    assert odds(battle, on(battle["a"]))[0].damage == pytest.approx(14 / 2)
    battle.roll(on(battle["a"]), 10)
    assert battle.log[-1] == "a is missed by scorching ray"
    battle.undo()
    battle.roll(on(battle["a"]), 11, 9)
    assert battle["a"].hp == 11


def test_a_caster_whose_player_keeps_the_sheet_aims_by_its_level():
    battle = fight(ROW, A=having("scorching-ray", level=7, attacks=CALLED_ATTACKS))
    assert battle.rules.plan_power(battle.state, on(battle["a"])).hurdles[0].check.bonus == 3


def test_each_rider_has_its_own_save_and_immunity():
    claws = replace(SWORD, power=replace(POWERS["venom"], also=POWERS["knock-down"]))
    battle = fight("A a", A={"attacks": (claws,)}, a={"immune": ("poison",)})
    battle.strike("a", 19, 1, FAIL)
    assert "a is immune to venom" in battle.log and battle["a"].conditions == {"prone"}


@pytest.mark.parametrize(
    ("save", "dice", "state"), [(PASS, (), "shaken"), (FAIL, (2,), "frightened")]
)
def test_a_part_may_hang_on_the_first_save(save, dice, state):
    battle = fight(ROW, rules="d20", A=having("cause-fear"))
    [foreseen] = odds(battle, on(battle["a"]))
    chances = {part.effect.name: chance for part, chance in foreseen.effects}
    assert chances == pytest.approx({"frightened": 1 - foreseen.saves, "shaken": foreseen.saves})
    battle.roll(on(battle["a"]), save, *dice)
    assert battle["a"].conditions == {state}


@under_both
def test_poison_strikes_again_ten_rounds_later_or_as_the_fight_ends(rules):
    dose = replace(DART, save="fortitude")
    battle = fight("A . . a", rules=rules, A=using(replace(dose, secondary=dose)))
    battle.roll(on(battle["a"]), PASS)
    turns(battle, 19)
    battle.roll(EndTurn(), FAIL)
    assert (battle.state.round, battle["a"].hp, battle.state.delayed) == (11, 16, ())
    battle.undo()
    battle.roll(StopFighting(), FAIL)
    assert battle["a"].hp == 16


def test_a_cure_burns_the_undead_and_its_opposite_mends_them():
    spells = having("cure-light-wounds", "inflict-light-wounds")
    battle = fight("A a", A=spells, a={"type": "undead"})
    battle.roll(on(battle["a"]), FAIL, 6)
    turns(battle, 2)
    assert battle["a"].hp == 13
    battle.roll(UsePower(1, battle["a"].id), PASS, 2)
    assert battle["a"].hp == 16


def test_a_power_may_feed_its_user():
    battle = fight(ROW, A=using(replace(DART, feeds=5)))
    battle.roll(Improvise(Power("rock", damage=FOUR), target=battle["A"].id))
    battle.roll(on(battle["a"]), FAIL)
    assert battle["A"].hp == 21


def undead(level, **traits):
    return {"type": "undead", "level": level, "traits": traits}


def test_turning_under_d20_goes_by_the_table_and_spends_hit_dice_on_the_nearest():
    battle = fight(
        "A . a b c d e", rules="d20", A=having("turn-undead", level=4),
        a=undead(2), b=undead(3, turn_resistance="2"), c=undead(4), d=undead(4),
    )  # fmt: skip
    a, b, *_, e = odds(battle, UsePower(0))
    assert (a.falls, b.falls, e.immune) == (pytest.approx(17 / 20), 0, True)
    assert b.touched == pytest.approx(8 / 20 * 35 / 36)
    battle.roll(UsePower(0), 12, 5)
    assert battle["a"].status == "dead"
    assert [bool(battle[letter].effect("turned")) for letter in "bcde"] == [0, 1, 0, 0]


def test_turning_under_siege_is_a_wis_check_that_turns_a_number_of_them():
    cleric = having("turn-undead", level=6, primes=("wis",))
    battle = fight("A . a b c", A=cleric, a=undead(1), b=undead(6), c=undead(6))
    battle.roll(UsePower(0), 8, 12)
    assert battle["a"].status == "dead" and not battle["b"].effects
    battle.undo()
    events = battle.roll(UsePower(0), 9, 2)
    assert battle["b"].conditions == {"frightened"}
    assert ev.Unaffected(battle["c"].id, "turn undead", "unmoved") in events


def test_fog_catches_no_one():
    battle = fight(ROW, A=having("fog-cloud"))
    assert battle.rules.plan_power(battle.state, at("C1")).targets == ()
