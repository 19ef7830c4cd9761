"""Using a power: whether it may be used, whom it catches, and what each must roll."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from game.battle.model.commands import Command, Refusal
from game.battle.model.figure import Figure, FigureId, Position
from game.battle.model.hazards import COVERINGS
from game.battle.model.plans import CheckPlan, PowerPlan
from game.battle.model.powers import Power
from game.battle.model.state import State
from game.battle.model.stats import Attack
from game.battle.protocols.contests import Attempt, Contest
from game.battle.protocols.rule_set import Resolving
from game.board.templates import Corner, Template
from game.board.terrain import Cover
from game.grid.cells import CELL_FEET
from game.rules.combat import effects, hazards, sight, wounds
from game.rules.combat.befalling import afflict, touches, unleash
from game.rules.combat.checks import roll_check
from game.rules.combat.power_hurdles import (
    PlanAttack,
    has_saved,
    is_immune,
    spell_resistance,
    touch_attack,
)
from game.rules.combat.power_uses import why_unready
from game.rules.combat.turning import TurningRules, plan_turning
from game.rules.rulebook import Rule, no_such_figure, rule
from game.rules.spaces.registry import space_of
from game.rules.spaces.words import words_of
from game.rules.traits.defences.swarm import Swarm
from game.rules.traits.magic import magic_circle
from game.rules.traits.magic.save_bonus import SaveBonus, with_save_bonus
from game.rules.traits.registry import trait_of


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
    plan_attack: PlanAttack
    turning: TurningRules
    dc: Callable[[Power, Figure | None], int] | None = None
    """What a power is saved against, under rules that have such a number."""
    unaided_resistance: int = 0
    """The most spell resistance against which a caster adds no level."""
    shock: Callable[[State, FigureId, int], Resolving[State]] | None = None
    """What else one blow of so much damage may do."""

    def suffer(self, state: State, struck: FigureId, damage: int) -> Resolving[State]:
        """Once the damage is dealt: falling, dying, waking and bursting."""
        stood = state.figures[struck].is_standing
        state = yield from self.feel_wounds(state, struck)
        if self.shock:
            state = yield from self.shock(state, struck, damage)
        state = yield from effects.jolt(state, struck)
        fallen = state.figures[struck]
        for power in fallen.stats.powers if stood and not fallen.is_standing else ():
            if power.trigger == "death":
                state = yield from unleash(self, state, plan_around(self, state, power, fallen))
        return state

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


def is_free(state: State, command: UsePower | Improvise) -> bool:
    """It takes no action of the acting figure's."""
    if isinstance(command, Improvise):
        return True
    powers = state.current()[0].stats.powers
    return 0 <= command.power < len(powers) and powers[command.power].free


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
    if refusal := why_unready(state, user, power):
        return refusal
    if power.area:
        template = space_of(state).template(user, power, command.aim or user.at, command.corner)
        if isinstance(template, Refusal):
            return template
        return _plan_area(rules, state, power, user, template)
    key = user.id if command.target is None else command.target
    if refusal := no_such_figure(state, key, user.side):
        return refusal
    target = state.figures[key]
    if refusal := _unfit(state, power, user, target):
        return refusal
    plan = plan_on(rules, state, power, user, [target])
    if not power.touch_attack or target.side == user.side:
        return plan
    aim = touch_attack(rules.plan_attack, state, power, user, target)
    return aim if isinstance(aim, Refusal) else replace(plan, hurdles=(*aim, *plan.hurdles))


def _plan_improvised(rules: PowerRules, state: State, command: Improvise) -> PowerPlan | Refusal:
    if command.template:
        return _plan_area(rules, state, command.power, None, command.template)
    if not command.power.does_something:
        return Refusal("no area", "What is left on the ground needs an area.")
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
    if has_saved(power, user, target):
        return Refusal("saved", f"{target.name} has withstood {power.name} once, and is safe.")
    if Swarm.key in target.stats.traits and power.is_harmful:
        return Refusal("swarm", f"{target.name} is a swarm, which only an area can catch.")
    unseen = power.range > CELL_FEET and not sight.sees(state, user, target)
    if unseen or space.cover(user, target) == Cover.FULL:
        return Refusal("no sight", f"{user.name} cannot see {target.name}.")
    if not space.in_range(user, target, power.range):
        limit = words_of(state).range(power.range) if power.range else "only its user"
        return Refusal("out of range", f"{target.name} is too far: {power.name} reaches {limit}.")
    return _pointless(power, target)


def _pointless(power: Power, target: Figure) -> Refusal | None:
    if not (target.is_standing or power.damage or power.healing):
        return Refusal("down", f"{target.name} is {target.status}.")
    power = _as_felt_by(power, target)
    if power.healing and not (power.damage or power.effect) and target.hp >= target.most_hp:
        return Refusal("unhurt", f"{target.name} is unhurt.")
    return None


def _affects(power: Power, user: Figure | None, figure: Figure) -> bool:
    if user is None or power.affects == "all":
        return True
    return (figure.side == user.side) == (power.affects == "allies")


def _as_felt_by(power: Power, figure: Figure) -> Power:
    """To the undead, positive energy is harm and negative energy is healing."""
    if figure.stats.type != "undead" or power.kind not in ("positive", "negative"):
        return power
    if power.kind == "positive" and power.healing:
        return replace(power, damage=power.healing, healing=None, save="will", on_save="half")
    if power.kind == "negative" and power.damage:
        return replace(power, healing=power.damage, damage=None, save=None, on_save="none")
    return power


def plan_around(rules: PowerRules, state: State, power: Power, user: Figure) -> PowerPlan:
    """For a burst that spreads from its user."""
    template = space_of(state).template(user, power, user.at, (0, 0))
    if isinstance(template, Refusal):
        return plan_on(rules, state, power, user, [])
    return _plan_area(rules, state, power, user, template)


def _plan_area(
    rules: PowerRules, state: State, power: Power, user: Figure | None, template: Template
) -> PowerPlan:
    space = space_of(state)
    cells = space.area(template)
    # What spreads from its user spares it, unless it is meant for allies.
    spared = user.id if user and not power.range and power.affects != "allies" else None
    caught = [
        figure
        for figure in state.figures.values()
        if figure.is_living and figure.id != spared and _affects(power, user, figure)
        if space.catches(template, figure) and not _pointless(power, figure)
        if power.does_something and not has_saved(power, user, figure)
        if not (power.leaves and hazards.flies_over(state, figure, COVERINGS[power.leaves].height))
    ]
    plan = plan_on(rules, state, power, user, caught, template)
    burnt = frozenset().union(*(part for _, part in hazards.burnt_by(state, power, cells)))
    if scorched := [each for each in caught if burnt and not burnt.isdisjoint(space.cells(each))]:
        flames = _plan_part(rules, state, hazards.BURNING, user, scorched, None)
        return replace(plan, then=(*plan.then, flames))
    return plan


def plan_on(
    rules: PowerRules,
    state: State,
    power: Power,
    user: Figure | None,
    targets: Sequence[Figure],
    template: Template | None = None,
) -> PowerPlan:
    undead = [figure for figure in targets if _as_felt_by(power, figure) is not power]
    if undead and len(undead) == len(targets):
        power, undead = _as_felt_by(power, undead[0]), []
    plan = _plan_part(rules, state, power, user, targets, template)
    then = [
        _plan_part(rules, state, part, user, _near(state, part, user, targets, template), template)
        for part in (power.also.parts() if power.also else ())
    ]
    if undead:
        keys = {figure.id for figure in undead}
        saves = tuple(save for save in plan.saves if save.figure not in keys)
        plan = replace(plan, immune=(*plan.immune, *keys), saves=saves)
        reverse = _as_felt_by(power, undead[0])
        then.insert(0, _plan_part(rules, state, reverse, user, undead, template))
    open_to_it = [f for f in targets if any(touches(part, f.id) for part in (plan, *then))]
    hurdles = (spell_resistance(power, user, f, rules.unaided_resistance) for f in open_to_it)
    plan = replace(plan, then=tuple(then), hurdles=tuple(filter(None, hurdles)))
    if power.turns and user:
        return replace(plan, turning=plan_turning(rules.turning, state, power, user, open_to_it))
    return plan


def _near(
    state: State, part: Power, user: Figure | None, caught: Sequence[Figure], area: Template | None
) -> Sequence[Figure]:
    """A further part of an area reaches only so far from its user as any range that it has."""
    if not (area and user and part.range):
        return caught
    return [figure for figure in caught if space_of(state).in_range(user, figure, part.range)]


def _plan_save(
    rules: PowerRules,
    state: State,
    saver: Figure,
    power: Power,
    user: Figure | None,
    template: Template | None,
) -> CheckPlan | None:
    """With the bonuses that count only against some powers, which its title names."""
    own = trait_of(saver.stats, SaveBonus) if saver.stats.traits else None
    bonuses = [*(own.against(power) if own else ()), *magic_circle.to_saves(state, saver, user)]
    if not bonuses:
        return rules.plan_save(state, saver, power, user, template)
    saver = with_save_bonus(saver, sum(bonus.value for bonus in bonuses))
    plan = rules.plan_save(state, saver, power, user, template)
    why = ", ".join(f"{bonus.amount} {bonus.rule}" for bonus in bonuses)
    return plan and replace(plan, title=f"{plan.title} ({why})")


def _plan_part(
    rules: PowerRules,
    state: State,
    power: Power,
    user: Figure | None,
    targets: Sequence[Figure],
    template: Template | None,
) -> PowerPlan:
    immune = [f.id for f in targets if is_immune(f, power) or magic_circle.wards(state, f, power)]
    savers = [f for f in targets if power.save and f.id not in immune]
    return PowerPlan(
        power,
        user.id if user else None,
        tuple(figure.id for figure in targets),
        tuple(filter(None, (_plan_save(rules, state, f, power, user, template) for f in savers))),
        tuple(immune),
        template,
    )
