"""Ending a fight, and resting or waiting before the next."""

from collections.abc import Iterator
from typing import Literal, NamedTuple, TypeAlias

from game.battle.model import events as ev
from game.battle.model.commands import Command, Refusal
from game.battle.model.effects import WEAKENED
from game.battle.model.figure import Figure, FigureId
from game.battle.model.state import State
from game.battle.protocols.rule_set import Resolving, RuleSet, happen
from game.rules.gm.awards import earned
from game.rules.rulebook import Rule, ruling
from game.rules.traits.defences.fast_healing import FastHealing
from game.rules.traits.defences.regeneration import regenerates
from game.rules.traits.trait import Mechanics

Length: TypeAlias = Literal["pause", "hour", "short", "night", "full"]
_MINUTES = {"pause": 10, "hour": 60, "short": 2 * 60, "night": 8 * 60}
_DAY = 24 * 60


class RestWords(NamedTuple):
    name: str
    gives: str


RESTS: dict[Length, RestWords] = {
    "hour": RestWords("An hour", "brings the fallen round, and no more"),
    "short": RestWords("A short rest", "gives back half of all hit points, but no powers"),
    "night": RestWords("A night", "brings back all powers, and heals a little"),
    "full": RestWords("A full rest", "heals all wounds and brings back all powers"),
}


class StopFighting(Command):
    """Back to free mode, with everyone where and as they are."""


class Rest(Command):
    """Time passes: ten minutes, or one of the `RESTS`."""

    length: Length = "night"


class RestPlan(NamedTuple):
    minutes: int
    healed: dict[FigureId, int]
    sleeps: bool
    """Spells and the like come back, and ability damage heals. Potions are gone for good."""


def rules_between_fights(rules: RuleSet, mechanics: Mechanics) -> Iterator[Rule]:
    def stop(state: State, command: StopFighting) -> Resolving[State]:
        """No one tends a dying foe, so it is dead before another fight could begin."""
        for figure in state.figures.values():
            if figure.status == "dying" and not state.is_tended(figure):
                state = yield ev.StatusChanged(figure.id, "dead")
        minutes, won = -(-state.round * rules.round_seconds // 60), earned(state)
        yield ev.FightStopped()
        if won:
            yield won
        return (yield from happen(ev.TimePassed(minutes, "fight")))

    def rest(state: State, command: Rest) -> Resolving[State]:
        plan = plan_rest(rules, state, command.length)
        state = yield ev.TimePassed(
            plan.minutes, "waiting" if command.length == "pause" else "rest"
        )
        for key, hp in plan.healed.items():
            state = yield ev.Healed(key, hp)
            state = yield from mechanics.feel(state, key)
        if not plan.sleeps:
            return state
        for key in [f.id for f in state.figures.values() if f.is_living and f.effect(WEAKENED)]:
            yield ev.EffectEnded(key, WEAKENED)
        spent = ((key, figure.used_for_good) for key, figure in state.figures.items())
        return (yield from happen(ev.Rested(tuple(each for each in spent if each[1]))))

    yield ruling(StopFighting, _check_stop, stop)
    yield ruling(Rest, _check_rest, rest)


def _check_stop(state: State, command: StopFighting) -> Refusal | None:
    return None if state.round else Refusal("no fight", "No fight is going on.")


def _check_rest(state: State, command: Rest) -> Refusal | None:
    if state.round:
        return Refusal("fighting", "End the fight before resting.")
    if dying := [figure.name for figure in state.figures.values() if figure.status == "dying"]:
        return Refusal("dying", f"{dying[0]} is dying: see to that before resting.")
    return None


def _mends_itself(figure: Figure) -> bool:
    return regenerates(figure) or FastHealing.key in figure.stats.traits


def hp_after(rules: RuleSet, figure: Figure, length: Length) -> int:
    """For one who is tended, in a dungeon or in a campaign's camp."""
    most = figure.most_hp
    gains = {"short": -(-most // 2), "night": rules.healed_overnight(figure.stats), "full": most}
    return min(most, max(1, figure.hp) + gains.get(length, 0))


def brings_back_powers(length: Length) -> bool:
    return length in ("night", "full")


def plan_rest(rules: RuleSet, state: State, length: Length) -> RestPlan:
    """A full rest is as many nights as mend every wound. Any mends whatever regenerates."""
    hurt = [f for f in state.figures.values() if f.is_living and f.hp < f.most_hp]
    healed = {f.id: f.most_hp - f.hp for f in hurt if _mends_itself(f)}
    resting = [f for f in hurt if state.is_tended(f) and f.id not in healed and length != "pause"]
    nights = int(brings_back_powers(length))
    if length == "full":
        needed = (-((max(1, f.hp) - f.most_hp) // rules.healed_overnight(f.stats)) for f in resting)
        nights = max([1, *needed])
    for figure in resting:
        if gain := hp_after(rules, figure, length) - figure.hp:
            healed[figure.id] = gain
    minutes = _MINUTES["night"] + (nights - 1) * _DAY if nights else _MINUTES[length]
    return RestPlan(minutes, healed, nights > 0)
