"""Checks that a battle that is stored and read back at every question stays equal to its twin.

    python -m tests.soak.twins [SCENARIO...] [-n BATTLES] [--seed SEED]

Each scenario, or each bundled one, is played under each rule set, through saves and autosaves.
"""

import argparse
import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from game.ai.players import play_out
from game.battle.engine.history import Battle
from game.files.autosaves.battles import read_battle
from game.files.autosaves.documents import battle_document
from game.files.autosaves.journal import Journal
from game.files.maps.game_map import MapArt
from game.files.opening import Setup, bundled_scenarios, find, open_scenario
from game.files.saves import SavedBattle, read_save, write_save
from game.rules.rule_sets import RULE_SETS
from game.rules.spaces.registry import space_of

UNDO_EVERY = 7


def everything(saved: SavedBattle) -> tuple[object, ...]:
    """All that two battles must agree on."""
    battle, pending = saved.battle, saved.battle.pending
    history = battle.states, battle.records, battle.branches, battle.cursor
    half_done = pending and (pending.record(), pending.question, pending.state)
    about = saved.name, saved.seats, saved.gm, saved.terms, saved.templates
    return (
        *history,
        half_done,
        *about,
        saved.art,
        saved.pictures,
        saved.later_art,
        saved.later_pictures,
    )


def _inputs(played: Battle) -> Iterator[Callable[[Battle], None]]:
    for number, record in enumerate(played.records):
        yield partial(Battle.start, command=record.command)
        yield from (partial(Battle.answer, answer=answer) for answer in record.answers)
        if number % UNDO_EVERY == 0:
            yield from (Battle.undo, Battle.redo)


def check_twins(played: Battle, folder: Path) -> int:
    """Plays the battle again, and gives the number of inputs. Raises AssertionError."""
    original, by_save, by_journal = (
        SavedBattle("Twin", Battle(played.rules, played.states[0]), MapArt(), {}, {})
        for _ in range(3)
    )
    journal, save, count = Journal("battle"), folder / "twin.battle", 0
    for count, give in enumerate(_inputs(played), 1):
        for each in (original, by_save, by_journal):
            give(each.battle)
        wanted = everything(original)
        assert everything(by_journal) == wanted, f"input {count} goes otherwise after an autosave"
        write_save(save, by_save)
        journal.note(battle_document(original, None))
        by_save, by_journal = read_save(save), read_battle(journal.autosave.path)
        assert everything(by_save) == wanted, f"the save differs after input {count}"
        assert everything(by_journal) == wanted, f"the autosave differs after input {count}"
    journal.close(keep=False)
    return count


def under_each_rule_set(scenarios: list[Path]) -> Iterator[Setup]:
    """A scenario in zones is played only under its own, since not every rule set has them."""
    for path in scenarios:
        own = open_scenario(path)
        in_zones = not space_of(own.scenario.setup).has_cells
        yield from [own] if in_zones else (open_scenario(path, rules) for rules in RULE_SETS)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", type=find, default=bundled_scenarios())
    parser.add_argument("-n", type=int, default=1, help="battles of each scenario and rule set")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["BATTLEMAT_HOME"] = folder
        for setup in under_each_rule_set(options.scenarios):
            scenario = setup.scenario
            battles = (play_out(scenario, seed=options.seed + n) for n in range(options.n))
            inputs = sum(check_twins(battle, Path(folder)) for battle in battles)
            print(
                f"{scenario.name}, {scenario.setup.rules}: equal after {inputs} inputs", flush=True
            )
    return 0


if __name__ == "__main__":
    sys.exit(main())
