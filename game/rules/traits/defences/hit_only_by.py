"""Hit only by some weapons: the old-school form of damage reduction."""

from collections.abc import Iterator

from game.battle.model.plans import Modifier
from game.rules.traits.damage_types import QUALITIES, SHAPES, Weakness
from game.rules.traits.trait import Trait


class HitOnlyBy(Trait):
    key = "hit_only_by"
    example = "magic or silver"
    meaning = 'Other weapons do it no harm, though energy and powers do. "+2" is +2 or better.'

    def __init__(self, text: str) -> None:
        self.weakness = Weakness(text, (*QUALITIES, *SHAPES))
        if not self.weakness.ways:
            raise ValueError('write the weapons that harm it, as in "magic or silver"')
        super().__init__(str(self.weakness))

    def taking_damage(self, types: frozenset[str], *, weapon: bool) -> Iterator[Modifier]:
        if weapon and not self.weakness.is_met_by(types):
            yield Modifier("immunity to such weapons", 0, "taken", percent=0)
