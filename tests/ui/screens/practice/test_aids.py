"""Hints, threats, rewinding, speed and handing over, in the window."""

import pytest
from msgspec.structs import replace

from game.ai.computer_view import Advice
from game.battle.model.dice import parse_dice
from game.draw.overlays.tactics import BlowMark
from game.files.saves import Seat, Terms
from game.files.settings import SettingsFile
from game.rules.commands import EndTurn, Move, Strike
from game.rules.siege.checks import CallCheck
from game.ui.battle.advice_marks import PathMark
from game.ui.features.hints import hint
from game.ui.features.hints.feature import HintsFeature, is_as_good_as_won
from game.ui.features.hints.rewinding import turns_of
from tests.battles import ARCHER, HIDDEN, SWORD, cells, fight
from tests.players import public_marks

DEAD = {"status": "dead"}


def feature(window):
    return next(each for each in window.screen.features if isinstance(each, HintsFeature))


@pytest.fixture
def advised(monkeypatch):
    def advise(*commands):
        monkeypatch.setattr(hint, "advise", lambda _: Advice(commands, "A closes in."))

    return advise


def test_a_hint_is_drawn_with_its_reason_and_can_be_played(open_on, advised):
    plan = Move(cells("B1 C1")), Strike(1)
    advised(*plan)
    battle = fight("A . . a")
    window = open_on(battle)
    window.key("H")
    marks = {type(mark): mark for mark in window.screen.moment.marks}
    assert window.shows("A closes in.") and not battle.records
    assert marks[PathMark].move.path == cells("B1 C1") and marks[BlowMark].at == cells("C1")[0]
    assert not public_marks(window)
    window.click("Do it")
    window.settle()
    assert [record.command for record in battle.records] == [*plan, EndTurn()]
    assert not window.shows("Do it") and not feature(window).marks()


def test_a_hint_that_is_played_does_not_go_on_striking_the_fallen(open_on, advised):
    advised(Strike(1), Strike(1))
    sure = replace(SWORD, count=2, damage=parse_dice("3"))
    battle = fight(
        "A a b", house={"always_misses": 0, "always_hits": 1}, A={"attacks": (sure,)}, a={"hp": 1}
    )
    window = open_on(battle)
    window.key("H")
    window.key("Enter")
    window.settle()
    assert battle["a"].status == "unconscious" and len(battle.records) == 1


def test_rivals_must_agree_to_a_hint(open_on, advised):
    advised()
    window = open_on(fight("A . . a"))
    window.match.saved.terms = Terms()
    window.key("H")
    window.click("No hint")
    assert not window.shows("A closes in.")
    window.key("H")
    window.click("Just this once")
    assert window.shows("A closes in.")


def test_the_threats_are_everyones_until_one_enemy_is_pointed_at(open_on):
    battle = fight("A . . . . . a . b", a={"speed": 5}, b=ARCHER | {"speed": 5})
    window = open_on(battle)
    window.key("X")
    assert window.shows("Enemies next turn: melee charge shots")
    assert feature(window).threats.shown.melee == set(cells("E1 F1 G1 H1 I1"))
    window.hover(battle["a"])
    assert window.shows("a next turn: melee charge") and not feature(window).threats.shown.shots


def test_any_turn_can_be_played_again_and_the_later_ones_come_back_until_then(open_on):
    battle = fight("A . . . a")
    for command in (Move(cells("B1")), EndTurn(), Move(cells("D1")), EndTurn(), EndTurn()):
        battle.play(command)
    window = open_on(battle)
    assert [(turn.cursor, turn.story) for turn in turns_of(window.match)] == [
        (0, "moves 5 ft to B1"), (2, "moves 5 ft to D1"), (4, ""), (5, ""),
    ]  # fmt: skip
    for turn, cursor in (("a, round 1", 2), ("A, round 2", 4)):
        window.key("Ctrl+R")
        window.click(turn)
        window.click("Play from here")
        assert (battle.cursor, battle.acting) == (cursor, turn[0])


def test_a_hidden_figures_turn_is_not_listed(open_on):
    battle = fight("A . a b", a=HIDDEN)
    for _ in range(3):
        battle.play(EndTurn())
    window = open_on(battle, computer=["orcs"])
    assert [turn.figure.name for turn in turns_of(window.match)] == ["A", "b", "A"]


def test_rivals_must_agree_to_rewind_past_a_die(open_on):
    battle = fight("A a")
    battle.play(Strike(1))
    window = open_on(battle)
    window.match.saved.terms = Terms()
    window.key("Ctrl+R")
    window.click("Play from here")
    assert battle.cursor == 1
    window.click("We agree")
    assert battle.cursor == 0


def test_the_animation_speed_is_remembered(open_on):
    window = open_on(fight("A . . . . a"))
    window.click("View")
    window.click("Very fast animation")
    window.click("@D1")
    window.wait(0.07)
    assert not window.screen.playback.busy
    assert SettingsFile().values.animation_speed == 4


def test_a_won_fight_is_handed_to_the_computer_which_leaves_the_seats_as_they_were(open_on):
    battle = fight("A B a b", a={"hp": 2}, b=DEAD)
    window = open_on(battle, computer=["orcs"], heroes=Seat(real_dice=True))
    window.click("Let the computer finish")
    assert window.shows("Take over")
    window.settle()
    assert battle.state.outcome.winner == "heroes"
    assert window.match.player("heroes") == Seat(real_dice=True)


@pytest.mark.parametrize(
    ("picture", "changes", "won"),
    [
        ("A B C a b c", {"b": DEAD, "c": DEAD}, True),
        ("A B a b c", {"b": DEAD, "c": DEAD}, False),
        ("A B C D a", {}, False),
    ],
)
def test_a_fight_is_won_at_three_to_one_with_most_of_the_enemy_down(picture, changes, won):
    assert is_as_good_as_won(fight(picture, **changes).state, "heroes") == won


@pytest.mark.parametrize(("die", "result"), [(18, "makes"), (13, "fails"), (1, "fails")])
def test_a_turns_story_says_how_a_check_came_out(open_on, die, result):
    battle = fight("A . a", A={"semi_primes": ("wis",)})
    battle.roll(CallCheck((0,), "wis"), die)
    assert ("meets" in battle.log[0]) == (die > 1)
    assert turns_of(open_on(battle).match)[0].story == f"{result} a Wis check (Average)"
