"""A battle in words. Text is made from the events only when someone wants to read it."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Literal, NamedTuple, TypeAlias

from game.battle.engine.apply import apply
from game.battle.model import events as ev
from game.battle.model.figure import Figure, Status
from game.battle.model.questions import Rolled, Verdict
from game.battle.model.state import Outcome, State
from game.board.markers import Markers
from game.rules.log.damage import damage_terms
from game.rules.log.gm import housekeeping_text, overrule_text
from game.rules.log.house_rule_guide import changes
from game.rules.log.key import KeyEvent, doer, is_for_gm, key_text
from game.rules.log.powers import befalls_text, check_text, hazard_text, power_text
from game.rules.rule_sets import rules_of
from game.rules.spaces.words import place_name, words_of
from game.util.words import counted, definite

_InitiativeRoll: TypeAlias = ev.InitiativeRolled | ev.TieBroken

_BECOMES: dict[Status, str] = {
    "standing": "is back in the fight",
    "unconscious": "falls unconscious",
    "dying": "is dying",
    "dead": "is slain",
    "fled": "flees the field",
    "surrendered": "surrenders",
    "removed": "is taken off the mat",
}
_WINS = {
    "flight": ": the other side has fled",
    "concession": ": the other side has given up",
    "cleared": ": the dungeon is cleared",
    "reached": ": they have reached their goal",
    "ground held": ": the ground is held",
    "leader slain": ": the other side's leader has fallen",
    "broke through": ": they have broken through",
    "line held": ": the line has held",
    "survived": ": they have held out",
    "overrun": ": too few have held out against them",
    "points": ", on points",
    "value": ", on surviving value",
}
_DRAWS = {
    "called off": "The battle is called off",
    "concession": "The party gives up",
    "leader slain": "A draw: no leader is left",
    "line held": "A draw: the line has held",
    "value": "A draw: the scores are level",
}


class Line(NamedTuple):
    text: str
    tone: Literal["heading", "quiet", "plain", "hit", "grave"] = "plain"
    figure: Figure | None = None
    """Whom it is about, as they then were. One who doesn't know of them is not shown the line."""
    for_gm: bool = False
    unseen: str = ""
    """What is shown in its place to one who doesn't know of them."""


def narrate(state: State, events: Iterable[ev.Event]) -> Iterator[Line]:
    """The lines for one command's events, given the state before them."""
    steps: list[ev.Stepped] = []
    rolls: list[_InitiativeRoll] = []
    events = tuple(events)
    march = _march(state, events)
    for event in events:
        if event in march:
            words = f"The party moves to {place_name(state, march[0].figure.at)}"
            line = Line(words, "quiet", for_gm=True) if event is march[0] else None
        elif isinstance(event, _InitiativeRoll) and _is_told_together(state, event):
            rolls.append(event)
            line = None
        elif (line := describe(state, event)) and not isinstance(event, _InitiativeRoll):
            yield from _initiative(state, rolls)
            rolls = []
        if steps and (line or isinstance(event, ev.TurnBegan)):
            yield _walk(state, steps)
            steps = []
        if line:
            yield line
        elif isinstance(event, ev.Stepped):
            steps.append(event)
        state = apply(state, event)
    if steps:
        yield _walk(state, steps)
    yield from _initiative(state, rolls)


def _march(state: State, events: Iterable[ev.Event]) -> list[ev.Overruled]:
    """The moves of a party that is dragged together between fights, which share a line."""
    if state.round:
        return []
    moves = [
        event
        for event in events
        if isinstance(event, ev.Overruled) and event.figure.side == state.party
        if (old := state.figures.get(event.figure.id)) and old.at != event.figure.at
    ]
    return moves if len(moves) > 1 else []


def _is_told_together(state: State, roll: _InitiativeRoll) -> bool:
    """Figures' own dice and ties are too many for a line each. A secret one's keeps its own."""
    keys = roll.figures if isinstance(roll, ev.TieBroken) else (roll.figure,)
    known = (state.figures[key] for key in keys if key is not None)
    return not all(_is_secret(state, figure) for figure in known)


def _is_secret(state: State, figure: Figure) -> bool:
    is_fogged = state.computer_gm is not None and state.party in figure.lost_to
    return figure.hidden or figure.is_due or is_fogged


def _initiative(state: State, rolls: list[_InitiativeRoll]) -> Iterator[Line]:
    """A line for each side, highest first, and one for all the ties."""
    by_side: dict[str, list[tuple[int, Figure]]] = {}
    ties = []
    for roll in rolls:
        if isinstance(roll, ev.TieBroken):
            ties.append(f"{state.figures[roll.figures[0]].side} {roll.roll}")
        elif roll.figure is not None:
            by_side.setdefault(roll.side, []).append((roll.roll, state.figures[roll.figure]))
    for side, counts in by_side.items():
        counts.sort(key=lambda count: -count[0])
        listed = ", ".join(f"{figure.name} ({count})" for count, figure in counts)
        yield Line(f"Initiative for {side}: {listed}", "quiet", counts[0][1])
    if ties:
        yield Line(f"Tie-breaks on a d6: {', '.join(ties)}", "quiet")


def _walk(state: State, steps: list[ev.Stepped]) -> Line:
    mover = state.figures[steps[0].figure]
    if state.turn is None:
        return Line(f"{mover.name} walks to {place_name(state, mover.at)}", "quiet", mover)
    walk = rules_of(state).walk_text(state) or words_of(state).walk(sum(s.feet for s in steps))
    return Line(f"{mover.name} {walk}", "quiet", mover)


def describe(state: State, event: ev.Event) -> Line | None:
    """One event, given the state before it. Most bookkeeping has no line."""
    figures = state.figures
    match event:
        case ev.Attacked():
            tone: Literal["hit", "plain"] = "plain" if event.struck is None else "hit"
            attacker = figures[event.plan.attacker]
            unseen = _from_the_dark(state, event) if attacker.lost_to else ""
            return Line(attack_text(state, event), tone, attacker, unseen=unseen)
        case ev.RoundBegan():
            return Line(f"Round {event.round}", "heading")
        case ev.InitiativeRolled(figure=int(own)):
            return Line(f"Initiative for {figures[own].name}: {event.roll}", "quiet", figures[own])
        case ev.Arrived():
            arrival = apply(state, event).figures[event.figure]
            return _about(arrival, f"arrives at {place_name(state, event.at)}")
        case ev.Scored():
            score = state.sides[state.side_index(event.side)].score + 1
            return Line(f"The ground is held by {event.side}: {counted(score, 'point')}", "hit")
        case ev.InitiativeRolled():
            side = [figure for figure in figures.values() if figure.side == event.side]
            best_known = min(side, key=partial(_is_secret, state))
            return Line(f"Initiative for {event.side}: {event.roll}", "quiet", best_known)
        case ev.TieBroken():
            tied = min((figures[key] for key in event.figures), key=partial(_is_secret, state))
            return Line(f"Tie-break for {tied.side}: {event.roll} on a d6", "quiet", tied)
        case ev.TurnLost():
            return _surprise(state, figures[event.figure]) if event.why == "surprised" else None
        case ev.PowerUsed(figure=None):
            return Line(befalls_text(event.power, event.power.name))
        case ev.Provoked(waived=True):
            return _about(figures[event.enemy], "lets a free attack go")
        case ev.Fell():
            return _about(figures[event.figure], f"falls {event.feet} ft") if event.feet else None
        case ev.Bled():
            hp = figures[event.figure].hp - event.damage
            return _about(figures[event.figure], f"bleeds, and is at {counted(hp, 'hit point')}")
        case ev.StatusChanged(status="unconscious") if figures[event.figure].status == "dying":
            return _about(figures[event.figure], "is out of danger, but unconscious")
        case ev.StatusChanged(status="standing") if "prone" in figures[event.figure].conditions:
            return _about(figures[event.figure], "comes round, and is prone")
        case ev.StatusChanged():
            figure = figures[event.figure]
            words = f"{figure.name} {_BECOMES[event.status]}"
            return Line(words, "plain" if event.status == "standing" else "grave", figure)
        case ev.Vanished():
            return _about(figures[event.figure], "slips away unseen") if state.round else None
        case ev.Revealed() if figures[event.figure].is_invisible:
            return _about(apply(state, event).figures[event.figure], "is located, but not seen")
        case ev.Revealed():
            return _about(apply(state, event).figures[event.figure], "comes out of hiding")
        case ev.DoorMoved():
            deed = "opens a door" if event.open else "closes a door"
            gm = event.figure is None
            return Line(f"The GM {deed}") if gm else _about(figures[event.figure or 0], deed)
        case ev.FlameChanged(figure=None):
            return Line(f"A {event.kind} on the floor burns down", for_gm=True)
        case ev.FlameChanged(figure=int(key), deed="burns down"):
            return Line(f"{figures[key].name}'s {event.kind} burns down", figure=figures[key])
        case ev.FlameChanged(figure=int(key)):
            return _about(figures[key], f"{event.deed} a {event.kind}")
        case ev.TerrainChanged(markers=Markers(light=light)) if (
            light != state.terrain.markers.light
        ):
            return Line(f"The GM makes the map {light}")
        case (
            ev.NoteVisited() | ev.TrapChanged() | ev.DoorFound() | ev.Searched() | ev.PictureShown()
        ):
            return _key_line(state, event)
        case ev.DiceThrown():
            words = f"{'Rolled in secret' if event.secret else 'Rolled'} {event.throw}"
            return Line(words, for_gm=event.secret)
        case ev.TerrainChanged():
            return Line("The GM changes the terrain")
        case ev.MapEntered():
            is_new = event.first or any(
                s.unvisited for s in state.elsewhere if s.map.file == event.to
            )
            title = apply(state, event).map.title or ("a new map" if is_new else "the first map")
            title = definite(title) if title.startswith("The ") else title
            return Line(f"The party {'comes' if is_new else 'returns'} to {title}", "heading")
        case ev.BattleEnded():
            return Line(outcome_text(event.outcome), "heading")
        case ev.Overruled():
            text = overrule_text(state, event.figure)
            return Line(text, figure=event.figure, for_gm=True)
        case ev.FightStopped():
            if state.computer_gm and not state.outcome:
                return Line("The sides lose each other, and the fight is over", "heading")
            return Line(f"The fight is over{'' if state.computer_gm else ': free mode'}", "heading")
        case ev.Awarded(figures=()) if state.computer_gm and not event.experience:
            return Line(f"The party finds {event.gold:,} gold", "hit")
        case ev.ComputerGmSet() if state.computer_gm is None:
            return Line("The party sets out", "heading")
        case ev.Rested():
            return Line("Spent powers come back")
        case ev.HouseRulesSet():
            return Line(f"House rules changed. {'; '.join(changes(state.house, event.house))}")
        case ev.HazardLaid() | ev.HazardCleared():
            return Line(hazard_text(state, event))
        case ev.Checked():
            return _about(figures[event.plan.figure], check_text(event))
    if deed_of := rules_of(state).deed_text(state, event) or power_text(state, event):
        who, deed = deed_of
        return Line(f"The GM {deed}") if who is None else _about(figures[who], deed)
    housekeeping = housekeeping_text(state, event)
    # A lone player keeps the party's own books.
    is_own = isinstance(event, ev.Awarded | ev.TimePassed)
    return Line(housekeeping, for_gm=not (is_own and state.computer_gm)) if housekeeping else None


def _surprise(state: State, figure: Figure) -> Line | None:
    """Once for the side. Any other lost turn has no line, since what causes it had one."""
    in_order = (
        state.figures[slot.figure] for slot in state.order if slot.from_round <= state.round
    )
    side = [each for each in in_order if each.side == figure.side and each.is_standing]
    best_known = min(side, key=lambda each: each.is_unknown, default=figure)
    words = f"Taken by surprise: {figure.side}"
    return Line(words, "plain", figure) if best_known.id == figure.id else None


def _key_line(state: State, event: KeyEvent) -> Line | None:
    figure = None if (who := doer(event)) is None else state.figures[who]
    text = key_text(state, event, figure.name if figure else None)
    return Line(text, "plain", figure, is_for_gm(state, event)) if text else None


def _about(figure: Figure, deed: str) -> Line:
    return Line(f"{figure.name} {deed}", "plain", figure)


def attack_text(state: State, event: ev.Attacked) -> str:
    """Thug 3 cudgel on Cleric: 12 +2 +2 ganging up = 16 against AC 15, hit for 4"""
    plan = event.plan
    attacker, target = state.figures[plan.attacker], state.figures[plan.target]
    own = rules_of(state).deed_text(state, event)
    words = own[1] if own else f"{plan.free or plan.attack.name} on {target.name}"
    deed = f"{attacker.name} {words}"
    working = roll_text(event)
    return f"{deed}: {working}{', ' if working else ''}{result_text(state, event)}"


def _from_the_dark(state: State, event: ev.Attacked) -> str:
    target = state.figures[event.plan.target]
    is_own = state.computer_gm and target.side == state.party
    if not is_own and target.lost_to - {state.figures[event.plan.attacker].side}:
        return ""
    return f"Something in the dark attacks {target.name}: {result_text(state, event)}"


def roll_text(event: ev.Attacked) -> str:
    """The sum behind an attack. Empty if the player only said hit or miss."""
    plan, roll = event.plan, event.roll
    if isinstance(roll, Verdict):
        return ""
    terms = [str(roll.total) if roll.natural is None else str(roll.natural)]
    if roll.natural is not None and plan.attack.bonus:
        terms.append(f"{plan.attack.bonus:+d}")
    terms += [f"{m.value:+d} {m.rule}" for m in plan.modifiers if m.to == "attack"]
    total = roll.total + plan.situation
    if len(terms) > 1:
        terms.append(f"= {total}")
    guards = " ".join(f"{m.value:+d} for {m.rule}" for m in plan.modifiers if m.to == "ac")
    text = f"{' '.join(terms)} against {'touch ' * plan.attack.touch}AC {plan.ac}"
    if guards:
        text += f" ({plan.base_ac} {guards})"
    if (total >= plan.ac) != (plan.result(roll) == "hit"):
        text += f", a natural {roll.natural}"
    return text


def result_text(state: State, event: ev.Attacked) -> str:
    if event.struck is None and event.plan.result(event.roll) == "hit":
        return "lost to the miss chance"
    if event.struck is None:
        return "strikes the cover" if event.result == "cover" else "miss"
    if event.result == "stray":
        return f"strays into {state.figures[event.struck].name} for {event.damage}"
    if not event.damage and event.plan.is_only_a_touch:
        return "hit"
    if not event.damage and (proof := [m.rule for m in event.plan.defences if not m.percent]):
        return f"hit, to no effect ({proof[0]})"
    extras = ", ".join(damage_terms(event.plan))
    dealt = f"{critical_text(event)} for {event.damage}"
    return dealt + (f" (with {extras})" if extras else "")


def outcome_text(outcome: Outcome) -> str:
    if outcome.winner is None:
        return _DRAWS.get(outcome.how, "No one is left")
    return f"Victory for {outcome.winner}{_WINS.get(outcome.how, '')}"


def critical_text(event: ev.Attacked) -> str:
    """What kind of hit it was."""
    roll = event.confirmation
    if roll is None:
        return "hit"
    total = f" ({roll.total + event.plan.situation})" if isinstance(roll, Rolled) else ""
    if event.is_critical:
        return f"confirmed{total}, critical hit ×{event.plan.attack.critical}"
    return f"not confirmed{total}, hit"
