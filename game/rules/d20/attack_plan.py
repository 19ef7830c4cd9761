"""Everything that counts towards an attack, gathered as named modifiers."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.battle.engine.afflictions import without
from game.battle.model.commands import Refusal
from game.battle.model.conditions import FORBIDDING, modifiers_of
from game.battle.model.effects import RUNNING, TOTAL_DEFENCE
from game.battle.model.figure import Figure
from game.battle.model.plans import D20, AttackPlan, Modifier
from game.battle.model.state import State
from game.battle.model.stats import Attack
from game.board.terrain import Cover
from game.rules.combat.ability_scores import current_stats, score_name
from game.rules.combat.blows import ruling_for, unfit
from game.rules.combat.effects import as_target_of, attack_modifiers, own_conditions
from game.rules.combat.height import higher_ground
from game.rules.combat.restraints import may_not_attack
from game.rules.combat.sight import sees_dimly, why_unseen
from game.rules.combat.touch import ac_against
from game.rules.d20 import shooting
from game.rules.d20.characters import HELPLESS_DEX, dex_to_ac
from game.rules.d20.cover import COVER_AC, cover_against
from game.rules.d20.full_attack import extra_attack_modifier
from game.rules.d20.reach_and_flanking import flanking_modifier, out_of_reach
from game.rules.d20.vitals import risk_of_death
from game.rules.d20.weapons import shoots_prone
from game.rules.spaces.registry import space_of
from game.rules.traits.bodies import has_vitals
from game.rules.traits.defences.uncanny_dodge import UncannyDodge
from game.rules.traits.moments import planning_attack

HELPLESS_IN_MELEE = 4
UNSEEN_ATTACKER = 2
UNSEEN_MISS_CHANCE = 50
DIM_MISS_CHANCE = 20


def plan_attack(
    state: State, attacker: Figure, target: Figure, index: int, free: str = ""
) -> AttackPlan | Refusal:
    if refusal := unfit(attacker, target, index):
        return refusal
    attack, space, ruling = (
        attacker.stats.attacks[index],
        space_of(state),
        ruling_for(state, attacker),
    )
    if refusal := may_not_attack(state, attacker, target, attack):
        return refusal
    unseen = why_unseen(state, attacker, target)
    cover, screen = (
        cover_against(state, attacker, target, attack)
        if ruling.cover is None
        else (ruling.cover, None)
    )
    # A GM who rules on the cover has said where the target is.
    if cover == Cover.FULL or (unseen and attack.is_ranged and ruling.cover is None):
        return Refusal("no sight", f"{attacker.name} cannot see {target.name}.")
    aim = _aim(state, attacker, target, attack)
    if isinstance(aim, Refusal):
        return aim
    shelter = f"cover from {screen.name}" if screen else "cover"
    is_dim = sees_dimly(state, attacker, target)
    made = state.turn.attacks if state.turn and state.turn.figure == attacker.id else ()
    target, unawares = as_target_of(state, attacker, target), why_unseen(state, target, attacker)
    modifiers = (
        extra_attack_modifier(attacker.stats, index, made),
        *aim,
        *own_conditions(state, attacker, attack, _modifier),
        *(_lowered_guard(state, target, attack, unawares) if unawares or _is_amiss(target) else ()),
        *attack_modifiers(attacker, _without_dodging(state, target, unawares)),
        Modifier("GM's ruling", ruling.modifier),
        Modifier(shelter, COVER_AC * bool(cover), "ac"),
    )
    plan = AttackPlan(
        attacker=attacker.id,
        target=target.id,
        attack=attack,
        base_ac=ac_against(attack, target.stats, dex_to_ac(target.stats) if attack.touch else 0),
        modifiers=tuple(each for each in modifiers if each.value),
        feet=space.feet_between(attacker, target),
        cover=cover,
        cover_ac=0,  # Nothing is struck in the target's place.
        bystanders=(),
        always_misses=D20[0],
        always_hits=D20[-1],
        least_damage=1,
        free=free,
        miss_chance=UNSEEN_MISS_CHANCE if unseen else DIM_MISS_CHANCE * is_dim,
        threat=attack.threat if attack.damage.highest and has_vitals(target.stats) else None,
    )
    plan = planning_attack(state, attacker, target, plan)
    massive = risk_of_death(target, plan)
    return replace(plan, massive=massive) if massive else plan


def _aim(
    state: State, attacker: Figure, target: Figure, attack: Attack
) -> list[Modifier] | Refusal:
    if attack.is_ranged:
        if "prone" in attacker.conditions and not shoots_prone(attack):
            return Refusal("prone", f"{attacker.name} is prone, and can shoot only a crossbow.")
        distance = shooting.range_modifier(state, attacker, target, attack)
        if isinstance(distance, Refusal):
            return distance
        return [distance, shooting.melee_modifier(state, attacker, target)]
    if refusal := out_of_reach(state, attacker, target, attack):
        return refusal
    return [flanking_modifier(state, attacker, target), higher_ground(state, attacker, target)]


def _modifier(score: int) -> int:
    return (score - 10) // 2


def _is_amiss(target: Figure) -> bool:
    """Nothing is with most, which saves asking what."""
    is_marked = target.conditions or target.effects or target.poise.flat_footed
    return bool(is_marked) or not target.is_standing


def _without_dodging(state: State, target: Figure, unawares: str | None) -> Figure:
    """Total defence is a dodge bonus, which is lost with the Dex bonus."""
    if target.effect(TOTAL_DEFENCE) and _why_no_dex(state, target, unawares):
        return without(target, {TOTAL_DEFENCE})
    return target


def _why_no_dex(state: State, target: Figure, unawares: str | None) -> str | None:
    """Dexterity is lost once, however many reasons there are."""
    reasons = [name for name, row in modifiers_of(target.conditions, state.rules) if row.loses_dex]
    if reasons or not target.is_standing:
        return reasons[0] if reasons else "defenceless"
    if UncannyDodge.key not in target.stats.traits:
        if unawares:
            return "unawares" if target.can("see") else "blinded"
        if target.poise.flat_footed:
            return "flat-footed"
    return RUNNING if target.effect(RUNNING) else None


def _lowered_guard(
    state: State, target: Figure, attack: Attack, unawares: str | None
) -> Iterator[Modifier]:
    dex, reason = dex_to_ac(current_stats(target)), _why_no_dex(state, target, unawares)
    conditions, shot = target.conditions, attack.is_ranged
    changes = {score_name(target, "dex"): dex - dex_to_ac(target.stats)}
    if unawares and target.can("see"):  # The blinded have their own penalty.
        yield Modifier("attacker unseen", UNSEEN_ATTACKER)
    if not unawares:
        conditions -= {"blinded"}
    if target.is_helpless:
        yield Modifier("target helpless", HELPLESS_IN_MELEE * (not shot))
        conditions, changes["cannot move"] = conditions - FORBIDDING["act"], HELPLESS_DEX - dex
    elif reason:
        changes[reason] = -max(0, dex)
    for name, row in modifiers_of(conditions, state.rules):
        changes[name] = changes.get(name, 0) + (row.ac_against_shots if shot else row.ac_in_melee)
    yield from (Modifier(f"target {name}", change, "ac") for name, change in changes.items())
