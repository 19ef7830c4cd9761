"""Where each enemy could attack with its weapons on its next turn."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple, cast

import numpy as np
from msgspec.structs import replace

from game.ai.flying import striking_heights
from game.ai.rehearsal import rehearsed
from game.battle.model.commands import Command, Refusal
from game.battle.model.effects import Effect
from game.battle.model.figure import Figure, FigureId, Position
from game.battle.model.plans import AttackPlan, MovePlan
from game.battle.model.state import Ruling, State
from game.battle.protocols.rule_set import RuleSet
from game.battle.protocols.space import Path, Stride
from game.board.board import board_for
from game.board.terrain import Cover
from game.board.zones import zones_of
from game.grid.cells import CELL_FEET, Cell, Feet
from game.rules.commands import Move, UseDoor
from game.rules.spaces.grid_ways import straight_lines
from game.rules.spaces.registry import space_of

# Most enemies stand still from one of the player's turns to the next.
_lines = lru_cache(maxsize=8192)(straight_lines)


class Threat(NamedTuple):
    """The cells in which a figure could be attacked."""

    melee: frozenset[Cell] = frozenset()
    charge: frozenset[Cell] = frozenset()
    """Those that only a charge reaches."""
    shots: frozenset[Cell] = frozenset()

    def joined(self, other: "Threat") -> "Threat":
        melee = self.melee | other.melee
        return Threat(melee, (self.charge | other.charge) - melee, self.shots | other.shots)


def field_for(view: State) -> State:
    """The view without the acting figure, which may go anywhere, so is in no one's way.

    It stays equal while only that figure changes, and so do the threats.
    """
    figure = view.current()[0]
    stand_in = Figure(
        figure.id, replace(figure.stats, size="medium"), figure.side, Cell(0, 0), 1,
        status="removed", height=figure.height,
    )  # fmt: skip
    return replace(view.with_figures([stand_in]), turn=None, ruling=Ruling())


def threats(rules: RuleSet, field: State, to: FigureId) -> dict[FigureId, Threat]:
    """By enemy, for the figure that `field_for` took off the field."""
    victim = replace(field.figures[to], status="standing")
    found = {}
    for enemy in field.enemies_of(victim):
        enemy = _by_its_next_turn(field, enemy, to)
        if enemy.can_act:
            if enemy.can_fly and enemy.stats.has_melee:
                # A swoop costs little more than the level way, so it counts as being there.
                heights = striking_heights(space_of(field), enemy, victim, enemy.stats.reach)
                enemy = replace(enemy, height=heights[0])
            state = rules.fresh_turn(field.with_figures([enemy]), enemy)
            found[enemy.id] = _BY_SPACE[state.space](rules, state, victim)
    return found


def _by_its_next_turn(state: State, enemy: Figure, acting: FigureId) -> Figure:
    """Rid of the conditions that will have run out by then."""
    places = {slot.figure: place for place, slot in enumerate(state.order)}
    own = places.get(enemy.id, 0)
    next_turn = state.round + (own <= places.get(acting, 0)), own

    def lasts(effect: Effect) -> bool:
        clock = 0 if effect.clock is None else places.get(effect.clock, 0)
        return effect.rounds is None or (effect.since + effect.rounds, clock) > next_turn

    lasting = tuple(filter(lasts, enemy.effects))
    over = {e.condition for e in enemy.effects} - {e.condition for e in lasting}
    return replace(enemy, effects=lasting, conditions=enemy.conditions - over)


def _paths(rules: RuleSet, state: State) -> dict[Position, Path]:
    """To each place from which the acting figure could still attack."""
    (mover, turn), spare = state.current(), rules.allowance(state).with_attack
    if spare is None:
        return {}
    found = space_of(state).paths(mover, turn.odd_diagonal, {}, limit=spare)
    cheapest = {at: min(paths, key=lambda path: path.feet) for at, paths in found.items()}
    return cheapest | {mover.at: Path((), 0, 0)}


def _after(rules: RuleSet, state: State, *commands: Command) -> State | None:
    """None if they are refused, or leave no attack."""
    for command in commands:
        if command == Move(()):
            continue
        if state.turn is None or rules.check(state, command):
            return None
        state = rehearsed(rules, state, command)
    return state if state.turn and rules.attacks_left(state) else None


def _by_zones(rules: RuleSet, state: State, victim: Figure) -> Threat:
    melee, shots = set[Cell](), set[Cell]()
    for path in _paths(rules, state).values():
        if (there := _after(rules, state, Move(path.steps))) is None:
            continue
        for zone in zones_of(state.terrain).all:
            enemy, target = there.current()[0], replace(victim, at=min(zone.cells))
            staged = there.with_figures([target])
            for index, attack in enumerate(enemy.stats.attacks):
                if isinstance(rules.plan_attack(staged, enemy, target, index), AttackPlan):
                    (shots if attack.is_ranged else melee).update(zone.cells)
    return Threat(frozenset(melee), shots=frozenset(shots))


def _on_grid(rules: RuleSet, state: State, victim: Figure) -> Threat:
    melee, shots = set[Cell](), set[Cell]()
    for stage, places in _stages(rules, state):
        enemy, space = stage.current()[0], space_of(stage)
        stances = [replace(enemy, at=at) for at in places]
        for stance in stances if enemy.stats.has_melee else ():
            melee |= _struck_at(rules, stage, stance, victim)
        shots |= _in_range(
            rules, stage, {cell for stance in stances for cell in space.cells(stance)}
        )
    charge = _charged(rules, state, victim, melee)
    board = board_for(state.terrain, frozenset(state.terrain.doors()))
    return Threat(*(frozenset(filter(board.can_stand, cells)) for cells in (melee, charge, shots)))


def _stages(rules: RuleSet, state: State) -> Iterator[tuple[State, list[Position]]]:
    """The places to attack from: as things are, and after opening each door that is near enough."""
    paths, enemy, space = _paths(rules, state), state.current()[0], space_of(state)
    yield state, list(paths)
    for at in paths if state.terrain.doors() else ():
        for door in set(space.doors_beside(replace(enemy, at=at))) - state.open_doors:
            if opened := _after(rules, state, Move(paths[at].steps), UseDoor(door)):
                yield opened, list(_paths(rules, opened))


def _in_reach(state: State, enemy: Figure, victim: Figure) -> set[Cell]:
    space = space_of(state)
    cells = cast(list[Cell], space.within_reach_of(enemy, victim, enemy.stats.reach))
    return set(cells).difference(space.cells(enemy) if enemy.stats.reach else ())


def _struck_at(rules: RuleSet, state: State, enemy: Figure, victim: Figure) -> set[Cell]:
    """What it reaches, less what is too close for any of its weapons."""
    arms, space = enemy.stats.attacks, space_of(state)
    least = min(rules.reach_of(enemy.stats, each).least for each in arms if not each.is_ranged)
    cells = _in_reach(state, enemy, victim)
    return {
        c for c in cells if not least or space.feet_between(enemy, replace(victim, at=c)) >= least
    }


def _in_range(rules: RuleSet, state: State, origins: set[Cell]) -> set[Cell]:
    attacks = state.current()[0].stats.attacks
    feet = max((rules.longest_shot(state, each) for each in attacks if each.range), default=0)
    grid, board = state.terrain.grid, board_for(state.terrain, state.open_doors)
    hit = np.zeros((grid.height, grid.width), np.bool_)
    for origin in origins if feet else ():
        for y, x in np.argwhere(board.field_of_view(origin, feet // CELL_FEET) & ~hit).tolist():
            hit[y, x] = 0 < grid.feet_between(origin, Cell(x, y), state.house.diagonals) <= feet
    return {Cell(x, y) for y, x in np.argwhere(hit).tolist()}


def _charged(rules: RuleSet, state: State, victim: Figure, in_melee: set[Cell]) -> set[Cell]:
    """Worked out run by run: planning a charge on every cell would take seconds."""
    enemy, space, terms = state.current()[0], space_of(state), rules.charge_terms(state)
    if isinstance(terms, Refusal) or not enemy.stats.reach or not enemy.can("walk"):
        return set()
    grid, verdicts = state.terrain.grid, dict[tuple[bool, ...], bool]()
    others = [
        figure for figure in state.standing() if figure.id != enemy.id and not figure.is_helpless
    ]
    crowds = [
        {
            at
            for f in others
            if f.side == side.name
            for at in space.overlapping(enemy, space.cells(f))
        }
        for side in state.sides
    ]

    @cache
    def reached(at: Cell) -> set[Cell]:
        return _in_reach(state, replace(enemy, at=at), victim)

    @cache
    def stride(start: Cell, to: Cell, odd: bool) -> Stride | Refusal:
        return space.stride(replace(enemy, at=start), to, odd)

    def is_allowed(line: tuple[Cell, ...], straight: Feet, most: Feet) -> bool:
        feet, odd = 0, False
        for start, to in zip((enemy.cell, *line), line, strict=False):
            if isinstance(step := stride(start, to, odd), Refusal):
                return False
            feet, odd = feet + step.feet, step.odd_diagonal
        # The rule set is asked once about each mix of rough ground and figures in the way.
        kind = feet > straight, *(not crowd.isdisjoint(line) for crowd in crowds)
        if feet <= most and kind not in verdicts:
            verdicts[kind] = isinstance(rules.plan_run(state, line), MovePlan)
        return feet <= most and verdicts[kind]

    def is_seen(at: Cell) -> bool:
        return not terms.needs_sight or space.cover(enemy, replace(victim, at=at)) < Cover.FULL

    found: set[Cell] = set()
    for end in cast(list[Cell], space.paths(enemy, False, {}, limit=terms.most)):
        straight = grid.feet_between(enemy.cell, end, state.house.diagonals)
        if straight < terms.least or not (new := reached(end) - in_melee - found):
            continue
        for line in _lines(grid, enemy.cell, end):
            if is_allowed(line, straight, terms.most):
                found |= new.difference(*map(reached, (enemy.cell, *line[:-1])))
    return set(filter(is_seen, found))


_BY_SPACE = {"grid": _on_grid, "zones": _by_zones}
