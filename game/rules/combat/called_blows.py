"""Asking a player who calls totals what kind of blow it was, where the target's defences care."""

from msgspec.structs import replace

from game.battle.model.figure import Figure
from game.battle.model.plans import AttackPlan, Modifier
from game.battle.model.questions import Choice
from game.battle.model.state import State
from game.battle.model.stats import ExtraDamage
from game.battle.protocols.rule_set import Resolving
from game.rules.traits.damage import defences, has_defences, landing_on
from game.rules.traits.damage_types import QUALITIES, SHAPES, Weakness, types_of
from game.rules.traits.registry import traits_of

_ENERGIES = ("fire", "cold", "lightning", "acid")
_USUAL = (*SHAPES, *(kind for kind in QUALITIES if kind[0] != "+" and kind != "epic"), *_ENERGIES)


def as_called(state: State, plan: AttackPlan) -> Resolving[AttackPlan]:
    """For an attack that has hit."""
    attacker, target = state.figures[plan.attacker], state.figures[plan.target]
    if not plan.attack.called or plan.attack.types or not has_defences(target):
        return plan
    if len(blows := _blows(target, plan)) == 1:
        return plan
    prompt = f"{attacker.name} hits {target.name}: what kind of blow is it?"
    prompt += " “Plus” is on top of a weapon's damage." * any(p.extra for p in blows.values())
    chosen = yield Choice("kind of blow", attacker.side, prompt, tuple(blows), attacker.id)
    index: int = chosen.option
    return landing_on(target, list(blows.values())[index])


def _blows(target: Figure, plan: AttackPlan) -> dict[str, AttackPlan]:
    """One for each way in which the target's defences can meet it."""
    ways: list[tuple[str, ...]] = [(), *((kind,) for kind in _USUAL)]
    for trait in traits_of(target.stats):
        if isinstance(weakness := getattr(trait, "weakness", None), Weakness):
            ways += map(tuple, weakness.ways)
    alike: dict[tuple[Modifier, ...], list[tuple[str, ...]]] = {}
    for way in dict.fromkeys(ways):
        met = defences(target, types_of(plan.attack, plan.counts_as + way))
        alike.setdefault(tuple(met), []).append(way)
    blows, mixed = {"ordinary": plan}, {}
    for group in list(alike.values())[1:]:
        name = _name([" and ".join(way) for way in group])
        blows[name] = replace(plan, counts_as=plan.counts_as + group[0])
        if energies := [way[0] for way in group if way[0] in _ENERGIES]:
            extra = ExtraDamage(plan.attack.damage, energies[0])
            mixed[f"plus {_name(energies)}"] = replace(plan, extra=(*plan.extra, extra))
    return blows | mixed


def _name(kinds: list[str]) -> str:
    if set(kinds) >= set(_ENERGIES):
        kinds = [*(kind for kind in kinds if kind not in _ENERGIES), "energy"]
    return " or ".join(filter(None, (", ".join(kinds[:-1]), kinds[-1])))
