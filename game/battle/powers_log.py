"""Powers, and what they leave behind, in words."""

from game.battle import events as ev
from game.battle.figure import FigureId
from game.battle.state import State

_STANCES = ("charging", "dodging", "running", "in total defence")
"""Each is logged as lasting until the figure's next turn, so its running out is no news."""


def power_text(state: State, event: ev.Event) -> tuple[FigureId | None, str] | None:
    """Who, or None for the GM, and what happens."""
    match event:
        case ev.PowerUsed(targets=(), template=None):
            return event.figure, f"loses {event.power.name}"
        case ev.PowerUsed():
            return event.figure, f"uses {event.power.name}"
        case ev.Hurt():
            halved = f" (half of {event.half_of})" if event.half_of else ""
            return event.figure, f"takes {event.damage}{halved} from {event.source}"
        case ev.Healed(hp=0):
            return event.figure, "has no wounds to heal"
        case ev.Healed():
            return event.figure, f"is healed for {event.hp}"
        case ev.Unaffected():
            return event.figure, f"is immune to {event.source}"
        case ev.EffectSet(effect=effect) if not effect.against:
            rounds = effect.rounds
            lasting = f" for {rounds} round{'s' * (rounds != 1)}" if rounds else ""
            return event.figure, f"is {effect.name}{lasting}"
        case ev.EffectEnded() if ending_is_news(state, event):
            return event.figure, f"is no longer {event.name}"
    return None


def ending_is_news(state: State, event: ev.EffectEnded) -> bool:
    figure = state.figures[event.figure]
    stance = figure.effect(event.name) if event.name in _STANCES else None
    ran_out = stance is not None and stance.rounds == 1 and stance.since < state.round
    return figure.is_standing and not ran_out
