"""Everything that counts towards an attack, gathered as named modifiers."""

from collections.abc import Iterator

from game.battle.model.commands import Refusal
from game.battle.model.conditions import FORBIDDING, modifiers_of
from game.battle.model.figure import Figure
from game.battle.model.plans import AttackPlan, Modifier
from game.battle.model.state import State
from game.battle.model.stats import Attack
from game.board.terrain import Cover
from game.rules.combat.ability_scores import modifier_change, score_name
from game.rules.combat.blows import ruling_for, unfit
from game.rules.combat.effects import as_target_of, attack_modifiers, own_conditions
from game.rules.combat.height import higher_ground
from game.rules.combat.restraints import may_not_attack
from game.rules.combat.sight import sees_dimly, why_unseen
from game.rules.combat.touch import ac_against
from game.rules.siege.dodge import dodge_modifier
from game.rules.siege.ganging_up import gang_up_bonus
from game.rules.siege.shooting import in_the_way, melee_cover, range_modifier
from game.rules.spaces.registry import space_of
from game.rules.spaces.words import words_of
from game.rules.traits.moments import planning_attack

UNSEEN_TO_HIT = -10


def plan_attack(
    state: State, attacker: Figure, target: Figure, index: int, free: str = ""
) -> AttackPlan | Refusal:
    if refusal := unfit(attacker, target, index):
        return refusal
    attack, house, space = attacker.stats.attacks[index], state.house, space_of(state)
    if refusal := may_not_attack(state, attacker, target, attack):
        return refusal
    ruling, unseen = ruling_for(state, attacker), why_unseen(state, attacker, target)
    reach = None if attack.is_ranged else attacker.stats.reach_of(attack)
    terrain = space.cover(attacker, target, reach) if ruling.cover is None else ruling.cover
    if terrain == Cover.FULL or (unseen and attack.is_ranged):
        return Refusal("no sight", f"{attacker.name} cannot see {target.name}.")
    aim = _aim(state, attacker, target, attack)
    if isinstance(aim, Refusal):
        return aim

    crowd = in_the_way(state, attacker, target) if attack.is_ranged else []
    crowd_cover = melee_cover(len(crowd))
    cover = max(terrain, crowd_cover) if ruling.cover is None else ruling.cover
    if not crowd_cover >= cover > Cover.NONE:
        crowd = []
    is_dim = not (cover or unseen) and ruling.cover is None and sees_dimly(state, attacker, target)
    cover = Cover.QUARTER if is_dim else cover
    cover_ac = (0, house.quarter_cover, house.half_cover, house.three_quarters_cover)[cover]
    modifiers = [aim, *own_conditions(state, attacker, attack, house.attribute_modifier)]
    if not attack.is_ranged:
        modifiers.append(higher_ground(state, attacker, target))
    if unseen:
        modifiers.append(Modifier(unseen, UNSEEN_TO_HIT))
    if target.conditions or target.effects or not target.is_standing:
        modifiers += _lowered_guard(state, as_target_of(state, attacker, target), attack)
    if attacker.effects or target.effects:
        modifiers += attack_modifiers(attacker, target)
        modifiers += () if attack.is_ranged else [dodge_modifier(state, attacker, target)]
    modifiers.append(Modifier("GM's ruling", ruling.modifier))
    if cover_ac:
        shelter = f"{cover.label} from the melee" if crowd else cover.label
        shelter = "dim light" if is_dim else shelter
        modifiers.append(Modifier(shelter, cover_ac, "ac"))
    dex = house.attribute_modifier(target.stats.score("dex")) if attack.touch else 0
    plan = AttackPlan(
        attacker=attacker.id,
        target=target.id,
        attack=attack,
        base_ac=ac_against(attack, target.stats, dex),
        modifiers=tuple([modifier for modifier in modifiers if modifier.value]),
        feet=space.feet_between(attacker, target),
        cover=cover,
        cover_ac=0 if is_dim else cover_ac,  # No blow strikes a shadow.
        bystanders=tuple([figure.id for figure in crowd]),
        always_misses=house.always_misses,
        always_hits=house.always_hits,
        least_damage=house.least_damage,
        free=free,
    )
    return planning_attack(state, attacker, target, plan)


def _aim(state: State, attacker: Figure, target: Figure, attack: Attack) -> Modifier | Refusal:
    if attack.range is not None:
        return range_modifier(state, attacker, target, attack.range)
    if not space_of(state).reaches(attacker, target, attacker.stats.reach_of(attack)):
        return Refusal("out of reach", words_of(state).out_of_reach(attacker, target, attack))
    return Modifier("ganging up", gang_up_bonus(state, attacker, target))


def _lowered_guard(state: State, target: Figure, attack: Attack) -> Iterator[Modifier]:
    yield _helplessness(state, target)
    dex = modifier_change(target, "dex", state.house.attribute_modifier)
    yield Modifier(f"target {score_name(target, 'dex')}", dex, "ac")
    for name, row in modifiers_of(target.conditions, state.rules):
        change = row.ac_against_shots if attack.is_ranged else row.ac_in_melee
        yield Modifier(f"target {name}", change, "ac")


def _helplessness(state: State, target: Figure) -> Modifier:
    """The best that applies: one who is defenceless is not also counted as prone."""
    conditions = target.conditions if target.is_standing else FORBIDDING["defend"]
    modifiers = [
        Modifier(f"target {name}", getattr(state.house, bonus) if isinstance(bonus, str) else bonus)
        for name, row in sorted(modifiers_of(conditions, state.rules))
        for bonus in [row.attacked]
    ]
    return max(modifiers, key=lambda modifier: modifier.value, default=Modifier("", 0))
