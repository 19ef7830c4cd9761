"""Plays random battles, by random commands and by the computer, and checks each command.

    python -m tests.soak.battles [-n BATTLES] [--seed FIRST]

Each battle comes from its own seed, so `-n 1 --seed S` plays one that has failed again.
"""

import argparse
import gc
import math
import sys
import time
from collections import Counter
from random import Random

from game.ai.coach import advise, weigh
from game.ai.computer_view import Advice, view_for
from game.ai.players import LEVELS, carried_on, next_command
from game.battle.engine.history import Battle
from game.battle.engine.view import view
from game.battle.model.commands import Command, Refused
from game.battle.model.questions import Choice, Chosen
from game.rules.commands import Charge, EndTurn, Move, RollInitiative, Strike
from game.rules.rule_sets import RULE_SETS
from game.rules.spaces.registry import space_of
from tests.soak.chance.commands import random_command
from tests.soak.chance.setups import random_setup
from tests.soak.failures import Failures
from tests.soak.invariants import check_history, check_steps

_LONGEST_TURN = 40
_LENGTHS = (10, 12, 15, 20, 20, 60)
"""Tries at a command, after which a battle that has not ended is left."""


class RandomBattle:
    def __init__(self, seed: int, counts: Counter[str]) -> None:
        self._rng, self._counts = Random(seed), counts
        first = random_setup(self._rng)
        self.battle = Battle(RULE_SETS[first.rules], first)
        self._places = list(first.terrain.grid.cells())
        ground = first.terrain.grid.layout if space_of(first).has_cells else first.space
        counts.update([first.rules, ground])

    def play(self) -> None:
        rng, battle = self._rng, self.battle
        if rng.random() < 0.7:
            self._give(RollInitiative())
        for _ in range(rng.choice(_LENGTHS)):
            state, roll = battle.state, rng.random()
            if state.outcome and roll < 0.5:
                self._counts["fought to the end"] += 1
                break
            if state.acting and roll < 0.11:
                self._hand_over(rng.choice(["rookie", "regular", "veteran", "veteran"]))
            elif state.acting and roll < 0.125:
                self._coach()
            else:
                self._try(random_command(rng, battle.rules, state, self._places))
        check_history(battle)

    def _give(self, command: Command) -> None:
        battle, rng = self.battle, self._rng
        battle.start(command)
        while question := battle.question:
            chosen = isinstance(question, Choice) and Chosen(rng.randrange(len(question.options)))
            battle.answer(chosen or None)
        self._counts["commands"] += 1
        check_steps(battle, battle.cursor - 1)

    def _try(self, command: Command) -> None:
        battle, state = self.battle, self.battle.state
        if not (refusal := battle.rules.check(state, command)):
            self._give(command)
            return
        self._counts["refusals"] += 1
        try:
            battle.start(command)
        except Refused:
            assert battle.state is state, f"{command} is refused, and changes the state"
        else:
            raise AssertionError(f"{command} is carried out, though {refusal}")
        if state.acting and isinstance(command, Move | Strike | Charge):
            known = view(state, state.acting.side)
            assert battle.rules.check(known, command) == refusal, f"{refusal} betrays a secret"

    def _hand_over(self, level: str) -> None:
        """The computer plays the rest of this turn, whatever has been done with it so far."""
        battle, advice = self.battle, None
        began = battle.state.round, battle.state.current()[0].id
        self._counts[f"turns of the {level}"] += 1
        for _ in range(_LONGEST_TURN):
            advice = (advice and carried_on(battle, advice)) or self._sound(
                LEVELS[level](view_for(battle)), level
            )
            self._give(command := next_command(battle, advice))
            turn = battle.state.turn
            if command == EndTurn() or not turn or (battle.state.round, turn.figure) != began:
                return
        raise AssertionError(f"the {level}'s turn does not end: {advice}")

    def _sound(self, advice: Advice, whose: str) -> Advice:
        first = advice.commands[0] if advice.commands else EndTurn()
        refusal = self.battle.rules.check(view_for(self.battle).view, first)
        assert refusal is None, f"the {whose} asks for {first}: {refusal}"
        assert math.isfinite(advice.worth), f"the {whose} finds {first} worth {advice.worth}"
        return advice

    def _coach(self) -> None:
        """Weighs the veteran's own advice, and some other turn."""
        battle, seen = self.battle, view_for(self.battle)
        advice = self._sound(advise(seen), "coach")
        tries = (
            random_command(self._rng, seen.rules, battle.state, self._places) for _ in range(6)
        )
        legal = [command for command in tries if not seen.rules.check(seen.view, command)]
        for commands in (advice.commands, legal[:1], legal[1:3]):
            if weighed := weigh(seen, commands):
                self._counts["turns weighed"] += 1
                assert math.isfinite(weighed.worth), f"{commands} are worth {weighed.worth}"
        self._counts["hints"] += 1


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-n", type=int, default=1000, help="battles")
    parser.add_argument("--seed", type=int, default=0, help="of the first battle")
    options, failures = parser.parse_args(), Failures()
    counts: Counter[str] = Counter()
    gc.set_threshold(100_000, 20, 20)
    for seed in range(options.seed, options.seed + options.n):
        with failures.noted(seed):
            RandomBattle(seed, counts).play()
    print(*(f"{count:9,} {what}" for what, count in sorted(counts.items())), sep="\n")
    print(f"{options.n:,} battles in {time.process_time():.0f} s of CPU time: {failures}")
    return bool(failures.seeds)


if __name__ == "__main__":
    sys.exit(main())
