"""The battle, or whose window it is, may change while the GM holds a tool."""

import pygame
import pytest

from game.battle.model.fog import FogRules
from game.battle.model.stats import StatBlock
from game.files.units.powers import load_powers
from game.rules.gm.overrides import AddFigures, Newcomer
from game.rules.visibility.fog_of_war import SetFog
from tests.battles import cells, fight


def pick_up(window, figure, over):
    window.hover(figure)
    window.send(window.event(pygame.MOUSEBUTTONDOWN, pos=window.find(figure), button=1))
    window.hover(over, held=pygame.BUTTON_LEFT)


def let_go(window, over):
    window.send(window.event(pygame.MOUSEBUTTONUP, pos=window.find(over), button=1))


def test_a_figure_that_is_hurt_while_it_is_carried_keeps_its_wounds(run):
    window = run(battle := fight("A a . . .", turn="a"))
    pick_up(window, battle["A"], "@E1")
    battle.strike("A", 19, 5)
    let_go(window, "@E1")
    assert (str(battle["A"].at), battle["A"].hp) == ("E1", 15)


def test_a_figure_that_is_undone_while_it_is_carried_is_put_nowhere(run):
    battle = fight("A a . . .")
    battle.play(AddFigures("orcs", (Newcomer(StatBlock("Rat", 3, 10, ()), *cells("C1")),)))
    window = run(battle)
    pick_up(window, battle.state.figures[2], "@E1")
    window.key("Ctrl+Z")
    let_go(window, "@E1")
    assert (battle.cursor, len(battle.records), window.screen.tool) == (0, 1, None)


@pytest.mark.parametrize("key", ["V", "Shift+I"])
def test_the_gms_tools_are_not_left_to_the_players(run, key):
    window = run(battle := fight("A . . a"))
    battle.play(SetFog(FogRules()))
    window.key(key)
    assert window.screen.tool
    window.click("GM")
    assert window.screen.tool is None


def test_a_power_taken_up_in_free_mode_is_not_left_to_the_players(run):
    power = next(iter(load_powers().values()))
    window = run(battle := fight("A . . a", turn=None, A={"powers": (power,)}))
    window.click(battle["A"], pygame.BUTTON_RIGHT)
    window.click("Use a power…")
    window.click(next(line for line in window.texts() if line.lower().startswith(power.name)))
    assert window.screen.tool
    window.click("GM")
    assert window.screen.tool is None
