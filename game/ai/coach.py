"""The veteran's opinion of anyone's turn, for hints and for the review."""

from collections.abc import Sequence

from game.ai.outlook import Advice, Outlook
from game.ai.rehearsal import rehearsed
from game.ai.veteran import attacking, casting, guarding, strikes
from game.ai.veteran.ground import Ground
from game.ai.veteran.options import Option
from game.ai.veteran.reasons import after_doing, reason_for, with_its_risk
from game.ai.veteran.stakes import Stakes
from game.ai.veteran.style import VETERAN
from game.ai.veteran.turns import after_loading, best
from game.battle.commands import Command, Refused
from game.battle.figure import Position
from game.battle.places import by_zones, place_name
from game.battle.plans import AttackPlan, MovePlan, PowerPlan
from game.battle.state import State
from game.rules.common.commands import Charge, GetUp, Move, Strike, UseDoor
from game.rules.common.powers import UsePower
from game.rules.d20.actions import TotalDefence
from game.rules.d20.loading import Load
from game.rules.d20.movement import SetGait
from game.rules.siege.dodge import Dodge
from game.rules.siege.pass_through_fire import CoverArea
from game.rules.siege.rushing import SetRush

_JUDGED = (
    Move, UseDoor, Strike, Charge, UsePower, Dodge, TotalDefence, CoverArea, SetGait, SetRush,
    Load,
)  # fmt: skip


def advise(outlook: Outlook) -> Advice:
    """What the veteran would do with the rest of this turn."""
    return best(outlook, VETERAN, outlook.rules.allowance(outlook.view))


def weigh(outlook: Outlook, commands: Sequence[Command]) -> Advice | None:
    """A turn scored as the veteran scores its own.

    None for one that needed the dice to fall as they did, or that it has no measure of.
    """
    advice = _weigh(outlook, commands)
    return advice and with_its_risk(outlook, advice)


def _weigh(outlook: Outlook, commands: Sequence[Command]) -> Advice | None:
    rules, view = outlook.rules, outlook.view
    me, _ = view.current()
    if commands and commands[0] == GetUp() and not rules.check(view, GetUp()):
        rest = _weigh(outlook._replace(view=rehearsed(rules, view, GetUp())), commands[1:])
        return rest and after_doing(GetUp(), "gets up", rest, me)
    if commands and isinstance(load := commands[0], Load) and not rules.check(view, load):
        rest = _weigh(outlook._replace(view=rehearsed(rules, view, load)), commands[1:])
        return rest and after_loading(outlook, load, rest)
    if not all(isinstance(command, _JUDGED) for command in commands) or "prone" in me.conditions:
        return None
    states = [view]
    for command in commands:
        try:
            states.append(rehearsed(rules, states[-1], command))
        except Refused:
            return None
    end = states[-1].figures[me.id].at
    ground = Ground(outlook, Stakes(rules, view), VETERAN, rules.allowance(view), [end])
    if (place := _place(ground, end)) is None:
        return None
    deeds = [_deed(ground, place, *each) for each in zip(states, commands, strict=False)]
    worth, standing = ground.values.item(place), 1.0
    for (value, _), state, command in zip(deeds, states, commands, strict=False):
        worth += value * standing if isinstance(command, Strike) else value
        if isinstance(command, Move) and isinstance(
            move := rules.plan_move(state, command), MovePlan
        ):
            standing *= strikes.survival(ground.stakes, move)
    plan = next((plan for _, plan in deeds if plan), None)
    if isinstance(plan, AttackPlan) and any(each.id == plan.target for each in ground.enemies):
        worth += attacking.relief(ground, plan).item(place)
    told = tuple(command for command in commands if not isinstance(command, SetGait | SetRush))
    return Advice(tuple(commands), reason_for(ground, Option(worth, told, place, plan)), worth)


def _place(ground: Ground, end: Position) -> int | None:
    view, places = ground.stakes.view, ground.survey.places
    if end in places or not by_zones(view):
        return places.index(end)
    zone = place_name(view, end)
    return next((n for n, at in enumerate(places) if place_name(view, at) == zone), None)


def _deed(
    ground: Ground, place: int, state: State, command: Command
) -> tuple[float, AttackPlan | PowerPlan | None]:
    stakes, rules = ground.stakes, ground.stakes.rules
    value = -strikes.provoked_by(stakes, state, command)
    match command:
        case Strike(target, attack):
            plan = rules.plan_attack(state, state.current()[0], state.figures[target], attack)
            if isinstance(plan, AttackPlan) and state.figures[target].is_standing:
                return value + stakes.of_attack(plan), plan
        case Charge(target, attack) if state.figures[target].is_standing:
            if isinstance(run := rules.plan_charge(state, target, attack), tuple):
                return attacking.charge_value(ground, state, run[0], run[1], place), run[1]
        case UsePower():
            if isinstance(power := rules.plan_power(state, command), PowerPlan):
                return value + casting.value_of(ground, state, power), power
        case Dodge() | TotalDefence():
            return guarding.guard_value(ground, command).item(place), None
        case CoverArea():
            # Where the enemy will step is a guess, so any area is given the veteran's own odds.
            return (guarding.trap(ground) or (0,))[0], None
        case UseDoor(door) if door not in state.open_doors:
            return value + guarding.door_value(ground), None
    return value, None
