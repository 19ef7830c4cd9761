import json
import zipfile
from random import Random

import pytest
from msgspec import Raw

from game.files.autosaves.entries import opening, read_journal
from game.files.errors import FileError
from tests.soak import fuzz
from tests.soak.bombs import zipped


@pytest.fixture
def folder(tmp_path):
    fuzz.lay_out(tmp_path)
    return tmp_path


def test_every_reader_refuses_a_changed_file_cleanly_or_gives_something_usable(folder):
    outcomes = [
        outcome
        for name, reader in fuzz.READERS.items()
        for outcome in fuzz.fuzz(reader, folder, 100 if name == "dice" else 4, Random(1))
    ]
    assert [outcome.fault for outcome in outcomes if outcome.fault] == []
    assert {outcome.verdict for outcome in outcomes if "dice" not in outcome.seed} == {
        "used", "refused",
    }  # fmt: skip


def test_any_other_error_is_a_failure(folder):
    broken = fuzz.Reader(lambda path: {}[path], ("brawl.toml",))
    assert "KeyError" in next(fuzz.fuzz(broken, folder, 1, Random(1))).fault


FOUND = [
    ("fresh.battle", '"cr": "1/2"', '"cr": "/"', "stats.cr"),
    ("fresh.battle", '"cr": "1/2"', '"cr": "1e999999999"', "stats.cr"),
    ("fresh.battle", '"critical": 3', '"critical": 999999999', "critical"),
    ("fresh.campaign", '"hired": ""', '"hired": "ghost"', "does not define 'ghost'"),
    ("fresh.campaign", '"speed": 30', '"speed": -7', "impossible hit points, speed or reach"),
    ("fresh.campaign", '{"hp": 9}', '{"cr": "1e999999999"}', "matching regex"),
    ("fresh.campaign", '"d20": "1/2"', '"d20": "1e999999999"', "is not a fraction"),
]


def test_impossible_values_in_stored_files_are_refused(folder):
    for seed, sound, changed, message in FOUND:
        with zipfile.ZipFile(folder / seed) as file:
            entries = {name: file.read(name) for name in file.namelist()}
        text = json.dumps(json.loads(entries[name := next(iter(entries))]))
        entries[name] = text.replace(sound, changed).encode()
        with pytest.raises(FileError, match=message):
            fuzz.READERS["saves" if "battle" in seed else "campaigns"].use(zipped(entries, folder))


@pytest.mark.parametrize(
    ("change", "message"),
    [({"open_doors": [99]}, "open door is not on the map"), ({"sides": []}, "it has no sides")],
)
def test_an_impossible_draft_in_an_autosave_is_refused(folder, change, message):
    whole = read_journal(path := folder / "scenario-1.journal").whole
    state = json.loads(bytes(whole.values["state"])) | change
    whole.values["state"] = Raw(json.dumps(state))
    path.write_bytes(opening(whole)[0])
    with pytest.raises(FileError, match=message):
        fuzz.READERS["autosaves"].use(path)
