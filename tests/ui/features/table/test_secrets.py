"""The table's picture is the same, pixel for pixel, with and without what it must not show."""

import zlib

import numpy as np
import pytest
from msgspec.structs import replace

from game.battle.engine.history import Battle
from game.battle.model.fog import FogRules, Veil, pack_cells
from game.battle.model.numbering import numbered
from game.battle.model.state import Slot
from game.battle.model.stats import CALLED_ATTACKS
from game.board.terrain import Barrier, Ground
from game.files.saves import Seat
from game.grid.cells import Cell
from game.rules.visibility.fog_of_war import BrushFog, SetFog
from game.ui.features.measuring.feature import MeasuringFeature
from game.ui.features.powers.feature import PowersFeature
from game.ui.features.table.plans import awaited
from tests.battles import HIDDEN, PIKE, SWORD, fight
from tests.table_window import TableWindow

HALL = """
    .......#....
    .A..a..#....
    .B.....#....
    .......#....
    ....b..#....
    .......#....
"""
STEP = 0.09


def battle(lurker=None, wall=(), **orc):
    """A lurker is the first of its name, has a pike, and acts between the two heroes."""
    base = fight(HALL, a={"name": "Orc", **orc}, b={"name": "Orc"})
    state = base.state
    figures, order = list(state.figures.values()), list(state.order)
    if lurker:
        stats = replace(figures[2].stats, attacks=(PIKE,), speed=lurker.pop("speed", 0))
        figures.insert(2, replace(figures[2], id=9, stats=stats, **lurker))
        order.insert(1, Slot(9, 20))
    ground = dict.fromkeys([Cell(7, 2)] if wall else [], Ground.FLOOR)
    terrain = replace(state.terrain.with_ground(ground), barriers=tuple(wall))
    figures = {figure.id: figure for figure in numbered(figures)}
    state = replace(state, figures=figures, order=tuple(order), terrain=terrain, seed=4)
    return Battle(base.rules, state)


def film(battle):
    """Every frame of a round in which the computer plays the orcs."""
    frames = []
    with TableWindow.on(battle, ["orcs"]).open_table() as window:

        def do(act, *args):
            act(*args)
            frames.append(zlib.crc32(window.picture()))
            while window.screen.playback.busy or window.match.awaits_computer:
                window.wait(STEP)
                frames.append(zlib.crc32(window.picture()))

        for cell in ("@F1", "@G2", "@J3", "@E2"):
            do(window.point_at, cell)
        do(window.click, "@D2")
        do(window.click, "@E2")
        do(window.wait, 2)
        do(window.point_at, "@G2")
        do(window.key, "Space")
        assert window.state.round == 2
        assert window.table.showing.view.news
        do(window.key, "Ctrl+Z")
    return frames


@pytest.fixture(scope="module")
def films():
    return {}


@pytest.fixture
def plain(films):
    if not films:
        films["plain"] = film(battle())
    return films["plain"]


def test_a_hidden_namesake_with_reach_on_the_hovered_path_changes_no_frame(plain):
    assert len(set(plain)) > 15
    assert film(battle({"at": Cell(6, 0), "hidden": True})) == plain


def test_the_same_figure_in_plain_sight_does(plain):
    assert not set(film(battle({"at": Cell(6, 0)}))) & set(plain)


def test_a_figure_walking_in_the_fog_changes_no_frame_and_takes_no_time(plain):
    walker = battle({"at": Cell(11, 5), "unseen": True, "speed": 30})
    assert film(walker) == plain


def test_a_secret_door_changes_no_frame_and_a_plain_one_does(plain):
    outline = battle().state.terrain.grid.lattice_outline(Cell(7, 2))
    door = Barrier("door", (*outline, outline[0]), solid=True, sketched=True)
    walled = film(battle(wall=[replace(door, kind="wall")]))
    assert film(battle(wall=[replace(door, secret=True)])) == walled
    assert not set(film(battle(wall=[door]))) & set(walled)


def test_an_enemys_armour_and_hit_points_do_not_show_when_it_is_aimed_at():
    pictures = []
    for orc in ({}, {"ac": 19, "hp": 77}):
        with TableWindow.on(battle(**orc), ["orcs"]).open_table() as window:
            before = window.picture()
            window.point_at("@E2")
            assert window.picture() != before
            pictures.append(window.picture())
    assert pictures[0] == pictures[1]


def test_while_the_gm_moves_a_hidden_figure_the_table_shows_the_next_turn():
    with TableWindow.on(battle()).open_table() as window:
        window.key("Space")
        expected = window.picture()
    lurker = {"at": Cell(6, 0), "hidden": True, "speed": 30}
    with TableWindow.on(battle(lurker)).open_table() as window:
        window.key("Space")
        assert window.state.acting.hidden
        window.point_at("@G4")
        assert window.picture() == expected
        window.click("@G4")
        assert window.state.acting.at == Cell(6, 3)
        assert window.picture() == expected


@pytest.mark.parametrize("secret", [(6.5, 0.5), (6.9, 2.5)])
def test_pointing_at_a_lurker_or_a_secret_door_looks_as_if_the_pointer_had_not_moved(secret):
    door = Barrier("door", ((7 * 256, 2 * 256), (7 * 256, 3 * 256)), secret=True)
    with TableWindow.on(battle({"at": Cell(6, 0), "hidden": True}, [door])).open_table() as window:
        window.point_at("@C3")
        before = window.picture()
        window.hover("@F1")
        assert window.picture() == before
        window.point_at(window.pixel(secret))
        assert window.picture() == before
        window.point_at("@F1")
        assert window.picture() != before


def test_the_table_asks_for_the_players_rolls_and_not_for_the_gms(monkeypatch):
    with TableWindow.on(fight("Aa", A={"name": "Ada"})).open_table() as window:
        window.match.saved.seats.update(heroes=Seat(real_dice=True), orcs=Seat(real_dice=True))
        window.click("@B1")
        view = window.table.showing.view
        assert awaited(window.match.battle.question, view, True) == "Ada: roll 1d20+3 to hit"
        asking = window.picture()
        monkeypatch.setattr("game.ui.features.table.showing.awaited", lambda *_: "")
        window.hover("@B1")
        assert window.picture() != asking
        window.key("M")
        window.wait(2, 4)
        window.key("Space")
        window.click("@A1")
        assert window.match.battle.question.kind == "attack"
        assert awaited(window.match.battle.question, window.table.showing.view, True) == ""


@pytest.mark.parametrize(
    ("attacks", "total", "dice"),
    [
        ((SWORD,), "A: roll 1d20+3 to hit", "A: roll 1d20 to hit"),
        (CALLED_ATTACKS, "A: roll to hit, and call the total", None),
    ],
)
def test_the_table_asks_for_the_number_that_the_laptop_takes(monkeypatch, attacks, total, dice):
    asked = []
    monkeypatch.setattr(
        "game.ui.features.table.showing.awaited",
        lambda *about: asked.append(awaited(*about)) or asked[-1],
    )
    with TableWindow.on(fight("Aa", A={"attacks": attacks})).open_table() as window:
        window.match.saved.seats.update(heroes=Seat(real_dice=True))
        window.click("@B1")
        assert asked[-1] == total
        window.key("Tab")
        assert asked[-1] == (dice or total)


def test_undoing_to_before_the_fog_fell_does_not_lay_the_map_bare():
    with TableWindow.on(battle({"at": Cell(11, 5), "unseen": True})).open_table() as window:
        assert any(window.picture())
        window.key("Ctrl+Z")
        assert window.state.fog.rules is None
        assert not any(window.picture())
        assert window.shows("The table is dark")


@pytest.mark.parametrize("tool", [("U",), ("S",), ("K", "Tab")])
@pytest.mark.parametrize(("start", "shows"), [("@G1", False), ("@K5", False), ("@E2", True)])
def test_measuring_from_a_figure_shows_only_if_the_figure_does(with_desk, tool, start, shows):
    """One is hidden, one stands on ground that is explored but out of sight, and one is seen."""
    with_desk(MeasuringFeature)
    base = fight(HALL.replace(".......#", "......c#", 1).replace("b..#....", "b..#..d."), c=HIDDEN)
    base.play(BrushFog(pack_cells(np.ones((6, 12), bool)), Veil.EXPLORED))
    base.play(SetFog(FogRules()))
    with TableWindow.on(base).open_table() as window:
        for key in tool:
            window.key(key)
        window.hover("@B2")
        before = window.picture()
        window.click(start)
        window.hover("@C5")
        assert (window.picture() != before) == shows
        if "K" in tool:
            window.click("@C5")
            window.hover("@B2")
            assert (window.picture() != before) == shows


@pytest.mark.parametrize("hidden", [True, False])
def test_an_improvised_cone_shows_while_it_is_aimed_only_if_its_source_does(with_desk, hidden):
    with_desk(PowersFeature)
    base = fight(HALL, a={"hidden": hidden})
    with TableWindow.on(base).open_table() as window:
        window.click("Improvise")
        window.type("2d6")
        window.click("Cone")
        before = window.picture()
        window.click("@E2")
        window.hover("@C4")
        assert (window.picture() == before) == hidden


def test_the_gm_reads_a_lurkers_card_on_a_players_turn():
    with TableWindow.on(fight("A . . . . a", a={"hp": 77, **HIDDEN})) as window:
        window.match.gm = True
        window.hover("@F1")
        assert window.shows("77 / 77 hp")


def test_pointing_at_a_figure_on_unexplored_ground_is_like_pointing_at_that_ground():
    with TableWindow.on(battle({"at": Cell(11, 5), "unseen": True})).open_table() as window:
        pictures = []
        for cell in ("@L6", "@K6"):
            window.point_at("@C3")
            window.point_at(cell)
            pictures.append(window.picture())
        assert pictures[0] == pictures[1]
