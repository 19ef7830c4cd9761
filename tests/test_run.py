"""run.py, and what it installs."""

import sys
from pathlib import Path

import pytest
from packaging.requirements import Requirement

import run


def test_the_game_runs_from_a_folder_with_accents_and_from_anywhere(tmp_path, monkeypatch, capfd):
    (game := tmp_path / "Álvaro's café" / "game").mkdir(parents=True)
    (game / "__init__.py").touch()
    (game / "__main__.py").write_text("import sys; print('ours', *sys.argv[1:]); sys.exit(3)")
    (tmp_path / "game.py").write_text("print('theirs')")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(run, "ROOT", game.parent)
    monkeypatch.setattr(run, "PYTHON", Path(sys.executable))
    monkeypatch.setattr(run, "set_up", lambda: None)
    monkeypatch.setattr(sys, "argv", ["run.py", "check", "a.toml"])
    assert (run.main(), capfd.readouterr().out.strip()) == (3, "ours check a.toml")


@pytest.mark.parametrize(
    ("system", "machine", "pythons"),
    [
        ("linux", "x86_64", [11, 12, 13, 14, 15]),
        ("darwin", "arm64", [11, 12, 13, 14, 15]),
        ("darwin", "x86_64", []),
        ("win32", "AMD64", [11, 12, 13, 14, 15]),
        ("win32", "ARM64", [12, 13, 14]),
    ],
)
def test_numba_is_asked_for_only_where_it_has_wheels(system, machine, pythons):
    (numba,) = (each for each in map(Requirement, run.libraries("")) if each.name == "numba")
    place = {"sys_platform": system, "platform_machine": machine}
    asked = [
        n for n in range(11, 16) if numba.marker.evaluate(place | {"python_version": f"3.{n}"})
    ]
    assert asked == pythons
