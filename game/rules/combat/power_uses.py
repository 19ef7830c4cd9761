"""How often a power may be used: its own uses, its user's spells per day, and recharging."""

from game.battle.model.commands import Refusal
from game.battle.model.figure import Figure
from game.battle.model.powers import Power
from game.battle.model.state import State
from game.battle.model.stats import StatBlock
from game.rules.traits.magic.spells_per_day import SpellsPerDay
from game.rules.traits.registry import trait_of
from game.util.words import counted


def slots_for(stats: StatBlock, power: Power) -> int | None:
    """How many spells of its level there are in a day. None if it has uses of its own."""
    if power.spell_level is None or not stats.traits or power.is_consumable:
        return None
    per_day = trait_of(stats, SpellsPerDay)
    return per_day.slots.get(power.spell_level) if per_day else None


def uses_left(figure: Figure, power: Power) -> int | None:
    """None if it is at will."""
    if (slots := slots_for(figure.stats, power)) is None:
        return None if power.uses is None else max(0, power.uses - figure.used.count(power.name))
    alike = (p for p in figure.stats.powers if p.spell_level == power.spell_level)
    return max(0, slots - sum(figure.used.count(p.name) for p in alike if not p.is_consumable))


def ready_in_round(power: Power) -> str:
    """The name of its user's tally. "breath (sleep)" shares that of "breath"."""
    return f"{power.name.partition(' (')[0]} is ready in round"


def recharging(figure: Figure, tally: str) -> Power | None:
    """The power that a tally is about, if it is about one's recharging."""
    return next((p for p in figure.stats.powers if p.recharge and ready_in_round(p) == tally), None)


def rounds_to_recharge(state: State, figure: Figure, power: Power) -> int:
    return max(0, figure.tallies.get(ready_in_round(power), 0) - state.round)


def why_unready(state: State, user: Figure, power: Power) -> Refusal | None:
    if power.trigger:
        return Refusal("no action", f"{user.name}'s {power.name} works by itself.")
    if not user.can("cast"):
        return Refusal("hindered", f"{user.name} is in no state to use {power.name}.")
    if uses_left(user, power) == 0:
        own = slots_for(user.stats, power) is None
        what = f"use of {power.name}" if own else f"spell of level {power.spell_level}"
        return Refusal("used up", f"{user.name} has no {what} left.")
    if rounds := rounds_to_recharge(state, user, power):
        wait = counted(rounds, "round")
        return Refusal("recharging", f"{user.name}'s {power.name} is ready in {wait}.")
    return None
