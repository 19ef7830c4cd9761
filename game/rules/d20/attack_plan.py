"""Everything that counts towards an attack, gathered as named modifiers."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.battle.afflictions import without
from game.battle.commands import Refusal
from game.battle.figure import Figure
from game.battle.plans import D20, AttackPlan, Modifier
from game.battle.state import State
from game.battle.stats import Attack
from game.board.terrain import Cover
from game.rules.common.blows import ruling_for, unfit
from game.rules.common.effects import attack_modifiers
from game.rules.common.spaces import space_of
from game.rules.d20 import shooting
from game.rules.d20.abilities import HELPLESS_DEX, dex_to_ac
from game.rules.d20.anatomy import has_vitals
from game.rules.d20.cover import COVER_AC, cover_against
from game.rules.d20.flanking import flanking_modifier
from game.rules.d20.full_attack import extra_attack_modifier
from game.rules.d20.massive_damage import risk_of_death
from game.rules.d20.threatening import out_of_reach
from game.rules.d20.weapons import shoots_prone

RUNNING = "running"
TOTAL_DEFENCE = "in total defence"
PRONE = 4
STUNNED_AC = -2
HELPLESS_IN_MELEE = 4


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
    cover, screen = (
        cover_against(state, attacker, target, attack)
        if ruling.cover is None
        else (ruling.cover, None)
    )
    if cover == Cover.FULL:
        return Refusal("no sight", f"{attacker.name} cannot see {target.name}.")
    aim = _aim(state, attacker, target, attack)
    if isinstance(aim, Refusal):
        return aim
    shelter = f"cover from {screen.name}" if screen else "cover"
    made = state.turn.attacks if state.turn and state.turn.figure == attacker.id else ()
    modifiers = (
        extra_attack_modifier(attacker.stats, index, made),
        *aim,
        *_lowered_guard(target, attack),
        *attack_modifiers(attacker, _without_dodging(target)),
        Modifier("GM's ruling", ruling.modifier),
        Modifier(shelter, COVER_AC * bool(cover), "ac"),
    )
    plan = AttackPlan(
        attacker=attacker.id,
        target=target.id,
        attack=attack,
        base_ac=target.stats.ac,
        modifiers=tuple(each for each in modifiers if each.value),
        feet=space.feet_between(attacker, target),
        cover=cover,
        cover_ac=0,  # Nothing is struck in the target's place.
        bystanders=(),
        always_misses=D20[0],
        always_hits=D20[-1],
        least_damage=1,
        free=free,
        threat=attack.threat if has_vitals(target.stats) else None,
    )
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
    prone = Modifier("prone", -PRONE * ("prone" in attacker.conditions))
    return [flanking_modifier(state, attacker, target), prone]


def _without_dodging(target: Figure) -> Figure:
    """Total defence is a dodge bonus, which is lost with the Dex bonus."""
    if target.can_act or not target.effect(TOTAL_DEFENCE):
        return target
    return without(target, {TOTAL_DEFENCE})


def _lowered_guard(target: Figure, attack: Attack) -> Iterator[Modifier]:
    """Dexterity is lost once, however many reasons there are."""
    dex = dex_to_ac(target.stats)
    lost = -max(0, dex)
    if target.is_helpless:
        yield Modifier("target helpless", HELPLESS_IN_MELEE * (not attack.is_ranged))
        yield Modifier("target cannot move", HELPLESS_DEX - dex, "ac")
    elif "stunned" in target.conditions:
        yield Modifier("target stunned", STUNNED_AC + lost, "ac")
    elif target.poise.flat_footed:
        yield Modifier("target flat-footed", lost, "ac")
    elif target.effect(RUNNING):
        yield Modifier("target running", lost, "ac")
    if "prone" in target.conditions:
        yield Modifier("target prone", PRONE if attack.is_ranged else -PRONE, "ac")
