"""A computer player's input and output: its view, the actions that it may pick, and its advice."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from msgspec.structs import replace

from game.battle.engine.history import Battle
from game.battle.engine.view import view
from game.battle.model.commands import Command
from game.battle.model.figure import Figure, FigureId
from game.battle.model.state import State
from game.battle.protocols.actions import Action, Role
from game.battle.protocols.rule_set import RuleSet
from game.battle.protocols.space import Space
from game.rules.spaces.registry import space_of
from game.rules.visibility.fog_of_war import as_explored
from game.util.caching import remembers_equal

_ROUND = attrgetter("round")
_LONGEST_LULL = 12
_FURTHEST_BACK = 2000
_HARD_FIGHTING = 0.07
"""The share of everyone's hit points that is lost in a round of it."""
_MARCH = 17
"""Feet on average. Any less is standing about."""
_WHILE_MARCHING = 0.1


class ComputerView(NamedTuple):
    """The battle as the acting side knows it. It never changes, so any thread may think on it."""

    rules: RuleSet
    view: State
    last: Command | None = None
    """What the acting figure last did this turn."""
    past: Sequence[State] = ()
    """Only `lull` reads these states, and only for figures that are in view."""
    explains: bool = True
    """Someone may read the reason."""

    @property
    def lull(self) -> float:
        """The rounds since there was hard fighting. Those spent marching count for little."""
        view, rounds = self.view, _round_starts(self.past)
        hard = _HARD_FIGHTING * sum([figure.stats.hp for figure in view.fighting()])
        if not rounds or _hp_lost(_standing_then(view.figures, rounds[0], view), view) >= hard:
            return 0.0
        lull, bare_map = 0.0, replace(view, figures={}, turn=None)
        for lost, marching in _rounds_gone(rounds, list(view.figures), bare_map):
            if lost >= hard:
                break
            lull += (1 - lost / hard) * (_WHILE_MARCHING if marching else 1)
        return lull


class Advice(NamedTuple):
    commands: tuple[Command, ...]
    """The rest of the turn, if the dice change nothing. With none, the turn should end."""
    reason: str = ""
    """One line, as in "Orc 2 closes on Fighter to gang up (65% to hit)." """
    worth: float = 0.0
    """In hit points, before any die is rolled. Only differences within one turn mean anything."""
    is_whole: bool = False
    """Nothing is left to think about once the commands are given."""


def view_for(battle: Battle, cursor: int | None = None) -> ComputerView:
    """For the figure that acts at this place in the history: by default, now."""
    cursor = battle.cursor if cursor is None else cursor
    state = battle.states[cursor]
    seen = view(_with_quarry(state), state.current()[0].side)
    if state.computer_gm and state.current()[0].side == state.party:
        seen = as_explored(state)
    earlier = battle.states[cursor - 1].turn if cursor else None
    goes_on = earlier and state.turn and earlier.figure == state.turn.figure
    last = (
        battle.records[cursor - 1].command if goes_on and not state.current()[1].is_fresh else None
    )
    return ComputerView(
        battle.rules, seen, last, battle.states[max(0, cursor - _FURTHEST_BACK) : cursor + 1]
    )


def _with_quarry(state: State) -> State:
    """With no GM and no one left to fight, it explores: it makes for the groups that wait."""
    me, _ = state.current()
    if not state.awaits_groups or state.enemies_of(me):
        return state
    unmet = state.enemies_of(me, waiting=True)
    found = (replace(each, alert=True, hidden=False, lost_to=frozenset()) for each in unmet)
    return state.with_figures(found)


@remembers_equal
def _rounds_gone(
    rounds: list[State], known: list[FigureId], bare_map: State
) -> list[tuple[int, bool]]:
    """Latest first: the hit points lost in each, and whether it was spent marching."""
    space, gone = space_of(bare_map), []
    for index, (later, earlier) in enumerate(pairwise(rounds)):
        figures = _standing_then(known, earlier, later)
        marching = _marched(space, figures, rounds[max(0, index - 1)])
        gone.append((_hp_lost(figures, later), marching))
    return gone


def _standing_then(known: Iterable[FigureId], earlier: State, later: State) -> list[Figure]:
    then, now = earlier.figures, later.figures
    return [f for key in known if key in now and (f := then.get(key)) and f.status == "standing"]


def _hp_lost(figures: list[Figure], later: State) -> int:
    now = later.figures
    return sum([lost for then in figures if (lost := then.hp - now[then.id].hp) > 0])


def _marched(space: Space, figures: list[Figure], later: State) -> bool:
    """By any side, over two rounds, so that pacing to and fro is no march."""
    beyond = defaultdict[str, int](int)
    for figure in figures:
        moved = space.feet_between(figure, later.figures.get(figure.id, figure))
        beyond[figure.side] += moved - _MARCH
    return any(feet > 0 for feet in beyond.values())


def _round_starts(past: Sequence[State]) -> list[State]:
    """Latest first."""
    now = past[-1].round if past else 0
    rounds = range(now, max(0, now - _LONGEST_LULL - 1), -1)
    return [past[bisect_left(past, each, hi=len(past) - 1, key=_ROUND)] for each in rounds]


def allowed(rules: RuleSet, view: State, *roles: Role) -> list[Action]:
    return [action for action in rules.actions(view, *roles) if action.refusal is None]


def not_running(rules: RuleSet, view: State) -> Command | None:
    """Takes back a run that a person chose before handing over, since its ways are not straight."""
    if view.current()[1].gait != "run":
        return None
    return next((action.command for action in allowed(rules, view, "gait") if action.on), None)


def action_giving(rules: RuleSet, view: State, command: Command) -> Action | None:
    """The action, or the choice, that has this command."""
    role = rules.role_of(command)
    offered = rules.actions(view, role) if role else ()
    actions = (each for action in offered for each in (action, *action.choices))
    return next((action for action in actions if action.command == command), None)
