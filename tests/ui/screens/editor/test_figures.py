from pathlib import Path

from game.battle.model.state import Side
from game.files.band_files import read_party
from game.files.folders import user_folder
from game.files.opening import open_file
from game.files.units.tokens import emblem_for
from game.ui.screens.editor.model.groups import enlist


def test_monsters_face_the_players_and_are_numbered(window):
    window.blank().add_hero("Ada", "B2")
    window.place("goblin", "F2", "F3")
    assert window.roster() == [
        ("Ada", "Heroes", "B2"),
        ("Goblin 1", "Monsters", "F2"),
        ("Goblin 2", "Monsters", "F3"),
    ]


def test_illegal_places_are_refused_with_the_reason(window):
    window.blank().place("ogre", "J8")
    assert window.shows("Ogre is large and does not fit at J8")
    window.tap("B2")
    window.place("goblin", "F2")
    window.stroke("F2", "C3")
    assert window.shows("Ogre is already at C3")
    window.stroke("C3", "D6")
    assert window.roster() == [("Ogre", "Monsters", "C5"), ("Goblin", "Monsters", "F2")]


def test_a_figure_is_hidden_edited_duplicated_and_deleted(window):
    window.blank().place("goblin", "F2")
    window.click("Hidden")
    window.click("Real miniature")
    window.click("Edit…")
    window.click("Hit points")
    window.enter("33")
    window.key("Ctrl+D")
    first, second = window.context.state.figures.values()
    assert (second.hp, second.hidden, second.miniature) == (33, True, True)
    assert window.terrain.grid.steps_between(first.cell, second.cell) == 1
    window.key("Delete")
    assert window.roster() == [("Goblin", "Monsters", "F2")]


def test_a_side_is_renamed_surprised_and_given_to_the_players(window):
    window.blank().place("goblin", "F2")
    for choice in ("Surprised", "The players' side", "Rename…"):
        window.click("Options for Monsters")
        window.click(choice)
    window.enter("heroes")
    assert window.shows("There is already a side called heroes")
    window.key("Ctrl+A")
    window.enter("Raiders")
    assert window.context.state.sides == (Side("Raiders", surprised=True), Side("Heroes"))
    assert window.roster() == [("Goblin", "Raiders", "F2")]


def test_a_side_saved_as_a_party_is_placed_again_with_one_click(window):
    window.blank().add_hero("Ada", "B2")
    window.add_hero("Bram", "B3")
    window.click("Options for Heroes")
    window.click("Save as a party…")
    window.key("Enter")
    assert [each.name for each in read_party(user_folder() / "parties/Heroes.toml").members] == [
        "Ada",
        "Bram",
    ]
    window.click("Add a side")
    window.enter("Doubles")
    window.place("heroes", "H6")
    assert window.roster()[2:] == [("Ada 2", "Doubles", "H6"), ("Bram 2", "Doubles", "H5")]


def test_a_fight_needs_two_sides_and_no_one_in_a_wall(window):
    window.blank().add_hero("Ada", "B2")
    window.click("Fight")
    assert window.shows("A fight needs figures on two sides. Place some for Monsters.")
    window.place("goblin", "F2")
    window.key("G")
    window.click("Solid wall")
    window.tap("F2")
    for button in ("Fight", "Save"):
        window.click(button)
        assert window.shows("Move these figures first")
        assert window.shows("Goblin cannot stand at F2, which is solid wall")
        window.key("Enter")
    assert window.fights == []
    window.stroke("F2", "G2")
    window.click("Fight")
    assert [str(f.at) for f in window.fights[0].scenario.setup.figures.values()] == ["B2", "G2"]


def test_troops_are_put_under_a_commander_that_need_not_be_the_first_of_its_name(window):
    def commanders(state):
        return [figure.commander for figure in state.figures.values()]

    window.blank().place("goblin", "F2", "F3", "F4")
    assert not window.shows("Under")
    window.click("Commander")
    window.key("V")
    window.tap("F2")
    window.click("No one")
    window.click("Goblin 3")
    assert commanders(window.context.state) == [2, None, 2]
    window.key("Ctrl+S")
    window.key("Enter")
    saved = open_file(next((user_folder() / "scenarios").glob("*.toml")))
    assert commanders(saved.scenario.setup) == [2, None, 2]
    window.tap("F4")
    window.click("Commander")
    assert commanders(window.context.state) == [None] * 3


def test_a_monster_is_given_what_the_players_see(window):
    window.blank().place("goblin", "F2", "F3")
    window.click("Small creature")
    window.enter("Lurking shape")
    assert [f.seen_as for f in window.context.state.figures.values()] == ["Lurking shape"] * 2


def test_a_character_placed_in_a_scenario_of_monsters_gets_a_side_of_its_own(window):
    window.open(open_file(Path(__file__).parents[2] / "features/table/cases/monsters-only.toml"))
    window.place("fighter", "C8")
    assert window.roster()[-1] == ("Fighter", "Heroes", "C8")
    assert window.context.draft.scenario.first_state(0).party == "Heroes"


HILDE = """Hilde: Female dwarf Ftr3; CR 3; Medium humanoid; HD 3d10+9; hp 30; Init +1; Spd 20 ft.;
AC 18; Base Atk +3; Atk +7 melee (1d10+3, dwarven waraxe); SV Fort +6, Ref +2, Will +2."""


def test_a_pasted_humanoid_is_a_character_on_the_players_side_only(window, tmp_path):
    (file := tmp_path / "party.txt").write_text(HILDE)
    window.blank().drop(file)
    window.key("Enter")
    window.tap("F2")
    window.click("Heroes")
    window.place("hilde", "B2", "B3")
    window.place("goblin", "B4")
    villain, hero, hireling = window.context.state.figures.values()
    assert (villain.stats.cr, villain.stats.traits) == ("3", {"morale": "save"})
    assert (hero.stats.cr, hero.stats.level, hero.stats.traits) == (None, 3, {})
    assert hireling.stats.is_monster and emblem_for(hero.stats) == "axe"
    assert enlist(window.context.state, villain, "Heroes").figures[0].stats == hero.stats
    window.key("Ctrl+S")
    window.enter(str(tmp_path / "party"))
    assert open_file(tmp_path / "party.toml").scenario.setup.figures[1].stats == hero.stats
