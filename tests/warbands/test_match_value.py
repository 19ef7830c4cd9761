"""Match value: what it counts, and that nothing better is cheaper."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from game.battle.model.dice import parse_dice
from game.battle.model.effects import Effect
from game.battle.model.house_rules import HouseRules
from game.battle.model.powers import Power
from game.battle.model.stats import CALLED_ATTACKS, Attack, ExtraDamage, StatBlock
from game.files.units.armoury import bundled_armoury
from game.warbands.armoury import RULES
from game.warbands.match_value import (
    STEP,
    band_match_value,
    capabilities_of,
    match_value,
    match_working,
    value_left,
)
from game.warbands.pricing.fitted import WEIGHTS
from game.warbands.pricing.formula import price
from tests.battles import fight

HOUSE = HouseRules()
SWORD = Attack("sword", 6, parse_dice("1d8+3"))
BOW = Attack("bow", 6, parse_dice("1d8"), range=60)
BURST = Power("burst", range=60, area="burst", size=10, damage=parse_dice("4d6"), uses=1)
HOLD = Power("hold", range=60, save="will", effect=Effect("held", "defenceless"), uses=2)
PLAIN = StatBlock("plain", 30, 15, (SWORD,), level=4)

pytestmark = pytest.mark.parametrize("rules", RULES)


def exactly(stats, rules):
    return price(capabilities_of(stats, rules, HOUSE), WEIGHTS[rules])


def sword(**changes):
    return {"attacks": (replace(SWORD, **changes),)}


def burst(**changes):
    return {"powers": (replace(BURST, **changes),)}


def trait(**traits):
    return {"traits": traits}


BETTER = {
    "hit points": ({}, {"hp": 31}),
    "armour": ({}, {"ac": 16}),
    "level, for its saves": ({}, {"level": 9}),
    "speed": ({}, {"speed": 40}),
    "flight": ({}, {"fly": 30}),
    "initiative": ({}, {"initiative": 4}),
    "immunity": ({}, {"immune": ("fire",)}),
    "aim": ({}, sword(bonus=7)),
    "damage": ({}, sword(damage=parse_dice("1d8+4"))),
    "a flame": ({}, sword(extra=(ExtraDamage(parse_dice("1d6"), "fire"),))),
    "two blows": ({}, sword(count=2)),
    "reach": ({}, sword(reach=10)),
    "a touch that holds": ({}, sword(power=HOLD)),
    "a bow": ({}, {"attacks": (SWORD, BOW)}),
    "range": ({"attacks": (BOW,)}, {"attacks": (replace(BOW, range=100),)}),
    "a power": ({}, burst()),
    "uses": (burst(), burst(uses=2)),
    "at will": (burst(uses=3), burst(uses=None)),
    "a quick recharge": (burst(uses=None, recharge=parse_dice("4")), burst(uses=None)),
    "area": (burst(), burst(size=20)),
    "no save": (burst(save="reflex"), burst()),
    "no action": (burst(), burst(free=True)),
    "slots": (burst(spell_level=1), burst(spell_level=1) | trait(spells_per_day="3")),
    "a hold": ({}, {"powers": (HOLD,)}),
    "healing": ({}, {"powers": (Power("heal", range=5, healing=parse_dice("9d8"), uses=2),)}),
    "a boon": ({}, {"powers": (Power("ward", effect=Effect("w", ac=4), free=True, uses=1),)}),
    "damage reduction": ({}, trait(damage_reduction="5/silver")),
    "regeneration": (trait(regeneration="1/fire"), trait(regeneration="5/fire")),
    "fast healing": ({}, trait(fast_healing="3")),
    "a miss chance": ({}, trait(miss_chance="20")),
    "spell resistance": ({}, trait(spell_resistance="18")),
    "sneak attack": ({}, trait(sneak_attack="2d6")),
    "retaliation": (trait(retaliation="1d6 fire"), trait(retaliation="4d6 fire")),
    "morale": (trait(morale="5"), trait(morale="9")),
    "both actions": (trait(single_actions="yes"), {}),
}


@pytest.mark.parametrize("gain", BETTER)
def test_what_is_better_costs_more(rules, gain):
    worse, better = (exactly(replace(PLAIN, **changes), rules) for changes in BETTER[gain])
    assert worse < better


def test_a_poor_weapon_or_power_takes_nothing_away(rules):
    twig = Attack("twig", -5, parse_dice("1"))
    cluttered = replace(PLAIN, attacks=(twig, SWORD), **burst(damage=parse_dice("1")))
    assert exactly(cluttered, rules) >= exactly(PLAIN, rules)


def test_neither_a_name_nor_a_claim_changes_it(rules):
    boastful = replace(PLAIN, name="Dragon", cr="30", wealth=10**6, points=90)
    assert match_value(boastful, rules, HOUSE) == match_value(PLAIN, rules, HOUSE)


def test_absurd_numbers_have_a_price(rules):
    most = parse_dice("100d100+9999")
    god = StatBlock(
        "god", 99_999, 999, (Attack("fist", 999, most, reach=999, count=20, critical=10),),
        speed=9999, fly=9999, initiative=999, level=1000, immune=("fire", "cold"),
        powers=(replace(BURST, damage=most, size=300, uses=None),),
        traits={"unharmed_by": "weapons", "magic_immunity": "yes", "regeneration": "999/fire"},
    )  # fmt: skip
    assert 1000 < match_value(god, rules, HOUSE) < 10**9
    stone = StatBlock("stone", 1, -99, speed=0, initiative=-999, level=0)
    assert STEP <= match_value(stone, rules, HOUSE) < Fraction(1, 2)
    assert match_value(StatBlock("guest", 20, 15, CALLED_ATTACKS), rules, HOUSE) > STEP


def test_the_working_adds_up_in_tenths_and_so_does_a_band(rules):
    units = bundled_armoury().catalogues[rules].units
    blocks = [units[key] for key in ("troll", "troll", "wizard", "cleric", "giant-bat", "wolf")]
    totals = []
    for stats in blocks:
        amounts = [term.amount for term in match_working(stats, rules, HOUSE)]
        assert not any(amount % STEP for amount in amounts)
        assert sum(amounts) == match_value(stats, rules, HOUSE)
        totals.append(sum(amounts))
    assert band_match_value(blocks, rules, HOUSE) == sum(totals)
    assert "Harmful powers" in dict(match_working(units["wizard"], rules, HOUSE))


def test_the_wounded_count_for_less(rules):
    whole = replace(fight("A a")["A"], stats=replace(PLAIN, hp=40), hp=40)
    both = value_left([whole, replace(whole, hp=10)], rules, HOUSE)
    assert both == pytest.approx(1.5 * match_value(whole.stats, rules, HOUSE))
