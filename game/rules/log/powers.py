"""Checks, powers and what they leave behind, in words."""

from game.battle.model import events as ev
from game.battle.model.effects import Effect
from game.battle.model.events import Checked
from game.battle.model.figure import FigureId
from game.battle.model.powers import Power
from game.battle.model.questions import Verdict
from game.battle.model.state import State
from game.rules.combat.hazards import rounds_left
from game.rules.combat.power_uses import recharging
from game.rules.log.effects import deed_text
from game.util.words import counted

_UNAFFECTED = {
    "immune": "is immune to",
    "resisted": "shrugs off",
    "missed": "is missed by",
    "unmoved": "stands firm against",
}


def hazard_text(state: State, event: ev.HazardLaid | ev.HazardCleared) -> str:
    if isinstance(event, ev.HazardLaid):
        rounds = counted(rounds_left(state, event.hazard), "round")
        return f"The ground is covered with {event.hazard.rules.name} for {rounds}"
    hazard = {each.id: each for each in state.hazards}[event.hazard]
    if event.burnt is None:
        return f"The ground is clear of {hazard.rules.name}"
    return f"Fire burns away {'the' if event.burnt >= hazard.cells else 'some'} {hazard.rules.name}"


def power_text(state: State, event: ev.Event) -> tuple[FigureId | None, str] | None:
    """Who, or None for the GM, and what happens."""
    match event:
        case ev.PowerUsed(targets=(), template=None):
            return event.figure, f"loses {event.power.name}"
        case ev.PowerUsed(power=Power(trigger="death")):
            return event.figure, f"bursts as it falls: {event.power.name}"
        case ev.PowerUsed():
            return event.figure, f"uses {event.power.name}"
        case ev.TraitUsed(target=int(target)):
            return event.figure, f"{event.deed} {state.figures[target].name}"
        case ev.TraitUsed():
            return event.figure, event.deed
        case ev.Tallied() if power := recharging(state.figures[event.figure], event.name):
            return event.figure, f"has {power.name} back in round {event.count}"
        case ev.Hurt():
            halved = f" (half of {event.half_of})" if event.half_of else ""
            return event.figure, f"takes {event.damage}{halved} from {event.source}"
        case ev.Healed(hp=0):
            return event.figure, "has no wounds to heal"
        case ev.Healed():
            return event.figure, f"is healed for {event.hp}"
        case ev.Unaffected():
            return event.figure, f"{_UNAFFECTED[event.why]} {event.source}"
        case ev.EffectSet(effect=Effect(name="charging", ac=ac, rounds=1)):
            return event.figure, f"charges, at {ac:+d} AC until its next turn"
        case ev.ConditionSet() if state.figures[event.figure].is_standing:
            return event.figure, deed_text(state, event)
        case ev.EffectSet() if not event.effect.against:
            return event.figure, deed_text(state, event)
        case ev.EffectEnded() if ending_is_news(state, event):
            return event.figure, deed_text(state, event)
    return None


def ending_is_news(state: State, event: ev.EffectEnded) -> bool:
    """A stance is logged as lasting until the figure's next turn, so its running out is no news."""
    figure = state.figures[event.figure]
    effect = figure.effect(event.name)
    ran_out = effect is not None and effect.is_stance and effect.since < state.round
    return figure.is_standing and not ran_out


def check_text(event: Checked) -> str:
    """Dex save against fire burst (Average): 14, needs 11, succeeds"""
    plan = event.plan
    working = "" if isinstance(event.roll, Verdict) else f"{event.roll.total}, needs {plan.needs}, "
    met = f", {'and' if event.success else 'but'} meets {event.hardest}" if event.hardest else ""
    result = "succeeds" if event.success else "fails"
    return f"{plan.title} ({plan.difficulty}): {working}{result}{met}"
