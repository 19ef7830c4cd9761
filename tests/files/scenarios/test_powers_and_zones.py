import json
import re

import pytest
from msgspec.structs import replace
from typer.testing import CliRunner

from game.battle.model.dice import parse_dice
from game.battle.model.effects import Effect
from game.battle.model.house_rules import HouseRules
from game.battle.model.powers import Power
from game.cli.commands import app
from game.files.band_files import read_party, write_party
from game.files.errors import FileError
from game.files.folders import user_folder
from game.files.house_rule_sets import read_set, save_set
from game.files.opening import open_file
from game.files.units.armoury import bundled_armoury
from game.files.units.powers import bundled_powers
from game.grid.cells import parse_cell
from tests.scenarios import scenario_file, with_figure
from tests.stored_files import write_scenario

POWERS = bundled_powers()
GAZE = """
# Ours.
[[power]]
name = "Stone gaze"
range = "30 ft."
save = "Wisdom"
effect = { name = "stone", condition = "Defenseless", ac = "+4" }
duration = "1d4 rounds"
"""
STONE = Effect("stone", "defenceless", ac=4)
STONE_GAZE = Power("Stone gaze", range=30, save="wis", effect=STONE, duration=parse_dice("1d4"))


def band(folder, *lines, above=""):
    path = folder / "band.toml"
    path.write_text("\n".join([above, '[[figure]]\nname = "Wren"\nhp = 9\nac = 12', *lines]))
    return path


def stats(folder, *lines, above=""):
    return read_party(band(folder, *lines, above=above)).members[0]


def own_powers(text):
    user_folder().mkdir(parents=True, exist_ok=True)
    (user_folder() / "powers.toml").write_text(text)


def reads_back(setup, path):
    write_scenario(path, setup.scenario, setup.map_source, setup.pictures)
    return open_file(path).scenario == setup.scenario


def test_a_figure_names_its_powers_and_changes_what_it_likes(tmp_path):
    line = 'powers = ["Fire-Burst", { name = "heal", uses = 3 }, "stone gaze"]'
    wanted = POWERS["fire-burst"], replace(POWERS["heal"], uses=3), STONE_GAZE
    assert stats(tmp_path, line, above=GAZE).powers == wanted


def test_the_users_own_powers_are_known_and_travel_with_a_file_that_uses_them(tmp_path):
    own_powers(GAZE + '[[power]]\nname = "heal"\nhealing = 5')
    wren = stats(tmp_path, 'powers = "stone gaze, heal"')
    assert wren.powers == (STONE_GAZE, Power("heal", healing=parse_dice("5")))
    write_party(tmp_path / "copy.toml", "Band", [wren], {})
    own_powers("")
    assert read_party(tmp_path / "copy.toml").members == [wren]


def test_every_way_to_give_a_power_reads_back_equal_and_an_unused_one_is_kept(tmp_path):
    wren = stats(
        tmp_path,
        'immune = "Fire, sleep"',
        'powers = [{ name = "sleep", uses = "at will", save = "none", effect = "stunned" },',
        '  "ward", { name = "zap", range = "touch", damage = "d6", kind = "acid" }]',
        'attacks = [{damage = 1, power = { name = "venom", effect = { name = "ill", ac = -1 } } }]',
        above=GAZE,
    )
    assert wren.attacks[0].power == replace(POWERS["venom"], effect=Effect("ill", ac=-1))
    assert (wren.powers[0].uses, wren.immune) == (None, ("fire", "sleep"))
    write_party(path := tmp_path / "band.toml", "Band", [wren], {})
    assert read_party(path).members == [wren]
    assert '# Ours.\n[[power]]\nname = "Stone gaze"' in path.read_text()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (
            'powers = ["fire brust"]',
            "power 1: there is no power 'fire brust': did you mean 'fire b",
        ),
        ('powers = ["heal", "Heal"]', "it has heal twice"),
        ('powers = [{ name = "heal", use = 2 }]', "did you mean 'uses'"),
        ('powers = [{ name = "heal", uses = 0 }]', "uses cannot be 0"),
        ('powers = [{ name = "heal", healing = "none" }]', "heal does nothing"),
        ('powers = [{ name = "heal", area = "burst" }]', "needs a 'size'"),
        ('powers = [{ name = "heal", size = 10 }]', "needs an 'area'"),
        ('powers = [{ name = "heal", duration = 2 }]', "needs an 'effect'"),
        ('powers = [{ name = "heal", on_save = "half" }]', "needs a 'save' and 'damage'"),
        ('powers = [{ name = "lightning", range = 60 }]', "give its length as 'size'"),
        ('powers = [{ name = "zap", damage = 3 }]', "reaches only its user"),
        ('powers = [{ name = "ward", duration = "1 minute" }]', "write a number of rounds"),
        ('powers = [{ name = "ward", effect = { ac = 1 } }]', "effect: 'name' is missing"),
        ('attacks = [{ damage = 1, power = "web" }]', "fills an area"),
        ('attacks = [{ damage = 1, power = "hold" }]', 'uses = "at will"'),
        ('immune = ["posion"]', "did you mean 'poison'"),
        ('semi_primes = ["str", "dex", "con"]', "at most 2"),
        ('primes = "physical"\nsemi_primes = ["dex"]', "'dex' is in both"),
    ],
)
def test_a_mistake_is_named(tmp_path, line, message):
    with pytest.raises(FileError, match=re.escape(message)):
        stats(tmp_path, line)


def test_check_reads_a_file_of_powers(tmp_path):
    (tmp_path / "powers.toml").write_text(GAZE)
    found = CliRunner().invoke(app, ["check", str(tmp_path / "powers.toml"), "--json"]).stdout
    assert json.loads(found).items() >= {"kind": "powers", "powers": ["Stone gaze"]}.items()


def test_a_monsters_hit_dice_follow_its_rating_and_its_primes_go_by_a_word(tmp_path):
    ogre = stats(tmp_path, 'cr = 4\nprimes = "Mental"')
    assert (ogre.level, ogre.primes) == (4, ("int", "wis", "cha"))
    members = [ogre, replace(ogre, level=1)]
    write_party(tmp_path / "band.toml", "Band", members, {})
    assert read_party(tmp_path / "band.toml").members == members


def test_a_grade_that_is_given_takes_the_attribute_out_of_the_units_other_grade(tmp_path):
    orc = stats(tmp_path, 'unit = "orc"\nprimes = ["wis"]')
    assert (orc.primes, orc.semi_primes) == (("wis",), ("cha",))


def test_every_bundled_unit_has_all_six_abilities():
    assert {
        len(unit.abilities) for unit in bundled_armoury().catalogues["siege"].units.values()
    } == {6}


def test_an_ambush_is_set_and_reads_back_equal(tmp_path):
    text = with_figure('unit = "bandit-archer"\nside = "orcs"\nat = "C5"\ncovers = "b4"')
    setup = open_file(scenario_file(tmp_path, text))
    watch = setup.scenario.setup.figures[3].watch
    assert (watch.centre, len(watch.cells), watch.ambush) == (parse_cell("B4"), 9, True)
    assert reads_back(setup, tmp_path / "copy.toml")


def test_an_ambush_that_the_rules_refuse_is_an_error(tmp_path):
    text = with_figure('unit = "thug"\nside = "orcs"\nat = "A1"\ncovers = "B4"')
    with pytest.raises(FileError, match="figure 3: covers cannot be 'B4': Thug needs a ranged"):
        open_file(scenario_file(tmp_path, text))


def zoned(folder, at):
    figure = with_figure(f'unit = "orc"\nside = "orcs"\ncount = 2\nat = {at}', text="")
    path = scenario_file(folder, f'map = "cellar.tmx"\nspace = "zones"\n{figure}')
    cellar = folder / "cellar.tmx"
    cellar.write_text(cellar.read_text().replace('"deploy"', '"zone"'))
    return path


def test_figures_are_placed_in_a_zone_by_its_name(tmp_path):
    setup = open_file(zoned(tmp_path, '"back room"'))
    state = setup.scenario.setup
    assert {str(figure.at) for figure in state.figures.values()} < {"G4", "H4", "G5", "H5"}
    assert state.space == "zones"
    assert reads_back(setup, tmp_path / "copy.toml")


@pytest.mark.parametrize(
    ("at", "message"),
    [('"bak room"', "no zone 'bak room': did you mean 'Back room'"), ('["F1", "G4"]', "no zone")],
)
def test_a_figure_in_no_zone_is_an_error(tmp_path, at, message):
    with pytest.raises(FileError, match=message):
        open_file(zoned(tmp_path, at))


def test_a_zone_battle_needs_a_map_with_zones(tmp_path):
    with pytest.raises(FileError, match="the map has no zones"):
        open_file(scenario_file(tmp_path, 'map = "cellar.tmx"\nspace = "zones"'))


def test_a_named_set_of_house_rules_reads_back_equal(tmp_path):
    path = save_set("Fridays", HouseRules(fly_by=False)).path
    assert read_set(path)[:3] == ("Fridays", HouseRules(fly_by=False), path)
