"""From the start screen to the result, through nothing but the window's input events."""

import pytest

from game.battle.model.events import Attacked
from game.ui.screens.battle.result import ResultScreen
from game.ui.screens.start.screen import StartScreen
from tests.battle_window import BattleWindow


@pytest.fixture(autouse=True)
def fixed_dice(monkeypatch):
    monkeypatch.setattr("game.ui.routes.opening.new_seed", lambda: 7)


def take_a_turn(window):
    """Clicks the nearest enemy, or else walks towards it, and ends the turn."""
    state, turn = window.state, (window.state.round, window.state.turn.figure)
    me, grid = state.acting, state.terrain.grid
    enemy = min(state.enemies_of(me), key=lambda e: grid.feet_between(me.at, e.at))
    window.click(enemy)
    if window.state is state and (cells := list(window.screen.orders.options.paths)):
        window.click(f"@{min(cells, key=lambda cell: grid.feet_between(cell, enemy.at))}")
    window.key("Ctrl+Y")  # any key skips the animation, and this one has nothing to do
    if window.state.turn and (window.state.round, window.state.turn.figure) == turn:
        window.settle()
        window.key("Space")
        window.key("Ctrl+Y")


@pytest.mark.parametrize(("scenario", "friend"), [("Tavern brawl", True), ("River ford", False)])
@pytest.mark.random_play
def test_a_battle_is_fought_to_the_result_screen_with_mouse_and_keys(scenario, friend):
    with BattleWindow(StartScreen()) as window:
        window.click(scenario)
        window.click("Computer: Veteran")
        window.click("Person" if friend else "Computer: Rookie")
        window.click("Fight")
        assert len(window.match.people()) == 1 + friend
        window.key("Ctrl+Y")
        while not window.state.outcome:
            assert window.state.round < 40
            take_a_turn(window)
        window.settle()

        battle = window.match.battle
        assert isinstance(window.app.top, ResultScreen)
        assert window.shows(f"Victory for {window.state.outcome.winner}")
        blows = [(s, e) for s, events in battle.past() for e in events if isinstance(e, Attacked)]
        assert len({state.figures[blow.plan.attacker].side for state, blow in blows}) == 2
        assert not list(battle.mismatches())

        window.click("Fight again")
        assert (window.state.round, window.state.outcome) == (1, None)
