"""The judge of a drill: a decision must meet each aim as well as the model answer does."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from game.ai.drills.decision import (
    Decision,
    Reply,
    approach,
    decision_in,
    half_move,
    safest_run,
    shot,
)
from game.ai.drills.drill import Aim, AimKind, Drill, played
from game.battle.model.plans import AttackPlan
from game.rules.commands import Charge

_ROUNDING = 1e-9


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
        return Reading(0, "No one had a fly-by.", f"Going by {', '.join(steps)} gives none.")
    names = _listed(decision.name(blow.plan.attacker) for blow in blows)
    odds = _listed(f"{blow.plan.chance('hit'):.0%}" for blow in blows)
    if any(blow.plan.attacker in engaged for blow in blows):
        cause = f"{decision.feet} ft is more than the safe {decision.rules.safe_feet}, and"
    else:
        cause = f"Moving on from {blows[0].at}"
    each = " each" * (len(blows) > 1)
    return Reading(-len(blows), f"{cause} gave {names} a fly-by{each}: {odds} to be hit.")


def _break_away(decision: Decision, aim: Aim) -> Reading:
    at, enemies = decision.hero.at, decision.rules.engaged_with(decision.end, decision.hero)
    if not enemies:
        return Reading(0, f"No one is beside you at {at}.", f"{at} is clear of them all.")
    names = _listed(enemy.name for enemy in enemies)
    return Reading(-len(enemies), f"At {at} you are engaged with {names}.")


def _shelter(decision: Decision, aim: Aim) -> Reading:
    at, enemies = decision.hero.at, decision.end.enemies_of(decision.hero)
    shots = tuple(filter(None, (shot(decision, enemy) for enemy in enemies)))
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
    ways = list(filter(None, (approach(decision, enemy) for enemy in enemies)))
    if not ways:
        return Reading(0, f"No one has a way to {at}.", f"No one has a way to {at}.")
    nearest = min(ways, key=lambda way: (way.attack is None, way.move.feet if way.move else 0))
    name, feet = nearest.enemy.name, nearest.move.feet if nearest.move else 0
    if nearest.attack is None:
        half = half_move(decision, nearest.enemy)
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
    runs = tuple(filter(None, (safest_run(decision, enemy, aim.cells) for enemy in enemies)))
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


READERS: dict[AimKind, Callable[[Decision, Aim], Reading]] = {
    "attack": _attack,
    "best-odds": _best_odds,
    "no-stray": _no_stray,
    "no-free-attack": _no_free_attack,
    "break-away": _break_away,
    "shelter": _shelter,
    "out-of-reach": _out_of_reach,
    "watch": _watch,
}
ABOUT_THE_END: frozenset[AimKind] = frozenset({"break-away", "shelter", "out-of-reach", "watch"})
"""Those that what is done after the attack can still change."""


@dataclass(frozen=True)
class Finding:
    aim: Aim
    met: bool
    words: str


@dataclass(frozen=True)
class Verdict:
    findings: tuple[Finding, ...]
    replies: tuple[Reply, ...]
    """What the enemy does next, for the player to see."""

    @property
    def passed(self) -> bool:
        return all(finding.met for finding in self.findings)


class Judge:
    def __init__(self, drill: Drill) -> None:
        self.drill = drill
        self.model = decision_in(played(drill.setup, drill.answer))
        self._model_readings = [READERS[aim.kind](self.model, aim) for aim in drill.aims]

    def is_settled(self, decision: Decision) -> bool:
        """Nothing more in this turn could change the verdict."""
        if decision.is_over:
            return True
        if decision.rules.attacks_left(decision.end):
            return False
        goes_on = any(aim.kind in ABOUT_THE_END for aim in self.drill.aims)
        may_move = decision.rules.allowance(decision.end).full > 0
        return not (decision.blow and goes_on and may_move)

    def verdict(self, decision: Decision) -> Verdict:
        if not decision.hero.is_standing:
            gone = f"{decision.hero.name} has left the fight."
            return Verdict(tuple(Finding(aim, False, gone) for aim in self.drill.aims), ())
        findings: list[Finding] = []
        replies: list[Reply] = []
        for aim, model in zip(self.drill.aims, self._model_readings, strict=True):
            reading = READERS[aim.kind](decision, aim)
            met = reading.score >= model.score - _ROUNDING
            words = reading.words if met else f"{reading.words} {model.instead}"
            findings.append(Finding(aim, met, words))
            replies += reading.replies
        return Verdict(tuple(findings), tuple(replies))
