"""Typing, editing and deleting the creatures of the user's own bestiary."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.battle.model.house_rules import HouseRules
from game.battle.model.stats import StatBlock
from game.draw.primitives import theme
from game.files.band_files import Party
from game.files.errors import FileError
from game.files.units.armoury import load_own_bestiary
from game.files.units.origins import typed_whole, unit_of
from game.files.units.own_bestiary import Addition, forget, keep
from game.files.units.unit_tables import stats_in_file
from game.ui.forms.figures.creature_list import CreatureList
from game.ui.forms.figures.form import FigureForm
from game.ui.kit.dialogs import Answer, Confirm
from game.ui.kit.gui import Gui
from game.ui.kit.layout import centred, columns, cut_right
from game.ui.kit.screen import ScreenHost
from game.warbands.armoury import RULES


def type_new_figure(app: ScreenHost, rules: str, on_done: Callable[[Party], object]) -> None:
    def done(stats: StatBlock, pictures: dict[str, bytes]) -> None:
        try:
            if keep([Addition(typed_whole(dict.fromkeys(RULES, stats)))], pictures):
                app.toast(f"{stats.name} is in your bestiary.", "good")
        except FileError as error:
            app.toast(f"{stats.name} is not in your bestiary: {error}", "warning")
        on_done(Party(stats.name, [stats], pictures))

    app.push(FigureForm(rules, None, {}, done))


def draw_name(gui: Gui, rect: Rect, name: str, is_own: bool) -> None:
    """In a row of a list, with a tag if it is one of the user's own."""
    tag = gui.text_width("Yours", theme.SMALL) + gui.px(12) if is_own else 0
    drawn = gui.text(rect.move_to(width=rect.width - tag - gui.px(6) * is_own), name, bold=True)
    if is_own:
        place = Rect(0, 0, tag, gui.px(17)).move_to(midleft=(drawn.right + gui.px(6), rect.centery))
        gui.box(place, theme.mix(theme.PANEL, theme.ACCENT, 0.2), radius=4)
        gui.text(place, "Yours", theme.SMALL, theme.ACCENT, align="centre")


def draw_own_buttons(gui: Gui, row: Rect, creatures: CreatureList, key: str) -> None:
    """Cuts the room for them from the right of any row, so that the rows line up."""
    if not creatures.own:
        return
    side = min(row.height + gui.px(4), gui.px(28))
    places = columns(centred(cut_right(row, gui.px(56), gui.px(4)), gui.px(56), side), 2)
    if key:
        name = creatures.own[key].blocks[creatures.rules].name
        edit, delete = (partial(each, gui.app, creatures, key) for each in (_edit, _delete))
        gui.button(places[0], f"Edit {name}", edit, icon="edit", style="quiet")
        gui.button(places[1], f"Delete {name}", delete, icon="trash", style="quiet")


def _edit(app: ScreenHost, creatures: CreatureList, key: str) -> None:
    own, rules = creatures.own, creatures.rules

    def done(stats: StatBlock, pictures: dict[str, bytes]) -> str | None:
        try:
            if load_own_bestiary().get(key) not in (own[key], None):
                return "It has been changed in another program. Cancel, and open the list again."
            keep([Addition(unit_of(stats, own.base, rules), key)], pictures)
        except FileError as error:
            return str(error)
        creatures.reload()
        return None

    stats = stats_in_file(own[key].unit, own.base, rules, HouseRules())
    app.push(FigureForm(rules, stats, own.pictures, done, side=int(stats.is_monster)))


def _delete(app: ScreenHost, creatures: CreatureList, key: str) -> None:
    def delete() -> None:
        forget(key)
        creatures.reload()

    name = creatures.own[key].blocks[creatures.rules].name
    message = (
        "Scenarios, bands and battles that you added it to in this window keep their own copy. The"
        " bestiary as it was stays among your earlier versions."
    )
    answers = [Answer("Delete", delete, "danger"), Answer("Keep it", style="primary")]
    app.push(Confirm(f"Delete {name} from your bestiary?", message, answers))
