"""Random commands, legal and not."""

from collections.abc import Container
from itertools import chain
from random import Random
from typing import Protocol, get_args

import numpy as np
from msgspec.structs import replace

from game.battle.engine.view import view
from game.battle.model.commands import Command
from game.battle.model.dice import parse_dice
from game.battle.model.events import TerrainChanged
from game.battle.model.figure import Figure, Position, Status
from game.battle.model.fog import Fog, FogRules, Veil, pack_cells
from game.battle.model.sketch import Stroke, in_dots
from game.battle.model.state import MapName, Ruling, State
from game.battle.protocols.rule_set import RuleSet
from game.board.terrain import Cover, Ground
from game.grid.cells import Cell
from game.grid.grid import Grid
from game.rules import commands as do
from game.rules.combat.boosts import Declare
from game.rules.combat.breaking_free import BreakFree
from game.rules.combat.flames import HandleFlame, deeds_of
from game.rules.combat.hazards import ClearHazard
from game.rules.combat.overrunning import Overrun
from game.rules.combat.powers import Improvise, UsePower
from game.rules.combat.torch import Burn
from game.rules.combat.wrestling import Aim, LetGo, Wrestle
from game.rules.gm import overrides as gm
from game.rules.gm.asides import Draw, Erase, ThrowDice
from game.rules.gm.awards import Award
from game.rules.gm.between_fights import Length, Rest, StopFighting
from game.rules.gm.changes import ChangeTerrain
from game.rules.gm.grouping import SetGroup
from game.rules.gm.players_side import NameFigure, NameOnSight, SetPlayers
from game.rules.key.computer_gm import Camp, Explore, LeaveDungeon, Proceed, duty
from game.rules.key.marching import March, marching_order
from game.rules.rounds.arrivals import CallIn, waiting
from game.rules.rounds.groups import CallGroup, has_groups
from game.rules.rounds.reordering import GiveTurn, MoveInOrder
from game.rules.setup.other_maps import GoToMap, made_ready
from game.rules.spaces.registry import space_of
from game.rules.visibility.fog_of_war import BrushFog, SetFog
from game.rules.visibility.light import has_darkness
from tests.soak.chance import d20, monsters, tactics
from tests.soak.chance.figures import CONDITIONS, SIDES, random_figure
from tests.soak.chance.key import about_the_key
from tests.soak.chance.maps import Places, random_cell
from tests.soak.chance.setups import GROUPS


class _OwnCommands(Protocol):
    """A module of what is tried under one rule set alone."""

    def before_the_fight(self, rng: Random, state: State, places: Places, /) -> Command: ...

    def by_the_gm(self, rng: Random, state: State, /) -> Command: ...

    def in_a_turn(
        self, rng: Random, rules: RuleSet, state: State, places: Places, /
    ) -> Command: ...


_OWN: dict[str, _OwnCommands] = {"siege": tactics, "d20": d20}


def random_command(rng: Random, rules: RuleSet, state: State, places: Places) -> Command:
    """Mostly something that a player might try, and sometimes nonsense."""
    mover, own = state.acting, _OWN[state.rules]
    if (due := waiting(state)) and rng.random() < 0.03:
        return CallIn((rng.choice([*due, *due, next(iter(state.figures.values()))]).id,))
    if rng.random() < (0.08 if has_darkness(state.terrain) else 0.01):
        return _about_light(rng, state)
    if rng.random() < 0.04:
        return about_the_key(rng, state)
    if rng.random() < 0.02:
        return _aside(rng, state)
    if state.computer_gm and (command := _exploring(rng, state, places)):
        return command
    unmet = [figure.group for figure in state.standing() if figure.is_waiting]
    if mover and unmet and rng.random() < 0.15:
        return CallGroup(rng.choice(unmet))
    if has_groups(state) and rng.random() < 0.1:
        return _about_groups(rng, state)
    if state.outcome:
        return rng.choice([StopFighting(), random_override(rng, state, places)])
    if mover is None:
        is_spent = any(f.used != f.used_for_good for f in state.figures.values())
        if is_spent and not rules.check(state, Rest()) and rng.random() < 0.5:
            return Rest()
        if rng.random() < 0.1:
            return _journey(rng, state)
        if rng.random() < 0.8:
            return own.before_the_fight(rng, state, places)
        surprise = gm.SetSurprise(tuple(rng.sample(SIDES, rng.randint(0, 1))))
        return rng.choice([do.RollInitiative(), surprise, random_override(rng, state, places)])
    if rng.random() < 0.15:
        return random_override(rng, state, places)
    if rng.random() < 0.07:
        return own.by_the_gm(rng, state)
    if rng.random() < 0.35:
        return own.in_a_turn(rng, rules, state, places)
    known = view(state, mover.side)
    if mover.stats.powers and rng.random() < 0.15:
        target = rng.choice(list(known.figures.values()))
        return UsePower(rng.randrange(len(mover.stats.powers)), target.id, target.at)
    if mover.stats.fly and rng.random() < 0.15:
        path = rng.choice([(mover.at,), *rules.safest_paths(known).values()])
        return do.Fly(path, rng.choice([0, 5, 10, 25]))
    roll = rng.random()
    if roll < 0.3 and (paths := rules.safest_paths(known)):
        return do.Move(rng.choice(list(paths.values())))
    if roll < 0.42:
        path = [mover.at]
        for _ in range(rng.randrange(6)):
            path.append(_near(rng, state.terrain.grid, path[-1], places))
        return do.Move(tuple(path[1:]))
    if roll < 0.7 and (enemies := known.enemies_of(mover)):
        target = rng.choice(rng.choice([enemies, rules.engaged_with(known, mover) or enemies]))
        return do.Strike(target.id, rng.choice(rules.attacks_left(known) or [0]))
    if roll < 0.74:
        return do.UseDoor(rng.choice([*space_of(state).doors_beside(mover), rng.randint(-1, 12)]))
    if roll < 0.82:
        return _oddity(rng, state.terrain.grid)
    return do.EndTurn()


def _exploring(rng: Random, state: State, places: Places) -> Command | None:
    """With the computer as GM."""
    if duty(state):
        return Proceed() if rng.random() < 0.5 else None
    if state.round or rng.random() < 0.3:
        return None
    party = tuple(figure.id for figure in marching_order(state))
    door = rng.choice([*state.terrain.doors(), -1])
    return rng.choice(
        [
            *(March(party[: rng.randint(1, 5)], rng.choice(places)) for _ in range(9)),
            *(March(party, door=door, force=force) for force in (False, True)),
            *(Camp(rng.choice(get_args(Length))) for _ in range(2)),
            LeaveDungeon(),
        ]
    )


def _about_light(rng: Random, state: State) -> Command:
    if not has_darkness(state.terrain) or rng.random() < 0.1:
        light = rng.choice(["dark", "dark", "dim", "bright"])
        return ChangeTerrain(TerrainChanged(markers=replace(state.terrain.markers, light=light)))
    figure = rng.choice([rng.choice(list(state.figures.values())), *filter(None, [state.acting])])
    deed = rng.choice([*deeds_of(state, figure), "drop"])
    return HandleFlame(figure.id, deed, by_gm=rng.random() < 0.4)


def _aside(rng: Random, state: State) -> Command:
    grid, secret = state.terrain.grid, rng.random() < 0.4
    cells = (random_cell(rng, grid) for _ in range(rng.randint(0, 5)))
    stroke = Stroke(tuple(in_dots(grid.centre(cell)) for cell in cells), "red", secret)
    dice = parse_dice(rng.choice(["3d6+2", "d100", "7"]))
    return rng.choice([Draw(stroke), Erase((rng.randint(-1, 1),)), ThrowDice(dice, secret)])


def steered_command(
    rng: Random, rules: RuleSet, state: State, places: Places, wanted: Container[object]
) -> Command:
    """One of a wanted type whenever the rules offer it, or a few draws turn it up."""
    drawn = [random_command(rng, rules, state, places)]
    if not any(kind in wanted for kind in rules.commands):
        return drawn[0]
    drawn += [random_override(rng, state, places), _aside(rng, state)]
    drawn += [about_the_key(rng, state) for _ in range(3)]
    if state.computer_gm:
        drawn += filter(None, (_exploring(rng, state, places) for _ in range(8)))
    elif has_groups(state) and any(kind in wanted for kind in (Proceed, March, Camp, LeaveDungeon)):
        start = StopFighting() if state.round else Explore()
        return drawn[0] if rules.check(state, start) else start
    kinds = tactics.offered(rng, rules, view(state, state.acting.side)) if state.acting else []
    fresh = (command for command in chain(drawn, *kinds) if type(command) in wanted)
    return next((command for command in fresh if not rules.check(state, command)), drawn[0])


def _journey(rng: Random, state: State) -> Command:
    """Back, or to a new map with the same ground, since the places to choose from are fixed."""
    if state.elsewhere and rng.random() < 0.5:
        return GoToMap(rng.choice(state.elsewhere).map.file)
    if not state.party:
        return GoToMap("nowhere")
    name = MapName(f"level {len(state.elsewhere) + 2}")
    setup = replace(state, map=name, elsewhere=(), fog=Fog())
    setup = setup.with_figures(
        replace(f, effects=(), conditions=frozenset()) for f in setup.standing()
    )
    return GoToMap(name.file, made_ready(state, setup))


def _about_groups(rng: Random, state: State) -> Command:
    name, keys = rng.choice(GROUPS), tuple(rng.sample(list(state.figures), 2))
    award = Award(rng.randint(-9, 99), rng.randint(-9, 99))
    grouping = SetGroup(keys, rng.choice([name, None]))
    if state.round:
        return rng.choice([CallGroup(name), grouping, award, StopFighting()])
    start = do.RollInitiative(rng.choice([(), (name,)]))
    return rng.choice([start, start, grouping, Rest(rng.choice(get_args(Length)))])


def _near(rng: Random, grid: Grid, at: Position, places: Places) -> Position:
    return grid.moved(at, rng.choice(grid.steps)) if isinstance(at, Cell) else rng.choice(places)


def _oddity(rng: Random, grid: Grid) -> Command:
    if rng.random() < 0.2:
        return rng.choice([do.Surrender(), do.Concede(rng.choice(SIDES)), do.CallOff()])
    if rng.random() < 0.3:
        key, jump = rng.randint(-1, 9), do.Jump((random_cell(rng, grid),))
        wrestle, boost = Wrestle(rng.choice(get_args(Aim)), key), Declare("smite")
        return rng.choice([wrestle, boost, jump, LetGo(), BreakFree(), Burn(key), Overrun(key)])
    paint = TerrainChanged(((random_cell(rng, grid), rng.choice(list(Ground))),))
    strike = do.Strike(rng.randint(-1, 9), rng.randint(-1, 2))
    hold = do.HoldFor(rng.randint(0, 9))
    return rng.choice([do.Flee(), do.RollInitiative(), ChangeTerrain(paint), strike, hold, hold])


def random_override(rng: Random, state: State, places: Places) -> Command:
    """Something that the GM might do at any time."""
    keys, figures = list(state.figures), list(state.figures.values())
    arrivals = [random_figure(rng, 0, rng.choice(SIDES), places) for _ in range(rng.randint(1, 2))]
    newcomers = tuple(gm.Newcomer(new.stats, new.at, new.hidden) for new in arrivals)
    cover = rng.choice([None, *Cover])
    fog = FogRules(rng.choice(["nobody", "party", "acting"]), rng.choice([None, 15]))
    grid = state.terrain.grid
    brushed = np.array([rng.random() < 0.2 for _ in grid.cells()]).reshape(grid.height, -1)
    one, other = rng.sample(figures, 2)
    return rng.choice(
        [
            *(gm.Overrule(_changed(rng, rng.choice(figures), places)) for _ in range(5)),
            gm.Overrule(_changed(rng, state.acting or one, places)),
            gm.OverruleGroup((replace(one, at=other.at), replace(other, at=one.at)), (other.at,)),
            gm.OverruleGroup((_changed(rng, one, places), _changed(rng, other, places))),
            gm.AddFigures(rng.choice([*SIDES, "guards"]), newcomers, rng.random() < 0.2),
            MoveInOrder((state.acting or one).id, rng.choice([*keys, None])),
            MoveInOrder(one.id, rng.choice([*keys, None])),
            GiveTurn(rng.choice([*keys, -1])),
            gm.SetRuling(Ruling(cover, rng.randint(-2, 2), frozenset(rng.sample(keys, 2)))),
            gm.SetDoor(rng.choice([*state.terrain.doors(), -1]), rng.random() < 0.5),
            rng.choice([StopFighting(), Rest(), gm.SetSurprise(("orcs",))]),
            ClearHazard(rng.choice([*(hazard.id for hazard in state.hazards), -1])),
            Improvise(monsters.power(rng), target=one.id),
            SetFog(rng.choice([fog, None])),
            _for_the_table(BrushFog(pack_cells(brushed), rng.choice(list(Veil))), one, other),
        ]
    )


def _for_the_table(brush: BrushFog, one: Figure, other: Figure) -> Command:
    naming = NameFigure(one.id, (None, "", "Shape")[other.id % 3])
    commands = brush, SetPlayers(other.side), naming, NameOnSight(True)
    return commands[(one.id + other.id) % len(commands)]


def _changed(rng: Random, old: Figure, places: Places) -> Figure:
    changes = {
        "at": rng.choice([*places, *[Cell(-1, 0)] * (len(places) // 8)]),
        "hp": rng.choice([rng.randint(-12, 20), -7]),
        "side": rng.choice(SIDES),
        "status": rng.choice(get_args(Status)),
        "height": rng.choice([0, 0, 10]),
        "hidden": not old.hidden,
        "conditions": rng.choice(CONDITIONS[-3:]),
        "stats": old.stats,
    }
    chosen = dict(rng.sample(list(changes.items()), rng.choice([1, 1, 2])))
    if "stats" in chosen:
        chosen["stats"] = random_figure(rng, old.id, rng.choice(SIDES), places).stats
    return replace(old, **chosen)
