"""Flying up and down, jumping off ledges, falling, and the bonus for higher ground."""

from collections.abc import Iterator
from functools import partial, reduce

from msgspec.structs import replace

from game.battle.engine.apply import apply
from game.battle.model import events as ev
from game.battle.model.commands import Refusal
from game.battle.model.dice import Dice
from game.battle.model.figure import Figure, FigureId, Position
from game.battle.model.plans import Modifier
from game.battle.model.powers import Power
from game.battle.model.state import State
from game.battle.protocols.actions import Action
from game.battle.protocols.rule_set import Resolving, happen
from game.grid.cells import CELL_FEET, Feet
from game.rules.combat.movement import feet_of, known_efforts
from game.rules.commands import Fly, Jump
from game.rules.rulebook import Rule
from game.rules.spaces.registry import space_of
from game.rules.traits.magic.feather_fall import FeatherFall
from game.rules.traits.registry import trait_of
from game.rules.traits.trait import Mechanics

HIGHER_GROUND = 1
FEET_A_DIE: Feet = 10
_MOST_DICE = 20


def higher_ground(state: State, attacker: Figure, target: Figure) -> Modifier:
    """For a melee attack."""
    if not (attacker.height or state.terrain.heights):
        return _LEVEL
    space = space_of(state)
    return _HIGHER if space.elevation(attacker) > space.elevation(target) else _LEVEL


_LEVEL, _HIGHER = (Modifier("higher ground", bonus) for bonus in (0, HIGHER_GROUND))


def fall_dice(feet: Feet) -> Dice | None:
    """
    >>> fall_dice(5), str(fall_dice(25))
    (None, '2d6')
    """
    return Dice((6,) * min(_MOST_DICE, feet // FEET_A_DIE)) if feet >= FEET_A_DIE else None


def fall(rules: Mechanics, state: State, key: FigureId) -> Resolving[State]:
    """From its height to the nearest free ground. A fall that hurts leaves it prone."""
    figure, space = state.figures[key], space_of(state)
    landed = replace(figure, height=0)
    if space.room_for(landed, landed.at) or (
        landed.is_standing and space.occupants(landed, landed.at)
    ):
        landed = replace(landed, at=space.room_near(landed) or landed.at)
    feet = max(0, max(figure.height, space.elevation(figure)) - space.elevation(landed))
    if landed.at != figure.at:
        state = yield ev.Shifted(key, landed.at)
    if figure.height or feet:
        state = yield ev.Fell(key, feet)
    has_body = figure.is_living and "incorporeal" not in figure.stats.traits
    if has_body and (dice := fall_dice(feet)):
        feathers = trait_of(landed.stats, FeatherFall)
        if power := feathers and feathers.ready(landed):
            return (yield from happen(ev.PowerUsed(key, power, (key,), None)))
        state = yield from rules.inflict(state, Power("the fall", damage=dice), None, [landed])
        if state.figures[key].is_standing and "prone" not in state.figures[key].conditions:
            state = yield ev.ConditionSet(key, "prone", True)
    return state


def drop_to(state: State, figure: Figure, to: Position) -> Feet:
    """How far it would fall if it went over the edge to this neighbouring place, or else 0."""
    stride = space_of(state).leap(figure, to, False)
    return 0 if figure.can_fly or isinstance(stride, Refusal) else stride.drop


def pushed(rules: Mechanics, state: State, key: FigureId, to: Position) -> Resolving[State]:
    """Moves it one step against its will. If that is off a ledge, it falls."""
    figure = state.figures[key]
    if not drop_to(state, figure, to):
        return (yield from happen(ev.Shifted(key, to)))
    state = yield ev.Shifted(key, to, space_of(state).elevation(figure))
    return (yield from fall(rules, state, key))


def after_a_command(rules: Mechanics, state: State) -> Resolving[State]:
    """Flyers that can no longer fly come down."""
    for key in [f.id for f in state.figures.values() if f.stats.fly and not f.can_fly]:
        if state.figures[key].is_on_mat:
            state = yield from fall(rules, state, key)
    return state


def setting_out(state: State, figure: Figure) -> list[ev.Event]:
    """A swimmer has its swimming speed for a turn that it begins in water."""
    if not figure.stats.swim:
        return []
    afloat = any(state.terrain.ground_at(cell).is_water for cell in space_of(state).cells(figure))
    return [] if afloat == figure.afloat else [ev.AfloatSet(figure.id, afloat)]


def as_it_sets_out(state: State, figure: Figure) -> State:
    return reduce(apply, setting_out(state, figure), state)


def rules_like(move: Rule, rules: Mechanics) -> tuple[Rule, Rule]:
    """`Fly` and `Jump`, which are checked, foreseen and provoke as a rule set's own moves do."""
    jump = partial(_jump, move, rules)
    return (
        move._replace(command=Fly, role="fly", offer=_offer_flight),
        move._replace(command=Jump, role="jump", offer=_offer_jumps, resolve=jump),
    )


def _jump(move: Rule, rules: Mechanics, state: State, command: Jump) -> Resolving[State]:
    key = state.current()[0].id
    state = yield from move.resolve(state, command)
    went_over = state.figures[key].at == command.path[-1]
    return (yield from fall(rules, state, key)) if went_over else state


def _offer_flight(state: State) -> Iterator[Action]:
    (figure, _), space = state.current(), space_of(state)
    if not (space.has_cells and (figure.stats.fly or figure.height)):
        return
    now, ground = space.elevation(figure), space.elevation(replace(figure, height=0))
    if figure.stats.fly:
        label = f"Climb to {now + CELL_FEET} ft"
        yield _flight(state, now + CELL_FEET, label, "Up")
    label = f"Descend to {now - CELL_FEET} ft" if now - CELL_FEET > ground else "Land"
    lower = now - CELL_FEET if now - CELL_FEET > ground else 0
    yield _flight(state, lower, label, "Down")


def _flight(state: State, height: Feet, label: str, way: str) -> Action:
    command = Fly((state.current()[0].at,), height)
    efforts = known_efforts(state, command)
    cost = "" if isinstance(efforts, Refusal) else f"{feet_of(efforts)} ft of movement"
    label += cost and f": {cost}"
    return Action(label, command, cost, f"chevron-{way.lower()}", f"Page{way}", button=way)


def _offer_jumps(state: State) -> Iterator[Action]:
    figure, _ = state.current()
    if not state.terrain.heights:
        return
    drops = {to: drop_to(state, figure, to) for to in state.terrain.grid.neighbours(figure.cell)}
    choices = tuple(
        Action(f"To {to}: {feet} ft, {fall_dice(feet) or 'no'} damage", Jump((to,)))
        for to, feet in drops.items()
        if feet
    )
    if choices:
        yield Action("Jump down…", icon="chevron-down", targeting="list", choices=choices)
