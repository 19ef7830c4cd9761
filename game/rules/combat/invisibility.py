"""An invisible figure is hidden, and so out of its enemies' view, until one of them locates it."""

from msgspec.structs import replace

from game.battle.model.events import Revealed, Stepped, Vanished
from game.battle.model.figure import Figure
from game.battle.model.state import State
from game.battle.protocols.rule_set import Resolving
from game.rules.combat.sight import locates


def _is_located(state: State, figure: Figure) -> bool:
    watchers = (enemy for enemy in state.enemies_of(figure) if not enemy.hidden)
    return any(locates(state, enemy, figure) for enemy in watchers)


def _vanishing(state: State, figure: Figure) -> Vanished | None:
    is_lost = figure.is_invisible and not figure.hidden and not _is_located(state, figure)
    return Vanished(figure.id) if is_lost else None


def slipping_away(state: State, step: Stepped) -> Vanished | None:
    """Before the step, so that no one sees which way it went."""
    figure = state.figures[step.figure]
    return _vanishing(state, replace(figure, at=step.to)) if figure.is_invisible else None


def appearing_or_vanishing(
    state: State, old: Figure | None, figure: Figure
) -> Revealed | Vanished | None:
    if old is None or not old.is_invisible:
        return _vanishing(state, figure)
    appears = figure.hidden and figure.is_on_mat and not figure.is_invisible
    return Revealed(figure.id) if appears else None


def before_a_fight(state: State) -> Resolving[State]:
    for figure in state.figures.values():
        if event := _vanishing(state, figure):
            state = yield event
    return state


def search(state: State) -> Resolving[State]:
    """After a command in a fight: whoever has come within an enemy's reach or senses is found."""
    for figure in state.figures.values():
        if figure.hidden and figure.is_invisible and _is_located(state, figure):
            state = yield Revealed(figure.id)
    return state
