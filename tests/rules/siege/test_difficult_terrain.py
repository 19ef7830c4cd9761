import pytest

from tests.battles import fight, on_every_layout


@on_every_layout
@pytest.mark.parametrize("ground", "~123=")
def test_entering_difficult_ground_costs_10_ft_and_leaving_it_5(layout, ground):
    battle = fight(f"A{ground}....b", layout)
    assert battle.preview("B1").feet == 10
    assert battle.preview("B1 C1").feet == 15


@on_every_layout
def test_it_halves_a_full_move(layout):
    battle = fight("A~~~~..b", layout)
    assert sorted(map(str, battle.rules.safest_paths(battle.state))) == ["B1", "C1", "D1"]


MARSH = """
A....
.~...
.....
.....
....b
"""


def test_a_difficult_diagonal_is_15_ft_and_is_not_counted_as_a_diagonal():
    battle = fight(MARSH)
    assert [battle.preview(path).feet for path in ("B2", "B2 C3", "B2 C3 D4")] == [15, 20, 30]


def test_a_dear_diagonal_is_still_owed_after_difficult_ground():
    battle = fight("A....\n.....\n..~..\n.....\nb....")
    assert [battle.preview(path).feet for path in ("B2", "B2 C3", "B2 C3 D4")] == [5, 20, 30]


def test_entering_diagonally_costs_10_ft_when_diagonals_cost_5():
    assert fight(MARSH, house={"diagonals": "5"}).preview("B2").feet == 10
