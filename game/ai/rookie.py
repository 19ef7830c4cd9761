"""The rookie: attacks the nearest enemy it can, or walks towards one.

Every stronger player is measured against it, so its play must never change.
"""

from collections.abc import Iterable, Iterator
from itertools import chain, product

from msgspec.structs import replace

from game.battle.commands import Command
from game.battle.figure import Figure, Position
from game.battle.plans import AttackPlan
from game.battle.rule_set import RuleSet
from game.battle.space import Stride
from game.battle.state import State, Turn
from game.board.terrain import Cover
from game.rules.common.commands import EndTurn, GetUp, Move, Strike, UseDoor
from game.rules.common.doors import DOOR_FEET
from game.rules.common.spaces import space_of
from game.rules.d20.movement import SetGait
from game.rules.d20.turn import KINDS


def rookie(rules: RuleSet, view: State) -> Command:
    """The acting figure's next command, given its side's view."""
    figure, turn = view.current()
    left = rules.attacks_left(view)
    if strike := _strike(rules, view, figure, left):
        return strike
    all_tried = len(set(left)) == len(figure.stats.attacks)
    if _has_acted(turn) or (not all_tried and _could_attack(rules, view, figure)):
        return EndTurn()
    if "prone" in figure.conditions:
        return EndTurn() if rules.check(view, GetUp()) else GetUp()
    if turn.gait == "run" and not rules.check(view, SetGait(None)):
        # A person chose to run before handing over, and the rookie's ways are not straight.
        return SetGait(None)
    return _advance(rules, view) or EndTurn()


def _has_acted(turn: Turn) -> bool:
    """Under d20, what counts as movement is listed among a turn's actions too."""
    deeds = (deed for deed in turn.actions if KINDS.get(deed) not in ("move", "non-action"))
    return bool(turn.attacks) or any(deeds)


def _strikes(
    rules: RuleSet, view: State, figure: Figure, enemies: list[Figure], attacks: Iterable[int]
) -> Iterator[Strike]:
    """Those that the rules allow, by enemy and then by attack, in the order given."""
    space = space_of(view)
    for enemy, index in product(enemies, attacks):
        attack = figure.stats.attacks[index]
        # Most enemies are out of reach or sight, which is far quicker to ask than a whole plan.
        if attack.is_ranged:
            possible = space.cover(figure, enemy) != Cover.FULL
        else:
            possible = space.reaches(figure, enemy, attack.reach)
        if possible and isinstance(rules.plan_attack(view, figure, enemy, index), AttackPlan):
            yield Strike(enemy.id, index)


def _could_attack(rules: RuleSet, view: State, figure: Figure) -> bool:
    attacks = range(len(figure.stats.attacks))
    return any(_strikes(rules, view, figure, view.enemies_of(figure), attacks))


def _strike(rules: RuleSet, view: State, figure: Figure, attacks: list[int]) -> Strike | None:
    if not attacks:
        return None
    space = space_of(view)
    enemies = view.enemies_of(figure)
    melee = [index for index in attacks if not figure.stats.attacks[index].is_ranged]
    ranged = [index for index in attacks if index not in melee]
    if not ranged:
        enemies = [enemy for enemy in enemies if space.reaches(figure, enemy, figure.stats.reach)]
    enemies.sort(key=lambda enemy: (space.feet_between(figure, enemy), enemy.hp, enemy.id))
    strikes = _strikes(rules, view, figure, enemies, melee + ranged)
    if ranged and rules.engaged_with(view, figure):
        strikes = chain(_strikes(rules, view, figure, enemies, melee), strikes)
    return next(strikes, None)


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
        return Move(walk)
    return None if way.door is None or rules.check(view, UseDoor(way.door)) else UseDoor(way.door)
