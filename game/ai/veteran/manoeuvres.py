"""Choosing a manoeuvre, by what the rule set says that it may leave on whom."""

from collections.abc import Iterator

from game.ai.offers import allowed
from game.ai.veteran import strikes
from game.ai.veteran.options import Option
from game.ai.veteran.position_scores import PositionScores
from game.battle.model.commands import Command
from game.battle.model.state import State
from game.battle.protocols.actions import Consequence


def value_of(ground: PositionScores, state: State, command: Command) -> float:
    """Leaving out what it provokes."""
    stakes, value = ground.stakes, 0.0
    for each in stakes.rules.consequences(state, command):
        loss = stakes.loss_to(state.figures[each.figure], each.effect, each.effect.rounds or 1)
        value += each.chance * stakes.gain(each.figure, loss + _opening(ground, state, each))
    return value


def _opening(ground: PositionScores, state: State, consequence: Consequence) -> float:
    """What those who are fighting the figure gain by it on their next turns."""
    stakes, figure = ground.stakes, state.figures[consequence.figure]
    before, after = stakes.profiles[figure.id], stakes.profile_under(figure, consequence.effect)
    gained = 0.0
    for enemy in stakes.rules.engaged_with(state, figure):
        if enemy.id != stakes.me.id:
            pairs = zip(*map(stakes.profiles[enemy.id].against, (before, after)), strict=True)
            gains = ((new.most - old.most) * stakes.rate(figure.id, old.dice) for old, new in pairs)
            gained += max(gains, default=0)
    return gained


def manoeuvres(ground: PositionScores) -> Iterator[Option]:
    """From where it stands."""
    stakes = ground.stakes
    rules, view = stakes.rules, stakes.view
    for action in allowed(rules, view, "manoeuvre"):
        for command in action.commands():
            if not rules.check(view, command):
                value = value_of(ground, view, command) - strikes.provoked_by(stakes, view, command)
                if value > 0:
                    yield Option(value + ground.values.item(0), (command,))
