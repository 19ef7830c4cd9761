"""Whose dice the table is waiting for. A prompt may name a secret, so these are other words."""

from game.battle.model.dice import Dice
from game.battle.model.questions import Question, Roll
from game.rules.players.view import PlayersView
from game.util.words import sentence

_PURPOSES = {
    "initiative": "for initiative",
    "attack": "to hit",
    "confirm": "to confirm the critical",
    "stray": "for the stray shot",
    "damage": "for damage",
    "check": "for a check or save",
}


def awaited(question: Question | None, view: PlayersView, as_total: bool) -> str:
    """Only for the players: the GM has the laptop, and what the GM rolls may be a secret.

    The player must call out the number that the laptop takes: a total, or else just the dice.
    """
    state = view.state
    if question is None or question.side != state.party:
        return ""
    figure = None if question.figure is None else state.figures.get(question.figure)
    who = figure.name if figure else sentence(question.side)
    if not isinstance(question, Roll):
        return "" if view.ahead else f"{who}: tell the GM your choice"
    if question.kind == "tie":
        return ""  # It may be with someone unseen.
    purpose = f"for {question.amount}" if question.amount else _PURPOSES[question.kind]
    dice = question.dice if as_total else Dice(question.dice.sides)
    if question.called and dice == question.dice:
        return f"{who}: roll {purpose}, and call the total"
    return f"{who}: roll {dice} {purpose}"
