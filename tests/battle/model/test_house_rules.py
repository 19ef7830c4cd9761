import re
from pathlib import Path

import pytest
from msgspec import ValidationError, convert, json

from game.battle.model.house_rules import HouseRules
from game.battle.model.stats import StatBlock
from game.grid.cells import parse_cell
from game.rules.commands import Charge, CoverArea, EndTurn, RollInitiative
from game.rules.siege.checks import CallCheck, roll_needed
from game.rules.siege.dodge import Dodge
from game.rules.siege.dying import Aid
from game.rules.siege.rushing import SetRush
from game.warbands.unit_value import unit_value
from tests.battles import ARCHER, fight


def odds(picture, **changes):
    def hit(house):
        plan = fight(picture, house=house, A=ARCHER, **changes).aim("b")
        return plan.chance("hit") if hasattr(plan, "chance") else None

    return hit


def against(condition):
    return odds("A.b", b={"ac": 22, "conditions": frozenset({condition})})


def at(feet):
    return odds("A" + "." * (feet // 5 - 1) + "b")


def wounded(hp, die, **stats):
    def status(house):
        battle = fight("Ab.c", house=house, b={"hp": hp, **stats})
        battle.strike("b", 15, die)
        return battle["b"].status

    return status


def first_count(dex):
    def count(house):
        battle = fight("A.b", turn=None, house=house, A={"abilities": {"dex": dex}})
        battle.roll(RollInitiative(), 15, 1)
        return battle.state.order[0].count

    return count


def first_round_played(house):
    battle = fight("A.b", turn=None, house=house, surprised="heroes orcs")
    battle.roll(RollInitiative(), 15, 1)
    return battle.state.round


def after_bleeding(house):
    battle = fight("AB.c", house=house, B={"hp": -7, "status": "dying"})
    battle.roll(EndTurn())
    return battle["B"].hp


def refused(command, picture, **changes):
    def name(house):
        battle = fight(picture, house=house, **changes)
        return (refusal := battle.rules.check(battle.state, command)) and refusal.name

    return name


def charging(feet):
    return refused(Charge(1, 0), "A" + "." * (feet // 5) + "b")


def after_a_charge(house):
    """The damage done, and the charger's AC."""
    battle = fight("A......b", house=house)
    battle.roll(Charge(1, 0), 15, 4)
    return 20 - battle["b"].hp, battle.aim("A", by="b").ac


def dodgers_ac(house):
    battle = fight("Ab", house=house)
    battle.roll(Dodge())
    return battle.aim("A", by="b").ac


def needs(attribute, **always):
    stats = StatBlock("A", 1, 10, level=4, primes=("str",))
    return lambda house: roll_needed(HouseRules(**always, **house), stats, attribute)


def value(house):
    return unit_value(HouseRules(**house), StatBlock("A", 1, 10, level=5, wealth=19000))


NON_PROFICIENT = refused(CallCheck((0,), "str", non_proficient=True), "A.b", A={"primes": ("str",)})
COVERING = refused(CoverArea(parse_cell("C1")), "A...b", A=ARCHER)
AIDING = refused(Aid(1), "AB.c", B={"hp": -7, "status": "dying"})

# For each key: another value, something to observe, and what is seen without it and with it.
EFFECTS = {
    "diagonals": ("5", lambda h: fight("A..\n...\nb..", house=h).preview("B2 C1").feet, 15, 10),
    "fly_by": (False, lambda h: fight("A...\n..b.", house=h).walk("B1 C1"), "b", ""),
    "fighting_withdrawal": (False, lambda h: fight("bA.", house=h).walk("C1"), "", "b"),
    "ganging_up": (False, lambda h: fight("AbB", house=h).aim("b").bonus, 4, 3),
    "shooting_into_melee": (False, odds("A.bB"), 0.4, 0.5),
    "surprise_rounds": (2, first_round_played, 2, 3),
    "always_misses": (3, odds("A.b", b={"ac": 0}), 0.95, 0.85),
    "always_hits": (19, odds("A.b", b={"ac": 40}), 0.05, 0.1),
    "least_damage": (3, lambda h: fight("Ab", house=h).strike("b", 15, 1).damage, 1, 3),
    "quarter_cover": (1, odds("A.1b"), 0.4, 0.45),
    "half_cover": (2, odds("A.2b"), 0.3, 0.4),
    "three_quarters_cover": (5, odds("A.3b"), 0.2, 0.25),
    "medium_range": (-1, at(65), 0.4, 0.45),
    "long_range": (-4, at(125), 0.2, 0.3),
    "medium_range_multiple": (3, at(125), 0.2, 0.4),
    "long_range_multiple": (4, at(185), None, 0.2),
    "target_prone": (4, against("prone"), 0.35, 0.3),
    "target_stunned": (4, against("stunned"), 0.2, 0.3),
    "target_defenceless": (4, against("defenceless"), 0.6, 0.3),
    "unconscious_at": (-1, wounded(1, 1), "unconscious", "standing"),
    "dying_at": (-1, wounded(1, 2), "unconscious", "dying"),
    "dead_at": (-7, wounded(1, 8), "dying", "dead"),
    "dying_loses": (2, after_bleeding, -8, -9),
    "monsters_die_at": (-1, wounded(1, 1, cr="1"), "dead", "standing"),
    "modifier_scores": ((3, 5, 7, 9, 11, 13, 15, 17), first_count(12), 15, 16),
    "scores_per_modifier": (1, first_count(22), 20, 21),
    "pass_through_fire": (False, COVERING, None, "house rule"),
    "rushing": (False, refused(SetRush(True), "A~.b"), None, "house rule"),
    "charge": (False, charging(30), None, "house rule"),
    "dodge": (False, refused(Dodge(), "Ab"), None, "house rule"),
    "aiding": (False, AIDING, None, "house rule"),
    "charge_least": (0, charging(10), "wrong distance", None),
    "charge_most": (3, charging(90), "wrong distance", None),
    "charge_damage": (5, after_a_charge, (6, 10), (9, 10)),
    "charge_ac": (-2, after_a_charge, (6, 10), (6, 12)),
    "dodge_ac": (4, dodgers_ac, 16, 18),
    "dodge_attackers": (0, dodgers_ac, 16, 14),
    "checks": ("classic", needs("str"), 10, 8),
    "non_proficient": (False, NON_PROFICIENT, None, "house rule"),
    "classic_prime": (10, needs("str", checks="classic"), 8, 6),
    "classic_other": (15, needs("dex", checks="classic"), 14, 11),
    "wealth_by_level": ((1, 2, 3, 4, 5, 6, 7, 8, 50000), value, 6, 7),
    "printed_wealth_order": (True, value, 6, 3),
}

# Scenarios may give it, but there is one way to roll initiative.
WITHOUT_EFFECT = {"initiative"}


def test_every_house_rule_is_tried_here():
    assert set(HouseRules.__struct_fields__) == EFFECTS.keys() | WITHOUT_EFFECT


def test_the_manual_lists_every_house_rule_with_its_default():
    manual = (Path(__file__).parents[3] / "docs" / "house-rules.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `(\w+)` \| `([^`]+)` \|", manual, re.MULTILINE)
    assert {key: json.decode(value) for key, value in rows} == json.decode(
        json.encode(HouseRules())
    )


@pytest.mark.parametrize("key", EFFECTS)
def test_each_house_rule_changes_play(key):
    value, observe, usual, changed = EFFECTS[key]
    assert (observe({}), observe({key: value})) == (usual, changed)


def test_with_no_fly_bys_leaving_a_melee_is_safe_too():
    assert fight("bA....", house={"fly_by": False}).walk("C1 D1 E1") == ""


@pytest.mark.parametrize(
    ("given", "named"),
    [
        ({"flyby": False}, "flyby"),
        ({"diagonals": "10"}, "diagonals"),
        ({"initiative": "admirals"}, "initiative"),
        ({"half_cover": -1}, "half_cover"),
        ({"dead_at": -3}, "dead_at"),
        ({"medium_range_multiple": 4}, "medium_range_multiple"),
        ({"modifier_scores": [3, 1, 5, 8, 12, 15, 17, 19]}, "modifier_scores"),
        ({"charge_least": 3}, "charge_least"),
        ({"wealth_by_level": []}, "wealth_by_level"),
        ({"wealth_by_level": [900, 800]}, "wealth_by_level"),
    ],
)
def test_house_rules_that_make_no_sense_are_refused_by_name(given, named):
    with pytest.raises(ValidationError, match=named):
        convert(given, HouseRules)
