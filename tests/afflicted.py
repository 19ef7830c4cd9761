"""Laying effects on the figures of a test's battle."""

import pytest

from game.battle.model.effects import Effect
from game.rules.combat.effects import LayEffect

under_both_rules = pytest.mark.parametrize("rules", ["siege", "d20"])


def lay(battle, letter, condition=None, *dice, by=None, **fields):
    source = battle[by].id if by else None
    effect = Effect(fields.pop("name", condition or "changed"), condition, source=source, **fields)
    return battle.roll(LayEffect(battle[letter].id, effect), *dice)
