"""What a fight against the computer leaves in the player's record."""

import pytest
from msgspec.structs import replace

from game.ai.computer_view import Advice
from game.battle.model.dice import parse_dice
from game.files.record_file import read_record, record_path
from game.files.saves import Seat, read_save, write_save
from game.rules.commands import CallOff, Concede, EndTurn, Move, Strike
from game.ui.battle.match import Match
from game.ui.features.hints import hint
from game.ui.screens.battle.screen import BattleScreen
from game.warbands.difficulty import FIRST_RATING
from tests.battle_window import BattleWindow
from tests.battles import SWORD, cells, fight

SURE = {"always_misses": 0, "always_hits": 1}


def duel(damage=50, **changes):
    """Every blow lands, and each of the orc's takes a third of the hero's hit points."""
    hero = {"hp": 30, "attacks": (replace(SWORD, damage=parse_dice(str(damage))),)}
    orc = {"hp": 30, "attacks": (replace(SWORD, damage=parse_dice("10")),)}
    return fight(". A a", house=SURE, A=hero, a=orc, **changes)


def play(window, *commands):
    for command in commands:
        window.screen.give(command)
        window.settle()


def recorded():
    (only,) = read_record().record.history
    return only


def reopened(path):
    return BattleWindow(BattleScreen(Match(read_save(path))))


@pytest.fixture
def window(open_on):
    return open_on(duel(), computer=["orcs"])


def test_a_win_is_counted_once_and_told_however_often_it_is_undone_or_reopened(window, tmp_path):
    write_save(tmp_path / "early.battle", window.match.saved)
    play(window, Strike(1))
    won, change, rating = recorded()
    assert (won.band, won.enemy, won.rules, won.level) == ("heroes", "orcs", "siege", "rookie")
    assert (won.result, won.rounds, won.help_taken) == ("won", 1, 0) and won.odds < 1
    assert rating == FIRST_RATING + change and window.shows(f"Your rating is {rating}")
    window.click("Undo")
    play(window, Concede("heroes"))
    assert window.shows("first result: won")
    window.screen.close()
    with reopened(tmp_path / "early.battle") as again:
        play(again, Strike(1))
    assert recorded() == (won, change, rating)


def test_a_loss_stands_though_it_is_undone_and_won(window):
    play(window, EndTurn(), EndTurn(), EndTurn())
    lost = recorded()
    window.click("Undo")
    play(window, Strike(1))
    assert window.state.outcome.winner == "heroes"
    assert recorded() == lost and lost.fight.result == "lost" and lost.change < 0


def test_leaving_while_behind_is_a_loss_until_the_fight_is_finished(window, tmp_path):
    play(window, EndTurn())
    write_save(path := tmp_path / "later.battle", window.match.saved)
    window.screen.close()
    assert recorded().fight.result == "abandoned" and recorded().change < 0
    with reopened(path) as again:
        assert recorded().change < 0
        play(again, Strike(1))
    assert recorded().fight.result == "won" and recorded().fight.weight == 1


def test_calling_it_a_draw_is_no_better_than_leaving(window):
    play(window, EndTurn(), CallOff())
    window.screen.close()
    assert recorded().fight.result == "abandoned"


def test_a_crash_costs_nothing_and_nor_does_leaving_while_ahead(open_on):
    window = open_on(duel(damage=1), computer=["orcs"])
    play(window, EndTurn())
    assert (recorded().fight.result, recorded().change) == ("unfinished", 0)
    record_path().unlink()
    ahead = open_on(duel(damage=20), computer=["orcs"])
    play(ahead, Strike(1))
    ahead.screen.close()
    assert (recorded().fight.result, recorded().change) == ("left", 0)


def test_marks_outlast_saving_and_an_earlier_save_is_a_rewind(open_on, monkeypatch, tmp_path):
    monkeypatch.setattr(hint, "advise", lambda _: Advice((), "Wait."))
    window = open_on(duel(damage=20), computer=["orcs"])
    write_save(early := tmp_path / "early.battle", window.match.saved)
    for _ in range(3):
        window.key("H")
    play(window, Strike(1))
    write_save(late := tmp_path / "late.battle", window.match.saved)
    window.screen.close()
    with reopened(late) as again:
        again.screen.close()
    assert (recorded().fight.hinted, recorded().fight.rewinds) == (1, 0)
    with reopened(early) as again:
        play(again, Strike(1), EndTurn(), Strike(1))
    won, change, _ = recorded()
    assert (won.result, won.hinted, won.rewinds, change) == ("won", 1, 1, 0)


def test_only_an_undo_past_a_die_is_a_rewind(open_on):
    window = open_on(fight("A . . a", house=SURE, a={"hp": 99}), computer=["orcs"])
    play(window, Move(cells("B1")))
    window.key("Ctrl+Z")
    assert recorded().fight.rewinds == 0
    play(window, Move(cells("B1 C1")), Strike(1))
    window.key("Ctrl+Z")
    assert recorded().fight.rewinds == 1


def test_a_fight_counts_for_the_share_of_its_turns_that_the_player_took(open_on):
    window = open_on(duel(damage=20), computer=["orcs"])
    play(window, Strike(1), EndTurn())
    window.match.hand_over()
    window.settle()
    won = recorded().fight
    assert (won.result, won.turns, won.handed_over, won.weight) == ("won", 2, 1, 0.5)


def test_help_that_is_taken_while_behind_makes_a_loss_no_cheaper(open_on):
    window = open_on(duel(damage=1), computer=["orcs"])
    play(window, EndTurn())
    window.match.set_seat("heroes", Seat("rookie"))
    window.settle()
    lost = recorded().fight
    assert (lost.result, lost.altered, lost.weight) == ("lost", True, 1)


def test_a_fight_between_people_is_not_recorded_and_one_begun_elsewhere_is_not_rated(open_on):
    play(open_on(duel()), Strike(1))
    assert not record_path().exists()
    begun = duel()
    begun.play(EndTurn())
    window = open_on(begun, computer=["orcs"])
    window.settle()
    play(window, Strike(1))
    assert (recorded().fight.result, recorded().change) == ("won", 0)


def test_a_record_that_cannot_be_written_is_reported_and_is_tried_again(open_on):
    record_path().mkdir(parents=True)
    window = open_on(duel(), computer=["orcs"])
    window.screen.give(Strike(1))
    window.wait(0.1)
    assert window.shows("not in your record") and window.state.outcome
    record_path().rmdir()
    window.screen.close()
    assert recorded().fight.result == "won"
