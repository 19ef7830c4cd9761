from game.battle.model.stats import StatBlock
from game.rules.setup.deployment import Placer, places_round
from tests.battles import cells, fight

ORC = StatBlock("Orc", 5, 10)
OGRE = StatBlock("Ogre", 5, 10, size="large")
ROOMS = """
    . . . # .
    . A . # .
    . . . # .
"""


def test_a_crowd_takes_the_nearest_free_cells():
    state = fight(ROOMS).state
    assert tuple(places_round(state, ORC, *cells("B2"), 5)) == cells("B1 A2 C2 B3 A1")


def test_a_crowd_never_spills_through_a_wall():
    state = fight(ROOMS).state
    assert tuple(places_round(state, ORC, *cells("E1"), 9)) == cells("E1 E2 E3")
    assert places_round(state, ORC, *cells("D1"), 1) == []


def test_a_crowd_on_hexes_fills_the_ring():
    state = fight(". . .\n . A .\n. . .", "pointy-odd").state
    assert set(places_round(state, ORC, *cells("B2"), 6)) == set(cells("B1 C1 A2 C2 B3 C3"))


def test_big_figures_overlap_no_one():
    state = fight("A . . . .\n. . . . .").state
    assert tuple(places_round(state, OGRE, *cells("A1"), 3)) == cells("B1 D1")


def test_figures_in_an_area_start_from_its_middle_and_stay_wholly_inside():
    state = fight("A . . . .\n. . . . .").state
    assert tuple(Placer(state).within(ORC, cells("B1 C1 D1"), 9)) == cells("C1 B1 D1")
    assert tuple(Placer(state).within(OGRE, cells("B1 C1 D1 C2 D2"), 2)) == cells("C1")
