"""What happens only under siege, in words."""

from game.battle.model import events as ev
from game.battle.model.effects import Effect
from game.battle.model.figure import FigureId
from game.battle.model.state import State
from game.rules.spaces.words import at_place


def deed_text(state: State, event: ev.Event) -> tuple[FigureId, str] | None:
    """Who, and what they do."""
    match event:
        case ev.WatchSet(watch=watch) if watch and event.why == "set":
            deed = "lies in wait, covering" if watch.ambush else "covers"
            return event.figure, f"{deed} the ground {at_place(state, watch.centre)}"
        case ev.WatchSet(watch=None, why="engaged"):
            return event.figure, "is engaged, and no longer covers its ground"
        case ev.EffectSet(effect=Effect(name="dodging", against=(), rounds=1)):
            return event.figure, "dodges until its next turn"
        case ev.ShotHeld():
            return event.figure, "holds its shot"
        case ev.Stabilised(by=int(helper)):
            return helper, f"stops {state.figures[event.figure].name} bleeding"
    return None
