"""Evasion: a Reflex or Dex save that would halve damage avoids it all."""

from game.battle.model.figure import Figure
from game.battle.model.powers import Power
from game.rules.traits.trait import Trait


class Evasion(Trait):
    key = "evasion"
    example = "yes"
    meaning = (
        'A Reflex or Dex save for half takes no damage, and if "improved" a failure takes half. '
        "Not while it is helpless or in heavy armour."
    )

    def __init__(self, text: str) -> None:
        if text.casefold() not in ("", "yes", "true", "improved"):
            raise ValueError('write true or "improved"')
        self._improved = text.casefold() == "improved"
        super().__init__("improved" if self._improved else "yes")

    def halves_spared(self, owner: Figure, power: Power) -> tuple[int, int]:
        """Of the damage, beyond what anyone is spared: on a failed save, and on a made one."""
        dodged = power.on_save == "half" and power.save in ("dex", "reflex")
        if not dodged or owner.is_helpless or owner.stats.heavy_armour:
            return 0, 0
        return int(self._improved), 1
