"""How strong the computer players are, whether their battles end, and how long they think."""

import argparse
import statistics
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from benchmarks.armies import FIGHTERS_AND_ARCHERS, SIDES, face_off
from benchmarks.maps import KINDS
from benchmarks.timing import duration, print_table, verdict
from game.ai.computer_view import view_for
from game.ai.players import LEVELS, ROUND_LIMIT, next_command, play_out
from game.ai.trials.tally import Rate
from game.ai.trials.workers import in_processes, usable_cores
from game.battle.engine.history import Battle
from game.battle.model.scenario import Scenario
from game.board.warm_up import warm_up
from game.grid.grid import Grid, Layout
from game.rules.commands import RollInitiative
from game.rules.rule_sets import RULE_SETS


class Map(NamedTuple):
    kind: str
    layout: Layout
    seed: int

    def __str__(self) -> str:
        return f"{self.kind}, {'squares' if self.layout == 'square' else 'hexes'}"


MAPS = (
    Map("open", "square", 7001),
    Map("rooms", "square", 7002),
    Map("open", "pointy-odd", 7003),
    Map("rooms", "flat-odd", 7005),
)
"""Never tune on these. One that has been studied must give way to a new seed."""

CONTESTS = (("veteran", "siege", 0.9, 0.8), ("veteran", "d20", 0.75, 0), ("regular", "siege", 0, 0))
"""A level against the rookie, with the least that it must win overall and on every map."""
BANDS = {"fighters and archers": FIGHTERS_AND_ARCHERS, "fighters only": ("fighter",)}
MOST_UNFINISHED = 0.01
LONGEST_TURN = 0.3


@cache
def _scenario(ground: Map, rules: str, units: Sequence[str]) -> Scenario:
    terrain = KINDS[ground.kind](Grid(ground.layout, 40, 30), ground.seed)
    return face_off(terrain, 6, rules, ground.seed, units)


@dataclass(frozen=True)
class Duel:
    ground: Map
    rules: str
    level: str

    def is_won(self, number: int) -> bool:
        """Each two battles have the same dice, with the players changing sides."""
        side = SIDES[number % 2]
        scenario = _scenario(self.ground, self.rules, FIGHTERS_AND_ARCHERS)
        outcome = play_out(scenario, number // 2, {side: self.level}).state.outcome
        return outcome is not None and outcome.winner == side


def _duel_rows(battles: int, jobs: int, only: str | None) -> Iterator[list[str]]:
    for level, rules, overall, everywhere in CONTESTS:
        if only not in (None, f"{level}-{rules}"):
            continue
        duels = (Duel(ground, rules, level) for ground in MAPS)
        wins = [sum(in_processes(duel.is_won, range(battles), jobs)) for duel in duels]
        rate = Rate(sum(wins), battles * len(MAPS))
        met = rate.share >= overall and min(wins) >= everywhere * battles
        yield [
            level, rules, *(f"{won / battles:.1%}" for won in wins),
            f"{rate.share:.1%} ({rate.interval_text})", verdict(met) if overall else "",
        ]  # fmt: skip


@dataclass(frozen=True)
class Mirror:
    band: str

    def rounds(self, number: int) -> int:
        """On each map under each rule set in turn."""
        rules = list(RULE_SETS)[number // len(MAPS) % len(RULE_SETS)]
        scenario = _scenario(MAPS[number % len(MAPS)], rules, BANDS[self.band])
        return play_out(scenario, number, dict.fromkeys(SIDES, "veteran")).state.round


def _ending_rows(battles: int, jobs: int) -> Iterator[list[str]]:
    for band in BANDS:
        rounds = list(in_processes(Mirror(band).rounds, range(battles), jobs))
        unfinished = sum(each > ROUND_LIMIT for each in rounds)
        yield [
            band, str(battles), f"{statistics.mean(rounds):.0f}", str(max(rounds)), str(unfinished),
            verdict(unfinished < MOST_UNFINISHED * battles),
        ]  # fmt: skip


def _turns(scenario: Scenario) -> list[float]:
    """The CPU seconds of each turn's thinking, thinking afresh before every command."""
    battle, turns = Battle(RULE_SETS[scenario.setup.rules], scenario.first_state(1)), []
    battle.play(RollInitiative())
    while (turn := battle.state.turn) and battle.state.round <= ROUND_LIMIT:
        start = time.process_time()
        advice = LEVELS["veteran"](view_for(battle))
        turns += [0.0] * turn.is_fresh
        turns[-1] += time.process_time() - start
        battle.play(next_command(battle, advice))
    return turns


def _thinking_rows() -> Iterator[list[str]]:
    bands = {**BANDS, "with spells": ("fighter", "ranger", "wizard", "cleric", "rogue")}
    for band in ("fighters and archers", "with spells"):
        for rules in RULE_SETS:
            terrain = KINDS["open"](Grid("square", 40, 30), MAPS[0].seed)
            turns = _turns(
                face_off(terrain, 20, rules, units=bands[band], powers=band == "with spells")
            )
            mean, longest = statistics.mean(turns), max(turns)
            yield [band, rules, duration(mean), duration(longest), verdict(longest < LONGEST_TURN)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parts = [*(f"{level}-{rules}" for level, rules, *_ in CONTESTS), "endings", "thinking"]
    parser.add_argument("--only", choices=parts)
    parser.add_argument("-n", type=int, default=400, help="battles a map, or a band for endings")
    parser.add_argument("--jobs", type=int, default=usable_cores())
    chosen = parser.parse_args()
    warm_up()
    if chosen.only not in ("endings", "thinking"):
        headings: Sequence[str]
        headings = ("Against the rookie", "Rules", *map(str, MAPS), "Overall (95% interval)", "Met")
        print_table(headings, _duel_rows(chosen.n, chosen.jobs, chosen.only))
    if chosen.only in (None, "endings"):
        headings = ("Veterans", "Battles", "Mean rounds", "Longest", "At the limit", "Under 1%")
        print_table(headings, _ending_rows(chosen.n, chosen.jobs))
    if chosen.only in (None, "thinking"):
        headings = ("20 against 20", "Rules", "Mean turn", "Longest turn", "Under 0.3 s")
        print_table(headings, _thinking_rows())


if __name__ == "__main__":
    main()
