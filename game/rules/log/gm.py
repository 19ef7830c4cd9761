"""The GM's overrides in words."""

from game.battle.model import events as ev
from game.battle.model.figure import Figure
from game.battle.model.fog import FogRules, Veil
from game.battle.model.state import Ruling, State
from game.rules.rule_sets import rules_of
from game.rules.spaces.words import place_name
from game.util.words import counted, listed

_BRUSHES = {Veil.REVEALED: "reveals ground", Veil.HIDDEN: "hides ground"}
_EYES = {"party": "the party", "acting": "the acting figure", "nobody": "only the brush"}
_JOINS = {"sight": "The party is noticed", "attack": "Roused", "call": "Called to the fight"}
"""A group's name may be one or many, or a room, so it takes no verb."""
_STATUSES = {"removed": "is taken off the mat", "surrendered": "surrenders", "fled": "flees"}


def duration(minutes: int) -> str:
    """In its two largest units.

    >>> duration(0), duration(70), duration(1505)
    ('0 minutes', '1 hour 10 minutes', '1 day 1 hour')
    """
    parts = (minutes // 1440, "day"), (minutes // 60 % 24, "hour"), (minutes % 60, "minute")
    return " ".join([counted(*part) for part in parts if part[0]][:2]) or "0 minutes"


def winnings(experience: int, gold: int) -> str:
    parts = [f"{experience:,} experience each"] * bool(experience or not gold)
    return listed(parts + [f"{gold:,} gold"] * bool(gold))


def overrule_text(state: State, new: Figure) -> str:
    old = state.figures[new.id]
    changes = [
        (new.at != old.at, f"is put at {place_name(state, new.at)}"),
        (new.height != old.height, f"is {new.height} ft up" if new.height else "is on the ground"),
        (new.hp != old.hp, f"goes from {old.hp} to {new.hp} hit points"),
        (new.side != old.side, f"joins {new.side}"),
        (new.status != old.status, _STATUSES.get(new.status, f"is {new.status}")),
        (new.hidden and not old.hidden, "is hidden"),
        (new.miniature != old.miniature, "is a miniature" if new.miniature else "is a token"),
        (new.seen_as != old.seen_as, f"is seen as {new.seen_as or 'itself'}"),
        (new.stats != old.stats, "has a new stat block"),
        *((True, f"is {name}") for name in sorted(new.conditions - old.conditions)),
        *((True, f"is no longer {name}") for name in sorted(old.conditions - new.conditions)),
    ]
    return (
        f"GM: {old.name} {', '.join(words for applies, words in changes if applies) or 'changes'}"
    )


def ruling_text(state: State, ruling: Ruling) -> str:
    terms = [
        *([rules_of(state).cover_text(ruling.cover)] if ruling.cover is not None else []),
        *([f"{ruling.modifier:+d}"] if ruling.modifier else []),
    ]
    parts = [f"{' and '.join(terms)} on the next attack"] if terms else []
    if ruling.waived:
        names = ", ".join(state.figures[key].name for key in sorted(ruling.waived))
        parts.append(f"no free attack from {names}")
    return f"GM: {'; '.join(parts) or 'the rules apply as written'}"


def _fog_text(state: State, new: FogRules | None) -> str:
    """Only what has changed."""
    old = state.fog.rules
    if new is None:
        return "fog of war is off"
    sight = "sight has no limit" if new.sight is None else f"sight reaches {new.sight} ft"
    if new.sight is None and state.terrain.markers.light != "bright":
        sight = "the party sees by light and darkvision"
    changes = [
        (old is None, "fog of war is on"),
        (new.eyes != (old or FogRules()).eyes, f"{_EYES[new.eyes]} lifts the fog"),
        (old is None or new.sight != old.sight, sight),
    ]
    return ", ".join(words for applies, words in changes if applies) or sight


def _names_text(state: State, event: ev.NamesSet) -> str | None:
    if event.on_sight != state.names_on_sight:
        return f"GM: names are {'known on sight' if event.on_sight else 'kept until revealed'}"
    names = ", ".join(sorted(event.identified ^ state.identified))
    deed = "reveals" if event.identified > state.identified else "hides"
    return f"GM {deed} the name {names}" if names else None


def housekeeping_text(state: State, event: ev.Event) -> str | None:
    """For the events that only the GM needs to read of."""
    match event:
        case ev.RulingSet():
            return ruling_text(state, event.ruling)
        case ev.OrderSet(moved=int(moved)):
            count = next(slot.count for slot in event.order if slot.figure == moved)
            return f"GM: {state.figures[moved].name} now acts on count {count}"
        case ev.TurnBegan(given=True):
            return f"GM: it is {state.figures[event.turn.figure].name}'s turn"
        case ev.ArrivalSet(arrives=int(when)):
            return f"GM: {state.figures[event.figure].stats.name} will arrive on round {when}"
        case ev.ArrivalSet(arrives="called"):
            return f"GM: there is no room for {state.figures[event.figure].stats.name} to arrive"
        case ev.FiguresJoined(by_gm=True):
            names = ", ".join(figure.name for figure in event.figures)
            return f"GM adds to {event.figures[0].side}: {names}"
        case ev.SidesSet() if len(event.sides) == len(state.sides):
            names = ", ".join(side.name for side in event.sides if side.surprised)
            return f"GM: surprised: {names or 'no one'}"
        case ev.GroupJoined():
            return f"{_JOINS[event.why]}: {state.figures[event.figures[0]].group}"
        case ev.GroupSet():
            names = ", ".join(state.figures[key].name for key in event.figures)
            return f"GM puts in {event.group or 'no group'}: {names}"
        case ev.TimePassed() if event.why in ("rest", "waiting"):
            deed = "rests" if event.why == "rest" else "waits"
            return f"The party {deed} for {duration(event.minutes)}"
        case ev.Awarded():
            won = winnings(event.experience, event.gold)
            is_gain = min(event.experience, event.gold) >= 0
            return f"The party gains {won}" if is_gain else f"GM changes the totals by {won}"
        case ev.FogSet():
            return f"GM: {_fog_text(state, event.rules)}"
        case ev.PlayersSet():
            return f"GM: the players' side is {event.side or 'no one'}"
        case ev.NamesSet():
            return _names_text(state, event)
        case ev.Veiled(by_gm=True):
            return f"GM {_BRUSHES.get(event.veil, 'lets the fog back')}"
    return None
