import pytest

from game.files.units.powers import bundled_powers
from game.rules.combat.effects import LayEffect
from game.ui.features.powers.typed_effects import read_effect
from game.ui.presenters.powers import effect_text
from tests.battles import fight


@pytest.mark.parametrize(
    ("typed", "shown", "logged"),
    [
        ("flying 20 ft", "flying 20 ft", "has the reminder “flying 20 ft”"),
        ("Torch: 1d6 <b>", "Torch: 1d6 <b>", "has the reminder “Torch: 1d6 <b>”"),
        ("stone skin", "stone skin", "has the reminder “stone skin”"),
        ("drained -3 Con", "drained (3 Con drain)", "is drained of 3 Con, to 7"),
        ("2 Str damage", "hindered (2 Str damage)", "loses 2 Str, to 8"),
        ("1 negative level", "hindered (1 negative level)", "is drained of 1 level"),
        ("raging Str +4, −2 AC", "raging (-2 AC, +4 Str)", "is raging"),
        ("poisoned -2 dex", "poisoned (-2 Dex)", "is poisoned"),
        ("Paralyzed", "paralysed", "is paralysed"),
        ("prone", "prone", "falls prone"),
        ("sleep", "asleep (defenceless)", "is asleep"),
        ("blinded by sand", "blinded by sand (blinded)", "is blinded by sand"),
        ("stuck DC 20", "stuck DC 20 (stuck, DC 20 to break free)", "is stuck DC 20"),
    ],
)
def test_what_is_understood_takes_effect_and_the_rest_stays(typed, shown, logged):
    battle = fight("A b", A={"level": 3})
    effect, rounds = read_effect(typed, bundled_powers())
    assert (effect_text(effect, None), rounds) == (shown, None)
    battle.roll(LayEffect(battle["A"].id, effect))
    assert battle.log == [f"A {logged}"]


def test_it_may_name_a_source_and_the_rounds():
    battle = fight("A b", b={"name": "Orc", "number": 2})
    effect, rounds = read_effect(
        "frightened of orc 2 for 4 rounds", {}, battle.state.figures.values()
    )
    assert (effect.condition, effect.source, rounds) == ("frightened", battle["b"].id, 4)


@pytest.mark.parametrize("typed", ["hasted +500 AC", "dazed 0 rounds", "x" * 101])
def test_only_what_is_out_of_bounds_is_refused(typed):
    with pytest.raises(ValueError, match=r"at (most|least)|from"):
        read_effect(typed, {})
