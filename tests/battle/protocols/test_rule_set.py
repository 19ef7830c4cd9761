"""The engine knows no rule: a game that shares nothing with the siege rules runs on it."""

import pytest
from msgspec.structs import replace

from game.battle.engine.history import Battle
from game.battle.model.commands import Command, Refusal, Refused
from game.battle.model.dice import Dice
from game.battle.model.events import BattleEnded, Bled
from game.battle.model.questions import Choice, Chosen, Roll, Rolled
from game.battle.model.state import Outcome
from tests.battles import fight


class Taunt(Command):
    target: int


class Taunting:
    """A taunt stings for a d4, or for a flat 2 if its target would rather."""

    commands = (Taunt,)

    def check(self, state, command):
        return Refusal("over", "Enough.") if state.outcome else None

    def resolve(self, state, command):
        side = state.figures[command.target].side
        choice = yield Choice("free attack", side, "Listen?", ("yes", "no"))
        sting = 2 if choice.option else (yield Roll("damage", side, Dice((4,)), "Sting")).total
        state = yield Bled(command.target, sting)
        if state.figures[command.target].hp <= 0:
            state = yield BattleEnded(Outcome("heroes", "victory"))
        return state


def test_another_rule_set_gets_questions_dice_undo_and_replay():
    first = replace(fight("A.b", turn=None, b={"hp": 7}).state, rules="taunting", seed=5)
    battle = Battle(Taunting(), first)
    for answers in ([Chosen(1)], [Chosen(0), Rolled(4, 4)]):
        battle.start(Taunt(1))
        for answer in answers:
            battle.answer(answer)
    assert battle.state.figures[1].hp == 1
    battle.play(Taunt(1))
    assert battle.state.figures[1].hp == 1 - Dice((4,)).roll(5, 1)
    with pytest.raises(Refused, match="Enough"):
        battle.play(Taunt(1))
    assert not list(battle.mismatches())
    battle.undo()
    assert (battle.state.outcome, battle.state.figures[1].hp) == (None, 1)


def test_a_rule_set_refuses_anothers_commands():
    assert fight("A.b").refusal(Taunt(1)).reason == "The siege rules have no Taunt."
