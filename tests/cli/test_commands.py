import os
import subprocess
import sys
from pathlib import Path

import pygame
import pytest
from msgspec.structs import replace

import game
from game.battle.model.questions import Rolled
from game.cli.main import main
from game.files.saves import read_save, write_save
from tests.scenarios import DUEL, scenario_file

ROOT = Path(game.__file__).parent.parent


def process(*args, **environment):
    env = os.environ | {"PYTHONPATH": str(ROOT)} | environment
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([sys.executable, *args], env=env, **pipes)


def test_help_imports_nothing_heavy():
    out, imports = process("-X", "importtime", "-m", "game", "--help").communicate()
    assert b"simulate" in out
    assert not any(heavy in imports for heavy in (b"numpy", b"pygame", b"msgspec"))


def test_the_version_is_printed(run):
    assert run("--version").stdout == f"battlemat {game.__version__}\n"


@pytest.mark.parametrize(("words", "file"), [([], None), (["tavern-brawl"], "tavern-brawl")])
def test_a_file_or_nothing_opens_the_window(monkeypatch, words, file):
    opened = []
    monkeypatch.setattr("game.ui.main.open_window", lambda file: opened.append(file) or 0)
    monkeypatch.setattr("sys.argv", ["battlemat", *words])
    with pytest.raises(SystemExit) as leaving:
        main()
    assert (opened, leaving.value.code) == ([file], 0)


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("tavern-brwal", 1, "did you mean 'tavern-brawl'?"),
        ("simulat duel.toml", 2, "No such command 'simulat'"),
        ("simulate cellar.tmx", 1, "only a scenario can be simulated"),
        ("simulate duel.toml -n 0", 2, "'-n': '0' is too few: the least is 1"),
        ("simulate duel.toml -n 1000001", 2, "'1000001' is too many: the most is 1,000,000"),
        ("simulate duel.toml --jobs 0", 2, "'--jobs': '0' is too few"),
        ("simulate duel.toml --seed lucky", 2, "'--seed': 'lucky' is not a whole number"),
        ("render duel.toml out.png --ppi big", 2, "'--ppi': 'big' is not a number"),
        ("simulate duel.toml --ai orcs=genius", 2, "the levels in this Battlemat are: rookie"),
        ("simulate duel.toml --level genius", 2, "--level: there is no level 'genius'"),
        ("simulate duel.toml --ai orks=rookie", 2, "did you mean 'orcs'?"),
        ("simulate duel.toml --ai rookie", 2, "write SIDE=LEVEL"),
        ("simulate duel.toml --keep duel.toml", 1, "this folder cannot be made"),
        ("simulate the-stolen-bell", 1, "it holds many battles"),
        ("ask the-stolen-bell sight A1 A2", 1, "it holds many battles"),
        ("replay duel.toml", 1, "it is not a saved battle"),
        ("render duel.toml cellar.tmx", 2, "must end in .png"),
        ("render floor.png floor.png", 2, "is the map itself"),
        ("render duel.toml out.png --ppi nan", 2, "--ppi cannot be nan"),
        ("render duel.toml out.png --art-only --players", 2, "takes no --ppi or --players"),
        ("render duel.toml nowhere/out.png --art-only", 1, "cannot be written"),
    ],
)
def test_a_bad_file_exits_with_1_and_a_bad_call_with_2(run, line, status, message):
    result = run(line, status)
    assert result.stdout == ""
    assert message in result.stderr


@pytest.mark.parametrize(
    ("typed", "mend"),
    [
        ("nope.toml", ""),
        ("dule.toml", ": did you mean 'duel.toml'?"),
        ("duel.tmol", ": did you mean 'duel.toml'?"),
    ],
)
def test_a_file_is_suggested_for_its_name_and_not_for_its_suffix(run, typed, mend):
    assert run(typed, 1).stderr == f"error: {typed}: there is no such file{mend}\n"


@pytest.mark.parametrize(
    "line", ["simulate tavern", "simulate iron-company", "sheet tavern", "replay tavern-brawl"]
)
def test_an_error_names_a_bundled_file_without_its_path(run, line):
    assert run(line, 1).stderr.startswith(f"error: {line.split()[1]}: it ")


def test_check_goes_on_past_a_bad_file(tmp_path, objects):
    (tmp_path / "band.toml").write_text('[[figure]]\nunit = "orc"\ncount = 3')
    duel, missing, cellar, band = objects("check duel.toml gone.toml cellar.tmx band.toml", 1)
    assert (duel["kind"], duel["sides"]) == ("scenario", {"heroes": 1, "orcs": 2})
    assert not missing["ok"]
    assert missing["error"].startswith("gone.toml: there is no such file")
    assert (cellar["kind"], cellar["width"], cellar["height"]) == ("map", 8, 5)
    assert (band["kind"], band["figures"]) == ("war band", 3)


def test_users_text_shows_as_typed_even_where_the_terminal_lacks_its_letters(tmp_path):
    path = scenario_file(tmp_path, DUEL.replace("Cellar door", "[red]<b>é龍"))
    out, err = process("-m", "game", "check", path, PYTHONIOENCODING="cp1252").communicate()
    assert ("'[red]<b>é\\u9f8d'" in out.decode("cp1252"), err) == (True, b"")


def test_a_closed_pipe_ends_the_command_quietly(tmp_path):
    asking = process("-m", "game", "ask", scenario_file(tmp_path), BATTLEMAT_NO_NUMBA="1")
    asking.stdout.close()
    asking.stdout = None  # Or on Windows, communicate would try to read it.
    _, err = asking.communicate(b"sight A1 A2\n")
    assert (asking.returncode, err) == (0, b"")


def test_art_only_draws_the_maps_pictures_at_their_own_size(run):
    run("render duel.toml out.png --art-only")
    picture = pygame.image.load("out.png")
    assert (picture.get_size(), picture.get_at((35, 5))) == ((80, 50), pygame.Color("brown"))


def test_render_draws_so_many_pixels_an_inch(run):
    run("render duel.toml out.png --ppi 20")
    assert pygame.image.load("out.png").get_size() == (160, 100)


def test_a_seed_gives_the_same_battles_whatever_the_number_of_jobs(objects):
    [alone] = objects("simulate duel.toml -n 6 --seed 7 --ai Orcs=Veteran --keep a")
    assert objects("simulate duel.toml -n 6 --seed 7 --jobs 2 --keep b/c") == [alone]
    kept = sorted(Path("a").iterdir())
    assert [p.read_bytes() for p in kept] == [Path("b/c", p.name).read_bytes() for p in kept]
    ends = [read_save(path).battle.state for path in kept]
    assert len({state.seed for state in ends}) == alone["battles"] == 6
    assert alone["wins"]["heroes"] == sum(state.outcome.winner == "heroes" for state in ends)
    assert alone["mean_rounds"] == sum(state.round for state in ends) / 6


def test_a_battle_that_no_one_can_win_is_a_draw_after_100_rounds(tmp_path, objects, run):
    scenario_file(tmp_path, DUEL.replace('["C2", "F2"]', '"F2"\nspeed = 0').replace("= 30", "= 0"))
    [counts] = objects("simulate duel.toml -n 1 --level rookie")
    assert (counts["wins"], counts["draws"]) == ({"heroes": 0, "orcs": 0}, 1)
    assert counts["mean_rounds"] == 100
    assert (
        run("simulate duel.toml -n 1 --level rookie").stdout.splitlines()[3] == "  draws   1  100%"
    )


def test_replay_prints_the_log_and_verify_finds_a_changed_die(run):
    run("simulate duel.toml -n 1 --keep .")
    log = run("replay battle-0001.battle --verify").stdout.splitlines()
    assert (log[0], log[-2][:11], log[-1][:9]) == ("Cellar door", "Victory for", "Verified:")
    saved = read_save(path := Path("battle-0001.battle"))
    first = saved.battle.records[0]
    other = first.answers[0].total % 20 + 1
    saved.battle.records[0] = replace(first, answers=(Rolled(other, other), *first.answers[1:]))
    write_save(path, saved)
    assert "command 1 (RollInitiative" in run("replay battle-0001.battle --verify", 1).stderr


def test_the_list_of_commands_cuts_no_description_short(run):
    assert "..." not in run("--help").stdout.partition("Commands:")[2]
