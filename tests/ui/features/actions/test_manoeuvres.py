"""A manoeuvre, a condition and a trait that the window knows only through the rules."""

import pygame

from game.battle.model.events import Checked
from game.draw.overlays.previews import percent
from game.files.saves import Seat
from game.rules.d20.trip import Trip
from tests.d20_battles import fight


def enter(window, *numbers):
    for number in numbers:
        window.settle()
        window.type(str(number))
        window.key("Enter")


def test_its_tool_shows_each_consequence_and_the_free_attack(open_on):
    window = open_on(battle := fight("A b"))
    wins, loses = window.match.battle.rules.consequences(window.state, Trip(battle["b"].id))
    window.key("Shift+Q")
    assert window.shows("Trip Click a marked enemy.")
    window.hover("@B1")
    assert window.shows(
        f"{percent(wins.chance)} {wins.words} {percent(loses.chance)} {loses.words}"
    )
    assert window.shows("A standard action") and window.shows("Attack of opportunity from b")


def test_it_walks_up_first_and_its_checks_and_effect_are_played_back(open_on):
    battle = fight("A . . b", b={"attacks": ()})
    window = open_on(battle, heroes=Seat(real_dice=True))
    window.click("Tactics")
    window.click("Trip…")
    window.click("@D1")
    enter(window, 19)
    assert str(battle["A"].at) == "C1"
    window.settle()
    window.type("20")
    window.key("Enter")
    assert any(isinstance(event, Checked) for _, event in window.match.happenings)
    said = []
    while window.screen.playback.busy:
        window.wait(0.05)
        said += [note.words for note in window.screen.playback.motion().notes]
    assert list(dict.fromkeys(said)) == ["Passes", "Prone"]


def test_a_right_click_offers_it_on_an_enemy_and_says_why_not(open_on):
    window = open_on(fight("C A b" + " ." * 12 + " d"))
    for cell, offers in ("@A1", []), ("@C1", [""]), ("@P1", ["A cannot reach d and still act."]):
        window.click(cell, pygame.BUTTON_RIGHT)
        assert [hit.tooltip for hit in window.app.frame.hits if hit.label == "Trip…"] == offers
        window.key("Esc")


def test_the_card_shows_a_miss_chance_in_the_odds(open_on):
    window = open_on(fight("A b", A={"conditions": frozenset({"blinded"})}, b={"ac": 14}))
    window.hover("@B1")
    assert window.shows("25% to hit") and window.shows("50% of hits Miss chance")


def test_the_card_shows_damage_reduction_in_the_damage_and_the_odds(open_on):
    window = open_on(fight("A b", b={"hp": 12, "traits": {"damage_reduction": "5/silver"}}))
    window.hover("@B1")
    assert window.shows("-5 damage Damage reduction") and window.shows("Damage 1d8 less 5")
    assert window.shows(" 0% to drop it")
