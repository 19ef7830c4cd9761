"""Feather fall: it drifts down unhurt."""

from game.battle.model.figure import Figure
from game.battle.model.powers import Power
from game.rules.traits.melee.entries import Termed


class FeatherFall(Termed):
    key = "feather_fall"
    example = "2/day"
    meaning = "So often, or with no number always, it lands unhurt from a fall."
    allows = ("uses",)

    def ready(self, owner: Figure) -> Power | None:
        """What it uses, if it has a use left."""
        uses = self.terms.uses
        is_spent = uses is not None and owner.used.count(self.title) >= uses
        return None if is_spent else Power(self.title, uses=uses)
