import pytest
from msgspec import json
from msgspec.structs import replace

from game.battle.engine.view import view
from game.battle.model.dice import Dice
from game.battle.model.hazards import Delayed, Due, Hazard
from game.battle.model.powers import Power
from game.battle.model.stats import Reminder
from game.grid.cells import Cell
from game.grid.grid import Grid
from game.rules.commands import UseDoor
from game.rules.rounds.reordering import GiveTurn
from game.rules.traits.registry import TRAITS
from tests.battles import HIDDEN, fight, on_squares_and_hexes
from tests.boards import door_tile


def test_a_side_knows_its_own_hidden_figures_and_no_one_elses():
    battle = fight("AB..cd", B=HIDDEN, d=HIDDEN)
    for side, known in [("heroes", "ABc"), ("orcs", "Acd"), (None, "Ac")]:
        seen = view(battle.state, side)
        assert battle.spell(seen.figures) == known
        assert battle.spell(slot.figure for slot in seen.order) == known


def test_a_view_is_the_same_whether_or_not_a_hidden_figure_is_there():
    lurking, empty = fight("A..cd", d=HIDDEN).state, fight("A..c.").state
    assert json.encode(view(lurking, "heroes")) == json.encode(view(empty, "heroes"))


@pytest.mark.parametrize("rules", ["siege", "d20"])
@pytest.mark.parametrize("trait", TRAITS.values(), ids=TRAITS)
def test_a_view_is_the_same_whatever_a_hidden_monster_is(rules, trait):
    aura = Power("Stench", area="burst", size=30, damage=Dice((4,)), trigger="aura")
    entry = {"powers": (aura,), "reminders": (Reminder("Curse"),), "notes": "A coward."}
    monster = HIDDEN | entry | {"traits": {trait.key: str(trait(trait.example))}}
    twins = [fight("A.d..cB", rules=rules, turn="B", d=d) for d in (HIDDEN, monster)]
    for battle in twins:
        battle.play(GiveTurn(battle["A"].id))
    assert view(twins[0].state, "heroes") == view(twins[1].state, "heroes")


def test_a_view_has_neither_a_hidden_figures_poison_nor_its_hand_in_a_hazard():
    battle, later = fight("A..cd", d=HIDDEN), Due(3, None)
    lurker, web = battle["d"].id, Power("Web")
    hazard = Hazard(0, "web", frozenset({Cell(1, 0)}), web, lurker, "orcs", later)
    state = replace(battle.state, hazards=(hazard,), delayed=(Delayed(lurker, web, later),))
    theirs, ours = view(state, "orcs"), view(state, "heroes")
    assert (theirs.hazards, theirs.delayed) == (state.hazards, state.delayed)
    assert (ours.hazards, ours.delayed) == ((replace(hazard, user=None),), ())


def test_a_hidden_figures_turn_is_no_ones_to_other_sides():
    state = fight("A..cd", turn="d", d=HIDDEN).state
    assert (view(state, "heroes").turn, view(state, "orcs").turn) == (None, state.turn)


def test_a_view_does_not_foretell_the_dice():
    state = fight("A.b").state
    assert view(replace(state, seed=99, rolls=4), "heroes") == view(state, "heroes")


def behind_secret_door(layout, **flags):
    door = door_tile(Grid(layout, 4, 1), Cell(1, 0), secret=True, **flags)
    return fight("A..b", layout, barriers=[door])


@on_squares_and_hexes
def test_a_closed_secret_door_is_a_wall_to_every_side(layout):
    battle = behind_secret_door(layout, locked=True)
    (wall,) = battle.known.terrain.barriers
    assert (wall.kind, wall.secret, wall.locked) == ("wall", False, False)
    assert battle.rules.safest_paths(battle.known) == {}
    assert battle.refusal(UseDoor(0)) == battle.refusal(UseDoor(5))


@on_squares_and_hexes
def test_a_secret_door_that_was_seen_open_is_still_known_once_closed(layout):
    battle = behind_secret_door(layout, open=True)
    battle.roll(UseDoor(0))
    assert list(battle.known.terrain.doors()) == [0]
    battle.roll(UseDoor(0))
    assert battle.state.open_doors == {0}
