from game.battle.model.events import Revealed
from game.grid.cells import Cell
from game.rules.commands import EndTurn, Move, Strike, UseDoor
from tests.battles import (
    ARCHER,
    HIDDEN,
    LARGE,
    PIKE,
    cells,
    fight,
    on_every_layout,
    on_squares_and_hexes,
)


@on_every_layout
def test_a_move_into_a_hidden_figure_stops_beside_it_and_finds_it(layout):
    battle = fight("A..b...z", layout, b=HIDDEN)
    assert battle.walk("B1 C1 D1 E1") == ""
    assert (str(battle["A"].at), battle.state.turn.feet, battle["b"].hidden) == ("C1", 10, False)
    assert battle.strike("b", 15, 2).damage == 2


@on_every_layout
def test_once_found_it_has_its_fly_by_on_a_mover_that_goes_on(layout):
    battle = fight("A..b...z", layout, b=HIDDEN)
    battle.walk("B1 C1")
    assert battle.walk("B1") == "b"


@on_every_layout
def test_a_mover_that_finds_one_while_passing_an_ally_stops_short_of_the_ally(layout):
    battle = fight("ABc...z", layout, c=HIDDEN)
    assert battle.roll(Move(cells("B1 C1 D1"))) == (Revealed(2),)
    assert str(battle["A"].at) == "A1"


@on_squares_and_hexes
def test_a_big_mover_finds_one_beside_any_of_its_cells(layout):
    battle = fight("A...b...z\n.........", layout, A=LARGE, b=HIDDEN)
    battle.walk("B1 C1 D1 E1")
    assert (str(battle["A"].at), battle["b"].hidden) == ("C1", False)


def test_one_behind_a_wall_is_not_found():
    battle = fight("A.#z\n.#b.", b=HIDDEN)
    battle.walk("B1")
    assert battle["b"].hidden


def test_opening_a_door_on_one_finds_it():
    battle = fight("A+z\n#b.", b=HIDDEN)
    battle.roll(UseDoor(0))
    assert not battle["b"].hidden


@on_every_layout
def test_previews_are_the_same_with_and_without_a_hidden_figure(layout):
    lurking = fight("A.....z\n..b...y", layout, A=ARCHER, b=HIDDEN | {"attacks": (PIKE,)})
    empty = fight("A.....z\n......y", layout, A=ARCHER)
    paths = [each.rules.safest_paths(each.known) for each in (lurking, empty)]
    assert paths[0] == paths[1]
    assert Cell(2, 1) in paths[0]
    assert lurking.preview("B1 C1 D1") == empty.preview("B1 C1 D1")


@on_every_layout
def test_refusals_are_the_same_with_and_without_a_hidden_figure(layout):
    lurking, empty = fight("A.b......z", layout, b=HIDDEN), fight("A........z", layout)
    too_far = "B1 C1 D1 E1 F1 G1 H1"
    assert lurking.refusal(too_far) == empty.refusal(too_far)
    assert lurking.refusal(Strike(lurking["b"].id)) == lurking.refusal(Strike(99))


def test_a_door_that_would_close_on_one_does_not_name_it():
    battle = fight("A/b.z", b=HIDDEN | {"at": Cell(1, 0)})
    assert battle.refusal(UseDoor(0)).reason == "Something is in the doorway."


@on_squares_and_hexes
def test_a_hidden_pike_engages_no_one(layout):
    battle = fight("A.....z\n.......\n...b...", layout, b=HIDDEN | {"attacks": (PIKE,)})
    assert battle.walk("B1 C1 D1") == ""
    assert (battle.engaged_with("A"), battle["b"].hidden) == ("", True)


@on_squares_and_hexes
def test_a_hidden_figure_adds_to_no_gang_and_gives_no_cover(layout):
    hidden_pike = HIDDEN | {"attacks": (PIKE,)}
    assert fight("Az.B", layout, B=hidden_pike).aim("z").modifiers == ()
    assert fight("A..z.B", layout, A=ARCHER, B=hidden_pike).aim("z").bystanders == ()


@on_every_layout
def test_a_hidden_figure_moves_unseen_until_it_comes_beside_an_enemy(layout):
    battle = fight("A...b", layout, A=HIDDEN, b={"attacks": (PIKE,)})
    assert (battle.walk("B1 C1"), battle["A"].hidden) == ("", True)
    assert (battle.walk("D1"), battle["A"].hidden) == ("", False)


@on_every_layout
def test_attacking_gives_it_away_before_the_roll(layout):
    battle = fight("A...b", layout, A=HIDDEN | ARCHER)
    battle.start(Strike(1))
    assert (battle.question.kind, battle["A"].hidden) == ("attack", False)


def test_a_side_with_only_hidden_figures_left_is_not_beaten():
    battle = fight("Ab..c", b={"hp": 1}, c=HIDDEN)
    battle.strike("b", 15, 1)
    battle.roll(EndTurn())
    assert (battle.state.outcome, battle.acting) == (None, "c")
