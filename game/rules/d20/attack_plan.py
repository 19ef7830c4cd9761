"""Everything that counts towards an attack, gathered as named modifiers."""

from collections.abc import Iterator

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
from game.rules.d20.abilities import modifier
from game.rules.d20.flanking import flanking_modifier
from game.rules.d20.full_attack import extra_attack_modifier

RUNNING = "running"
COVER_AC = 4
PRONE = 4
STUNNED_AC = -2
HELPLESS_DEX, HELPLESS_IN_MELEE = -5, 4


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
    cover = space.cover(attacker, target) if ruling.cover is None else ruling.cover
    if cover == Cover.FULL:
        return Refusal("no sight", f"{attacker.name} cannot see {target.name}.")
    aim = _aim(state, attacker, target, attack)
    if isinstance(aim, Refusal):
        return aim
    shelter = "cover"
    in_the_open = attack.is_ranged and not cover and ruling.cover is None
    if in_the_open and (screen := shooting.in_the_way(state, attacker, target)):
        cover, shelter = Cover.HALF, f"cover from {screen.name}"
    made = state.turn.attacks if state.turn and state.turn.figure == attacker.id else ()
    modifiers = (
        extra_attack_modifier(attacker.stats, index, made),
        *aim,
        *_lowered_guard(target, attack),
        *attack_modifiers(attacker, target),
        Modifier("GM's ruling", ruling.modifier),
        Modifier(shelter, COVER_AC * bool(cover), "ac"),
    )
    return AttackPlan(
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
        threat=attack.threat,
    )


def _aim(
    state: State, attacker: Figure, target: Figure, attack: Attack
) -> list[Modifier] | Refusal:
    if attack.is_ranged:
        distance = shooting.range_modifier(state, attacker, target, attack)
        if isinstance(distance, Refusal):
            return distance
        return [distance, shooting.melee_modifier(state, attacker, target)]
    if not (space := space_of(state)).reaches(attacker, target, attack.reach):
        return Refusal("out of reach", space.out_of_reach_text(attacker, target, attack))
    prone = Modifier("prone", -PRONE * ("prone" in attacker.conditions))
    return [flanking_modifier(state, attacker, target), prone]


def _lowered_guard(target: Figure, attack: Attack) -> Iterator[Modifier]:
    """Dexterity is lost once, however many reasons there are."""
    dex = modifier(target.stats, "dex")
    lost = -max(0, dex)
    if not target.is_standing or "defenceless" in target.conditions:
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
