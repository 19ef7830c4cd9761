import pytest

from game.battle.model.effects import Effect
from game.battle.model.powers import Power
from game.rules.combat.effects import LayEffect
from game.rules.combat.powers import UsePower
from tests.battles import ARCHER, fight
from tests.brawls import turn_of, under_both

PICTURE = "A . B . C\n. . . . .\n. . a . b"
CIRCLE = {"traits": {"magic_circle": "evil, 10 ft"}}
CHARMED = Effect("charmed", "charmed")
HEX = Power("hex", range=60, save="cha", dc=12, effect=Effect("hexed", attack=-1))
POWERS = ARCHER | {"powers": (HEX, Power("lure", range=60, save="cha", effect=CHARMED))}
EVIL = POWERS | {"traits": {"subtypes": "evil"}}


@under_both
def test_those_within_it_are_guarded_against_that_alignment(rules):
    battle = fight(PICTURE, rules=rules, turn="a", A=CIRCLE, a=EVIL, b=POWERS)
    assert [battle.aim(each).ac for each in "ABC"] == [16, 16, 14]
    assert battle.aim("B", by="b").ac == 14
    [inside], [outside] = (
        battle.rules.plan_power(battle.state, UsePower(0, key)).saves for key in (1, 2)
    )
    assert inside.chance == pytest.approx(outside.chance + 0.1)
    assert inside.title.endswith("(+2 magic circle)")


@under_both
def test_it_keeps_out_and_lifts_anyones_charm(rules):
    battle = fight(PICTURE, rules=rules, turn="b", A=CIRCLE, b=POWERS)
    immune = [battle.rules.plan_power(battle.state, UsePower(1, key)).immune for key in (1, 2)]
    assert immune == [(1,), ()]
    for key in (1, 2):
        battle.play(LayEffect(key, CHARMED))
    turn_of(battle, "C")
    assert [bool(battle[each].conditions) for each in "BC"] == [False, True]


def test_a_hidden_owner_is_not_betrayed_by_it():
    battle = fight(PICTURE, turn="a", A=CIRCLE | {"hidden": True}, a=EVIL)
    assert battle.aim("B").ac == 14
