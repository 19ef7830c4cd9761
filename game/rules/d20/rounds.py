"""What d20 adds to the passing of turns: flat feet, delays and interrupted turns."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.battle.model.commands import Command, Refusal
from game.battle.model.events import PoiseSet
from game.battle.model.figure import D20Status, Figure, FigureId
from game.battle.model.state import State, Turn
from game.battle.protocols.actions import Action
from game.battle.protocols.rule_set import Resolving
from game.rules.commands import RollInitiative
from game.rules.d20.characters import modifier
from game.rules.d20.dying import bleed, is_disabled, strain
from game.rules.d20.powers import POWER_RULES
from game.rules.d20.turn import KINDS
from game.rules.rounds import initiative
from game.rules.rounds.reordering import count_moved
from game.rules.rounds.turns import Rounds
from game.rules.rulebook import Rule, no_such_figure
from game.rules.spaces.registry import space_of


class Delay(Command):
    """The acting figure takes its turn later in the round, and keeps that count."""

    after: FigureId


def _interrupted(state: State, figure: Figure) -> Turn | None:
    """The turn that it goes on with, unless the GM has since taken away the attacks it used."""
    turn = state.turn and state.turn.interrupts
    if turn is None or turn.figure != figure.id:
        return None
    return turn if max(turn.attacks, default=-1) < len(figure.stats.attacks) else None


def _has_strained(before: State, state: State) -> bool:
    """A disabled figure has taken a standard action. A readied one counts when it is taken."""
    then, now = before.turn, state.turn
    if not (then and now and is_disabled(before.current()[0])):
        return False
    if (then.figure, before.round) != (now.figure, state.round):
        return False
    deeds = (deed for deed in now.actions[len(then.actions) :] if deed != "ready")
    hard = any(KINDS[deed] in ("standard", "full-round") for deed in deeds)
    return hard or len(now.attacks) > len(then.attacks)


def _check_start(state: State, command: RollInitiative) -> Refusal | None:
    if not space_of(state).has_cells:
        return Refusal("by zones", "The d20 rules are played on squares or hexes, not by zones.")
    return initiative.check_roll(state, command)


class _D20Rounds(Rounds):
    mechanics = POWER_RULES

    def rules(self) -> tuple[Rule, ...]:
        return tuple(
            entry._replace(check=_check_start) if entry.command is RollInitiative else entry
            for entry in super().rules()
        )

    def new_turn(self, state: State, figure: Figure) -> Turn:
        return _interrupted(state, figure) or Turn(
            figure.id,
            figure.at,
            surprising=any(state.is_surprised(f.side) for f in state.fighting()),
        )

    def dex_modifier(self, state: State, figure: Figure) -> int:
        return modifier(figure.stats, "dex")

    def at_its_place(self, state: State, figure: Figure) -> Resolving[State]:
        return (yield from bleed(state, figure)) if figure.status == "dying" else state

    def before_its_turn(self, state: State, figure: Figure) -> Resolving[State]:
        """It finds its feet, drops what it had readied, and has an attack of opportunity again."""
        old = figure.poise
        poise = D20Status(
            disabled=old.disabled, struck=old.struck and old.delaying, unloaded=old.unloaded
        )
        if poise != old and not _interrupted(state, figure):
            state = yield PoiseSet(figure.id, poise)
        return state

    def after_a_command(self, before: State, state: State) -> Resolving[State]:
        """Notes who is disabled. The helpless hold nothing ready."""
        if _has_strained(before, state):
            state = yield from strain(state, before.current()[0].id)
        for figure in state.figures.values():
            poise = replace(figure.poise, disabled=is_disabled(figure))
            poise = poise if figure.can_act else replace(poise, readied=None)
            poise = poise if figure.is_standing else D20Status(unloaded=poise.unloaded)
            if poise != figure.poise:
                state = yield PoiseSet(figure.id, poise)
        return state

    def settle(self, before: State, state: State) -> Resolving[State]:
        """Whoever has just entered the order is flat-footed."""
        state = yield from super().settle(before, state)
        entered = {slot.figure for slot in state.order} - {slot.figure for slot in before.order}
        for figure in state.standing():
            if figure.id in entered and state.turn and figure.id != state.turn.figure:
                state = yield PoiseSet(figure.id, replace(figure.poise, flat_footed=True))
        return state


ROUNDS = _D20Rounds()


def still_to_act(state: State) -> list[Figure]:
    """In this round, after the acting figure."""
    later = state.order[initiative.slot_index(state, state.current()[0].id) + 1 :]
    figures = (state.figures[slot.figure] for slot in later if slot.from_round <= state.round)
    return [figure for figure in figures if figure.is_standing]


def offer_delays(state: State) -> Iterator[Action]:
    counts = {slot.figure: slot.count for slot in state.order}
    later = still_to_act(state) if state.current()[0].id in counts else []
    choices = tuple(
        Action(f"Until after {other.name}, on count {counts[other.id]}", Delay(other.id))
        for other in later
    )
    refusal = None if choices else Refusal("not later", "No one is still to act this round.")
    yield Action(
        "Delay…", None, "No action", "hourglass", "Shift+D", "list", choices, refusal=refusal
    )


def check_delay(state: State, command: Delay) -> Refusal | None:
    figure, turn = state.current()
    if not turn.is_fresh or turn.interrupts:
        return Refusal("begun", f"{figure.name} has already begun its turn.")
    if refusal := no_such_figure(state, command.after, figure.side):
        return refusal
    if state.figures[command.after] not in still_to_act(state):
        return Refusal("not later", "It can wait only for one who is still to act this round.")
    return None


def delay(state: State, command: Delay) -> Resolving[State]:

    figure, _ = state.current()
    here = initiative.slot_index(state, figure.id)
    yield PoiseSet(figure.id, replace(figure.poise, delaying=True))
    state = yield count_moved(state, figure.id, command.after, after=True)
    return (yield from ROUNDS.turn_from(state, here))
