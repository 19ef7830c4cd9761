import pytest
from pygame import Rect

from game.files.errors import FileError
from game.ui.kit.dialogs import Answer, Confirm
from game.ui.kit.file_browser import FileBrowser
from game.ui.kit.form import Check, Choice, Form, Number, Text

FIELDS = [
    Text("name", "Name", "Orc"),
    Number("hp", "Hit points", 7, low=1, high=99),
    Choice("side", "Side", {0: "Heroes", 1: "Orcs"}, 0),
    Check("hidden", "Hidden"),
]


def keys(window, *names):
    for name in names:
        window.key(name)


@pytest.mark.parametrize(("key", "answer"), [("Enter", "save"), ("D", "drop"), ("Esc", "stay")])
def test_a_question_is_answered_by_keys_and_blocks_the_screen_below(show, key, answer):
    got = []
    answers = [
        Answer("Discard", lambda: got.append("drop"), "danger", "D"),
        Answer("Save", lambda: got.append("save"), "primary"),
    ]
    dialog = Confirm("Save?", "It has changed.", answers, on_cancel=lambda: got.append("stay"))
    window = show(lambda gui: gui.button(Rect(0, 0, 90, 30), "Go", pytest.fail, key="G"), dialog)
    window.click((20, 20))
    keys(window, "G", key)
    assert (got, len(window.app.screens)) == ([answer], 1)


def test_a_form_is_filled_in_by_keys_without_the_letter_that_opened_it(show):
    got = []
    window = show(lambda gui: gui.bind("E", lambda: gui.app.push(Form("Edit", FIELDS, got.append))))
    keys(window, "E", "Tab")
    window.type("12")
    keys(window, "Tab", "Right", "Tab", "Space", "Enter")
    assert got == [{"name": "Orc", "hp": 12, "side": 1, "hidden": True}]
    assert len(window.app.screens) == 1


@pytest.mark.parametrize("typed", ["0", "100", "1.5", "lots", " ", "1_0"])
def test_a_form_refuses_a_bad_number(show, typed):
    window = show(dialog=Form("Edit", FIELDS, pytest.fail))
    window.click("Hit points")
    window.type(typed)
    window.click("OK")
    assert window.shows("Hit points must be a whole number from 1 to 99.")


def test_a_refused_form_keeps_what_was_typed(show):
    window = show(dialog=Form("Edit", FIELDS, lambda values: f"{values['name']} is taken."))
    window.type("Ugg")
    window.key("Enter")
    assert {"Ugg", "Ugg is taken."} <= set(window.texts())


@pytest.fixture
def maps(tmp_path):
    (tmp_path / "maps" / "caves").mkdir(parents=True)
    for name in ("inn.TMX", "notes.txt", ".old.tmx", "caves/deep.tmx"):
        (tmp_path / "maps" / name).touch()
    return tmp_path / "maps"


def test_the_browser_filters_opens_by_double_click_and_remembers_its_folder(show, maps):
    got = []
    window = show(dialog=FileBrowser("Open", got.append, suffixes=[".tmx"], folder=maps))
    assert {"inn.TMX", "notes.txt", ".old.tmx"} & set(window.texts()) == {"inn.TMX"}
    window.click("caves", times=2)
    window.click("deep.tmx", times=2)
    assert got == [maps / "caves" / "deep.tmx"]
    assert show(dialog=FileBrowser("Open", print, folder=maps)).shows("deep.tmx")


@pytest.mark.parametrize(
    ("typed", "error"),
    [("gone.tmx", "no file called gone.tmx"), ("a/b.tmx", "no folder"), ("inn.TMX", "isometric")],
)
def test_the_browser_says_what_is_wrong_and_stays_open(show, maps, typed, error):
    def refuse(path):
        raise FileError(path.name, "it is isometric")

    window = show(dialog=FileBrowser("Open", refuse, folder=maps))
    window.type(typed)
    window.key("Enter")
    assert window.shows(error)
    assert isinstance(window.app.top, FileBrowser)


def test_saving_adds_the_suffix_and_asks_before_replacing(show, maps):
    got = []
    window = show(
        dialog=FileBrowser("Keep", got.append, suffixes=[".txt"], save_as="x", folder=maps)
    )
    window.type("notes")
    keys(window, "Enter", "Enter")
    assert (got, window.shows("Replace the file?")) == ([], True)
    window.click("Replace")
    assert (got, len(window.app.screens)) == ([maps / "notes.txt"], 1)
