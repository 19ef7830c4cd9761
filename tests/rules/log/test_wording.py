"""The log and the table say things as a GM would."""

import pytest
from msgspec.structs import replace

from game.battle.model import events as ev
from game.battle.model.effects import Effect
from game.battle.model.fog import FogRules
from game.battle.model.plans import CheckPlan
from game.battle.model.questions import Rolled
from game.rules.combat.power_phrases import parse_power
from game.rules.combat.powers import Improvise
from game.rules.commands import EndTurn, RollInitiative
from game.rules.gm.overrides import OverruleGroup
from game.rules.key.searching import Search
from game.rules.log.narration import describe
from game.rules.players.memory import Chronicle, Memory
from game.rules.players.view import players_view
from game.rules.visibility.fog_of_war import SetFog
from game.ui.features.table.plans import awaited
from tests.battles import HIDDEN, cells, fight


def checked(title, difficulty, total, hardest=None):
    return ev.Checked(CheckPlan(0, title, difficulty, 12), Rolled(total), total >= 12, hardest)


@pytest.mark.parametrize(
    ("event", "words"),
    [
        (checked("Dex save against fire", "Hard", 9, "Easy"),
         "A fails a Dex save against fire (Hard): 9, needs 12"),
        (checked("Will save", "DC 12", 14), "A makes a Will save: 14 against DC 12"),
        (checked("tries to break free", "DC 12", 3), "A fails to break free: 3 against DC 12"),
        (checked("rolls its miss chance", "55%", 3),
         "A is foiled by the miss chance (55%): 3, needs 12"),
        (ev.EffectSet(0, Effect("torch", attack=1)), "A is under “torch”"),
        (ev.EffectSet(0, Effect("hasted", attack=1)), "A is hasted"),
        (ev.EffectEnded(0, "asleep"), "A wakes up"),
        (ev.Awarded(0, 5), "The party gains 5 gold"),
    ],
)  # fmt: skip
def test_an_event_in_words(event, words):
    asleep = Effect("asleep", "defenceless")
    line = describe(fight("A z", A={"effects": (asleep,)}).state, event)
    assert line.text == words


def test_a_lost_turn_has_no_line_and_surprise_one_for_the_side():
    battle = fight("A . x y z", turn=None, surprised="orcs", x=HIDDEN)
    battle.roll(RollInitiative(), 15, 3)
    battle.roll(EndTurn())
    assert [line for line in battle.log if "surprise" in line] == ["Taken by surprise: orcs"]
    battle = fight("A . y z", y={"conditions": frozenset({"stunned"})})
    battle.roll(EndTurn())
    assert (battle.acting, battle.log) == ("z", [])


def test_a_party_that_is_dragged_together_has_one_line():
    battle = fight("A B . . . z", turn=None)
    moved = (replace(battle[who], at=at) for who, at in zip("AB", cells("C1 D1"), strict=True))
    battle.roll(OverruleGroup(tuple(moved)))
    assert battle.log == ["The party moves to C1"]


def test_the_minute_that_a_search_takes_is_no_wait():
    battle = fight("A . z", turn=None)
    battle.roll(Search((0,), by_gm=False), 2)
    assert (battle.state.minutes, len(battle.log)) == (1, 1)


def test_the_table_names_the_save_and_whom_a_trap_strikes():
    battle = fight("A . z", turn=None)
    battle.roll(SetFog(FogRules()))
    battle.start(Improvise(parse_power("Pit trap: 3, Dex save for half", {}), None, 0))
    view = players_view(battle.rules, battle.state, Memory.of(battle.state))
    assert awaited(battle.question, view, True) == "A: roll 1d20 for a Dex save"
    battle.answer(Rolled(1, 1))
    assert Chronicle(battle).memory().news == ("Pit trap strikes A", "A takes 3 damage")
    assert "Pit trap strikes" in battle.log
