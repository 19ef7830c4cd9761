"""The computer as a lone player's GM. It starts and ends fights, allows rests and ends the game."""

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from typing import Literal

from msgspec.structs import replace

from game.battle.model import events as ev
from game.battle.model.commands import Command, Refusal
from game.battle.model.figure import Figure
from game.battle.model.fog import FogRules
from game.battle.model.state import ComputerGm, Ending, Outcome, State
from game.battle.protocols.rule_set import Resolving, happen
from game.board.terrain import Terrain
from game.grid.cells import Cell, Feet
from game.rules.combat.powers import PowerRules
from game.rules.combat.wounds import find_room
from game.rules.gm.between_fights import Length, Rest, StopFighting
from game.rules.gm.grouping import SetGroup
from game.rules.gm.overrides import SetSurprise
from game.rules.key import encounters, marching
from game.rules.key.encounters import encounter, foes_near, foes_of, not_exploring, party_of
from game.rules.key.searching import TellHeard
from game.rules.rounds import groups, objectives
from game.rules.rulebook import Rule, ruling
from game.util.caching import remembers_last

QUIET_FEET: Feet = 30
"""No one rests with a foe so near."""
RATIONS: dict[Length, int] = {"hour": 0, "short": 1, "night": 1}
"""The rests that a lone party may take, and what each uses up."""
_WAIT = Refusal("wait", "The GM has something to settle first.")
_WON_BY_FIGHTING = ("victory", "flight", "concession")


class Explore(Command):
    """The computer becomes the GM, and the fog falls."""


class Proceed(Command):
    """The computer GM does the next thing that is due."""


class Camp(Command):
    """A rest that the computer GM allows, if no foe is near."""

    length: Length


class LeaveDungeon(Command):
    """Ends the game: in victory if it has been won, and otherwise by giving up."""


_Duty = Literal["end the fight", "tend", "lose", "group", "start a fight", "win"]


def is_dungeon(state: State) -> bool:
    """There is more to it than one fight."""
    leads_on = bool(state.terrain.markers.exits) and not foes_of(state)
    is_unexplored = any(each.unvisited for each in state.elsewhere)
    return bool(groups.waiting(state)) or leads_on or is_unexplored


def ending_won(state: State) -> Ending | None:
    """How the party has won the whole dungeon, if it has."""
    if state.computer_gm and state.computer_gm.won:
        return state.computer_gm.won
    maps = state, *state.elsewhere
    ways = (way.to for each in maps for way in each.terrain.markers.exits)
    leads_on = any(not (state.map.is_called(to) or state.visited(to)) for to in ways)
    is_manned = any(foes_of(replace(each, players=state.party)) for each in maps)
    if any(figure.at in _goal(state.terrain) for figure in party_of(state)):
        return "reached"
    is_unfinished = leads_on or is_manned or any(_goal(each.terrain) for each in maps)
    return _objective_met(state) or (None if is_unfinished else "cleared")


@lru_cache(8)
def _goal(terrain: Terrain) -> frozenset[Cell]:
    """The objective areas with a pin in them. Any other is only ground for a skirmish to hold."""
    pins = {note.cell for note in terrain.markers.notes}
    areas = (a for a in terrain.areas if a.kind == "objective" and pins.intersection(a.cells))
    return frozenset(cell for area in areas for cell in area.cells)


def _objective_met(state: State) -> Ending | None:
    """Between fights, when no one contests the ground."""
    objective, party = state.objective, state.party
    if objective is None or party is None:
        return None
    if set(objectives.leaderless(state)) - {party}:
        return "leader slain"
    if objective.kind == "hold-ground" and objectives.holder(state, objective) == party:
        return "ground held"
    if objective.kind == "break-through" and party in objectives.concerned(state, objective):
        needed = objectives.figures_needed(state, objective, party)
        return "broke through" if objectives.through(state, party) >= needed else None
    return None


@remembers_last
def duty(state: State, /) -> _Duty | None:
    """What `Proceed` would do. With None, the game waits for the player, or is over."""
    if state.computer_gm is None:
        return None
    if state.round:
        is_won = state.outcome is not None and state.outcome.winner == state.party
        is_off = state.outcome is None and encounters.has_petered_out(state)
        return "end the fight" if is_won or is_off else None
    if state.outcome:
        return None
    if not party_of(state) or state.party in objectives.leaderless(state):
        return "lose"
    if any(_needs_tending(state, figure) for figure in state.figures.values()):
        return "tend"
    if not any(figure.can_act for figure in party_of(state)):
        return "lose"
    if _loose(state):
        return "group"
    if encounter(state):
        return "start a fight"
    return "win" if not state.computer_gm.won and ending_won(state) else None


def _loose(state: State) -> tuple[int, ...]:
    return tuple(foe.id for foe in foes_of(state) if not foe.group)


def _passing_harm(figure: Figure) -> list[str]:
    return [each.name for each in figure.effects if each.is_harmful and each.rounds is not None]


def _needs_tending(state: State, figure: Figure) -> bool:
    if figure.side != state.party:
        return figure.status == "dying"
    is_down = figure.is_standing and "prone" in figure.conditions
    is_away = figure.status in ("fled", "surrendered")
    is_bleeding = figure.status == "dying" and not figure.stable
    return is_down or is_away or is_bleeding or bool(figure.is_living and _passing_harm(figure))


def _tend(powers: PowerRules, state: State) -> Resolving[State]:
    """With time to spare, bleeding is stopped, passing harm wears off, and runaways come back."""
    for figure in [f for f in state.figures.values() if _needs_tending(state, f)]:
        key = figure.id
        if figure.side != state.party:
            state = yield ev.StatusChanged(key, "dead")
            continue
        for name in _passing_harm(figure):
            state = yield ev.EffectEnded(key, name)
        if figure.status == "dying":
            state = yield ev.Stabilised(key)
            state = yield from powers.feel(state, key)
        elif not figure.is_on_mat:
            yield ev.Shifted(key, party_of(state)[0].at, 0)
            state = yield ev.StatusChanged(key, "standing")
        if state.figures[key].is_standing and "prone" in state.figures[key].conditions:
            state = yield ev.ConditionSet(key, "prone", False)
        state = yield from find_room(state, state.figures[key])
    return state


def _check_explore(state: State, command: Explore) -> Refusal | None:
    if state.computer_gm or state.round or state.outcome:
        return Refusal("begun", "The game has begun already.")
    return None if party_of(state) else Refusal("no party", "There is no party to explore with.")


def _explore(state: State, command: Explore) -> Resolving[State]:
    yield ev.ComputerGmSet(ComputerGm())
    return (yield from happen(ev.FogSet(FogRules())))


def _check_proceed(state: State, command: Proceed) -> Refusal | None:
    return None if duty(state) else Refusal("no change", "The GM has nothing to do.")


def _check_march(state: State, command: marching.March) -> Refusal | None:
    plan = marching.plan_march(state, command)
    return plan if isinstance(plan, Refusal) else _WAIT if duty(state) else None


def _check_camp(state: State, command: Camp) -> Refusal | None:
    """It knows only of foes that the party does. Others are found out by trying."""
    if refusal := not_exploring(state):
        return refusal
    assert state.computer_gm
    if duty(state):
        return _WAIT
    if command.length not in RATIONS:
        return Refusal("too long", "The party cannot stay here so long.")
    if RATIONS[command.length] > state.computer_gm.rations:
        return Refusal("no rations", "The party has no rations left.")
    near = foes_near(state, party_of(state), QUIET_FEET)
    if any(foe.id in state.computer_gm.expected for foe in near):
        return Refusal("foes near", "Enemies are too near to rest. Find somewhere quieter.")
    return None


def _check_leave(state: State, command: LeaveDungeon) -> Refusal | None:
    if state.round or state.outcome:
        return Refusal("fighting", "The party can leave only between fights.")
    return None


def _leave(state: State, command: LeaveDungeon) -> Resolving[State]:
    how = ending_won(state)
    return happen(ev.BattleEnded(Outcome(state.party, how) if how else Outcome(None, "concession")))


def rules_of_exploring(table: Mapping[type[Command], Rule], powers: PowerRules) -> Iterator[Rule]:
    """The computer GM gives the same commands from the `table` as a person would."""

    def give(state: State, command: Command) -> Resolving[State]:
        return table[type(command)].resolve(state, command)

    def proceed(state: State, command: Proceed) -> Resolving[State]:
        gm = state.computer_gm
        assert gm
        match duty(state):
            case "end the fight":
                return _end_the_fight(state, give)
            case "tend":
                return _tend(powers, state)
            case "lose":
                return happen(ev.BattleEnded(Outcome(None, "victory")))
            case "group":
                return give(state, SetGroup(_loose(state)))
            case "start a fight":
                return _start_a_fight(state, give)
        return happen(ev.ComputerGmSet(replace(gm, won=ending_won(state))))

    def camp(state: State, command: Camp) -> Resolving[State]:
        party, gm = party_of(state), state.computer_gm
        assert gm
        if near := foes_near(state, party, QUIET_FEET):
            yield ev.TraitUsed(party[0].id, "keeps watch, and calls off the rest")
            state = yield from give(state, TellHeard(party[0].id, near[0].id))
            for event in encounters.warning_of(state, near):
                state = yield event
            return (yield from give(state, Rest("pause")))
        state = yield ev.ComputerGmSet(replace(gm, rations=gm.rations - RATIONS[command.length]))
        return (yield from give(state, Rest(command.length)))

    yield ruling(Explore, _check_explore, _explore)
    yield ruling(Proceed, _check_proceed, proceed)
    yield ruling(marching.March, _check_march, marching.march)
    yield ruling(Camp, _check_camp, camp)
    yield ruling(LeaveDungeon, _check_leave, _leave)


_Give = Callable[[State, Command], Resolving[State]]


def _start_a_fight(state: State, give: _Give) -> Resolving[State]:
    fight = encounter(state)
    assert fight
    state = yield from give(state, SetSurprise(fight.surprised))
    return (yield from give(state, fight.start))


def _end_the_fight(state: State, give: _Give) -> Resolving[State]:
    """Foes who have lost by the objective run, and those who were only lost sight of stay."""
    outcome, gm = state.outcome, state.computer_gm
    assert gm
    if outcome and outcome.how not in _WON_BY_FIGHTING:
        state = yield ev.ComputerGmSet(replace(gm, won=gm.won or outcome.how))
        for foe in (each for each in foes_of(state) if each.is_standing and not each.is_waiting):
            state = yield ev.StatusChanged(foe.id, "fled")
    for event in list(encounters.parting(state)):
        state = yield event
    return (yield from give(state, StopFighting()))
