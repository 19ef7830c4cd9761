"""The keys that make the interface larger and smaller, on every screen."""

from functools import partial
from typing import TYPE_CHECKING

from game.files.settings import LARGEST_UI_SCALE, SMALLEST_UI_SCALE
from game.ui.kit.gui import Gui
from game.ui.kit.windows import ui_scale

if TYPE_CHECKING:
    from game.ui.app import App


def bind_scale_keys(app: "App", gui: Gui) -> None:
    gui.bind("Ctrl++", partial(_step, app, 0.1), "Larger interface")
    gui.bind("Ctrl+-", partial(_step, app, -0.1), "Smaller interface")
    gui.bind("Ctrl+0", partial(_set, app, 1.0), "Usual interface size")


def _step(app: "App", change: float) -> None:
    preference = app.settings.values.ui_scale
    while SMALLEST_UI_SCALE <= (preference := round(preference + change, 1)) <= LARGEST_UI_SCALE:
        if ui_scale(app.surface.size, app.density, preference) != app.scale:
            _set(app, preference)
            return
    limit = "large as this window allows" if change > 0 else "small as it goes"
    app.toast(f"The interface is as {limit}")


def _set(app: "App", preference: float) -> None:
    app.withdraw_toast(_size_text(app))
    app.change_settings(ui_scale=preference)
    app.toast(_size_text(app))


def _size_text(app: "App") -> str:
    return f"Interface size {app.settings.values.ui_scale:.0%}"
