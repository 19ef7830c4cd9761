"""Kills a playing process at random moments, and checks that nothing it had finished is lost.

    python -m tests.soak.kills [-n KILLS] [--seed SEED]

The child takes up the autosave that the start screen offers, plays on through the battle screen's
`Match`, and reports each step once it is done. The parent makes the same steps on a battle of its
own that never touches the disk. After SIGKILL, the autosave must equal that battle at the last
step reported, or at the next, which was under way. It needs Linux or macOS.
"""

import argparse
import multiprocessing
import os
import random
import signal
import sys
import tempfile
import time
from collections import Counter
from itertools import count, cycle
from multiprocessing.connection import Connection

from msgspec.structs import replace

from game.battle.engine.history import Battle
from game.battle.model.questions import Roll
from game.files.autosaves.battles import read_battle
from game.files.autosaves.store import interrupted
from game.files.linked_maps import linked
from game.files.opening import Setup, bundled_scenarios, find, open_scenario
from game.files.saves import SavedBattle, Seat
from game.rules.commands import RollInitiative
from game.rules.gm.between_fights import StopFighting
from game.rules.rounds.initiative import check_roll
from game.rules.rule_sets import RULE_SETS
from game.rules.setup.other_maps import GoToMap, made_ready
from game.ui.battle.match import Match
from game.ui.kit.screen import Screen
from game.ui.routes.opening import open_in_window
from game.ui.routes.routes import AppRoutes
from game.ui.screens.battle.screen import BattleScreen
from game.ui.shell.app import App
from tests.computer import computer_command
from tests.soak.twins import everything, under_each_rule_set

MAPS = ("tavern-brawl", "river-ford")
KILLS_A_BATTLE = 15
MOST_STEPS = 30
"""Between one kill and the next."""


def new_match(setup: Setup, seed: int) -> Match:
    first = setup.scenario.first_state(seed)
    battle = Battle(RULE_SETS[first.rules], first)
    seats = {side.name: Seat(real_dice=True) for side in first.sides}
    return Match(SavedBattle(setup.scenario.name, battle, setup.art, setup.pictures, seats, True))


def step(match: Match, number: int) -> None:
    """One thing that a person does, which depends only on the battle and on the number."""
    rng, battle = random.Random(f"{match.state.seed} {number}"), match.battle
    luck, question = rng.random(), battle.question
    if luck < 0.04:
        match.set_seat(rng.choice(match.state.sides).name, Seat(real_dice=rng.random() < 0.8))
    elif luck < 0.08:
        match.undo()
    elif luck < 0.5 and battle.can_redo:
        match.redo()
    elif isinstance(question, Roll):
        match.answer(question.showing(rng.choice(question.dice.naturals)))
    elif question:
        match.answer()
    elif luck > 0.93 and match.state.round:
        match.give(StopFighting())
    elif not match.state.round and (
        rng.random() < 0.6 or check_roll(match.state, RollInitiative())
    ):
        _travel(match, rng)
    elif match.state.outcome:
        match.rewind(rng.randrange(battle.cursor))
    else:
        match.give(computer_command(battle, "rookie") if match.state.round else RollInitiative())


def _travel(match: Match, rng: random.Random) -> None:
    """To a bundled scenario, which the party may have been to before."""
    state, saved = match.state, match.saved
    setup = open_scenario(find(rng.choice(MAPS)), state.rules, state.house)
    first = made_ready(state, linked(setup, state))
    first = replace(first, map=replace(first.map, art=saved.key_for(setup.art)))
    command = GoToMap(first.map.file, None if state.visited(first.map.file) else first)
    if not match.battle.rules.check(state, command):
        saved.keep_art(setup.art)
        match.give(command)


def _play(setup: Setup, seed: int, done: int, reports: Connection) -> None:
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    app = App(Screen(), AppRoutes, size=(320, 200), strict=True)
    reports.send(done)
    if offered := interrupted():
        open_in_window(app, offered[0].path)
    else:
        app.push(BattleScreen(new_match(setup, seed)))
    match = next(screen.match for screen in app.screens if isinstance(screen, BattleScreen))
    reports.send(done)
    for number in count(done):
        step(match, number)
        reports.send(number + 1)


def _kill_one(setup: Setup, seed: int, done: int, rng: random.Random) -> tuple[int, bool]:
    """Gives the number of steps that are known to be done, and whether it had begun to play."""
    context = multiprocessing.get_context("fork")
    reports, sender = context.Pipe(duplex=False)
    child = context.Process(target=_play, args=(setup, seed, done, sender))
    child.start()
    sender.close()
    # One kill in six is aimed at the resuming itself, which writes a new journal.
    steps = rng.randint(1, MOST_STEPS) if rng.random() > 1 / 6 else -1
    heard = []
    try:
        while True:
            heard.append(reports.recv())
            if len(heard) == steps + 2:
                time.sleep(rng.uniform(0, 0.005 if steps > 0 else 0.1))
                child.kill()
    except EOFError:
        child.join()
    assert child.exitcode == -signal.SIGKILL, "the process failed by itself"
    return heard[-1], len(heard) > 1


def kill_repeatedly(setup: Setup, seed: int, kills: int) -> Counter[str]:
    """Plays one battle in an empty user folder. Raises AssertionError if anything is lost."""
    rng, twin, done = random.Random(seed), new_match(setup, seed), 0
    tally: Counter[str] = Counter()
    for _ in range(kills):
        reported, was_playing = _kill_one(setup, seed, done, rng)
        for number in range(done, reported):
            step(twin, number)
        done, offered = reported, interrupted()
        assert offered or not (done or was_playing), f"nothing is offered after step {done}"
        found = read_battle(offered[0].path) if offered else twin.saved
        if everything(found) != everything(twin.saved):
            step(twin, done)
            assert everything(found) == everything(twin.saved), f"step {done} or earlier is lost"
            done += 1
            tally["kept a step that was under way"] += 1
        tally["kills"] += 1
        tally["while opening or resuming"] += not was_playing
        tally["with a die or a choice awaited"] += found.battle.pending is not None
        tally["in a game of several maps"] += bool(found.battle.state.elsewhere)
        tally["with a torn last line"] += bool(found.warnings)
    return tally + Counter(steps=done)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-n", type=int, default=200, help="how many kills")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    tally: Counter[str] = Counter()
    battles = cycle(under_each_rule_set(bundled_scenarios()))
    for seed in count(options.seed):
        if not (kills := min(KILLS_A_BATTLE, options.n - tally["kills"])):
            break
        with tempfile.TemporaryDirectory() as folder:
            os.environ["BATTLEMAT_HOME"] = folder
            setup = next(battles)
            # So that no child has to load the board's kernels.
            warm = new_match(setup, seed)
            for number in range(MOST_STEPS * 2):
                step(warm, number)
            tally += kill_repeatedly(setup, seed, kills)
    print("Nothing was lost.", *(f"{n} {what}" for what, n in tally.items()), sep="\n  ")
    return 0


if __name__ == "__main__":
    sys.exit(main())
