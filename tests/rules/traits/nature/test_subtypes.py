import pytest

from game.battle.model.stats import StatBlock
from game.rules.traits.nature.subtypes import Subtypes, is_of


def test_a_creature_is_of_its_type_and_each_subtype():
    traits = {"subtypes": str(Subtypes(" Evil ,fire"))}
    stats = StatBlock("Cinder cat", 9, 12, type="magical beast", traits=traits)
    assert all(is_of(stats, kind) for kind in ("fire", "magical beast", "evil magical beast"))
    assert not any(is_of(stats, kind) for kind in ("elf", "beast", "evil outsider"))


def test_a_number_is_no_subtype():
    with pytest.raises(ValueError, match="elf, good"):
        Subtypes("elf, 3")
