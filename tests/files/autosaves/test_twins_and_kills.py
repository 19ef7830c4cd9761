"""Short, seeded runs of the long checks that nothing is lost."""

import os
import signal
import sys
from subprocess import PIPE, Popen

import pytest

from game.files.autosaves.journal import Journal
from game.files.autosaves.store import all_autosaves, interrupted
from game.files.opening import open_scenario
from game.rules.commands import RollInitiative
from tests.battles import fight
from tests.computer import computer_command
from tests.scenarios import scenario_file
from tests.soak.kills import kill_repeatedly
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


WRITER = """
import os
from game.files.autosaves.entries import About
from game.files.autosaves.journal import AutosaveDocument, Journal

journal = Journal("battle")
journal.note(AutosaveDocument(About("Duel"), {}, {}))
print(os.getpid(), flush=True)
input()
"""


def test_another_process_s_battle_is_offered_only_once_that_process_is_dead():
    with Popen([sys.executable, "-c", WRITER], stdin=PIPE, stdout=PIPE) as other:
        # On Windows, a virtual environment's Python only starts the real one.
        writer = int(other.stdout.readline())
        assert (len(all_autosaves()), interrupted()) == (1, [])
        os.kill(writer, signal.SIGTERM)
        other.wait()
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
