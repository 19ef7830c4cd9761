"""The rookie: attacks the nearest enemy it can, or walks towards one.

Every stronger player is measured against it, so its play must never change.
"""

from msgspec.structs import replace

from game.battle.commands import Command
from game.battle.figure import Figure, Position
from game.battle.plans import AttackPlan
from game.battle.rule_set import RuleSet
from game.battle.space import Stride
from game.battle.state import State
from game.rules.common.commands import EndTurn, Move, Strike, UseDoor
from game.rules.common.spaces import space_of
from game.rules.siege.doors import DOOR_FEET


def rookie(rules: RuleSet, view: State) -> Command:
    """The acting figure's next command, given its side's view."""
    figure, turn = view.current()
    command: Command | None
    if turn.has_acted:
        command = _strike(rules, view, figure, rules.attacks_left(view))
    else:
        command = _strike(rules, view, figure, _all_attacks(figure)) or _advance(rules, view)
    return command if command and not rules.check(view, command) else EndTurn()


def _all_attacks(figure: Figure) -> list[int]:
    return list(range(len(figure.stats.attacks)))


def _plans(
    rules: RuleSet, view: State, figure: Figure, attacks: list[int]
) -> list[tuple[int, AttackPlan]]:
    space, reach = space_of(view), figure.stats.reach
    shoots = any(figure.stats.attacks[index].is_ranged for index in attacks)
    return [
        (index, plan)
        for enemy in view.enemies_of(figure)
        if shoots or space.reaches(figure, enemy, reach)
        for index in attacks
        if isinstance(plan := rules.plan_attack(view, figure, enemy, index), AttackPlan)
    ]


def _strike(rules: RuleSet, view: State, figure: Figure, attacks: list[int]) -> Strike | None:
    plans = _plans(rules, view, figure, attacks)
    if not plans:
        return None
    if rules.engaged_with(view, figure):
        plans = [(index, plan) for index, plan in plans if not plan.attack.is_ranged] or plans

    def preference(option: tuple[int, AttackPlan]) -> tuple[int, ...]:
        index, plan = option
        return plan.feet, view.figures[plan.target].hp, plan.target, plan.attack.is_ranged, index

    index, plan = min(plans, key=preference)
    return Strike(plan.target, index)


def _advance(rules: RuleSet, view: State) -> Command | None:
    (figure, turn), space = view.current(), space_of(view)
    enemies, left = view.enemies_of(figure), rules.allowance(view).full
    if not enemies or left <= 0:
        return None
    way = space.way_towards(figure, turn.odd_diagonal, enemies, DOOR_FEET)
    walk: tuple[Position, ...] = ()
    there, odd = figure, turn.odd_diagonal
    for steps, at in enumerate(way.steps, 1):
        stride = space.stride(there, at, odd)
        if not isinstance(stride, Stride) or stride.feet > left:
            break
        there, odd, left = replace(figure, at=at), stride.odd_diagonal, left - stride.feet
        if not space.occupants(figure, at):
            walk = way.steps[:steps]
            if _plans(rules, view, there, _all_attacks(figure)):
                break
    if walk:
        return Move(walk)
    return None if way.door is None else UseDoor(way.door)
