"""Opposing bands made to order."""

import pytest

from game.battle.model.house_rules import HouseRules
from game.files.units.armoury import bundled_armoury
from game.warbands.band import band_value, members, stat_blocks
from game.warbands.opponents import THEMES, opposing_band

HOUSE = HouseRules()


def made(value, seed, rules="siege", **limits):
    return opposing_band(bundled_armoury(), rules, HOUSE, value, seed, **limits)


def keys_of(theme):
    return set(f"{theme.leaders} {theme.fighters} {theme.shooters} {theme.brutes}".split())


def test_every_theme_names_creatures_of_the_bestiary():
    known = bundled_armoury().catalogues["siege"].units.keys()
    assert set().union(*map(keys_of, THEMES)) <= known


@pytest.mark.parametrize("rules", ["siege", "d20"])
@pytest.mark.parametrize("value", [1, 7, 20, 45])
def test_a_band_is_worth_what_is_asked_and_is_of_one_theme_with_one_leader(value, rules):
    for seed in range(3):
        band = made(value, seed, rules)
        (theme,) = (theme for theme in THEMES if theme.name == band.name)
        assert band_value(band, bundled_armoury(), "Unit Value") == value
        assert {unit.hired for unit in band.units} <= keys_of(theme)
        assert sum(unit.leader for unit in members(band)) == 1
        assert min(3, value) <= len(members(band)) <= max(12, value // 2)


def test_the_seed_fixes_the_band_and_other_seeds_give_other_kinds():
    assert made(12, 5) == made(12, 5)
    assert len({made(12, seed).name for seed in range(10)}) >= 5


def test_no_figure_is_bigger_than_is_asked():
    def sizes(**limits):
        bands = (made(20, seed, **limits) for seed in range(6))
        return {
            stats.size for band in bands for stats in stat_blocks(band, bundled_armoury(), "siege")
        }

    assert "large" in sizes()
    assert sizes(largest="medium") <= {"small", "medium"}
