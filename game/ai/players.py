"""The computer players, by level, and whole battles played between them."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeAlias

from game.ai.computer_view import Advice, ComputerView, view_for
from game.ai.darkness import in_the_dark
from game.ai.finishing import finishing
from game.ai.restrained import within_its_bonds
from game.ai.rookie import rookie
from game.ai.veteran.style import REGULAR, VETERAN
from game.ai.veteran.turns import play
from game.battle.engine.history import Battle
from game.battle.model import events as ev
from game.battle.model.commands import Command
from game.battle.model.figure import FigureId
from game.battle.model.scenario import Scenario
from game.battle.model.state import State
from game.battle.protocols.rule_set import RuleSet
from game.rules.combat.flames import HandleFlame
from game.rules.combat.powers import UsePower
from game.rules.commands import (
    CallOff,
    EndTurn,
    Flee,
    Move,
    RollInitiative,
    Strike,
    Surrender,
    UseDoor,
)
from game.rules.gm.overrides import SetDoor
from game.rules.rule_sets import RULE_SETS

ComputerPlayer: TypeAlias = Callable[[ComputerView], Advice]
ROUND_LIMIT = 100
_SEARCH_ROUNDS = 10


def _rookie(ai_view: ComputerView) -> Advice:
    return finishing(ai_view) or Advice((rookie(ai_view.rules, ai_view.view),))


def _level(player: ComputerPlayer) -> ComputerPlayer:
    return partial(within_its_bonds, partial(in_the_dark, player))


LEVELS: dict[str, ComputerPlayer] = {
    "rookie": _level(_rookie),
    "regular": _level(partial(play, style=REGULAR)),
    "veteran": _level(partial(play, style=VETERAN)),
}

_COMMANDS = Move, UseDoor, Strike, EndTurn, Flee, Surrender, UsePower, HandleFlame
_ROLES = (
    "charge", "cover", "gait", "parry", "guard", "stand", "load", "finish", "free", "manoeuvre",
    "boost", "ready",
)  # fmt: skip


def is_computers(rules: RuleSet, command: Command) -> bool:
    """Whether a computer player may give it. Any other in a computer's turn was the GM's."""
    return isinstance(command, _COMMANDS) or rules.role_of(command) in _ROLES


def next_command(battle: Battle, advice: Advice) -> Command:
    """What it doesn't know may still forbid its choice, like a hidden figure in a doorway."""
    command = advice.commands[0] if advice.commands else EndTurn()
    return EndTurn() if battle.rules.check(battle.state, command) else command


def carried_on(battle: Battle, advice: Advice) -> Advice | None:
    """What is left once its first command has been played. None if that needs a new decision."""
    if not (advice.is_whole and advice.commands and battle.cursor and battle.state.turn):
        return None
    record = battle.records[battle.cursor - 1]
    is_news = partial(_is_news, battle.state.turn.figure)
    if record.command != advice.commands[0] or any(map(is_news, record.events)):
        return None
    if battle.state.turn.attacks and battle.rules.attacks_left(battle.state):
        return None
    return Advice(advice.commands[1:], is_whole=True)


def _is_news(mover: FigureId, event: ev.Event) -> bool:
    befalls = ev.StatusChanged | ev.EffectEnded | ev.Checked | ev.PowerUsed
    if isinstance(event, ev.LostInTheDark):
        return any(key != mover for key, _ in event.figures)
    return isinstance(event, befalls | ev.Revealed | ev.DoorMoved | ev.TurnBegan | ev.GroupJoined)


def _barred(battle: Battle) -> SetDoor | None:
    """A secret or locked door, which a party with time to spare would get through."""
    state = battle.state
    shut = (door for door in state.terrain.doors() if door not in state.open_doors)
    barriers = state.terrain.barriers
    return next((SetDoor(d, True) for d in shut if barriers[d].secret or barriers[d].locked), None)


def play_out(
    scenario: Scenario,
    seed: int,
    levels: Mapping[str, str] | None = None,
    until: Callable[[State], bool] | None = None,
) -> Battle:
    """One battle, whole unless `until` stops it. The rookie plays sides that `levels` omits."""
    battle, advice = Battle(RULE_SETS[scenario.setup.rules], scenario.first_state(seed)), None
    battle.play(RollInitiative())
    last_met = 0
    while figure := (state := battle.state).acting:
        if until and until(state):
            break
        if not state.awaits_groups or state.enemies_of(figure):
            last_met = state.round
        if state.round > ROUND_LIMIT:
            battle.play(CallOff())
        elif state.round > last_met + _SEARCH_ROUNDS and (door := _barred(battle)):
            battle.play(door)
        else:
            level = LEVELS[(levels or {}).get(figure.side, "rookie")]
            advice = advice and carried_on(battle, advice)
            advice = advice or level(view_for(battle)._replace(explains=False))
            battle.play(next_command(battle, advice))
    return battle
