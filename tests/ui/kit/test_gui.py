from functools import partial

import pygame
import pytest
from pygame import Rect

from game.ui.kit import layout, shortcuts
from game.ui.kit.field import TextField
from game.ui.kit.menu import Menu
from game.ui.kit.menu_item import MenuItem
from game.ui.kit.scroll import Scroll

BOX = Rect(100, 100, 240, 34)


def presses(window):
    return [e.pos for e in window.app.screens[0].events if e.type == pygame.MOUSEBUTTONDOWN]


def test_a_button_answers_to_a_click_and_to_exactly_its_key(show):
    calls = []
    window = show(lambda gui: gui.button(BOX, "Undo", lambda: calls.append(1), key="Ctrl+Z"))
    window.click("Undo")
    window.key("Ctrl+Z")
    window.key("Z")
    window.key("Ctrl+Shift+Z")
    window.drag("Undo", (600, 600))
    assert (calls, presses(window)) == ([1, 1], [])


def test_holding_a_key_repeats_only_what_asks_for_it(show):
    calls = []

    def paint(gui):
        gui.bind("A", lambda: calls.append("a"))
        gui.bind("B", lambda: calls.append("b"), repeat=True)

    window = show(paint)
    window.send(*(window.event(pygame.KEYDOWN, key=ord(c), mod=0, unicode=c) for c in "aabb"))
    assert calls == ["a", "b", "b"]


def test_a_tooltip_comes_after_a_rest_and_names_the_key(show):
    window = show(lambda gui: gui.button(BOX, "Flee", print, key="F", tooltip="Leave the map"))
    window.hover("Flee")
    assert window.texts() == ["Flee"]
    window.wait(0.5)
    assert window.texts() == ["Flee", "Flee", "F", "Leave the map"]


WHOLE = "The Marauders of the Grey Fen, and all of their many friends and relations"


@pytest.mark.parametrize(("tooltip", "below"), [("", []), ("Pick it", ["Pick it"])])
def test_a_line_that_is_cut_short_is_whole_in_a_tooltip(show, tooltip, below):
    clicks, row = [], pygame.Rect(20, 20, 120, 30)

    def paint(gui):
        gui.area(row, lambda: clicks.append(1), tooltip=tooltip)
        gui.text(row, WHOLE)

    window = show(paint)
    window.hover(row.center)
    assert not window.shows(WHOLE)
    window.wait(0.5)
    assert window.shows(" ".join([WHOLE, *below]))
    window.click(row.center)
    assert clicks == [1]


def test_a_paragraph_that_is_cut_short_is_too_unless_it_is_covered(show):
    def paint(gui):
        gui.paragraph(pygame.Rect(20, 20, 200, 20), WHOLE)
        gui.panel(pygame.Rect(120, 0, 200, 100))

    window = show(paint)
    for x, shown in ((60, True), (160, False)):
        window.hover((x, 30))
        window.wait(0.5)
        assert window.shows(WHOLE) == shown


def test_a_disabled_button_says_why_for_a_while(show):
    window = show(lambda gui: gui.button(BOX, "Flee", pytest.fail, disabled="Not at the edge"))
    window.click("Flee")
    window.hover((700, 700))
    assert window.shows("Not at the edge")
    window.wait(10)
    assert window.texts() == ["Flee"]


def test_a_panel_keeps_the_pointer_from_the_screen_but_not_a_drag_begun_outside(show):
    window = show(lambda gui: gui.panel(BOX))
    window.click(BOX.center)
    window.wheel(BOX.center, 1)
    assert (window.app.top.events, window.app.frame.free_pointer) == ([], None)
    window.drag((500, 500), BOX.center)
    assert [event.pos for event in window.app.top.events[-2:]] == [BOX.center] * 2


def test_two_quick_clicks_never_meet_a_stale_frame(show):
    seen = [1]
    window = show(lambda gui: gui.stepper(BOX, seen[-1], seen.append, high=3))
    window.click("More", times=3)
    assert seen == [1, 2, 3]
    assert window.shows("The most is 3")


@pytest.mark.parametrize("widget", ["segmented", "dropdown"])
def test_a_choice_gives_the_value_of_the_label_chosen(show, widget):
    seen = ["p"]
    options = {"p": "Person", "c": "Computer"}
    window = show(lambda gui: getattr(gui, widget)(BOX, options, seen[-1], seen.append))
    window.click("Person")
    window.click("Computer")
    assert (seen[-1], len(window.app.screens)) == ("c", 1)


def test_a_menu_stays_in_the_window_and_works_by_keys(show):
    chosen = []
    items = [MenuItem(name, partial(chosen.append, name)) for name in ("Move", "Heal")]
    window = show(dialog=Menu([items[0], None, items[1]], (1275, 715)))
    assert all(window.app.frame.rect.contains(rect) for _, rect in window.app.frame.texts)
    for key in ("Down", "Down", "Enter"):
        window.key(key)
    assert chosen == ["Heal"]


def test_a_click_outside_a_menu_only_closes_it(show):
    window = show(dialog=Menu([MenuItem("Move", pytest.fail)], (50, 50)))
    window.click((600, 600))
    assert (len(window.app.screens), window.app.top.events) == (1, [])


def listing(scroll, rows):
    def paint(gui):
        def row(index, rect):
            gui.list_row(rect, rows[index], print)

        gui.scroll_list(Rect(0, 0, 200, 90), scroll, [30] * len(rows), row)

    return paint


def test_a_list_draws_only_its_visible_rows_and_scrolls_by_wheel_and_bar(show):
    window = show(listing(Scroll(), [str(n) for n in range(1000)]))
    assert window.texts() == ["0", "1", "2"]
    window.wheel("1", -1)
    assert window.texts() == ["2", "3", "4", "5"]
    window.drag((195, 5), (400, 500))
    assert window.texts() == ["997", "998", "999"]


def test_a_touchpad_scrolls_as_far_as_a_wheel(show):
    window = show(listing(Scroll(), [str(n) for n in range(1000)]))
    window.wheel("1", -1, parts=16)
    assert window.texts() == ["2", "3", "4", "5"]


def test_a_log_follows_its_end_until_it_is_scrolled_back(show):
    rows = list("abcdef")
    window = show(listing(Scroll(follow_end=True), rows))
    rows.append("g")
    window.hover("e")
    assert window.texts() == ["e", "f", "g"]
    window.wheel("e", 9)
    rows.append("h")
    window.hover("a")
    assert window.texts() == ["a", "b", "c"]


def test_a_field_takes_the_keys_from_a_click_in_it_until_a_click_elsewhere(show):
    field, calls = TextField("Orc"), []

    def paint(gui):
        gui.field(BOX, field)
        gui.bind("S", lambda: calls.append("s"))

    window = show(paint)
    window.click((300, 110))
    window.type("s <b>é")
    window.click((600, 600))
    window.type("s")
    assert (field.value, calls) == ("Orcs <b>é", ["s"])


def test_letters_that_come_together_cost_one_frame(show):
    field, frames = TextField(), []
    window = show(lambda gui: (frames.append(field.value), gui.field(BOX, field)))
    window.click((300, 110))
    frames.clear()
    window.type("hill giant")
    assert frames == ["hill giant"]


def test_a_field_selects_cuts_and_pastes(show):
    entered = []
    field = TextField("goblin", on_enter=entered.append)
    window = show(lambda gui: gui.field(BOX, field))
    window.drag((110 + window.app.frame.text_width("gob"), 110), (102, 110))
    for key in ("Ctrl+X", "End", "Ctrl+V", "Backspace", "Home", "Delete", "Enter"):
        window.key(key)
    assert entered == ["ingo"]


@pytest.mark.parametrize(
    ("keys", "typed_over"),
    [
        ("Left", "-goblin"),
        ("Right Right Left", "gobli-n"),
        ("Shift+Left Shift+Left Shift+Right", "-n"),
        ("End Left Ctrl+Shift+Left", "-n"),
        ("Ctrl+Left Backspace Right Shift+End", "g-"),
        ("Home Shift+Right Ctrl+C Ctrl+Right Delete Ctrl+V Ctrl+X Ctrl+V", "goblingg-"),
        ("Home Ctrl+A Delete", "-"),
    ],
)
def test_a_fields_keys_move_its_caret_and_its_selection(show, keys, typed_over):
    field = TextField("goblin")
    window = show(lambda gui: gui.field(BOX, field))
    window.app.top.focus = field
    for key in keys.split():
        window.key(key)
    window.type("-")
    assert field.value == typed_over


def test_ctrl_is_cmd_on_a_mac(monkeypatch):
    monkeypatch.setattr("sys.platform", "darwin")
    cmd, ctrl = (
        pygame.Event(pygame.KEYDOWN, key=pygame.K_s, mod=mod, unicode="")
        for mod in (pygame.KMOD_LGUI, pygame.KMOD_LCTRL)
    )
    assert (shortcuts.matches("Ctrl+S", cmd), shortcuts.matches("Ctrl+S", ctrl)) == (True, False)
    assert shortcuts.shown("Ctrl+S") == "Cmd+S"


def test_a_sign_matches_whichever_key_types_it():
    german = pygame.Event(pygame.KEYDOWN, key=ord("ß"), mod=pygame.KMOD_LSHIFT, unicode="?")
    assert shortcuts.matches("?", german)


def test_columns_fill_their_rect_exactly():
    parts = layout.columns(Rect(10, 0, 101, 5), [1, 2, 1], gap=4)
    assert [(part.left, part.right) for part in parts] == [(10, 33), (37, 84), (88, 111)]
