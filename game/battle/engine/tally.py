"""What each figure did in a battle."""

from collections import defaultdict
from dataclasses import dataclass

from game.battle.engine.history import Battle
from game.battle.model.events import Attacked, FightStopped, Hurt, PowerUsed
from game.battle.model.figure import FigureId


@dataclass
class Tally:
    attacks: int = 0
    hits: int = 0
    damage: int = 0
    """By attacks and powers. Stray shots and harm to its own side don't count."""


def tallies(battle: Battle) -> dict[FigureId, Tally]:
    """Of the fight in hand, or else of them all. A figure that never attacked has an empty one."""
    counted: dict[FigureId, Tally] = defaultdict(Tally)
    for state, events in battle.past():
        user = None
        for event in events:
            if isinstance(event, FightStopped) and battle.state.round:
                counted.clear()
            elif isinstance(event, Attacked):
                user = state.figures.get(event.plan.attacker)
                tally = counted[event.plan.attacker]
                tally.attacks += 1
                if event.result == "hit":
                    tally.hits += 1
                    tally.damage += event.damage
            elif isinstance(event, PowerUsed):
                user = None if event.figure is None else state.figures.get(event.figure)
            elif isinstance(event, Hurt) and user and state.figures[event.figure].side != user.side:
                counted[user.id].damage += event.damage
    return counted
