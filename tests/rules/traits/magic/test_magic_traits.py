import pytest

from game.rules.combat.powers import UsePower
from game.rules.gm.between_fights import Rest, StopFighting
from game.rules.traits.registry import TRAITS
from game.ui.presenters.powers import readiness_text
from tests.battles import fight
from tests.rules.combat.test_hazards import FAIL, PASS, under_both
from tests.rules.combat.test_monsters_powers import odds
from tests.rules.combat.test_powers import at, having, on, turns

ROW = "A . . . . . . . a"


@pytest.mark.parametrize(
    ("rules", "rating", "needs"),
    [("d20", 18, 13), ("siege", 18, 13), ("d20", 8, 3), ("siege", 8, 8)],
)
def test_spell_resistance_adds_the_casters_level_but_not_to_old_school_ratings(
    rules, rating, needs
):
    resistant = {"traits": {"spell_resistance": str(rating)}}
    battle = fight(ROW, rules=rules, A=having("magic-missile", level=5), a=resistant)
    assert odds(battle, on(battle["a"]))[0].damage == pytest.approx(7 * (21 - needs) / 20)
    battle.roll(on(battle["a"]), needs - 1)
    assert battle.log[-1] == "a shrugs off magic missile"
    battle.undo()
    battle.roll(on(battle["a"]), needs, 2)
    assert battle["a"].hp == 16


@pytest.mark.parametrize("traits", [{"spell_resistance": "40"}, {"magic_immunity": "yes"}])
@pytest.mark.parametrize(("name", "stopped"), [("fireball", 1), ("fiery-breath", 0), ("web", 0)])
def test_only_spells_are_resisted(traits, name, stopped):
    battle = fight("A . . . . . a", A=having(name), a={"traits": traits})
    [foreseen] = odds(battle, at("G1"))
    assert (foreseen.immune or not foreseen.touched) == stopped


@under_both
@pytest.mark.parametrize(
    ("entry", "armoured", "taken"),
    [("yes", 0, (0, 9)), ("improved", 0, (0, 4)), ("yes", 1, (4, 9))],
)
def test_evasion_spares_another_half(rules, entry, armoured, taken):
    rogue = {"traits": {"evasion": entry}, "heavy_armour": bool(armoured)}
    for save, damage in zip((PASS, FAIL), taken, strict=True):
        battle = fight(ROW, rules=rules, A=having("fireball"), a=rogue)
        battle.roll(at("I1"), save, *[9] * bool(damage))
        assert battle["a"].hp == 20 - damage


def test_spells_of_a_level_share_its_slots_until_a_rest():
    spells = having("magic-missile", "shield", "web", traits={"spells_per_day": "2"}, level=9)
    battle = fight(ROW, rules="d20", A=spells)
    for _ in range(2):
        battle.roll(on(battle["a"]), 2)
        turns(battle, 2)
    assert battle.refusal(UsePower(1)).reason == "A has no spell of level 1 left."
    left = [readiness_text(battle["A"], power) for power in battle["A"].stats.powers]
    assert left == ["level 1: 0 of 2 left", "level 1: 0 of 2 left", "1 of 1 left"]
    battle.roll(StopFighting())
    battle.roll(Rest())
    assert readiness_text(battle["A"], battle["A"].stats.powers[1]) == "level 1: 2 of 2 left"


def test_a_spell_from_a_slot_has_the_dc_of_its_level():
    wizard = having("web", level=9, abilities={"int": 18}, traits={"spells_per_day": "4/4"})
    battle = fight(ROW, rules="d20", A=wizard)
    assert battle.rules.plan_power(battle.state, at("H1")).saves[0].difficulty == "DC 16"


@pytest.mark.parametrize(
    ("key", "typed", "stored"),
    [("spells_per_day", "4 / 3", "4/3"), ("spells_per_day", "1st 3, 0: 4", "0: 4, 1: 3"),
     ("turn_resistance", "+2", "2"), ("spells_per_day", "1: 2, 1: 3", None),
     ("spells_per_day", "many", None), ("spell_resistance", "0", None), ("evasion", "some", None)],
)  # fmt: skip
def test_entries_are_read_or_refused(key, typed, stored):
    if stored:
        assert str(TRAITS[key](typed)) == str(TRAITS[key](stored)) == stored
    else:
        with pytest.raises(ValueError, match=r"write|give"):
            TRAITS[key](typed)
