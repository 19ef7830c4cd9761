"""With the computer as GM, a foe goes by its `seen_as` until it falls.

A lone player reads the game's own log, previews and refusals, so the name is changed in the state.
"""

from msgspec.structs import replace

from game.battle.model import events as ev
from game.battle.model.figure import Figure
from game.battle.model.state import State
from game.battle.protocols.rule_set import Resolving
from game.rules.gm.overrides import Overrule, overrule


def after_a_command(state: State) -> Resolving[State]:
    for key in [key for key, each in state.figures.items() if each.seen_as or each.true_name]:
        figure = state.figures[key]
        name = figure.true_name or figure.stats.name
        if figure.is_on_mat and not (figure.is_standing or figure.is_unknown):
            state = yield ev.TraitUsed(key, f"turns out to be {name}")
            state = yield ev.NamesSet(state.identified | {name}, state.names_on_sight)
            figure = replace(figure, seen_as="")
        is_disguised = figure.seen_as and figure.side != state.party
        wanted = _named(figure, figure.seen_as, name) if is_disguised else _named(figure, name, "")
        state = yield from overrule(state, Overrule(wanted))
    return state


def _named(figure: Figure, name: str, true_name: str) -> Figure:
    return replace(figure, stats=replace(figure.stats, name=name), true_name=true_name)
