"""How damage of any types meets a creature's defences, from an attack or anything else."""

from msgspec.structs import replace

from game.battle.model.figure import Figure
from game.battle.model.plans import ENERGIES, AttackPlan, Modifier, defended
from game.battle.model.powers import Power
from game.battle.model.stats import Attack
from game.rules.traits.damage_types import WEAPON, is_all, types_of
from game.rules.traits.defences.incorporeal import Incorporeal
from game.rules.traits.registry import trait_of, traits_of


def has_defences(struck: Figure) -> bool:
    """A quick first sift."""
    return bool(struck.stats.traits or struck.stats.immunities)


def defences(struck: Figure, types: frozenset[str]) -> list[Modifier]:
    """One that stops it all is the only one that counts."""
    immunities = struck.stats.immunities
    if is_all(types, immunities):
        kind = next(kind for kind in immunities if kind in types)
        return [Modifier(f"{kind} immunity", 0, "taken", percent=0)]
    met = [
        modifier
        for trait in traits_of(struck.stats)
        for modifier in trait.taking_damage(types, weapon=WEAPON in types)
    ]
    return [modifier for modifier in met if not modifier.percent][:1] or met


def landing_on(struck: Figure, plan: AttackPlan) -> AttackPlan:
    """With this figure's defences in place of anyone else's, as for a shot that strays."""
    types = types_of(plan.attack, plan.counts_as)
    met = [] if plan.is_only_a_touch else defences(struck, types)
    # A magic sword's flames are magic too, but they are not silver.
    magic = types & {"magic", "ghost touch"}
    for energy in dict.fromkeys(extra.type for extra in plan.extras if extra.type in ENERGIES):
        met += (replace(each, energy=energy) for each in defences(struck, magic | {energy}))
    others = (modifier for modifier in plan.modifiers if modifier.to != "taken")
    return replace(plan, modifiers=(*others, *met))


def left_of(struck: Figure, damage: int, source: Attack | Power) -> int:
    """Of damage that no attack roll brought, if it is not ignored."""
    return defended(damage, defences(struck, types_of(source))) if has_defences(struck) else damage


def chance_to_ignore(struck: Figure, source: Attack | Power) -> int:
    """The percentage of such damage that does not touch it at all."""
    incorporeal = trait_of(struck.stats, Incorporeal)
    return incorporeal.ignores(types_of(source)) if incorporeal else 0
