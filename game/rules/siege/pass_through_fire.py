"""Pass-through fire: a shooter covers an area, and has a free shot at whoever moves through it."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.battle.model.commands import Refusal
from game.battle.model.events import MovementGivenUp, Revealed, ShotHeld, ShotTaken, WatchSet
from game.battle.model.figure import CoveredArea, Figure, FigureId, Position
from game.battle.model.plans import AttackPlan
from game.battle.model.questions import Choice
from game.battle.model.state import State
from game.battle.model.stats import StatBlock
from game.battle.protocols.actions import Action
from game.battle.protocols.rule_set import Resolving, happen
from game.battle.protocols.space import Step
from game.grid.cells import Cell
from game.rules.combat.engagement import engaged_with
from game.rules.commands import CoverArea
from game.rules.rulebook import switched_off
from game.rules.siege.attack import roll_attack
from game.rules.siege.attack_plan import plan_attack
from game.rules.siege.shooting import band_ends
from game.rules.siege.turn import movement_begun
from game.rules.spaces.registry import space_of

PASS_THROUGH = "pass-through shot"


def plan_watch(state: State, command: CoverArea) -> CoveredArea | Refusal:
    if not state.house.pass_through_fire:
        return switched_off("Pass-through fire")
    shooter = _shooter(state, command)
    if shooter is None or not shooter.can_act:
        return Refusal("no figure", "Choose who is to cover the area.")
    attacks, space = shooter.stats.attacks, space_of(state)
    if not 0 <= command.attack < len(attacks) or not attacks[command.attack].is_ranged:
        return Refusal("no attack", f"{shooter.name} needs a ranged weapon to cover an area.")
    if engaged_with(state, shooter):
        return Refusal("engaged", f"{shooter.name} is engaged.")
    usual = space.neighbourhood(command.centre)
    cells = frozenset(command.cells) or usual
    if not usual or not all(cell in state.terrain.grid for cell in cells):
        return Refusal("off the map", "That area is off the map.")
    enemies = state.enemies_of(shooter)
    inside = frozenset(e.id for e in enemies if not cells.isdisjoint(space.cells(e)))
    watch = CoveredArea(command.centre, cells, command.attack, inside, ambush=not state.round)
    if not shootable(state, replace(shooter, watch=watch)):
        bands = "long" if watch.ambush else "medium"
        return Refusal("no shot", f"{shooter.name} sees none of that area within {bands} range.")
    return watch


def _shooter(state: State, command: CoverArea) -> Figure | None:
    if state.round:
        acting = state.acting
        return acting if acting and command.figure in (None, acting.id) else None
    return None if command.figure is None else state.figures.get(command.figure)


def shootable(state: State, shooter: Figure) -> list[Position]:
    """The places in its area at which it could shoot a man-sized figure."""
    assert shooter.watch is not None
    mark = Figure(-1, StatBlock("mark", 1, 10), f"not {shooter.side}", shooter.at, 1)
    places = space_of(state).overlapping(mark, shooter.watch.cells)
    return [at for at in places if _shot(state, shooter, replace(mark, at=at))]


def offer(state: State) -> Iterator[Action]:
    """Whatever area is picked, a shooter can hit the ground at its own feet."""
    shooter, _ = state.current()
    if state.house.pass_through_fire:
        attack = next((n for n, each in enumerate(shooter.stats.attacks) if each.is_ranged), 0)
        refusal = check_cover(state, CoverArea(shooter.at, attack))
        yield Action(
            "Cover an area…", None, "All its movement", "target", "W", "area", refusal=refusal
        )


def check_cover(state: State, command: CoverArea) -> Refusal | None:
    if isinstance(watch := plan_watch(state, command), Refusal):
        return watch
    return movement_begun(state, "Covering an area") if state.turn else None


def cover_area(state: State, command: CoverArea) -> Resolving[State]:
    watch, shooter = plan_watch(state, command), _shooter(state, command)
    assert isinstance(watch, CoveredArea) and shooter is not None
    if state.turn:
        yield MovementGivenUp()
    return (yield from happen(WatchSet(shooter.id, watch, "set")))


def _shot(state: State, shooter: Figure, mover: Figure) -> AttackPlan | None:
    watch = shooter.watch
    assert watch is not None
    plan = plan_attack(state, shooter, mover, watch.attack, PASS_THROUGH)
    if isinstance(plan, Refusal) or plan.attack.range is None:
        return None
    medium = band_ends(state.house, plan.attack.range)[:2]
    near = space_of(state).range_band(shooter, mover, medium) is not None
    return plan if near or watch.ambush else None


def watchers(state: State, mover: Figure) -> list[Figure]:
    if mover.hidden:
        return []
    enemies = (e for e in state.enemies_of(mover) if e.watch and not has_shot(state, e))
    return [e for e in enemies if e.can_act and e.id not in state.ruling.waived]


def has_shot(state: State, shooter: Figure) -> bool:
    """This round, which has room for only one such shot."""
    return shooter.shot_in_round == state.round > 0


def shot_at(state: State, shooter: Figure, mover: Figure) -> AttackPlan | None:
    """The shot that the mover's step to where it stands offers, if any."""
    watch = shooter.watch
    if (
        not watch
        or mover.id in watch.inside
        or watch.cells.isdisjoint(space_of(state).cells(mover))
    ):
        return None
    return None if engaged_with(state, shooter) else _shot(state, shooter, mover)


def shots_at(state: State, mover: Figure) -> list[AttackPlan]:
    return [plan for shooter in watchers(state, mover) if (plan := shot_at(state, shooter, mover))]


def lapses(state: State) -> Iterator[WatchSet]:
    """Ends the cover of those who are engaged or down, and notes who has left an area."""
    for shooter in state.figures.values():
        if (watch := shooter.watch) is None:
            continue
        cells = space_of(state).cells
        # A view may lack some of them.
        known = (state.figures[key] for key in watch.inside if key in state.figures)
        inside = watch.inside - {f.id for f in known if watch.cells.isdisjoint(cells(f))}
        armed = any(a.is_ranged for a in shooter.stats.attacks[watch.attack : watch.attack + 1])
        if not (shooter.can_act and armed):
            yield WatchSet(shooter.id, None)
        elif engaged_with(state, shooter):
            yield WatchSet(shooter.id, None, "engaged")
        elif inside != watch.inside:
            yield WatchSet(shooter.id, replace(watch, inside=inside))


def offer_shots(state: State, moved: FigureId) -> Resolving[tuple[State, bool]]:
    """After a step. Also says whether anyone shot."""
    for lapse in list(lapses(state)):
        state = yield lapse
    fired = False
    for shooter in watchers(state, state.figures[moved]):
        mover, shooter = state.figures[moved], state.figures[shooter.id]
        plan = shot_at(state, shooter, mover) if mover.is_standing and shooter.can_act else None
        if plan is None:
            continue
        prompt = f"{mover.name} moves through the ground that {shooter.name} covers"
        odds = "" if plan.attack.called else f": {plan.chance('hit'):.0%} to hit"
        options = (f"shoot{odds}", "hold the shot")
        if (yield Choice("pass-through", shooter.side, prompt, options, shooter.id)).option:
            state = yield ShotHeld(shooter.id)
            continue
        if shooter.hidden:
            yield Revealed(shooter.id)
        state = yield ShotTaken(shooter.id)
        state, fired = (yield from roll_attack(state, plan)), True
    return state, fired


def threatened(state: State, shooter: Figure, mover: Figure) -> list[Position]:
    """Where a step would offer this shooter a shot, for choosing a path."""
    assert shooter.watch is not None
    places = space_of(state).overlapping(mover, shooter.watch.cells)
    return [
        at for at in places if at != mover.at and shot_at(state, shooter, replace(mover, at=at))
    ]


def ways_back_in(state: State, shooter: Figure, mover: Figure) -> list[Step]:
    """The steps that would offer a shot at one who began inside the area, and has left it."""
    watch = shooter.watch
    if watch is None or mover.id not in watch.inside:
        return []
    inside = set(space_of(state).overlapping(mover, watch.cells))
    shooter = replace(shooter, watch=replace(watch, inside=frozenset()))
    shot = (
        at
        for at in inside
        if isinstance(at, Cell) and shot_at(state, shooter, replace(mover, at=at))
    )
    return [
        (near, at)
        for at in shot
        for near in state.terrain.grid.neighbours(at)
        if near not in inside
    ]
