"""Letting a planned power loose: the rolls, and what befalls each figure that it catches."""

from collections.abc import Callable
from typing import Protocol

from msgspec.structs import replace

from game.battle.model import events as ev
from game.battle.model.dice import Dice
from game.battle.model.figure import Figure, FigureId
from game.battle.model.hazards import Delayed, Hazard
from game.battle.model.plans import PowerPlan
from game.battle.model.powers import SECONDARY_ROUNDS, Power
from game.battle.model.questions import Roll
from game.battle.model.state import State
from game.battle.protocols.rule_set import Resolving
from game.board.templates import Template
from game.board.terrain import Ground
from game.rules.combat import effects, hazards, wounds
from game.rules.combat.checks import roll_check
from game.rules.combat.power_hurdles import (
    saved_once,
)
from game.rules.combat.power_uses import ready_in_round
from game.rules.combat.turning import roll_turning
from game.rules.spaces.registry import space_of
from game.rules.traits.damage import left_of
from game.rules.traits.magic.evasion import Evasion
from game.rules.traits.registry import trait_of

LEAST_AMOUNT = 1
_ABOUT_ITS_USER = ("frightened", "repelled", "captivated", "charmed")


class Harming(Protocol):
    """What this needs of a rule set's `PowerRules`."""

    @property
    def dc(self) -> Callable[[Power, Figure | None], int] | None: ...

    def suffer(self, state: State, struck: FigureId, damage: int) -> Resolving[State]: ...

    def feel(self, state: State, key: FigureId) -> Resolving[State]: ...


def touches(plan: PowerPlan, key: FigureId) -> bool:
    return key in plan.targets and key not in plan.immune


def follows(part: Power, saved: bool) -> bool:
    """Whether it befalls one who has so fared against the first part."""
    return part.only_if is None or saved == (part.only_if == "saved")


def _after_saving(figure: Figure, power: Power, rolled: int, saved: bool) -> int:
    halves = 2 if not saved else int(power.on_save == "half")
    if figure.stats.traits and (evasion := trait_of(figure.stats, Evasion)):
        halves -= evasion.halves_spared(figure, power)[saved]
    return rolled * halves // 2


def damage_taken(figure: Figure, power: Power, rolled: int, saved: bool) -> int:
    return left_of(figure, _after_saving(figure, power, rolled, saved), power)


def healing_taken(figure: Figure, rolled: int) -> int:
    return max(0, min(rolled, figure.most_hp - figure.hp))


def unleash(rules: Harming, state: State, plan: PowerPlan) -> Resolving[State]:
    power, user = plan.power, plan.user
    if user is not None and state.figures[user].hidden:
        yield ev.Revealed(user)
    state = yield ev.PowerUsed(user, power, plan.targets, plan.template)
    state = yield from afflict(rules, state, plan)
    if plan.template and (state.hazards or power.leaves):
        state = yield from change_the_ground(rules, state, plan, plan.template)
    if user is not None and state.round and (power.recharge or power.free):
        wait = yield from _amount(state, plan, "recharge", power.recharge)
        state = yield ev.Tallied(user, ready_in_round(power), state.round + max(1, wait))
    return state


def change_the_ground(
    rules: Harming, state: State, plan: PowerPlan, template: Template
) -> Resolving[State]:
    power, cells = plan.power, space_of(state).area(template)
    for hazard, burnt in hazards.burnt_by(state, power, cells):
        state = yield from hazards.clear(state, hazard, burnt)
    cells = frozenset(cell for cell in cells if state.terrain.ground_at(cell) != Ground.WALL)
    if power.leaves and cells:
        rounds = yield from _amount(state, plan, "duration", power.lasts)
        user = None if plan.user is None else state.figures[plan.user]
        hazard = Hazard(
            1 + max((each.id for each in state.hazards), default=0), power.leaves, cells,
            _fixed(rules, power, user), plan.user, user.side if user else None,
            hazards.due_after(state, rounds),
        )  # fmt: skip
        state = yield ev.HazardLaid(hazard)
    return state


def _fixed(rules: Harming, power: Power, user: Figure | None) -> Power:
    """With what it owes to its user written in, for when it strikes later."""
    return replace(
        power,
        level=user.stats.level if user and power.level is None else power.level,
        dc=rules.dc(power, user) if rules.dc and power.save else power.dc,
        also=power.also and _fixed(rules, power.also, user),
        secondary=power.secondary and _fixed(rules, power.secondary, user),
    )


def afflict(
    rules: Harming, state: State, plan: PowerPlan, clock: FigureId | None = None
) -> Resolving[State]:
    """Hurdles come first, and then each part. `clock` is whose turn is about to start, if any."""
    if plan.power.turns and plan.user is not None:
        return (yield from _turn_undead(state, plan))
    keys = list(plan.targets)
    for hurdle in plan.hurdles:
        if hurdle.target in keys:
            state, passed = yield from roll_check(state, hurdle.check)
            if not passed:
                keys.remove(hurdle.target)
                state = yield ev.Unaffected(hurdle.target, plan.power.name, hurdle.failure)
    for key in keys:
        felt = {part.power.name for part in (plan, *plan.then) if touches(part, key)}
        parts = (part for part in (plan, *plan.then) if key in part.immune)
        for name in dict.fromkeys(part.power.name for part in parts if not part.power.only_if):
            if name not in felt and not (plan.template and plan.power.only):
                state = yield ev.Unaffected(key, name)
    state, saved = yield from _befall(rules, state, plan, keys, clock)
    for part in plan.then:
        later = [
            key
            for key in keys
            if follows(part.power, key in saved) and (touches(plan, key) or not part.power.only_if)
            if state.figures[key].is_standing or part.power.damage
        ]
        state, _ = yield from _befall(rules, state, replace(part, user=plan.user), later, clock)
    return state


def _befall(
    rules: Harming, state: State, plan: PowerPlan, keys: list[FigureId], clock: FigureId | None
) -> Resolving[tuple[State, set[FigureId]]]:
    """Saves come first. Then each amount is rolled once for everyone, if anyone suffers it."""
    power, saved = plan.power, set[FigureId]()
    touched = [key for key in keys if touches(plan, key) and state.figures[key].is_living]
    for save in (save for save in plan.saves if save.figure in touched):
        state, success = yield from roll_check(state, save)
        if success:
            saved.add(save.figure)
        if power.once and plan.user is not None and (success or power.trigger == "aura"):
            state = yield ev.Tallied(plan.user, saved_once(power, state.figures[save.figure]), 1)
    failed = [key for key in touched if key not in saved]
    hurt = any(_after_saving(state.figures[key], power, 2, key in saved) for key in touched)
    damage = yield from _amount(state, plan, "damage", power.damage if hurt else None)
    healing = yield from _amount(state, plan, "healing", power.healing if failed else None)
    rounds = yield from _amount(state, plan, "duration", power.duration if failed else None)
    for key in touched:
        figure = state.figures[key]
        if not figure.is_living:  # Another's fall may have killed it.
            continue
        dealt = _after_saving(figure, power, damage, key in saved)
        if (dealt or key in failed) and _is_flushed_out(state, plan, figure):
            state = yield ev.Revealed(key)
        if key in saved and power.on_save == "half" and not _after_saving(figure, power, 2, True):
            state = yield ev.TraitUsed(key, "evades it all")
        half_of = damage if dealt < damage else None
        state, taken = yield from wounds.hurt(state, key, dealt, power, half_of)
        if taken:
            state = yield from rules.suffer(state, key, taken)
        if power.secondary and state.figures[key].is_living:
            user = None if plan.user is None else state.figures[plan.user]
            due = hazards.due_after(state, SECONDARY_ROUNDS)
            dose = Delayed(key, _fixed(rules, power.secondary, user), due)
            state = yield ev.DelayedSet((*state.delayed, dose))
        if key in saved or not state.figures[key].is_living:
            continue
        if healing:
            state = yield ev.Healed(key, healing_taken(state.figures[key], healing))
            state = yield from rules.feel(state, key)
        state = yield from _give_effect(state, plan, key, rounds, clock)
        if power.feeds and plan.user is not None and state.figures[plan.user].is_standing:
            state = yield ev.Healed(plan.user, power.feeds)
    return state, saved


def _give_effect(
    state: State, plan: PowerPlan, key: FigureId, rounds: int, clock: FigureId | None = None
) -> Resolving[State]:
    """The fallen feel only what wastes the body."""
    effect, figure = plan.power.effect, state.figures[key]
    if effect is None or not (figure.is_standing or effect.ability_damage or effect.kills):
        return state
    is_about_user = (
        plan.power.sustained or effect.ends_on_hit or effect.condition in _ABOUT_ITS_USER
    )
    source = plan.user if is_about_user else None
    clock = effect.clock if clock is None else clock
    effect = replace(effect, rounds=rounds or None, source=source, clock=clock)
    if effects.outlasts(figure.effect(effect.name), effect.rounds):
        return state
    return (yield from effects.give(state, key, effect))


def _turn_undead(state: State, plan: PowerPlan) -> Resolving[State]:
    state, turned = (yield from roll_turning(state, plan.turning)) if plan.turning else (state, [])
    fates = {each.figure: each.destroyed for each in turned}
    lasting = plan.power.duration if not all(fates.values()) else None
    rounds = yield from _amount(state, plan, "duration", lasting)
    for key in (key for key in plan.targets if touches(plan, key)):
        figure = state.figures[key]
        if key in fates and _is_flushed_out(state, plan, figure):
            state = yield ev.Revealed(key)
        if fates.get(key):
            state = yield ev.Hurt(key, max(1, figure.hp), plan.power.name)
            state = yield ev.StatusChanged(key, "dead")
        elif key in fates:
            state = yield from _give_effect(state, plan, key, rounds)
        elif not plan.power.adds_nothing_to(figure.effects):
            state = yield ev.Unaffected(key, plan.power.name, "unmoved")
    return state


def _is_flushed_out(state: State, plan: PowerPlan, victim: Figure) -> bool:
    """Only by an enemy's power, so that a GM can heal or hurt a figure in secret."""
    return victim.hidden and plan.user is not None and state.figures[plan.user].side != victim.side


def _amount(state: State, plan: PowerPlan, what: str, dice: Dice | None) -> Resolving[int]:
    """0 with no dice, and otherwise at least 1."""
    if dice is None:
        return 0
    total = dice.bonus
    if dice.sides:
        # The GM's own dice are those of the last side, which is never the players'.
        side = state.sides[-1].name if plan.user is None else state.figures[plan.user].side
        prompt = f"{plan.power.name}: {what}"
        total = (yield Roll("damage", side, dice, prompt, plan.user, amount=what)).total
    return max(LEAST_AMOUNT, total)
