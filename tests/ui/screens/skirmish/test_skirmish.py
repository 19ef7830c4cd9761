"""A skirmish from its first screen to its rematch, through the window's events."""

import pytest
from msgspec.structs import replace

from game.battle.model.house_rules import HouseRules
from game.battle.model.objectives import Objective
from game.files.band_files import bands_folder
from game.files.opening import open_file
from game.files.saves import Seat, Terms
from game.files.settings import EntrantSettings, SkirmishSettings
from game.grid.cells import parse_cell
from game.rules.commands import CallOff, EndTurn, Strike
from game.rules.gm.overrides import Overrule
from game.rules.rounds.objectives import deployment_area
from game.ui.kit.screen import Screen
from game.ui.routes import opening
from game.ui.screens.battle.screen import BattleScreen
from game.ui.screens.skirmish.screen import open_skirmish
from game.warbands.band import Band, Unit
from tests.window import HALF_SIZE, Window

pytestmark = pytest.mark.usefixtures("without_art")

BLUES = 'name = "Blues"\n[[figure]]\nunit = "orc"\ncount = 2\nhp = 90\n'
REDS = 'name = "Reds"\n[[figure]]\nunit = "ogre"\n'


class Home(Screen):
    def draw(self, gui):
        gui.text(gui.rect, "Home")


@pytest.fixture
def window():
    with Window(Home(), HALF_SIZE) as window:
        yield window


@pytest.fixture
def agreed(window):
    """Two friends, each with a small band."""
    bands_folder().mkdir(parents=True)
    for name, text in (("blues", BLUES), ("reds", REDS)):
        (bands_folder() / f"{name}.toml").write_text(text, encoding="utf-8")
    open_skirmish(window.app)
    window.send()
    for index, name in enumerate(("Blues", "Reds")):
        window.click(every(window, "Change band")[index])
        window.click(name)
        window.click("Choose")
    return window


def every(window, label):
    return [rect.center for text, rect in window.app.frame.texts if text == label]


def at(window, name):
    screen = window.app.top
    x, y = screen.map_view.camera.to_screen(screen.state.terrain.grid.centre(parse_cell(name)))
    return round(x), round(y)


def deploy(window, sides=2):
    for _ in range(sides):
        window.click("Place the rest for me")
        window.key("Enter")
    window.wait(0.1)
    assert isinstance(window.app.top, BattleScreen)
    return window.app.top


def give(window, *commands):
    for command in commands:
        assert window.app.top.give(command)
    window.wait(5, 4)


def strike(window):
    """The acting figure is stood beside an enemy, and attacks it."""
    state = window.app.top.match.state
    enemy = state.enemies_of(state.acting)[0]
    one, other = replace(state.acting, at=parse_cell("H7")), replace(enemy, at=parse_cell("F7"))
    if enemy.stats.size == "medium":
        other = replace(other, at=parse_cell("G7"))
    give(window, Overrule(one), Overrule(other), Strike(enemy.id))


def test_fight_works_at_once_against_a_computer_that_deploys_itself(window):
    open_skirmish(window.app)
    window.send()
    window.click(every(window, "Veteran")[1])
    window.click("Fight")
    match = deploy(window, sides=1).match
    first = match.battle.states[0]
    assert first.objective == Objective("hold-ground", 10, scored_in="match value")
    assert [match.seat(side.name) for side in first.sides] == [Seat(), Seat("veteran")]
    assert all(
        f.is_standing and f.at in deployment_area(first, f.side) for f in first.figures.values()
    )
    assert window.shows("Hold the ground Round 1 of 10")
    assert window.texts().count("0 of 5") == 2


def test_the_choices_on_the_screen_reach_a_battle_of_four_sides(agreed):
    for label in (
        "Next map",
        "Add a side",
        "Add a side",
        "Standard",
        "Generals",
        "Hold the ground",
    ):
        agreed.click(label)
    agreed.click("Survive")
    agreed.click("Fight")
    state = deploy(agreed).match.battle.states[0]
    assert len(state.sides) == 4
    assert state.objective == Objective("survive", 6, side="Blues", scored_in="match value")
    assert state.house.initiative == "generals"
    assert state.terrain.grid == open_file("tavern").terrain.grid


def test_custom_units_and_a_band_over_the_total_are_flagged(agreed):
    assert agreed.shows("2 custom")
    agreed.app.top.total = 1
    agreed.click("Fight")
    assert agreed.shows("Worth more than the agreed 1: ")
    agreed.click("Go back")
    assert any(text.endswith(" over") for text in agreed.texts())


def test_unit_value_may_be_agreed_and_a_lopsided_match_is_called_so_all_the_same(agreed):
    assert agreed.shows("It looks lopsided: Blues outmatches Reds by")
    agreed.click("Match value")
    agreed.click("Unit Value")
    assert agreed.shows("2 of 20") and agreed.shows("3 of 20")
    assert agreed.shows("most Unit Value on") and agreed.shows("Blues outmatches Reds")
    agreed.click("Fight")
    first = deploy(agreed).match.battle.states[0]
    assert [figure.value for figure in first.figures.values()] == ["1", "1", "3"]
    assert agreed.app.settings.values.skirmish.total_in == "Unit Value"


def test_a_total_that_was_stored_with_no_measure_is_in_unit_value(window):
    sides = (EntrantSettings("iron-company"),) * 2
    window.app.change_settings(skirmish=SkirmishSettings(sides, total=25))
    open_skirmish(window.app)
    window.send()
    assert window.app.top.plan.measure == "Unit Value" and not window.shows("lopsided")


def test_figures_are_placed_and_moved_only_inside_their_area(agreed):
    agreed.click("Fight")
    screen = agreed.app.top
    agreed.click(at(agreed, "K7"))
    assert agreed.shows("Orc 1 must stand inside the marked area.")
    agreed.click(at(agreed, "A6"))
    agreed.click(at(agreed, "B7"))
    agreed.drag(at(agreed, "A6"), at(agreed, "A7"), at(agreed, "A8"))
    assert [str(figure.at) for figure in screen.state.standing()] == ["A8", "B7"]
    agreed.click("Done")
    assert [figure.name for figure in screen.shown.standing()] == ["Orc 1", "Orc 2"]


def test_blind_deployment_draws_a_curtain_and_hides_the_other_side(agreed):
    agreed.click("Blind")
    agreed.click("Fight")
    for side, last in (("Blues", "Done"), ("Reds", "Fight")):
        assert agreed.shows(f"Pass the laptop to {side}")
        agreed.click("I am ready")
        agreed.click("Place the rest for me")
        assert {figure.side for figure in agreed.app.top.shown.standing()} == {side}
        agreed.click(last)
    agreed.wait(0.1)
    assert len(agreed.app.top.shown.standing()) == 3


def test_undo_is_free_up_to_the_last_die_and_past_it_needs_agreement(agreed, tmp_path):
    agreed.click("Fight")
    match = deploy(agreed).match
    give(agreed, EndTurn())
    agreed.key("Ctrl+Z")
    assert match.battle.cursor == 1
    strike(agreed)
    struck = match.battle.cursor
    agreed.key("Ctrl+Z")
    agreed.click("Let it stand")
    assert match.battle.cursor == struck
    agreed.key("Ctrl+Z")
    agreed.click("We agree")
    assert match.battle.cursor == 3
    agreed.key("Ctrl+Shift+Z")
    agreed.key("Ctrl+Z")
    agreed.click("Always allow it")
    match.save(tmp_path / "match.battle")
    assert open_file(tmp_path / "match.battle").terms == Terms(free_undo=True)


def test_against_the_computer_undo_is_free(agreed):
    agreed.click("Fight")
    match = deploy(agreed).match
    strike(agreed)
    assert match.undo_needs_agreement
    match.set_seat("Reds", Seat("rookie"))
    assert not match.undo_needs_agreement


def test_a_reopened_skirmish_says_how_it_was_won_and_its_rematch_swaps_places(agreed, tmp_path):
    agreed.click("Fight")
    match = deploy(agreed).match
    first = match.battle.states[0]
    match.give(Overrule(replace(first.figures[0], at=parse_cell("K7"))))
    while not match.state.outcome:
        match.give(EndTurn())
    match.save(tmp_path / "match.battle")
    opening.open_in_window(agreed.app, tmp_path / "match.battle")
    agreed.wait(3, 4)
    assert agreed.shows("Victory for Blues They held the ground, after 5 rounds")
    agreed.click("Rematch, sides swapped")
    assert agreed.app.top.side == "Reds"
    again = deploy(agreed).match.battle.states[0]
    assert deployment_area(again, "Blues") == deployment_area(first, "Reds")
    assert deployment_area(again, "Reds") == deployment_area(first, "Blues")
    assert again.seed != first.seed


def test_whoever_opens_a_skirmish_may_bring_a_band(window):
    band = Band("Veterans", (Unit(hired="ogre"),), budget=20)
    open_skirmish(window.app, band)
    window.send()
    assert len(every(window, "Change band")) == 1
    window.click("Fight")
    match = deploy(window, sides=1).match
    match.give(Overrule(replace(match.state.figures[0], status="dead")))
    window.wait(20, 20)
    assert (
        every(window, "Rematch, sides swapped")
        and match.state.outcome.winner == match.state.sides[1].name
    )


def test_the_gm_calls_arrivals_in_from_the_menu(window, tmp_path):
    figures = (
        f'[[figure]]\nunit = "orc"\nside = "{side}"\n{more}\n'
        for side, more in (("a", ""), ("b", ""), ("b", 'count = 2\narrives = "called"'))
    )
    (tmp_path / "late.toml").write_text('map = "ruins"\n' + "".join(figures), encoding="utf-8")
    opening.fight(
        window.app, open_file(tmp_path / "late.toml"), {"a": Seat(), "b": Seat()}, gm=True
    )
    window.send()
    for label in ("Roll initiative", "Menu", "Call in new arrivals…", "2 × Orc (when called)"):
        window.click(label)
    match = window.app.top.match
    assert len(match.state.standing()) == 2
    give(window, EndTurn(), EndTurn())
    assert [f.name for f in match.state.standing()] == ["Orc 1", "Orc 2", "Orc 3", "Orc 4"]


def test_bands_that_were_built_to_one_budget_make_it_the_agreed_total(window):
    bands_folder().mkdir(parents=True)
    open_skirmish(window.app)
    window.send()
    totals = []
    for index, (name, text) in enumerate((("Blues", BLUES), ("Reds", REDS))):
        (bands_folder() / f"{name}.toml").write_text(f"budget = 8\n{text}", encoding="utf-8")
        for target in (every(window, "Change band")[index], name, "Choose"):
            window.click(target)
        totals.append(window.app.top.total)
    assert totals == [20, 8]


def test_chosen_bands_are_not_lost_to_one_key_or_to_closing_the_window(agreed):
    screen = agreed.app.top
    agreed.key("Esc")
    agreed.key("Esc")
    assert agreed.app.top is screen
    agreed.app.request_quit()
    agreed.key("Enter")
    assert agreed.app.top is screen and screen.plan.sides == ["Blues", "Reds"]
    agreed.click("Back")
    agreed.click("Leave")
    assert isinstance(agreed.app.top, Home)


def test_a_side_is_not_taken_out_by_one_click(agreed):
    screen = agreed.app.top
    for label in ("Add a side", "Take Reds out", "Keep it"):
        agreed.click(label)
    assert "Reds" in screen.plan.sides
    for label in ("Take Reds out", "Take it out"):
        agreed.click(label)
    assert "Reds" not in screen.plan.sides and len(screen.plan.sides) == 2


def test_nothing_is_asked_when_nothing_has_been_chosen(window):
    open_skirmish(window.app)
    for key in ("Enter", "Esc", "Esc"):
        window.key(key)
    assert isinstance(window.app.top, Home)


def test_a_deployment_survives_a_stray_key_and_any_click_is_undone(agreed):
    agreed.click("Fight")
    screen = agreed.app.top
    agreed.click("Place the rest for me")
    deployed = screen.state
    agreed.key("Esc")
    agreed.click("Stay")
    for slip in ("Take them all back", "Done"):
        agreed.click(slip)
        assert (screen.state, screen.side) != (deployed, "Blues")
        agreed.key("Ctrl+Z")
        assert (screen.state, screen.side) == (deployed, "Blues")


def test_undo_does_not_open_a_blind_deployment_to_the_next_side(agreed):
    for label in ("Blind", "Fight", "I am ready", "Place the rest for me", "Done", "I am ready"):
        agreed.click(label)
    agreed.key("Ctrl+Z")
    assert (agreed.app.top.side, list(agreed.app.top.shown.standing())) == ("Reds", [])


def test_the_next_skirmish_starts_from_the_last(agreed):
    first = agreed.app.top
    agreed.key("Right")
    objective = Objective("slay-the-leader", 7)
    first._change(rules="d20", house=HouseRules(fly_by=False), objective=objective)
    first.total, first.terms = 31, Terms(blind=True)
    agreed.click("Fight")
    while not isinstance(agreed.app.top, BattleScreen):
        if agreed.shows("Place the rest for me"):
            agreed.click("Place the rest for me")
        agreed.key("Enter")
    with Window(Home(), HALF_SIZE) as later:
        open_skirmish(later.app)
        assert later.app.top._choices == first._choices


def test_what_is_gone_since_the_last_skirmish_gives_way_to_the_usual(window, tmp_path):
    sides = EntrantSettings(str(tmp_path / "gone.toml"), "wizard"), EntrantSettings("", "veteran")
    last = SkirmishSettings(
        sides, "", -4, "gurps", {"diagonals": "wavy"}, "tag", 10**6, "the moon"
    )  # fmt: skip
    window.app.change_settings(skirmish=last)
    open_skirmish(window.app)
    window.send()
    assert window.shows("Last time's band was not opened") and window.shows("never saved")
    assert window.shows("wavy")
    screen = window.app.top
    assert [each.seat for each in screen.plan.entrants] == [Seat(), Seat("veteran")]
    assert (screen.total, screen.plan.rules, screen.plan.objective.rounds) == (20, "siege", 10)
    window.click("Fight")
    deploy(window, sides=1)


def test_friends_who_left_the_end_to_the_computer_play_the_rematch(agreed):
    agreed.click("Fight")
    match = deploy(agreed).match
    for side in ("Blues", "Reds"):
        match.set_seat(side, Seat("veteran"))
    match.give(CallOff())
    agreed.wait(3, 4)
    agreed.click("Rematch, sides swapped")
    assert deploy(agreed).match.people() == ["Blues", "Reds"]


def test_the_list_of_bands_opens_at_the_one_in_use(agreed):
    agreed.click(every(agreed, "Change band")[1])
    agreed.click("Choose")
    assert [each.band.name for each in agreed.app.top.plan.entrants] == ["Blues", "Reds"]
