"""The places that cannot be reached without giving a free attack."""

from collections.abc import Mapping
from functools import cache

from game.battle.model.figure import Position
from game.battle.model.plans import MovePlan
from game.battle.model.state import State
from game.battle.protocols.rule_set import RuleSet
from game.draw.primitives.paint_queue import PaintJob
from game.rules.commands import Move

_Path = tuple[Position, ...]


def finding_risks(
    rules: RuleSet, view: State, paths: Mapping[Position, _Path]
) -> PaintJob[list[Position]]:
    me, turn = view.current()
    enemies, watched = view.enemies_of(me), set(rules.threats(view))
    covered = turn.engaged_at_start or any(enemy.watch or enemy.poise.readied for enemy in enemies)

    @cache
    def provokes(path: _Path) -> bool:
        if not path or not (covered or watched.intersection((me.at, *path[:-1]))):
            return False
        # Long paths share their first steps, which are often enough to tell.
        if provokes(path[:-1]):
            return True
        plan = rules.plan_move(view, Move(path))
        return isinstance(plan, MovePlan) and bool(plan.free_attacks)

    risky = []
    for at, path in paths.items():
        risky += [at] * provokes(path)
        yield
    return risky
