"""Conditions and effects in words."""

from game.battle.model import events as ev
from game.battle.model.conditions import CONDITIONS, Condition
from game.battle.model.effects import DRAINED, WEAKENED, Effect, Losses
from game.battle.model.figure import Figure
from game.battle.model.state import State
from game.util.words import counted, follows_is

_BONUSES = {"attack": "to hit", "damage": "to damage", "ac": "AC", "saves": "to saves"}


def what_it_does(effect: Effect) -> list[str]:
    """Beyond what its name says.

    >>> what_it_does(Effect("raging", ac=-2, scores=(("str", 4),)))
    ['-2 AC', '+4 Str']
    """
    does = [str(effect.condition)] if effect.condition not in (None, effect.name) else []
    does += [f"{n:+d} {words}" for key, words in _BONUSES.items() if (n := getattr(effect, key))]
    does += [f"{n:+d} {attribute.capitalize()}" for attribute, n in effect.scores]
    does += _losses(effect.ability_damage, "damage") + _losses(effect.ability_drain, "drain")
    extras = {
        counted(effect.levels, "negative level"): effect.levels,
        f"{' '.join(map(str, effect.each_round or ())).strip()} a round": effect.each_round,
        f"DC {effect.escape} to break free": effect.escape,
        "until it attacks": effect.ends_on_attack,
        "until it hits the source": effect.ends_on_hit,
        "until it spends an action on it": effect.ends_on_action,
        "dies": effect.kills and effect.name != "slain",
        effect.disease: effect.disease,
    }
    return does + [words for words, applies in extras.items() if applies]


def _losses(losses: Losses, kind: str) -> list[str]:
    return [f"{dice} {attribute.capitalize()} {kind}" for attribute, dice in losses]


def deed_text(state: State, event: ev.ConditionSet | ev.EffectSet | ev.EffectEnded) -> str:
    """What follows the figure's name."""
    figure = state.figures[event.figure]
    if isinstance(event, ev.ConditionSet):
        return _beginning(event.condition) if event.on else _ending(event.condition)
    if isinstance(event, ev.EffectEnded):
        return _ended(figure.effect(event.name) or Effect(event.name))
    effect = event.effect
    lasting = f" for {counted(effect.rounds, 'round')}" if effect.rounds else ""
    if effect.name in (WEAKENED, DRAINED):
        return _sapped(figure, effect)
    if effect.disease:
        return f"catches {effect.name}: {effect.disease}"
    if effect.is_reminder:
        return f"has the reminder “{effect.name}”{lasting}"
    if effect.condition and effect.condition == effect.name:
        return _beginning(effect.condition) + lasting
    return f"is {_state(effect)}{lasting}"


def _state(effect: Effect) -> str:
    return effect.name if follows_is(effect.name) else f"under “{effect.name}”"


def _beginning(condition: Condition) -> str:
    return CONDITIONS[condition].beginning or f"is {condition}"


def _ending(condition: Condition) -> str:
    return CONDITIONS[condition].ending.lower() or f"is no longer {condition}"


def _ended(effect: Effect) -> str:
    if effect.name in (WEAKENED, DRAINED) or effect.disease:
        return f"recovers from {effect.name}"
    if effect.is_reminder:
        return f"loses the reminder “{effect.name}”"
    if effect.condition and effect.condition == effect.name:
        return _ending(effect.condition)
    if effect.name == "asleep":
        return "wakes up"
    return f"is no longer {_state(effect)}"


def _sapped(figure: Figure, total: Effect) -> str:
    """What this time adds to the total."""
    old = figure.effect(total.name) or Effect("")
    had = dict(old.scores)
    losses = [
        f"{lost} {key.capitalize()}, to {max(0, figure.score(key) - lost)}"
        for key, change in total.scores
        if (lost := had.get(key, 0) - change)
    ]
    losses += [counted(total.levels - old.levels, "level")] * (total.levels > old.levels)
    return f"{'loses' if total.name == WEAKENED else 'is drained of'} {' and '.join(losses)}"
