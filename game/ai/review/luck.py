"""A battle's luck: what each throw was worth against its plan's odds, and the sums by side.

Worth is in hit points, to the side that rolled. Harm to its own figures counts against it, and
damage beyond what fells a figure counts for nothing.
"""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, takewhile
from statistics import NormalDist
from typing import Literal, NamedTuple, TypeAlias

from game.ai.review.timeline import Timeline, played
from game.battle.engine.history import Battle
from game.battle.engine.resolution import Record
from game.battle.model import events as ev
from game.battle.model.events import Attacked, Checked
from game.battle.model.figure import Figure, FigureId
from game.battle.model.plans import AttackPlan
from game.battle.model.powers import Power
from game.battle.model.questions import Rolled, Verdict
from game.battle.model.state import State
from game.battle.protocols.rule_set import RuleSet
from game.rules.combat.befalling import damage_taken, healing_taken
from game.rules.combat.power_odds import amount_chances
from game.rules.traits.damage import landing_on

Kind: TypeAlias = Literal["attack rolls", "damage", "saves", "strays", "healing"]
_Spread: TypeAlias = list[tuple[float, float]]
"""Each worth that a throw may have, with its chance."""
_NEXT_DEED = ev.Attacked | ev.PowerUsed | ev.Stepped | ev.TurnBegan
_LEAST_NOTABLE = 1.0
"""In hit points."""


@dataclass(frozen=True)
class Throw:
    record: int
    state: State
    """Just before it."""
    event: ev.Attacked | ev.Checked | ev.PowerUsed
    side: str
    against: frozenset[str]
    """The sides that lose what this one gains."""
    parts: Mapping[Kind, float]
    """Rolled less expected."""
    expected: float
    variance: float
    chance: float | None = None
    """Of the hit or the save."""
    success: bool = False

    @property
    def luck(self) -> float:
        return sum(self.parts.values())

    def luck_for(self, side: str) -> float:
        return self.luck * ((side == self.side) - (side in self.against))


def throws_of(battle: Battle) -> tuple[list[Throw], int]:
    """Also counts the attacks that cannot be weighed, because only the player knew the odds."""
    throws: list[Throw] = []
    called = 0
    for index, record in enumerate(battle.records[: battle.cursor]):
        if not any(isinstance(event, ev.Attacked | ev.PowerUsed) for event in record.events):
            continue
        happenings = list(played(battle.states[index], record))
        for place, (state, event) in enumerate(happenings):
            if isinstance(event, ev.Attacked) and _was_called(record, event):
                called += 1
            elif isinstance(event, ev.Attacked):
                throws.append(_attack(battle.rules, index, state, event))
            if isinstance(event, ev.Attacked | ev.PowerUsed):
                found = _power(battle.rules, index, event, happenings[place + 1 :])
                # A total that was called says nothing of how the stored dice fell.
                bare = _has_bare_total(record)
                throws += (t for t in found if not bare or isinstance(t.event, ev.Checked))
    return throws, called


def _was_called(record: Record, event: ev.Attacked) -> bool:
    return _has_bare_total(record) or (event.plan.attack.called and isinstance(event.roll, Verdict))


def _has_bare_total(record: Record) -> bool:
    return any(isinstance(each, Rolled) and each.natural is None for each in record.answers)


def _mean(spread: _Spread) -> float:
    return sum(worth * chance for worth, chance in spread)


def _variance(spread: _Spread) -> float:
    """What the spread leaves of certainty is worth 0."""
    return max(0.0, sum(worth**2 * chance for worth, chance in spread) - _mean(spread) ** 2)


def _scaled(spread: _Spread, share: float) -> _Spread:
    return [(worth, chance * share) for worth, chance in spread]


def felt(rules: RuleSet, state: State, figure: Figure, damage: int) -> int:
    return min(damage, rules.hit_points_to_fall(state, figure)) if figure.is_standing else 0


def _harm(rules: RuleSet, state: State, side: str, victim: FigureId, damage: int) -> int:
    figure = state.figures[victim]
    return felt(rules, state, figure, damage) * (-1 if figure.side == side else 1)


def _blow(rules: RuleSet, state: State, plan: AttackPlan, victim: FigureId, rolls: int) -> _Spread:
    side = state.figures[plan.attacker].side
    if victim != plan.target:
        plan = landing_on(state.figures[victim], plan)
    return [(_harm(rules, state, side, victim, dealt), p) for dealt, p in plan.hit_chances(rolls)]


def _attack(rules: RuleSet, record: int, state: State, event: ev.Attacked) -> Throw:
    plan = event.plan
    side, hit = state.figures[plan.attacker].side, plan.chance("hit")
    # A bare "hit" or "miss" can be neither a critical hit nor a stray shot.
    bare = isinstance(event.roll, Verdict)
    critical, stray = (0.0, 0.0) if bare else (plan.critical_chance, plan.chance("stray"))
    plain = _blow(rules, state, plan, plan.target, 1)
    grave = _blow(rules, state, plan, plan.target, plan.attack.critical) if critical else []
    hits = _scaled(plain, hit - critical) + _scaled(grave, critical)
    strays = [
        outcome
        for key in plan.bystanders
        for outcome in _scaled(_blow(rules, state, plan, key, 1), stray / len(plan.bystanders))
    ]
    dealt = 0 if event.struck is None else _harm(rules, state, side, event.struck, event.damage)
    landed = event.result == "hit"
    due = _mean(grave if event.is_critical else plain) if landed else 0
    parts: dict[Kind, float] = {"attack rolls": due - _mean(hits), "damage": dealt * landed - due}
    if stray:
        parts["strays"] = dealt * (not landed) - _mean(strays)
    against, spread = frozenset({state.figures[plan.target].side}), hits + strays
    return Throw(
        record, state, event, side, against, parts, _mean(spread), _variance(spread), hit, landed
    )


def _power(
    rules: RuleSet,
    record: int,
    cause: ev.Attacked | ev.PowerUsed,
    later: Sequence[tuple[State, ev.Event]],
) -> Iterator[Throw]:
    """The saves against a power or a poisoned blow, and then its own dice."""
    sequel = list(takewhile(lambda each: not isinstance(each[1], _NEXT_DEED), later))
    if not sequel or not (used := _as_power(cause, sequel)):
        return
    state, events = sequel[0][0], [event for _, event in sequel]
    immune = {event.figure for event in events if isinstance(event, ev.Unaffected)}
    touched = [state.figures[key] for key in used.targets if key not in immune]
    checks = {e.plan.figure: e for e in reversed(events) if isinstance(e, ev.Checked)}
    savers = [f.id for f in touched if used.power.save and f.is_standing and f.id in checks]
    side = None if used.figure is None else state.figures[used.figure].side
    for key in savers:
        yield _save(rules, record, state, used.power, side, checks[key])
    if side:
        saved = {key for key in savers if checks[key].success}
        yield from _amounts(rules, record, state, used, side, touched, saved, events)


def _as_power(
    cause: ev.Attacked | ev.PowerUsed, sequel: Sequence[tuple[State, ev.Event]]
) -> ev.PowerUsed | None:
    if isinstance(cause, ev.PowerUsed):
        return cause
    power, struck = cause.plan.attack.power, cause.struck
    if power is None or struck is None:
        return None
    state, first = sequel[0]
    felled = isinstance(first, ev.StatusChanged) or not state.figures[struck].is_standing
    return None if felled else ev.PowerUsed(cause.plan.attacker, power, (struck,), None)


def _save(
    rules: RuleSet, record: int, state: State, power: Power, user: str | None, event: ev.Checked
) -> Throw:
    figure, chance = state.figures[event.plan.figure], event.plan.chance
    failing, saving = (
        sum(
            felt(rules, state, figure, damage_taken(figure, power, total, saved)) * share
            for total, share in amount_chances(power.damage)
        )
        for saved in (False, True)
    )
    spared = failing - saving
    against = _rivals(state, figure.side, [user] if user else [])
    return Throw(
        record, state, event, figure.side, against, {"saves": spared * (event.success - chance)},
        spared * chance, spared**2 * chance * (1 - chance), chance, event.success,
    )  # fmt: skip


def _amounts(
    rules: RuleSet,
    record: int,
    state: State,
    used: ev.PowerUsed,
    side: str,
    touched: Sequence[Figure],
    saved: set[FigureId],
    events: Iterable[ev.Event],
) -> Iterator[Throw]:
    """One roll serves everyone, so its worth is summed over them all."""
    power = used.power
    sign = {figure.id: 1 if figure.side == side else -1 for figure in touched}
    dealt = healed = 0
    for event in events:
        if isinstance(event, ev.Hurt) and event.source == power.name:
            dealt += _harm(rules, state, side, event.figure, event.damage)
        elif isinstance(event, ev.Healed):
            healed += sign[event.figure] * event.hp

    def harm(total: int) -> int:
        taken = {f.id: damage_taken(f, power, total, f.id in saved) for f in touched}
        return sum(_harm(rules, state, side, key, damage) for key, damage in taken.items())

    def healing(total: int) -> int:
        return sum(sign[f.id] * healing_taken(f, total) for f in touched if f.id not in saved)

    against = _rivals(state, side, [figure.side for figure in touched])
    rolls: list[tuple[Kind, int, _Spread]] = [
        ("damage", dealt, [(harm(n), p) for n, p in amount_chances(power.damage)]),
        ("healing", healed, [(healing(n), p) for n, p in amount_chances(power.healing)]),
    ]
    for kind, rolled, spread in rolls:
        if len({worth for worth, _ in spread}) > 1:
            mean, variance = _mean(spread), _variance(spread)
            yield Throw(record, state, used, side, against, {kind: rolled - mean}, mean, variance)


def _rivals(state: State, side: str, involved: Iterable[str]) -> frozenset[str]:
    """The other sides involved, or if there are none, as in healing, every other side."""
    return frozenset(involved) - {side} or frozenset(each.name for each in state.sides) - {side}


class Count(NamedTuple):
    tries: int
    successes: int
    expected: float


class SideLuck(NamedTuple):
    """One side's luck, less its enemies' luck against it."""

    side: str
    luck: float
    spread: float
    """The standard deviation of that luck, over the same throws."""

    @property
    def deviations(self) -> float:
        return self.luck / self.spread if self.spread > 1e-6 else 0.0

    @property
    def rarity(self) -> float:
        """The chance of luck that goes at least this far this way."""
        return NormalDist().cdf(-abs(self.deviations))


def luck_in(throws: Iterable[Throw], side: str) -> SideLuck:
    own = [throw for throw in throws if side == throw.side or side in throw.against]
    variance = sum(throw.variance for throw in own)
    return SideLuck(side, sum(throw.luck_for(side) for throw in own), math.sqrt(variance))


class Luck:
    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        throws, self.called = throws_of(timeline.battle)
        self.throws = [throw for throw in throws if not _is_secret(timeline, throw)]
        self.by_step = {side: [0.0] * len(timeline.steps) for side in timeline.sides}
        """What each step added to each side's fortune."""
        for throw in self.throws:
            for side, steps in self.by_step.items():
                steps[timeline.step_of(throw.record)] += throw.luck_for(side)

    def running(self, side: str) -> list[float]:
        """The side's fortune as each step begins."""
        return [0.0, *accumulate(self.by_step[side][:-1])]

    def side_luck(self, side: str) -> SideLuck:
        return luck_in(self.throws, side)

    def luckiest(self) -> SideLuck:
        return max(map(self.side_luck, self._timeline.sides), key=lambda each: each.deviations)

    def own(self, side: str, kind: Kind | None = None) -> float | None:
        """Of the side's own dice alone. None if it threw none of that kind."""
        parts = [
            luck
            for throw in self.throws
            for each, luck in throw.parts.items()
            if throw.side == side and kind in (None, each)
        ]
        return sum(parts) if parts else None

    def count(self, side: str, kind: type[Attacked | Checked]) -> Count:
        """Hits or saves, whatever each was worth."""
        throws = [t for t in self.throws if t.side == side and isinstance(t.event, kind)]
        expected = sum(throw.chance or 0 for throw in throws)
        return Count(len(throws), sum(throw.success for throw in throws), expected)

    def moments(self, side: str, most: int) -> tuple[list[Throw], list[Throw]]:
        """The throws that did most for the side, and those that did most against it."""
        ranked = sorted(self.throws, key=lambda throw: -throw.luck_for(side))
        best = [throw for throw in ranked[:most] if throw.luck_for(side) >= _LEAST_NOTABLE]
        worst = [throw for throw in ranked[::-1][:most] if throw.luck_for(side) <= -_LEAST_NOTABLE]
        return best, worst


def _is_secret(timeline: Timeline, throw: Throw) -> bool:
    """An attack gives its maker away, but a hidden figure may make a save unseen."""
    event = throw.event
    return isinstance(event, Checked) and not timeline.knows(throw.state.figures[event.plan.figure])
