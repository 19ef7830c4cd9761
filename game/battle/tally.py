"""What each figure did in a battle."""

from collections import defaultdict
from dataclasses import dataclass

from game.battle.events import Attacked
from game.battle.figure import FigureId
from game.battle.history import Battle


@dataclass
class Tally:
    attacks: int = 0
    hits: int = 0
    damage: int = 0
    """To its targets. Stray shots don't count."""


def tallies(battle: Battle) -> dict[FigureId, Tally]:
    """A figure that never attacked has an empty one."""
    counted: dict[FigureId, Tally] = defaultdict(Tally)
    for _, events in battle.past():
        for event in events:
            if isinstance(event, Attacked):
                tally = counted[event.plan.attacker]
                tally.attacks += 1
                if event.result == "hit":
                    tally.hits += 1
                    tally.damage += event.damage
    return counted
