"""The card beside the map, for a pin, a trap or a search. It takes no keys."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from pygame import Rect

from game.draw.figures.key_marks import pin_picture
from game.draw.primitives import shapes, theme
from game.draw.primitives.theme import Colour
from game.draw.table.handout import fitted
from game.ui.kit.gui import Gui
from game.ui.kit.layout import centred, columns, cut_left, cut_right, cut_top, padded
from game.ui.kit.menu_item import MenuItem
from game.ui.kit.scroll import BAR, Scroll

_PARCHMENT: Colour = (238, 226, 198)
_PAD, _TITLE, _CAPTION, _BUTTON, _PICTURE = 10, 26, 19, 30, 96
_NOTES = 13


class Words(NamedTuple):
    caption: str
    text: str
    aloud: bool = False


class Entry(NamedTuple):
    """A thing, how it stands, and what can be done about it."""

    name: str
    detail: str
    colour: Colour = theme.MUTED
    button: MenuItem | None = None


class Buttons(NamedTuple):
    items: Sequence[MenuItem]


Block: TypeAlias = Words | Entry | Buttons | bytes
"""Bytes are a picture file."""


class Card(NamedTuple):
    title: str
    blocks: Sequence[Block]
    number: str = ""
    icon: str = "search"
    """For one with no number."""
    colour: Colour = theme.ACCENT


def _title_height(gui: Gui, card: Card, width: int) -> int:
    room = width - 2 * gui.px(_TITLE) - gui.gap - gui.px(10) * max(0, len(card.number) - 2)
    return max(gui.px(_TITLE), gui.paragraph_height(card.title, room, theme.BODY, True))


def card_height(gui: Gui, card: Card, width: int) -> int:
    inside = width - 2 * gui.px(_PAD)
    body = sum(_height(gui, block, inside) for block in card.blocks)
    return _title_height(gui, card, inside) + body + 2 * gui.px(_PAD)


def draw_card(
    gui: Gui, rect: Rect, card: Card, scroll: Scroll, close: Callable[[], object]
) -> None:
    gui.panel(rect, border=theme.mix(theme.PANEL, card.colour, 0.6))
    inside = padded(rect, gui.px(_PAD))
    _draw_title(gui, cut_top(inside, _title_height(gui, card, inside.width)), card, close)
    width = inside.width - gui.px(BAR) * (card_height(gui, card, rect.width) > rect.height)
    heights = [_height(gui, block, width) for block in card.blocks]
    gui.scroll_list(inside, scroll, heights, lambda n, row: _draw(gui, row, card.blocks[n]))


def _draw_title(gui: Gui, rect: Rect, card: Card, close: Callable[[], object]) -> None:
    side = gui.px(_TITLE)
    cross = cut_right(rect, side).move_to(height=side).move(gui.px(4), 0)
    gui.button(cross, "Put the card away", close, icon="close", style="quiet")
    if card.number:
        pin = pin_picture(card.number, gui.px(22), False, True)
        place = cut_left(rect, max(side, pin.width), gui.gap).move_to(height=side)
        gui.surface.blit(pin, pin.get_rect(center=place.center))
    else:
        place = cut_left(rect, side, gui.gap).move_to(height=side)
        shapes.badge(gui.surface, place.center, gui.px(11), card.icon, card.colour, 0)
    height = min(rect.height, gui.paragraph_height(card.title, rect.width, theme.BODY, True))
    gui.paragraph(centred(rect, rect.width, height), card.title, bold=True)


def _button_width(gui: Gui, entry: Entry) -> int:
    return gui.text_width(entry.button.label, bold=True) + gui.px(18) if entry.button else 0


def _height(gui: Gui, block: Block, width: int) -> int:
    if isinstance(block, Words) and block.aloud:
        own = gui.paragraph_height(block.text, width - 2 * gui.gap) + 2 * gui.gap
        own += gui.px(_CAPTION) * bool(block.caption)
    elif isinstance(block, Words):
        own = gui.paragraph_height(block.text, width, _NOTES)
        own += gui.px(_CAPTION) * bool(block.caption)
    elif isinstance(block, Entry):
        room = width - _button_width(gui, block) - gui.gap
        own = gui.paragraph_height(block.name, room, _NOTES, True)
        own = max(gui.px(_BUTTON), own + gui.paragraph_height(block.detail, room, theme.SMALL))
    else:
        own = gui.px(_BUTTON if isinstance(block, Buttons) else _PICTURE)
    return own + gui.gap


def _draw(gui: Gui, rect: Rect, block: Block) -> None:
    cut_top(rect, gui.gap)
    if isinstance(block, Words):
        _draw_words(gui, rect, block)
    elif isinstance(block, Entry):
        place = cut_right(rect, _button_width(gui, block), gui.gap)
        if block.button:
            _draw_button(gui, centred(place, place.width, gui.px(_BUTTON)), block.button)
        cut_top(rect, gui.paragraph(rect, block.name, _NOTES, bold=True))
        gui.paragraph(rect, block.detail, theme.SMALL, block.colour)
    elif isinstance(block, Buttons):
        shares = [gui.button_width(item.label) for item in block.items]
        for place, item in zip(columns(rect, shares, gui.px(4)), block.items, strict=True):
            _draw_button(gui, place, item)
    else:
        gui.box(rect, theme.WELL)
        picture = fitted(block, rect.size)
        gui.surface.blit(picture, picture.get_rect(center=rect.center))


def _draw_button(gui: Gui, rect: Rect, item: MenuItem) -> None:
    gui.button(
        rect, item.label, item.action, icon=item.icon, selected=item.checked, disabled=item.disabled
    )


def _draw_words(gui: Gui, rect: Rect, words: Words) -> None:
    if words.caption:
        caption = cut_top(rect, gui.px(_CAPTION)).move(0, -gui.px(2))
        gui.text(caption, words.caption, theme.SMALL, theme.MUTED, bold=True)
    if words.aloud:
        gui.box(rect, _PARCHMENT)
        gui.paragraph(padded(rect, gui.gap), words.text, colour=theme.INK)
    else:
        gui.paragraph(rect, words.text, _NOTES, theme.mix(theme.MUTED, theme.TEXT, 0.6))
