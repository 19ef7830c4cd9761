"""Lighting, dropping, picking up and putting out torches and lanterns. Anyone has both."""

from collections.abc import Callable, Iterator
from typing import Literal, TypeAlias

from game.battle.model.commands import Command, Refusal
from game.battle.model.events import ActionSpent, FlameChanged
from game.battle.model.figure import Figure, FigureId
from game.battle.model.flames import MINUTES, DroppedFlame, Flame, FlameKind
from game.battle.model.state import State
from game.battle.protocols.actions import Action
from game.battle.protocols.rule_set import Resolving, happen
from game.grid.cells import CELL_FEET
from game.rules.rulebook import NO_FIGURE, Rule, not_fighting, ruling
from game.rules.spaces.registry import space_of
from game.rules.visibility.light import board_of, has_darkness

FlameDeed: TypeAlias = Literal[FlameKind, "drop", "pick up", "put out"]


class HandleFlame(Command):
    """Handling a torch or lantern: in a fight, the acting figure's. Lighting takes its action."""

    figure: FigureId
    deed: FlameDeed
    """A kind of flame, to light one."""
    by_gm: bool = False
    """Then it costs nothing, and anyone may do it at any time."""


def deeds_of(state: State, figure: Figure) -> dict[FlameDeed, str]:
    """What it could do, in a menu's words. Where all is bright there is no call for a light."""
    if flame := figure.flame:
        return {"drop": f"Drop the {flame.kind}", "put out": f"Put out the {flame.kind}"}
    deeds: dict[FlameDeed, str] = {}
    if near := _within_reach(state, figure):
        deeds["pick up"] = f"Pick up the {near.flame.kind}"
    if has_darkness(state.terrain):
        deeds |= {"torch": "Light a torch", "lantern": "Light a lantern"}
    return deeds


def _within_reach(state: State, figure: Figure) -> DroppedFlame | None:
    if not state.dropped or figure.height > CELL_FEET:
        return None
    board, cells = board_of(state), space_of(state).cells(figure)
    for each in state.dropped:
        near = (cell for cell in cells if board.grid.steps_between(cell, each.cell) <= 1)
        if any(board.sees(cell, each.cell) for cell in near):
            return each
    return None


def _offer(state: State) -> Iterator[Action]:
    figure, _ = state.current()
    for deed, label in deeds_of(state, figure).items():
        cost = "Its action" if deed in MINUTES else "Free"
        yield Action(label, HandleFlame(figure.id, deed), cost, "torch")


def _takes_action(state: State, command: HandleFlame) -> bool:
    return bool(state.turn) and not command.by_gm and command.deed in MINUTES


def flame_rule(no_action_left: Callable[[State], Refusal | None]) -> Rule:
    def check(state: State, command: HandleFlame) -> Refusal | None:
        figure = state.figures.get(command.figure)
        if figure is None or not figure.is_on_mat:
            return NO_FIGURE
        if state.round and not command.by_gm:
            if refusal := not_fighting(state):
                return refusal
            if figure.id != state.current()[0].id:
                return Refusal("not its turn", "In a fight, a figure does that on its own turn.")
        if not (figure.can_act or command.by_gm):
            return Refusal("helpless", f"{figure.name} cannot act.")
        if command.deed not in deeds_of(state, figure):
            return Refusal("no flame", _why_not(figure, command.deed))
        return no_action_left(state) if _takes_action(state, command) else None

    return ruling(HandleFlame, check, _handle, offer=_offer)


def _why_not(figure: Figure, deed: FlameDeed) -> str:
    if figure.flame:
        return f"{figure.name} already holds a {figure.flame.kind}."
    if deed in MINUTES:
        return "The map is bright already."
    return f"{figure.name} has no light {'within reach' if deed == 'pick up' else 'in hand'}."


def _handle(state: State, command: HandleFlame) -> Resolving[State]:
    key, deed, floor = command.figure, command.deed, state.dropped
    figure = state.figures[key]
    if _takes_action(state, command):
        yield ActionSpent("torch")
    if deed == "torch" or deed == "lantern":
        event = FlameChanged(key, "lights", deed, Flame(deed, state.minutes + MINUTES[deed]), floor)
    elif figure.flame is None:
        near = _within_reach(state, figure)
        assert near is not None
        place = floor.index(near)
        left = floor[:place] + floor[place + 1 :]
        event = FlameChanged(key, "picks up", near.flame.kind, near.flame, left)
    elif deed == "drop":
        floor += (DroppedFlame(figure.cell, figure.flame),)
        event = FlameChanged(key, "drops", figure.flame.kind, None, floor)
    else:
        event = FlameChanged(key, "puts out", figure.flame.kind, None, floor)
    return (yield from happen(event))


def burning_down(state: State) -> Resolving[State]:
    """Puts out whatever has had its time. It follows any command that moves the clock."""
    for figure in state.figures.values():
        if figure.flame and figure.flame.until <= state.minutes:
            state = yield FlameChanged(
                figure.id, "burns down", figure.flame.kind, None, state.dropped
            )
    for spent in dict.fromkeys(state.dropped):
        if spent.flame.until <= state.minutes:
            left = tuple(each for each in state.dropped if each != spent)
            state = yield FlameChanged(None, "burns down", spent.flame.kind, None, left)
    return state
