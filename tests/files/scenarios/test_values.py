import pytest

from game.battle.dice import Dice
from game.files.scenarios import values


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
