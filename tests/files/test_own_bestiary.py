"""The user's own bestiary: what the window writes to it, and what it leaves alone."""

import pytest
from msgspec.structs import replace

from game.files.band_files import band_content, read_band, read_party
from game.files.errors import FileError
from game.files.scenarios.original import Original
from game.files.toml import toml_text
from game.files.units.armoury import bundled_armoury, load_armoury, load_own_bestiary
from game.files.units.own_bestiary import Addition, forget, keep
from game.files.user_files import all_versions
from game.warbands.armoury import RULES
from game.warbands.band import Band, Unit

BY_HAND = """\
# Mine, typed on a wet Sunday.
name = "Fen things"

[[power]]
name = "bog gas"
range = 10
damage = "1d4"

# It lives under the jetty.
[[figure]]
name = "Zoë's toad"
HP = "7"   # rolled
ac = 9
powers = ["bog gas"]

[[figure]]
unit = "wolf"
name = "Fen wolf"
"""


def creature(name, hp=9):
    return Unit(name, emblem="claw", typed={rules: {"hp": hp, "ac": 12} for rules in RULES})


@pytest.fixture
def path(user_folder):
    user_folder.mkdir(exist_ok=True)
    return user_folder / "bestiary.toml"


def hit_points():
    return {key: each.blocks["siege"].hp for key, each in load_own_bestiary().items()}


def test_a_name_that_is_taken_replaces_nothing_and_the_same_creature_is_kept_once():
    assert keep(Addition(creature("Troll", hp)) for hp in (5, 6, 5)) == 2
    assert keep([Addition(creature("Troll", 6)), Addition(creature("龍"))]) == 1
    assert hit_points() == {"my-troll": 5, "my-troll-2": 6, "my-creature": 9}
    units, bundled = (a.catalogues["d20"].units for a in (load_armoury(), bundled_armoury()))
    assert units["troll"] == bundled["troll"] and units["my-troll"].name == "Troll"


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-16", "\r\n")])
def test_only_the_lines_that_must_change_do(path, encoding, newline):
    def text():
        return path.read_bytes().decode(encoding)

    path.write_bytes((before := BY_HAND.replace("\n", newline)).encode(encoding))
    keep([Addition(creature("Newt"))])
    assert text().startswith(before) and text().count("\n") == text().count(newline)
    toad = load_own_bestiary()["zoë's-toad"].unit
    tougher = replace(toad, typed={r: {**sheet, "ac": 11} for r, sheet in toad.typed.items()})
    keep([Addition(tougher, "zoë's-toad")])
    forget("my-newt")
    assert text().strip() == before.replace("ac = 9", "ac = 11").strip()
    assert len(all_versions()) == 2


def test_a_sign_from_a_pdfs_own_font_is_read_back_as_it_was():
    keep([Addition(creature("Imp/\uf0d73"))])
    keep([Addition(creature("Eft"))])
    assert [each.unit.name for each in load_own_bestiary().values()] == ["Imp/\uf0d73", "Eft"]


def test_a_renamed_creature_keeps_the_key_that_files_know_it_by(path):
    path.write_text(BY_HAND, encoding="utf-8")
    keep([Addition(replace(load_own_bestiary()["fen-wolf"].unit, name="Orc"), "fen-wolf")])
    units = load_armoury().catalogues["siege"].units
    assert units["fen-wolf"].name == "Orc" and units["orc"].emblem == "orc"


@pytest.mark.parametrize("text", ["[[figure", "format = 99", "[[figure]]\nhp = 'lots'"])
def test_a_file_that_cannot_be_read_is_never_written(path, text):
    path.write_text(text)
    with pytest.raises(FileError):
        keep([Addition(creature("Newt"))])
    assert path.read_text() == text


def test_a_damaged_creature_names_its_line_and_stops_no_other(path):
    keep(Addition(creature(name)) for name in ("Eft", "Newt", "Olm"))
    lines = path.read_text().split("\n")
    lines[(number := lines.index('name = "Newt"'))] = "name = Newt"
    path.write_text("\n".join(lines))
    with pytest.raises(FileError, match=f"line {number + 1}: cannot read 'name = Newt'"):
        load_own_bestiary()["my-newt"]
    forget("my-olm")
    assert "name = Newt" in path.read_text() and list(load_own_bestiary()) == ["my-eft", "my-newt"]


def test_a_file_parses_only_the_creatures_that_it_names(path, tmp_path, monkeypatch):
    path.write_text("".join(f'\n[[figure]]\nname = "Eel {n}"\nhp = 3\nac = 9\n' for n in range(99)))
    keep([Addition(creature("Newt"))])
    (band := tmp_path / "band.toml").write_text('figure = [{unit="newt"}, {unit="eel 7"}]')
    parsed, parse = [], toml_text._parsed
    monkeypatch.setattr(toml_text, "_parsed", lambda text: parsed.append(text) or parse(text))
    assert [stats.name for stats in read_party(band).members] == ["Newt", "Eel 7"]
    assert "".join(parsed).count("Eel") == 1


def test_a_band_that_hires_ones_own_creature_opens_without_the_bestiary(path, tmp_path):
    keep([Addition(creature("Newt"))])
    band, file = Band("Pond", (Unit(hired="my-newt", count=3, leader=True),)), tmp_path / "b.toml"
    file.write_bytes(band_content(file, band, Original()))
    path.unlink()
    assert read_band(file).units == (replace(creature("Newt"), count=3, leader=True),)


@pytest.mark.parametrize("own_powers", ["", '[[power]]\nname = "bile"\nrange = 10\ndamage = 1'])
def test_a_power_that_only_goes_with_a_hit_is_saved_in_a_band(path, tmp_path, own_powers):
    bite = '{ name = "bite", damage = 1, power = { name = "bile", damage = 2, range = 0 } }'
    path.write_text(f'[[figure]]\nname = "Eft"\nhp = 1\nac = 9\nattacks = [{bite}]')
    (powers := path.with_stem("powers")).write_text(own_powers)
    wanted, file = load_own_bestiary()["eft"].blocks["siege"], tmp_path / "b.toml"
    file.write_bytes(band_content(file, Band("Pond", (Unit(hired="eft"),)), Original()))
    path.unlink()
    powers.unlink()
    assert read_party(file).members == [wanted]
