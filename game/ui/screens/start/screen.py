"""The start screen: pick something, say who plays, and fight."""

import sys
from functools import partial
from pathlib import Path

from pygame import Rect

from game.battle.model.house_rules import HouseRules
from game.draw.figures.tokens import Token, draw_token
from game.draw.primitives import theme
from game.files.campaigns.campaign_files import CAMPAIGN_SUFFIX
from game.files.errors import FileError
from game.files.launcher import add_launcher
from game.files.maps.open_map import MAP_SUFFIXES
from game.files.opening import SCENARIO_SUFFIX
from game.files.saves import SAVE_SUFFIX, Seat
from game.rules.rule_sets import RULE_NAMES
from game.ui.forms.file_entries import Entry, Kind, entries
from game.ui.forms.house_rules.dialog import draw_house_rules_row
from game.ui.forms.seats import draw_gm_box, draw_seats, seats_height, usual_seat
from game.ui.forms.thumbnails import MapSummary, Thumbnails
from game.ui.kit.dialogs import Message
from game.ui.kit.file_browser import FileBrowser
from game.ui.kit.gui import Gui
from game.ui.kit.layout import centred, columns, cut_bottom, cut_left, cut_right, cut_top, padded
from game.ui.kit.pages import draw_card, page_of
from game.ui.kit.scroll import Scroll
from game.ui.screens.start.continue_banner import (
    draw_autosaves_button,
    draw_delete_button,
    draw_offer,
)
from game.ui.screens.start.first_steps import STEP_HEIGHT, FirstStep, RunAGameDialog
from game.ui.shell.app import App, AppScreen

_TABS: dict[Kind, str] = {"scenarios": "Scenarios", "maps": "Maps", "saves": "Saved battles"}
_GO: dict[Kind, tuple[str, str]] = {
    "scenarios": ("Fight", "sword"),
    "maps": ("Set up a fight", "edit"),
    "saves": ("Continue", "play"),
}
_COLUMNS = 3
_WHERE = {"win32": "the Start menu", "darwin": "the Applications folder in your home folder"}


class StartScreen(AppScreen):
    toast_top = 314
    tabs, verbs = _TABS, _GO

    def __init__(self) -> None:
        self._kind: Kind = "scenarios"
        self._entries: list[Entry] | None = None
        self._chosen: Path | None = None
        self._seats: dict[int, Seat] = {}
        """By the side's place in the scenario, so that a choice carries over to the next."""
        self._rules: dict[Path, str] = {}
        self._house: HouseRules | None = None
        self._scroll, self._seat_scroll = Scroll(), Scroll()

    def opened(self) -> None:
        self._thumbnails = Thumbnails(self.app.wake, self.app.report)
        self.app.on_file_dropped = self._open

    def closed(self) -> None:
        self._thumbnails.stop()

    @property
    def _gm(self) -> bool:
        return self.app.settings.values.role == "gm"

    def _listed(self) -> list[Entry]:
        if self._entries is None:
            self._entries = entries(self._kind)
            self._thumbnails.forget_changed()
        return self._entries

    def _current(self) -> Entry | None:
        listed = self._listed()
        return next((e for e in listed if e.path == self._chosen), listed[0] if listed else None)

    def _show(self, kind: Kind) -> None:
        self._kind, self._entries, self._scroll = kind, None, Scroll()

    def _choose(self, entry: Entry) -> None:
        self._chosen = entry.path

    def _step(self, by: int) -> None:
        listed = self._listed()
        if current := self._current():
            index = min(len(listed) - 1, max(0, listed.index(current) + by))
            self._choose(listed[index])
            self._scroll.reveal(index // _COLUMNS)

    def _seat(self, index: int) -> Seat:
        return self._seats.get(index, usual_seat(index, gm=self._gm))

    def _open(self, path: Path) -> None:
        self._entries = None
        self.app.routes.open_file(path)

    def _reveal(self, path: Path) -> None:
        """Shows it among its kind, if that is listed here."""
        kind = next((k for k in _TABS if any(e.path == path for e in entries(k))), self._kind)
        self._show(kind)
        self._chosen = path
        self._step(0)

    def _go(self, entry: Entry) -> None:
        if entry.kind == "scenarios":
            self._entries = None
            rules = self._rules.get(entry.path)
            self.app.routes.fight(entry.path, rules, self._house, self._seat, self._gm)
        else:
            self._open(entry.path)

    def _edit(self, entry: Entry | None) -> None:
        self._entries = None
        self.app.routes.edit(entry.path if entry else None)

    def _browse(self) -> None:
        suffixes = [SCENARIO_SUFFIX, SAVE_SUFFIX, CAMPAIGN_SUFFIX, *sorted(MAP_SUFFIXES)]
        self.app.push(FileBrowser("Open a map, scenario or battle", self._open, suffixes=suffixes))

    def draw(self, gui: Gui) -> None:
        page = page_of(gui)
        self._draw_details(gui, cut_right(page, gui.px(400), gui.px(24)))
        self._draw_heading(gui, page)
        self._draw_tabs(gui, cut_top(page, gui.px(38), gui.px(14)))
        self._draw_foot(gui, cut_bottom(page, gui.row, gui.gap))
        self._draw_cards(gui, page)
        for key, by in (("Left", -1), ("Right", 1), ("Up", -_COLUMNS), ("Down", _COLUMNS)):
            gui.bind(key, partial(self._step, by), repeat=True)

    def _draw_heading(self, gui: Gui, page: Rect) -> None:
        self._draw_title(gui, cut_top(page, gui.px(60), gui.px(12)))
        self._draw_first_steps(gui, cut_top(page, gui.px(STEP_HEIGHT), gui.px(14)))
        draw_offer(gui, page, self._open)

    def _draw_title(self, gui: Gui, rect: Rect) -> None:
        mark = cut_left(rect, gui.px(60), gui.px(14))
        draw_token(gui.surface, Token(0, "sword"), mark.center, gui.px(54))
        self._draw_band_buttons(gui, rect)
        gui.text(cut_top(rect, gui.px(44)), "Battlemat", theme.HUGE, bold=True)
        gui.text(rect, "Tabletop battles, refereed for you", theme.SMALL, theme.MUTED)

    def _draw_band_buttons(self, gui: Gui, rect: Rect) -> None:
        routes = self.app.routes
        for label, icon, action, key, tip in (
            ("War bands", "shield", routes.bands, "W", "Build a band, or change one."),
            ("Campaign", "map", routes.campaigns, "C", "Take a band through an adventure."),
        ):
            button = cut_right(rect, gui.button_width(label, icon), gui.gap)
            button = centred(button, button.width, gui.px(38))
            gui.button(button, label, action, icon=icon, key=key, tooltip=tip)

    def _draw_first_steps(self, gui: Gui, rect: Rect) -> None:
        """A card for each kind of user."""
        routes = self.app.routes
        steps = (
            FirstStep("Practice", "You against the computer", "target", routes.practice, "P"),
            FirstStep("Skirmish", "Two friends with war bands", "flag", routes.skirmish, "S"),
            FirstStep("Run a game", "A GM with a table screen", "screen", self._run_a_game, "T"),
        )
        for card, step in zip(columns(rect, len(steps), gui.px(12)), steps, strict=True):
            step.draw(gui, card)

    def _run_a_game(self) -> None:
        steps = (
            FirstStep(
                "A ready-made scenario", "Pick a fight or a whole dungeon from the list", "sword",
                partial(self._show, "scenarios"), "Enter",
            ),
            FirstStep(
                "Your own map", "A picture, or a Universal VTT, Foundry or Tiled file", "picture",
                self._browse, "Ctrl+O",
            ),
            FirstStep(
                "A blank mat", "Draw the walls yourself", "plus", partial(self._edit, None),
                "Ctrl+N",
            ),
        )  # fmt: skip
        self.app.push(RunAGameDialog(steps))

    def _draw_foot(self, gui: Gui, rect: Rect) -> None:
        label, add = "Add a desktop launcher", partial(offer_launcher, self.app)
        button = cut_right(rect, gui.button_width(label, "download"))
        tip = "Start Battlemat with no terminal."
        gui.button(button, label, add, icon="download", style="quiet", tooltip=tip)
        is_new = not self.app.settings.values.drills_passed
        label = "New here? " * is_new + "Learn to play"
        gui.button(
            cut_left(rect, gui.button_width(label, "hint"), gui.px(14)), label,
            self.app.routes.drills, icon="hint", style="quiet", selected=is_new, key="L",
            tooltip="Short drills, one for each tactic.",
        )  # fmt: skip
        gui.text(rect, "Drop any map or map picture here to fight on it.", theme.SMALL, theme.MUTED)

    def _draw_tabs(self, gui: Gui, rect: Rect) -> None:
        gui.segmented(cut_left(rect, gui.px(340)), self.tabs, self._kind, self._show)
        for label, icon, action, key in (
            ("Open…", "open", self._browse, "Ctrl+O"),
            ("Blank mat", "plus", partial(self._edit, None), "Ctrl+N"),
        ):
            button = cut_right(rect, gui.button_width(label, icon), gui.gap)
            gui.button(button, label, action, icon=icon, key=key)
        self._draw_autosaves(gui, rect)

    def _draw_autosaves(self, gui: Gui, rect: Rect) -> None:
        draw_autosaves_button(gui, rect, self._open, self._reveal)

    def _draw_cards(self, gui: Gui, rect: Rect) -> None:
        listed, current, gap = self._listed(), self._current(), gui.px(12)
        if not listed:
            gui.box(rect, theme.WELL, theme.BORDER, radius=theme.RADIUS)
            gui.text(
                rect, "Battles that you save are listed here.", colour=theme.MUTED, align="centre"
            )
        lines = -(-len(listed) // _COLUMNS)
        height = rect.height // 2 if lines <= 2 else round(rect.height / 2.25)

        def draw_line(line: int, row: Rect) -> None:
            cards = columns(Rect(row.topleft, (row.width, row.height - gap)), _COLUMNS, gap)
            for card, entry in zip(cards, listed[line * _COLUMNS :], strict=False):
                self._draw_card(gui, card, entry, entry is current)

        gui.scroll_list(rect, self._scroll, [height] * lines, draw_line)

    def _draw_card(self, gui: Gui, card: Rect, entry: Entry, chosen: bool) -> None:
        choose, go = partial(self._choose, entry), partial(self._go, entry)
        hovered = gui.area(card, choose, label=entry.name, on_double_click=go)
        picture, caption = draw_card(gui, card, entry.name, chosen=chosen, hovered=hovered)
        self._draw_picture(gui, picture, entry)
        detail = entry.detail
        if summary := self._summary(entry):
            grid, corner = summary.grid, cut_right(caption, gui.px(16), gui.gap)
            gui.icon("hex" if grid.is_hex else "grid", corner.center, 15, theme.MUTED)
            if entry.kind == "maps":
                detail = f"{grid.width} × {grid.height} {'hexes' if grid.is_hex else 'squares'}"
            elif entry.kind == "saves":
                detail = f"{summary.stage} · {detail}"
        gui.text(caption, detail, theme.SMALL, theme.MUTED)

    def _summary(self, entry: Entry) -> MapSummary | None:
        return self._thumbnails.summary(entry.art_from) if entry.art_from else None

    def _draw_picture(self, gui: Gui, rect: Rect, entry: Entry) -> None:
        path = entry.art_from
        if path and (picture := self._thumbnails.picture(path, rect.size, gui.px(6))):
            gui.surface.blit(picture, rect)
        else:
            gui.box(rect, theme.WELL)
            gui.icon("map" if path else "warning", rect.center, 32, theme.FAINT)

    def _draw_details(self, gui: Gui, rect: Rect) -> None:
        gui.panel(rect)
        entry, inside = self._current(), padded(rect, gui.px(16))
        if entry is None:
            return
        buttons = cut_bottom(inside, gui.px(48), gui.px(12))
        if entry.kind == "scenarios":
            edit = cut_left(buttons, gui.button_width("Edit", "edit"), gui.gap)
            gui.button(edit, "Edit", partial(self._edit, entry), icon="edit", key="E")
        if entry.kind == "maps":
            gui.button(
                cut_left(buttons, gui.button_width("Generate…", "dice"), gui.gap), "Generate…",
                partial(self.app.routes.generate_map, self._reveal), icon="dice", key="G",
                tooltip="Make a new dungeon, cave, wilderness or ruin.",
            )  # fmt: skip
        if entry.kind == "saves":
            draw_delete_button(gui, buttons, entry.path, partial(self._show, "saves"))
        label, icon = self.verbs[entry.kind]
        if self._gm and (label, icon) == _GO["scenarios"]:
            # The tick may be from another day, and this is what shows the scenario's secrets.
            label, icon = "Run it as the GM", "eye"
        gui.button(
            buttons, label, partial(self._go, entry), icon=icon, style="primary", key="Enter"
        )
        if entry.sides:
            self._draw_players(gui, inside, entry)
        about = entry.description
        if entry.kind == "saves" and (summary := self._summary(entry)):
            about = "\n".join([f"{summary.stage}. {about}", "", *summary.sides])
        title = gui.paragraph_height(entry.name, inside.width, theme.TITLE, bold=True)
        title = min(title, 2 * gui.line_height(theme.TITLE))
        words = gui.paragraph_height(about, inside.width) + title + gui.px(20)
        picture = max(gui.px(90), min(inside.height - words, inside.width * 3 // 4))
        self._draw_picture(gui, cut_top(inside, picture, gui.px(12)), entry)
        gui.paragraph(cut_top(inside, title, gui.px(4)), entry.name, theme.TITLE, bold=True)
        gui.paragraph(inside, about, colour=theme.MUTED if entry.art_from else theme.WARNING)

    def _draw_players(self, gui: Gui, inside: Rect, entry: Entry) -> None:
        row = cut_bottom(inside, gui.row, gui.px(6))
        rules = self._rules.get(entry.path, entry.rules)
        choose_rules = partial(self._rules.__setitem__, entry.path)
        gui.segmented(cut_right(row, gui.px(150), gui.gap), RULE_NAMES, rules, choose_rules)
        draw_gm_box(gui, row, self._gm)
        choose = partial(setattr, self, "_house")
        row = cut_bottom(inside, gui.row, gui.px(6))
        draw_house_rules_row(gui, row, self.app, rules, self._house, choose, entry.house)
        sides = list(entry.sides)
        seats = {side: self._seat(index) for index, side in enumerate(sides)}
        draw_seats(
            gui, cut_bottom(inside, seats_height(gui, min(4, len(sides)))), self._seat_scroll,
            seats, lambda side, seat: self._seats.update({sides.index(side): seat}),
        )  # fmt: skip


def offer_launcher(app: App) -> None:
    """Adds it, and says where it went or why it could not."""
    try:
        paths = add_launcher()
    except FileError as error:
        app.push(Message("The launcher could not be added", str(error), tone="bad"))
        return
    where = _WHERE.get(sys.platform, "your applications menu")
    if len(paths) > 1:
        where += " and on your desktop"
    words = f"Battlemat is now in {where}, and starts with no terminal."
    if len(paths) > 1 and sys.platform not in _WHERE:
        words += " If the desktop icon does not start, right-click it and allow launching."
    app.push(Message("Launcher added", "\n\n".join([words, *map(str, paths)]), tone="good"))
