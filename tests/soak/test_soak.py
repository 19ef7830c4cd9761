"""Short runs of the long checks in tests/soak/, and proof that they can fail."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from game.ai.computer_view import Advice
from game.ai.players import LEVELS
from game.battle.engine.history import Battle
from game.battle.model.events import Stepped
from game.files.disk import write_atomically
from game.files.errors import FileError
from game.rules.commands import Strike
from game.ui.screens.start.screen import StartScreen
from tests.battles import fight
from tests.soak.battles import RandomBattle
from tests.soak.clicking.enclosure import enclosed
from tests.soak.clicking.hands import Tally
from tests.soak.clicking.openings import OPENINGS
from tests.soak.clicks import sit
from tests.soak.invariants import check_steps


@pytest.mark.random_play
def test_random_battles_with_every_computer_player_keep_the_invariants():
    counts = Counter()
    for seed in range(20):
        RandomBattle(seed, counts).play()
    played = {"siege", "d20", "zones", "turns weighed", *(f"turns of the {x}" for x in LEVELS)}
    assert counts.keys() >= played
    assert counts["commands"] > 200


def test_a_computer_player_that_asks_for_the_impossible_fails_a_random_battle(monkeypatch):
    for level in LEVELS:
        monkeypatch.setitem(LEVELS, level, lambda _: Advice((Strike(-1, 0),)))
    with pytest.raises(AssertionError, match="asks for Strike"):
        for seed in range(20):
            RandomBattle(seed, Counter()).play()


def test_a_step_into_a_wall_breaks_an_invariant():
    battle = fight("A . # b")
    battle.walk("B1")
    [record] = battle.records
    astray = replace(record, events=(Stepped(0, battle["A"].at._replace(x=2), 5, False),))
    with pytest.raises(AssertionError) as broken:
        check_steps(Battle(battle.rules, battle.states[0], [astray]))
    assert any("in_a_wall" in entry.name for entry in broken.traceback)


@pytest.mark.parametrize("seed", [0, 2, 3], ids=["a battle", "the table", "the editor"])
@pytest.mark.random_play
def test_random_clicks_and_keys_break_nothing(seed):
    sit(seed, tally := Tally(), length=50)
    for again in range(1, 4):  # A sitting may happen to quit early.
        if tally.inputs["click"] <= 10 or tally.inputs["key"] <= 5:
            sit(seed + again * len(OPENINGS), tally, length=50)
    assert tally.inputs["click"] > 10 and tally.inputs["key"] > 5 and len(tally.screens) > 1


def test_a_fault_in_the_window_fails_a_sitting(monkeypatch):
    monkeypatch.setattr(StartScreen, "interrupt", lambda _: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        sit(1, Tally(), length=5)


def test_random_clicks_can_write_only_in_their_own_home(tmp_path):
    (home := tmp_path / "scratch").mkdir()
    with enclosed(home, Random(0)):
        write_atomically(home / "kept", b"")
        with pytest.raises(FileError, match="outside the scratch folder"):
            write_atomically(tmp_path / "refused", b"")
    assert {path.name for path in tmp_path.rglob("*")} == {"scratch", "kept"}
