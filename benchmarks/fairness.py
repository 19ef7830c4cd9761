"""How even a fight is at equal match value, between veterans on generated maps."""

import argparse
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, count
from pathlib import Path
from random import Random
from statistics import fmean, variance
from typing import NamedTuple

from msgspec.structs import replace

from benchmarks.timing import print_table, verdict
from game.ai.players import play_out
from game.ai.trials.tally import Rate
from game.ai.trials.workers import in_processes, usable_cores
from game.board.warm_up import warm_up
from game.files.band_files import bundled_bands, read_band
from game.files.units.armoury import bundled_armoury
from game.warbands.armoury import RULES
from game.warbands.band import Band, Unit, members
from game.warbands.match_value import match_text
from scripts.fit_match_value import drafting
from scripts.fit_match_value.battles import FIRST_HELD_BACK, between_veterans, fought, laid_out
from scripts.fit_match_value.drafting import price_of, value_of
from scripts.fit_match_value.fitting import READY_MADE_VALUE

_READY_MADE, _RANDOM, _MOST_FOR_A_BARGAIN = (0.4, 0.6), (0.3, 0.7), 0.75
_RANDOM_WITHIN = 0.9
_LARGEST_HORDE = 40
_BATTLES_A_TRIAL, _KEPT = 2, 3
"""In each generation of the search. One band in `_KEPT` lives on."""


class Pairing(NamedTuple):
    bands: tuple[Band, Band]
    rules: str
    seed: int


@dataclass(frozen=True)
class Battles:
    pairings: Sequence[Pairing]

    def is_won(self, number: int) -> bool | None:
        """By the first band, in a battle to the end. None for a draw."""
        scenario = laid_out(*(pairing := self.pairings[number]))
        outcome = play_out(scenario, pairing.seed, between_veterans(scenario)).state.outcome
        return (
            outcome.winner == scenario.setup.sides[0].name if outcome and outcome.winner else None
        )

    def margin(self, number: int) -> float:
        ours, theirs = map(fmean, fought(*self.pairings[number]).left)
        return ours - theirs


def evened(bands: tuple[Band, Band], rules: str, dice: Random) -> tuple[Band, Band]:
    """The dearer sends figures home at random, and then the other doubles some to fill the gap."""
    sides = [members(band) for band in bands]
    cheaper, dearer = sorted(sides, key=lambda side: value_of(side, rules))

    def within_the_gap(side: list[Unit]) -> list[Unit]:
        gap = value_of(dearer, rules) - value_of(cheaper, rules)
        return [unit for unit in side if price_of(unit, rules) <= gap]

    while spare := within_the_gap(dearer):
        dearer.remove(dice.choice(spare))
    while spare := within_the_gap(cheaper):
        cheaper.append(dice.choice(spare))
    ours, theirs = (replace(b, units=tuple(s)) for b, s in zip(bands, sides, strict=True))
    return ours, theirs


class Bench:
    def __init__(self, first_seed: int, jobs: int) -> None:
        self._seeds, self._jobs = count(first_seed), jobs
        self.dice = Random(f"fairness {first_seed}")
        self.ready_made = [read_band(path) for path in bundled_bands()]

    def pairings(self, bands: tuple[Band, Band], rules: str, battles: int) -> list[Pairing]:
        return [Pairing(bands, rules, next(self._seeds)) for _ in range(battles)]

    def against_ready_made(self, band: Band, rules: str, battles: int) -> list[Pairing]:
        foes = self.dice.sample(self.ready_made, len(self.ready_made))
        pairs = (evened((band, foes[n % len(foes)]), rules, self.dice) for n in range(battles))
        return [Pairing(pair, rules, next(self._seeds)) for pair in pairs]

    def rates(self, series: Sequence[Sequence[Pairing]]) -> Iterator[Rate]:
        """The first band's wins in each series. Draws are left out."""
        battles = Battles([pairing for each in series for pairing in each])
        results = in_processes(battles.is_won, range(len(battles.pairings)), self._jobs)
        for each in series:
            decided = [won for _ in each if (won := next(results)) is not None]
            yield Rate(sum(decided), len(decided))
        results.close()

    def margins(self, pairings: Sequence[Pairing]) -> list[float]:
        return list(in_processes(Battles(pairings).margin, range(len(pairings)), self._jobs))


def _cells(rate: Rate) -> list[str]:
    return [f"{rate.percent} ({rate.interval_text})", str(rate.out_of)]


def _is_within(rate: Rate, target: tuple[float, float]) -> bool:
    return target[0] <= rate.share <= target[1]


def ready_made(bench: Bench, rules: str, battles: int) -> Iterator[list[str]]:
    """As they are, with about so many battles for each."""
    bands = bench.ready_made
    pairs, each = list(combinations(bands, 2)), math.ceil(battles / (len(bands) - 1))
    rates = list(bench.rates([bench.pairings(pair, rules, each) for pair in pairs]))
    for band in bands:
        own = [(pair[0] is band, r) for pair, r in zip(pairs, rates, strict=True) if band in pair]
        won = sum(r.times if is_first else r.out_of - r.times for is_first, r in own)
        rate, value = Rate(won, sum(r.out_of for _, r in own)), value_of(band.units, rules)
        met = verdict(_is_within(rate, _READY_MADE))
        yield [band.name, rules, match_text(value), *_cells(rate), met]


def true_spread(rates: Sequence[Rate]) -> float:
    """The standard deviation of the bands' chances, without what the dice add to it.

    >>> true_spread([Rate(5, 10), Rate(6, 10)]), round(true_spread([Rate(0, 9), Rate(9, 9)]), 2)
    (0.0, 0.71)
    """
    luck = fmean(r.share * (1 - r.share) / max(1, r.out_of - 1) for r in rates)
    return math.sqrt(max(0, variance([rate.share for rate in rates]) - luck))


def random_bands(bench: Bench, rules: str, bands: int, battles: int) -> list[str]:
    drafted = [drafting.random_band(bench.dice, rules, READY_MADE_VALUE) for _ in range(bands)]
    rates = list(bench.rates([bench.against_ready_made(b, rules, battles) for b in drafted]))
    within = Rate(sum(_is_within(rate, _RANDOM) for rate in rates), bands)
    mean, spread = fmean(rate.share for rate in rates), true_spread(rates)
    met = verdict(within.share >= _RANDOM_WITHIN)
    return [rules, *_cells(within), str(battles), f"{mean:.0%}", f"{100 * spread:.0f} points", met]


def _varied(kinds: Sequence[Unit], dice: Random, rules: str) -> list[Unit]:
    """With one kind dropped, added, or given an item or another level."""
    *kept, last = dice.sample(kinds, len(kinds))
    if last.made and dice.random() < 0.6:
        recipe = drafting.with_item(last.made, dice.choice(sorted(bundled_armoury().gear)))
        return [*kept, replace(last, made=drafting.near_its_level(recipe, dice))]
    return kept if kept and dice.random() < 0.5 else [*kinds, drafting.random_unit(dice, rules)]


def best_bargain(bench: Bench, rules: str, bands: int, generations: int) -> Band:
    """By evolution, from bands of one kind. Those that live on keep their results."""
    dice, scores = bench.dice, list[tuple[Band, list[float]]]()
    for _ in range(generations):
        parents = [band for band, _ in scores[: math.ceil(bands / _KEPT)]]
        del scores[len(parents) :]
        while len(scores) < bands:
            kinds = [drafting.random_unit(dice, rules)]
            if parents:
                kinds = _varied(
                    [replace(u, count=1) for u in dice.choice(parents).units], dice, rules
                )
            if band := drafting.band_of(kinds, dice, rules, READY_MADE_VALUE, _LARGEST_HORDE):
                scores.append((band, []))
        trials = (bench.against_ready_made(band, rules, _BATTLES_A_TRIAL) for band, _ in scores)
        margins = iter(bench.margins([pairing for trial in trials for pairing in trial]))
        for _, own in scores:
            own += [next(margins) for _ in range(_BATTLES_A_TRIAL)]
        # Shrunk towards nothing, so that a lucky newcomer does not oust a proven band.
        scores.sort(key=lambda each: -sum(each[1]) / (len(each[1]) + _BATTLES_A_TRIAL))
    return scores[0][0]


def _described(unit: Unit) -> str:
    made = unit.made
    about = made and f"level {made.level} {made.archetype} ({', '.join(made.gear + made.powers)})"
    return f"{unit.count} x {about or unit.hired}"


def bargains(bench: Bench, rules: str, bands: Sequence[Band], battles: int) -> Iterator[list[str]]:
    """In new battles, since those that a band was chosen by flatter it."""
    series = [bench.against_ready_made(band, rules, battles) for band in bands]
    for band, pairings, rate in zip(bands, series, bench.rates(series), strict=True):
        values = ([value_of(b.units, rules) for b in each.bands] for each in pairings)
        ratio = fmean(ours / theirs for ours, theirs in values)
        value, met = value_of(band.units, rules), verdict(rate.share <= _MOST_FOR_A_BARGAIN)
        yield [band.name, rules, match_text(value), f"{ratio:.2f}", *_cells(rate), met]


def main() -> None:
    parts = ("ready-made", "random", "search")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="*", help="bands that may be bargains")
    parser.add_argument("--only", choices=(*parts, "files"), action="append")
    parser.add_argument("--rules", choices=RULES, action="append")
    parser.add_argument("-n", type=int, default=60, help="battles for each band")
    parser.add_argument("--bands", type=int, default=30, help="random ones, and in a generation")
    parser.add_argument("--generations", type=int, default=6)
    parser.add_argument("--seed", type=int, default=FIRST_HELD_BACK + 40_000)
    parser.add_argument("--jobs", type=int, default=usable_cores())
    chosen = parser.parse_args()
    wanted, rule_sets, n = chosen.only or parts, chosen.rules or RULES, chosen.n
    suspects = [read_band(path) for path in chosen.files]
    warm_up()
    bench, won = Bench(chosen.seed, chosen.jobs), ("Won (95% interval)", "Decided battles", "Met")

    def suspect_rows(rules: str) -> Iterator[list[str]]:
        found = []
        if "search" in wanted:
            best = best_bargain(bench, rules, chosen.bands, chosen.generations)
            found.append(replace(best, name="; ".join(map(_described, best.units))))
        return bargains(bench, rules, [*found, *suspects], n)

    if "ready-made" in wanted:
        rows = (row for rules in rule_sets for row in ready_made(bench, rules, n))
        print_table(("Ready-made band", "Rules", "Match value", *won), rows)
    if "random" in wanted:
        within = "Random bands that win 30 to 70% (95% interval)"
        headings = "Rules", within, "Bands", "Battles each", "Mean won", "True spread", "Met"
        print_table(headings, (random_bands(bench, r, chosen.bands, n) for r in rule_sets))
    if "search" in wanted or suspects:
        rows = (row for rules in rule_sets for row in suspect_rows(rules))
        print_table(("Bargain", "Rules", "Match value", "Ratio as fielded", *won), rows)


if __name__ == "__main__":
    main()
