"""Other people's keyboards. A stroke is the key, modifiers, text and scancode that SDL gives."""

import pygame
import pytest
from pygame import KMOD_LALT, KMOD_LCTRL, KMOD_LSHIFT, KMOD_RALT, Rect

from game.files.toml import values
from game.ui.kit import shortcuts
from game.ui.kit.entries import TextEntry
from game.ui.kit.field import TextField
from game.ui.kit.form import Form, Number
from game.ui.kit.text_area import TextArea
from tests.window import HALF_SIZE

BOX = Rect(20, 20, 240, 60)
BOUND = (
    "Ctrl+S", "F", "Shift+F", "W", "Q", "M", "[", "]", ",", "?", "+", "-", "Ctrl++", "Ctrl+-",
    "Ctrl+0", "1", "2", "Shift+2", "Home", "PageDown", "Delete",
)  # fmt: skip
STROKES = {
    "Russian Ctrl+S": ((ord("ы"), KMOD_LCTRL, "ы", pygame.KSCAN_S), "Ctrl+S"),
    "Russian F": ((ord("а"), 0, "а", pygame.KSCAN_F), "F"),
    "Russian Shift+F": ((ord("а"), KMOD_LSHIFT, "А", pygame.KSCAN_F), "Shift+F"),
    "Russian ]": ((ord("ъ"), 0, "ъ", pygame.KSCAN_RIGHTBRACKET), "]"),
    "Russian ?": ((pygame.K_7, KMOD_LSHIFT, "?", pygame.KSCAN_7), "?"),
    "Hebrew W": ((ord("'"), 0, "'", pygame.KSCAN_W), "W"),
    "Persian 1": ((pygame.K_1, 0, "۱", pygame.KSCAN_1), "1"),
    "German [": ((pygame.K_8, KMOD_RALT, "[", pygame.KSCAN_8), "["),
    "German [ on Windows": ((pygame.K_8, KMOD_LCTRL | KMOD_RALT, "[", pygame.KSCAN_8), "["),
    "German ü": ((ord("ü"), 0, "ü", pygame.KSCAN_LEFTBRACKET), None),
    "German +": ((ord("+"), 0, "+", pygame.KSCAN_RIGHTBRACKET), "+"),
    "French [ on a Mac": ((pygame.K_5, KMOD_LALT | KMOD_LSHIFT, "[", pygame.KSCAN_5), "["),
    "French Q": ((pygame.K_q, 0, "q", pygame.KSCAN_A), "Q"),
    "French comma": ((ord(","), 0, ",", pygame.KSCAN_M), ","),
    "French 2": ((pygame.K_2, 0, "é", pygame.KSCAN_2), "2"),
    "French 1 under Wine": ((ord("&"), 0, "&", pygame.KSCAN_1), "1"),
    "French Shift+2": ((pygame.K_2, KMOD_LSHIFT, "2", pygame.KSCAN_2), "Shift+2"),
    "French Shift+1, unbound": ((pygame.K_1, KMOD_LSHIFT, "1", pygame.KSCAN_1), "1"),
    "French minus": ((pygame.K_6, 0, "-", pygame.KSCAN_6), "-"),
    "French Ctrl+minus": ((pygame.K_6, KMOD_LCTRL, "", pygame.KSCAN_6), "Ctrl+-"),
    "French Ctrl+0": ((pygame.K_0, KMOD_LCTRL, "à", pygame.KSCAN_0), "Ctrl+0"),
    "US Ctrl+plus": ((pygame.K_EQUALS, KMOD_LCTRL | KMOD_LSHIFT, "", 0), "Ctrl++"),
    "US Alt+[": ((pygame.K_LEFTBRACKET, KMOD_LALT, "[", 0), None),
    "the Windows key": ((pygame.K_f, pygame.KMOD_LGUI, "f", 0), None),
    "number pad": ((pygame.K_KP_2, pygame.KMOD_NUM, "2", 0), "2"),
    "laptop Home": ((pygame.K_LEFT, KMOD_LCTRL, "", 0), "Home"),
    "laptop PageDown": ((pygame.K_DOWN, KMOD_LCTRL, "", 0), "PageDown"),
    "MacBook delete": ((pygame.K_BACKSPACE, 0, "", 0), "Delete"),
}


@pytest.fixture
def focused(show):
    def opened(field):
        window = show(lambda gui: field.draw(gui, BOX), size=HALF_SIZE)
        window.app.top.focus = field
        return window

    return opened


def compose(window, text):
    window.send(window.event(pygame.TEXTEDITING, text=text, start=len(text), length=0))


def test_every_shortcut_can_be_reached(show, monkeypatch):
    monkeypatch.setattr("sys.platform", "linux")
    called, found = [], {}
    window = show(lambda gui: [gui.bind(k, lambda k=k: called.append(k)) for k in BOUND])
    for name, (stroke, _) in STROKES.items():
        window.send(*window._stroke(*stroke))
        found[name] = called.pop() if called else None
    assert found == {name: wanted for name, (_, wanted) in STROKES.items()}


def test_a_mac_is_shown_keys_that_it_has(monkeypatch):
    monkeypatch.setattr("sys.platform", "darwin")
    assert [shortcuts.shown(key) for key in ("Home", "PageUp")] == ["Cmd+Left", "Cmd+Up"]


def test_one_backspace_too_many_deletes_nothing(show):
    typed, deleted = ["1"], []

    def paint(gui):
        gui.bind("Delete", lambda: deleted.append(True))
        if typed:
            gui.bind("Backspace", typed.pop)

    window = show(paint, size=HALF_SIZE)
    for _ in range(3):
        window.key("Backspace")
    window.type("7")
    window.key("Backspace")
    assert (typed, deleted) == ([], [])
    window.hover((5, 5))
    window.key("Backspace")
    assert deleted == [True]


def test_a_russian_ctrl_a_selects_all_and_types_nothing(focused):
    window = focused(field := TextField())
    window.type("орк")
    command = shortcuts.modifier_masks()["Ctrl"]
    window.send(*window._stroke(ord("ф"), command, "ф", pygame.KSCAN_A))
    assert field.value == "орк"
    window.type("!")
    assert field.value == "!"


@pytest.mark.parametrize(
    ("parse", "keys", "wanted"),
    [
        (values.hit_points, "61", "61"),
        (values.bonus, "616", "-16"),
        (values.damage, "16d661", "16d6-1"),
        (values.name, "l42", "l'é"),
        (values.name, "2", "é"),
    ],
)
def test_azerty_needs_no_shift_where_a_number_is_wanted(focused, parse, keys, wanted):
    window = focused(field := TextEntry("Entry", None, parse).field)
    window.type_on_azerty(keys)
    assert field.value == wanted


def test_a_forms_number_takes_azerty_and_wide_digits(show):
    got = []
    window = show(dialog=Form("Rest", [Number("hours", "Hours", low=0)], got.append))
    window.type_on_azerty("16")
    window.send(window.event(pygame.TEXTINPUT, text="８"))
    window.key("Enter")
    assert got == [{"hours": 168}]


@pytest.mark.parametrize("make", [TextField, lambda: TextArea("", None, "")], ids=["line", "area"])
def test_a_composition_shows_in_place_until_it_is_chosen(focused, make):
    window = focused(field := make())
    window.type("<>")
    window.key("Left")
    compose(window, "お")
    compose(window, "おに")
    window.key("Backspace")  # The input method's, which macOS reports too.
    assert (window.texts(), field.value) == (["<おに>"], "<>")
    window.send(window.event(pygame.TEXTINPUT, text="鬼"))
    compose(window, "が")
    compose(window, "")
    assert (window.texts(), field.value) == (["<鬼>"], "<鬼>")
    compose(window, "たち")
    window.click((400, 300))
    assert field.value == "<鬼たち>"


def test_a_composition_with_no_field_leaves_the_shortcuts_working(show):
    called = []
    window = show(lambda gui: gui.bind("F", lambda: called.append(1)), size=HALF_SIZE)
    compose(window, "ｆ")
    window.key("F")
    assert called == [1]


def test_the_input_method_is_on_only_while_a_field_has_the_keys(focused, monkeypatch):
    told = []
    monkeypatch.setattr("game.ui.shell.app.use_input_method", told.append)
    window = focused(TextField())
    window.type("a")
    window.app.top.focus = None
    window.send()
    window.send(window.event(pygame.WINDOWFOCUSGAINED))
    assert told == [False, True, False, False]
