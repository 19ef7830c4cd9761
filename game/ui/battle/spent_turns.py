"""Whether a turn has any real choice left in it."""

from collections.abc import Iterable

from game.battle.engine.view import view
from game.battle.model.commands import Command
from game.battle.model.state import State
from game.battle.protocols.actions import Role
from game.battle.protocols.rule_set import RuleSet
from game.grid.cells import CELL_FEET
from game.rules.combat.powers import UseInFreeMode, UsePower
from game.rules.commands import Flee, Move, Strike, UseDoor
from game.rules.spaces.registry import space_of

_WORTH_WAITING_FOR: tuple[Role, ...] = (
    "stand", "parry", "guard", "aid", "finish", "free", "manoeuvre",
)  # fmt: skip
_IN_PLACE_OF_A_WALK: tuple[Role, ...] = ("cover", "load", "fly", "jump", "obey")


def is_spent(rules: RuleSet, state: State) -> bool:
    """By what the acting figure's side knows, or a turn that stayed open would betray a lurker."""
    known = view(state, state.current()[0].side)
    known = known if known.turn else state
    return not (_may_attack(rules, known) or _may_move(rules, known) or _has_deed(rules, known))


def why_unusable(rules: RuleSet, state: State, use: UsePower | UseInFreeMode) -> str | None:
    """Whatever the power were aimed at."""
    refusal = rules.check(state, use)
    unusable = ("helpless", "acted", "moved too far", "used up")
    return refusal.reason if refusal and refusal.name in unusable else None


def _allows_any(rules: RuleSet, state: State, commands: Iterable[Command]) -> bool:
    return any(not rules.check(state, command) for command in commands)


def _may_attack(rules: RuleSet, state: State) -> bool:
    """An action that is still whole has other uses. The rest of a routine needs a target."""
    attacks = rules.attacks_left(state)
    if not (attacks and rules.has_acted(state)):
        return bool(attacks)
    return _allows_any(rules, state, (Strike(key, n) for key in state.figures for n in attacks))


def _may_move(rules: RuleSet, state: State) -> bool:
    if rules.allowance(state).full < CELL_FEET:
        return False
    figure, _ = state.current()
    # One step is far quicker to find than every path.
    steps = [Move((cell,)) for cell in state.terrain.grid.neighbours(figure.cell)]
    doors = map(UseDoor, space_of(state).doors_beside(figure))
    return (
        _allows_any(rules, state, [*steps, *doors, Flee()])
        or _allows_any(rules, state, map(Move, rules.safest_paths(state, ()).values()))
        or _offers(rules, state, _IN_PLACE_OF_A_WALK)
    )


def _offers(rules: RuleSet, state: State, roles: tuple[Role, ...]) -> bool:
    actions = rules.actions(state, *roles)
    areas = any(action.targeting == "area" and not action.refusal for action in actions)
    return areas or any(_allows_any(rules, state, action.commands()) for action in actions)


def _has_deed(rules: RuleSet, state: State) -> bool:
    uses = map(UsePower, range(len(state.current()[0].stats.powers)))
    return _offers(rules, state, _WORTH_WAITING_FOR) or any(
        not why_unusable(rules, state, use) for use in uses
    )
