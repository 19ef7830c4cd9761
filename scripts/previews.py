"""Paints the start screen's pictures of the bundled maps: `python -m scripts.previews`."""

import pygame

from game.files.maps.open_map import open_map
from game.files.opening import bundled_scenarios, summary
from game.ui.forms.thumbnails import paint_thumbnail, preview_path


def main() -> None:
    for path in filter(None, (summary(each).map_path for each in bundled_scenarios())):
        game_map = open_map(path)
        preview_path(path).parent.mkdir(exist_ok=True)
        pygame.image.save(paint_thumbnail(game_map.art, game_map.terrain.grid), preview_path(path))


if __name__ == "__main__":
    main()
