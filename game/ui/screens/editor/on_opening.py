"""What the editor tells and asks the GM about a map that has just been opened."""

import dataclasses
from contextlib import suppress
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from game.files.errors import FileError
from game.files.images import PICTURE_SUFFIXES
from game.files.maps.game_map import UNMARKED_WALLS, GameMap
from game.files.maps.open_map import open_map
from game.files.maps.tiled.read import read_tiled
from game.files.opening import Setup
from game.ui.kit.dialogs import Answer, Confirm, Message
from game.ui.kit.file_browser import FileBrowser
from game.ui.screens.editor.context import EditorContext
from game.ui.screens.editor.which_walls import WhichWallsScreen


def raise_doubts(context: EditorContext, opened: GameMap | Setup) -> None:
    # A scenario's own warnings are of empty sides, which here are only work in progress.
    warnings = opened.map_warnings if isinstance(opened, Setup) else opened.warnings
    source = opened.map_source if isinstance(opened, Setup) else opened.source
    if source and UNMARKED_WALLS in warnings:
        with suppress(FileError):
            context.app.push(WhichWallsScreen(context, read_tiled(source)))
    told = [each for each in warnings if each != UNMARKED_WALLS]
    listed = "\n".join(f"• {each[0].upper()}{each[1:]}" for each in told)
    if source and told and opened.lacks_picture:
        browser = FileBrowser(
            "Choose the map's picture", partial(_use_picture, context, source),
            suffixes=PICTURE_SUFFIXES, folder=source.parent, purpose="map pictures",
        )  # fmt: skip
        choose = Answer("Choose the picture…", partial(context.app.push, browser), "primary")
        answers = [Answer("Go on without it"), choose]
        context.app.push(Confirm("The map has no picture", listed, answers, tone="warning"))
    elif told:
        context.app.push(Message("It opened, but take note", listed, tone="warning"))


def _use_picture(context: EditorContext, source: Path, picture: Path) -> None:
    """It is an edit, so saving keeps the picture with the map. Raises FileError."""
    whole, draft = open_map(source, picture), context.history.settled
    if whole.terrain.grid != draft.grid:
        raise FileError(source, "it has changed since it was opened: open it again")
    terrain = replace(draft.terrain, barriers=whole.terrain.barriers)
    context.history.commit(dataclasses.replace(draft, art=whole.art).with_terrain(terrain))
    context.sketches = False
