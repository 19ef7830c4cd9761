import pytest
from msgspec.structs import replace

from game.ai.players import play_out
from game.battle.model.scenario import Scenario
from game.files.band_files import bundled_bands, read_band
from game.files.campaigns.adventures import bundled_adventures, is_adventure, read_adventure
from game.files.errors import FileError
from game.files.opening import bundled_scenarios
from game.files.units.armoury import load_armoury
from game.warbands.campaigns.battles import march, settle
from game.warbands.campaigns.campaign import new_campaign
from tests.campaigns import ADVENTURE, CELLAR, write_adventure


def test_an_adventure_is_read_with_its_defaults(tmp_path):
    adventure = read_adventure(write_adventure(tmp_path)).adventure
    first, second = adventure.chapters
    assert (adventure.name, adventure.value, adventure.gold) == ("Rats", 6, 500)
    assert (first.name, first.gold, first.experience) == ("The cellar", 1000, 2500)
    assert (first.rest, first.on_defeat, len(first.deploy)) == ("none", "try again", 6)
    assert (second.name, second.rest, second.on_defeat) == ("Another rat", "short", "go on")


def test_the_players_side_of_a_scenario_fights_beside_the_band(tmp_path):
    friend = '[[figure]]\nunit = "guard"\nside = "town"\nat = "C1"\n\n[[figure]]'
    opened = read_adventure(write_adventure(tmp_path, cellar=CELLAR.replace("[[figure]]", friend)))
    assert [side.name for side in opened.stages[0].saved.battle.state.sides] == ["town", "rats"]


@pytest.mark.parametrize(
    ("good", "bad", "message"),
    [
        (
            "ring of warding",
            "ring of wardin",
            "battle 1: there is no item .*mean 'ring of warding'",
        ),
        ('"cellar"', '"celar.toml"', "battle 2: there is no scenario .*mean 'cellar.toml'"),
        ('"cellar"', '"rats.toml"', "battle 2: scenario cannot be 'rats.toml'"),
        ('"cellar"', '"cellar.tmx"', "battle 2: scenario cannot be 'cellar.tmx'"),
        ('scenario = "cellar"', "", "battle 2: 'scenario' is missing"),
        (
            '"none"',
            '"nap"',
            "battle 1: rest cannot be 'nap': write one of: none, short, night, full",
        ),
        ("gold = 1000", "gold = -5", "battle 1: gold cannot be -5"),
        ("experience", "experiance", "unknown key 'experiance' in battle 1: did you mean"),
        ("value = 6", "format = 2", "update Battlemat"),
        (ADVENTURE, "battle = []", r"it has 0 \[\[battle\]\] tables"),
    ],
)
def test_a_mistake_is_named_with_its_place(tmp_path, good, bad, message):
    with pytest.raises(FileError, match=f"rats.toml: .*{message}"):
        read_adventure(write_adventure(tmp_path, ADVENTURE.replace(good, bad)))


def test_a_scenario_needs_an_enemy_and_a_place_for_the_band(tmp_path):
    with pytest.raises(FileError, match="no enemy"):
        read_adventure(write_adventure(tmp_path, cellar='map = "cellar.tmx"'))
    path = write_adventure(tmp_path)
    area = tmp_path / "cellar.tmx"
    area.write_text(area.read_text().replace('name="1"', 'name="2"'))
    with pytest.raises(FileError, match="needs a deployment area named '1'"):
        read_adventure(path)


def test_scenarios_and_adventures_are_told_apart():
    assert [path.stem for path in bundled_adventures()] == ["the-stolen-bell", "under-the-hill"]
    assert not any(map(is_adventure, bundled_scenarios()))


@pytest.mark.parametrize("rules", ["siege", "d20"])
def test_a_ready_made_band_wins_the_bundled_adventure_s_first_battle_and_fits_the_rest(rules):
    opened, armoury = read_adventure(bundled_adventures()[0], rules), load_armoury()
    scenes = [stage.saved.battle.state for stage in opened.stages]
    bands = {path.stem: read_band(path) for path in bundled_bands()}
    assert not opened.warnings
    for band in bands.values():
        campaign = new_campaign(band, opened.adventure, armoury, rules)
        for done, scene in enumerate(scenes):
            there = replace(campaign, results=(True,) * done)
            figures = march(there, armoury, scene).figures
            assert len(figures) == len(scene.figures) + len(campaign.members)
    campaign = new_campaign(bands["iron-company"], opened.adventure, armoury, rules)
    first = march(campaign, armoury, scenes[0])
    last = play_out(Scenario("", first), 1).state
    assert (last.rules, settle(campaign, armoury, first, last).results) == (rules, (True,))
