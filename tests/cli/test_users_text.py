import json
import os
import shutil
from pathlib import Path

import pytest

from game.files.decoding import lines_of
from tests.scenarios import CELLAR, DUEL

NAMES = ["<b>Bob</b>", "[red]x", "=1+1", "{0} %s", "../../up", "CON"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_questions_may_come_in_any_encoding(objects, encoding):
    Path("duel.toml").write_text(DUEL.replace("Fighter", "Zoë"), "utf-8")
    lines = "\n  SIGHT zoë a2 \r\n\r\nsight Zoë b4".encode(encoding)
    assert [each["feet"] for each in objects("ask duel.toml", stdin=lines)] == [5, 10]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-be", "cp1252"])
def test_each_line_of_a_pipe_is_given_before_the_next_is_written(encoding):
    reading, writing = os.pipe()
    with os.fdopen(reading, "rb") as source, os.fdopen(writing, "w", encoding=encoding) as script:
        lines = lines_of(source)
        for question in ("sight a1 a2", "sight Zoë b4"):
            print(question, file=script, flush=True)
            assert next(lines) == question


def test_a_line_that_is_no_text_is_answered_in_its_turn(objects):
    answers = objects("ask duel.toml", stdin=b"sight \x81 a1\nsight a1 a2\n", status=2)
    assert ["error" in each for each in answers] == [True, False]
    answers = objects("ask duel.toml", stdin=b"\1\2\3\n\4\5\n", status=2)
    assert ["error" in each for each in answers] == [True, True]


def test_names_are_printed_as_typed_and_name_no_file(run, tmp_path):
    text = DUEL
    for old, new in zip(
        ("Fighter", "heroes", "longsword", "Orc", "Cellar door", "orcs"), NAMES, strict=True
    ):
        text = text.replace(old, new)
    Path("duel.toml").write_text(text, "utf-8")
    before = set(tmp_path.rglob("*"))
    assert "[red]x" in run("simulate duel.toml -n 1 --keep kept").stdout
    assert set(tmp_path.rglob("*")) - before == {
        tmp_path / "kept",
        tmp_path / "kept/battle-0001.battle",
    }
    printed = run("replay kept/battle-0001.battle").stdout + run("sheet duel.toml").stdout
    assert [name for name in NAMES if name not in printed] == []


def test_what_a_terminal_would_obey_is_never_passed_on(run):
    Path("cellar.tmx").write_text(CELLAR.replace("Back room", "a&#x9b;2J&#10;b\u202ec"), "utf-8")
    assert "'a 2J b\\u202ec'" in run("check cellar.tmx").stdout
    Path("duel.toml").write_text(DUEL.replace("Fighter", r"\u001b[2J"), "utf-8")
    assert r"'\x1b[2J': take out the control" in run("check duel.toml", status=1).stderr


def test_check_reads_settings_tilesets_and_templates(run, objects):
    Path("settings.json").write_text(json.dumps({"version": 1}))
    Path("a.tsx").write_text('<tileset name="Walls"><image source="gone.png"/></tileset>')
    Path("a.tx").write_text('<template><object name="Gate" type="door"/></template>')
    found = objects("check settings.json a.tsx a.tx")
    assert [(each["kind"], each["name"], len(each["warnings"])) for each in found] == [
        ("settings", "settings", 0), ("tileset", "Walls", 1), ("template", "Gate", 0),
    ]  # fmt: skip
    Path("settings.json").write_text(json.dumps({"version": 1, "ui_scal": 2}))
    assert "'ui_scal': did you mean 'ui_scale'?" in run("check settings.json", status=1).stderr


def test_check_reads_every_kind_of_autosave(objects):
    shutil.copytree(Path(__file__).parents[1] / "released/1/autosaves", "a")
    found = objects("check a/band-1.journal a/scenario-1.journal a/battle-1.journal")
    assert [each["kind"] for each in found] == ["autosave", "autosave", "saved battle"]


def test_check_holds_the_users_bestiary_to_a_bestiarys_keys(run, user_folder):
    user_folder.mkdir()
    (user_folder / "bestiary.toml").write_text('[[figure]]\nname = "A"\nhp = 1\nac = 1\ncount = 2')
    assert "unknown key 'count'" in run("check home/bestiary.toml", status=1).stderr
