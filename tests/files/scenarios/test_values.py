from contextlib import suppress
from datetime import date
from itertools import product

import pytest

from game.battle.model.dice import Dice
from game.battle.model.stats import NO_SCORE
from game.files.toml import values


@pytest.mark.parametrize(
    ("parse", "typed", "meant"),
    [
        *[(values.feet, t, 30) for t in (30, 30.0, "30", " 30 FT. ", "30'", "30’", "30\xa0feet")],
        (values.bonus, "+3", 3),
        (values.bonus, "− 2", -2),
        (values.gold, "2,700 gp", 2700),
        (values.dice, "1D8 + 2", Dice((8,), 2)),
        (values.dice, 3, Dice((), 3)),
        *[(values.challenge_rating, t, "1/2") for t in ("½", 0.5, "1 / 2", ".5")],
        (values.challenge_rating, "⅓", "1/3"),
        (values.challenge_rating, 2.0, "2"),
        (values.yes_or_no, "Yes", True),
        (values.yes_or_no, False, False),
        (values.name, " Zoe\u0308  <b> ", "Zoë <b>"),
    ],
)
def test_a_value_is_read_as_people_type_it(parse, typed, meant):
    assert parse(typed) == meant


@pytest.mark.parametrize(
    ("parse", "typed"),
    [
        *[(values.feet, t) for t in ("9 m", -5, 7.5, True, "30/120", "", float("inf"), [30])],
        (values.gold, "2.700"),
        (values.gold, "2.000"),
        (values.gold, "27,00"),
        (values.bonus, 101),
        (values.dice, "9999999d6"),
        *[(values.challenge_rating, t) for t in ("1/0", "1½", 2.5, -1, 0.33, 101)],
        (values.yes_or_no, "maybe"),
        (values.name, " "),
        (values.name, "\x1b[2J"),
    ],
)
def test_a_doubtful_value_is_refused_and_not_guessed(parse, typed):
    with pytest.raises(ValueError, match=r"write|take out|at most"):
        parse(typed)


@pytest.mark.parametrize(
    ("typed", "meant"),
    {
        "2-12": "2d6", "1–10": "1d10", "2-7": "1d6+1", "3-12": "3d4", "2 to 8": "2d4",
        "3—18": "3d6", "1-2": "1d2", "1-3": "1d3", "2-4": "1d3+1", "2-6": "2d3", "3-9": "2d4+1",
        "4-14": "2d6+2", "0-3": "1d4-1", "1-100": "1d100", "10-60": "10d6", "1-8 + 1": "1d8+1",
        "1-6+1d4": "1d6+1d4", "1d3-4": "1d3-4", "2+1d6": "1d6+2", "0": "0",
    }.items(),
)  # fmt: skip
def test_a_range_is_the_dice_that_old_modules_mean_by_it(typed, meant):
    assert str(values.damage(typed)) == meant


def test_every_range_that_is_read_runs_from_its_least_to_its_most():
    read = 0
    for least, most in product(range(25), range(61)):
        with suppress(ValueError):
            totals = values.dice(f"{least}-{most}").chances()
            assert (min(totals), max(totals)) == (least, most)
            read += 1
    assert read > 300


@pytest.mark.parametrize(
    ("parse", "typed", "meant"),
    [
        (values.speed, "6 squares", 30),
        (values.weapon_range, "12 hexes", 60),
        (values.reach, "0 ft.", 0),
        (values.armour_class, "5 [14]", 14),
        *[(values.ability_score, t, NO_SCORE) for t in ("—", "–", "-", "None")],
    ],
)
def test_a_books_way_of_writing_is_read_as_it_is_meant(parse, typed, meant):
    assert parse(typed) == meant


@pytest.mark.parametrize(
    ("parse", "typed", "cause"),
    [
        *[(values.damage, t, "no dice give") for t in ("1-7", "4-17", "12-2", "5-5")],
        (values.damage, -10, "less than nothing"),
        (values.damage, "3+1", "with their sides"),
        (values.damage, date(2024, 2, 12), "a date"),
        *[(values.damage, t, "write dice") for t in (3.5, "1d6+-1", "50%", "1-4/1-4", "2d6²")],
        *[(values.hit_points, t, "hit dice") for t in ("3d8", "4+1", "2**", "3 HD")],
        (values.hit_points, "12¹", "whole number"),
        (values.armour_class, -2, "counts upwards"),
        (values.armour_class, "+4", "the whole AC"),
        (values.ability_score, "+3", "the whole score"),
        (values.speed, "+10 ft", "the whole speed"),
        *[(values.speed, t, "an inch") for t in ('12"', "12”", "12″", "6 in.")],
        (values.reach, 2, "5 to a cell"),
        (values.bonus, "10%", "whole number"),
    ],
)
def test_what_no_one_can_have_meant_is_refused_with_its_cause(parse, typed, cause):
    with pytest.raises(ValueError, match=cause):
        parse(typed)
