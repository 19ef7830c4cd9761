import subprocess
import sys
from pathlib import Path

import pytest

import game
from game.ai.trials.series import Series
from game.ai.trials.workers import WorkerLost
from game.files.maps.generated.maps import generated_map
from game.files.saves import Seat, read_save


def cut_short(monkeypatch, error):
    play = Series.play

    def play_two(series, number):
        if number > 2:
            raise error
        return play(series, number)

    monkeypatch.setattr(Series, "play", play_two)


def test_rookies_give_the_results_that_they_always_have():
    counts = game.simulate(Path(__file__).with_name("plain-brawl.toml"), 4, 3, level="rookie")
    assert (counts["wins"], counts["mean_rounds"]) == ({"heroes": 3, "thugs": 1}, 7.5)
    assert counts["mean_fallen"] == {"heroes": 2.5, "thugs": 6.5}


def test_veterans_give_the_verdict_unless_a_level_is_named(objects):
    [usual] = objects("simulate duel.toml -n 1")
    assert usual["ai"] == {"heroes": "veteran", "orcs": "veteran"}
    assert game.simulate("duel.toml", 1) == usual
    [named] = objects("simulate duel.toml -n 1 --level Rookie --ai orcs=regular")
    assert named["ai"] == {"heroes": "rookie", "orcs": "regular"}


def test_levels_are_chosen_by_side_here_as_in_a_program(objects, tmp_path):
    [counts] = objects("simulate duel.toml -n 1 --ai heroes=veteran --ai Orcs=Regular --keep .")
    assert counts["ai"] == {"heroes": "veteran", "orcs": "regular"}
    assert game.simulate("duel.toml", 1, level="veteran", ai={"orcs": "regular"}) == counts
    assert read_save(tmp_path / "battle-0001.battle").seats["orcs"] == Seat("regular")
    with pytest.raises(ValueError, match="no level 'genius'"):
        game.simulate("duel.toml", 1, level="genius")
    with pytest.raises(ValueError, match="no side 'elves'"):
        game.simulate("duel.toml", 1, ai={"elves": "rookie"})


def test_ctrl_c_prints_the_battles_so_far_but_no_json(run, monkeypatch):
    whole = run("simulate duel.toml -n 2")
    assert whole.stderr == ""
    cut_short(monkeypatch, KeyboardInterrupt)
    stopped = run("simulate duel.toml -n 5", 130)
    assert (stopped.stdout, stopped.stderr) == (whole.stdout, "Stopped after 2 of 5 battles.\n")
    assert run("simulate duel.toml -n 5 --json", 130).stdout == ""


def test_a_lost_worker_is_an_error_and_its_battles_are_kept(run, monkeypatch):
    cut_short(monkeypatch, WorkerLost("a process died"))
    stopped = run("simulate duel.toml -n 5", 1)
    assert stopped.stderr.startswith("error: a process died")
    assert stopped.stdout.startswith("Cellar door: 2 battles")


def test_what_a_worker_imports_leaves_out_pygame():
    imports = "import sys, game.cli.commands, game.ai.trials.series; print('pygame' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", imports]).strip() == b"False"


@pytest.fixture
def bands(run):
    for name, unit in (("Rats", "giant rat"), ("Ogres", "ogre")):
        Path(f"{name}.toml").write_text(f'name = "{name}"\n[[figure]]\nunit = "{unit}"\n')


def test_two_bands_fight_and_change_places(bands, objects, tmp_path):
    line = "simulate Rats.toml --against Ogres.toml --map tavern --rules D20 -n 2 --keep ."
    [counts] = objects(line)
    assert list(counts["wins"].items()) == [("Rats", 0), ("Ogres", 2)]
    first, second = (read_save(each).battle.states[0] for each in sorted(tmp_path.glob("*.battle")))
    assert first.rules == "d20"
    assert first.figures[0].at != second.figures[0].at


def test_bands_may_fight_on_a_generated_map_by_its_name(bands, objects, tmp_path):
    objects("simulate Rats.toml --against Ogres.toml --map 'Cave 1' -n 1 --level rookie --keep .")
    [kept] = tmp_path.glob("*.battle")
    assert read_save(kept).art == generated_map("cave", 1, False).art


def test_a_band_may_fight_itself(bands, objects):
    [counts] = objects("simulate Rats.toml --against Rats.toml -n 1 --level rookie")
    assert list(counts["wins"]) == ["Rats", "Rats 2"]


@pytest.mark.parametrize(
    ("line", "status", "cause"),
    [
        ("Rats.toml", 1, "name its enemy with --against"),
        ("duel.toml --against Rats.toml", 1, "not a war band"),
        ("Rats.toml --against Ogres.toml --map duel.toml", 1, "not a map"),
        ("Rats.toml --against Ogres.toml --rules gurps", 2, "--rules cannot be"),
        ("Rats.toml --against iron-compny", 1, "did you mean 'iron-company'?"),
        ("duel.toml --rules d20", 2, "go with --against"),
    ],
)
def test_a_match_that_cannot_be_says_why(bands, run, line, status, cause):
    assert cause in run(f"simulate {line}", status).stderr
