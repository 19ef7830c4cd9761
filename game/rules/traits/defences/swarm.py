"""A swarm: many small creatures that fight as one, by crawling over their prey."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.battle.model.figure import Figure
from game.battle.model.plans import AttackPlan, Modifier
from game.battle.model.state import State
from game.rules.spaces.registry import space_of
from game.rules.traits.damage_types import AREA, is_all
from game.rules.traits.trait import Trait

_SIZES = ("tiny", "diminutive", "fine")


class Swarm(Trait):
    key = "swarm"
    example = "tiny"
    meaning = (
        "It shares cells, and hits every enemy that it covers once a turn with no roll. Blades and "
        "points do half to a tiny swarm, and weapons nothing to a diminutive or fine one. Areas do "
        "half as much again, and powers aimed at it alone nothing."
    )

    def __init__(self, text: str) -> None:
        size = "tiny" if text.casefold() in ("", "yes", "true") else text.casefold().strip()
        if size not in _SIZES:
            raise ValueError(f"write the size of its creatures: {', '.join(_SIZES)}")
        super().__init__(size)

    def taking_damage(self, types: frozenset[str], *, weapon: bool) -> Iterator[Modifier]:
        if AREA in types:
            yield Modifier("swarm in an area", 0, "taken", percent=150)
        elif weapon and str(self) != "tiny":
            yield Modifier("swarm", 0, "taken", percent=0)
        elif is_all(types, ("slashing", "piercing")):
            yield Modifier("swarm", 0, "taken", percent=50)

    def planning_attack(self, state: State, owner: Figure, plan: AttackPlan) -> AttackPlan:
        if owner.id != plan.attacker or plan.attack.is_ranged:
            return plan
        return replace(plan, automatic=True)


def covers(state: State, swarm: Figure, other: Figure) -> bool:
    return other.side != swarm.side and other.is_living and space_of(state).reaches(swarm, other, 0)
