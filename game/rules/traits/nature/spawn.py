"""Spawn: those that it slays rise as more of its kind."""

import re

from msgspec.structs import replace

from game.battle.model.dice import parse_dice
from game.battle.model.events import FiguresJoined, Tallied, TraitUsed
from game.battle.model.figure import Figure
from game.battle.model.numbering import numbered
from game.battle.model.plans import AttackPlan
from game.battle.model.questions import Roll
from game.battle.model.state import State
from game.battle.protocols.rule_set import Resolving, happen
from game.rules.spaces.registry import space_of
from game.rules.traits.nature.subtypes import is_of
from game.rules.traits.trait import Mechanics, Trait

_ENTRY = re.compile(r"(\d?d\d{1,2}|[1-9]\d?) rounds?(?:, ?([a-z][a-z ]*))?")


class Spawn(Trait):
    key = "spawn"
    example = "1d4 rounds, humanoid"
    meaning = (
        "One of that type whom its blow kills rises on its side, as one like it, so much later."
    )

    def __init__(self, text: str) -> None:
        entry = _ENTRY.fullmatch(" ".join(text.casefold().split()))
        if entry is None:
            raise ValueError(f'write how long it takes and any type, as in "{self.example}"')
        self._wait, self._kind = parse_dice(entry[1]), entry[2]
        super().__init__(entry[0])

    def after_hit(
        self, rules: Mechanics, state: State, owner: Figure, struck: Figure, plan: AttackPlan
    ) -> Resolving[State]:
        if struck.status != "dead" or (self._kind and not is_of(struck.stats, self._kind)):
            return state
        wait = self._wait.bonus
        if self._wait.sides:
            prompt = f"{owner.name}: rounds until {struck.name} rises"
            roll = Roll("damage", owner.side, self._wait, prompt, owner.id, amount="duration")
            wait = (yield roll).total
        return (yield from happen(Tallied(struck.id, _due(owner), state.round + wait)))

    def after_a_command(
        self, rules: Mechanics, before: State, state: State, owner: Figure
    ) -> Resolving[State]:
        """This serves when its owner is down, and starts no turn."""
        return self.starting_turn(rules, state, owner)

    def starting_turn(self, rules: Mechanics, state: State, owner: Figure) -> Resolving[State]:
        slain = [each for each in state.figures.values() if each.tallies.get(_due(owner))]
        for body in slain:
            if body.status == "dead" and body.tallies[_due(owner)] <= state.round:
                state = yield from _rising(state, owner, body)
        return state


def _due(owner: Figure) -> str:
    return f"round that it rises for {owner.id}"


def _rising(state: State, owner: Figure, body: Figure) -> Resolving[State]:
    """With no room, it waits."""
    unseen = state.fog.rules is not None and owner.side != state.party
    key, stats = state.next_figure_id, owner.stats
    risen = Figure(key, stats, owner.side, body.at, stats.hp, unseen=unseen, seen_as=owner.seen_as)
    space = space_of(state)
    at = space.room_near(risen) if space.occupants(risen, body.at) else body.at
    if at is None:
        return state
    yield Tallied(body.id, _due(owner), 0)
    yield TraitUsed(body.id, "rises again")
    joined = numbered([replace(risen, at=at)], state.figures.values())
    return (yield from happen(FiguresJoined(tuple(joined), by_gm=False)))
