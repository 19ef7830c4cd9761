"""Showing a picture on the table, and taking it down, or to a lone player."""

from functools import partial
from pathlib import Path

from game.draw.table.handout import fitted
from game.files.errors import FileError
from game.rules.key.rulings import ShowPicture
from game.ui.battle.context import BattleContext
from game.ui.battle.overruling import overrule
from game.ui.forms.figures.tokens import browse_pictures, take_picture
from game.ui.kit.dialogs import Answer, Dialog
from game.ui.kit.gui import Gui
from game.ui.kit.menu_item import MenuItem


class PictureDialog(Dialog):
    def __init__(self, content: bytes) -> None:
        self._content = content

    def draw(self, gui: Gui) -> None:
        body = self.frame(
            gui, "A closer look", gui.rect.size, [Answer("Done", self.close, "primary")]
        )
        picture = fitted(self._content, (max(1, body.width), max(1, body.height)))
        gui.surface.blit(picture, picture.get_rect(center=body.center))


def show(context: BattleContext, key: str, content: bytes) -> None:
    context.match.saved.pictures[key] = content
    overrule(context, ShowPicture(key))


def take_down(context: BattleContext) -> None:
    overrule(context, ShowPicture(""))


def _show_file(context: BattleContext, path: Path) -> None:
    taken: dict[str, bytes] = {}
    try:
        key = take_picture(path, taken)
    except FileError as error:
        context.app.toast(f"{path.name} cannot be shown: {error.problem}.", "warning")
    else:
        show(context, key, taken[key])


def picture_item(context: BattleContext) -> MenuItem:
    """For the table's menu."""
    if context.match.state.picture:
        return MenuItem("Take the picture down", partial(take_down, context), "picture")
    title, take = "Choose a picture for the table", partial(_show_file, context)
    return MenuItem(
        "Show a picture…", partial(browse_pictures, context.app, take, title), "picture"
    )
