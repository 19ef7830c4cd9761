"""Powers, and what they leave behind, in words."""

from game.battle import events as ev
from game.battle.figure import FigureId
from game.battle.state import State


def power_text(state: State, event: ev.Event) -> tuple[FigureId | None, str] | None:
    """Who, or None for the GM, and what happens."""
    match event:
        case ev.PowerUsed():
            return event.figure, f"uses {event.power.name}"
        case ev.Hurt():
            return event.figure, f"takes {event.damage} from {event.source}"
        case ev.Healed():
            return event.figure, f"is healed for {event.hp}"
        case ev.Unaffected():
            return event.figure, f"is too mighty for {event.source}"
        case ev.EffectSet(effect=effect) if not effect.against:
            rounds = effect.rounds
            lasting = f" for {rounds} round{'s' * (rounds != 1)}" if rounds else ""
            return event.figure, f"is {effect.name}{lasting}"
        case ev.EffectEnded():
            return event.figure, f"is no longer {event.name}"
    return None
