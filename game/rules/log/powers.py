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
from game.util.words import counted, indefinite, sentence

_UNAFFECTED = {
    "immune": "is immune to",
    "resisted": "shrugs off",
    "missed": "is missed by",
    "unmoved": "stands firm against",
}
_OUTCOMES = {
    "checks morale": ("holds its nerve", "fails a morale check"),
    "rolls its miss chance": ("gets past the miss chance", "is foiled by the miss chance"),
}


def hazard_text(state: State, event: ev.HazardLaid | ev.HazardCleared) -> str:
    if isinstance(event, ev.HazardLaid):
        rounds = counted(rounds_left(state, event.hazard), "round")
        return f"The ground is covered with {event.hazard.rules.name} for {rounds}"
    hazard = {each.id: each for each in state.hazards}[event.hazard]
    if event.burnt is None:
        return f"The ground is clear of {hazard.rules.name}"
    return f"Fire burns away {'the' if event.burnt >= hazard.cells else 'some'} {hazard.rules.name}"


def use_text(power: Power) -> str:
    return f"{'casts' if power.is_spell else 'uses'} {power.name}"


def befalls_text(power: Power, name: str, victims: str = "") -> str:
    """For a power with no user to name: a trap, or whatever the GM has made up."""
    deed = "strikes" if power.is_harmful else "takes effect" + " on" * bool(victims)
    return sentence(f"{name} {deed} {victims}".strip())


def power_text(state: State, event: ev.Event) -> tuple[FigureId | None, str] | None:
    """Who, or None for the GM, and what happens."""
    match event:
        case ev.PowerUsed(targets=(), template=None):
            return event.figure, f"is interrupted, and loses {event.power.name}"
        case ev.PowerUsed(power=Power(trigger="death")):
            return event.figure, f"bursts as it falls: {event.power.name}"
        case ev.PowerUsed():
            return event.figure, use_text(event.power)
        case ev.TraitUsed(target=int(target)):
            return event.figure, f"{event.deed} {state.figures[target].name}"
        case ev.TraitUsed():
            return event.figure, event.deed
        case ev.Tallied() if power := recharging(state.figures[event.figure], event.name):
            return event.figure, f"will have {power.name} back in round {event.count}"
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
    """What follows the roller's name: fails a Reflex save against fire burst: 9 against DC 14"""
    plan, roll = event.plan, event.roll
    if isinstance(roll, Verdict):
        return f"{_outcome(event)} ({plan.difficulty})"
    if plan.difficulty == f"DC {plan.needs}":
        return f"{_outcome(event)}: {roll.total} against {plan.difficulty}"
    # By how much matters only to a GM who has called for a check, or to a cleric who turns undead.
    is_graded = plan.title.endswith(" check") and event.hardest not in (None, plan.difficulty)
    met = f", {'and' if event.success else 'but'} meets {event.hardest}" * is_graded
    return f"{_outcome(event)} ({plan.difficulty}): {roll.total}, needs {plan.needs}{met}"


def _outcome(event: Checked) -> str:
    """A title is either the name of a roll, with a capital, or what the roller does."""
    title, failed = event.plan.title, not event.success
    if title in _OUTCOMES:
        return _OUTCOMES[title][failed]
    if title[:1].isupper():
        name = title.replace("Concentration on", "Concentration check on", 1)
        return f"{('makes', 'fails')[failed]} {indefinite(name)}"
    if title.startswith("tries to "):
        return ("manages", "fails")[failed] + title.removeprefix("tries")
    ends = ("hits", "misses") if title.startswith("aims ") else ("succeeds", "fails")
    return f"{title}, and {ends[failed]}"
