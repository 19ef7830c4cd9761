"""Figures copied from old modules and stat blocks."""

import pytest

from game.battle.model.dice import Dice
from game.battle.model.house_rules import HouseRules
from game.battle.model.stats import Attack, D20Stats, StatBlock
from game.files.band_files import read_party
from game.files.maps.game_map import MapArt
from game.files.opening import open_file
from game.files.saves import SavedBattle, read_save, write_save
from game.files.scenarios.doubts import file_doubts
from game.files.units.armoury import load_armoury
from game.files.units.stat_blocks import typed_keys
from game.rules.d20.characters import modifier
from game.rules.siege.characters import sheet_line
from tests.battles import SWORD, fight
from tests.scenarios import DUEL, scenario_file

D6 = Dice((6,))


def typed(tmp_path, lines, rules="d20"):
    text = f'rules = "{rules}"\n[[figure]]\nname = "Thing"\nhp = 13\nac = 14\ncr = 1\n{lines}'
    return read_party(scenario_file(tmp_path, text, "band.toml")).members[0]


def test_damage_ranges_in_a_scenario_are_dice(tmp_path):
    text = DUEL.replace('"1d8+2"', '"1–10"').replace('"1d8"', '"2-12"')
    fighter, orc, _ = open_file(scenario_file(tmp_path, text)).scenario.setup.figures.values()
    assert [str(f.stats.attacks[0].damage) for f in (fighter, orc)] == ["1d10", "2d6"]


def test_a_powers_amounts_may_be_ranges(tmp_path):
    power = 'name = "Zap", range = 30, damage = "3-12", effect = "stunned", duration = "1-4 rounds"'
    [zap] = typed(tmp_path, f"powers = [{{ {power} }}]").powers
    assert (str(zap.damage), str(zap.duration)) == ("3d4", "1d4")


@pytest.mark.parametrize("rules", ["siege", "d20"])
def test_a_missing_score_has_no_modifier_even_over_a_units_own(tmp_path, rules):
    stats = typed(tmp_path, 'unit = "troll"\nabilities = { con = "—", int = "—", cha = 1 }', rules)
    assert [modifier(stats, key) for key in ("con", "int", "cha")] == [0, 0, -5]
    assert str(sheet_line(HouseRules(), stats, "int")).startswith("Int — (Non-Prime, +0)")
    assert typed_keys({"abilities": stats.abilities}, {})["abilities"]["con"] == "—"


def test_a_reach_of_0_is_a_melee_attack(tmp_path):
    bite = 'name = "bite", bonus = "+4", damage = "1d3-4", reach = "0 ft."'
    [attack] = typed(tmp_path, f'size = "Tiny"\nattacks = [{{ {bite} }}]').attacks
    assert (attack, attack.is_ranged) == (Attack("bite", 4, Dice((3,), -4), reach=0), False)


@pytest.mark.parametrize("rules", ["siege", "d20"])
def test_an_attack_for_no_damage_does_none(rules):
    battle = fight("A b", rules=rules, A={"attacks": (Attack("touch", 3, Dice(())),)})
    assert (battle.strike("b", 15).result, battle["b"].hp) == ("hit", 20)


def test_a_save_that_holds_a_misread_range_opens_and_its_figure_can_be_written(tmp_path):
    misread = (Attack("bite", 5, Dice((), -10)),)
    battle = fight("A b", A={"attacks": misread})
    battle.strike("b", 15)
    write_save(tmp_path / "old.battle", SavedBattle("Old", battle, MapArt(), {}, {}))
    assert read_save(tmp_path / "old.battle").battle.states == battle.states
    assert typed_keys({"attacks": misread}, {})["attacks"][0]["damage"] == "1"


@pytest.mark.parametrize(
    ("changes", "doubt"),
    [
        ({"ac": 5}, "AC 5 is worse than no armour"),
        ({"speed": 12}, "its speed is 12 ft"),
        ({"cr": "4", "level": 4, "hp": 4}, "very few for 4 hit dice"),
        ({"abilities": {"str": 3, "dex": 2, "con": 1}}, "look like modifiers"),
        ({"attacks": (Attack("bow", 1, D6, range=7),)}, "the range of its bow is 7 ft"),
        ({"attacks": (Attack("axe", 1, D6, range=5),)}, "leave the range out"),
        ({"attacks": (Attack("pike", 1, D6, range=10, reach=15),)}, "reach does nothing"),
        ({"cr": "1", "attacks": (Attack("axe", 19, D6),)}, "THAC0"),
        ({"attacks": (Attack("axe", 1, D6, threat=3),)}, "'critical'"),
        ({"attacks": (Attack("axe", 1, Dice((2,), -12)),)}, "never more than 1"),
        ({"d20": D20Stats(1, 14, 16, 17)}, "numbers to roll"),
    ],
)
def test_an_unlikely_number_is_queried(changes, doubt):
    stats = StatBlock(**{"name": "Thing", "hp": 13, "ac": 14, "attacks": (SWORD,)} | changes)
    [found] = file_doubts(HouseRules(), [stats, stats])
    assert found.startswith("Thing: ") and doubt in found


def test_a_house_rule_that_does_the_opposite_of_its_name_is_queried():
    found = file_doubts(HouseRules(always_hits=0, long_range=6), [])
    assert [doubt.split()[0] for doubt in found] == ["always_hits", "long_range"]


def test_nothing_is_queried_in_the_bestiary_nor_in_a_slime_with_no_dex():
    slime = StatBlock("Slime", 54, 3, abilities={"dex": 1})
    units = [stats for each in load_armoury().catalogues.values() for stats in each.units.values()]
    assert file_doubts(HouseRules(), [slime, *units]) == []


def test_a_scenario_opens_with_its_doubts_as_warnings(tmp_path):
    opened = open_file(scenario_file(tmp_path, DUEL.replace("ac = 13", "ac = 6")))
    assert [warning.split(":")[:2] for warning in opened.warnings] == [
        ["Orc", " AC 6 is worse than no armour"]
    ]
