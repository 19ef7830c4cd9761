"""The second save of a captivated figure whose way to its lure leads into danger."""

from itertools import pairwise

from msgspec.structs import replace

from game.battle.model.events import EffectEnded, Tallied, TraitUsed
from game.battle.model.figure import Figure, FigureId
from game.battle.model.state import State
from game.battle.protocols.rule_set import Resolving
from game.rules.combat import hazards
from game.rules.combat.checks import roll_check
from game.rules.combat.height import fall_dice
from game.rules.combat.movement import DOOR_FEET
from game.rules.combat.powers import PowerRules, plan_on
from game.rules.spaces.registry import space_of


def balk(rules: PowerRules, state: State, key: FigureId) -> Resolving[State]:
    """As its count comes up. It has one such save against each lure in a fight."""
    figure = state.figures[key]
    for effect in figure.effects if "captivated" in figure.conditions and figure.can_act else ():
        lure = None if effect.source is None else state.figures.get(effect.source)
        tally = f"balked at the lure of {effect.source}"
        if effect.condition != "captivated" or lure is None or tally in figure.tallies:
            continue
        songs = (p for p in lure.stats.powers if p.effect and p.effect.name == effect.name)
        if (song := next(songs, None)) and _is_led_into_danger(state, figure, lure):
            for save in plan_on(rules, state, song, lure, [figure]).saves:
                yield Tallied(key, tally, 1)
                state = yield TraitUsed(key, "balks at the danger ahead")
                state, saved = yield from roll_check(state, save)
                if saved:
                    state = yield EffectEnded(key, effect.name)
    return state


def _is_led_into_danger(state: State, figure: Figure, lure: Figure) -> bool:
    """Through harmful ground, or down a ledge that it would hurt to fall from."""
    space = space_of(state)
    steps = space.way_towards(figure, False, [lure], DOOR_FEET).steps
    places = [replace(figure, at=at) for at in steps]
    harmful = (h for h in state.hazards if h.power.is_harmful)
    cells = {cell for there in places for cell in space.cells(there)}
    if any(hazards.endangers(state, h, figure) and h.cells & cells for h in harmful):
        return True
    heights = [space.elevation(there) for there in (figure, *places)]
    return not figure.can_fly and any(a > b and fall_dice(a - b) for a, b in pairwise(heights))
