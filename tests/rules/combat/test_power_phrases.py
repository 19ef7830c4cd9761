import re

import pytest

from game.battle.model.conditions import SPELLINGS
from game.files.units.powers import bundled_powers
from game.rules.combat.power_phrases import parse_power
from game.ui.presenters.powers import outcome_text
from game.ui.presenters.sheets import sheet_of


def read(typed):
    return parse_power(typed, bundled_powers())


@pytest.mark.parametrize(
    ("typed", "meaning"),
    [
        ("6d6, Dex save for half, to all caught", "6d6 damage, Dex save for half"),
        ("3D8 + 2 fire damage; save vs. Dexterity halves", "3d8+2 fire damage, Dex save for half"),
        ("2d6 con save, half on a save", "2d6 damage, Con save for half"),
        ("2-12 fire, Dex save for half", "2d6 fire damage, Dex save for half"),
        ("2 - 12 damage", "2d6 damage, no save"),
        ("heals 2–7", "heals 1d6+1"),
        ("stunned 1 to 4 rounds", "stunned for 1d4 rounds, no save"),
        ("10", "10 damage, no save"),
        ("2d6 +3 damage", "2d6+3 damage, no save"),
        ("2d8 healing", "heals 2d8"),
        ("heal 5", "heals 5"),
        ("Wis save or asleep 3 rounds", "Wis save or asleep (defenceless) for 3 rounds"),
        ("1d6 and knocked prone, Str save negates", "Str save or 1d6 damage and prone"),
        ("paralyzed for 1d4+1 rounds", "paralysed for 1d4+1 rounds, no save"),
        ("hasted +1 to hit, +2 AC 1 round", "hasted (+1 to hit, +2 AC) for 1 round"),
        ("−2 to saves", "hindered (-2 to saves), no save"),
        ("+2 damage", "aided (+2 to damage)"),
        ("1d6 -2 to hit", "1d6 damage and hindered (-2 to hit), no save"),
        ("3d6 electricity spell", "3d6 lightning damage, no save"),
        ("leaves fog", "leaves fog for 10 rounds (no sight)"),
        (
            "2d6 fire, leaves fire for 1d4 rounds",
            "2d6 fire damage, no save; leaves flames for 1d4 rounds",
        ),
        ("Fire Burst", "4d6 fire damage, Dex save for half"),
    ],
)
def test_a_line_is_read_as_a_gm_means_it(typed, meaning):
    assert outcome_text(read(typed), sheet_of("siege")) == meaning


def test_a_line_may_give_a_name_a_shape_and_a_level():
    power = read("Gas trap: 15 ft cone, level 7, Con save or sleep")
    assert (power.name, power.area, power.size, power.level) == ("Gas trap", "cone", 15, 7)
    assert (power.kind, power.damage) == ("sleep", None)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("6d6 dex sav", "'sav' is not understood: did you mean 'save'"),
        ("6d6 save for half", "say which save"),
        ("6d6 for half", "half needs damage and a save"),
        ("Dex save", "say what it does"),
        ("2d6 for 3 rounds", "say what lasts"),
        ("stunned and prone", "one condition at a time"),
        ("2d6 3d6", "'3d6' is not understood"),
        ("stunned 0 rounds", "at least 1"),
        ("+2 AC for 10 minutes", "give the time in rounds"),
        ("-2 to hit, 30 ft", "needs its shape"),
        ("4-17", "no dice give 4 to 17"),
        ("999d6", "at most 100 dice"),
    ],
)
def test_what_cannot_be_read_is_named(typed, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        read(typed)


@pytest.mark.parametrize(("word", "condition"), SPELLINGS.items())
def test_every_spelling_of_a_condition_is_understood(word, condition):
    assert read(f"{word} 2 rounds").effect.condition == condition


@pytest.mark.parametrize("shape", ["bludgeoning", "piercing damage", "slashing", "falling damage"])
def test_damage_may_be_typed_as_a_book_prints_it(shape):
    assert parse_power(f"2d6 {shape}, prone", {}) == parse_power("2d6, prone", {})
