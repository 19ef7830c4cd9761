"""The players' memory is the same however its working out is interrupted."""

import pytest

from game.battle.model.fog import FogRules
from game.rules.commands import EndTurn, Move, Strike
from game.rules.players.memory import Chronicle
from game.rules.visibility.fog_of_war import SetFog
from tests.battles import cells, fight


def undo_and_go_on(battle, chronicle):
    battle.undo()
    battle.play(EndTurn())


def undo_and_ask(battle, chronicle):
    undo_and_go_on(battle, chronicle)
    chronicle.memory()


@pytest.mark.parametrize("meanwhile", [undo_and_go_on, undo_and_ask, lambda _, c: c.memory()])
def test_the_battle_may_move_on_at_any_pause(meanwhile):
    for pauses in range(12):
        battle = fight("A.a..b")
        for command in (SetFog(FogRules()), Move(tuple(cells("B1"))), Strike(1, 0)):
            battle.play(command)
        chronicle = Chronicle(battle)
        work = chronicle.catching_up()
        for _ in range(pauses):
            next(work, None)
        meanwhile(battle, chronicle)
        list(work)
        for behind in range(6):
            assert chronicle.memory(behind) == Chronicle(battle).memory(behind)


def test_a_half_resolved_command_is_worked_out_once_for_each_answer():
    battle = fight("Aa..b")
    battle.play(SetFog(FogRules()))
    battle.start(Strike(1, 0))
    chronicle = Chronicle(battle)
    while battle.pending:
        chronicle.memory()
        assert not list(chronicle.catching_up())
        battle.answer()
        assert chronicle.memory() == Chronicle(battle).memory()
    assert chronicle.memory().news
