"""Measures what the autosave costs the window's thread, early and late in a very long battle.

python -m tests.soak.autosave_cost
"""

import os
import tempfile
import time
from functools import partial
from statistics import median

from game.battle.engine.history import Battle
from game.files.autosaves.battles import read_battle
from game.files.autosaves.documents import battle_document
from game.files.autosaves.journal import Journal
from game.files.opening import find, open_scenario
from game.files.saves import SavedBattle
from game.rules.commands import EndTurn, RollInitiative
from game.rules.rule_sets import RULE_SETS

SAMPLE = 500
COMMANDS = 10_000


def main() -> None:
    setup = open_scenario(find("tavern-brawl"))
    battle = Battle(RULE_SETS["siege"], setup.scenario.first_state(1))
    saved, journal = SavedBattle("Long", battle, setup.art, setup.pictures, {}), Journal("battle")
    work = partial(battle_document, saved, None)

    def noting() -> float:
        began = time.thread_time()
        journal.note(work())
        return 1000 * (time.thread_time() - began)

    print(f"Opening, with the pictures: {noting():.0f} ms")
    battle.play(RollInitiative())
    costs = []
    for _ in range(COMMANDS):
        battle.play(EndTurn())
        costs.append(noting())
    print(f"A command, among the first {SAMPLE}: {median(costs[:SAMPLE]):.2f} ms")
    print(f"A command, among the last {SAMPLE} of {COMMANDS}: {median(costs[-SAMPLE:]):.2f} ms")
    print(f"The dearest command: {max(costs):.1f} ms")
    print(f"A frame with no change: {median(noting() for _ in range(SAMPLE)):.3f} ms")
    journal.release()
    assert read_battle(journal.autosave.path).battle.records == battle.records


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["BATTLEMAT_HOME"] = folder
        main()
