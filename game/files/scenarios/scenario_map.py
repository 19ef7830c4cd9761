"""Opens a scenario's map, under the grid whose cells the scenario names."""

from dataclasses import replace
from pathlib import Path

from game.files.errors import FileError
from game.files.maps.game_map import GameMap
from game.files.maps.open_map import open_map
from game.files.scenarios.drafts import Draft
from game.files.scenarios.setting_out import set_out
from game.files.toml.tables import top_keys


def scenario_map(draft: Draft, path: Path) -> GameMap:
    """A bare picture may have two grids: the one drawn on it, and the one that its size gives.

    A scenario that states its `format`, as the editor's do, had its figures placed on the second.
    Any other has the first, unless its figures fit only the second. Raises FileError.
    """
    found = open_map(path)
    if not (draft.groups and (unseen := other_grid(found)) and _holds(unseen, draft)):
        return found
    if "format" not in top_keys(draft.path) and _holds(found, draft):
        return found
    was, drawn = unseen.terrain.grid, found.terrain.grid
    warning = (
        f"its figures stand on a grid of {was.width} by {was.height} that is guessed from the "
        f"name and size of {path.name}, though the picture itself opens as {drawn.width} by "
        f"{drawn.height}: choose the right one under Grid in the editor, and save"
    )
    return replace(unseen, warnings=(warning,))


def other_grid(found: GameMap) -> GameMap | None:
    """The second grid of a bare picture, if it has one."""
    if not (found.grid_guessed and found.source):
        return None
    from game.files.maps.pictures import open_picture_unseen  # The start screen needs no reader.

    unseen = open_picture_unseen(found.source)
    is_same = (unseen.terrain, unseen.art.sprites) == (found.terrain, found.art.sprites)
    return None if is_same else unseen


def _holds(game_map: GameMap, draft: Draft) -> bool:
    try:
        set_out(draft, game_map.terrain)
    except FileError:
        return False
    return True
