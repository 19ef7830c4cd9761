import re
from pathlib import Path

import pytest

from game.files.errors import FileError
from game.files.maps.generated import maps


def test_with_no_seed_it_says_which_and_that_seed_makes_the_map_again(run, objects):
    said = re.fullmatch(
        r"a\.tmx: (\w+), seed (\d+), \d+ by \d+ hexes\.\n", run("generate a.tmx --hexes").stdout
    )
    (again,) = objects(f"generate b.tmx --hexes --kind {said[1]} --seed {said[2]}")
    assert (again["out"], again["kind"], again["seed"]) == ("b.tmx", said[1], int(said[2]))
    assert again["grid"] == "pointy-odd"
    assert Path("a.tmx").read_bytes() == Path("b.tmx").read_bytes()


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("duel.toml", 2, "must end in .tmx"),
        ("cellar.tmx --kind swamp", 2, "give dungeon, cave, wilds or ruins"),
        ("cellar.tmx --seed many", 2, "'many' is not a whole number"),
        ("nowhere/new.tmx", 1, "there is no folder 'nowhere'"),
        ("folder.tmx", 1, "it is a folder"),
    ],
)
def test_a_bad_call_says_why_and_writes_nothing(run, line, status, words):
    Path("folder.tmx").mkdir()
    before = {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}
    assert words in run(f"generate {line}", status).stderr
    assert {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()} == before


def test_a_map_that_was_there_outlives_a_failure_to_write_the_pictures(run, monkeypatch):
    def full(_, content, stem):
        raise FileError(Path(stem), "the disk is full")

    monkeypatch.setattr(maps.PictureFiles, "name_for", full)
    before = Path("cellar.tmx").read_bytes()
    assert "the disk is full" in run("generate cellar.tmx --kind dungeon --seed 2", 1).stderr
    assert Path("cellar.tmx").read_bytes() == before
