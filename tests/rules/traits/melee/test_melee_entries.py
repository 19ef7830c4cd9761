import pytest

from game.battle.model.dice import Dice
from game.battle.model.stats import Attack, ExtraDamage
from game.rules.traits.melee import Grab, Rage, Rake, Rend, Smite, Swallow
from game.rules.traits.melee.entries import Terms


def test_terms_come_in_any_order():
    assert Swallow("25 hp, AC 12, up to Medium, 2d8+8 plus 8 acid").terms == Terms(
        (ExtraDamage(Dice((8, 8), 8)), ExtraDamage(Dice((), 8), "acid")),
        size="medium",
        ac=12,
        hp=25,
    )
    assert Rake("1d3–1, +6").terms == Terms((ExtraDamage(Dice((3,), -1)),), bonus=6)
    assert Smite("10 damage, 3/day").terms == Terms((ExtraDamage(Dice((), 10)),), uses=3)
    assert Rage("at will").changes == Rage("yes").changes == {"str": 4, "con": 4, "ac": -2}


def test_an_entry_names_attacks_in_the_singular_or_the_plural():
    terms = Grab("both claws or bite").terms
    named = [terms.names(Attack(name, 0, Dice(()))) for name in ("Claw", "bite", "sting")]
    assert terms.both and named == [True, True, False]


@pytest.mark.parametrize(
    ("trait", "text", "fault"),
    [
        (Rend, "yes", "the damage is missing"),
        (Rend, "2d6, DC 12", "'dc 12' is not understood"),
        (Rend, "2d6, 1d4", "one term too many"),
        (Grab, "up to enormous", "not understood"),
        (Rage, "+4 Wis", "write it like"),
    ],
)
def test_a_wrong_entry_says_what_to_write(trait, text, fault):
    with pytest.raises(ValueError, match=fault):
        trait(text)
