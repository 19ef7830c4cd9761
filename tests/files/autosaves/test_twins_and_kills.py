"""Short, seeded runs of the long checks that nothing is lost."""

import multiprocessing
import os
import signal

import pytest

from game.files.autosaves.documents import battle_document
from game.files.autosaves.journal import Journal
from game.files.autosaves.store import all_autosaves, interrupted
from game.files.opening import open_scenario
from game.rules.commands import RollInitiative
from tests.battles import fight
from tests.computer import computer_command
from tests.scenarios import scenario_file
from tests.soak.kills import kill_repeatedly, new_match
from tests.soak.twins import check_twins
from tests.zone_battles import zone_fight

forks = pytest.mark.skipif(not hasattr(os, "fork"), reason="it needs fork and SIGKILL")


@pytest.mark.parametrize(
    ("rules", "space"), [("siege", "grid"), ("d20", "grid"), ("siege", "zones")]
)
def test_a_twin_that_is_stored_and_read_back_at_every_question_stays_equal(rules, space, tmp_path):
    if space == "zones":
        played = zone_fight({"Hall": "Aa", "Yard": "b"}, turn=None)
    else:
        played = fight("A a . b", rules=rules, turn=None)
    played.play(RollInitiative())
    for _ in range(9):
        played.play(computer_command(played, "rookie"))
    assert check_twins(played, tmp_path) > 15


@forks
def test_another_process_s_battle_is_offered_only_once_that_process_is_dead(tmp_path):
    match = new_match(open_scenario(scenario_file(tmp_path)), seed=1)
    context = multiprocessing.get_context("fork")
    ready = context.Event()

    def play():
        journal = Journal("battle")
        journal.note(battle_document(match.saved, None))
        ready.set()
        signal.pause()

    other = context.Process(target=play, daemon=True)
    other.start()
    assert ready.wait(60)
    assert (len(all_autosaves()), interrupted()) == (1, [])
    other.kill()
    other.join()
    assert len(interrupted()) == 1


@forks
def test_kills_at_random_moments_lose_no_finished_step(tmp_path):
    tally = kill_repeatedly(open_scenario(scenario_file(tmp_path)), seed=1, kills=4)
    assert tally["kills"] == 4 and tally["steps"] > 20


@forks
def test_the_kills_would_notice_an_autosave_that_lags(tmp_path, monkeypatch):
    monkeypatch.setattr(Journal, "_append", lambda *_: None)
    with pytest.raises(AssertionError, match="is lost"):
        kill_repeatedly(open_scenario(scenario_file(tmp_path)), seed=1, kills=5)
