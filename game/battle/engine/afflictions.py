"""Keeps a figure's conditions and its effects in step, for `apply`."""

from collections.abc import Collection

from msgspec.structs import replace

from game.battle.model.conditions import Condition
from game.battle.model.effects import Effect
from game.battle.model.figure import D20Status, Figure, FigureId

_HELPLESS: Condition = "defenceless"


def with_effect(figure: Figure, effect: Effect) -> Figure:
    others = (each for each in figure.effects if each.name != effect.name)
    return _with_effects(figure, (*others, effect))


def without(figure: Figure, names: Collection[str]) -> Figure:
    return _with_effects(figure, tuple(each for each in figure.effects if each.name not in names))


def _with_effects(old: Figure, effects: tuple[Effect, ...]) -> Figure:
    """A condition goes with the last effect that gives it, and hit points follow their most."""
    new = replace(old, effects=effects)
    conditions = old.conditions - _given(old) | _given(new)
    changes_hp = any(each.scores or each.levels for each in (*old.effects, *effects))
    hp = old.hp + new.most_hp - old.most_hp if changes_hp else old.hp
    return replace(new, conditions=conditions, hp=hp)


def _given(figure: Figure) -> set[Condition]:
    """By its effects, which make it helpless if they leave a score at 0."""
    given = {effect.condition for effect in figure.effects if effect.condition}
    if any(not figure.score(key) for effect in figure.effects for key, _ in effect.scores):
        given.add(_HELPLESS)
    return given


def with_condition(figure: Figure, condition: Condition, on: bool) -> Figure:
    others = figure.conditions - {condition}
    return consistent(replace(figure, conditions=others | {condition} if on else others))


def consistent(figure: Figure) -> Figure:
    """An effect goes when its condition is lifted."""
    kept = (e for e in figure.effects if e.condition is None or e.condition in figure.conditions)
    return _with_effects(figure, tuple(kept))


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
    figure = with_condition(figure, "routed", False)
    poise = D20Status(disabled=figure.poise.disabled)
    figure = replace(without(figure, timed), alert=False)
    return replace(figure, watch=None, poise=poise, last_target=None, shot_in_round=0, tallies={})
