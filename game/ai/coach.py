"""The veteran's opinion of anyone's turn, for hints and for the review."""

from collections.abc import Sequence

from game.ai.computer_view import Advice, ComputerView, action_giving, allowed
from game.ai.rehearsal import rehearsed
from game.ai.veteran import attacking, casting, guarding, strikes
from game.ai.veteran.figure_values import FigureValues
from game.ai.veteran.position_scores import Option, PositionScores
from game.ai.veteran.reasons import after_doing, reason_for, with_its_risk
from game.ai.veteran.style import VETERAN
from game.ai.veteran.turns import after_loading, best
from game.battle.model.commands import Command, Refused
from game.battle.model.figure import Position
from game.battle.model.plans import AttackPlan, MovePlan, PowerPlan
from game.battle.model.state import State
from game.rules.combat.powers import UsePower
from game.rules.commands import Charge, CoverArea, GetUp, Move, Strike, UseDoor
from game.rules.spaces.words import place_name

_PLAIN = Move, UseDoor, Strike, UsePower
_JUDGED = (
    "charge", "cover", "parry", "guard", "gait", "rush", "load", "manoeuvre", "boost", "ready",
)  # fmt: skip


def advise(ai_view: ComputerView) -> Advice:
    """What the veteran would do with the rest of this turn."""
    return best(ai_view, VETERAN, ai_view.rules.allowance(ai_view.view))


def weigh(ai_view: ComputerView, commands: Sequence[Command]) -> Advice | None:
    """A turn scored as the veteran scores its own.

    None for one that needed the dice to fall as they did, or that it has no measure of.
    """
    advice = _weigh(ai_view, commands)
    return advice and with_its_risk(ai_view, advice)


def _weigh(ai_view: ComputerView, commands: Sequence[Command]) -> Advice | None:
    rules, view = ai_view.rules, ai_view.view
    me, _ = view.current()
    if commands and commands[0] == GetUp() and not rules.check(view, GetUp()):
        rest = _weigh(ai_view._replace(view=rehearsed(rules, view, GetUp())), commands[1:])
        return rest and after_doing(GetUp(), "gets up", rest, me)
    for load in allowed(rules, view, "load"):
        if commands and commands[0] == load.command:
            rest = _weigh(ai_view._replace(view=rehearsed(rules, view, commands[0])), commands[1:])
            return rest and after_loading(ai_view, load, rest)
    judged = (isinstance(each, _PLAIN) or rules.role_of(each) in _JUDGED for each in commands)
    if not all(judged) or not me.can("walk"):
        return None
    held = (action_giving(rules, view, c) for c in commands if rules.role_of(c) == "ready")
    if any(action is None or action.name != "reach" for action in held):
        return None
    states = [view]
    for command in commands:
        try:
            states.append(rehearsed(rules, states[-1], command))
        except Refused:
            return None
    end = states[-1].figures[me.id].at
    values = FigureValues(rules, view)
    scores = PositionScores(ai_view, values, VETERAN, rules.allowance(view), [end])
    if (place := _place(scores, end)) is None:
        return None
    deeds = [_deed(scores, place, *each) for each in zip(states, commands, strict=False)]
    worth, standing = scores.by_place.item(place), 1.0
    for (value, _), state, command in zip(deeds, states, commands, strict=False):
        worth += value * standing if isinstance(command, Strike) else value
        if isinstance(command, Move) and isinstance(
            move := rules.plan_move(state, command), MovePlan
        ):
            standing *= strikes.survival(scores.values, move)
    plan = next((plan for _, plan in deeds if plan), None)
    if isinstance(plan, AttackPlan) and any(each.id == plan.target for each in scores.enemies):
        worth += attacking.danger_removed(scores, plan).item(place)
    told = tuple(command for command in commands if rules.role_of(command) not in ("gait", "rush"))
    return Advice(tuple(commands), reason_for(scores, Option(worth, told, place, plan)), worth)


def _place(scores: PositionScores, end: Position) -> int | None:
    view, places = scores.view, scores.survey.places
    if end in places:
        return places.index(end)
    zone = place_name(view, end)
    return next((n for n, at in enumerate(places) if place_name(view, at) == zone), None)


def _deed(
    scores: PositionScores, place: int, state: State, command: Command
) -> tuple[float, AttackPlan | PowerPlan | None]:
    values, rules = scores.values, scores.rules
    value = -strikes.provoked_by(values, state, command)
    match command:
        case Strike(target, attack):
            plan = rules.plan_attack(state, state.current()[0], state.figures[target], attack)
            if isinstance(plan, AttackPlan) and state.figures[target].is_standing:
                value += strikes.consequences_value(values, state, command)
                value += 0 if state.current()[1].attacks else values.eagerness
                return value + values.of_attack(plan), plan
        case Charge(target, attack) if state.figures[target].is_standing:
            if isinstance(run := rules.plan_charge(state, target, attack), tuple):
                return attacking.charge_value(scores, state, run[0], run[1], place), run[1]
        case UsePower():
            if isinstance(power := rules.plan_power(state, command), PowerPlan):
                return value + casting.value_of(scores, state, power), power
        case _ if rules.role_of(command) == "manoeuvre":
            return value + strikes.consequences_value(values, state, command), None
        case _ if rules.role_of(command) in ("parry", "guard"):
            return guarding.guard_value(scores, command).item(place), None
        case _ if rules.role_of(command) == "ready":
            return guarding.ready_value(scores).item(place), None
        case CoverArea():
            # Where the enemy will step is a guess, so any area is given the veteran's own odds.
            return (guarding.trap(scores) or (0,))[0], None
        case UseDoor(door) if door not in state.open_doors:
            return value + guarding.door_value(scores), None
    return value, None
