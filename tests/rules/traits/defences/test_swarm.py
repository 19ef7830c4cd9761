import pytest

from game.battle.model.events import Attacked, Hurt
from game.rules.commands import EndTurn, Move, Strike
from tests.battles import cells, fight
from tests.computer import computer_command
from tests.defended import armed, blasted, dealt, having, under_each

RATS = having(swarm="tiny") | {"size": "large"} | armed("swarm")
ROOM = "a . A B\n. . C ."
UNARMED = {letter: {"attacks": ()} for letter in "ABC"}


def over_them(rules):
    battle = fight(ROOM, rules=rules, turn="a", a=RATS, **UNARMED)
    battle.roll(Move(cells("B1")))
    return battle


def hit_points(battle):
    return [battle[letter].hp for letter in "ABC"]


@under_each
def test_it_hits_all_that_it_covers_with_no_roll_and_only_once(rules):
    battle = over_them(rules)
    assert battle.aim("A").chance("hit") == 1
    battle.roll(Strike(battle["A"].id, 0), 4, 3)
    battle.roll(EndTurn())
    assert hit_points(battle) == [16, 20, 17]


@under_each
def test_it_does_so_by_itself_as_its_turn_ends(rules):
    battle = over_them(rules)
    battle.roll(EndTurn(), 4)
    assert hit_points(battle) == [16, 20, 16]


@under_each
def test_weapons_do_little_and_areas_more(rules):
    assert dealt(rules, armed(), having(swarm="tiny"), 7) == 3
    assert dealt(rules, armed("club"), having(swarm="tiny"), 7) == 7
    assert dealt(rules, armed("club", plus="1d6 fire"), having(swarm="fine"), 2) == 2
    assert blasted(rules, having(swarm="fine"), "fire", area="burst", size=5)["a"].hp == 2


def test_it_has_no_flanks_or_vitals_and_breaks_up_at_no_hit_points():
    battle = fight("A a B", rules="d20", A=armed("club"), a=having(swarm="tiny") | {"hp": 7})
    assert (battle.aim("a").situation, battle.aim("a").critical_chance) == (0, 0)
    battle.strike("a", 20, 7)
    assert battle["a"].status == "dead"


@under_each
def test_anyone_may_walk_through_it_and_it_makes_no_free_attacks(rules):
    battle = fight("A a . . . . .", rules=rules, a=having(swarm="tiny"))
    assert battle.preview("B1 C1 D1 E1").free_attacks == ()


@under_each
@pytest.mark.parametrize("level", ["rookie", "veteran"])
def test_the_computer_crawls_over_its_prey(rules, level):
    battle = fight("a . . . A .\n. . . . . .", rules=rules, turn="a", a=RATS, A={"attacks": ()})
    while battle.acting == "a":
        battle.play(computer_command(battle, level))
    events = (event for record in battle.records for event in record.events)
    assert sum(isinstance(event, Attacked | Hurt) for event in events) == 1


@under_each
def test_it_rolls_no_miss_chance(rules):
    battle = fight("a A", rules=rules, turn="a", a=having(swarm="tiny") | armed("swarm"),
                   A=having(miss_chance="50%") | {"attacks": ()})  # fmt: skip
    battle.roll(Move(cells("B1")))
    assert battle.aim("A").chance("hit") == 1
    assert battle.strike("A", 4).damage == 4
