"""Groups, rests and winnings, as the GM meets them."""

import pygame
from msgspec.structs import replace

from game.rules.commands import RollInitiative
from game.rules.gm.between_fights import StopFighting
from game.rules.gm.overrides import Overrule
from tests.battles import fight
from tests.rules.rounds.test_groups import ROOMS, dungeon, in_order, slay


def test_one_key_starts_the_fight_with_whoever_could_see_the_party(run):
    window = run(battle := dungeon())
    assert window.shows("Hall could see the party")
    window.key("Space")
    assert in_order(battle) == "Aa"
    window.settle()
    window.click(battle["t"], pygame.BUTTON_RIGHT)
    window.click("Call troll into the fight")
    assert in_order(battle) == "Aat"
    slay(battle, "at")
    window.screen.show_result()
    window.send()
    assert window.shows("600 experience each and 200 gold")
    assert "b" not in window.texts()


def test_the_gm_names_the_group_of_a_room(run):
    window = run(battle := fight(ROOMS, turn=None))
    window.click(battle["b"], pygame.BUTTON_RIGHT)
    window.click("Group…")
    window.key("Ctrl+A")
    window.type("guards")
    window.key("Enter")
    assert [battle[each].group for each in "abct"] == ["", "guards", "guards", ""]


def test_a_rest_says_first_what_it_will_do_and_a_troll_can_be_finished_off(run):
    battle = dungeon(t={"traits": {"regeneration": "5/fire"}})
    battle.play(Overrule(replace(battle["A"], hp=5)))
    battle.play(Overrule(replace(battle["t"], hp=-40)))
    window = run(battle)
    window.key("Z")
    assert window.shows("A: 5 to 6 of 20 hp") and window.shows("t: -40 to 20 of 20 hp, gets up")
    window.key("Esc")
    window.click("Finish it off")
    window.key("Shift+Z")
    window.key("Z")
    window.key("Enter")
    assert (battle["A"].hp, battle["t"].status, battle.state.minutes) == (6, "dead", 490)


def test_a_game_opens_on_its_story_where_the_winnings_can_be_adjusted(run):
    battle = dungeon()
    battle.play(RollInitiative(()))
    slay(battle, "a")
    battle.play(StopFighting())
    window = run(battle)
    assert window.shows("Hall (a): won in 1 round")
    window.click("Adjust…")
    window.key("Ctrl+A")
    window.type("350")
    window.key("Enter")
    assert (battle.state.experience, battle.state.gold) == (350, 100)
    assert not window.shows("The story so far")
