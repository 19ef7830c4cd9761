"""What stands between a power and a target: immunity, a touch attack and spell resistance."""

from collections.abc import Callable
from typing import TypeAlias, get_args

from msgspec.structs import replace

from game.battle.model.commands import Refusal
from game.battle.model.dice import Dice
from game.battle.model.figure import Figure
from game.battle.model.plans import D20, ENERGIES, AttackPlan, CheckPlan, Hurdle
from game.battle.model.powers import Power
from game.battle.model.state import State
from game.battle.model.stats import Attack, StatBlock
from game.grid.cells import CELL_FEET
from game.grid.footprints import Size
from game.rules.traits.bodies import is_unliving
from game.rules.traits.magic.resistances import MagicImmunity, SpellResistance
from game.rules.traits.nature.subtypes import is_of
from game.rules.traits.registry import trait_of

PlanAttack: TypeAlias = Callable[[State, Figure, Figure, int, str], AttackPlan | Refusal]
"""For an attacker, a target, the attack's index, and the rule that makes it free."""

_SIZES: tuple[Size, ...] = get_args(Size)


def is_immune(figure: Figure, power: Power) -> bool:
    stats, highest = figure.stats, power.highest_level
    if highest is not None and stats.level > highest:
        return True
    if power.up_to and _SIZES.index(stats.size) > _SIZES.index(power.up_to):
        return True
    if (power.only and not _is_among(stats, power.only)) or _is_among(stats, power.spares):
        return True
    if power.save == "fortitude" and is_unliving(stats) and not _works_on_objects(power):
        return True
    if stats.traits and (immunity := trait_of(stats, MagicImmunity)) and immunity.stops(power):
        return True
    return not power.kinds.isdisjoint(stats.immunities)


def _is_among(stats: StatBlock, kinds: tuple[str, ...]) -> bool:
    """A figure of no stated type is a living humanoid."""
    own = ("" if is_unliving(stats) else "living", stats.type or "humanoid")
    return any(kind in own or is_of(stats, kind) for kind in kinds)


def _works_on_objects(power: Power) -> bool:
    return bool(power.damage) and power.kind in ENERGIES


def saved_once(power: Power, saver: Figure) -> str:
    """The name of its user's tally. "pipes (fear)" shares that of "pipes (sleep)"."""
    return f"{power.name.partition(' (')[0]} is saved against by {saver.id}"


def has_saved(power: Power, user: Figure | None, figure: Figure) -> bool:
    """And so is safe from this user's power for the rest of the fight."""
    return power.once and user is not None and saved_once(power, figure) in user.tallies


def touch_attack(
    plan_attack: PlanAttack, state: State, power: Power, user: Figure, target: Figure
) -> list[Hurdle] | Refusal:
    """With no bonus of its own, it has that of its user's best attack of the same sort."""
    is_ray = power.range > CELL_FEET
    attacks = [each for each in user.stats.attacks if not each.called]
    alike = [each for each in attacks if each.is_ranged == is_ray] or attacks
    usual = max((each.bonus for each in alike), default=user.stats.level // 2)
    attack = Attack(
        power.name, usual if power.bonus is None else power.bonus, Dice(()),
        power.range if is_ray else None, natural=True, touch=True,
    )  # fmt: skip
    armed = replace(user, stats=replace(user.stats, attacks=(attack,)))
    plan = plan_attack(state, armed, target, 0, "")
    if isinstance(plan, Refusal):
        return plan
    hits = round(replace(plan, miss_chance=0).chance("hit") * len(D20))
    title, needs = f"{power.name} at {target.name}", D20.stop - hits + plan.bonus
    checks = [CheckPlan(user.id, f"aims {title}", f"touch AC {plan.ac}", needs, bonus=plan.bonus)]
    if plan.miss_chance:
        odds = CheckPlan.by_chance(user.id, "rolls its miss chance", 100 - plan.miss_chance)
        checks.append(replace(odds, difficulty=f"{plan.miss_chance}%"))
    return [Hurdle(target.id, check, "missed") for check in checks]


def spell_resistance(
    power: Power, user: Figure | None, target: Figure, unaided: int
) -> Hurdle | None:
    """No level is added against a rating up to `unaided`. With no user, its target's side rolls."""
    resistance = trait_of(target.stats, SpellResistance) if target.stats.traits else None
    if resistance is None or not (power.is_spell and power.is_harmful):
        return None
    level = (user or target).stats.level if power.level is None else power.level
    check = CheckPlan(
        (user or target).id, f"tries {power.name} on {target.name}",
        f"spell resistance {resistance}", resistance.rating,
        bonus=level * (resistance.rating > unaided),
    )  # fmt: skip
    return Hurdle(target.id, check, "resisted")
