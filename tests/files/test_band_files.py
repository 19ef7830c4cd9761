from fractions import Fraction

import pytest
from msgspec.structs import replace

from game.battle.model.stats import D20Stats
from game.files.band_files import bundled_bands, read_band, read_party, user_bands, write_party
from game.files.errors import FileError
from game.files.opening import open_file
from game.files.units.armoury import bundled_armoury, load_armoury
from game.warbands.armoury import RULES
from game.warbands.band import band_value, commanders, members, stat_blocks
from tests.scenarios import png, scenario_file, with_figure
from tests.stored_files import write_band, write_scenario

EVERYTHING = """name = "All sorts"
description = "One of each."
budget = 12
[house_rules]
printed_wealth_order = true

# Our leader.
[[figure]]
name = "Zoë"
archetype = "Mage"
level = 5
abilities = { int = 17, dex = 14 }
gear = "Dagger, sentinel’s helm, fire flask, fire flask"
powers = ["Fire Burst", "acid arrow"]
leader = true
picture = "face.png"
hp = 40
[figure.siege]
level = 6
powers = ["hailstorm"]

[[figure]]
unit = "ogre"
count = 2
emblem = "club"
commander = true

[[figure]]
name = "Sheet"
hp = 20
ac = 15
gear = ["plate armour"]
base_attack = 6
attacks = [{ name = "pick", damage = "1d6", threat = "19-20", critical = "x4" }]
[figure.d20]
ac = 17
will = -1
attacks = [
  { damage = 2, natural = true },
  { damage = 3, power = { name = "nip", range = 5, damage = 1 } },
]
"""


def band_file(folder, text):
    (folder / "face.png").write_bytes(png("red"))
    (path := folder / "band.toml").write_text(text, encoding="utf-8")
    return path


def test_a_band_is_read_for_either_rule_set(tmp_path):
    band = read_band(band_file(tmp_path, EVERYTHING))
    siege, d20 = (stat_blocks(band, load_armoury(), rules) for rules in RULES)
    assert (band.name, band.budget, band.units[0].leader) == ("All sorts", 12, True)
    assert [(s.name, s.custom) for s in d20] == [
        ("Zoë", True), ("Ogre", False), ("Ogre", False), ("Sheet", True),
    ]  # fmt: skip
    assert (d20[0].hp, d20[0].level, d20[0].points, d20[0].wealth) == (40, 5, 27, 1302)
    assert [power.name for power in d20[0].powers] == ["fire burst", "acid arrow", "fire flask"]
    assert (siege[0].level, [power.name for power in siege[0].powers]) == (6, ["hailstorm"])
    assert (siege[3].ac, siege[3].d20, siege[3].wealth) == (15, None, 1400)
    assert (siege[3].attacks[0].threat, siege[3].attacks[0].critical) == (19, 4)
    assert (d20[3].ac, d20[3].d20.base_attack, d20[3].d20.will) == (17, 6, -1)
    assert d20[3].attacks[0].natural


@pytest.mark.parametrize("name", ["band.toml", "home/copy.toml"])
def test_a_band_reads_back_equal(tmp_path, name):
    (tmp_path / "home").mkdir()
    band = read_band(band_file(tmp_path, EVERYTHING))
    write_band(tmp_path / name, band)
    assert read_band(tmp_path / name) == band
    assert ("# Our leader." in (tmp_path / name).read_text("utf-8")) == (name == "band.toml")


@pytest.mark.parametrize("rules", RULES)
def test_a_band_serves_as_a_party_and_a_party_as_a_band(tmp_path, rules):
    party = read_party(band_file(tmp_path, EVERYTHING), rules)
    write_party(path := tmp_path / "party.toml", party.name, party.members, party.pictures)
    assert read_party(path, rules) == party
    mustered = stat_blocks(read_band(path), load_armoury(), rules)
    assert mustered == [replace(stats, custom=stats.name != "Ogre") for stats in party.members]


def test_a_made_unit_stands_in_a_scenario_and_stays_made_when_that_is_saved(tmp_path):
    text = with_figure('archetype = "scout"\nlevel = 3\nside = "orcs"\nat = "A1"\nd20 = { ac = 9 }')
    setup = open_file(path := scenario_file(tmp_path, text))
    scout = list(setup.scenario.setup.figures.values())[-1].stats
    assert (scout.name, scout.hp, scout.ac, scout.custom) == ("Scout", 21, 13, False)
    write_scenario(path, setup.scenario, setup.map_source, setup.pictures)
    assert open_file(path).scenario == setup.scenario
    assert 'archetype = "scout"' in path.read_text("utf-8")
    assert "d20 = { ac = 9 }" in path.read_text("utf-8")


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ('archetype = "warior"', "did you mean 'warrior'"),
        ('archetype = "mage"\nunit = "orc"', "not both"),
        ('archetype = "mage"\nlevel = 21', "level cannot be 21: write a whole number from 1 to 20"),
        ('archetype = "mage"\nabilities = { int = 19 }', "from 3 to 18"),
        ('archetype = "mage"\ngear = ["dager"]', "no gear called 'dager': did you mean 'dagger'"),
        ('archetype = "mage"\ngear = ["shield"]', "a mage is not trained to use the shield"),
        ('archetype = "mage"\nprimes = "both"', "name at most 3"),
        ('archetype = "mage"\npowers = ["hailstrom"]', "did you mean 'hailstorm'"),
        ('unit = "orc"\nsiege = { will = 2 }', "unknown key 'will' in figure 1, siege"),
        ('unit = "orc"\nattacks = [{ damage = 1, threat = 21 }]', "threat cannot be 21"),
        ('name = "A"\nac = 3\nd20 = { hp = 2 }', "A has no 'hp'"),
    ],
)
def test_a_mistake_is_named(tmp_path, keys, message):
    with pytest.raises(FileError, match=message):
        read_band(band_file(tmp_path, f"[[figure]]\n{keys}"))


def test_a_scenario_is_not_a_band(tmp_path):
    with pytest.raises(FileError, match="not a war band"):
        read_band(scenario_file(tmp_path))


def test_the_users_bands_and_creatures_are_found(user_folder):
    (user_folder / "bands").mkdir(parents=True)
    own = '[[figure]]\nname = "Sentry"\narchetype = "warrior"'
    (user_folder / "bestiary.toml").write_text(own)
    path = band_file(user_folder / "bands", '[[figure]]\nunit = "sentry"')
    assert user_bands() == [path]
    assert stat_blocks(read_band(path), load_armoury(), "d20")[0].d20 == D20Stats(1, 4, 1, 1)


def test_the_six_ready_made_bands_are_of_equal_value_with_one_leader_and_nothing_custom():
    bands, armoury = [read_band(path) for path in bundled_bands()], bundled_armoury()
    assert len(bands) == 6
    for band in bands:
        assert (band.budget, band.budget_in) == (20, "match value")
        for under in (replace(band, rules=rules) for rules in RULES):
            assert 19 <= band_value(under, armoury, band.budget_in) <= 20
            assert band_value(under, armoury, "Unit Value") <= 20
        assert sum(unit.leader for unit in band.units) == 1
        assert not any(unit.typed for unit in band.units)


def test_every_creature_has_its_own_numbers_for_d20():
    siege, d20 = (bundled_armoury().catalogues[rules].units for rules in RULES)
    ratings = sorted(Fraction(stats.cr) for stats in siege.values() if stats.cr)
    assert (ratings[0], ratings[-1]) == (Fraction(1, 4), 10)
    assert len(ratings) >= 40
    for key, stats in d20.items():
        assert siege[key].d20 is None
        assert stats.level // 2 <= stats.d20.base_attack <= stats.level
        assert [(a.name, a.range, a.reach, a.count, a.power) for a in stats.attacks] == [
            (a.name, a.range, a.reach, a.count, a.power) for a in siege[key].attacks
        ]


RANKED = """[[figure]]
unit = "wolf"
[[figure]]
unit = "orc chief"
leader = true
[[figure]]
unit = "ogre"
commander = true
[[figure]]
unit = "orc"
count = 2
commander = "Orc Chief"
arrives = 3
[[figure]]
unit = "goblin"
arrives = "called"
"""


def test_a_named_commander_and_an_arrival_are_saved_with_the_band(tmp_path):
    write_band(tmp_path / "copy.toml", read_band(band_file(tmp_path, RANKED)))
    units = read_band(tmp_path / "copy.toml").units
    assert [(unit.commander, unit.serves, unit.arrives) for unit in units[2:]] == [
        (True, "", None),
        (False, "Orc Chief", 3),
        (False, "", "called"),
    ]


def test_a_figure_serves_the_commander_it_names_or_else_the_last_above_it(tmp_path):
    band = read_band(band_file(tmp_path, RANKED))
    blocks = stat_blocks(band, bundled_armoury(), "d20")
    assert commanders(members(band), blocks) == [None, 1, 2, 1, 1, 2]
