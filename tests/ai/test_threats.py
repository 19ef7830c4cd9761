"""The threats shown are the attacks that the rules would allow."""

import pytest
from msgspec.structs import replace

from game.ai.rehearsal import rehearsed
from game.ai.threats import Threat, field_for, threats
from game.battle.model.dice import parse_dice
from game.battle.model.effects import Effect
from game.battle.model.stats import Attack
from game.board.board import board_for
from game.grid.cells import Cell
from game.rules.commands import Charge, Move, Strike
from game.rules.spaces.registry import space_of
from tests.battles import BOW, HIDDEN, SWORD, cells, fight
from tests.zone_battles import BOXES, box, zone_fight

DART = Attack("dart", 3, parse_dice("1d4"), range=5, thrown=True)
YARD = """
    a . . . . . . .
    . b # . ~ . . .
    . . . . . B . A
"""


def found(battle):
    return threats(battle.rules, field_for(battle.known), battle["A"].id)


def tried_cell_by_cell(battle):
    """Stands A on each cell in turn, and has the referee judge all that `a` could do about it."""
    rules, grid = battle.rules, battle.state.terrain.grid
    board, melee, charge, shots = board_for(battle.state.terrain), set(), set(), set()
    free = [Cell(x, y) for x in range(grid.width) for y in range(grid.height)]
    free = [at for at in free if board.can_stand(at)]
    free = [at for at in free if not space_of(battle.state).occupants(battle["A"], at)]
    for at in free:
        state = battle.state.with_figures([replace(battle["A"], at=at)])
        state, target = rules.fresh_turn(state, battle["a"]), battle["A"].id
        moves = [Move(path) for path in rules.safest_paths(state).values() if path]
        moves = [move for move in moves if rules.plan_move(state, move).may_attack]
        after = [state, *(rehearsed(rules, state, move) for move in moves)]
        for attack, reached in enumerate((melee, shots)):
            if any(not rules.check(each, Strike(target, attack)) for each in after):
                reached.add(at)
        if not rules.check(state, Charge(target)):
            charge.add(at)
    return set(free), Threat(melee, charge - melee, shots)


@pytest.mark.parametrize(
    ("rules", "layout", "speed"),
    [("siege", "square", 15), ("siege", "pointy-odd", 15), ("d20", "square", 10)],
)
def test_the_threatened_cells_are_those_where_the_referee_allows_an_attack(rules, layout, speed):
    battle = fight(YARD, layout, rules=rules, a={"attacks": (SWORD, DART), "speed": speed})
    free, allowed = tried_cell_by_cell(battle)
    assert all(allowed) and allowed.shots < free
    assert [each & free for each in found(battle)[battle["a"].id]] == list(allowed)


@pytest.mark.parametrize(
    ("rules", "reached"), [("siege", "C1 D1 E1 F1 G1"), ("d20", "D1 E1 F1 G1")]
)
def test_opening_a_door_is_paid_for_on_the_way(rules, reached):
    battle = fight("A . . . + a .", rules=rules)
    assert found(battle)[battle["a"].id].melee == set(cells(reached))


def test_by_zones_a_half_move_comes_before_the_blow_or_the_shot():
    def ground(*zones):
        return {cell for zone in zones for cell in box(*BOXES[zone])}

    battle = zone_fight({"Loft": "A", "Road": "a"}, a={"attacks": (SWORD, BOW)})
    threat = found(battle)[battle["a"].id]
    assert threat.melee == ground("Road", "Yard") and not threat.charge
    assert threat.shots == ground("Road", "Yard", "Hall", "Dining room")


def test_a_hidden_enemy_shows_no_threat():
    battle = fight("A . . a b", b=HIDDEN)
    assert battle.spell(found(battle)) == "a"


def test_a_prone_enemy_threatens_only_what_is_beside_it():
    battle = fight("A . . . a", a={"conditions": frozenset({"prone"})})
    assert found(battle)[battle["a"].id] == Threat(frozenset(cells("D1")))


@pytest.mark.parametrize(("since", "rounds", "threatens"), [(0, 1, True), (1, 1, False)])
def test_a_stunned_enemy_threatens_only_if_it_recovers_before_its_turn(since, rounds, threatens):
    stun = Effect("stunned", condition="stunned", rounds=rounds, clock=1, since=since)
    battle = fight("A . B . a", a={"conditions": frozenset({"stunned"}), "effects": (stun,)})
    assert bool(found(battle)) == threatens
