"""The base of the editor's tools."""

from game.board.terrain import AreaKind
from game.grid.cells import Point
from game.ui.kit.gui import Gui
from game.ui.screens.editor.context import EditorContext
from game.ui.screens.editor.widgets import Panel


class Tool:
    label: str
    icon: str
    key: str
    shows_areas: tuple[AreaKind, ...] = ()
    """The kinds of area that are drawn while it is in hand."""

    def __init__(self, context: EditorContext) -> None:
        self.context = context

    def hint(self) -> str:
        """One line on how to use it, as things stand."""
        raise NotImplementedError

    def press(self, point: Point, clicks: int) -> bool:
        """Whether it takes the press. If not, a drag moves the map."""
        return False

    def drag(self, point: Point) -> None:
        """The pointer has moved, well away from where it was pressed."""

    def release(self, point: Point, dragged: bool) -> None:
        """Ends a press that the tool took."""

    def stop(self) -> None:
        """Forget the gesture that is under way."""

    def put_down(self) -> bool:
        """Let go of what it carries from click to click, and say whether there was anything."""
        return False

    def draw(self, gui: Gui, point: Point | None) -> None:
        """Draw over the map. `point` is where the pointer is on it."""

    def options(self, panel: Panel) -> None:
        """Add its rows to the side panel."""
