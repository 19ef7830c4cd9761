"""Paints the start screen's pictures of the bundled maps: `python -m scripts.previews`."""

import io

import pygame

from game.files.maps.game_map import GameMap
from game.files.maps.open_map import open_map
from game.files.opening import bundled_scenarios, summary
from game.ui.forms.thumbnails import paint_thumbnail, preview_path


def preview_of(game_map: GameMap) -> pygame.Surface:
    """A dungeon's plan would give away its secrets, so it has the top of a pin's picture."""
    plan = paint_thumbnail(game_map.art, game_map.terrain.grid)
    if shown := [note.picture for note in game_map.terrain.markers.notes if note.picture]:
        picture = pygame.image.load(io.BytesIO(game_map.art.pictures[shown[0]]))
        plan.blit(pygame.transform.smoothscale_by(picture, plan.width / picture.width), (0, -16))
    return plan


def main() -> None:
    for path in filter(None, (summary(each).map_path for each in bundled_scenarios())):
        preview_path(path).parent.mkdir(exist_ok=True)
        pygame.image.save(preview_of(open_map(path)), preview_path(path))


if __name__ == "__main__":
    main()
