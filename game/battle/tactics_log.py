"""Charges, dodges, rushes and pass-through fire in words."""

from game.battle import events as ev
from game.battle.figure import FigureId
from game.battle.places import at_place
from game.battle.powers import Effect
from game.battle.state import State


def tactic_text(state: State, event: ev.Event) -> tuple[FigureId, str] | None:
    """Who, and what they do."""
    match event:
        case ev.WatchSet(watch=watch) if watch and event.why == "set":
            deed = "lies in wait, covering" if watch.ambush else "covers"
            return event.figure, f"{deed} the ground {at_place(state, watch.centre)}"
        case ev.WatchSet(watch=None, why="engaged"):
            return event.figure, "is engaged, and no longer covers its ground"
        case ev.EffectSet(effect=Effect(name="charging", ac=ac, rounds=1)):
            return event.figure, f"charges, at {ac:+d} AC until its next turn"
        case ev.EffectSet(effect=Effect(name="dodging", against=(), rounds=1)):
            return event.figure, "dodges until its next turn"
        case ev.ShotHeld():
            return event.figure, "holds its shot"
        case ev.Stabilised(by=int(helper)):
            return helper, f"stops {state.figures[event.figure].name} bleeding"
        case ev.ConditionSet() if state.figures[event.figure].is_standing:
            return event.figure, f"falls {event.condition}" if event.on else "gets up"
    return None
