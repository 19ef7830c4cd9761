"""Everything that counts towards an attack, gathered as named modifiers."""

from game.battle.commands import Refusal
from game.battle.figure import Figure
from game.battle.plans import AttackPlan, Modifier
from game.battle.state import State
from game.battle.stats import Attack
from game.board.terrain import Cover
from game.rules.common.blows import ruling_for, unfit
from game.rules.common.effects import attack_modifiers
from game.rules.common.spaces import space_of
from game.rules.siege.dodge import dodge_modifier
from game.rules.siege.ganging_up import gang_up_bonus
from game.rules.siege.range_bands import range_modifier
from game.rules.siege.shooting_into_melee import in_the_way, melee_cover


def plan_attack(
    state: State, attacker: Figure, target: Figure, index: int, free: str = ""
) -> AttackPlan | Refusal:
    if refusal := unfit(attacker, target, index):
        return refusal
    attack, house, space = attacker.stats.attacks[index], state.house, space_of(state)
    ruling = ruling_for(state, attacker)
    reach = None if attack.is_ranged else attacker.stats.reach_of(attack)
    terrain = space.cover(attacker, target, reach) if ruling.cover is None else ruling.cover
    if terrain == Cover.FULL:
        return Refusal("no sight", f"{attacker.name} cannot see {target.name}.")
    aim = _aim(state, attacker, target, attack)
    if isinstance(aim, Refusal):
        return aim

    crowd = in_the_way(state, attacker, target) if attack.is_ranged else []
    crowd_cover = melee_cover(len(crowd))
    cover = max(terrain, crowd_cover) if ruling.cover is None else ruling.cover
    if not crowd_cover >= cover > Cover.NONE:
        crowd = []
    cover_ac = (0, house.quarter_cover, house.half_cover, house.three_quarters_cover)[cover]
    modifiers = [aim]
    if target.conditions or not target.is_standing:
        modifiers.append(_helplessness(state, target))
    if attacker.effects or target.effects:
        modifiers += attack_modifiers(attacker, target)
        modifiers += () if attack.is_ranged else [dodge_modifier(state, attacker, target)]
    modifiers.append(Modifier("GM's ruling", ruling.modifier))
    if cover_ac:
        shelter = f"{cover.label} from the melee" if crowd else cover.label
        modifiers.append(Modifier(shelter, cover_ac, "ac"))
    return AttackPlan(
        attacker=attacker.id,
        target=target.id,
        attack=attack,
        base_ac=target.stats.ac,
        modifiers=tuple([modifier for modifier in modifiers if modifier.value]),
        feet=space.feet_between(attacker, target),
        cover=cover,
        cover_ac=cover_ac,
        bystanders=tuple([figure.id for figure in crowd]),
        always_misses=house.always_misses,
        always_hits=house.always_hits,
        least_damage=house.least_damage,
        free=free,
    )


def _aim(state: State, attacker: Figure, target: Figure, attack: Attack) -> Modifier | Refusal:
    if attack.range is not None:
        return range_modifier(state, attacker, target, attack.range)
    if not (space := space_of(state)).reaches(attacker, target, attacker.stats.reach_of(attack)):
        return Refusal("out of reach", space.out_of_reach_text(attacker, target, attack))
    return Modifier("ganging up", gang_up_bonus(state, attacker, target))


def _helplessness(state: State, target: Figure) -> Modifier:
    """The best that applies: one who is defenceless is not also counted as prone."""
    house = state.house
    bonuses = {
        "prone": house.target_prone,
        "stunned": house.target_stunned,
        "defenceless": house.target_defenceless,
    }
    conditions = sorted(target.conditions) if target.is_standing else ["defenceless"]
    modifiers = [Modifier(f"target {name}", bonuses[name]) for name in conditions]
    return max(modifiers, key=lambda modifier: modifier.value)
