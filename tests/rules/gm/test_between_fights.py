import pytest
from msgspec.structs import replace

from game.battle.model.dice import parse_dice
from game.battle.model.events import InitiativeRolled
from game.battle.model.powers import Power
from game.files.units.armoury import bundled_armoury
from game.rules.combat.power_uses import uses_left
from game.rules.commands import RollInitiative
from game.rules.gm.awards import Award, earned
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
    battle.roll(Rest("hour"))
    assert left(battle) == [0, 0, 0]
    battle.roll(Rest())
    assert left(battle) == [1, 0, 0]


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


@pytest.mark.parametrize(
    ("rules", "length", "hp", "minutes"),
    [
        ("siege", "pause", [5, 0], 10),
        ("siege", "hour", [5, 1], 60),
        ("siege", "short", [15, 11], 120),
        ("siege", "night", [6, 2], 480),
        ("d20", "night", [8, 2], 480),
        ("siege", "full", [20, 20], 480 + 18 * 1440),
    ],
)
def test_a_rest_mends_the_party_alone_and_takes_time(rules, length, hp, minutes):
    fallen = {"hp": 20, "status": "unconscious"}
    battle = fight("A B a", rules=rules, turn=None, A={"level": 3}, B=fallen)
    for letter, left in zip("ABa", (5, 0, 5), strict=True):
        battle.roll(Overrule(replace(battle[letter], hp=left)))
    battle.roll(Rest(length))
    assert [battle[each].hp for each in "ABa"] == [*hp, 5]
    assert battle["B"].is_standing == (length != "pause")
    assert battle.state.minutes == minutes


def test_a_troll_that_is_left_knocked_out_is_up_in_ten_minutes():
    battle = fight("A . a", turn=None, a={"cr": "5", "traits": {"regeneration": "5/fire"}})
    battle.roll(Overrule(replace(battle["a"], hp=-40)))
    assert battle["a"].status == "unconscious"
    battle.roll(Rest("pause"))
    assert (battle["a"].status, battle["a"].hp) == ("standing", 20)


def test_a_party_that_has_fallen_wins_nothing():
    battle = fight("A a b", a=GOBLIN)
    for letter, status in (("a", "dead"), ("A", "unconscious")):
        battle.roll(Overrule(replace(battle[letter], status=status)))
    battle.roll(StopFighting())
    assert (battle.state.experience, battle.state.gold) == (0, 0)


def test_what_is_overcome_is_paid_for_once_and_the_gm_may_adjust_it():
    wolf = {"cr": "1", "type": "animal"}
    battle = fight("A B a b c d", a=GOBLIN, b=wolf, c={"cr": "2"})
    for letter, status in zip("abc", ("dead", "dead", "fled"), strict=True):
        battle.roll(Overrule(replace(battle[letter], status=status)))
    for _ in range(2):
        battle.roll(StopFighting())
        assert (battle.state.experience, battle.state.gold) == (500, 33)
        battle.play(RollInitiative())
    assert battle.state.minutes == 2
    assert "The party gains 500 experience each and 33 gold" in battle.log
    assert battle.refusal(Award(0, -34)).name == "too much"
    battle.roll(Award(50, -33))
    assert (battle.state.experience, battle.state.gold) == (550, 0)


@pytest.mark.parametrize(
    ("unit", "gold"), [("skeleton", 0), ("zombie", 0), ("hydra", 0), ("ghoul", 200), ("ogre", 300)]
)
def test_the_mindless_and_beasts_carry_no_gold(unit, gold):
    battle = fight("A a")
    stats = bundled_armoury().catalogues["siege"].units[unit]
    slain = replace(battle["a"], stats=stats, status="dead")
    assert earned(battle.state.with_figures([slain])).gold == gold
