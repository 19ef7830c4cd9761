"""An unlit figure, or a light behind a door, changes no frame of the table."""

from functools import lru_cache

import pytest
from msgspec.structs import replace

from game.battle.model.flames import Flame
from game.battle.model.numbering import numbered
from game.board.markers import Light, Markers
from game.board.terrain import Area
from game.grid.cells import Cell
from tests.battles import figure
from tests.ui.features.table.test_twin_worlds import SEEDS, _desks_that_lay_marks  # noqa: F401
from tests.ui.features.table.twin_worlds import CASTER, LURKER, Film, World


class DarkWorld(World):
    """Only the hall is lit, and not its corner."""

    def terrain(self, changed=False):
        terrain = super().terrain(changed)
        lit = Area("bright", "", tuple(sorted(self.hall - {self.hiding_place})))
        lights = (Light(Cell(1, 5), colour="#4080ff"),) * (self.secret == "lights")
        return replace(terrain, areas=(*terrain.areas, lit), markers=Markers("dark", lights))

    def figures(self):
        figures = [replace(each, number=None) for each in super().figures()]
        if self.secret == "unlit":
            figures.append(figure(LURKER, "e", self.hiding_place, name="Orc"))
        if self.secret == "lights":
            figures[CASTER] = replace(figures[CASTER], flame=Flame("torch", 60))
        return numbered(figures)


@lru_cache(1)
def without_a_secret(seed):
    return Film(DarkWorld(seed, _space(seed))).scenes


def _space(seed):
    return ("squares", "hexes")[seed % 2]


@pytest.mark.parametrize("secret", ["unlit", "lights"])
@pytest.mark.parametrize("seed", SEEDS)
def test_what_is_in_the_dark_changes_no_frame_of_the_table(seed, secret):
    plain = without_a_secret(seed)
    assert len({frame for _, frames in plain for frame in frames}) > 15
    assert Film(DarkWorld(seed, _space(seed), secret)).scenes == plain
