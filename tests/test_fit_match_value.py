"""The script that fits match value, and the benchmark that checks it."""

from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from benchmarks.fairness import evened
from game.files.units.armoury import bundled_armoury
from game.warbands import making
from game.warbands.band import Band, Unit
from game.warbands.pricing.weights import Weights
from scripts.fit_match_value import battles as playing
from scripts.fit_match_value.battles import Result, fought, play_on, read_results
from scripts.fit_match_value.drafting import random_recipe, value_of
from scripts.fit_match_value.fitting import Battles, fit, held_out


def band(**counts):
    return Band("Band", tuple(Unit(hired=key, count=count) for key, count in counts.items()))


def test_random_characters_could_be_made_in_the_builder():
    armoury, dice = bundled_armoury(), Random(1)
    for recipe in (random_recipe(dice) for _ in range(60)):
        built = making.Recipe(recipe.archetype, recipe.level, recipe.abilities)
        for key in recipe.gear:
            assert making.gear_refusal(armoury, built, key) is None
            built = replace(built, gear=(*built.gear, key))
        for key in recipe.powers:
            assert making.power_refusal(armoury, built, key) is None
            built = replace(built, powers=(*built.powers, key))


def test_a_run_goes_on_from_its_file(tmp_path, monkeypatch):
    result, path = fought((band(troll=1), band(goblin=1)), "siege", 0), tmp_path / "battles.jsonl"
    assert result.left[0][0] > 0 == result.left[1][0]
    monkeypatch.setattr(playing, "random_battle", lambda seed: replace(result, seed=seed))
    play_on(path, 0, 2)
    play_on(path, 0, 1)
    assert read_results(path) == [replace(result, seed=seed) for seed in range(3)]


def test_a_fit_finds_the_weights_behind_the_margins_and_leaves_the_unmeasured_alone():
    dice, keys = Random(1), ("goblin", "crossbowman", "orc", "ranger", "ogre", "troll")

    def result(seed):
        sides = [band(**{key: dice.randint(1, 4) for key in dice.sample(keys, 2)}) for _ in "ab"]
        left = tuple((1.0,) * sum(unit.count for unit in side.units) for side in sides)
        return Result(seed, "siege", tuple(side.units for side in sides), left, 5)

    battles, truth = Battles([result(seed) for seed in range(300)]), Weights(growth=1.4, range=1.0)
    battles.margins = np.tanh(2 * battles.edges(battles.prices({"siege": truth})))
    found = fit(battles)
    siege, d20 = found.weights.values()
    assert siege.growth > 1.25 and siege.range > 0.5
    assert siege.area == pytest.approx(Weights().area)
    assert Weights().growth < d20.growth < siege.growth
    errors = {k: abs(v - battles.margins).mean() for k, v in held_out(battles, found, 3).items()}
    assert errors["Match value"] < errors["Match value, unfitted"] / 2


@pytest.mark.parametrize("dearer", [band(troll=3, goblin=6), band(lich=1)])
def test_two_bands_are_brought_to_one_value(dearer):
    ours, theirs = evened((dearer, band(orc=9)), "siege", Random(1))
    assert value_of(ours.units, "siege") == pytest.approx(value_of(theirs.units, "siege"), rel=0.1)
