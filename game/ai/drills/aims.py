"""What a drill's aims measure in a decision, and how each says so."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from game.ai.drills.decision import Casting, Decision
from game.ai.drills.drill import Aim, AimKind
from game.ai.drills.replies import Reply, approach, best_area, half_move, safest_run, shot
from game.battle.model.conditions import FORBIDDING
from game.battle.model.figure import Figure
from game.battle.model.plans import AttackPlan
from game.rules.combat.power_odds import prospects
from game.rules.combat.powers import UsePower
from game.rules.commands import Charge
from game.rules.rounds.objectives import value_on_the_ground
from game.rules.visibility.light import BRIGHT, DIM, levels_of
from game.util.words import indefinite
from game.warbands.unit_value import value_text


@dataclass(frozen=True)
class Reading:
    score: float
    """More is better."""
    words: str
    """What the decision did."""
    instead: str = ""
    """The same, as advice to someone who did worse."""
    replies: tuple[Reply, ...] = ()
    """What the enemy will do about it."""


def _listed(names: Iterable[str], last_by: str = "and") -> str:
    *others, last = names
    return f"{', '.join(others)} {last_by} {last}" if others else last


def _odds(plan: AttackPlan) -> str:
    """With the modifiers that a player can do something about."""
    reasons = [
        f"{modifier.rule} {modifier.value:+d}{' AC' * (modifier.to == 'ac')}"
        for modifier in plan.modifiers
        if modifier.to != "damage"
    ]
    return f"{plan.chance('hit'):.0%}" + (f" ({', '.join(reasons)})" if reasons else "")


def _no_attack(decision: Decision) -> Reading:
    half = decision.rules.allowance(decision.start).with_attack or 0
    if decision.feet > half:
        return Reading(-1, f"You moved {decision.feet} ft. Past {half} ft, no attack is left.")
    return Reading(-1, "You made no attack.")


def _attack(decision: Decision, aim: Aim) -> Reading:
    if (blow := decision.blow) is None:
        return _no_attack(decision)
    target, odds = decision.name(blow.plan.target), blow.plan.chance("hit")
    if aim.targets and target not in aim.targets:
        return Reading(0, f"You attacked {target}, not {' or '.join(aim.targets)}.")
    return Reading(
        1,
        f"You attacked {target} from {blow.at}: {odds:.0%} to hit.",
        f"{target} can be attacked from {blow.at}.",
    )


def _best_odds(decision: Decision, aim: Aim) -> Reading:
    if (blow := decision.blow) is None:
        return _no_attack(decision)
    target, odds = decision.name(blow.plan.target), _odds(blow.plan)
    return Reading(
        blow.plan.chance("hit"),
        f"Your chance to hit {target} was {odds}.",
        f"Against {target} from {blow.at} it is {odds}.",
    )


def _flank(decision: Decision, aim: Aim) -> Reading:
    if (blow := decision.blow) is None:
        return _no_attack(decision)
    odds = f"{_odds(blow.plan)} to hit"
    if all(modifier.rule != "flanking" for modifier in blow.plan.modifiers):
        return Reading(0, f"No friend is straight across from {blow.at}: {odds}.")
    return Reading(1, f"You flanked from {blow.at}: {odds}.", f"From {blow.at} it is {odds}.")


def _no_stray(decision: Decision, aim: Aim) -> Reading:
    if (blow := decision.blow) is None:
        return Reading(0, "No shot, so no friend was at risk.")
    target, stray = decision.name(blow.plan.target), blow.plan.chance("stray")
    if not stray:
        return Reading(0, "No friend could be struck.", f"A shot at {target} risks no one.")
    friends = _listed(map(decision.name, blow.plan.bystanders), "or")
    return Reading(-stray, f"The shot at {target} had a {stray:.0%} chance to strike {friends}.")


def _no_free_attack(decision: Decision, aim: Aim) -> Reading:
    blows, engaged = decision.free_attacks, decision.start.current()[1].engaged_at_start
    if not blows:
        steps = [str(at) for move in decision.moves for at in move.path]
        way = f"Going by {', '.join(steps)}" if len(steps) > 1 else f"A step to {''.join(steps)}"
        return Reading(0, "No one had a free attack.", f"{way} gives none." * bool(steps))
    names = _listed(decision.name(blow.plan.attacker) for blow in blows)
    odds = _listed(f"{blow.plan.chance('hit'):.0%}" for blow in blows)
    safe = decision.rules.safe_feet
    if not next(move for move in decision.moves if move.free_attacks).path:
        deed = "Casting" if decision.casting else "Shooting" if decision.blow else "Acting"
        cause = f"{deed} at {blows[0].at}"
    elif decision.feet > safe and any(blow.plan.attacker in engaged for blow in blows):
        cause = f"{decision.feet} ft is more than the safe {safe}, and"
    else:
        cause = f"Moving on from {blows[0].at}"
    given = indefinite(blows[0].plan.free) + " each" * (len(blows) > 1)
    return Reading(-len(blows), f"{cause} gave {names} {given}: {odds} to be hit.")


def _draw(decision: Decision, aim: Aim) -> Reading:
    drawn = {decision.name(blow.plan.attacker): blow for blow in decision.free_attacks}
    if waiting := [name for name in aim.targets if name not in drawn]:
        return Reading(
            -len(waiting), f"{_listed(waiting)} can still make an attack of opportunity."
        )
    blow = drawn[aim.targets[0]]
    words = f"{_listed(aim.targets)} spent it on you, at {blow.plan.chance('hit'):.0%} to hit."
    return Reading(0, words, f"Moving on from {blow.at} draws it.")


def _break_away(decision: Decision, aim: Aim) -> Reading:
    at, enemies = decision.hero.at, decision.rules.engaged_with(decision.end, decision.hero)
    if not enemies:
        return Reading(0, f"No one is beside you at {at}.", f"{at} is clear of them all.")
    names = _listed(enemy.name for enemy in enemies)
    return Reading(-len(enemies), f"At {at} you are engaged with {names}.")


def _shelter(decision: Decision, aim: Aim) -> Reading:
    at, enemies = decision.hero.at, decision.end.enemies_of(decision.hero)
    shots = tuple(filter(None, (shot(decision.end, enemy, decision.hero) for enemy in enemies)))
    plans = [reply.attack for reply in shots if reply.attack]
    if not plans:
        return Reading(1, f"No one has a shot at {at}.", f"No one has a shot at {at}.")
    each = _listed(
        f"{plan.chance('hit'):.0%} for {decision.name(plan.attacker)} ({plan.cover.label})"
        for plan in plans
    )
    return Reading(
        math.prod(1 - plan.chance("hit") for plan in plans),
        f"The chance to hit you at {at} is {each}.",
        f"At {at} it is {_listed(format(plan.chance('hit'), '.0%') for plan in plans)}.",
        shots,
    )


def _out_of_reach(decision: Decision, aim: Aim) -> Reading:
    at, enemies = decision.hero.at, decision.end.enemies_of(decision.hero)
    ways = list(filter(None, (approach(decision.end, enemy, decision.hero) for enemy in enemies)))
    if not ways:
        return Reading(0, f"No one has a way to {at}.", f"No one has a way to {at}.")
    nearest = min(ways, key=lambda way: (way.attack is None, way.move.feet if way.move else 0))
    name, feet = nearest.enemy.name, nearest.move.feet if nearest.move else 0
    if nearest.attack is None:
        half = half_move(decision.end, nearest.enemy)
        words = (
            f"To reach you at {at}, {name} needs {feet} ft, but may move only {half} and attack."
        )
        return Reading(0, words, f"To reach you at {at} it needs {feet} ft: too far to attack.")
    how = "charges" if isinstance(nearest.commands[0], Charge) else "reaches"
    odds = nearest.attack.chance("hit")
    attacks = tuple(way for way in ways if way.attack)
    words = f"{name} {how} you at {at} in {feet} ft, and attacks: {odds:.0%} to be hit."
    return Reading(-len(attacks), words, replies=attacks)


def _watch(decision: Decision, aim: Aim) -> Reading:
    enemies, watch = decision.end.enemies_of(decision.hero), decision.hero.watch
    runs = tuple(filter(None, (safest_run(decision.end, enemy, aim.cells) for enemy in enemies)))
    if watch is None:
        return Reading(-1, "You covered no area, so there is no free shot.", replies=runs)
    for run in runs:
        if run.attack is None and run.move:
            name, way = run.enemy.name, ", ".join(map(str, run.move.path))
            inside = f"{name} was already inside your area, so it walks out with no shot."
            words = inside if run.enemy.id in watch.inside else f"{name} slips past by {way}."
            return Reading(0, words, replies=runs)
    shots = [f"{run.attack.chance('hit'):.0%} to hit" for run in runs if run.attack]
    return Reading(
        1,
        ": ".join([f"Every way in crosses your area round {watch.centre}", *shots]) + ".",
        f"An area round {watch.centre} catches every way in.",
        runs,
    )


def _caught(casting: Casting, *, friends: bool) -> list[Figure]:
    plan, state = casting.plan, casting.before
    touched = (state.figures[key] for key in plan.targets if key not in plan.immune)
    side = state.current()[0].side
    return [each for each in touched if each.is_standing and (each.side == side) == friends]


def _catch(decision: Decision, aim: Aim) -> Reading:
    if (casting := decision.casting) is None:
        return Reading(-1, "You cast no spell.")
    name, count = casting.plan.power.name, len(_caught(casting, friends=False))
    use = next(command for _, command in decision.deeds if isinstance(command, UsePower))
    how = f"From {casting.before.current()[0].at}, {name} at {use.aim}"
    return Reading(count, f"Your {name} caught {count} of the enemy.", f"{how} catches {count}.")


def _spare(decision: Decision, aim: Aim) -> Reading:
    if not (friends := _caught(decision.casting, friends=True) if decision.casting else []):
        return Reading(0, "No friend was harmed.")
    return Reading(-len(friends), f"It caught {_listed(each.name for each in friends)} too.")


def _spread(decision: Decision, aim: Aim) -> Reading:
    state, hero = decision.end, decision.hero
    blasts = filter(None, (best_area(state, enemy, hero) for enemy in state.enemies_of(hero)))
    for blast in blasts:
        assert blast.power
        caught = (state.figures[key] for key in blast.power.targets if key != hero.id)
        if friends := [each.name for each in caught if each.side == hero.side]:
            spell = f"one {blast.power.power.name}"
            words = f"At {hero.at}, {spell} catches you together with {_listed(friends)}."
            return Reading(-len(friends), words, replies=(blast,))
    words = f"At {hero.at}, no spell can catch a friend along with you."
    return Reading(0, words, f"At {hero.at} it could catch only you.")


def _close_in(decision: Decision, aim: Aim) -> Reading:
    state, hero = decision.end, decision.hero
    [target] = (each for each in state.figures.values() if each.name in aim.targets)
    way = approach(state, hero, target)
    if not (way and way.attack):
        return Reading(0, f"From {hero.at} you cannot reach {target.name} and attack next turn.")
    how = "charge" if isinstance(way.commands[0], Charge) else "attack"
    words = f"From {hero.at} you can {how} {target.name} next turn."
    return Reading(1, words, words)


def _hold(decision: Decision, aim: Aim) -> Reading:
    state, hero = decision.end, decision.hero
    assert state.objective
    values = value_on_the_ground(state, state.objective)
    own = values.pop(hero.side)
    theirs = max(values.values())
    count = f"a value of {value_text(own)} on the ground against {value_text(theirs)}"
    if own > theirs:
        return Reading(1, f"You score, with {count}.", f"You could have had {count}.")
    return Reading(0, f"{'The enemy' if theirs > own else 'No one'} scores: you have {count}.")


def _bring_down(decision: Decision, aim: Aim) -> Reading:
    casting = decision.casting
    for each in prospects(decision.rules, casting.before, casting.plan) if casting else ():
        for power, chance in each.effects:
            condition = power.effect and power.effect.condition
            if each.figure.height and condition in FORBIDDING["act"]:
                odds = f"a {chance:.0%} chance to drop {each.figure.name} {each.figure.height} ft"
                instead = f"A {power.name} has {odds}."
                return Reading(chance, f"Your {power.name} had {odds}.", instead)
    return Reading(0, "Nothing that you did could stop a flyer's wings.")


def _light(decision: Decision, aim: Aim) -> Reading:
    levels, at = levels_of(decision.end), decision.hero.at
    level = min(levels.item(y, x) for x, y in aim.cells)
    how = {BRIGHT: "all brightly lit", DIM: "in dim light"}.get(level, "in the dark")
    return Reading(level, f"The marked ground is {how}.", f"With the light at {at} it is {how}.")


READERS: dict[AimKind, Callable[[Decision, Aim], Reading]] = {
    "attack": _attack,
    "best-odds": _best_odds,
    "no-stray": _no_stray,
    "no-free-attack": _no_free_attack,
    "break-away": _break_away,
    "shelter": _shelter,
    "out-of-reach": _out_of_reach,
    "watch": _watch,
    "catch": _catch,
    "spare": _spare,
    "spread": _spread,
    "close-in": _close_in,
    "hold": _hold,
    "bring-down": _bring_down,
    "light": _light,
    "draw": _draw,
    "flank": _flank,
}
ABOUT_THE_END: frozenset[AimKind] = frozenset(
    {
        "break-away",
        "shelter",
        "out-of-reach",
        "watch",
        "spread",
        "close-in",
        "hold",
        "light",
        "draw",
    }
)
"""Those that what is done after the attack can still change."""
