from dataclasses import replace

import pytest

from game.ai import players
from tests.trials import series_of

FAR_APART = """
    A . . . . . . . # . . . . . . . . . . . . . . . . a
    B . . . . . . . . . . . . . . . . # . . . . . . . b
"""
QUICK = {"initiative": 6, "hp": 4}


@pytest.mark.parametrize(
    ("level", "changes"),
    [
        ("veteran", {}),
        ("rookie", {}),
        ("rookie", {"b": QUICK | {"arrives": 2, "status": "removed"}}),
        ("rookie", {"house": {"initiative": "d10-each-round"}}),
    ],
)
def test_a_battle_is_the_same_whichever_were_played_before_it(level, changes):
    series = series_of(FAR_APART, **{"A": QUICK, "B": {"hp": 4}, "a": {"hp": 4}} | changes)
    levels = dict.fromkeys(series.levels, level)
    series = replace(series, chosen_levels=levels, with_records=True)
    for number in range(1, 5 if level == "veteran" else 13):
        assert series.play(number) == replace(series).play(number)


def test_an_opening_is_thought_about_only_once(monkeypatch):
    rounds, rookie = [], players.LEVELS["rookie"]
    monkeypatch.setitem(
        players.LEVELS, "rookie", lambda o: rounds.append(o.view.round) or rookie(o)
    )
    series = series_of(FAR_APART)
    series.play(1)
    assert rounds[0] == 1
    rounds.clear()
    series.play(1)
    assert rounds[0] == 3
