import pytest
from msgspec.structs import replace

from game.battle.model.house_rules import HouseRules
from game.files.units.armoury import bundled_archetypes, bundled_armoury
from game.files.units.origins import converted
from game.files.units.stat_blocks import trait_text
from game.warbands.armoury import RULES
from game.warbands.making import usual_recipe, work_out


def made(archetype, level, rules="siege"):
    armoury = bundled_armoury()
    return work_out(usual_recipe(armoury, archetype, level), armoury, rules, HouseRules())


def test_every_archetypes_trait_is_written_as_it_would_be_stored():
    gains = [gain for each in bundled_archetypes().values() for gain in each.traits]
    assert gains and all(trait_text(gain.key, gain.text) == gain.text for gain in gains)


@pytest.mark.parametrize(
    ("level", "dice", "evasion"), [(2, "1d6", None), (6, "2d6", "yes"), (12, "3d6", "improved")]
)
def test_a_scouts_traits_grow_with_its_level(level, dice, evasion):
    traits = made("scout", level).traits
    assert (traits["sneak_attack"], traits.get("evasion")) == (dice, evasion)


def test_a_warriors_feats_count_only_under_d20():
    assert not made("warrior", 4).traits
    assert list(made("warrior", 4, "d20").traits) == ["power_attack", "cleave"]


def test_a_priest_turns_undead_besides_the_powers_that_it_chooses():
    assert [power.name for power in made("priest", 1).powers] == ["heal", "blessing", "turn undead"]


def test_a_trait_that_is_taken_away_stays_away_under_other_rules():
    armoury = bundled_armoury()
    troll, other = (armoury.catalogues[rules].units["troll"] for rules in RULES)
    traits = {key: text for key, text in troll.traits.items() if key != "regeneration"}
    assert traits != troll.traits
    plain = converted(replace(troll, traits=traits), armoury, *RULES, HouseRules())
    assert plain == replace(other, traits=traits)
