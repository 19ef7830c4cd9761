"""What happens only under d20, in words."""

from game.battle.model import events as ev
from game.battle.model.effects import Effect
from game.battle.model.figure import D20Status, Figure, FigureId, Readied, Trigger
from game.battle.model.state import State
from game.rules.traits.melee.feats import PowerAttack

TRIGGERS: dict[Trigger, str] = {
    "reach": "an enemy comes within reach",
    "sight": "an enemy comes into sight",
    "range": "an enemy comes within one range increment",
    "power": "an enemy uses a power",
    "word": "its player says so",
}

STEP, CRAWL, FULL_ATTACK = "5-ft step", "crawl", "full attack"
_TOUCHES = ("trip", "grapple")
_DEEDS = {"withdraw": "withdraws", FULL_ATTACK: "makes it a full attack"}


def deed_text(state: State, event: ev.Event) -> tuple[FigureId, str] | None:
    """Who, and what they do."""
    match event:
        case ev.ActionSpent() if event.action in _DEEDS:
            return state.current()[0].id, _DEEDS[event.action]
        case ev.EffectSet(effect=Effect(name="in total defence", ac=ac, rounds=1)):
            return event.figure, f"takes total defence, at {ac:+d} AC until its next turn"
        case ev.EffectSet(effect=Effect(name="running", rounds=1)):
            return event.figure, "runs, with no Dex to AC until its next turn"
        case ev.PoiseSet() if deed := _poise_text(state.figures[event.figure], event.poise):
            return event.figure, deed
        case ev.Tallied(name=PowerAttack.key, count=points):
            return (
                event.figure,
                f"power attacks, at {-points} to hit" if points else "stops power attacking",
            )
        case ev.Attacked(plan=plan) if (
            plan.attack.touch and plan.attack.name.partition(" ")[0] in _TOUCHES
        ):
            aim, *weapon = plan.attack.name.split(" ")
            return plan.attacker, " ".join(
                ("tries to", aim, state.figures[plan.target].name, *weapon)
            )
        case ev.Stabilised(by=None):
            return event.figure, "stops bleeding"
        case ev.CountMoved():
            count = next(slot.count for slot in event.order if slot.figure == event.figure)
            delays = state.figures[event.figure].poise.delaying
            deed = "delays" if delays else "takes its readied action"
            return event.figure, f"{deed}, and now acts on count {count}"
    return None


def _poise_text(figure: Figure, poise: D20Status) -> str | None:
    if poise.readied and not figure.poise.readied:
        return f"readies {readied_text(figure, poise.readied)}"
    if loaded := figure.poise.unloaded - poise.unloaded:
        return f"loads the {min(loaded)}"
    return "is disabled" if poise.disabled and not figure.poise.disabled else None


def readied_text(figure: Figure, readied: Readied) -> str:
    attacks = figure.stats.attacks
    named = readied.trigger != "word" and readied.attack < len(attacks)
    what = f"the {attacks[readied.attack].name}" if named else "an action"
    return f"{what} for when {TRIGGERS[readied.trigger]}"


def walk_text(state: State) -> str | None:
    mover, turn = state.current()
    if not mover.can("walk") and turn.actions[-1:] == (CRAWL,):
        return f"crawls to {mover.at}"
    return f"takes a {STEP} to {mover.at}" if STEP in turn.actions else None
