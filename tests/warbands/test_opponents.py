"""Opposing bands made to order."""

import pytest
from msgspec.structs import replace

from game.battle.model.house_rules import HouseRules
from game.battle.model.objectives import MATCH_VALUE, UNIT_VALUE
from game.files.band_files import bundled_bands, read_band
from game.files.units.armoury import bundled_armoury
from game.warbands.band import band_value, members, stat_blocks
from game.warbands.difficulty import RATIOS
from game.warbands.making import gear_refusal, usual_recipe
from game.warbands.measures import Valuer
from game.warbands.opponents import THEMES, Order, numbers_near, opposing_band


def made(*order, measure=MATCH_VALUE, **limits):
    valuer = Valuer(measure, "siege", HouseRules())
    return opposing_band(bundled_armoury(), valuer, Order(*order, **limits))


def keys_of(theme):
    return set(f"{theme.leaders} {theme.fighters} {theme.shooters} {theme.brutes}".split())


def test_every_theme_names_creatures_of_the_bestiary_and_gear_that_its_champions_may_carry():
    armoury = bundled_armoury()
    assert set().union(*map(keys_of, THEMES)) <= armoury.catalogues["siege"].units.keys()
    for champion in filter(None, (c for theme in THEMES for c in (theme.chief, theme.henchman))):
        bare = replace(usual_recipe(armoury, champion.archetype), gear=())
        assert not any(gear_refusal(armoury, bare, key) for key in champion.gear.split())


@pytest.mark.parametrize("path", bundled_bands(), ids=lambda path: path.stem)
def test_a_band_has_the_value_and_about_the_number_that_are_asked_and_one_leader(path):
    own = read_band(path)
    figures, worth = len(members(own)), float(band_value(own, bundled_armoury(), MATCH_VALUE))
    for seed, ratio in enumerate(RATIOS.values()):
        band = made(ratio * worth, figures, seed)
        (theme,) = (theme for theme in THEMES if theme.name == band.name)
        value = band_value(band, bundled_armoury(), MATCH_VALUE)
        assert float(value) == pytest.approx(ratio * worth, rel=0.02)
        assert {unit.hired for unit in band.units if not unit.made} <= keys_of(theme)
        assert sum(unit.leader for unit in members(band)) == 1
        assert len(members(band)) in numbers_near(figures)


@pytest.mark.parametrize(("value", "figures"), [(1, 19), (7, 5), (60, 2)])
def test_the_value_comes_before_the_number_and_may_be_a_unit_value(value, figures):
    worth = band_value(made(value, figures, 0, measure=UNIT_VALUE), bundled_armoury(), UNIT_VALUE)
    assert float(worth) == pytest.approx(value, rel=0.02)


def test_the_seed_fixes_the_band_and_other_seeds_give_other_kinds():
    assert made(12, 8, 5) == made(12, 8, 5)
    assert len({made(12, 8, seed).name for seed in range(10)}) >= 5
    assert made(12, 8, 5, other_than=[made(12, 8, 5).name]).name != made(12, 8, 5).name


def test_no_figure_is_bigger_than_is_asked():
    def sizes(**limits):
        bands = (made(20, 8, seed, **limits) for seed in range(6))
        return {
            stats.size for band in bands for stats in stat_blocks(band, bundled_armoury(), "siege")
        }

    assert "large" in sizes()
    assert sizes(largest="medium") <= {"small", "medium"}
