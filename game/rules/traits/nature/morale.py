"""Morale: a check when half of its side is lost, and when its leader is."""

from game.battle.model.dice import Dice
from game.battle.model.effects import Effect
from game.battle.model.events import Checked, EffectSet, Tallied
from game.battle.model.figure import Figure
from game.battle.model.plans import CheckPlan
from game.battle.model.powers import Power
from game.battle.model.questions import Roll, Verdict
from game.battle.model.state import State
from game.battle.model.stats import NO_SCORE
from game.battle.protocols.rule_set import Resolving, happen
from game.rules.traits.trait import Mechanics, Trait
from game.util.caching import remembers_last

ROUTED = Effect("routed", "routed")
_DICE = Dice((6, 6))
_SAVE = Power("losing heart", save="cha", dc=15, effect=ROUTED)
_NUMBER = "morale: its side's number"


class Morale(Trait):
    key = "morale"
    example = "7"
    meaning = (
        "When its side has lost half its number, or its leader, it runs unless 2d6 show this or "
        'less. With "save" it makes a Cha or Will save, and with "never" it stays.'
    )

    def __init__(self, text: str) -> None:
        word = text.strip().casefold()
        if word not in ("save", "never", *map(str, _DICE.naturals)):
            raise ValueError('write a number from 2 to 12, "save" or "never"')
        super().__init__(word)

    def after_a_command(
        self, rules: Mechanics, before: State, state: State, owner: Figure
    ) -> Resolving[State]:
        """The first of its kind on its side rolls for them all."""
        lost = [figure for figure in _newly_lost(before, state) if figure.side == owner.side]
        if not (lost and may_lose_heart(owner)):
            return state
        alike = [f for f in state.fighting() if _kind(f) == _kind(owner) and _has_a_heart(f)]
        if owner.is_waiting or owner.id != alike[0].id:
            return state
        # Counted at the first loss, so that the dead of earlier fights are left out.
        numbers = (figure.tallies[_NUMBER] for figure in alike if _NUMBER in figure.tallies)
        number = next(numbers, _strength(before, owner))
        is_halved = 2 * _strength(state, owner) <= number
        # 0 once the check at half has been made.
        number *= not is_halved
        for figure in alike:
            if figure.tallies.get(_NUMBER) != number:
                state = yield Tallied(figure.id, _NUMBER, number)
        if is_halved or any(each.leader or each.id == owner.commander for each in lost):
            state = yield from self._check(rules, state, state.figures[owner.id])
        if "routed" in state.figures[owner.id].conditions:
            for figure in alike[1:]:
                state = yield EffectSet(figure.id, ROUTED)
        return state

    def _check(self, rules: Mechanics, state: State, owner: Figure) -> Resolving[State]:
        if str(self) == "save":
            return (yield from rules.inflict(state, _SAVE, None, [owner]))
        score = int(str(self))
        prompt = f"{owner.stats.name}: morale, which holds on {score} or less"
        total = (yield Roll("check", owner.side, _DICE, prompt, owner.id)).total
        # A plan's roll must be high, so the record is of a verdict.
        plan = CheckPlan(owner.id, "checks morale", f"{total} on 2d6 against {score}", score)
        state = yield Checked(plan, Verdict(total <= score), total <= score, None)
        return state if total <= score else (yield from happen(EffectSet(owner.id, ROUTED)))


@remembers_last
def _newly_lost(before: State, state: State, /) -> list[Figure]:
    return [figure for figure in before.fighting() if not state.figures[figure.id].is_standing]


def may_lose_heart(figure: Figure) -> bool:
    is_steadfast = figure.stats.traits.get(Morale.key) in ("never", str(_DICE.highest))
    return not is_steadfast and _has_a_heart(figure)


def _kind(figure: Figure) -> object:
    return figure.side, figure.stats.name, figure.stats.traits.get(Morale.key)


def _has_a_heart(figure: Figure) -> bool:
    """Undead that can think do check, though no magic frightens them."""
    stats = figure.stats
    is_mindless = stats.abilities.get("int") == NO_SCORE or stats.type in ("construct", "ooze")
    is_fearless = is_mindless or "fear" in stats.immune
    return figure.is_standing and not is_fearless and "routed" not in figure.conditions


def _strength(state: State, figure: Figure) -> int:
    return sum(other.side == figure.side for other in state.fighting())
