"""Hit points and saves."""

import pytest
from msgspec.structs import replace

from game.battle.model import events as ev
from game.battle.model.dice import parse_dice
from game.battle.model.powers import Power
from game.rules.combat.powers import UsePower
from game.rules.commands import Charge, EndTurn
from game.rules.d20.movement import SetGait
from game.rules.d20.saves import CallSave
from game.rules.gm.overrides import Overrule
from tests.battles import SWORD, on_squares_and_hexes
from tests.d20_battles import FIRE, fight, veteran

CURE = Power("cure", range=5, healing=parse_dice("1d8"))


def at(hp, picture="A b c", layout="square", **changes):
    battle = fight(picture, layout, **changes)
    battle.roll(Overrule(replace(battle["b"], hp=hp)))
    return battle


@on_squares_and_hexes
@pytest.mark.parametrize("cr", [None, "1"])
@pytest.mark.parametrize(
    ("damage", "status", "disabled"),
    [
        (4, "standing", False),
        (5, "standing", True),
        (6, "dying", False),
        (14, "dying", False),
        (15, "dead", False),
    ],
)
def test_zero_is_disabled_below_it_dying_and_minus_ten_dead(layout, cr, damage, status, disabled):
    club = replace(SWORD, damage=parse_dice(str(damage)))
    battle = fight("A b c", layout, A={"attacks": (club,)}, b={"hp": 5, "cr": cr})
    battle.strike("b", 15)
    assert (battle["b"].status, battle["b"].poise.disabled) == (status, disabled)
    assert ("b is disabled" in battle.log) == disabled


def test_the_disabled_have_one_action_at_half_speed():
    battle = at(0, "A . . . . b c")
    battle.roll(EndTurn())
    allowance = battle.rules.allowance(battle.state)
    assert (allowance.full, allowance.with_attack) == (15, 5)
    assert (
        battle.refusal(SetGait("run")).reason
        == "b is disabled: one move or standard action, and no more."
    )
    assert battle.refusal(Charge(0)).reason == "A charge runs 10 to 15 ft, and this would be 20 ft."


def test_an_attack_by_the_disabled_leaves_it_dying_but_healing_itself_does_not():
    battle = at(0)
    battle.roll(EndTurn())
    battle.strike("A", 1)
    assert (battle["b"].hp, battle["b"].status, battle.acting) == (-1, "dying", "c")
    battle = at(0, b={"powers": (CURE,)})
    battle.roll(EndTurn())
    battle.roll(UsePower(0), 1, 3)
    assert (battle["b"].hp, battle["b"].poise.disabled) == (3, False)


@on_squares_and_hexes
def test_one_roll_in_ten_stabilises_the_dying_and_the_rest_lose_a_hit_point(layout):
    after = []
    for face in range(1, 11):
        battle = at(-3, layout=layout)
        battle.roll(EndTurn(), face)
        after.append((battle["b"].hp, battle["b"].status))
    assert after == [(-4, "dying")] * 9 + [(-3, "unconscious")]
    for _ in range(3):
        battle.roll(EndTurn())
    assert battle["b"].hp == -3


def test_the_dying_bleed_to_death_unless_healed():
    battle = at(-9)
    battle.roll(EndTurn(), 9)
    assert battle["b"].status == "dead"
    battle = at(-9, "A . b c", turn="c", c={"powers": (CURE,)})
    battle.roll(UsePower(0, 1), 2)
    assert (battle["b"].hp, battle["b"].status) == (-7, "unconscious")


@on_squares_and_hexes
@pytest.mark.parametrize(("save", "least"), [("Fortitude", 10), ("Reflex", 13), ("Will", 16)])
def test_a_save_is_d20_plus_its_bonus_against_the_dc(layout, save, least):
    battle = fight("A b", layout, A=veteran(1))
    made = [battle.roll(CallSave((0,), save, 15), face)[-1].success for face in (least - 1, least)]
    assert made == [False, True]
    assert battle.log[-1] == f"A makes a {save} save: 15 against DC 15"


def test_a_natural_1_fails_a_save_and_a_natural_20_makes_it():
    battle = fight("A b", A=veteran(1))
    assert not battle.roll(CallSave((0,), "Fortitude", 2), 1)[-1].success
    assert battle.roll(CallSave((0,), "Will", 40), 20)[-1].success


@pytest.mark.parametrize(
    "call", [CallSave((), "Will", 10), CallSave((7,), "Will", 10), CallSave((0,), "Will", 0)]
)
def test_a_save_needs_someone_to_make_it_and_a_dc(call):
    assert fight("A b").refusal(call).name in ("no figure", "no DC")


@pytest.mark.parametrize(
    ("attribute", "save", "chance"),
    [
        ("str", "Fortitude", 0.55),
        ("con", "Fortitude", 0.55),
        ("dex", "Reflex", 0.4),
        ("int", "Will", 0.25),
        ("wis", "Will", 0.25),
        ("cha", "Will", 0.25),
    ],
)
def test_a_powers_dc_is_ten_half_the_level_and_the_best_mental_modifier(attribute, save, chance):
    mage = {"powers": (replace(FIRE, save=attribute),), "level": 5, "abilities": {"int": 17}}
    battle = fight("A . b", A=mage, b=veteran(1))
    [plan] = battle.rules.plan_power(battle.state, UsePower(0, 1)).saves
    assert (plan.title, plan.difficulty, plan.chance) == (
        f"{save} save against fire",
        "DC 15",
        chance,
    )
    events = battle.roll(UsePower(0, 1), 20, 7)
    assert [event.damage for event in events if isinstance(event, ev.Hurt)] == [3]
    assert battle.rules.attacks_left(battle.state) == []
