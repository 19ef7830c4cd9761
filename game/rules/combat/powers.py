"""Using a power: who is caught, who saves, and what befalls each."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from game.battle.model import events as ev
from game.battle.model.commands import Command, Refusal
from game.battle.model.dice import Dice
from game.battle.model.figure import Figure, FigureId, Position
from game.battle.model.plans import CheckPlan, PowerPlan
from game.battle.model.powers import Power
from game.battle.model.questions import Roll
from game.battle.model.state import State
from game.battle.model.stats import Attack
from game.battle.protocols.contests import Attempt, Contest
from game.battle.protocols.rule_set import Resolving
from game.board.templates import Corner, Template
from game.board.terrain import Cover
from game.grid.cells import CELL_FEET
from game.rules.combat import effects, wounds
from game.rules.combat.checks import roll_check
from game.rules.rulebook import Rule, no_such_figure, rule
from game.rules.spaces.registry import space_of
from game.rules.spaces.words import words_of
from game.rules.traits import moments
from game.rules.traits.damage import left_of

LEAST_AMOUNT = 1


class UsePower(Command):
    power: int
    """An index into the acting figure's powers."""
    target: FigureId | None = None
    aim: Position | None = None
    """A burst's centre, or the place that a cone or line points at."""
    corner: Corner = (0, 0)
    """Of that cell, under rules that centre a burst on a crossing."""


class UseInFreeMode(Command):
    """Between fights there are no turns, so it costs the figure nothing but a use."""

    figure: FigureId
    use: UsePower


class Improvise(Command):
    """The GM lets a power loose on a template, or on one figure, at no one's cost."""

    power: Power
    template: Template | None = None
    target: FigureId | None = None


class PowerRules(NamedTuple):
    """What a power needs from its rule set."""

    plan_save: Callable[[State, Figure, Power, Figure | None, Template | None], CheckPlan | None]
    """For a saver, against a power, its user and its area. None if it gets no save."""
    feel_wounds: Callable[[State, FigureId], Resolving[State]]
    """After any change of hit points."""
    contest: Callable[[State, Attempt], Contest]
    """How a trial of strength is settled."""
    shock: Callable[[State, FigureId, int], Resolving[State]] | None = None
    """What else one blow of so much damage may do."""

    def suffer(self, state: State, struck: FigureId, damage: int) -> Resolving[State]:
        """Once the damage is dealt: falling, dying and waking."""
        state = yield from self.feel_wounds(state, struck)
        if self.shock:
            state = yield from self.shock(state, struck, damage)
        return (yield from effects.jolt(state, struck))

    def feel(self, state: State, key: FigureId) -> Resolving[State]:
        return self.feel_wounds(state, key)

    def inflict(
        self, state: State, power: Power, user: Figure | None, targets: Sequence[Figure]
    ) -> Resolving[State]:
        return afflict(self, state, plan_on(self, state, power, user, targets))

    def wound(
        self, state: State, attack: Attack, user: Figure, targets: Sequence[Figure]
    ) -> Resolving[State]:
        return wounds.wound(self, state, attack, user, targets)

    def check(self, state: State, plan: CheckPlan) -> Resolving[tuple[State, bool]]:
        return roll_check(state, plan)


def uses_left(figure: Figure, power: Power) -> int | None:
    return None if power.uses is None else max(0, power.uses - figure.used.count(power.name))


def plan_power(
    rules: PowerRules, state: State, command: UsePower | UseInFreeMode | Improvise
) -> PowerPlan | Refusal:
    """Whatever the user has done this turn."""
    if isinstance(command, Improvise):
        return _plan_improvised(rules, state, command)
    if isinstance(command, UsePower):
        return _plan_use(rules, state, state.current()[0], command)
    if state.round:
        return Refusal("fighting", "In a fight, a power is used on its user's own turn.")
    user = state.figures.get(command.figure)
    if user is None or not user.can_act:
        return Refusal("helpless", "Choose a figure that can act.")
    return _plan_use(rules, state, user, command.use)


def free_mode_rule(rules: PowerRules) -> Rule:
    def check(state: State, command: UseInFreeMode) -> Refusal | None:
        plan = plan_power(rules, state, command)
        return plan if isinstance(plan, Refusal) else None

    def use(state: State, command: UseInFreeMode) -> Resolving[State]:
        plan = plan_power(rules, state, command)
        assert isinstance(plan, PowerPlan)
        return (yield from unleash(rules, state, plan))

    return rule(UseInFreeMode, check, use, needs_turn=False)


def _plan_use(
    rules: PowerRules, state: State, user: Figure, command: UsePower
) -> PowerPlan | Refusal:
    if not 0 <= command.power < len(user.stats.powers):
        return Refusal("no power", f"{user.name} has no such power.")
    power = user.stats.powers[command.power]
    if uses_left(user, power) == 0:
        return Refusal("used up", f"{user.name} has no use of {power.name} left.")
    if power.area:
        template = space_of(state).template(user, power, command.aim or user.at, command.corner)
        if isinstance(template, Refusal):
            return template
        return _plan_area(rules, state, power, user, template)
    target = user.id if command.target is None else command.target
    refusal = no_such_figure(state, target, user.side)
    refusal = refusal or _unfit(state, power, user, state.figures[target])
    return refusal or plan_on(rules, state, power, user, [state.figures[target]])


def _plan_improvised(rules: PowerRules, state: State, command: Improvise) -> PowerPlan | Refusal:
    if command.template:
        return _plan_area(rules, state, command.power, None, command.template)
    target = None if command.target is None else state.figures.get(command.target)
    if target is None or not target.is_living:
        return Refusal("no figure", "Choose a figure or an area.")
    return _pointless(command.power, target) or plan_on(rules, state, command.power, None, [target])


def _unfit(state: State, power: Power, user: Figure, target: Figure) -> Refusal | None:
    space = space_of(state)
    if not target.is_living:
        return Refusal("gone", f"{target.name} is out of the fight.")
    if not _affects(power, user, target):
        return Refusal("wrong side", f"{user.name} can use {power.name} only on {power.affects}.")
    if target.id == user.id:
        return _pointless(power, target)
    unseen = power.range > CELL_FEET and not moments.sees(user, target)
    if unseen or space.cover(user, target) == Cover.FULL:
        return Refusal("no sight", f"{user.name} cannot see {target.name}.")
    if not space.in_range(user, target, power.range):
        limit = words_of(state).range(power.range) if power.range else "only its user"
        return Refusal("out of range", f"{target.name} is too far: {power.name} reaches {limit}.")
    return _pointless(power, target)


def _pointless(power: Power, target: Figure) -> Refusal | None:
    if not (target.is_standing or power.damage or power.healing):
        return Refusal("down", f"{target.name} is {target.status}.")
    if not (power.damage or power.effect) and target.hp >= target.stats.hp:
        return Refusal("unhurt", f"{target.name} is unhurt.")
    return None


def _affects(power: Power, user: Figure | None, figure: Figure) -> bool:
    if user is None or power.affects == "all":
        return True
    return (figure.side == user.side) == (power.affects == "allies")


def _plan_area(
    rules: PowerRules, state: State, power: Power, user: Figure | None, template: Template
) -> PowerPlan:
    space = space_of(state)
    cells = space.area(template)
    # What spreads from its user spares it, unless it is meant for allies.
    spared = user if user and not power.range and power.affects != "allies" else None
    caught = [
        figure
        for figure in state.figures.values()
        if figure.is_living and figure is not spared and _affects(power, user, figure)
        if not cells.isdisjoint(space.cells(figure)) and not _pointless(power, figure)
    ]
    return plan_on(rules, state, power, user, caught, template)


def plan_on(
    rules: PowerRules,
    state: State,
    power: Power,
    user: Figure | None,
    targets: Sequence[Figure],
    template: Template | None = None,
) -> PowerPlan:
    immune = [figure.id for figure in targets if is_immune(figure, power)]
    savers = [f for f in targets if power.save and f.id not in immune]
    return PowerPlan(
        power,
        user.id if user else None,
        tuple(figure.id for figure in targets),
        tuple(filter(None, (rules.plan_save(state, f, power, user, template) for f in savers))),
        tuple(immune),
        template,
    )


def is_immune(figure: Figure, power: Power) -> bool:
    highest = power.highest_level
    too_mighty = highest is not None and figure.stats.level > highest
    return too_mighty or not power.kinds.isdisjoint(figure.stats.immunities)


def _after_saving(power: Power, rolled: int, saved: bool) -> int:
    return rolled if not saved else rolled // 2 if power.on_save == "half" else 0


def damage_taken(figure: Figure, power: Power, rolled: int, saved: bool) -> int:
    return left_of(figure, _after_saving(power, rolled, saved), power)


def healing_taken(figure: Figure, rolled: int) -> int:
    return max(0, min(rolled, figure.stats.hp - figure.hp))


def unleash(rules: PowerRules, state: State, plan: PowerPlan) -> Resolving[State]:
    if plan.user is not None and state.figures[plan.user].hidden:
        yield ev.Revealed(plan.user)
    state = yield ev.PowerUsed(plan.user, plan.power, plan.targets, plan.template)
    return (yield from afflict(rules, state, plan))


def afflict(rules: PowerRules, state: State, plan: PowerPlan) -> Resolving[State]:
    """Saves come first. Then each amount is rolled once for everyone, if anyone suffers it."""
    power, saved = plan.power, set()
    for immune in plan.immune:
        state = yield ev.Unaffected(immune, power.name)
    for save in plan.saves:
        state, success = yield from roll_check(state, save)
        if success:
            saved.add(save.figure)
    touched = [key for key in plan.targets if key not in plan.immune]
    failed = [key for key in touched if key not in saved]
    hurt = touched if power.on_save == "half" else failed
    damage = yield from _amount(state, plan, "damage", power.damage if hurt else None)
    healing = yield from _amount(state, plan, "healing", power.healing if failed else None)
    rounds = yield from _amount(state, plan, "duration", power.duration if failed else None)
    for key in touched:
        dealt = _after_saving(power, damage, key in saved)
        if (dealt or key in failed) and _is_flushed_out(state, plan, state.figures[key]):
            state = yield ev.Revealed(key)
        half_of = damage if key in saved else None
        state, taken = yield from wounds.hurt(state, key, dealt, power, half_of)
        if taken:
            state = yield from rules.suffer(state, key, taken)
        figure = state.figures[key]
        if key in saved or not figure.is_living:
            continue
        if healing:
            state = yield ev.Healed(key, healing_taken(figure, healing))
            state = yield from rules.feel_wounds(state, key)
        if power.effect and state.figures[key].is_standing:
            effect = replace(power.effect, rounds=rounds or None)
            if not effects.outlasts(figure.effect(effect.name), effect.rounds):
                state = yield from effects.give(state, key, effect)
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
