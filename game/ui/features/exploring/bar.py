"""The bottom bar while the party explores: who walks, and what else there is to do."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from game.battle.model.discoveries import Sense
from game.battle.model.figure import Figure, FigureId
from game.battle.model.state import State
from game.draw.figures.tokens import draw_token
from game.draw.primitives import theme
from game.rules.combat.flames import HandleFlame, deeds_of
from game.rules.key.computer_gm import Camp, LeaveDungeon
from game.rules.key.marching import marching_order
from game.rules.key.searching import EARSHOT, SEARCH_FEET, Search
from game.rules.log.gm import duration
from game.ui.battle.context import BattleContext
from game.ui.battle.overruling import refusal
from game.ui.features.gm.resting import RestDialog
from game.ui.features.powers.feature import uses_between_fights
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_bottom, cut_left, cut_right, cut_top, padded
from game.ui.kit.menu_item import MenuItem
from game.ui.presenters.objectives import DUNGEON_WON
from game.ui.presenters.stat_cards import health_text
from game.util.words import counted

_CHIP, _TOKEN = 92, 28


def draw_exploring_bar(
    context: BattleContext,
    gui: Gui,
    rect: Rect,
    alone: Figure | None,
    choose: Callable[[FigureId], object],
) -> None:
    """`alone` is the one who has been chosen to walk without the rest."""
    state = context.shown
    party = marching_order(state)
    title, row = cut_top(rect, gui.px(24)), cut_bottom(rect, gui.px(36))
    _draw_heading(gui, title, state, alone)
    if state.computer_gm and state.computer_gm.won:
        label = "Leave"
        gui.button(
            cut_right(row, gui.button_width(label, "crown"), gui.gap), label,
            partial(context.give, LeaveDungeon()), icon="crown", style="primary",
            tooltip="Ends the game in victory. Until then you can explore on.",
        )  # fmt: skip
    _draw_deeds(context, gui, row, [alone] if alone else party)
    width = min(gui.px(_CHIP), row.width // max(1, len(party)))
    for digit, figure in enumerate(party, 1):
        place, pick = cut_left(row, width), partial(choose, figure.id)
        _draw_chip(context, gui, place, figure, bool(alone and alone.id == figure.id), pick)
        if digit <= 9:
            gui.bind(str(digit), pick, "Walk one of the party alone" * (digit == 1))


def _draw_heading(gui: Gui, row: Rect, state: State, alone: Figure | None) -> None:
    gm = state.computer_gm
    assert gm
    totals = [f"{state.gold:,} gold", f"{state.experience:,} xp", counted(gm.rations, "ration")]
    words = "  ·  ".join([*totals, *[duration(state.minutes)] * bool(state.minutes)])
    gui.text(cut_right(row, gui.text_width(words), gui.gap), words, colour=theme.MUTED)
    title, hint, ink = "Exploring", "Click where to go, or click a door.", theme.TEXT
    if alone:
        title, hint = f"{alone.name} alone", "Click that figure again to walk together."
    elif gm.won:
        title, hint, ink = DUNGEON_WON[gm.won], "Leave when you are ready.", theme.ACCENT
    cut_left(row, gui.text(row, title, theme.LARGE, ink, bold=True).width + gui.px(14))
    gui.text(row, hint, colour=theme.MUTED)


def _draw_chip(
    context: BattleContext,
    gui: Gui,
    rect: Rect,
    figure: Figure,
    chosen: bool,
    pick: Callable[[], object],
) -> None:
    rect, health = padded(rect, gui.px(2), 0), f"{figure.hp}/{figure.most_hp}"
    tip = f"{figure.name}, {health_text(figure)}\n"
    tip += "Click to walk alone." if figure.can_act else "Carried by the rest."
    hovered = gui.area(rect, pick, label=f"{figure.name}'s place", tooltip=tip)
    fill = theme.RAISED if hovered or chosen else theme.WELL
    gui.box(rect, fill, theme.ACCENT if chosen else None)
    has_room = rect.width >= gui.text_width(health, theme.SMALL) + gui.px(_TOKEN + 12)
    base = cut_left(rect, gui.px(_TOKEN + 8)) if has_room else rect
    token = context.scene.token_for(context.shown, figure)
    draw_token(gui.surface, token, base.center, min(gui.px(_TOKEN), base.width))
    if has_room:
        ink = theme.WARNING if 2 * figure.hp <= figure.most_hp else theme.TEXT
        gui.text(rect, health, theme.SMALL, ink)


def _draw_deeds(context: BattleContext, gui: Gui, row: Rect, doers: Sequence[Figure]) -> None:
    able = [figure for figure in doers if figure.can_act]

    def slot(label: str, icon: str) -> Rect:
        return cut_right(row, gui.button_width(label, icon), gui.px(6))

    def menu(label: str, icon: str, items: list[MenuItem], tip: str) -> None:
        if items:
            place = slot(label, icon)
            gui.button(place, label, gui.menu(place, items), icon=icon, tooltip=tip)

    def sense(kind: Sense, icon: str, key: str, tip: str) -> None:
        search = partial(context.give, Search(tuple(each.id for each in able), kind, by_gm=False))
        gui.button(slot(kind.title(), icon), kind.title(), search, icon=icon, key=key, tooltip=tip)

    gui.button(
        slot("Rest", "sleep"), "Rest", lambda: context.app.push(RestDialog(context)),
        icon="sleep", key="Z", tooltip="It says first what a rest will do, and what it costs.",
        disabled=refusal(context, Camp("hour")),
    )  # fmt: skip
    powers = [item for each in able for item in uses_between_fights(context, each, named=True)]
    usable = [item for item in powers if not item.disabled]
    menu("Powers", "sparkle", usable, "Heal, or get ready for the next fight.")
    menu("Light", "torch", _lights(context, able), "Torches and lanterns.")
    sense(
        "listen", "ping", "Q", f"For creatures within {EARSHOT} ft, who then cannot surprise you."
    )
    sense(
        "search",
        "search",
        "E",
        f"For traps and secret doors within {SEARCH_FEET} ft, and for gold.",
    )


def _lights(context: BattleContext, party: Sequence[Figure]) -> list[MenuItem]:
    return [
        MenuItem(
            f"{figure.name}: {label.lower()}", partial(context.give, HandleFlame(figure.id, deed)),
            "torch" if figure.flame else None,
        )
        for figure in party
        for deed, label in deeds_of(context.match.state, figure).items()
    ]  # fmt: skip
