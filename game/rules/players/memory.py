"""What the players have witnessed: the map as they last saw it, and the latest result."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from game.battle.engine.apply import apply
from game.battle.engine.history import Battle
from game.battle.engine.resolution import Record, Resolution
from game.battle.model import events as ev
from game.battle.model.figure import FigureId
from game.battle.model.state import MapName, State
from game.board.terrain import DoorId, Terrain
from game.rules.gm.players_side import is_identified
from game.rules.log.effects import deed_text
from game.rules.log.key import is_for_gm, key_text
from game.rules.log.narration import describe, outcome_text
from game.rules.log.powers import befalls_text, use_text
from game.rules.players.names import Labels, labelled
from game.rules.visibility.fog_of_war import in_sight, is_seen
from game.rules.visibility.terrain_memory import marked, noticed
from game.util.words import listed

_MOST_NAMED = 3


class Memory(NamedTuple):
    terrain: Terrain
    """All of it, with what has changed out of sight left as it was. See `marked`."""
    open_doors: frozenset[DoorId]
    labels: Labels
    news: tuple[str, ...] = ()
    """The latest result, and what came of it."""
    news_round: int = 0
    elsewhere: "tuple[tuple[MapName, Memory], ...]" = ()
    """Of the other maps, as the party left them."""

    def news_in(self, number: int) -> tuple[str, ...]:
        """What is still news in this round: that of the round before may be of the last turn."""
        return self.news if number <= self.news_round + 1 else ()

    @classmethod
    def of(cls, state: State, painted: Terrain | None = None) -> "Memory":
        """Of players who have only just arrived. `painted` is the terrain that the art shows."""
        terrain = marked(state.terrain, painted or state.terrain)
        return cls(terrain, state.open_doors, _met({}, state))


class Chronicle:
    """Works the memory out from a battle's history, so that it follows undo and needs no saving."""

    def __init__(self, battle: Battle) -> None:
        self._battle = battle
        self._first = Memory.of(battle.states[0])
        self._terrains: dict[MapName, Terrain] = {}
        self._told: list[tuple[object, list[Memory]]] = []
        """Each command's record or resolution, with the memory before its first event and after
        each."""

    def _painted(self, state: State) -> Terrain:
        if state.map not in self._terrains:
            self._terrains[state.map] = self._battle.painted(state)
        return self._terrains[state.map]

    def catching_up(self) -> Iterator[None]:
        """Does the work of `memory`, an event at a time. The battle may move on meanwhile."""
        battle, told = self._battle, self._told
        commands: list[Record | Resolution] = [*battle.records[: battle.cursor]]
        commands += filter(None, [battle.pending])
        del told[len(commands) :]
        while told:
            (command, memories), now = told[-1], commands[len(told) - 1]
            if command is now and len(memories) > len(now.events):
                break
            told.pop()
        last, past = told[-1] if told else None, list(battle.past(len(told)))
        for command, (state, events) in zip(commands[len(told) :], past, strict=False):
            memories = [last[1][-1] if last else self._first]
            for memory in _lived(memories[0], state, events, self._painted):
                memories.append(memory)
                yield
            if last is not (told[-1] if told else None):
                return  # Another has caught up first.
            told.append(last := (command, memories))

    def memory(self, behind: int = 0) -> Memory:
        """As it was this many events ago."""
        for _ in self.catching_up():
            pass
        for _, memories in reversed(self._told):
            if behind < len(memories):
                return memories[-1 - behind]
            behind -= len(memories) - 1
        return self._first


def _lived(
    memory: Memory, state: State, events: Iterable[ev.Event], painted_on: Callable[[State], Terrain]
) -> Iterator[Memory]:
    for event in events:
        before, state = state, apply(state, event)
        painted = painted_on(state)
        if isinstance(event, ev.MapEntered):
            memory = _moved(memory, before, state, painted)
        elif before.fog.is_untouched or isinstance(event, ev.PlayersSet):
            # Until the GM sets the fog the table is dark, and there is nothing to remember.
            memory = memory if state.fog.is_untouched else Memory.of(state, painted)
        else:
            labels = _met(memory.labels, state)
            news, when = _news(memory, before, event), memory.news_round
            if news is not memory.news and when != before.round:
                # Nothing is added to an earlier round's result, which would keep it for ever.
                news, when = _news(memory._replace(news=()), before, event), before.round
            terrain = noticed(memory.terrain, memory.open_doors, state, painted)
            news = news if _still_hold(memory.labels, labels) else ()
            memory = Memory(*terrain, labels, news, when, memory.elsewhere)
        yield memory


def _moved(memory: Memory, before: State, state: State, painted: Terrain) -> Memory:
    """To another map, which they remember as they left it."""
    others = dict(memory.elsewhere)
    if not before.fog.is_untouched:
        others[before.map] = memory._replace(elsewhere=())
    if old := others.pop(state.map, None):
        terrain = noticed(old.terrain, old.open_doors, state, painted)
        labels = {key: label for key, label in old.labels.items() if key in state.figures}
        memory = Memory(*terrain, _met(labels, state))
    else:
        memory = Memory.of(state, painted)
    return memory._replace(elsewhere=tuple(others.items()))


def _met(labels: Labels, state: State) -> Labels:
    changed = [
        figure
        for key, figure in state.figures.items()
        if (key in labels) == (figure.status == "removed") and not figure.is_unknown
    ]
    seen = in_sight(state) if changed else None
    return labelled(labels, state, (f for f in changed if seen is None or is_seen(state, f, seen)))


def _still_hold(old: Labels, new: Labels) -> bool:
    return old is new or all(new[key].name == old[key].name for key in old.keys() & new.keys())


def _name(memory: Memory, state: State, key: FigureId) -> str | None:
    if key not in memory.labels or not is_seen(state, state.figures[key], in_sight(state)):
        return None
    return str(memory.labels[key])


def _news(memory: Memory, state: State, event: ev.Event) -> tuple[str, ...]:
    news, name_of = memory.news, partial(_name, memory, state)
    match event:
        case ev.Attacked() if words := _attack_words(name_of, event):
            return (words,)
        case ev.PowerUsed(figure=int(user)) if name := name_of(user):
            is_named = is_identified(state, state.figures[user])
            return (f"{name} {use_text(event.power) if is_named else 'uses a power'}",)
        case ev.PowerUsed() if seen := sorted(filter(None, map(name_of, event.targets))):
            what = event.power.name if event.figure is None else "an unseen power"
            victims = seen if len(seen) <= _MOST_NAMED else [*seen[:2], f"{len(seen) - 2} others"]
            return (befalls_text(event.power, what, listed(victims)),)
        case ev.TraitUsed() if name := name_of(event.figure):
            target = "" if event.target is None else name_of(event.target) or "something"
            return (f"{name} {event.deed} {target}".strip(),)
        case ev.TrapChanged(change="spring" | "reveal" | "disarm") | ev.DoorFound():
            name = None if event.figure is None else name_of(event.figure)
            if name and not is_for_gm(state, event):
                return (key_text(state, event, name) or "",)
        # Between fights the line would lie over the map for good, so its card has to do.
        case ev.DiceThrown(secret=False) if state.round:
            return (f"Rolled {event.throw}",)
        case ev.Hurt() if name := name_of(event.figure):
            return (*news[:1], f"{name} takes {event.damage} damage")
        case ev.Healed() if name := name_of(event.figure):
            return (*news[:1], f"{name} is healed")
        case ev.ConditionSet(on=True) if name := name_of(event.figure):
            return (*news[:1], f"{name} {deed_text(state, event)}")
        case ev.Fell() if event.feet and (name := name_of(event.figure)):
            return (f"{name} falls {event.feet} ft",)
        case ev.Bled() if name := name_of(event.figure):
            return (*news[:1], f"{name} bleeds")
        case ev.TurnLost(why="surprised") if name_of(event.figure):
            # Said once for the side, since its turns all pass in an instant.
            words = f"Surprised: {_side_name(state, state.figures[event.figure].side)}"
            return news if words in news else (*news[:1], words)
        case ev.StatusChanged() if name := name_of(event.figure):
            figure = state.figures[event.figure]
            figure = replace(figure, stats=replace(figure.stats, name=name), number=None)
            line = describe(state.with_figures([figure]), event)
            return (*news[:1], line.text) if line else news
        case ev.BattleEnded(outcome=outcome):
            winner = outcome.winner and _side_name(state, outcome.winner)
            return (*news[-1:], outcome_text(replace(outcome, winner=winner)))
        case ev.FightStopped() | ev.FogSet():
            return ()
    return news


def _side_name(state: State, side: str) -> str:
    """Another side's own name may say what its figures are."""
    return side if side == state.party else "the enemy"


def _attack_words(name_of: Callable[[FigureId], str | None], event: ev.Attacked) -> str | None:
    """No roll, bonus or AC is given, since any two of them would tell the third."""
    plan = event.plan
    attacker = name_of(plan.attacker)
    victim = name_of(plan.target if event.struck is None else event.struck)
    if victim is None:
        return attacker and f"{attacker} attacks something"
    deed = {
        "hit": f"hits {victim} for {event.damage}",
        "stray": f"hits {victim} by mistake for {event.damage}",
        "cover": f"hits {victim}'s cover",
        "miss": f"misses {victim}",
    }[event.result]
    if event.result == "hit" and plan.is_only_a_touch:
        deed = f"touches {victim}"
    if event.result == "hit" and any(m.value < 0 or m.percent < 100 for m in plan.defences):
        deed = f"{deed}: some is shrugged off" if event.damage else f"hits {victim} to no effect"
    if plan.free:
        return f"{plan.free.capitalize()}: {attacker or 'something'} {deed}"
    return f"{attacker or 'Something'} {deed}"
