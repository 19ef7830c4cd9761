from game.battle.model.plans import Modifier
from game.rules.commands import Flee, Move, UseDoor
from tests.battles import ARCHER, PIKE, cells, fight, on_every_layout, on_squares_and_hexes


@on_every_layout
def test_10_ft_away_from_a_melee_are_safe(layout):
    assert fight("bA....", layout).walk("C1 D1") == ""


@on_every_layout
def test_going_further_gives_a_fly_by_before_the_first_step(layout):
    battle = fight("bA....Z", layout, A={"hp": 3})
    assert [str(free.at) for free in battle.preview("C1 D1 E1").free_attacks] == ["B1"]
    battle.roll(Move(cells("C1 D1 E1")), 15, 3)
    assert (str(battle["A"].at), battle["A"].status) == ("B1", "unconscious")


@on_squares_and_hexes
def test_each_enemy_it_was_engaged_with_gets_one(layout):
    assert fight("bA....\nc.....", layout).walk("C1 D1 E1") == "bc"


def test_two_diagonals_are_too_far_unless_diagonals_cost_5():
    picture = "bA..\n....\n...."
    assert fight(picture).walk("C2 D3") == "b"
    assert fight(picture).walk("C2 D2") == ""
    assert fight(picture, house={"diagonals": "5"}).walk("C2 D3") == ""


@on_every_layout
def test_one_difficult_cell_is_safe_and_two_are_too_far(layout):
    assert fight("bA~~", layout).walk("C1") == ""
    assert fight("bA~~", layout).walk("C1 D1") == "b"


@on_squares_and_hexes
def test_the_10_ft_may_be_spent_circling_the_enemy(layout):
    assert fight(".A.\n.b.\n...", layout).walk("C1 C2") == ""


@on_every_layout
def test_it_may_attack_before_or_after_withdrawing(layout):
    battle = fight("bA...", layout, A=ARCHER)
    battle.walk("C1 D1")
    assert battle.strike("b", 15, 2).damage == 2
    battle = fight("bA...", layout)
    battle.strike("b", 2)
    assert (battle.walk("C1 D1"), battle.walk("E1")) == ("", "b")


@on_every_layout
def test_an_enemy_it_has_just_felled_gets_nothing(layout):
    battle = fight("bA.....c", layout, b={"hp": 1})
    battle.strike("b", 15, 1)
    assert battle.walk("C1 D1 E1") == ""


@on_squares_and_hexes
def test_an_enemy_it_newly_comes_near_has_its_fly_by_even_within_the_10_ft(layout):
    picture = "bA...\n...c." if layout == "square" else "bA...\n..c.."
    assert fight(picture, layout).walk("C1 D1") == "c"


@on_every_layout
def test_in_instalments_the_fly_by_comes_once_as_the_total_passes_10_ft(layout):
    battle = fight("bA.....", layout)
    assert [battle.walk(cell) for cell in ("C1", "D1", "E1", "F1")] == ["", "", "b", ""]


@on_squares_and_hexes
def test_a_late_fly_by_is_rolled_as_if_from_where_the_turn_began(layout):
    battle = fight("bA....Z\nc......", layout, A={"hp": 1})
    battle.walk("C1 D1")
    first, _ = battle.preview("E1").free_attacks
    assert first.plan.modifiers == (Modifier("ganging up", 1),)
    battle.roll(Move(cells("E1")), 10, 1)
    assert (str(battle["A"].at), battle["A"].status) == ("D1", "unconscious")


@on_every_layout
def test_it_withdraws_from_a_pikes_reach_too(layout):
    battle = fight("b.A...", layout, b={"attacks": (PIKE,)})
    assert (battle.walk("D1 E1"), battle.walk("F1")) == ("", "b")


@on_every_layout
def test_a_door_counts_towards_the_10_ft_once_the_figure_has_stepped(layout):
    battle = fight("bA+..", layout)
    assert [battle.dare(UseDoor(0)) for _ in range(3)] == ["", "", ""]
    assert battle.walk("C1") == "b"
    battle = fight("bA..+", layout)
    assert (battle.walk("C1 D1"), battle.dare(UseDoor(0))) == ("", "b")


@on_every_layout
def test_fleeing_is_never_a_fighting_withdrawal(layout):
    assert fight("bA..Z", layout).dare(Flee()) == "b"
