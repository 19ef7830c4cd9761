import numpy as np
import pytest

from game.ai.trials.stopping import stands
from game.ai.trials.verdict import verdict
from tests.trials import battles, series_of, tally_of


def tally(heroes, orcs, draws=0, series=None):
    results = battles(heroes, "heroes") + battles(orcs, "orcs") + battles(draws, None)
    return tally_of(results, series) if series else tally_of(results)


@pytest.mark.parametrize(
    ("heroes", "orcs", "draws", "settled"),
    [
        (11, 0, 0, False),
        (12, 0, 0, True),
        (0, 12, 0, True),
        (15, 5, 0, False),
        (20, 20, 0, False),
        (32, 32, 0, True),
        (80, 120, 0, False),
        (0, 0, 10, True),
    ],
)
def test_a_verdict_stands_only_on_strong_evidence(heroes, orcs, draws, settled):
    assert stands(tally(heroes, orcs, draws)) == settled


def test_it_stops_only_when_each_side_has_had_each_place_as_often():
    series = series_of(layouts=2)
    assert [stands(tally(wins, 0, series=series)) for wins in (13, 14)] == [False, True]


def test_looking_after_every_battle_errs_no_more_than_once_in_twenty():
    """Exactly, over every course of 70 battles, for a fight on the line between fair and unfair."""
    chance, going, wrong = 0.65, np.ones(1), {"fair": 0.0, "unfair": 0.0, "one-sided": 0.0}
    for played in range(1, 71):
        going = np.convolve(going, [1 - chance, chance])
        for wins in np.flatnonzero(going > 1e-4).tolist():
            if stands(so_far := tally(wins, played - wins)):
                wrong[verdict(so_far).kind] += going[wins]
                going[wins] = 0
    assert 0 < wrong["fair"] < 0.05
    assert 0 < wrong["unfair"] + wrong["one-sided"] < 0.05
