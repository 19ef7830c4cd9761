"""Battles by zones, through nothing but the window's input events."""

import re

import pytest

from game.files.saves import Seat, read_save, write_save
from game.rules.spaces.words import place_name
from game.rules.spaces.zone_space import ZoneSpace
from game.ui.screens.battle.result import ResultScreen
from game.ui.screens.start.screen import StartScreen
from tests.battle_window import BattleWindow
from tests.battles import BOW, SWORD
from tests.zone_battles import STORE_DOOR, zone_fight

GRID_TALK = re.compile(r"\d ft\b|\bcells?\b|\b[A-Z]{1,2}\d{1,2}\b")


def point_at(window, target):
    window.hover(target)
    assert not [text for text in window.texts() if GRID_TALK.search(text)]


def test_pointing_at_a_zone_shows_the_way_and_one_click_goes_there():
    with BattleWindow.on(battle := zone_fight({"Yard": "A", "Garden": "b"})) as window:
        point_at(window, "@H2")
        assert window.shows("Through the door to Hall A half move: it may still attack")
        point_at(window, "@T5")
        assert window.shows("That takes more than a full move")
        point_at(window, "@X5")
        assert window.shows("By the stairs to Loft A full move: no attack after it")
        window.click("@X5")
        assert battle.zone("A") == "Loft"


def test_a_click_on_an_enemy_next_door_closes_in_and_takes_typed_dice():
    battle = zone_fight({"Yard": "A", "Hall": "b"}, A={"attacks": (SWORD, BOW)})
    with BattleWindow.on(battle, heroes=Seat(real_dice=True)) as window:
        point_at(window, battle["b"])
        assert window.shows("Sword on b") and window.shows("Through the door to Hall")
        window.click(battle["b"])
        window.settle()
        for number in ("15", "6"):
            window.type(number)
            window.key("Enter")
        assert (battle["b"].hp, battle.engaged_with("b")) == (14, "A")


def test_an_archer_shoots_an_enemy_in_its_zone_rather_than_close_in():
    battle = zone_fight({"Hall": "Ab", "Yard": "c"}, A={"attacks": (BOW, SWORD)})
    with BattleWindow.on(battle) as window:
        point_at(window, battle["b"])
        assert window.shows("Bow on b") and window.shows("same zone, no cover")
        point_at(window, battle["c"])
        assert window.shows("Medium range") and window.shows("next zone, no cover")


def test_breaking_off_is_offered_when_engaged_and_leaving_shows_the_fly_by():
    battle = zone_fight({"Hall": "Ab"})
    battle.engage("b", "A", then="A")
    with BattleWindow.on(battle) as window:
        point_at(window, "@E2")
        assert window.shows("Fly-by from b") and window.shows("50%, 1d8")
        window.click("Break off")
        window.settle()
        assert (battle.engaged_with("A"), battle.log[-1]) == ("", "A breaks off")
        assert not window.shows("Break off")


def test_doors_are_offered_by_where_they_lead():
    with BattleWindow.on(battle := zone_fight({"Hall": "Ab"})) as window:
        window.click("Tactics")
        window.click("Open the door to Store")
        assert STORE_DOOR in battle.state.open_doors


def take_a_turn(window):
    state, turn = window.state, (window.state.round, window.state.turn.figure)
    me, space = state.acting, ZoneSpace(state)
    enemy = min(state.enemies_of(me), key=lambda e: space.feet_between(me, e))
    point_at(window, enemy)
    window.click(enemy)
    if window.state is state:
        window.click(f"@{space.way_towards(me, False, [enemy], 0).steps[0]}")
    window.key("Ctrl+Y")  # any key skips the animation, and this one has nothing to do
    if window.state.turn and (window.state.round, window.state.turn.figure) == turn:
        window.settle()
        window.key("Space")
        window.key("Ctrl+Y")


@pytest.fixture
def tavern(monkeypatch, without_art):
    monkeypatch.setattr("game.ui.routes.opening.new_seed", lambda: 7)
    with BattleWindow(StartScreen()) as window:
        window.click("Tavern by zones")
        window.click("Fight")
        window.key("Ctrl+Y")
        yield window


def test_the_tavern_is_fought_to_the_result_and_its_save_plays_back(tavern, tmp_path):
    first = tavern.match.battle.states[0]
    assert len({place_name(first, f.at) for f in first.standing()}) == 5
    while not tavern.state.outcome:
        assert tavern.state.round < 40
        take_a_turn(tavern)
    tavern.settle()
    assert isinstance(tavern.app.top, ResultScreen)
    tavern.match.gm = True
    assert not [line.text for line in tavern.match.shown_log() if GRID_TALK.search(line.text)]

    write_save(tmp_path / "inn.battle", tavern.match.saved)
    battle = read_save(tmp_path / "inn.battle").battle
    assert battle.states == tavern.match.battle.states
    assert any(state.engagements for state in battle.states)
    assert not list(battle.mismatches())
