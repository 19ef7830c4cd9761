"""Practice between veterans: how often each difficulty is won, and how long a default fight is."""

import argparse
import statistics
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from math import ceil, sqrt
from random import Random
from typing import NamedTuple

from benchmarks.timing import print_table, verdict
from game.ai.players import play_out
from game.ai.trials.tally import Rate
from game.ai.trials.workers import in_processes, usable_cores
from game.battle.model.events import Attacked, Hurt
from game.battle.model.objectives import GOALS, Goal
from game.battle.model.scenario import Scenario
from game.battle.model.state import State
from game.board.warm_up import warm_up
from game.files.band_files import bundled_bands, read_band
from game.files.maps.generated.maps import generated_map
from game.files.maps.generated.recipe import KINDS
from game.files.units.armoury import bundled_armoury
from game.rules.rule_sets import DEFAULT_RULES, RULE_SETS
from game.ui.screens.practice.setup import FIRST_BAND, MATCHED, USUAL_GOAL, PracticeSetup
from game.warbands.difficulty import AIMS, RATIOS

BANDS = {path.stem: path for path in bundled_bands()}
FIRST_SEED = 21_000
"""Never tune on this one or the thousand after it: pass a `--seed` below it."""
MOST_OFF, LATEST_BLOW, MOST_ROUNDS = 0.15, 2, 8

_map = cache(generated_map)


class Played(NamedTuple):
    won: bool
    first_blow: int
    """The round of the first attack or damage."""
    rounds: int
    enemies: int


@dataclass(frozen=True)
class Fight:
    band: str
    rules: str
    odds: str
    goal: Goal

    def play(self, seed: int) -> Played:
        """The seed gives the map, the enemy and the dice. The kinds of map take turns."""
        path, game_map = BANDS[self.band], _map(KINDS[seed % len(KINDS)], seed)
        own = Random(f"{self.band} {self.odds} {seed}").getrandbits(48)
        setup = PracticeSetup(
            bundled_armoury(), read_band(path), path, game_map, self.rules, own, self.goal,
            odds=self.odds,
        )  # fmt: skip
        plan, field = setup.set_out()
        assert isinstance(field, State), field
        battle = play_out(Scenario(plan.name, field), own, dict.fromkeys(plan.sides, "veteran"))
        last = battle.state
        blows = (
            state.round
            for state, events in battle.past()
            if any(isinstance(event, Attacked | Hurt) for event in events)
        )
        won = last.outcome is not None and last.outcome.winner == plan.sides[0]
        return Played(won, next(blows, last.round), last.round, len(plan.troops(plan.entrants[1])))


def _rate_text(rate: Rate) -> str:
    return f"{rate.percent} ({rate.interval_text})"


def _win_rows(bands: Sequence[str], usual: Fight, seeds: range, jobs: int) -> Iterator[list[str]]:
    totals = dict.fromkeys(AIMS, 0)
    for band in bands:
        rates = {}
        for odds in AIMS:
            fight = replace(usual, band=band, odds=odds)
            won = sum(each.won for each in in_processes(fight.play, seeds, jobs))
            rates[odds], totals[odds] = Rate(won, len(seeds)), totals[odds] + won
        met = all(abs(rate.share - AIMS[odds]) <= MOST_OFF for odds, rate in rates.items())
        yield [band, str(len(seeds)), *map(_rate_text, rates.values()), verdict(met)]
    each = len(seeds) * len(bands)
    yield ["all", str(each), *(_rate_text(Rate(won, each)) for won in totals.values()), ""]


def _median_text(numbers: Sequence[int]) -> str:
    """With the order statistics that hold the true median 95 times in 100."""
    ordered = sorted(numbers)
    outside = max(0, len(ordered) // 2 - ceil(0.98 * sqrt(len(ordered))))
    return f"{statistics.median(ordered):g} ({ordered[outside]}-{ordered[-1 - outside]})"


def _length_row(usual: Fight, seeds: range, jobs: int) -> list[str]:
    fights = list(in_processes(usual.play, seeds, jobs))
    _, blows, rounds, enemies = zip(*fights, strict=True)
    prompt = Rate(sum(blow <= LATEST_BLOW for blow in blows), len(fights))
    met = prompt.share >= 0.95 and statistics.median(rounds) <= MOST_ROUNDS
    return [
        usual.rules, str(len(fights)), f"{min(enemies)}-{max(enemies)}", _median_text(blows),
        _rate_text(prompt), _median_text(rounds), str(max(rounds)), verdict(met),
    ]  # fmt: skip


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=("wins", "length"))
    parser.add_argument("-n", type=int, default=100, help="fights for each band and difficulty")
    parser.add_argument("--seed", type=int, default=FIRST_SEED, help="that of the first fight")
    parser.add_argument("--bands", nargs="+", choices=BANDS, default=list(BANDS))
    parser.add_argument("--rules", choices=RULE_SETS, default=DEFAULT_RULES)
    parser.add_argument("--goal", choices=GOALS, default=USUAL_GOAL)
    parser.add_argument("--jobs", type=int, default=usable_cores())
    chosen = parser.parse_args()
    seeds = range(chosen.seed, chosen.seed + chosen.n)
    usual = Fight(FIRST_BAND, chosen.rules, MATCHED, chosen.goal)
    warm_up()
    print(f"Seeds {seeds[0]} to {seeds[-1]}. Intervals are at 95%, and a draw is not a win.")
    if chosen.only != "length":
        aims = (f"{odds}: {RATIOS[odds]:g} times, for {aim:.0%}" for odds, aim in AIMS.items())
        headings = [f"Wins under {chosen.rules}", "Fights each", *aims, "Within 15 points"]
        print_table(headings, _win_rows(chosen.bands, usual, seeds, chosen.jobs))
    if chosen.only != "wins":
        headings = [
            "A default fight", "Fights", "Enemies", "First blow's round", "By round 2",
            "Median rounds", "Longest", "Met",
        ]  # fmt: skip
        print_table(headings, [_length_row(usual, seeds, chosen.jobs)])


if __name__ == "__main__":
    main()
