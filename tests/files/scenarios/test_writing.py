import tomllib

import pytest
from msgspec.structs import replace

from game.battle.model.stats import CALLED_ATTACKS, StatBlock
from game.files.band_files import read_party, write_party
from game.files.errors import FileError
from game.files.maps.game_map import picture_key
from game.files.opening import bundled_scenarios, open_file
from game.files.units.armoury import load_bestiary
from tests.scenarios import DUEL, png, scenario_file, with_figure
from tests.stored_files import write_scenario

EVERYTHING = (
    'description = "Two lines.\\n\\"Quoted\\"."\nplayers = "orcs"\n'
    + with_figure(
        'name = "[red]Zoë"\nside = "heroes"\nat = "G1"\nhp = 30\nac = 11\nwounds = 4\nlevel = 3',
        'size = "large"\ninitiative = 0\nhidden = true\nminiature = true\npicture = "floor.png"',
        'emblem = "bat"\nprimes = ["str"]\nsemi_primes = "Wisdom, cha"\npoints = 28\nwealth = 0',
        "[figure.abilities]\nstr = 17",
        '[[figure.attacks]]\ndamage = "d4+d6"\nreach = 10\ncount = 2\nroutine = "both"',
        "[[figure.attacks]]\ndamage = 2\nrange = 10\nthrown = true\ncalled = true",
    )
    + with_figure('unit = "rogue"\nname = "Wren"\nside = "orcs"\nat = "A1"\nattacks = []', text="")
    + '[[side]]\nname = "heroes"\nsurprised = true\n'
    + "[house_rules]\nfly_by = false\nmodifier_scores = [1, 2, 3, 4, 5, 6, 7, 8]\n"
)


def write(setup, path):
    write_scenario(path, setup.scenario, setup.map_source, setup.pictures)
    return path.read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["duel.toml", "copy.toml", "home/elsewhere.toml"])
def test_a_scenario_with_every_key_reads_back_equal(tmp_path, name):
    (tmp_path / "home").mkdir()
    setup = open_file(scenario_file(tmp_path, EVERYTHING))
    text = write(setup, tmp_path / name)
    again = open_file(tmp_path / name)
    assert (again.scenario, again.pictures) == (setup.scenario, setup.pictures)
    assert write(again, tmp_path / name) == text


@pytest.mark.parametrize("path", bundled_scenarios(), ids=lambda path: path.stem)
def test_a_bundled_scenario_written_elsewhere_is_no_longer_and_reads_back_equal(tmp_path, path):
    setup = open_file(path)
    text = write(setup, tmp_path / "copy.toml")
    assert open_file(tmp_path / "copy.toml").scenario == setup.scenario
    assert tomllib.loads(text)["map"] == tomllib.loads(path.read_text("utf-8"))["map"]
    assert len(text) <= len(path.read_text(encoding="utf-8"))


def test_rewriting_keeps_comments(tmp_path):
    text = "# For Friday.\n" + DUEL.replace("hp = 24", "hp = 24 # after the potion")
    text = text.replace('at = "B2"', '# By the stairs.\nat = "B2" # or B3')
    text = text.replace('[[figure]]\nname = "Orc"', '[[figure]] # The guards\nname = "Orc"')
    text = text.replace("[[figure]]\nname", "# Our hero\n[[figure]]\nname")
    path = scenario_file(tmp_path, text)
    setup = open_file(path)
    state = setup.scenario.setup
    moved = replace(state.figures[0], at=state.figures[0].at._replace(x=0))
    scenario = replace(setup.scenario, setup=state.with_figures([moved]))
    write_scenario(path, scenario, setup.map_source, {})
    written = path.read_text(encoding="utf-8")
    for kept in ("# For Friday.", "# after the potion", "# Our hero\n[[", "]] # The guards"):
        assert written.count(kept) == 1
    assert '# By the stairs.\nat = "A2" # or B3' in written
    assert open_file(path).scenario == scenario


def test_a_war_band_is_written_briefly_and_reads_back_equal(tmp_path):
    goblin = load_bestiary().catalogue.units["goblin"]
    members = [goblin, goblin, replace(goblin, name="Snag", hp=9)]
    members.append(StatBlock("Wren", 9, 15, CALLED_ATTACKS, emblem="helm"))
    write_party(path := tmp_path / "band.toml", "Raiders", members, {})
    assert read_party(path) == ("Raiders", members, {})
    assert path.read_text(encoding="utf-8").split("\n\n[[figure]]\n") == [
        'format = 1\nname = "Raiders"',
        'unit = "goblin"\ncount = 2',
        'name = "Snag"\nunit = "goblin"\nhp = 9',
        'name = "Wren"\nhp = 9\nac = 15\n',
    ]


def test_a_rewritten_war_band_keeps_its_description_and_each_figures_own_comment(tmp_path):
    path = tmp_path / "band.toml"
    rows = '# Big\n[[figure]]\nunit = "orc"\n# Small\n[[figure]]\nunit = "goblin"'
    path.write_text(f'description = "Ours"\n{rows}\n# The end')
    write_party(path, "Band", read_party(path).members[1:], {})
    kept = 'description = "Ours"\n# Small\n[[figure]]\nunit = "goblin"\n# The end'
    assert path.read_text() == kept


def test_a_war_band_takes_its_pictures_with_it(tmp_path):
    pictures = {picture_key(png("red")): png("red")}
    members = [StatBlock("Wren", 9, 15, picture=picture_key(png("red")))]
    write_party(tmp_path / "band.toml", "Band", members, pictures)
    assert read_party(tmp_path / "band.toml") == ("Band", members, pictures)


def test_a_scenario_is_not_taken_for_a_war_band(tmp_path):
    with pytest.raises(FileError, match="it is a scenario, not a war band"):
        read_party(scenario_file(tmp_path))
