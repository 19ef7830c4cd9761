from pathlib import Path

import pytest

from game.battle.model.house_rules import HouseRules
from game.files.house_rule_sets import save_set
from game.rules.traits.registry import TRAITS

BAND = """
[[figure]]
name = "Sage"
hp = 20
ac = 12
level = 6
abilities = { wis = 14, cha = 3 }
primes = ["wis"]
points = 33
wealth = 27000

[[figure]]
name = "Rat"
hp = 2
ac = 11
cr = "1/4"
count = 2
"""


@pytest.fixture
def band(run):
    Path("band.toml").write_text(BAND, encoding="utf-8")


def test_a_war_bands_json_has_each_figure_in_file_order(band, objects):
    [sheet] = objects("sheet band.toml")
    assert list(sheet) == ["value", "match_value", "figures"] and sheet["value"] == 11.5
    sage, rat, other = (each["match_value"] for each in sheet["figures"])
    assert sage > rat == other > 0 and sheet["match_value"] == pytest.approx(sage + 2 * rat)
    values = [(each["name"], each["value"]) for each in sheet["figures"]]
    assert values == [("Sage", 11), ("Rat 1", 0.25), ("Rat 2", 0.25)]
    checks = sheet["figures"][0]["checks"]
    assert list(checks) == ["str", "dex", "con", "int", "wis", "cha"]
    assert checks["wis"] == {"easy": 5, "average": 8, "hard": 11, "non_proficient": 16}
    assert checks["cha"] == {"easy": 15, "average": 18, "hard": 21, "non_proficient": None}


def test_the_card_has_the_sheet_lines_and_the_working(band, run, objects):
    lines = [line.strip() for line in run("sheet band.toml").stdout.splitlines()]
    assert "Wis 14 (Prime, +1) [5/8/11], 16" in lines
    start = lines.index("Unit Value 11")
    working = ["Level: 6", "Abilities of 33 points: +4", "Wealth of 27,000 gp (level 8): +1"]
    assert lines[start + 1 : start + 4] == working
    assert lines[start + 4].startswith("Match value ") and lines[start + 5].startswith("Lasts ")
    total = objects("sheet band.toml")[0]["match_value"]
    assert lines[-1] == f"In all: 3 figures, Unit Value 11 1/2, match value {total}"


def test_the_files_own_house_rules_count(run, objects):
    house = '[house_rules]\nchecks = "classic"\nwealth_by_level = [100, 200]\n'
    Path("band.toml").write_text(house + BAND, encoding="utf-8")
    sage = objects("sheet band.toml")[0]["figures"][0]
    assert (sage["value"], sage["checks"]["wis"]["average"]) == (8, 5)


def test_a_scenario_is_totalled_by_side(run, objects):
    assert "orcs: 2 figures, Unit Value 1, match value " in run("sheet duel.toml").stdout
    assert objects("sheet duel.toml")[0]["value"] == 2


def test_a_save_shows_its_figures_as_they_stand(run):
    run("simulate duel.toml -n 1 --keep kept")
    shown = run("sheet kept/battle-0001.battle").stdout
    assert "Fighter (heroes" in shown and ("dead)" in shown or "unconscious)" in shown)


def test_a_bare_map_is_a_bad_file(run):
    result = run("sheet cellar.tmx --json", status=1)
    assert "cellar.tmx: it is a map" in result.stderr and not result.stdout


def test_check_reads_a_named_set_of_house_rules(run, objects):
    path = save_set("Grim", HouseRules(dead_at=-8)).path
    [found] = objects(f"check '{path}'")
    assert (found["kind"], found["changes"]) == ("house rules", ["Dead at: -8 (was -10)"])
    path.write_text("[house_rules]\ndead_at = 5", encoding="utf-8")
    assert "dead_at" in run(f"check '{path}'", status=1).stderr


@pytest.mark.parametrize(
    ("entry", "value"),
    [
        ("cr = 5\nhp = 30\nac = 15\npoints = 40\nwealth = 200000", 16),
        ('cr = 5\nhp = 30\nac = 15\ngear = ["dagger"]', 5),
        ('unit = "troll"\ncr = 5\ngear = ["dagger"]', 5),
        ('archetype = "warrior"\nlevel = 9\ncr = 5', 5),
    ],
)
def test_a_monster_is_adjusted_only_by_what_its_entry_states(objects, tmp_path, entry, value):
    (tmp_path / "band.toml").write_text(f'[[figure]]\nname = "Rated"\n{entry}', encoding="utf-8")
    assert objects("sheet band.toml")[0]["value"] == value


def test_check_and_sheet_query_a_bands_unlikely_number(run, objects, tmp_path):
    text = '[[figure]]\nname = "Orc"\nhp = 5\nac = 14\nspeed = 9'
    (tmp_path / "band.toml").write_text(text, encoding="utf-8")
    [warning] = objects("check band.toml")[0]["warnings"]
    assert warning.startswith("Orc: its speed is 9 ft")
    assert warning in run("sheet band.toml").stderr


def test_traits_and_the_types_of_a_weapon_are_printed(run):
    wolf = 'name = "Wolf"\nhp = 9\nac = 12\ndamage_reduction = "5/silver"\n'
    attacks = 'attacks = [{ name = "bite", damage = "1d6", types = ["magic"] }]'
    Path("wolf.toml").write_text(f"[[figure]]\n{wolf}{attacks}", encoding="utf-8")
    meaning = TRAITS["damage_reduction"].meaning
    printed = run("sheet wolf.toml").stdout
    assert f"  Bite (magic): +0, 1d6\n  Damage reduction: 5/silver. {meaning}\n" in printed


def test_speeds_reminders_and_notes_are_printed(run):
    owl = 'name = "Owl"\nhp = 2\nac = 12\nfly = 40\nnotes = "Wise."\n'
    reminders = 'reminders = [{ name = "hoot", text = "All jump." }]'
    Path("owl.toml").write_text(f"[[figure]]\n{owl}{reminders}", encoding="utf-8")
    printed = run("sheet owl.toml").stdout
    assert "  Fly: 40 ft\n  Hoot: not applied. All jump.\n  Notes: Wise.\n" in printed
