import pytest
from msgspec.structs import replace

from game.battle.model.dice import parse_dice
from game.battle.model.events import InitiativeRolled
from game.battle.model.powers import Power
from game.rules.combat.power_uses import uses_left
from game.rules.commands import RollInitiative
from game.rules.gm.between_fights import Rest, StopFighting
from game.rules.gm.overrides import Overrule
from tests.battles import fight

SPELL = Power("cure", healing=parse_dice("1d8"), uses=1)
POWERS = SPELL, replace(SPELL, name="Potion of healing"), replace(SPELL, name="x", consumable=True)
SPENT = {"powers": POWERS, "used": tuple(power.name for power in POWERS)}
GOBLIN = {"cr": "1/3"}


def left(battle):
    return [uses_left(battle["A"], power) for power in POWERS]


@pytest.mark.parametrize("rules", ["siege", "d20"])
def test_only_a_rest_brings_back_a_spell_and_nothing_a_potion(rules):
    battle = fight("A . a", rules=rules, A=SPENT)
    assert battle.refusal(Rest()).name == "fighting"
    battle.roll(StopFighting())
    assert left(battle) == [0, 0, 0]
    battle.roll(Rest())
    assert left(battle) == [1, 0, 0]
    assert battle.refusal(Rest()).name == "no change"


def test_the_monsters_that_fell_in_one_fight_take_no_part_in_the_next():
    house = {"initiative": "per-figure"}
    battle = fight("A B a b c", rules="d20", house=house, a=GOBLIN, b=GOBLIN, c=GOBLIN)
    battle.roll(Overrule(replace(battle["B"], hp=-1)))
    battle.roll(Overrule(replace(battle["a"], hp=-3)))
    battle.roll(Overrule(replace(battle["b"], hp=-3, stable=True)))
    battle.roll(StopFighting())
    assert [battle[each].status for each in "Bab"] == ["dying", "dead", "unconscious"]
    battle.play(RollInitiative())
    rolls = (e.figure for e in battle.records[-1].events if isinstance(e, InitiativeRolled))
    assert battle.spell(rolls) == "ABc"
    assert sorted(battle.spell(slot.figure for slot in battle.state.order)) == list("ABc")


def test_a_dying_foe_dies_though_it_is_no_monster_and_the_partys_own_monster_does_not():
    battle = fight("A B a b", rules="d20", A=SPENT, B=GOBLIN)
    for each in "Ba":
        battle.roll(Overrule(replace(battle[each], hp=-2)))
    battle.roll(StopFighting())
    assert [battle[each].status for each in "Ba"] == ["dying", "dead"]
    assert battle.refusal(Rest()).name == "dying"
