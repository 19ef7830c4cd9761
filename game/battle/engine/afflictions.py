"""Keeps a figure's conditions and its effects in step, for `apply`."""

from collections.abc import Collection

from msgspec.structs import replace

from game.battle.model.conditions import Condition
from game.battle.model.effects import Effect
from game.battle.model.figure import D20Status, Figure, FigureId


def with_effect(figure: Figure, effect: Effect) -> Figure:
    figure = without(figure, {effect.name})
    conditions = figure.conditions | {effect.condition} if effect.condition else figure.conditions
    return replace(figure, effects=(*figure.effects, effect), conditions=conditions)


def without(figure: Figure, names: Collection[str]) -> Figure:
    """A condition goes with the last effect that gives it."""
    kept = tuple(effect for effect in figure.effects if effect.name not in names)
    lost = {e.condition for e in figure.effects} - {e.condition for e in kept}
    return replace(figure, effects=kept, conditions=figure.conditions - lost)


def with_condition(figure: Figure, condition: Condition, on: bool) -> Figure:
    others = figure.conditions - {condition}
    return consistent(replace(figure, conditions=others | {condition} if on else others))


def consistent(figure: Figure) -> Figure:
    """An effect goes when its condition is lifted."""
    kept = (e for e in figure.effects if e.condition is None or e.condition in figure.conditions)
    return replace(figure, effects=tuple(kept))


def a_round_on(figure: Figure, clock: FigureId) -> Figure:
    effects = (
        replace(effect, rounds=effect.rounds - 1, since=effect.since + 1)
        if effect.clock == clock and effect.rounds is not None and effect.rounds > 1
        else effect
        for effect in figure.effects
    )
    return replace(figure, effects=tuple(effects)) if figure.effects else figure


def at_ease(figure: Figure) -> Figure:
    """After a fight, when rounds are no longer counted."""
    timed = {effect.name for effect in figure.effects if effect.rounds is not None}
    poise = D20Status(disabled=figure.poise.disabled)
    figure = without(figure, timed)
    return replace(figure, watch=None, poise=poise, last_target=None, shot_in_round=0, tallies={})
