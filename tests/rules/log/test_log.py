import pytest

from game.battle.engine.view import knows_of
from game.battle.model.events import TerrainChanged
from game.battle.model.questions import Chosen, Rolled, Verdict
from game.battle.model.stats import CALLED_ATTACKS
from game.rules import commands as do
from game.rules.gm.changes import ChangeTerrain
from game.rules.log.narration import narrate
from tests.battles import ARCHER, HIDDEN, cells, fight


def test_a_fly_by_is_told_with_its_sum_in_the_middle_of_the_move():
    orc = {"name": "Orc", "number": 2}
    battle = fight("..b..\nA....\n..c..", A={"name": "Fighter", "ac": 16}, b=orc)
    battle.roll(do.Move(cells("B2 C2 D2")), 13, 6, Chosen(1))
    assert battle.log == [
        "Fighter moves 5 ft to B2",
        "Orc 2 fly-by on Fighter: 13 +3 +1 ganging up = 17 against AC 16, hit for 6",
        "c lets a free attack go",
        "Fighter moves 10 ft to D2",
    ]


@pytest.mark.parametrize(
    ("picture", "changes", "dice", "text"),
    [
        ("A.b", {}, (10,), "10 +3 = 13 against AC 14, miss"),
        ("A.b", {"b": {"ac": 3}}, (1,), "1 +3 = 4 against AC 3, a natural 1, miss"),
        ("A.b", {"b": {"ac": 30}}, (20, 2), "20 +3 = 23 against AC 30, a natural 20, hit for 2"),
        ("A.2b", {}, (12,), "12 +3 = 15 against AC 18 (14 +4 for 1/2 cover), strikes the cover"),
        ("A............b", {}, (12,), "12 +3 -2 medium range = 13 against AC 14, miss"),
        (
            "A.bB",
            {},
            (12, 4),
            "12 +3 = 15 against AC 16 (14 +2 for 1/4 cover from the melee), strays into B for 4",
        ),
        ("A.b", {}, (Verdict(True), 4), "hit for 4"),
    ],
)
def test_an_attack_names_everything_that_decided_it(picture, changes, dice, text):
    battle = fight(picture, A=ARCHER, **changes)
    battle.strike("b", *dice)
    assert battle.log == [f"A bow on b: {text}"]


def test_a_called_total_is_told_as_it_was_called():
    battle = fight("AbB", A={"attacks": CALLED_ATTACKS})
    battle.strike("b", Rolled(13), Rolled(9))
    assert battle.log == ["A melee attack on b: 13 +1 ganging up = 14 against AC 14, hit for 9"]


def test_a_battle_is_told_from_initiative_to_the_end():
    battle = fight("Ab.c+", turn=None, surprised="heroes", A={"hp": 1})
    battle.roll(do.RollInitiative(), 9, 9, 5, 2)
    battle.roll(do.EndTurn())
    battle.roll(do.UseDoor(0))
    battle.roll(do.Flee())
    battle.roll(do.EndTurn())
    battle.strike("A", 15, 8)
    assert battle.log == [
        "Initiative for heroes: 9",
        "Initiative for orcs: 9",
        "Tie-breaks on a d6: heroes 5, orcs 2",
        "Round 1",
        "Taken by surprise: heroes",
        "c opens a door",
        "c flees the field",
        "Round 2",
        "b sword on A: 15 +3 = 18 against AC 14, hit for 8",
        "A is dying",
        "Victory for orcs",
    ]


@pytest.mark.parametrize(
    ("command", "lines"),
    [
        (do.EndTurn(), ["B bleeds, and is at -10 hit points", "B is slain"]),
        (do.Flee(), ["A flees the field", "Victory for orcs: the other side has fled"]),
        (do.Concede("orcs"), ["c surrenders", "Victory for heroes: the other side has given up"]),
        (do.CallOff(), ["The battle is called off"]),
        (ChangeTerrain(TerrainChanged()), ["The GM changes the terrain"]),
    ],
)
def test_everything_else_that_happens_has_its_line(command, lines):
    battle = fight("AB.c", B={"hp": -9, "status": "dying"})
    battle.roll(command)
    assert battle.log == lines


def test_lines_about_a_hidden_figure_can_be_kept_from_other_sides():
    battle = fight("A...b", turn=None, b=HIDDEN)
    battle.roll(do.RollInitiative(), 3, 12)
    battle.walk("D1 C1 B1")
    lines = [line for state, events in battle.past() for line in narrate(state, events)]
    told = [line.text for line in lines if not line.figure or knows_of("heroes", line.figure)]
    assert told == ["Initiative for heroes: 3", "Round 1", "b comes out of hiding"]
