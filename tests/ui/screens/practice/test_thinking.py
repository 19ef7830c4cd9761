"""The computer thinks while the window goes on, and says why it acted."""

import threading

import pygame
import pytest

from game.ai.computer_view import Advice
from game.ai.players import LEVELS
from game.battle.model.effects import Effect
from game.battle.model.powers import Power
from game.files.saves import Seat
from game.rules.combat.powers import UsePower
from game.rules.commands import EndTurn, Move, Strike
from game.rules.siege.dodge import Dodge
from game.ui.battle.reasons import names_a_secret
from game.ui.shell import background as thinking
from game.ui.shell.background import BackgroundTask
from tests.battles import HIDDEN, cells, fight

VETERAN = Seat("veteran")


class SlowPlayer:
    """Steps to C1 and ends its turn, once it is let."""

    def __init__(self, monkeypatch):
        self._let, self._patch = threading.Event(), monkeypatch.setattr
        monkeypatch.setitem(LEVELS, "veteran", self)
        self._patch(BackgroundTask, "patience", 0)

    def __call__(self, outlook):
        self._let.wait()
        return Advice((Move(cells("C1")),) if outlook.view.turn.is_fresh else ())

    def let(self):
        self._patch(BackgroundTask, "patience", None)
        self._let.set()


@pytest.fixture
def slow(monkeypatch):
    player = SlowPlayer(monkeypatch)
    yield player
    player.let()


def test_the_window_answers_while_the_computer_thinks_and_says_so(open_on, slow, monkeypatch):
    monkeypatch.setattr(thinking, "_LONG_SECONDS", -1)
    battle = fight("A . . a", turn="a")
    window = open_on(battle, orcs=VETERAN)
    window.wait(5)
    window.key("L")
    assert window.shows("The computer is thinking") and not window.screen.log_panel.open
    assert not battle.records


def test_a_skip_goes_on_when_the_thought_is_done_and_its_click_does_nothing_more(open_on, slow):
    battle = fight("A . . a", turn="a")
    window = open_on(battle, orcs=VETERAN)
    window.hover("@B1")
    window.send(window._button(pygame.MOUSEBUTTONDOWN, 1))
    slow.let()
    window.wait(0.01)
    assert battle.acting == "A" and not window.screen.playback.busy
    window.send(window._button(pygame.MOUSEBUTTONUP, 1))
    assert [record.command for record in battle.records] == [Move(cells("C1")), EndTurn()]


def test_an_answer_is_discarded_after_an_undo(open_on, slow):
    battle = fight("A . . a")
    window = open_on(battle, orcs=VETERAN)
    window.key("Space")
    window.key("Ctrl+Z")
    slow.let()
    window.settle()
    assert (battle.cursor, battle.acting, len(battle.records)) == (0, "A", 1)


def test_an_answer_is_discarded_when_another_player_takes_the_seat(open_on, slow):
    battle = fight("A . . a", turn="a")
    window = open_on(battle, orcs=VETERAN)
    window.match.set_seat("orcs", Seat("rookie"))
    slow.let()
    window.settle()
    assert battle["a"].at == cells("B1")[0]


def test_a_fault_in_the_thinking_is_raised_once_and_the_computer_waits(open_on, monkeypatch):
    monkeypatch.setitem(LEVELS, "veteran", lambda _: 1 / 0)
    window = open_on(fight("A . . a", turn="a"), orcs=VETERAN)
    with pytest.raises(ZeroDivisionError):
        window.wait(1)
    window.wait(1)
    assert window.match.paused


def says(monkeypatch, reason):
    def player(outlook):
        turn, plan = outlook.view.turn, (Move(cells("C1 B1")), Strike(0))
        return Advice(plan[turn.stepped + len(turn.attacks) :], reason)

    monkeypatch.setitem(LEVELS, "veteran", player)


def test_a_plan_is_explained_once_in_the_bar_and_in_the_log(open_on, monkeypatch):
    says(monkeypatch, "a closes in.")
    window = open_on(fight("A . . a", turn="a"), orcs=VETERAN)
    window.screen.log_panel.toggle()
    window.wait(0.3)
    assert window.shows("a closes in.")
    window.settle()
    assert not window.shows("a closes in.")
    told = [line.text for line in window.match.shown_log()]
    assert told[0] == "a closes in (to B1)" and told[1].startswith("a sword on A")
    assert sum("closes in" in line for line in told) == 1


@pytest.mark.parametrize("spell", [False, True])
def test_the_log_does_not_say_again_what_a_reason_has_said(open_on, spell):
    bold = Effect("bold", attack=1)
    cheer = Power("cheer", area="burst", size=5, affects="allies", effect=bold, spell=spell)
    match = open_on(fight("A . . a", turn="a", a={"powers": (cheer,)}), orcs=VETERAN).match
    plan, reason = (Move(cells("C1")), UsePower(0)), "a uses cheer to take heart (95% to work)."
    match.follow(Advice(plan, reason))
    match.follow(Advice(plan[1:], reason))
    told = [line.text for line in match.shown_log()]
    assert told == ["a uses cheer to take heart (to C1)", "a is bold"]


@pytest.mark.parametrize(("why", "told"), [("", []), (", ganging up", ["a attacks A, ganging up"])])
def test_a_reason_that_only_names_the_target_is_left_to_the_attacks_own_line(open_on, why, told):
    match = open_on(fight("A a", turn="a", A={"hp": 99}), orcs=VETERAN).match
    match.follow(Advice((Strike(0),), f"a attacks A{why} (50% to hit)."))
    assert [line.text for line in match.shown_log()][:-1] == told


@pytest.mark.parametrize(("reason", "lines"), [("a waits, and dodges.", 1), ("a waits.", 2)])
def test_a_dodge_has_a_line_of_its_own_only_if_the_reason_is_silent_on_it(open_on, reason, lines):
    match = open_on(fight("A a", turn="a"), orcs=VETERAN).match
    match.follow(Advice((Dodge(),), reason))
    told = [line.text for line in match.shown_log()]
    assert told == [reason[:-1], "a dodges until its next turn"][:lines]


def test_the_players_read_of_a_walk_whose_reason_is_a_secret(open_on):
    battle = fight("A . . a b", turn="a", b=HIDDEN | {"name": "Lurker"})
    match = open_on(battle, orcs=VETERAN).match
    match.follow(Advice((Move(cells("C1")),), "a shields Lurker."))
    assert [line.text for line in match.shown_log()] == ["a moves 5 ft to C1"]


@pytest.mark.parametrize("gm", [False, True])
def test_a_reason_that_names_a_hidden_figure_is_for_the_gm_alone(open_on, monkeypatch, gm):
    says(monkeypatch, "a shields Lurker.")
    window = open_on(fight("A . . a b", turn="a", b=HIDDEN | {"name": "Lurker"}), orcs=VETERAN)
    window.match.gm = gm
    window.wait(0.3)
    assert window.shows("a shields Lurker.") == gm
    window.match.paused = True
    window.settle()
    assert window.shows("a shields Lurker.") == gm


@pytest.mark.parametrize(("picture", "told"), [("A . . a b", False), ("A a . . b", True)])
def test_a_reason_for_a_power_does_not_count_the_hidden(open_on, picture, told):
    cheer = Power("cheer", area="burst", size=5, affects="allies", effect=Effect("bold", attack=1))
    match = open_on(fight(picture, turn="a", a={"powers": (cheer,)}, b=HIDDEN), orcs=VETERAN).match
    match.follow(Advice((UsePower(0),), "It helps so many."))
    assert match.battle.records[0].command == UsePower(0)
    assert bool(match.reason(match.state)) == told


def test_a_name_that_only_begins_like_a_hidden_one_is_no_secret():
    state = fight("A a b", a={"name": "Orc chief"}, b=HIDDEN | {"name": "Orc"}).state
    assert not names_a_secret(state, "Orc chief holds back.")
    assert names_a_secret(state, "Orc chief waits for Orc.")
