"""The turn order along the top."""

from collections.abc import Callable
from functools import partial
from itertools import groupby

from pygame import Rect

from game.battle.model.figure import Figure
from game.battle.model.state import Slot, State
from game.draw.compositor.scene import Scene
from game.draw.figures.tokens import draw_token, token_picture
from game.draw.primitives import theme
from game.draw.primitives.paint_queue import PaintJob
from game.rules.rounds.initiative import may_go_first
from game.ui.kit.gui import Gui
from game.ui.kit.layout import centred, cut_left, padded
from game.ui.presenters.stat_cards import health_text, state_of

_SLOT = 42
_TOKEN = 32


def draw_initiative_strip(
    gui: Gui, rect: Rect, scene: Scene, state: State, on_click: Callable[[Figure], object]
) -> Figure | None:
    """Returns the figure that the pointer is on."""
    slots = [slot for slot in state.order if state.figures[slot.figure].is_standing]
    acting = state.acting
    now = next((i for i, slot in enumerate(slots) if acting and slot.figure == acting.id), 0)
    # As wide as the longest name, so that the strip holds still from turn to turn.
    names = (gui.text_width(state.figures[slot.figure].name, bold=True) for slot in slots)
    name_width = min(gui.px(150), max(names, default=0) + gui.px(14)) if acting else 0
    room = max(2, (rect.width - name_width) // gui.px(_SLOT))
    shown = list(range(len(slots)))
    if len(slots) > room:
        shown = [(now + ahead) % len(slots) for ahead in range(room - 1)]
    places = len(shown) + (len(shown) < len(slots))
    strip = centred(rect, places * gui.px(_SLOT) + name_width, rect.height)
    _draw_groups(gui, strip.copy(), state, [slots[index] for index in shown], name_width)
    tokens = {each.key: each.token for each in scene.figures(state)}
    hovered, may_go = None, may_go_first(state) if acting else []
    for index in shown:
        slot = slots[index]
        figure = state.figures[slot.figure]
        is_acting = acting is not None and figure.id == acting.id
        cell = cut_left(strip, gui.px(_SLOT) + name_width * is_acting)
        tip = f"{figure.name}\nInitiative {slot.count} · {health_text(figure)}"
        click = "Click to let it go first." * (figure.id in may_go)
        tip = "\n".join(filter(None, (tip, state_of(figure), click)))
        if gui.area(cell, partial(on_click, figure), label=figure.name, tooltip=tip):
            hovered = figure
            gui.box(cell, theme.RAISED)
        if is_acting:
            gui.box(cell, theme.mix(theme.PANEL, theme.ACCENT, 0.2), theme.ACCENT)
        base = cut_left(cell, gui.px(_SLOT))
        draw_token(gui.surface, tokens[figure.id], base.center, gui.px(_TOKEN))
        if is_acting:
            gui.text(cell.move(gui.px(3), 0), figure.name, colour=theme.ACCENT, bold=True)
        elif index < now:
            gui.box(base, theme.faded(theme.PANEL, 0.5))
    if len(shown) < len(slots):
        gui.text(strip, f"+{len(slots) - len(shown)}", colour=theme.MUTED, align="centre")
    return hovered


def painting_strip_tokens(scene: Scene, state: State, scale: float) -> PaintJob[None]:
    """Ahead of need, since a jump in a long order brings a whole row of them into view."""
    for placed in scene.figures(state):
        yield
        token_picture(placed.token, round(_TOKEN * scale), round(_TOKEN * scale))


def _draw_groups(gui: Gui, strip: Rect, state: State, slots: list[Slot], name_width: int) -> None:
    """A tray under the allies who share a count, and so go in whatever order their player likes."""
    acting = state.turn and state.turn.figure
    for (side, _), run in groupby(slots, lambda s: (state.figures[s.figure].side, s.count)):
        keys = [slot.figure for slot in run]
        tray = cut_left(strip, len(keys) * gui.px(_SLOT) + name_width * (acting in keys))
        if len(keys) > 1:
            colour = theme.side_colour(state.side_index(side))
            fill, edge = (theme.mix(theme.PANEL, colour, share) for share in (0.2, 0.55))
            gui.box(padded(tray, gui.px(1), 0), fill, edge)
