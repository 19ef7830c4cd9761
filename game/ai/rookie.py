"""The rookie: attacks the nearest enemy it can, or walks towards one.

Every stronger player is measured against it, so its play must never change.
"""

from collections.abc import Iterable

from msgspec.structs import replace

from game.ai.computer_view import allowed, not_running
from game.ai.flying import coming_level
from game.battle.model.commands import Command
from game.battle.model.figure import Figure, Position
from game.battle.model.plans import AttackPlan
from game.battle.model.state import State
from game.battle.protocols.rule_set import RuleSet
from game.battle.protocols.space import Stride
from game.board.terrain import Cover
from game.rules.combat.movement import DOOR_FEET
from game.rules.commands import EndTurn, GetUp, Move, Strike, UseDoor
from game.rules.spaces.registry import space_of
from game.rules.traits.melee.holds import is_in_a_hold, prey_of

_NO_SIGHT = Cover.FULL


def rookie(rules: RuleSet, view: State) -> Command:
    """The acting figure's next command, given its side's view."""
    figure, _ = view.current()
    left = rules.attacks_left(view)
    wrestles = _wrestles(rules, view) if figure.effects else []
    if wrestles and prey_of(figure) is not None:
        return wrestles[0]
    if left and (strike := _strike(rules, view, figure, left)):
        return strike
    if wrestles:
        return wrestles[-1]
    for load in allowed(rules, view, "load"):
        if load.command and _strike(rules, view, figure, [load.attack or 0]):
            return load.command
    all_tried = len(set(left)) == len(figure.stats.attacks)
    if rules.has_acted(view) or (not all_tried and _could_attack(rules, view, figure)):
        return EndTurn()
    if not figure.can("walk"):
        return EndTurn() if rules.check(view, GetUp()) else GetUp()
    return (
        not_running(rules, view) or coming_level(rules, view) or _advance(rules, view) or EndTurn()
    )


def _wrestles(rules: RuleSet, view: State) -> list[Command]:
    """What it may do in a hold: the most harmful first, and escape last."""
    if not is_in_a_hold(view, view.current()[0]):
        return []
    return [action.command for action in allowed(rules, view, "manoeuvre") if action.command]


def _openings(view: State, figure: Figure, attacks: Iterable[int]) -> list[tuple[Figure, int]]:
    """Each enemy in reach or sight of each attack, which is far quicker to ask than a plan."""
    space, openings = space_of(view), []
    for index in attacks:
        attack = figure.stats.attacks[index]
        if attack.range is None:
            enemies = space.enemies_in_reach(figure, attack.reach)
        else:
            enemies = [e for e in view.enemies_of(figure) if space.cover(figure, e) != _NO_SIGHT]
        for enemy in enemies:
            openings.append((enemy, index))
    return openings


def _first_allowed(
    rules: RuleSet, view: State, figure: Figure, openings: list[tuple[Figure, int]]
) -> Strike | None:
    """One that the enemy's defences would stop altogether comes last."""
    futile = None
    for enemy, index in openings:
        if isinstance(plan := rules.plan_attack(view, figure, enemy, index), AttackPlan):
            if not plan.defences or plan.mean_damage:
                return Strike(enemy.id, index)
            futile = futile or Strike(enemy.id, index)
    return futile


def _could_attack(rules: RuleSet, view: State, figure: Figure) -> bool:
    openings = _openings(view, figure, range(len(figure.stats.attacks)))
    return _first_allowed(rules, view, figure, openings) is not None


def _strike(rules: RuleSet, view: State, figure: Figure, attacks: list[int]) -> Strike | None:
    """At the nearest and then the weakest, in melee if it can. Once engaged, melee comes first."""
    openings = _openings(view, figure, attacks)
    if len(openings) > 1:
        space, arms = space_of(view), figure.stats.attacks
        engaged = any(arms[i].is_ranged for i in attacks) and bool(rules.engaged_with(view, figure))

        def rank(opening: tuple[Figure, int]) -> tuple[int, ...]:
            enemy, shoots = opening[0], arms[opening[1]].is_ranged
            return engaged and shoots, space.feet_between(figure, enemy), enemy.hp, enemy.id, shoots

        openings.sort(key=rank)
    return _first_allowed(rules, view, figure, openings)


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
            if _could_attack(rules, view, there):
                break
    if walk:
        return None if figure.conditions and rules.check(view, Move(walk)) else Move(walk)
    if way.door is not None:
        return None if rules.check(view, UseDoor(way.door)) else UseDoor(way.door)
    return None if way.steps else _last_step(rules, view)


def _last_step(rules: RuleSet, view: State) -> Move | None:
    """From beside an enemy: back for a reach weapon, or into its cell for one with no reach."""
    figure, _ = view.current()
    for at in view.terrain.grid.neighbours(figure.cell):
        if not rules.check(view, Move((at,))) and _could_attack(
            rules, view, replace(figure, at=at)
        ):
            return Move((at,))
    return None
