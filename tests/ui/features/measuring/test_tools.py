import pygame
import pytest

from game.battle.model.fog import FogRules
from game.board.templates import Template
from game.draw.overlays.measuring import PING_SECONDS
from game.files.settings import TableSettings
from game.grid.cells import Cell
from game.rules.visibility.fog_of_war import SetFog
from game.ui.features.measuring.aiming import AimingTool
from tests.battles import HIDDEN, LARGE, fight, on_every_layout
from tests.players import public_marks

FIELD = """
    A . . . . . . . . .
    . . . . . . . . . .
    . . . . . . . . . .
    . . . . . . . . . .
    . . . . . . . . . b
"""
HALL = """
    . . . . . . # . . .
    A . . 2 b . # . d .
    . . . . . . # . . .
    . . c . . . # . . .
"""


def marks(window):
    return window.screen.moment.marks


def lying(window):
    return [
        mark.template
        for mark in window.screen.features[0].marks()
        if getattr(mark, "shared", False)
    ]


def click(window, *targets):
    for target in targets:
        window.click(target)
        window.wait(1)


@pytest.mark.parametrize(
    ("key", "name"), [("U", "Tape measure"), ("S", "Sight line"), ("K", "Template")]
)
def test_a_tool_comes_by_key_or_button_and_never_plays_the_turn(play, key, name):
    window = play(fight(FIELD))
    before = window.state
    window.key(key)
    assert window.screen.tool.name == name
    click(window, "@C2", "@J5")
    window.key(key)
    assert window.screen.tool is None
    window.click(name)
    assert window.screen.tool.name == name
    window.key("Esc")
    assert window.screen.tool is None
    assert window.state is before


@on_every_layout
def test_a_dragged_tape_reads_feet_metres_and_inches_and_stays_put(play, layout):
    window = play(fight(FIELD, layout))
    window.key("U")
    window.drag("@B2", "@D2", "@G2")
    window.hover("@A4")
    assert window.shows("25 ft · 7.5 m · 5 in")
    window.drag("@B3", "@C3")
    assert window.shows("5 ft · 1.5 m · 1 in")


@pytest.mark.parametrize(("diagonals", "reading"), [("5-10-5", "25 ft"), ("5", "20 ft")])
def test_the_count_of_diagonals_runs_on_round_the_bends(play, diagonals, reading):
    window = play(fight(FIELD, house={"diagonals": diagonals}))
    window.key("U")
    click(window, "@B2", "@C3", "@D2")
    window.hover("@F2")
    assert window.shows(reading)


def test_a_second_click_pins_the_tape_and_backspace_takes_a_bend_back(play):
    window = play(fight(FIELD))
    window.key("U")
    click(window, "@B2", "@E2", "@E4", "@E4")
    window.hover("@H2")
    assert window.shows("25 ft")
    window.key("Backspace")
    assert window.shows("30 ft")


@pytest.mark.parametrize("how", ["shift", "hidden grid"])
def test_the_tape_runs_free(play, how):
    window = play(fight(FIELD))
    window.key("U")
    if how == "shift":
        pygame.key.set_mods(pygame.KMOD_LSHIFT)
    else:
        window.key("Shift+G")
    window.drag(window.pixel((1.1, 1.1)), window.pixel((3.5, 4.3)))
    pygame.key.set_mods(0)
    window.hover("@H1")
    assert window.shows("20 ft · 6 m · 4 in")
    assert marks(window)[0].points[0] == pytest.approx((1.1, 1.1), abs=0.02)


def test_the_sight_line_starts_at_whoever_acts_and_gives_cover_and_feet(play):
    window = play(fight(HALL))
    window.key("S")
    for target, words in (
        ("@E2", "1/2 cover · 20 ft From A to b"),
        ("@C4", "In plain sight · 15 ft From A to c"),
        ("@I2", "Out of sight · 40 ft From A to d"),
    ):
        window.hover(target)
        assert window.shows(words)
    assert public_marks(window) == marks(window)[1:]
    window.click("@H1")
    window.hover("@I2")
    assert window.shows("In plain sight · 5 ft From H1 to d")


def test_a_big_figure_looks_from_its_best_cell(play):
    window = play(fight("A . # . . \n . . . . b \n . . . . .", A=LARGE))
    window.key("S")
    window.hover("@E2")
    assert window.shows("In plain sight · 15 ft")


def test_the_table_is_not_shown_a_lurkers_sight_line_or_what_the_gm_keeps_back(play):
    window = play(fight(HALL, c=HIDDEN), gm=True)
    window.key("S")
    window.click("@C4")
    window.hover("@A2")
    assert len(marks(window)) == 2 and not public_marks(window)
    window.key("K")
    click(window, "Show on the table", "@B2")
    window.hover("@C2")
    assert marks(window) and not public_marks(window)


def test_a_sight_line_into_the_fog_stays_off_the_table(play):
    battle = fight(HALL)
    battle.roll(SetFog(FogRules()))
    window = play(battle, gm=True)
    window.key("S")
    for target, public in (("@F3", True), ("@H3", False)):
        window.hover(target)
        assert bool(public_marks(window)) == public


def test_readings_follow_the_tables_units_and_cell_size(play):
    window = play(fight(FIELD))
    window.app.change_settings(table=TableSettings(cell_mm=50.8, units="metres"))
    window.key("U")
    window.drag("@B2", "@G2")
    assert window.shows("7.5 m · 25 ft · 10 in")
    window.key("K")
    window.hover("@C2")
    assert window.shows("6 m burst")


def test_a_ping_is_at_the_pointer_and_fades_by_itself(play):
    window = play(fight(FIELD))
    window.hover("@D3")
    window.key("P")
    assert [ping.at for ping in marks(window)] == [pytest.approx((3.5, 2.5), abs=0.02)]
    assert window.screen.wake_in() == 0
    window.wait(PING_SECONDS + 0.1, frames=2)
    assert not marks(window)
    assert window.screen.wake_in() is None
    window.click("@F2", pygame.BUTTON_RIGHT)
    window.click("Ping here")
    assert [ping.at for ping in marks(window)] == [pytest.approx((5.5, 1.5), abs=0.02)]


@pytest.mark.parametrize(("gm", "caught"), [(False, "catches 2"), (True, "catches 3")])
def test_a_burst_lists_who_is_caught_as_far_as_the_window_may_know(play, gm, caught):
    window = play(fight(HALL, c=HIDDEN), gm)
    window.key("K")
    window.hover("@E3")
    assert window.shows(caught)
    assert window.shows("orcs, hidden") == gm


def test_templates_are_sized_aimed_left_lying_and_cleared(play):
    window = play(fight(HALL))
    window.key("K")
    click(window, "Smaller", "Smaller", "@I3", "Cone", "Larger", "@A2", "@D2")
    burst, cone = Template("burst", 10, Cell(8, 2)), Template("cone", 20, Cell(0, 1), Cell(3, 1))
    window.key("Tab")
    click(window, "@A1", "@B1")
    window.key("Esc")
    assert lying(window) == [burst, cone, Template("line", 60, Cell(0, 0), Cell(1, 0))]
    window.click("@I4", pygame.BUTTON_RIGHT)
    window.click("Remove the 10 ft burst")
    window.key("K")
    window.key("Backspace")
    assert lying(window) == [cone]
    window.click("Clear all")
    assert lying(window) == []


def test_a_template_in_a_wall_is_refused(play):
    window = play(fight(HALL))
    window.key("K")
    window.click("@G2")
    assert window.shows("There is no room for it there.")
    assert lying(window) == []


def test_a_power_aims_a_fixed_shape_from_its_casters_nearest_cell(play):
    battle, placed = fight(FIELD, A=LARGE), []
    window = play(battle)
    window.screen.use(AimingTool(window.screen, "cone", 30, placed.append, battle["A"]))
    click(window, "@A2", "@F2", "@A5")
    assert placed == [
        Template("cone", 30, Cell(1, 1), Cell(5, 1)),
        Template("cone", 30, Cell(0, 1), Cell(0, 4)),
    ]
