"""Scenario files under the d20 rules."""

import pytest

from game.ai.players import play_out
from game.cli.referee import answer
from game.files.errors import FileError
from game.files.opening import find, open_file
from tests.d20_battles import fight


def under_d20(tmp_path, name):
    path = tmp_path / "d20.toml"
    path.write_text(f'rules = "d20"\n{find(name).read_text("utf-8")}', "utf-8")
    return open_file(path).scenario


def test_a_scenario_by_zones_is_refused(tmp_path):
    with pytest.raises(FileError, match="the d20 rules need squares or hexes"):
        under_d20(tmp_path, "tavern-zones")


def test_no_one_covers_an_area(tmp_path):
    assert any(f.watch for f in open_file("road-ambush").scenario.setup.figures.values())
    assert not any(f.watch for f in under_d20(tmp_path, "road-ambush").setup.figures.values())


@pytest.mark.parametrize("name", ["tavern-brawl", "river-ford"])
def test_the_computer_fights_a_bundled_scenario_to_a_win(tmp_path, name):
    battle = play_out(under_d20(tmp_path, name), seed=1)
    assert battle.state.outcome.winner is not None
    assert not list(battle.mismatches())


def test_the_referee_takes_a_one_cell_move_for_a_step_and_never_assumes_a_withdrawal():
    state = fight(". . A b", turn=None).state
    step, walk = (answer(state, ["move", "A", cell]) for cell in ("B1", "A1"))
    assert (step["provokes"], step["may_attack"], walk["provokes"]) == ([], True, ["b"])
