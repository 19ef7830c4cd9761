"""What kind of weapon an attack is made with, and loading those that need it."""

import re
from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from game.battle.model.commands import Command
from game.battle.model.events import PoiseSet
from game.battle.model.figure import Figure
from game.battle.model.plans import AttackPlan, Reach
from game.battle.model.state import State
from game.battle.model.stats import Attack, Loading, StatBlock
from game.grid.cells import CELL_FEET
from game.grid.footprints import span

_NATURAL = re.compile(
    r"(?i)\b(bite|claw|talon|tentacle|tendril|slam|gore|horn|sting|hoo(f|ve)|tail|wing|pincer)s?\b"
)


def is_natural(attack: Attack) -> bool:
    return attack.natural or _sounds_natural(attack.name)


@lru_cache(maxsize=512)
def _sounds_natural(name: str) -> bool:
    return bool(_NATURAL.search(name))


def is_a(attack: Attack, *kinds: str) -> bool:
    """
    >>> from game.battle.model.dice import Dice
    >>> bolt = Attack("Heavy Crossbow +1", 0, Dice((10,)), range=120)
    >>> is_a(bolt, "crossbow"), is_a(bolt, "sling")
    (True, False)
    """
    return any(kind in attack.name.casefold() for kind in kinds)


def loading(attack: Attack) -> Loading:
    if not attack.is_ranged:
        return "free"
    if attack.load:
        return attack.load
    if attack.count > 1 or is_a(attack, "repeating") or not is_a(attack, "crossbow", "sling"):
        return "free"
    return "full-round" if is_a(attack, "heavy") else "move"


def shoots_prone(attack: Attack) -> bool:
    """A player who keeps the sheet knows what the weapon is."""
    return is_natural(attack) or attack.called or is_a(attack, "crossbow", "shuriken")


def reach_of(stats: StatBlock, attack: Attack) -> Reach:
    """A reach weapon doubles its wielder's reach, and cannot strike within that."""
    most = stats.reach_of(attack)
    beyond_its_arm = not is_natural(attack) and most > span(stats.size) * CELL_FEET
    is_polearm = beyond_its_arm if attack.reach_weapon is None else attack.reach_weapon
    return Reach(
        (most // 2 // CELL_FEET + 1) * CELL_FEET if is_polearm and most > CELL_FEET else 0, most
    )


class Load(Command):
    attack: int = 0


def unloaded(figure: Figure) -> list[int]:
    """As indexes into its stat block's attacks."""
    empty = figure.poise.unloaded
    attacks = enumerate(figure.stats.attacks) if empty else ()
    return [i for i, attack in attacks if attack.name in empty and loading(attack) != "free"]


def unloading(state: State, plan: AttackPlan) -> Iterator[PoiseSet]:
    if loading(plan.attack) != "free":
        poise = state.figures[plan.attacker].poise
        yield PoiseSet(plan.attacker, replace(poise, unloaded=poise.unloaded | {plan.attack.name}))


def loaded(figure: Figure, index: int) -> PoiseSet:
    empty = figure.poise.unloaded - {figure.stats.attacks[index].name}
    return PoiseSet(figure.id, replace(figure.poise, unloaded=empty))
