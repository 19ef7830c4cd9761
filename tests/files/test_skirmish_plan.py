import pytest

from game.battle.model.house_rules import HouseRules
from game.files.band_files import find_band_or_file, read_band
from game.files.opening import open_file
from game.files.saves import Seat
from game.files.skirmish_plan import Entrant, Plan, usual_objective
from game.files.units.armoury import load_armoury
from game.rules.rounds.objectives import deployment_area
from game.ui.screens.skirmish.panels import walks_text


@pytest.mark.parametrize("name", ["cave", "ford"])
def test_grown_deployment_areas_are_equal_and_have_no_islands_or_tendrils(name):
    terrain, bands = open_file(name).terrain, ("iron-company", "red-tusk-raiders")
    entrants = tuple(Entrant(read_band(find_band_or_file(band)), None, Seat()) for band in bands)
    objective = usual_objective("hold-ground", terrain)
    plan = Plan(terrain, entrants, "siege", HouseRules(), objective, load_armoury())
    state = plan.before_deployment()
    one, other = (deployment_area(state, side) for side in plan.sides)
    assert len(one) == len(other) > 30
    for area in (one, other):
        assert min(len(area.intersection(terrain.grid.neighbours(cell))) for cell in area) >= 2


def test_each_sides_walk_is_to_the_nearest_cell_that_scores():
    terrain, bands = open_file("ruins").terrain, ("iron-company", "red-tusk-raiders")
    entrants = tuple(Entrant(read_band(find_band_or_file(band)), None, Seat()) for band in bands)
    objective = usual_objective("hold-ground", terrain)
    plan = Plan(terrain, entrants, "siege", HouseRules(), objective, load_armoury())
    assert walks_text(plan.before_deployment()) == "Each side's walk to it: 30 ft, 30 ft."
