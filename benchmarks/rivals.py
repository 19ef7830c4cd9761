"""Today's veteran against that of an earlier commit, with the same band on both sides.

The earlier `game/ai` is taken from git, and plays by today's rules.
"""

import argparse
import importlib
import io
import random
import subprocess
import sys
import tempfile
import zipfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from benchmarks.timing import print_table, verdict
from game.ai.players import LEVELS, play_out
from game.ai.trials.tally import Rate
from game.ai.trials.workers import in_processes, usable_cores
from game.battle.model.house_rules import HouseRules
from game.battle.model.scenario import Scenario
from game.board.terrain import Terrain
from game.board.warm_up import warm_up
from game.files.maps.open_map import open_map
from game.files.opening import find
from game.files.skirmish_plan import TO_THE_LAST, Entrant, Plan
from game.files.units.armoury import bundled_armoury
from game.rules.rule_sets import RULE_SETS
from game.warbands.band import Band, Unit
from game.warbands.making import usual_recipe

FIRST_SEED = 910_000
"""Tune on seeds below this, and never on these."""
TARGETS = {"with casters": 0.7, "without casters": 0.5}
MAPS = ("ruins", "forest-road", "ford", "cave", "dungeon", "tavern", "inn")
CASTERS = ("wizard", "wizard", "necromancer", "cleric", "cult-priest", "goblin-shaman")
FIGHTERS = ("fighter", "barbarian", "guard", "orc", "hobgoblin", "orc-spearman", "wolf", "ogre")
SHOOTERS = ("ranger", "crossbowman", "elf-archer", "bandit-archer")
_EARLIER = "earlier_ai"


def take_from_git(commit: str, folder: Path) -> None:
    """As a package of another name."""
    command = ["git", "archive", "--format=zip", f"{commit}:game/ai"]
    with zipfile.ZipFile(io.BytesIO(subprocess.check_output(command))) as archive:
        archive.extractall(folder / _EARLIER)
    for file in folder.rglob("*.py"):
        file.write_bytes(file.read_bytes().replace(b"game.ai", _EARLIER.encode()))


@cache
def _enter(folder: Path) -> None:
    sys.path.insert(0, str(folder))
    players, views = (
        importlib.import_module(f"{_EARLIER}.{name}") for name in ("players", "computer_view")
    )
    fields = len(views.ComputerView._fields)
    LEVELS[_EARLIER] = lambda view: players.LEVELS["veteran"](views.ComputerView(*view[:fields]))


def _band(dice: random.Random, casters: bool) -> Band:
    """Five to nine figures, of whom one or two are casters if any are."""

    def caster() -> Unit:
        if dice.random() < 0.5:
            return Unit(hired=dice.choice(CASTERS))
        archetype = dice.choice(("mage", "mage", "priest"))
        return Unit(made=usual_recipe(bundled_armoury(), archetype, dice.randint(3, 7)))

    units = [Unit(hired=key, count=dice.randint(1, 3)) for key in dice.sample(FIGHTERS, 2)]
    units += [Unit(hired=dice.choice(FIGHTERS)), Unit(hired=dice.choice(SHOOTERS))]
    units += [caster() for _ in range(dice.randint(1, 2))] if casters else [units[-1]]
    return Band("Band", tuple(units))


@cache
def _terrain(name: str) -> Terrain:
    return open_map(find(name)).terrain


def mirrored(seed: int, casters: bool, rules: str) -> Scenario:
    dice = random.Random(f"rivals {seed}")
    entrants = (Entrant(_band(dice, casters)),) * 2
    terrain = _terrain(MAPS[seed % len(MAPS)])
    return Plan(terrain, entrants, rules, HouseRules(), TO_THE_LAST, bundled_armoury()).layouts()[0]


@dataclass(frozen=True)
class Contest:
    folder: Path
    casters: bool
    rules: str

    def wins(self, seed: int) -> int:
        """Of two battles with the same band, map and dice, and the players changing sides."""
        _enter(self.folder)
        scenario = mirrored(seed, self.casters, self.rules)
        sides, won = [side.name for side in scenario.setup.sides], 0
        for ours, theirs in (sides, sides[::-1]):
            outcome = play_out(scenario, seed, {ours: "veteran", theirs: _EARLIER}).state.outcome
            won += outcome is not None and outcome.winner == ours
        return won


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit")
    parser.add_argument("-n", type=int, default=100, help="pairs of battles for each rule set")
    parser.add_argument("--seed", type=int, default=FIRST_SEED)
    parser.add_argument("--jobs", type=int, default=usable_cores())
    chosen = parser.parse_args()
    seeds = range(chosen.seed, chosen.seed + chosen.n)
    warm_up()

    def row(folder: Path, bands: str) -> list[str]:
        contests = (Contest(folder, bands == "with casters", rules) for rules in RULE_SETS)
        wins = [sum(in_processes(each.wins, seeds, chosen.jobs)) for each in contests]
        rates = [Rate(won, 2 * chosen.n) for won in wins]
        rates.append(Rate(sum(wins), 2 * chosen.n * len(wins)))
        cells = (f"{rate.share:.1%} ({rate.interval_text})" for rate in rates)
        return [bands, *cells, str(rates[-1].out_of), verdict(rates[-1].share >= TARGETS[bands])]

    with tempfile.TemporaryDirectory() as name:
        take_from_git(chosen.commit, Path(name))
        headings = ("Mirrored bands", *RULE_SETS, "Overall (95% interval)", "Battles", "Met")
        print_table(headings, (row(Path(name), bands) for bands in TARGETS))


if __name__ == "__main__":
    main()
