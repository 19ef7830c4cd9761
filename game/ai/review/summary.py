"""Why a fight went as it did, in two or three sentences: the weightiest of its causes."""

import math
from collections.abc import Iterable, Iterator

from game.ai.review.causes import Cause, Party, causes_for, hit_points, in_rounds
from game.ai.review.fight import Fight, last_fight
from game.ai.review.luck import SideLuck, luck_in
from game.battle.engine.history import Battle
from game.battle.model import events as ev
from game.battle.model.objectives import Objective
from game.rules.rounds import objectives
from game.rules.rounds.leaders import leader_among
from game.util.words import counted, sentence

_MOST_SENTENCES = 3
_LEAST_SHARE = 0.06
"""Of the loser's hit points. A cause that is worth less is not told."""
_BESIDE_THE_FIRST = 0.25
"""Nor is one that is worth less than this share of the weightiest."""
_CLOSE = 0.2
"""The share of its hit points that the winner of a close fight is ahead by."""
_LUCKY = 1.0
"""In standard deviations, as on the review's page of luck."""
_BY_THE_SWORD = "victory", "flight", "concession", "value", "called off"


def summary(battle: Battle, viewer: str | None = None) -> str:
    """Of the latest fight, or empty until it has ended. The `viewer` side is called "you"."""
    fight = last_fight(battle)
    if fight is None or len(fight.sides) < 2:
        return ""
    names = [Party(fight, side, viewer).name for side in fight.sides]
    return _joined((cause.words for cause in reasons(fight, viewer)), names)


def _joined(clauses: Iterable[str], names: list[str]) -> str:
    """
    >>> _joined(["the orcs ran", "the orcs hid", "the orcs fell"], ["the orcs"])
    'The orcs ran. They also hid. And they fell.'
    """
    sentences = []
    subject: str | None = None
    repeats = 0
    for words in clauses:
        last, subject = subject, next((n for n in names if words.startswith(f"{n} ")), None)
        repeats = repeats + 1 if subject and subject == last else 0
        if subject and repeats:
            rest, they = words.removeprefix(subject), "you" if subject == "you" else "they"
            if rest.startswith(" won "):
                words = f"{they}{rest}"
            else:
                words = f"{they} also{rest}" if repeats == 1 else f"and {they}{rest}"
        sentences.append(f"{sentence(words)}.")
    return " ".join(sentences)


def reasons(fight: Fight, viewer: str | None = None) -> list[Cause]:
    """In the order that they are told."""
    assert fight.last.outcome
    winner = fight.last.outcome.winner
    ahead = max(fight.sides, key=lambda side: (side == winner, _share_left(fight, side)))
    party = Party(fight, ahead, viewer)
    causes, verdict = _weighed(party), _objective(party) or _margin(party)
    least = _LEAST_SHARE * min(fight.hit_points(rival.side) for rival in party.rivals)
    least = max(least, _BESIDE_THE_FIRST * causes[0].worth) if causes else least
    against = [cause for cause in reversed(causes) if winner and cause.worth <= -least]
    # A win against the odds or the dice always says so.
    overcome = next((cause for cause in against if cause.kind in ("uneven", "luck")), None)
    told = [] if verdict.kind == "clear" else [verdict]
    for cause in causes:
        has_room = len(told) + bool(overcome) < _MOST_SENTENCES
        if has_room and cause.worth >= least and all(_differs(cause, each) for each in told):
            told.append(cause)
    feats = [cause for cause in against if cause.kind in ("power", "champion")]
    if overcome:
        told.append(overcome._replace(words=f"{party.name} won although {overcome.words}"))
    elif feats and len(told) < 2 + (verdict.kind == "close"):
        told.append(feats[0]._replace(words=f"on the losing side, {feats[0].words}"))
    if len(told) < 2 and verdict not in told:
        told.append(verdict)
    if len(told) < 2 and fight.throws and not any(cause.kind == "luck" for cause in told):
        told.append(_fair_dice(party, luck_in(party.fight.throws, party.side)))
    return told


def _differs(cause: Cause, other: Cause) -> bool:
    if cause.figure is not None and cause.figure == other.figure:
        return False
    return cause.kind != other.kind or cause.kind == "power"


def _share_left(fight: Fight, side: str) -> float:
    return fight.left(side, fight.last) / fight.hit_points(side)


def _weighed(party: Party) -> list[Cause]:
    """By their worth to this side, the greatest first."""
    causes = causes_for(party)
    for rival in party.rivals:
        causes += (cause._replace(worth=-cause.worth) for cause in causes_for(rival))
    luck = luck_in(party.fight.throws, party.side)
    if abs(luck.deviations) >= _LUCKY or 0 < _lead(party) < luck.luck:
        causes.append(Cause("luck", luck.luck, _dice(party, luck)))
    return sorted(causes, key=lambda cause: -cause.worth)


def _lead(party: Party) -> int:
    """In hit points, with those who left the fight unhurt counted as gone."""
    fight = party.fight
    theirs = sum(fight.left(rival.side, fight.last) for rival in party.rivals)
    return fight.left(party.side, fight.last) - theirs


def _dice(party: Party, luck: SideLuck) -> str:
    """Bad luck is told only after "won although", where the side has just been named."""
    worth, sign = hit_points(abs(luck.luck)), 1 if luck.luck > 0 else -1
    if sign < 0:
        words = f"the dice cost {'you' if party.side == party.viewer else 'them'} {worth}"
    elif 0 < _lead(party) < luck.luck:
        words = f"luck decided it, being worth {worth} to {party.name}, more than the margin"
    else:
        words = f"the dice were worth {worth} to {party.name}"
    share, how = max(_evidence(party), key=lambda each: sign * each[0], default=(0, ""))
    return f"{words}: {how}" if 3 * sign * share >= abs(luck.luck) else words


def _evidence(party: Party) -> Iterator[tuple[float, str]]:
    """Ways to show luck, each with what it was worth to the side."""
    for each in (party, *party.rivals):
        own = [throw for throw in party.fight.throws if throw.side == each.side]
        sign = 1 if each is party else -1
        who = "they" if each is party and each.side != each.viewer else each.name
        for kind, event, did in (
            ("attack rolls", ev.Attacked, "hit with {} of {} attacks"),
            ("saves", ev.Checked, "made {} of {} saves"),
        ):
            throws = [throw for throw in own if isinstance(throw.event, event)]
            made, due = sum(t.success for t in throws), round(sum(t.chance or 0 for t in throws))
            worth = sum(luck for t in throws for part, luck in t.parts.items() if part == kind)
            if (made - due) * worth > 0 and abs(made - due) >= math.sqrt(len(throws)) / 2:
                words = f"{who} {did.format(made, len(throws))}, where the odds said {due}"
                yield sign * worth, words
        if damage := round(sum(throw.parts.get("damage", 0) for throw in own)):
            how = f"{abs(damage)} {'above' if damage > 0 else 'below'} the average"
            yield sign * damage, f"{who} rolled {how} for damage"
        for throw in own:
            if isinstance(blow := throw.event, ev.Attacked) and blow.is_critical:
                by, on = (
                    throw.state.figures[k].name for k in (blow.plan.attacker, blow.plan.target)
                )
                when = in_rounds([throw.state.round])
                yield sign * throw.luck, f"{by} landed a critical hit on {on} {when}"


def _fair_dice(party: Party, luck: SideLuck) -> Cause:
    if abs(luck.luck) < 1:
        return Cause("fair dice", 0, "the dice favoured no one")
    way = "for" if luck.luck > 0 else "against"
    words = f"the dice were within the usual, at {hit_points(abs(luck.luck))} {way} {party.name}"
    return Cause("fair dice", 0, words)


def _margin(party: Party) -> Cause:
    fight, outcome = party.fight, party.fight.last.outcome
    assert outcome
    left, whole = fight.left(party.side, fight.last), fight.hit_points(party.side)
    standing, rounds = fight.standing(party.side, fight.last), counted(fight.last.round, "round")
    # A band that came in wounded may be healed beyond what it began with.
    share = f"{left} of {hit_points(whole)}" if left <= whole else hit_points(left)
    if not standing:
        return Cause("draw", 0, f"no one was left standing after {rounds}")
    if outcome.winner is None:
        theirs = left - _lead(party)
        words = f"after {rounds} {party.name} had {share} left"
        return Cause("draw", 0, f"{words}, and {party.enemy} had {theirs}")
    band, lead = len(fight.band(party.side)), _lead(party)
    if outcome.how == "value":
        theirs = left - lead
        words = (
            f"time ran out with {party.name} on {hit_points(left)} and {party.enemy} on {theirs}"
        )
        is_close = abs(lead) <= _CLOSE * whole
        return Cause("close", 0, f"it was close: {words}") if is_close else Cause("time", 0, words)
    who = standing[0].name if len(standing) == 1 else f"{len(standing)} of {band} figures"
    if left > _CLOSE * whole:
        if len(standing) == band > 1:
            who = f"all {band} figures" if band > 2 else "both figures"
        words = f"after {rounds} {party.name} still had {who} standing"
        return Cause("clear", 0, f"{words}, and {share}")
    ended = f"with {who} standing, on" if band > 1 else "with"
    return Cause("close", 0, f"it was close: {party.name} ended {ended} {hit_points(left)}")


def _objective(party: Party) -> Cause | None:
    """How it was won, if not by beating the enemy."""
    fight = party.fight
    objective, outcome = fight.last.objective, fight.last.outcome
    if not (objective and outcome and outcome.winner) or outcome.how in _BY_THE_SWORD:
        return None
    if outcome.how == "leader slain":
        return next(filter(None, map(_slain_leader, party.rivals)), None)
    if objective.kind == "hold-ground":
        return Cause("objective", 0, _ground_held(party, objective))
    if objective.kind == "break-through":
        return Cause("objective", 0, _got_through(party, objective))
    if outcome.how == "overrun":
        lost = next(each for each in party.rivals if each.side == objective.side)
        words = f"{lost.name} had to keep {objective.must_keep}% of {lost.their} value on the field"
        return Cause(
            "objective", 0, f"{words} for {counted(objective.rounds, 'round')}, and failed"
        )
    standing = fight.standing(party.side, fight.last)
    left = f"{len(standing)} of {counted(len(fight.band(party.side)), 'figure')} standing"
    words = f"{party.name} had only to last {counted(objective.rounds, 'round')}, and did, with"
    return Cause("objective", 0, f"{words} {left}")


def _got_through(party: Party, objective: Objective) -> str:
    last = party.fight.last
    first, *others = [p for p in (party, *party.rivals) if objective.side in (None, p.side)] or [
        party
    ]
    made = objectives.through(last, first.side)
    words = f"by round {last.round} {first.name} had {counted(made, 'figure')} through"
    if first is not party:
        return f"{words}, and needed {objectives.figures_needed(last, objective, first.side)}"
    rest = (f"{each.name} {objectives.through(last, each.side) or 'none'}" for each in others)
    return ", and ".join([words, *rest])


def _slain_leader(party: Party) -> Cause | None:
    fight = party.fight
    leader = leader_among(fight.band(party.side), party.side)
    if leader is None or (gone := fight.exits.get(leader.id)) is None:
        return None
    attacks = [d for d in fight.deeds if leader.id in d.targets and d.by.side != party.side]
    attackers = len({deed.by.id for deed in attacks})
    by = f" to {gone.by.by.name}" if gone.by else ""
    words = (
        f"{party.name} lost {party.their} leader, {leader.name},{by} in round {gone.before.round}"
    )
    words += f", after {len(attacks)} attacks by {attackers} enemies" * (attackers > 1)
    return Cause("objective", 0, words, leader.id)


def _ground_held(party: Party, objective: Objective) -> str:
    fight = party.fight
    scored = sum(side == party.side for side in fight.points)
    words = f"{party.name} held the ground in {scored} of {counted(fight.last.round, 'round')}"
    if others := len(fight.points) - scored:
        return f"{words}, and {party.enemy} in {others}"
    values = (objectives.value_on_the_ground(state, objective) for state in fight.states)
    if any(value for each in values for side, value in each.items() if side != party.side):
        return f"{words}, and {party.enemy} never had enough on it to score"
    return f"{words}, and {party.enemy} never set foot on it"
