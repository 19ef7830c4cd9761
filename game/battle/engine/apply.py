"""The only place where a battle's state changes."""

from functools import reduce
from typing import Any, assert_never

from msgspec.structs import replace

from game.battle.engine import afflictions, other_maps
from game.battle.model import events as ev
from game.battle.model.figure import Figure, FigureId
from game.battle.model.fog import Veil
from game.battle.model.numbering import needs_a_number, numbered, with_lowest_number
from game.battle.model.state import Ruling, Side, State


def apply(state: State, event: ev.Event) -> State:
    match event:
        case ev.Stepped():
            return _stepped(state, event)
        case ev.DiceRolled():
            return replace(state, rolls=state.rolls + 1)
        case ev.TurnBegan():
            return replace(state, turn=event.turn, ruling=Ruling())
        case ev.TurnAmended():
            return replace(state, turn=event.turn)
        case ev.AttackSpent():
            return _attack_spent(state, event.attack)
        case ev.Attacked():
            return state if event.struck is None else _wounded(state, event.struck, event.damage)
        case ev.Provoked():
            return _turn(state, provoked=state.current()[1].provoked | {event.enemy})
        case ev.MovementSpent():
            return _turn(state, feet=state.current()[1].feet + event.feet)
        case ev.Bled() | ev.Hurt():
            return _wounded(state, event.figure, event.damage)
        case ev.StatusChanged():
            return _figure(state, event.figure, status=event.status)
        case ev.Revealed():
            return _made_known(state, replace(state.figures[event.figure], hidden=False))
        case ev.Vanished():
            return _figure(state, event.figure, hidden=True)
        case ev.Sighted():
            return _made_known(state, replace(state.figures[event.figure], unseen=False))
        case ev.DoorMoved():
            return _door_moved(state, event)
        case ev.DoorFound():
            return _door_moved(state, ev.DoorMoved(event.door, event.door in state.open_doors))
        case ev.NoteVisited():
            known = state.discoveries.with_visit(event.cell, event.looted)
            return replace(state, discoveries=known)
        case ev.TrapChanged():
            return replace(state, discoveries=state.discoveries.with_trap(event.cell, event.change))
        case ev.PictureShown():
            return replace(state, picture=event.picture)
        case ev.Sketched():
            erased = set(event.erased)
            kept = (each for place, each in enumerate(state.sketch) if place not in erased)
            return replace(state, sketch=(*kept, *event.drawn))
        case ev.DiceThrown(secret=True):
            return replace(state, secret_throws=event.throw.number)
        case ev.DiceThrown():
            return replace(state, last_throw=event.throw)
        case ev.TerrainChanged():
            return _terrain_changed(state, event)
        case ev.MapEntered():
            return other_maps.entered(state, event)
        case ev.OrderSet() | ev.CountMoved():
            return replace(state, order=event.order)
        case ev.RoundBegan():
            return replace(state, round=event.round)
        case ev.BattleEnded():
            return replace(state, outcome=event.outcome, turn=None)
        case ev.InitiativeRolled():
            own = event.figure is not None
            return state if own else _side(state, event.side, initiative=event.roll)
        case ev.Scored():
            score = state.sides[state.side_index(event.side)].score
            return _side(state, event.side, score=score + 1)
        case ev.ArrivalSet():
            return _figure(state, event.figure, arrives=event.arrives)
        case ev.Arrived():
            return _arrived(state, event)
        case ev.GroupJoined():
            return _figures(state, event.figures, alert=True)
        case ev.GroupSet():
            return _figures(state, event.figures, group=event.group, alert=event.alert)
        case ev.GroupsAwaited():
            return replace(state, awaits_groups=True)
        case ev.ComputerGmSet():
            return replace(state, computer_gm=event.gm)
        case ev.Marched():
            return state.with_figures(replace(state.figures[k], at=at) for k, at in event.places)
        case ev.TimePassed():
            return replace(state, minutes=state.minutes + event.minutes)
        case ev.Awarded():
            state = replace(state, overcome=state.overcome.union(event.figures))
            experience, gold = state.experience + event.experience, state.gold + event.gold
            return replace(state, experience=experience, gold=gold)
        case ev.Overruled() if needs_a_number(state.figures[event.figure.id], event.figure):
            return _made_known(state, afflictions.consistent(event.figure))
        case ev.Overruled():
            return state.with_figures([afflictions.consistent(event.figure)])
        case ev.FiguresJoined():
            return reduce(_made_known, event.figures, state)
        case ev.SidesSet():
            return replace(state, sides=event.sides)
        case ev.RulingSet():
            return replace(state, ruling=event.ruling)
        case ev.FightStopped():
            state = state.with_figures(map(afflictions.at_ease, state.figures.values()))
            sides = (Side(side.name) for side in state.sides)
            is_settled = state.computer_gm.won if state.computer_gm else state.outcome
            return replace(
                state,
                sides=tuple(sides),
                round=0,
                order=(),
                turn=None,
                ruling=Ruling(),
                outcome=None,
                objective=None if is_settled else state.objective,
                engagements=frozenset(),
                hazards=(),
                awaits_groups=False,
            )
        case ev.FlameChanged():
            state = replace(state, dropped=event.dropped)
            return state if event.figure is None else _figure(state, event.figure, flame=event.held)
        case ev.LostInTheDark():
            return state.with_figures(
                replace(state.figures[key], lost_to=sides) for key, sides in event.figures
            )
        case ev.FogSet():
            return _fog_set(state, event)
        case ev.PlayersSet():
            return _players_set(state, event)
        case ev.NamesSet():
            return replace(state, identified=event.identified, names_on_sight=event.on_sight)
        case ev.Veiled():
            return replace(
                state, fog=state.fog.with_veil(state.terrain.grid, event.cells, event.veil)
            )
        case ev.Fell():
            return _figure(state, event.figure, height=0)
        case ev.AfloatSet():
            return _figure(state, event.figure, afloat=event.afloat)
        case ev.Shifted(height=int(height)):
            return _figure(state, event.figure, at=event.to, height=height)
        case ev.Shifted():
            return _figure(state, event.figure, at=event.to)
        case ev.ActionSpent():
            return _acted(state, actions=(*state.current()[1].actions, event.action))
        case ev.MovementGivenUp():
            return _turn(state, movement_given_up=True)
        case ev.RushSet():
            return _turn(state, rush=event.rush)
        case ev.GaitSet():
            return _turn(state, gait=event.gait)
        case ev.PoiseSet():
            return _figure(state, event.figure, poise=event.poise)
        case ev.ConditionSet():
            figure = state.figures[event.figure]
            return state.with_figures(
                [afflictions.with_condition(figure, event.condition, event.on)]
            )
        case ev.EffectSet():
            return state.with_figures(
                [afflictions.with_effect(state.figures[event.figure], event.effect)]
            )
        case ev.EffectEnded():
            return state.with_figures(
                [afflictions.without(state.figures[event.figure], {event.name})]
            )
        case ev.RoundCounted():
            return state.with_figures(
                afflictions.a_round_on(f, event.clock) for f in state.figures.values()
            )
        case ev.Stabilised():
            return _figure(state, event.figure, stable=True)
        case ev.PowerUsed(figure=int(user)):
            return _figure(state, user, used=(*state.figures[user].used, event.power.name))
        case ev.HazardLaid():
            return replace(state, hazards=(*state.hazards, event.hazard))
        case ev.HazardCleared():
            return _hazard_cleared(state, event)
        case ev.DelayedSet():
            return replace(state, delayed=event.delayed)
        case ev.Healed():
            return _figure(
                state, event.figure, hp=state.figures[event.figure].hp + event.hp, stable=True
            )
        case ev.WatchSet():
            return _figure(state, event.figure, watch=event.watch)
        case ev.ShotTaken():
            return _figure(state, event.figure, watch=None, shot_in_round=state.round)
        case ev.Targeted():
            return _figure(state, event.figure, last_target=event.target)
        case ev.Rested():
            spent, figures = dict(event.spent), state.figures.values()
            return state.with_figures(replace(f, used=spent.get(f.id, ())) for f in figures)
        case ev.HouseRulesSet():
            return replace(state, house=event.house)
        case ev.EngagementsSet():
            return replace(state, engagements=event.engagements)
        case ev.Tallied():
            tallies = state.figures[event.figure].tallies | {event.name: event.count}
            return _figure(state, event.figure, tallies=tallies)
        case (
            ev.TieBroken()
            | ev.TraitUsed()
            | ev.Searched()
            | ev.TurnLost()
            | ev.Checked()
            | ev.PowerUsed()
            | ev.Unaffected()
            | ev.ShotHeld()
        ):
            return state
        case _:
            assert_never(event)


def _figure(state: State, figure: FigureId, **changes: Any) -> State:
    changed = replace(state.figures[figure], **changes)
    return replace(state, figures=state.figures | {figure: changed})


def _figures(state: State, keys: tuple[FigureId, ...], **changes: Any) -> State:
    return state.with_figures(replace(state.figures[key], **changes) for key in keys)


def _side(state: State, name: str, **changes: Any) -> State:
    sides = (replace(side, **changes) if side.name == name else side for side in state.sides)
    return replace(state, sides=tuple(sides))


def _arrived(state: State, event: ev.Arrived) -> State:
    figure = state.figures[event.figure]
    unseen = state.fog.rules is not None and figure.side != state.party
    figure = replace(figure, at=event.at, status="standing", arrives=None, unseen=unseen)
    return _made_known(state, numbered([figure], state.figures.values())[0])


def _hazard_cleared(state: State, event: ev.HazardCleared) -> State:
    left = (
        replace(h, cells=h.cells - (event.burnt or h.cells)) if h.id == event.hazard else h
        for h in state.hazards
    )
    return replace(state, hazards=tuple(hazard for hazard in left if hazard.cells))


def _made_known(state: State, figure: Figure) -> State:
    if figure.is_unknown or figure.status == "removed":
        return state.with_figures([figure])
    return state.with_figures(with_lowest_number(state.figures, figure))


def _fog_set(state: State, event: ev.FogSet) -> State:
    """Fog that falls for the first time has enemies numbered afresh, as they are seen."""
    if event.rules is not None and not state.fog.veils:
        state = _with_strangers_unseen(state)
    elif event.rules is None:
        for key in [key for key, figure in state.figures.items() if figure.unseen]:
            state = _made_known(state, replace(state.figures[key], unseen=False))
    return replace(state, fog=replace(state.fog, rules=event.rules))


def _players_set(state: State, event: ev.PlayersSet) -> State:
    veils = state.fog.veils.replace(bytes([Veil.EXPLORED]), bytes([Veil.UNEXPLORED]))
    state = replace(state, players=event.side, fog=replace(state.fog, veils=veils))
    return _with_strangers_unseen(state) if state.fog.rules else state


def _with_strangers_unseen(state: State) -> State:
    figures = state.figures.values()
    return state.with_figures(replace(f, unseen=f.side != state.party) for f in figures)


def _turn(state: State, **changes: Any) -> State:
    return replace(state, turn=replace(state.current()[1], **changes))


def _wounded(state: State, figure: FigureId, damage: int) -> State:
    return _figure(state, figure, hp=state.figures[figure].hp - damage, stable=False)


def _stepped(state: State, step: ev.Stepped) -> State:
    if turn := state.turn:
        feet = turn.feet + step.feet
        turn = replace(turn, feet=feet, odd_diagonal=step.odd_diagonal, stepped=True)
    moved = replace(state.figures[step.figure], at=step.to)
    if step.height is not None:
        moved = replace(moved, height=step.height)
    return replace(state, turn=turn, figures=state.figures | {moved.id: moved})


def _attack_spent(state: State, attack: int) -> State:
    state = replace(state, ruling=Ruling(waived=state.ruling.waived))
    return _acted(state, attacks=(*state.current()[1].attacks, attack))


def _acted(state: State, **changes: Any) -> State:
    _, turn = state.current()
    before = turn.feet_before_action if turn.has_acted else turn.feet
    return _turn(state, feet_before_action=before, **changes)


def _door_moved(state: State, moved: ev.DoorMoved) -> State:
    barriers = list(state.terrain.barriers)
    if barriers[moved.door].secret:  # Once it has been seen to move, it is no secret.
        barriers[moved.door] = replace(barriers[moved.door], secret=False)
        state = replace(state, terrain=replace(state.terrain, barriers=tuple(barriers)))
    others = state.open_doors - {moved.door}
    return replace(state, open_doors=others | {moved.door} if moved.open else others)


def _terrain_changed(state: State, change: ev.TerrainChanged) -> State:
    terrain = state.terrain.with_ground(dict(change.ground))
    if change.heights:
        terrain = terrain.with_heights(dict(change.heights))
    if change.markers is not None:
        terrain = replace(terrain, markers=change.markers)
        state = replace(state, discoveries=state.discoveries.among(change.markers))
    if change.areas is not None:
        terrain = replace(terrain, areas=change.areas)
    if change.barriers is None:
        return replace(state, terrain=terrain)
    terrain = replace(terrain, barriers=change.barriers)
    return replace(state, terrain=terrain, open_doors=terrain.doors_open_at_start())
