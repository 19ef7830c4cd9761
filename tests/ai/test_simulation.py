import pytest

from game.ai.players import play_out
from game.battle.model.scenario import Scenario
from game.battle.model.state import Outcome
from game.rules.commands import EndTurn
from tests.battles import ARCHER, BOW, HIDDEN, LARGE, PIKE, SWORD, fight

KEEP = """
A...#.......
B...+..~~.e.
C.2.#..~~...
....=.......
D...#.1..f..
....#....._g
.......h....
"""
CAST = {
    "B": {"attacks": (PIKE,)},
    "C": {"attacks": (SWORD, BOW)},
    "D": {"speed": 20, "initiative": 2},
    "e": ARCHER | {"cr": "1"},
    "f": LARGE | {"cr": "2"},
    "h": HIDDEN,
}


def keep(layout, seed):
    return play_out(Scenario("Keep", fight(KEEP, layout, turn=None, **CAST).state), seed)


def summary(battle):
    """Every command of a battle moves someone or rolls a die, so any drift shows here."""
    state = battle.state
    figures = " ".join(f"{f.name}:{f.at}:{f.hp}" for f in state.figures.values())
    return state.outcome.winner, state.round, len(battle.records), state.rolls, figures


PINNED = {
    "square": (
        "heroes",
        12,
        146,
        97,
        "A:J1:13 B:G3:-3 C:C2:20 D:J3:8 e:K2:-4 f:H4:0 g:G4:-6 h:E7:-5",
    ),
    "pointy-odd": (
        "orcs",
        18,
        185,
        124,
        "A:F3:-3 B:G3:0 C:B2:-2 D:E4:0 e:K2:3 f:F4:-1 g:C2:10 h:F4:-1",
    ),
    "flat-even": (
        "heroes",
        30,
        226,
        137,
        "A:F4:-4 B:G3:-2 C:A3:3 D:E7:-1 e:J2:-2 f:F5:0 g:G4:-2 h:A4:-4",
    ),
}


@pytest.mark.parametrize("layout", PINNED)
def test_the_rookies_play_never_changes(layout):
    """Stronger players are measured against it. Only a change of rule may change the numbers."""
    assert summary(keep(layout, seed=1)) == PINNED[layout]


def test_the_seed_alone_decides_a_battle():
    assert keep("square", 2).records == keep("square", 2).records != keep("square", 3).records


def test_a_battle_that_no_one_can_win_is_a_draw_after_100_rounds():
    battle = play_out(Scenario("Moat", fight("A_b", turn=None).state), seed=1)
    assert battle.state.outcome == Outcome(None, "called off")
    assert [record.command for record in battle.records[1:-1]] == [EndTurn()] * 2 * 100
