"""Making a light, and hunting for enemies that are in the dark or in hiding."""

from collections.abc import Callable
from itertools import groupby

import numpy as np
from msgspec.structs import replace

from game.ai.computer_view import Advice, ComputerView, not_running
from game.ai.finishing import finishing
from game.battle.engine.view import knows_of
from game.battle.model.commands import Command
from game.battle.model.figure import Figure
from game.battle.model.state import State
from game.battle.protocols.rule_set import RuleSet
from game.battle.protocols.space import Stride
from game.board.nodes import Ints
from game.grid.cells import CELL_FEET, Cell
from game.rules.combat.flames import HandleFlame
from game.rules.combat.movement import DOOR_FEET
from game.rules.combat.powers import UsePower
from game.rules.combat.sight import is_too_dark
from game.rules.commands import Charge, GetUp, Move, Strike, UseDoor
from game.rules.spaces.registry import space_of
from game.rules.traits.nature.senses import Blindsight
from game.rules.visibility import light

_ANIMAL_MIND = 2
_NEVER = -1


def in_the_dark(player: Callable[[ComputerView], Advice], ai_view: ComputerView) -> Advice:
    """The player's own advice, unless it needs a light or knows of no enemy."""
    rules, view = ai_view.rules, ai_view.view
    if not light.has_darkness(view.terrain):
        return player(ai_view)
    me, _ = view.current()
    enemies = view.enemies_of(me)
    advice = player(ai_view) if enemies or view.objective else finishing(ai_view)
    if _wants_a_light(view, me, advice):
        for deed in (HandleFlame(me.id, "pick up"), HandleFlame(me.id, "torch")):
            if not rules.check(view, deed):
                return Advice((deed,), f"{me.name} needs a light to see by.")
    is_busy = advice and any(isinstance(each, Move | UseDoor) for each in advice.commands)
    if advice and (enemies or is_busy or _holds_ground(view, me) or not view.objective):
        return advice
    return _hunt(ai_view, "hunts through the dark") or Advice(())


def search(ai_view: ComputerView) -> Advice | None:
    """On a lit map, where the fight goes on though it knows of no enemy."""
    view, (me, _) = ai_view.view, ai_view.view.current()
    has_a_task = view.objective and view.objective.kind != "last-band-standing"
    if view.enemies_of(me) or has_a_task or light.has_darkness(view.terrain):
        return None
    if not (me.can_act and space_of(view).has_cells) or finishing(ai_view):
        return None
    return _hunt(ai_view, "searches for whoever is hiding")


def _hunt(ai_view: ComputerView, deed: str) -> Advice | None:
    rules, view = ai_view.rules, ai_view.view
    me, _ = view.current()
    if not me.can("walk"):
        return None if rules.check(view, GetUp()) else Advice((GetUp(),))
    step = not_running(rules, view) or _hunting(ai_view)
    return Advice((step,), "" if ai_view.last else f"{me.name} {deed}.") if step else None


def _holds_ground(view: State, me: Figure) -> bool:
    ground = (area.cells for area in view.terrain.areas if area.kind == "objective")
    return any(me.cell in cells for cells in ground)


def _wants_a_light(view: State, me: Figure, advice: Advice | None) -> bool:
    """Not if it has a use for its action on something that it can see."""
    has_eyes_for_it = light.darkvision(me) or Blindsight.key in me.stats.traits
    is_beast = me.stats.is_monster and me.stats.score("int") <= _ANIMAL_MIND
    if has_eyes_for_it or is_beast or light.light_of(me) or not me.can("see"):
        return False
    commands = advice.commands if advice else ()
    if commands and isinstance(commands[0], Strike):
        return is_too_dark(view, me, view.figures[commands[0].target])
    if any(isinstance(each, Strike | UsePower | Charge) for each in commands):
        return False
    return light.level_on(view, me, me) == light.DARK


def _hunting(ai_view: ComputerView) -> Command | None:
    """Towards the freshest trace of an enemy, or else the ground searched longest ago."""
    rules, view = ai_view.rules, ai_view.view
    me, _ = view.current()
    if rules.allowance(view).full <= 0:
        return None
    searched, traces = _remembered(ai_view)
    board = light.board_of(view)
    routes = board.routes(
        me.cell, me.stats.size, odd=False, diagonals="5-10-5", blocked=(), limit=None,
        through_doors=board.shut_doors,
    )  # fmt: skip
    feet = routes.feet_at(board.nodes.of_cells.ravel()).reshape(searched.shape)
    is_open = (feet < np.inf) & (feet > CELL_FEET)
    goals = [at for at, when in traces if searched[at.y, at.x] < when and is_open[at.y, at.x]]
    if light.has_darkness(view.terrain):  # Whoever stood in the light would be known.
        is_open &= light.levels_of(view) == light.DARK
    if is_open.any():
        stalest = is_open & (searched == searched[is_open].min())
        rows, columns = np.indices(searched.shape)
        # Two sides that hunt each other both work outwards from the middle, and so meet.
        outwards = np.hypot(rows - rows.mean(), columns - columns.mean()) * CELL_FEET
        y, x = np.unravel_index(np.where(stalest, feet + 2 * outwards, np.inf).argmin(), feet.shape)
        goals.append(Cell(int(x), int(y)))
    return next(filter(None, (_towards(rules, view, goal) for goal in goals)), None)


def _remembered(ai_view: ComputerView) -> tuple[Ints, list[tuple[Cell, int]]]:
    """When its side last searched each cell, and where enemies were last known, latest first.

    An attack tells where it came from. Nothing else is read of a figure that was not known.
    """
    view, side = ai_view.view, ai_view.view.current()[0].side
    board, grid = light.board_of(view), view.terrain.grid
    searched = np.full((grid.height, grid.width), _NEVER)
    traces: dict[int, tuple[Cell, int]] = {}
    fight = next(list(run) for _, run in groupby([view, *ai_view.past[::-1]], _is_in_a_fight))
    stood: dict[tuple[Cell, int], int] = {}
    is_dark = light.has_darkness(view.terrain)
    for when, state in enumerate(reversed(fight)):
        attacker = state.turn.figure if state.turn and state.turn.attacks else None
        for f in state.figures.values():
            if not f.is_standing:
                traces.pop(f.id, None)
            elif f.side == side:
                sight = max(light.darkvision(f), 2 * light.light_of(f)) * is_dark
                stood[f.cell, max(CELL_FEET, sight)] = when
            elif f.id == attacker or knows_of(side, f):
                traces[f.id] = f.cell, when + 1
    for (cell, feet), when in stood.items():
        box, cells = light.reach_from(board, cell, feet)
        searched[box] = np.maximum(searched[box], np.where(cells, when, _NEVER))
    return searched, sorted(traces.values(), key=lambda trace: -trace[1])


def _is_in_a_fight(state: State) -> bool:
    return state.round > 0


def _towards(rules: RuleSet, view: State, goal: Cell) -> Command | None:
    """No faster than leaves an attack, unless that is spent or it has gone so far already."""
    (me, turn), space, allowance = view.current(), space_of(view), rules.allowance(view)
    quarry = replace(me, id=-1, side="", at=goal, stats=replace(me.stats, size="medium"))
    way = space.way_towards(me, turn.odd_diagonal, [quarry], DOOR_FEET)
    there, odd, feet, walk = me, turn.odd_diagonal, 0, way.steps[:0]
    for count, at in enumerate(way.steps, 1):
        stride = space.stride(there, at, odd)
        if not isinstance(stride, Stride) or feet + stride.feet > allowance.full:
            break
        if walk and feet + stride.feet > (allowance.with_attack or allowance.full):
            break
        there, odd, feet = replace(me, at=at), stride.odd_diagonal, feet + stride.feet
        walk = walk if space.occupants(me, at) else way.steps[:count]
    command = Move(walk) if walk or way.door is None else UseDoor(way.door)
    return None if rules.check(view, command) else command
