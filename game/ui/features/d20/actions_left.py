"""The row of chips that says which actions the turn has left."""

from pygame import Rect

from game.battle.model.state import State
from game.draw.primitives import theme
from game.rules.d20.turn import left
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_right

_CHIPS = (
    ("Move", "Walk up to its speed, stand up, crawl, load, or work a door."),
    ("Standard", "Attack, use a power, ready, take total defence, or move again."),
    ("Full-round", "In place of both: a full attack, a charge, a run or a withdrawal."),
    ("Free", "Drop prone."),
    ("Non-action", "A 5-ft step, in a turn with no other movement."),
)


def draw_actions_left(gui: Gui, row: Rect, state: State) -> None:
    """Takes its room from the right of the row. A spent one is struck through."""
    for (name, uses), has in reversed(list(zip(_CHIPS, left(state), strict=True))):
        chip = cut_right(row, gui.text_width(name, theme.SMALL) + gui.px(12), gui.px(3))
        chip = chip.inflate(0, gui.px(2)).move(0, gui.px(1))
        gui.area(chip, label=f"{name}: {'left' if has else 'spent'}", tooltip=uses)
        gui.box(chip, theme.faded(theme.GOOD, 0.18) if has else theme.WELL, radius=4)
        words = gui.text(
            chip, name, theme.SMALL, theme.GOOD if has else theme.FAINT, align="centre"
        )
        if not has:
            gui.box(
                Rect(words.left, chip.centery, words.width, max(1, gui.px(1))),
                theme.FAINT,
                radius=0,
            )
    cut_right(row, gui.gap)
