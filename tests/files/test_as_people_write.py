import json
import re
import shutil
import unicodedata
from pathlib import Path

import pytest

from game.files.band_files import read_band
from game.files.campaigns.adventures import read_adventure
from game.files.decoding import encoded_like, exact_text
from game.files.errors import FileError
from game.files.house_rule_sets import read_set
from game.files.maps.open_map import open_map
from game.files.opening import find, open_scenario
from game.files.settings import SettingsFile, read_settings
from tests.scenarios import DUEL, scenario_file
from tests.stored_files import write_band, write_scenario

ROOT = Path(__file__).parents[2]


def a_map(path):
    found = open_map(path)
    return found.name, found.terrain, found.art, found.warnings


# The file, a word in it that is to get an accent, and how its meaning is read.
FILES = {
    "brawl.toml": ("Fighter", lambda at: open_scenario(at / "brawl.toml").scenario),
    "band.toml": ("Captain", lambda at: read_band(at / "band.toml")),
    "quest.toml": ("Quest", lambda at: read_adventure(at / "quest.toml").adventure),
    "house-rules.toml": ("Gritty", lambda at: read_set(at / "house-rules.toml")[:2]),
    "settings.json": ("battles", lambda at: read_settings(at, (at / "settings.json").read_bytes())),
    "hall.tmx": ("West", lambda at: a_map(at / "hall.tmx")),
    "tiles.tsx": ('"tiles', lambda at: a_map(at / "hall.tmx")),
    "door.tx": ("Gate", lambda at: a_map(at / "hall.tmx")),
    "field.tmj": ("Field", lambda at: a_map(at / "field.tmj")),
    "loose.tsj": ('"loose', lambda at: a_map(at / "field.tmj")),
    "crypt.uvtt": ("Dungeondraft", lambda at: a_map(at / "crypt.uvtt")),
}
KEYS = r'(?<=\s)\w+(?= = |=")|(?<=[\[<])\w+|(?<=</)\w+|(?!saves)\b\w+(?=":)|\b(true|false)\b'
WORDS = r'(?<=")(orthogonal|hexagonal|csv|zlib|odd|wall|door|tilelayer|classic|burst|feet)(?=")'


@pytest.fixture
def folder(tmp_path):
    folder = shutil.copytree(ROOT / "tests/soak/seeds", tmp_path / "Höhle 龍")
    for name in ("band.toml", "house-rules.toml", "settings.json"):
        shutil.copy(ROOT / "tests/released/1" / name, folder)
    return folder


@pytest.mark.parametrize("name", FILES)
def test_encodings_line_ends_and_capitals_change_nothing(folder, name):
    (word, read), path = FILES[name], folder / name
    clean = path.read_text("utf-8").replace(word, f"{word} Zoë’s €")
    path.write_text(clean, "utf-8")
    meaning = read(folder)
    for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"):
        path.write_bytes(f"\n{clean}".replace("\n", "\r\n").encode(encoding))
        assert read(folder) == meaning, encoding
    shouted = re.sub(KEYS, lambda key: key[0].upper(), clean.split("?>")[-1])
    path.write_text(re.sub(WORDS, lambda found: f" {found[0].title()} ", shouted), "utf-8")
    assert read(folder) == meaning


@pytest.mark.parametrize("name", ["½ orc", "Ã", "Éowyn", "•••", "ÉLÈVE"])
def test_a_short_file_with_few_accents_is_read_and_written_back_exactly(name):
    text = f'[[figure]]\nname = "{name}"\nhp = 7\nac = 13\n'
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"):
        content = text.encode(encoding)
        assert (exact_text(content), encoded_like(content, text)) == (text, content), encoding


@pytest.mark.parametrize("name", ["纠隶阜痕纠", "\uf0b7 troll", "★★★ ⚔⚔ ★★★"])
def test_utf_8_is_never_taken_for_windows_text(name):
    text = f'[[figure]]\nname = "{name}"\nhp = 7\nac = 13\n'
    assert exact_text(text.encode()) == text


def test_a_map_in_an_unknown_encoding_is_refused_by_name(tmp_path):
    (path := tmp_path / "odd.tmx").write_text('<?xml version="1.0" encoding="runes"?><map/>')
    with pytest.raises(FileError, match="encoding, runes, is unknown"):
        a_map(path)


def test_whole_numbers_in_json_may_have_a_point(folder):
    clean, path = a_map(folder / "field.tmj"), folder / "field.tmj"
    path.write_text(json.dumps(json.loads(path.read_text("utf-8"), parse_int=float)))
    assert a_map(path) == clean


def test_a_tilesets_unknown_word_is_warned_of(folder):
    (folder / "loose.tsj").write_text((folder / "loose.tsj").read_text().replace("grid", "gird"))
    (warning,) = open_map(folder / "field.tmj").warnings
    assert warning == "tileset 'loose': tilerendersize = 'gird' is ignored: did you mean 'grid'?"


def test_an_xml_file_that_names_another_encoding_is_believed(folder):
    text = (folder / "hall.tmx").read_text("utf-8").replace("Hall", "Зал")
    (folder / "hall.tmx").write_bytes(text.replace("UTF-8", "windows-1251").encode("cp1251"))
    assert open_map(folder / "hall.tmx").name == "Зал"


def test_bytes_that_are_no_text_are_refused_with_their_line(tmp_path):
    with pytest.raises(FileError, match="line 2: this is not UTF-8, UTF-16 or Windows-1252 text"):
        open_scenario(scenario_file(tmp_path, b"#\n# \x81\n"))
    with pytest.raises(FileError, match="it is not text, or is full of control characters"):
        open_scenario(scenario_file(tmp_path, bytes(range(32))))


def test_headings_in_different_cases_are_one_list_and_strings_keep_their_case(tmp_path):
    text = DUEL.replace("[[figure]]", "[[Figure]]", 1) + "hidden = True # TRUE\n"
    story = 'description = """\n[TRUE]\nA.B.C' + "." * 30 + '"""\n'
    scenario = open_scenario(scenario_file(tmp_path, story + text)).scenario
    assert [figure.hidden for figure in scenario.setup.figures.values()] == [False, True, True]
    assert scenario.description == "[TRUE]\nA.B.C" + "." * 30


@pytest.mark.parametrize(("on_disk", "typed"), [("NFC", "NFD"), ("NFD", "NFC")])
def test_an_accent_finds_its_file_however_it_is_written(tmp_path, on_disk, typed):
    def spelt(form, text):
        return unicodedata.normalize(form, text)

    inner = scenario_file(tmp_path / spelt(on_disk, "Höhle")).parent
    (inner / "floor.png").rename(inner / spelt(on_disk, "bôden.png"))
    text = (inner / "cellar.tmx").read_text("utf-8").replace("floor", spelt(typed, "Bôden"))
    (inner / "cellar.tmx").write_text(text, "utf-8")
    text = DUEL.replace('name = "Cellar door"', "").replace(
        "cellar.", spelt(typed, "höhle/cellar.")
    )
    (tmp_path / spelt(on_disk, "Café.toml")).write_text(text, "utf-8")
    setup = open_scenario(find(tmp_path / spelt(typed, "Café.toml")))
    assert (setup.scenario.name, setup.warnings, len(setup.art.pictures)) == ("Café", (), 1)


def test_a_loosely_typed_scenario_is_rewritten_with_its_comments(tmp_path):
    loose = DUEL.replace("hp = 24", 'HP = " 24 " # rolled by Zoë').replace("figure", "Figure")
    path = scenario_file(tmp_path, loose.replace("\n", "\r\n").encode("utf-16"))
    setup = open_scenario(path)
    write_scenario(path, setup.scenario, setup.map_source, {})
    assert open_scenario(path).scenario == setup.scenario
    assert 'HP = " 24 " # rolled by Zoë\n' in path.read_text("utf-16")


def test_a_loosely_typed_band_is_rewritten_with_its_comments(folder):
    path = folder / "band.toml"
    text = path.read_text("utf-8").replace("budget = 20", "BUDGET = 20 # Zoë’s")
    path.write_bytes(text.replace("leader = true", "Leader = TRUE").encode("cp1252"))
    write_band(path, band := read_band(path))
    assert read_band(path) == band
    assert "BUDGET = 20 # Zoë’s\n" in path.read_text("cp1252")


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("Hit_Points = 3", "unknown key 'Hit_Points' in figure 2: did you mean 'hp'?"),
        ('rules = "d20"', "'rules' in figure 2: it belongs at the top of the file"),
        ("str = 16", "write abilities = { str = ... }"),
        ("speed: 30", "line 24: cannot read 'speed: 30': write = in place of :"),
        ("current hp = 3", "write _ in place of a space"),
        ("speed = 30 ft", "put anything but a number, true or false in quotes"),
        ("speed =", "write a value after the ="),
        ('size = "large', "a closing quote is missing"),
        ('primes = ["str" "dex"]', "is a comma or a ] missing"),
        ("// slow", "start a comment with #"),
        ("[Figure]", "write [[figure]], with two brackets"),
        (r"picture = 'C:\Art\bob.png'", r"no picture 'C:\Art\bob.png'"),
        ("hp = 3", "this is given twice"),
    ],
)
def test_a_mistake_is_told_with_its_likely_mend(tmp_path, typed, message):
    with pytest.raises(FileError) as caught:
        open_scenario(scenario_file(tmp_path, f"{DUEL}{typed}\n"))
    assert message in str(caught.value)


def test_settings_may_be_typed_loosely_and_an_unknown_one_is_named_and_kept(user_folder):
    user_folder.mkdir()
    path = user_folder / "settings.json"
    table = {"Units": " Metres", "flip_x": "yes", "cell_mm": "30", "flip_z": 1}
    path.write_text(json.dumps({"Version": "1", "UI scale": "1.5", "table": table}), "utf-16")
    settings = SettingsFile()
    found = settings.values.table
    assert settings.values.ui_scale == 1.5
    assert (found.units, found.flip_x, found.cell_mm) == ("metres", True, 30)
    assert f"{path}: unknown key 'flip_z' in table: did you mean 'flip_" in settings.problem
    settings.change(ui_scale=1.2)
    assert json.loads(path.read_bytes())["table"]["flip_z"] == 1


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (
            b'{"version": 1, "table": {"units": "meters"}}',
            "table.units cannot be 'meters': did you",
        ),
        (b'{"version": 1, "ui_scale": 9}', "ui_scale cannot be 9: write a number from 0.7 to 2"),
        (b'{"version": 1,\n}', "take out the comma after the last item"),
        (b'// mine\n{"version": 1}', "JSON cannot have comments"),
        (b" ", "it is empty"),
    ],
)
def test_a_bad_setting_is_told_with_its_mend(content, message):
    with pytest.raises(FileError, match=message):
        read_settings(Path("settings.json"), content)
