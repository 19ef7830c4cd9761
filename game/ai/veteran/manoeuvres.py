"""Choosing a manoeuvre, by what the rule set says that it may leave on whom."""

from collections.abc import Iterator

from game.ai.offers import allowed
from game.ai.veteran import strikes
from game.ai.veteran.position_scores import Option, PositionScores
from game.battle.model.commands import Command
from game.battle.model.state import State
from game.battle.protocols.actions import Consequence


def value_of(scores: PositionScores, state: State, command: Command) -> float:
    """Leaving out what it provokes."""
    values, value = scores.values, 0.0
    for each in values.rules.consequences(state, command):
        loss = values.loss_to(state.figures[each.figure], each.effect, each.effect.rounds or 1)
        value += each.chance * values.gain(each.figure, loss + _opening(scores, state, each))
    return value


def _opening(scores: PositionScores, state: State, consequence: Consequence) -> float:
    """What those who are fighting the figure gain by it on their next turns."""
    values, figure = scores.values, state.figures[consequence.figure]
    before, after = values.profiles[figure.id], values.profile_under(figure, consequence.effect)
    gained = 0.0
    for enemy in values.rules.engaged_with(state, figure):
        if enemy.id != values.me.id:
            pairs = zip(*map(values.profiles[enemy.id].against, (before, after)), strict=True)
            gains = ((new.most - old.most) * values.rate(figure.id, old.dice) for old, new in pairs)
            gained += max(gains, default=0)
    return gained


def manoeuvres(scores: PositionScores) -> Iterator[Option]:
    """From where it stands."""
    values = scores.values
    rules, view = values.rules, values.view
    for action in allowed(rules, view, "manoeuvre"):
        for command in action.commands():
            if not rules.check(view, command):
                value = value_of(scores, view, command) - strikes.provoked_by(values, view, command)
                if value > 0:
                    yield Option(value + scores.by_place.item(0), (command,))
