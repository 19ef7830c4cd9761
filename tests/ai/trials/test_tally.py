import statistics

import pytest
from msgspec.structs import replace

from game.ai.trials.series import Series
from game.ai.trials.tally import Rate
from game.ai.trials.verdict import remarks, summary, verdict
from game.battle.model.state import Side
from game.grid.cells import Cell
from tests.trials import battles, series_of, tally_of


@pytest.mark.parametrize(
    ("rate", "interval"),
    [(Rate(0, 20), (0, 0.1611)), (Rate(1, 29), (0.0061, 0.1718)), (Rate(20, 20), (0.8389, 1))],
)
def test_the_interval_is_wilsons(rate, interval):
    assert rate.interval == pytest.approx(interval, abs=5e-5)


def test_a_share_is_never_rounded_to_a_certainty():
    assert [Rate(n, 1000).percent for n in (0, 1, 999, 1000)] == ["0%", "1%", "99%", "100%"]


@pytest.mark.parametrize(
    ("heroes", "orcs", "draws", "kind", "favours"),
    [
        (9, 0, 0, "unknown", None),
        (7, 3, 0, "unknown", None),
        (10, 10, 0, "unknown", None),
        (104, 96, 0, "fair", None),
        (80, 120, 0, "edge", "orcs"),
        (60, 20, 70, "unfair", "heroes"),
        (0, 20, 0, "one-sided", "orcs"),
        (20, 0, 20, "stalemate", None),
    ],
)
def test_the_verdict_claims_no_more_than_the_battles_show(heroes, orcs, draws, kind, favours):
    results = battles(heroes, "heroes") + battles(orcs, "orcs") + battles(draws, None)
    judged = verdict(tally_of(results))
    assert (judged.kind, judged.favours) == (kind, favours)


def test_one_hopeless_side_among_three_is_no_walkover_for_another():
    duel = series_of("A a b").layouts[0]
    setup = duel.setup.with_figures([replace(duel.setup.figures[2], side="elves")])
    setup = replace(setup, sides=(*setup.sides, Side("elves")))
    series = Series((replace(duel, setup=setup),))
    judged = verdict(tally_of(battles(11, "heroes") + battles(10, "orcs"), series))
    assert (judged.kind, judged.headline) == ("unfair", "Not fair on elves")


def test_wins_are_split_by_who_moved_first():
    ours = battles(16, "heroes") + battles(4, "orcs")
    theirs = battles(5, "heroes", first="orcs") + battles(15, None, first="orcs")
    tally = tally_of(ours + theirs)
    split = summary(tally)["moved_first"]["orcs"]
    assert (split["battles"], split["wins"], split["draws"]) == (20, {"heroes": 5, "orcs": 0}, 15)
    assert split["win_rates"]["heroes"] == {"rate": 0.25, "low": 0.1119, "high": 0.4687}
    assert remarks(tally) == ["Moving first helps: heroes won 80% with it and 25% without."]


def test_a_handful_of_battles_says_nothing_of_moving_first():
    assert remarks(tally_of(battles(4, "heroes") + battles(4, "orcs", first="orcs"))) == []


def test_a_map_that_decides_is_named():
    results = battles(10, "orcs") + battles(10, "heroes", layout=1)
    assert remarks(tally_of(results, series_of(layouts=2))) == ["The map favours place B."]


def test_rounds_have_a_mean_and_a_spread():
    lengths = [*range(1, 20), 40]
    counts = summary(tally_of([battles(1, None, rounds=n)[0] for n in lengths]))
    deviation = round(statistics.stdev(lengths), 4)
    assert counts["mean_rounds"] == 11.5
    assert counts["rounds"] == {"sd": deviation, "min": 1, "p10": 2, "p90": 18, "max": 40}


def test_falling_dying_and_fleeing_are_counted_apart():
    healed = battles(2, "heroes", falls={0: Cell(0, 0)}, ends={0: "standing", 1: "fled"})
    slain = battles(2, "orcs", falls={0: Cell(1, 0)}, ends={0: "dead", 1: "standing"})
    counts = summary(tally_of(healed + slain))
    chances = [(f["falls"]["rate"], f["dies"]["rate"]) for f in counts["figures"]]
    assert chances == [(1, 0.5), (0, 0)]
    assert counts["mean_fallen"] == {"heroes": 0.5, "orcs": 0.5}
