"""Showing only the part of a map where a drill is played."""

from pygame import Rect

from game.ai.drills.drill import Drill
from game.draw.primitives.camera import Camera
from game.ui.kit.map_view import MapView


def framed(drill: Drill, area: Rect) -> Camera:
    (left, top), (right, bottom) = map(drill.setup.terrain.grid.centre, drill.view)
    camera = Camera.fitting((right - left + 1, bottom - top + 1), area)
    return camera.placing(((left + right) / 2, (top + bottom) / 2), area.center)


class DrillView(MapView):
    def __init__(self, drill: Drill) -> None:
        super().__init__(drill.setup.terrain.grid.extent)
        self._drill = drill

    def fit(self) -> None:
        super().fit()
        self.camera = framed(self._drill, self._area)
