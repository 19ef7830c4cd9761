"""The trip: a touch attack, then Strength against the other's Strength or Dexterity."""

from collections.abc import Iterator
from typing import get_args

from msgspec.structs import replace

from game.battle.model import events as ev
from game.battle.model.commands import Command, Refusal
from game.battle.model.dice import Dice
from game.battle.model.effects import Effect
from game.battle.model.figure import Figure, FigureId
from game.battle.model.plans import D20, AttackPlan, CheckPlan, MovePlan
from game.battle.model.questions import Roll
from game.battle.model.state import State
from game.battle.model.stats import Attack
from game.battle.protocols.actions import Action, Consequence
from game.battle.protocols.rule_set import Resolving, happen
from game.grid.footprints import Size
from game.rules.combat.blows import lands, roll_to_hit
from game.rules.combat.interrupts import InterruptibleAction, run_interruptible
from game.rules.d20 import opportunity
from game.rules.d20.actions import foreseen
from game.rules.d20.attack_plan import plan_attack
from game.rules.d20.characters import d20_stats, dex_to_ac, modifier
from game.rules.d20.turn import no_action_left
from game.rules.d20.weapons import is_a
from game.rules.rulebook import deed, no_such_figure

_HOOKS = ("flail", "halberd", "guisarme", "scythe", "sickle", "whip", "spiked chain", "kama")
_SIZES: tuple[Size, ...] = get_args(Size)
_TO_HIT_AND_AC = {
    "fine": 8, "diminutive": 4, "tiny": 2, "small": 1, "medium": 0,
    "large": -1, "huge": -2, "gargantuan": -4, "colossal": -8,
}  # fmt: skip
_FOR_EACH_SIZE = 4
_PRONE = Effect("prone", "prone")


class Trip(Command):
    target: FigureId


def _offer(state: State) -> Iterator[Action]:
    if not state.current()[0].stats.attacks:
        return
    choices = tuple(
        Action(f"Trip {enemy.name}", Trip(enemy.id), target=enemy.id, name=f"trips {enemy.name}")
        for enemy in state.enemies_of(state.current()[0])
    )
    spent = no_action_left(state, "standard")
    yield Action(
        "Trip…", None, "A standard action", "prone", "Shift+Q", "figure", choices, refusal=spent
    )


def _hook(figure: Figure) -> Attack | None:
    """A weapon made for tripping."""
    return next((a for a in figure.stats.attacks if not a.is_ranged and is_a(a, *_HOOKS)), None)


def _calls_totals(figure: Figure) -> bool:
    return any(attack.called for attack in figure.stats.attacks)


def _plan_touch(state: State, command: Trip) -> AttackPlan | Refusal:
    """Armour is no help against it."""
    figure, target = state.current()[0], state.figures[command.target]
    stats = figure.stats
    bonus = d20_stats(stats).base_attack + modifier(stats, "str") + _TO_HIT_AND_AC[stats.size]
    limbs = (attack.reach for attack in stats.attacks if attack.natural and not attack.is_ranged)
    bare = Attack("trip", bonus, Dice(()), natural=True, called=_calls_totals(figure))
    touch = replace(bare, reach=max(limbs, default=bare.reach))
    if hook := _hook(figure):
        touch = replace(hook, name=f"trip with the {hook.name}", damage=bare.damage, power=None)
    ac = min(target.stats.ac, 10 + dex_to_ac(target.stats) + _TO_HIT_AND_AC[target.stats.size])
    toucher = replace(figure, stats=replace(stats, attacks=(touch,)))
    plan = plan_attack(state, toucher, replace(target, stats=replace(target.stats, ac=ac)), 0)
    if isinstance(plan, Refusal):
        return plan
    to_hit = tuple(each for each in plan.modifiers if each.to in ("attack", "ac"))
    return replace(plan, modifiers=to_hit, threat=None, massive=None)


def _bonuses(tripper: Figure, other: Figure) -> tuple[int, int]:
    def size(figure: Figure) -> int:
        return _FOR_EACH_SIZE * (_SIZES.index(figure.stats.size) - _SIZES.index("medium"))

    footing = max(modifier(other.stats, "str"), modifier(other.stats, "dex"))
    return modifier(tripper.stats, "str") + size(tripper), footing + size(other)


def _contest(tripper: Figure, other: Figure, against: int) -> CheckPlan:
    """The higher bonus wins a tie, and otherwise the one who resists."""
    bonus, resisting = _bonuses(tripper, other)
    title = f"pits its Strength to trip {other.name}"
    needs = against + (bonus <= resisting)
    return CheckPlan(tripper.id, title, f"against {against}", needs, bonus=bonus)


def _chance(tripper: Figure, other: Figure) -> float:
    resisting = _bonuses(tripper, other)[1]
    return sum(_contest(tripper, other, face + resisting).chance for face in D20) / len(D20)


def _can_be_thrown(by: Figure, figure: Figure) -> bool:
    too_big = _SIZES.index(figure.stats.size) > _SIZES.index(by.stats.size) + 1
    return figure.is_standing and figure.can("walk") and not too_big


def _may_answer(tripper: Figure, target: Figure) -> bool:
    """One who trips with a weapon lets it go slack, and keeps its feet."""
    return target.can_act and not _hook(tripper) and _can_be_thrown(target, tripper)


def _check(state: State, command: Trip) -> Refusal | None:
    figure, _ = state.current()
    if refusal := no_such_figure(state, command.target, figure.side):
        return refusal
    target = state.figures[command.target]
    if not (target.is_standing and target.can("walk")):
        return Refusal("prone", f"{target.name} is down already.")
    if not _can_be_thrown(figure, target):
        return Refusal("too big", f"{target.name} is too big for {figure.name} to trip.")
    plan = no_action_left(state, "standard") or _plan_touch(state, command)
    return plan if isinstance(plan, Refusal) else None


def _opening(state: State, command: Trip) -> InterruptibleAction:
    if not _hook(state.current()[0]):
        state = yield from opportunity.provoke(state, command.target)
    return state


def _foresee(state: State, command: Trip) -> MovePlan | Refusal:
    return _check(state, command) or foreseen(state, _opening(state, command))


def _consequences(state: State, command: Trip) -> list[Consequence]:
    figure, target = state.current()[0], state.figures[command.target]
    if isinstance(touch := _plan_touch(state, command), Refusal):
        return []
    hits, wins = touch.chance("hit"), _chance(figure, target)
    found = [Consequence("to trip it", hits * wins, target.id, _PRONE)]
    if _may_answer(figure, target):
        chance = hits * (1 - wins) * _chance(target, figure)
        found.append(Consequence("to be tripped in return", chance, figure.id, _PRONE))
    return found


def _throw(state: State, tripper: Figure, other: Figure) -> Resolving[tuple[State, bool]]:
    def check(figure: Figure, bonus: int, what: str, needs: int | None = None) -> Roll:
        dice, prompt = Dice((20,), bonus), f"{figure.name}: {what}"
        return Roll("check", figure.side, dice, prompt, figure.id, needs, _calls_totals(figure))

    resisting = _bonuses(tripper, other)[1]
    resisted = yield check(other, resisting, "Strength or Dexterity to keep its feet")
    plan = _contest(tripper, other, resisted.total)
    roll = yield check(tripper, plan.bonus, plan.title, plan.needs)
    state = yield ev.Checked(plan, roll, won := plan.succeeds(roll), None)
    if won:
        state = yield ev.ConditionSet(other.id, "prone", True)
    return state, won


def _trip(state: State, command: Trip) -> Resolving[State]:
    state = yield ev.ActionSpent("trip")
    state, unhindered = yield from run_interruptible(state, _opening(state, command))
    figure, target = state.current()[0], state.figures[command.target]
    if not unhindered or isinstance(touch := _plan_touch(state, command), Refusal):
        return state
    if figure.hidden:
        state = yield from happen(ev.Revealed(figure.id))
    roll = yield roll_to_hit(state, touch, "attack")
    state, hit = (yield from lands(state, touch)) if touch.result(roll) == "hit" else (state, False)
    state = yield ev.Attacked(touch, roll, "hit" if hit else "miss", target.id if hit else None)
    if hit:
        state, won = yield from _throw(state, figure, target)
        if not won and _may_answer(figure, target):
            state, _ = yield from _throw(state, target, figure)
    return state


TRIP = deed(
    Trip, _check, _trip, role="manoeuvre", offer=_offer, foresee=_foresee,
    consequences=_consequences,
)  # fmt: skip
