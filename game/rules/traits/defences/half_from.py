"""Half damage, or none, from some kinds of weapon or energy."""

from collections.abc import Iterator

from game.battle.model.plans import ENERGIES, Modifier
from game.rules.traits.damage_types import SHAPES, WEAPON, is_all, read_types
from game.rules.traits.trait import Trait


class HalfFrom(Trait):
    key = "half_from"
    example = "slashing, piercing"
    meaning = 'It takes half damage from these types. "weapons" stands for all weapons.'
    _percent, _called = 50, "resistance"

    def __init__(self, text: str) -> None:
        self._kinds = read_types(text, (*SHAPES, WEAPON, *ENERGIES))
        super().__init__(", ".join(self._kinds).replace(WEAPON, "weapons"))

    def taking_damage(self, types: frozenset[str], *, weapon: bool) -> Iterator[Modifier]:
        if is_all(types, self._kinds):
            kind = next(kind for kind in self._kinds if kind in types)
            yield Modifier(f"{kind} {self._called}", 0, "taken", self._percent)


class UnharmedBy(HalfFrom):
    key = "unharmed_by"
    example = "piercing"
    meaning = 'It takes no damage from these types. "weapons" stands for all weapons.'
    _percent, _called = 0, "immunity"
