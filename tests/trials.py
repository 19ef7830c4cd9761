"""Tallies of battles that were never played."""

from functools import reduce

from game.ai.trials.series import Result, Series
from game.ai.trials.tally import Tally
from game.battle.model.scenario import Scenario
from tests.battles import fight


def series_of(picture="A a", layouts=1, **changes):
    duel = Scenario("Duel", fight(picture, turn=None, **changes).state)
    return Series((duel,) * layouts, chosen_levels={"heroes": "rookie", "orcs": "rookie"})


def battles(count, winner, *, first="heroes", layout=0, rounds=3, falls=None, ends=None):
    return [Result(0, layout, winner, first, rounds, falls or {}, ends or {})] * count


def tally_of(results, series=None):
    return reduce(Tally.plus, results, Tally(series or series_of()))
