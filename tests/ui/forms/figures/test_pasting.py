"""From copied text to figures, and the user's own creatures in the pickers."""

import pygame
import pytest

from game.battle.model.house_rules import HouseRules
from game.files.band_files import band_content, read_party
from game.files.books.reading import LONGEST_TEXT
from game.files.scenarios.original import Original
from game.files.units.armoury import load_own_bestiary
from game.ui.forms.figures.pasting.dialog import PasteDialog, Paster
from game.ui.forms.figures.picker import BestiaryPicker
from game.ui.kit.screen import Screen
from game.ui.screens.bands.builder import Builder
from tests.battles import fight
from tests.ui.screens.editor.editing import Editing
from tests.window import HALF_SIZE, Window

EELS = "3 Fen eels: AC 13, HD 2, hp 9, #At 1 bite, Dam 1d6, Mv 30'"
NEWT = "Naïve newt: AC 11, HD 1, hp 4, #At 1 bite, Dam 1d4, Mv 20'"
TORN = "Torn toad: AC 950, HD 1, #At 1 bite, Dam 1d4, Mv 20'"


@pytest.fixture
def window():
    with Window(Screen(), HALF_SIZE) as window:
        window.picked = []
        yield window


def paste(window, text):
    pygame.scrap.put_text(text)
    window.key("Ctrl+V")


def review(window, text):
    paster = Paster(window.app, "siege", HouseRules(), window.picked.append)
    window.app.push(PasteDialog(paster, text))
    window.send()


def kept():
    blocks = (each.blocks["siege"] for each in load_own_bestiary().values())
    return [(stats.name, stats.hp, stats.ac) for stats in blocks]


def retype(window, text):
    window.click("The text")
    window.key("Ctrl+A")
    paste(window, text)
    window.key("Ctrl+Enter")


def correct_hit_points(window, hp):
    window.key("Ctrl+E")
    window.key("Tab")
    window.send(window.event(pygame.TEXTINPUT, text=hp))
    window.key("Enter")


def test_three_inputs_put_a_pack_on_the_editors_map():
    with Editing().blank() as window:
        paste(window, EELS)
        window.key("Enter")
        window.tap("C3")
        assert [f.stats.hp for f in window.context.state.figures.values()] == [9] * 3
    assert len(kept()) == 1


def test_only_the_gm_pastes_into_a_battle_and_a_digit_says_how_many(open_on, tmp_path):
    window = open_on(battle := fight("A . . . . . . a"))
    paste(window, NEWT)
    assert window.shows("press G first")
    window.key("G")
    (file := tmp_path / "newt.TXT").write_bytes(f"\r\n{NEWT}\r\n".encode("cp1252"))
    window.drop(file)
    window.key("2")
    window.key("Enter")
    window.click("@D1")
    assert [f.name for f in battle.state.figures.values()][2:] == ["Naïve newt 1", "Naïve newt 2"]


def test_the_builders_search_gets_a_word_and_a_block_is_hired_as_a_copy(window, user_folder):
    window.app.push(builder := Builder())
    window.send()
    paste(window, f"{NEWT}\r\n")
    window.key("Enter")
    paste(window, "naïve")
    window.key("Enter")
    (file := user_folder / "band.toml").write_bytes(band_content(file, builder.band, Original()))
    (user_folder / "bestiary.toml").unlink()
    assert [(stats.name, stats.hp) for stats in read_party(file).members] == [("Naïve newt", 4)] * 2


@pytest.mark.parametrize(
    ("text", "words"),
    [("", "has no text"), ("Buy milk", "No stat block"), ("x" * (LONGEST_TEXT + 1), "take a part")],
    ids=["empty", "prose", "too long"],
)
def test_text_with_no_block_says_what_to_copy_and_the_example_reads(window, text, words):
    review(window, text)
    assert window.shows(words) and window.shows("select a monster")
    retype(window, " ".join(window.texts()).partition("hit dice: ")[2].partition("30'")[0] + "30'")
    assert window.shows("Pasted: Fen eel")


def test_a_block_that_failed_is_mended_at_its_line_and_the_rest_are_kept_as_ticked(window):
    review(window, f"{EELS}\n\n{TORN}\n\n{NEWT}")
    window.click("Keep it in your bestiary.")
    window.click("1 not read")
    assert window.shows("Could not be read") and "line 3" in window.texts()
    retype(window, TORN.replace("950", "15, hp 6") + "\n")
    window.click("Only keep 2")
    assert [each[1:] for each in kept()] == [(9, 13), (6, 15)] and not window.picked


def test_corrections_outlast_mending_the_text_and_are_not_dropped_unasked(window):
    review(window, NEWT)
    correct_hit_points(window, "40")
    retype(window, "nothing at all")
    assert window.shows("corrections to Naïve newt are kept")
    retype(window, NEWT.replace("AC 11", "AC 17"))
    retype(window, NEWT.replace("AC 11", "AC 17").replace("Naïve", "Wise"))
    window.key("Esc")
    assert window.shows("Discard your corrections?")
    window.key("Enter")
    window.key("Enter")
    assert kept() == [("Wise newt", 40, 17)] and window.picked[0].members[0].hp == 40


def test_a_namesake_is_replaced_only_on_request(window):
    for hp, choice in ((4, None), (4, None), (5, None), (6, "Replace yours")):
        review(window, NEWT.replace("hp 4", f"hp {hp}"))
        if choice:
            window.click(choice)
        window.key("Enter")
    assert [hp for _, hp, _ in kept()] == [4, 6]


def test_a_damaged_bestiary_is_left_alone_and_the_creature_can_still_be_placed(window, user_folder):
    user_folder.mkdir(exist_ok=True)
    (file := user_folder / "bestiary.toml").write_text("[[figure")
    review(window, NEWT)
    window.key("Enter")
    assert window.shows("line 1: cannot read")
    window.click("Place anyway")
    assert file.read_text() == "[[figure" and window.picked[0].name == "Naïve newt"


def test_ones_own_are_searched_by_type_and_challenge_edited_and_deleted(window, user_folder):
    user_folder.mkdir(exist_ok=True)
    row = '[[figure]]\nname = "Husk {0}"\nhp = 5\nac = 11\ncr = {0}\ntype = "plant"\n'
    (user_folder / "bestiary.toml").write_text("".join(map(row.format, (1, 2, 4, 5))))
    window.app.push(BestiaryPicker("siege", window.picked.append))
    window.send()
    paste(window, "CR 2-4 plant")
    assert {text for text in window.texts() if "Husk" in text} == {"Husk 2", "Husk 4"}
    window.click("Delete Husk 2")
    window.click("Delete")
    window.click("Edit Husk 4")
    window.key("Tab")
    window.type("7")
    window.key("Enter")
    window.key("Enter")
    assert kept() == [("Husk 1", 5, 11), ("Husk 4", 7, 11), ("Husk 5", 5, 11)]
    assert window.picked[0].members[0].hp == 7


def test_a_typed_figure_joins_the_bestiary():
    with Editing().blank() as window:
        window.add_hero("Troll", "B2")
    assert kept() == [("Troll", 20, 15)] and list(load_own_bestiary()) == ["my-troll"]
