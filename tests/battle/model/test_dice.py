from collections import Counter

import pytest

from game.battle.model.dice import Dice, parse_dice


@pytest.mark.parametrize(
    ("text", "dice", "written"),
    [
        ("1d8+2", Dice((8,), 2), "1d8+2"),
        ("d6", Dice((6,)), "1d6"),
        (" 2 D 6 − 1 ", Dice((6, 6), -1), "2d6-1"),
        ("1d4+1d6+1d4+3-1", Dice((4, 6, 4), 2), "2d4+1d6+2"),
        ("2+d8", Dice((8,), 2), "1d8+2"),
        ("3", Dice((), 3), "3"),
        ("0", Dice(()), "0"),
    ],
)
def test_dice_are_read_as_players_write_them(text, dice, written):
    assert (parse_dice(text), str(dice)) == (dice, written)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        *((text, "write dice like") for text in ["", " ", "d", "1d", "1d6+", "1 2", "d6d6"]),
        *((text, "write dice like") for text in ["1d6-1d4", "1d6*2", "1.5", "1d6 fire", "٣d6"]),
        ("0d6", "at least one die"),
        ("1d0", "1 to 100 sides"),
        ("1d101", "1 to 100 sides"),
        ("999999999d6", "at most 100 dice"),
        ("60d6+41d4", "at most 100 dice"),
        ("d6+10000", "at most 9999"),
    ],
)
def test_anything_else_is_refused_with_the_reason(text, reason):
    with pytest.raises(ValueError, match=reason):
        parse_dice(text)


def test_the_chances_of_each_total_are_exact():
    ways = dict(zip(range(3, 14), [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1], strict=True))
    assert parse_dice("2d6+1").chances() == pytest.approx({t: n / 36 for t, n in ways.items()})
    assert parse_dice("4").chances() == {4: 1}


def test_seeded_dice_never_change():
    """Users keep seeds, so these hold on every machine and in every release."""
    assert [Dice((20,)).roll(1, count) for count in range(10)] == [
        15,
        9,
        14,
        16,
        3,
        10,
        3,
        4,
        12,
        14,
    ]
    assert [Dice((6, 6, 6)).roll(2024, count) for count in range(5)] == [11, 7, 10, 8, 12]


def chi_squared(rolls, outcomes):
    counts, expected = Counter(rolls), len(rolls) / len(outcomes)
    assert counts.keys() == set(outcomes)
    return sum((count - expected) ** 2 / expected for count in counts.values())


def test_a_d20_is_fair_along_one_battle_and_across_seeds():
    d20, one_in_a_thousand = Dice((20,)), 43.8
    assert chi_squared([d20.roll(7, n) for n in range(10_000)], range(1, 21)) < one_in_a_thousand
    assert chi_squared([d20.roll(n, 0) for n in range(10_000)], range(1, 21)) < one_in_a_thousand


def test_one_roll_says_nothing_of_the_next_nor_one_die_of_its_twin():
    d6 = Dice((6,))
    pairs = [(d6.roll(3, 2 * n), d6.roll(3, 2 * n + 1)) for n in range(3600)]
    twins = [(d6.roll(3, n), Dice((6, 6)).roll(3, n) - d6.roll(3, n)) for n in range(3600)]
    outcomes, one_in_a_thousand = [(a, b) for a in range(1, 7) for b in range(1, 7)], 66.6
    assert chi_squared(pairs, outcomes) < one_in_a_thousand
    assert chi_squared(twins, outcomes) < one_in_a_thousand
