"""A figure's numbers follow the battle's rule set, by whichever way it came in."""

import pytest
from msgspec.structs import replace

from game.battle.engine.history import Battle
from game.battle.model.house_rules import HouseRules
from game.battle.model.stats import D20Stats
from game.files.band_files import read_band, read_party, write_party
from game.files.maps.game_map import MapArt
from game.files.opening import open_scenario
from game.files.saves import SavedBattle, read_save, write_save
from game.files.units.armoury import load_armoury
from game.grid.cells import Cell
from game.rules.rule_sets import RULE_SETS
from game.ui.screens.editor.model import roster
from game.warbands.band import stat_blocks
from tests.bands import PARTY

EVERY_SCORE_COUNTS = HouseRules(modifier_scores=(1, 2, 3, 4, 5, 6, 7, 8))


@pytest.fixture
def party(user_folder):
    (user_folder / "bands").mkdir(parents=True)
    (path := user_folder / "bands/thursday.toml").write_text(PARTY)
    return path


def numbers(state):
    return [figure.stats for figure in state.figures.values()]


def test_a_d20_party_placed_under_siege_has_its_own_numbers_under_d20(window, party, user_folder):
    window.blank().place("Thursday", "E4")
    window.key("Ctrl+S")
    window.key("Enter")
    path = user_folder / "scenarios/blank-mat.toml"
    ysolde = numbers(open_scenario(path, "d20").scenario.setup)[0]
    assert (ysolde.name, ysolde.ac, ysolde.d20) == ("Ysolde", 12, D20Stats(2, 2, 3, 5))
    for rules in RULE_SETS:
        assert (
            numbers(open_scenario(path, rules).scenario.setup) == read_party(party, rules).members
        )
    under_house = open_scenario(path, "siege", EVERY_SCORE_COUNTS).scenario.setup
    assert numbers(under_house) == read_party(party, "siege", EVERY_SCORE_COUNTS).members
    assert numbers(under_house) != read_party(party, "siege").members


def test_changing_the_rules_changes_those_placed_and_those_in_hand(window, party):
    window.blank().place("Thursday", "E4")
    window.place("goblin")
    window.wheel("Sides", -20)
    window.click("d20")
    window.tap("A1")
    goblin = load_armoury().catalogues["d20"].units["goblin"]
    assert numbers(window.context.state) == [*read_party(party, "d20").members, goblin]


@pytest.mark.parametrize("played", RULE_SETS)
def test_a_party_saved_from_a_stored_battle_serves_under_either_rules(window, party, played):
    band, armoury = read_band(party), load_armoury()
    window.blank().context.change(
        lambda state: roster.put_group(
            replace(state, rules=played), stat_blocks(band, armoury, played), "Heroes", Cell(4, 4)
        )
    )
    battle = Battle(RULE_SETS[played], window.context.draft.scenario.first_state(1))
    write_save(save := party.with_suffix(".battle"), SavedBattle("", battle, MapArt(), {}, {}))
    members = numbers(read_save(save).battle.state)
    write_party(copy := party.with_name("copy.toml"), "Copy", members, {}, played)
    for rules in RULE_SETS:
        assert stat_blocks(read_band(copy), armoury, rules) == stat_blocks(band, armoury, rules)


@pytest.mark.parametrize("folder", ["bands", "parties", "", "../elsewhere"])
def test_the_list_has_a_party_wherever_it_was_saved(window, user_folder, folder):
    (user_folder / folder).mkdir(parents=True, exist_ok=True)
    window.blank().add_hero("Ada", "B2")
    window.click("Options for Heroes")
    window.click("Save as a party…")
    window.enter(str(user_folder / folder / "Thursday"))
    window.place("Thursday", "E5")
    window.place("Iron Company", "H4")
    names = [name for name, _, _ in window.roster()]
    assert names[:2] == ["Ada 1", "Ada 2"] and len(names) > 3
