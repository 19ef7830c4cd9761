"""A bonus on saves against poison, spells or another kind of power."""

from msgspec.structs import replace

from game.battle.model.effects import Effect
from game.battle.model.figure import Figure
from game.battle.model.plans import Modifier
from game.battle.model.powers import KIND_SPELLINGS, Power
from game.rules.traits.bonuses import BonusesByKind

SPELLS = "spells"


class SaveBonus(BonusesByKind):
    key = "save_bonus"
    example = "+2 poison, +2 spells"
    meaning = "It adds this to saves against spells, or a kind of power. Only the best counts."

    def read_kind(self, word: str) -> str:
        kinds = {**KIND_SPELLINGS, "spell": SPELLS}
        if kind := kinds.get(word) or kinds.get(word.removesuffix("s")):
            return kind
        raise ValueError(f"'{word}' is neither spells nor a kind of power, such as poison or fear")

    def against(self, power: Power) -> list[Modifier]:
        kinds = {*power.kinds, SPELLS * (power.is_spell or power.spell_level is not None)}
        best = self.best([kind for kind in self.bonuses if kind in kinds])
        return [Modifier(f"against {best[0]}", best[1])] if best else []


def with_save_bonus(figure: Figure, bonus: int) -> Figure:
    """To plan one save with, under any rule set."""
    return replace(figure, effects=(*figure.effects, Effect("for this save", saves=bonus)))
