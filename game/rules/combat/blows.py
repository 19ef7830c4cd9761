"""The parts of an attack that every rule set has: the dice, the wound and the free attack."""

from collections.abc import Callable, Iterable, Iterator
from typing import Literal, TypeAlias

from msgspec.structs import replace

from game.battle.model.commands import Refusal
from game.battle.model.dice import Dice
from game.battle.model.events import EffectEnded
from game.battle.model.figure import Figure, FigureId
from game.battle.model.plans import D20, AttackPlan, CheckPlan, DamageRoll
from game.battle.model.questions import Choice, Roll
from game.battle.model.state import Ruling, State
from game.battle.protocols.rule_set import Resolving
from game.rules.combat.checks import roll_check
from game.rules.combat.powers import PowerRules
from game.rules.traits import moments
from game.rules.traits.damage import landing_on
from game.rules.traits.defences.regeneration import marking, will_heal
from game.rules.traits.defences.rock_catching import spend_catch

PlanAttack: TypeAlias = Callable[[State, Figure, Figure, int, str], AttackPlan | Refusal]
"""For an attacker, a target, the attack's index, and the rule that makes it free."""


def unfit(attacker: Figure, target: Figure, index: int) -> Refusal | None:
    if not 0 <= index < len(attacker.stats.attacks):
        return Refusal("no attack", f"{attacker.name} has no such attack.")
    if target.id == attacker.id:
        return Refusal("ally", f"{attacker.name} cannot attack itself.")
    if target.side == attacker.side:
        return Refusal("ally", f"{target.name} is on {attacker.name}'s own side.")
    if not target.is_living:
        return Refusal("gone", f"{target.name} is out of the fight.")
    return None


def ruling_for(state: State, attacker: Figure) -> Ruling:
    return state.ruling if state.turn and state.turn.figure == attacker.id else Ruling()


def roll_to_hit(
    state: State, plan: AttackPlan, kind: Literal["attack", "confirm"], *, waivable: bool = False
) -> Roll:
    attacker, attack = state.figures[plan.attacker], plan.attack
    deed = "confirm the critical" if kind == "confirm" else plan.free or attack.name
    return Roll(
        kind,
        attacker.side,
        Dice((20,), attack.bonus),
        f"{attacker.name}: {deed} on {state.figures[plan.target].name}",
        attacker.id,
        needs=plan.ac - plan.situation,
        called=attack.called,
        added=tuple((m.rule, m.value) for m in plan.modifiers if m.to == "attack"),
        waivable=waivable,
    )


def lands(state: State, plan: AttackPlan) -> Resolving[tuple[State, bool]]:
    """Whether a hit gets past its miss chance, which is rolled on a d20."""
    if not plan.miss_chance or plan.automatic:
        return state, True
    state = yield from spend_catch(state, plan)
    needs = D20.start + plan.miss_chance * len(D20) // 100
    check = CheckPlan(plan.attacker, "rolls its miss chance", f"{plan.miss_chance}%", needs)
    return (yield from roll_check(state, check))


def roll_damage(state: State, plan: AttackPlan, struck: FigureId, rolls: int = 1) -> Resolving[int]:
    """What the struck figure takes. Dice that can do it no harm are not asked for."""
    attacker, victim = state.figures[plan.attacker], state.figures[struck]
    if struck != plan.target:
        plan = landing_on(victim, plan)
    dealt = past_healing = 0
    for part in plan.damage_rolls(rolls):
        if part.is_futile:
            continue
        total, throws = 0, (part.dice, *part.again)
        for count, dice in enumerate(throws, 1):
            if not dice.sides:
                total += dice.bonus
                continue
            prompt = f"{attacker.name}: {_damage_name(plan, part, count)} to {victim.name}"
            prompt += f", roll {count} of {rolls}" if part.again else ""
            added = tuple((m.rule, m.value) for m in part.defences if m.value)
            called = plan.attack.called
            roll = Roll("damage", attacker.side, dice, prompt, attacker.id, None, called, added)
            total += (yield roll).total
        dealt += (damage := part.dealt(total))
        past_healing += 0 if will_heal(part.defences) else damage
    for event in marking(victim, past_healing):
        state = yield event
    return dealt


def _damage_name(plan: AttackPlan, part: DamageRoll, count: int) -> str:
    if part.energy or count > 1 or part.dice == plan.attack.damage:
        return f"{part.energy} damage".strip()
    apart = {each.energy for each in plan.damage_rolls()}
    along = dict.fromkeys(extra.type for extra in plan.extras if extra.type not in apart)
    return f"damage with {' and '.join(along)}" if along else "damage"


def aftermath(
    rules: PowerRules, state: State, plan: AttackPlan, struck: FigureId, damage: int
) -> Resolving[State]:
    """Once the damage is dealt: falling, waking, and poison or the like."""
    attacker, power = state.figures[plan.attacker], plan.attack.power
    for effect in attacker.effects:
        if effect.ends_on_hit and effect.source in (struck, None):
            state = yield EffectEnded(attacker.id, effect.name)
    is_stopped = not damage and plan.least_damage and not plan.is_only_a_touch
    if not is_stopped:
        state = yield from rules.suffer(state, struck, damage)
        if power and state.figures[struck].is_standing:
            state = yield from rules.inflict(state, power, attacker, [state.figures[struck]])
    return (yield from moments.after_hit(rules, state, plan, struck))


def free_attacks(
    plan_attack: PlanAttack, state: State, victim: Figure, enemies: Iterable[Figure], rule: str
) -> Iterator[list[AttackPlan]]:
    """For each of the enemies that can strike the victim in melee, the attacks it could use."""
    options = (
        [
            plan
            for index, attack in enumerate(enemy.stats.attacks)
            if not attack.is_ranged
            and isinstance(plan := plan_attack(state, enemy, victim, index, rule), AttackPlan)
            and not plan.automatic
        ]
        for enemy in enemies
    )
    # The first is the one that is taken by default, so it should get through any defence.
    return (sorted(plans, key=_share_stopped) for plans in options if plans)


def _share_stopped(plan: AttackPlan) -> float:
    if not plan.defences:
        return 0
    bare = replace(plan, modifiers=tuple(m for m in plan.modifiers if m.to != "taken"))
    return 1 - plan.mean_damage / (bare.mean_damage or 1)


def choose_free_attack(
    state: State, options: list[AttackPlan], chance: str
) -> Resolving[AttackPlan | None]:
    """None if the enemy or the GM waives it. The `chance` is named as in "a fly-by"."""
    enemy, victim = state.figures[options[0].attacker], state.figures[options[0].target]
    if enemy.id in state.ruling.waived:
        return None
    names = (*(plan.attack.name for plan in options), "waive it")
    prompt = f"{enemy.name} has {chance} on {victim.name}"
    option: int = (yield Choice("free attack", enemy.side, prompt, names, enemy.id)).option
    return options[option] if option < len(options) else None
