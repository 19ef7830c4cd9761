from game.ai.computer_view import Advice
from game.ai.players import LEVELS
from game.grid.cells import Cell
from game.rules.commands import EndTurn, UseDoor
from tests.battles import HIDDEN, fight
from tests.computer import computer_command


def test_a_command_that_a_hidden_figure_forbids_ends_the_turn(monkeypatch):
    monkeypatch.setitem(LEVELS, "doorman", lambda ai_view: Advice((UseDoor(0),)))
    assert computer_command(fight("A/b.c", b=HIDDEN), "doorman") == UseDoor(0)
    blocked = fight("A/b.c", b=HIDDEN | {"at": Cell(1, 0)})
    assert computer_command(blocked, "doorman") == EndTurn()
