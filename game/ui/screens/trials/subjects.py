"""What can be tested: a scenario as it stands, or war bands in each other's places by turns."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Protocol

from pygame import Rect

from game.battle.model.scenario import Scenario
from game.files.maps.game_map import MapArt
from game.rules.setup.deployment import deploy_the_rest, unplaced
from game.rules.setup.deployment_areas import NoRoom
from game.ui.forms.skirmish.plan import Plan, swapped
from game.ui.kit.gui import Gui


@dataclass(frozen=True)
class Fight:
    layouts: tuple[Scenario, ...]
    art: MapArt
    pictures: Mapping[str, bytes]


class Choices(Protocol):
    """A fight that can be changed on the screen that tests it."""

    def fight(self) -> Fight:
        """Raises NoRoom."""

    def draw(self, gui: Gui, row: Rect, changed: Callable[[], object]) -> None: ...


def skirmish_fight(plan: Plan, art: MapArt) -> Fight:
    """Raises NoRoom."""
    layouts, waiting = [], plan.before_deployment()
    for nth in range(len(plan.sides)):
        state = waiting = swapped(waiting) if nth else waiting
        for side in plan.sides:
            state = deploy_the_rest(state, side)
            if unplaced(state, side):
                raise NoRoom(f"This map has no room for {side}.")
        layouts.append(Scenario(" against ".join(plan.sides), state))
    return Fight(tuple(layouts), art, plan.pictures)
