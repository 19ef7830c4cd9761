"""Commands played through supposing that the dice change nothing."""

from collections.abc import Iterable

from game.ai.outlook import Outlook
from game.battle.commands import Command, Refused
from game.battle.history import Battle
from game.battle.questions import Roll


def rehearse(outlook: Outlook, commands: Iterable[Command]) -> Battle:
    """Every attack misses and every save is made. It stops at a command that is refused."""
    battle = Battle(outlook.rules, outlook.view)
    for command in commands:
        try:
            battle.start(command)
        except Refused:
            break
        while question := battle.question:
            if isinstance(question, Roll):
                face = question.dice.naturals[-1 if question.kind == "check" else 0]
                battle.answer(question.showing(face))
            else:
                battle.answer()
    return battle
