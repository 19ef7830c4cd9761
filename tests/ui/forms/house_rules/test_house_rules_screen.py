import pytest
from pygame import Rect

from game.battle.model.house_rules import HouseRules
from game.files.house_rule_sets import read_shelf, save_set, sets_folder
from game.rules.log.house_rule_guide import GUIDE
from game.ui.forms.house_rules.dialog import draw_house_rules_row
from game.ui.kit.screen import Screen
from tests.window import Window

GRIM = HouseRules(dead_at=-8)


class Start(Screen):
    rules, chosen, own = "siege", None, HouseRules()

    def draw(self, gui):
        rect = Rect(20, 20, 420, gui.row)
        draw_house_rules_row(gui, rect, self.app, self.rules, self.chosen, self.choose, self.own)

    def choose(self, house):
        self.chosen = house


@pytest.fixture
def window():
    with Window(start := Start()) as window:
        window.start = start
        yield window


def click(window, *labels):
    for label in labels:
        window.click(label)


def press(window, rule, button, times=1):
    """The button on a rule's own row."""
    y = window.find(rule)[1]
    hits = [hit.rect for hit in window.app.frame.hits if hit.label == button]
    for _ in range(times):
        window.click(min(hits, key=lambda rect: abs(rect.centery - y - 8)).center)


def retype(window, rule, text):
    x, y = window.find(rule)
    window.click((x, y + 52))
    window.key("Ctrl+A")
    window.type(text)


def test_the_screen_lists_every_house_rule_once():
    keys = [entry.key for group in GUIDE.values() for entry in group]
    assert sorted(keys) == sorted(HouseRules.__struct_fields__)


def test_every_rule_shows_its_whole_name_and_help_and_whether_it_is_unchecked(window):
    window.click("House rules…")
    for group, entries in GUIDE.items():
        window.click(group)
        texts = window.texts()
        assert all(entry.label in texts and entry.help in texts for entry in entries), group
        assert texts.count("not checked against a rulebook") == sum(e.unchecked for e in entries)


def test_switches_and_numbers_are_changed_and_put_back(window):
    window.click("House rules…")
    press(window, "Ganging up", "Off")
    press(window, "Dodging", "Off")
    assert window.shows("2 changed")
    press(window, "Dodging", "Usually on")
    window.click("Cover and range")
    press(window, "Long range modifier", "More", 2)
    assert window.shows("Usually -6")
    window.click("Done")
    assert window.start.chosen == HouseRules(ganging_up=False, long_range=-4)
    assert window.shows("Your changes")


def test_rules_that_clash_are_refused_with_the_reason(window):
    click(window, "House rules…", "Hit points")
    press(window, "Dead at", "More", 4)
    window.click("Done")
    assert window.shows("“Dead at”, “Dying at” and “Unconscious at” must rise in that order.")
    assert window.start.chosen is None


@pytest.mark.parametrize(
    ("typed", "why"),
    [("1 2 3", "takes 8 whole numbers"), ("x", "takes 8"), ("8 7 6 5 4 3 2 1", "must rise")],
)
def test_a_bad_list_is_refused_with_the_reason(window, typed, why):
    click(window, "House rules…", "Checks and saves")
    retype(window, "Attribute modifiers", typed)
    assert window.shows(f"“Attribute modifiers” {why}")


def test_a_wealth_table_is_typed(window):
    click(window, "House rules…", "Unit Value")
    retype(window, "Wealth by level", "500, 2,700 10000")
    assert window.shows("Level 2: 500 Level 3: 2,700 Level 4: 10,000")
    window.click("Done")
    assert window.start.chosen.wealth_by_level == (500, 2700, 10000)


def test_leaving_with_changes_asks_first(window):
    window.click("House rules…")
    press(window, "Fly-bys", "Off")
    window.key("Esc")
    window.click("Discard")
    assert window.app.top is window.start and window.start.chosen is None


def test_a_set_is_saved_renamed_and_deleted(window):
    window.click("House rules…")
    press(window, "Fly-bys", "Off")
    click(window, "Save as a set…", "Save")
    assert window.shows("Give it a name.")
    window.type("Gentle")
    click(window, "Save", "Rename…")
    window.type("Friday")
    window.key("Enter")
    assert [each[:2] for each in read_shelf().sets] == [("Friday", HouseRules(fly_by=False))]
    click(window, "Delete", "Delete it")
    assert read_shelf().sets == []


def test_a_set_is_loaded_and_another_is_never_overwritten_by_mistake(window):
    save_set("Grim", GRIM)
    click(window, "House rules…", "Save as a set…")
    window.type("grim")
    window.key("Enter")
    assert window.shows("There is already a set called Grim.")
    click(window, "Cancel", "The usual rules", "Grim", "Done")
    assert window.start.chosen == GRIM


def test_the_row_picks_a_named_set_or_the_scenarios_own(window):
    save_set("Grim", GRIM)
    (sets_folder() / "torn.toml").write_text("[house_rules]\nflyby = false", encoding="utf-8")
    click(window, "The scenario's own rules", "torn.toml")
    assert window.shows("did you mean 'fly_by'?")
    window.click("Grim")
    assert window.start.chosen == GRIM
    click(window, "Grim", "The scenario's own rules")
    assert window.start.chosen is None


def test_editing_starts_from_the_scenarios_own_rules(window):
    window.start.own = GRIM
    window.hover((1, 1))
    window.click("House rules…")
    press(window, "Rushing", "Off")
    window.click("Done")
    assert window.start.chosen == HouseRules(dead_at=-8, rushing=False)


def test_under_d20_only_the_house_rules_that_count_are_offered_and_the_rest_are_kept(window):
    window.start.rules, window.start.chosen = "d20", GRIM
    window.send()
    window.click("House rules…")
    assert window.shows("no effect under d20") and window.shows("Unit Value")
    assert not window.shows("Fly-bys") and not window.shows("Hit points")
    window.click("Always 5")
    window.click("Done")
    assert window.start.chosen == HouseRules(dead_at=-8, diagonals="5")
