"""What the players have witnessed: the map as they last saw it, and the latest result."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from game.battle import events as ev
from game.battle.apply import apply
from game.battle.figure import FigureId
from game.battle.history import Battle
from game.battle.log import describe, outcome_text
from game.battle.state import State
from game.board.terrain import Barrier, DoorId, Terrain
from game.grid.grid import Grid
from game.rules.common.fog_of_war import Cells, in_sight, is_seen


class Memory(NamedTuple):
    terrain: Terrain
    open_doors: frozenset[DoorId]
    news: tuple[str, ...] = ()
    """The latest result, and what came of it."""

    @classmethod
    def of(cls, state: State) -> "Memory":
        return cls(state.terrain, state.open_doors)


class Chronicle:
    """Works the memory out from a battle's history, so that it follows undo and needs no saving."""

    def __init__(self, battle: Battle) -> None:
        self._battle = battle
        self._first = Memory.of(battle.states[0])
        self._told: list[tuple[object, list[Memory]]] = []
        """Each command's record, with the memory before its first event and after each."""

    def memory(self, behind: int = 0) -> Memory:
        """As it was this many events ago."""
        battle, told = self._battle, self._told
        del told[battle.cursor :]
        while told and told[-1][0] is not battle.records[len(told) - 1]:
            told.pop()
        for state, events in list(battle.past(len(told))):
            record = battle.records[len(told)] if len(told) < battle.cursor else None
            told.append((record, _lived(told[-1][1][-1] if told else self._first, state, events)))
        for _, memories in reversed(told):
            if behind < len(memories):
                return memories[-1 - behind]
            behind -= len(memories) - 1
        return self._first


def _lived(memory: Memory, state: State, events: Iterable[ev.Event]) -> list[Memory]:
    memories = [memory]
    for event in events:
        news = _news(memory.news, state, event)
        state = apply(state, event)
        memory = _looked_at(memory._replace(news=news), state)
        memories.append(memory)
    return memories


def _looked_at(memory: Memory, state: State) -> Memory:
    old, new = memory.terrain, state.terrain
    if old is new and memory.open_doors == state.open_doors:
        return memory
    seen = in_sight(state)
    ground = np.where(_with_walls(new.grid, seen), new.ground_array(), old.ground_array())
    barriers, open_doors = list(new.barriers), set(state.open_doors)
    for key, (was, now) in enumerate(zip(old.barriers, new.barriers, strict=False)):
        changed = was != now or (key in memory.open_doors) != (key in open_doors)
        if changed and was.points == now.points and not _in_view(new.grid, now, seen):
            barriers[key] = was
            open_doors = open_doors - {key} | memory.open_doors & {key}
    terrain = replace(new, ground=ground.tobytes(), barriers=tuple(barriers))
    # The same object where it can be, since boards and pictures are kept by it.
    terrain = next(each for each in (new, old, terrain) if each == terrain)
    return Memory(terrain, frozenset(open_doors), memory.news)


def _with_walls(grid: Grid, seen: Cells) -> Cells:
    """No one sees into a wall cell, so ground counts as seen from beside it."""
    padded = np.pad(seen, 1)
    near = [padded[y : y + grid.height, x : x + grid.width] for y in range(3) for x in range(3)]
    return np.logical_or.reduce(near)  # type: ignore[no-any-return]


def _in_view(grid: Grid, barrier: Barrier, seen: Cells) -> bool:
    for (ax, ay), (bx, by) in pairwise(map(grid.to_point, barrier.points)):
        length = float(np.hypot(bx - ax, by - ay)) or 1
        for along in np.linspace(0, 1, 2 * round(length + 0.4) + 3)[1:-1].tolist():
            for aside in (-0.4 / length, 0.4 / length):
                x = ax + (bx - ax) * along + (by - ay) * aside
                y = ay + (by - ay) * along - (bx - ax) * aside
                if (cell := grid.cell_at((x, y))) in grid and seen[cell.y, cell.x]:
                    return True
    return False


def _name(state: State, key: FigureId) -> str | None:
    figure = state.figures[key]
    return figure.name if is_seen(state, figure, in_sight(state)) else None


def _news(news: tuple[str, ...], state: State, event: ev.Event) -> tuple[str, ...]:
    match event:
        case ev.Attacked() if words := _attack_words(state, event):
            return (words,)
        case ev.PowerUsed(figure=int(user)) if name := _name(state, user):
            return (f"{name} uses {event.power.name}",)
        case ev.PowerUsed() if any(_name(state, target) for target in event.targets):
            return (f"Something uses {event.power.name}",)
        case ev.Hurt() if name := _name(state, event.figure):
            return (*news[:1], f"{name} takes {event.damage}")
        case ev.Healed() if name := _name(state, event.figure):
            return (*news[:1], f"{name} is healed")
        case ev.Bled() if name := _name(state, event.figure):
            return (*news[:1], f"{name} bleeds")
        case ev.TurnLost(why="surprised") if _name(state, event.figure):
            # Said once for the side, since its turns all pass in an instant.
            words = f"Surprised: {state.figures[event.figure].side}"
            return news if words in news else (*news[:1], words)
        case ev.StatusChanged() | ev.TurnLost() if _name(state, event.figure):
            line = describe(state, event)
            return (*news[:1], line.text) if line else news
        case ev.BattleEnded():
            return (*news[-1:], outcome_text(event.outcome))
        case ev.FightStopped() | ev.FogSet():
            return ()
    return news


def _attack_words(state: State, event: ev.Attacked) -> str | None:
    """No roll, bonus or AC is given, since any two of them would tell the third."""
    plan = event.plan
    attacker = _name(state, plan.attacker)
    victim = _name(state, plan.target if event.struck is None else event.struck)
    if victim is None:
        return attacker and f"{attacker} attacks something"
    deed = {
        "hit": f"hits {victim} for {event.damage}",
        "stray": f"hits {victim} by mistake for {event.damage}",
        "cover": f"hits the cover of {victim}",
        "miss": f"misses {victim}",
    }[event.result]
    if plan.free:
        return f"{plan.free.capitalize()}: {attacker or 'something'} {deed}"
    return f"{attacker or 'Something'} {deed}"
