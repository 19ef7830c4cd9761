"""The form in which a figure's stat block is edited."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import get_args

from pygame import Rect

from game.battle.model.stats import StatBlock
from game.draw.figures.tokens import draw_token
from game.draw.primitives import theme
from game.files.scenarios.doubts import stat_doubts
from game.files.units.stat_blocks import MOST_ATTACKS
from game.files.units.tokens import EMBLEMS
from game.grid.footprints import Size
from game.ui.forms.figures.entries import AttackRow, Entry, StatEntries
from game.ui.forms.figures.tokens import browse_pictures, draw_emblems, take_picture, token_of
from game.ui.forms.powers import PowerPicker
from game.ui.kit.dialogs import Answer, Dialog
from game.ui.kit.gui import Gui
from game.ui.kit.layout import centred, columns, cut_bottom, cut_left, cut_right, cut_top, rows
from game.ui.kit.scroll import Scroll
from game.ui.presenters.sheets import sheet_of
from game.util.words import sentence

_SIZES: dict[Size, str] = {size: size.title() for size in get_args(Size)}
_ATTACK_SHARES = (3, 1, 1.6, 1.2, 1.2, 1)
_CAPTION = 20
_CALLED = "None listed, so the player rolls from their own sheet and calls out the totals."


class FigureForm(Dialog):
    """The dialog that edits `stats`, or a new character if it is None.

    `on_done` gets the stat block and its own picture by key, if it has one. It returns None to
    close the form, or a refusal to show.
    """

    def __init__(
        self,
        rules: str,
        stats: StatBlock | None,
        pictures: Mapping[str, bytes],
        on_done: Callable[[StatBlock, dict[str, bytes]], str | None],
        *,
        side: int = 0,
    ) -> None:
        self.title = f"Edit {stats.name}" if stats else "New figure"
        self.typed = StatEntries(stats)
        self._pictures, self._on_done, self._side = dict(pictures), on_done, side
        self._rules, self._refusal = rules, ""
        self._queried = set(stat_doubts(stats) if stats else ())
        self._scroll = Scroll()
        self.focus = self.typed.basics["name"].field

    def draw(self, gui: Gui) -> None:
        answers = [Answer("Cancel"), Answer("Done", self._submit, "primary")]
        listed = min(5, max(2, len(self.typed.attacks)))
        height = gui.px(338) + (listed + 1) * (gui.row + gui.px(6))
        body = self.frame(gui, self.title, (gui.px(780), height), answers)
        note = Rect(body.left, body.bottom + gui.px(20), body.width - gui.px(200), gui.px(44))
        error = next((entry.error for entry in self.typed.entries() if entry.error), self._refusal)
        gui.paragraph(note, error, colour=theme.BAD)
        line, gap = gui.row + gui.px(_CAPTION), gui.px(12)
        basics = columns(cut_top(body, line, gap), (3, 1, 1, 1, 1), gui.gap)
        self._captioned(gui, basics, list(self.typed.basics.values()))
        self._build(gui, cut_top(body, line, gui.px(18)))
        self._token(gui, cut_top(body, gui.px(76), gui.px(16)))
        self._powers(gui, cut_top(body, gui.row, gap))
        self._traits(gui, cut_bottom(body, gui.row, gui.px(6)))
        self._attacks(gui, body)
        gui.bind("Tab", partial(self._step, 1), repeat=True)
        gui.bind("Shift+Tab", partial(self._step, -1), repeat=True)

    def _caption(self, gui: Gui, rect: Rect, words: str) -> Rect:
        """Returns what is left under it."""
        gui.text(cut_top(rect, gui.px(_CAPTION)), words, theme.SMALL, theme.MUTED)
        return rect

    def _captioned(self, gui: Gui, places: Sequence[Rect], entries: Sequence[Entry]) -> None:
        for place, entry in zip(places, entries, strict=True):
            caption = cut_top(place.copy(), gui.px(_CAPTION))
            gui.area(caption, partial(self._go_to, entry), label=entry.label)
            self._field(gui, self._caption(gui, place, entry.label), entry)

    def _field(self, gui: Gui, rect: Rect, entry: Entry) -> None:
        gui.field(rect, entry.field)
        if entry.error:
            gui.box(rect, None, theme.BAD)

    def _build(self, gui: Gui, rect: Rect) -> None:
        typed = self.typed
        size, kind, *numbers = columns(rect, (2.3, 3.6, *[1] * 7), gui.gap)
        choose_size, choose_kind = (partial(setattr, typed, key) for key in ("size", "is_monster"))
        gui.dropdown(self._caption(gui, size, "Size"), _SIZES, typed.size, choose_size)
        kinds = {False: "Character", True: "Monster"}
        gui.segmented(self._caption(gui, kind, "Kind"), kinds, typed.is_monster, choose_kind)
        self._captioned(gui, numbers, [typed.rank, *typed.abilities.values()])

    def _token(self, gui: Gui, rect: Rect) -> None:
        token = token_of(self.typed.likeness(), self._side, self._pictures)
        preview = cut_left(rect, rect.height, gui.px(12))
        draw_token(gui.surface, token, preview.center, preview.height - gui.px(6))
        choose, drop = rows(cut_right(rect, gui.px(150), gui.px(12)), 2, gui.gap)
        browse = partial(browse_pictures, self.app, self.file_dropped)
        gui.button(choose, "Own picture…", browse, icon="picture")
        if self.typed.picture:
            gui.button(drop, "Remove picture", partial(self._wear, self.typed.emblem))
        across = -(-len(EMBLEMS) // 2)
        places = [place for row in rows(rect, 2, gui.px(4)) for place in columns(row, across, 2)]
        draw_emblems(gui, places, 26, None if token.picture else token.emblem, self._wear)

    def _powers(self, gui: Gui, rect: Rect) -> None:
        place = cut_right(rect, gui.px(150), gui.gap)
        gui.button(place, "Choose powers…", self._pick_powers)
        gui.text(cut_left(rect, gui.px(70)), "Powers", bold=True)
        names = ", ".join(power.name for power in self.typed.powers)
        gui.text(rect, names or "None", colour=theme.MUTED)

    def _traits(self, gui: Gui, rect: Rect) -> None:
        entry, label = self.typed.traits, cut_left(rect, gui.px(70))
        gui.area(label, partial(self._go_to, entry), label=entry.label)
        gui.text(label, entry.label, bold=True)
        self._field(gui, rect, entry)

    def _pick_powers(self) -> None:
        choose = partial(setattr, self.typed, "powers")
        self.app.push(PowerPicker(self.typed.powers, choose, sheet_of(self._rules)))

    def _attacks(self, gui: Gui, rect: Rect) -> None:
        attacks, heading = self.typed.attacks, cut_top(rect, gui.row, gui.px(4))
        full = f"The most is {MOST_ATTACKS}." if len(attacks) >= MOST_ATTACKS else None
        place = cut_right(heading, gui.px(150))
        gui.button(place, "Add an attack", self._add_attack, icon="plus", disabled=full)
        gui.text(heading, "Attacks", bold=True)
        if not attacks:
            gui.paragraph(
                rect, _CALLED if self.typed.calls_attacks else "None.", colour=theme.MUTED
            )
            return
        captions = cut_top(rect, gui.px(_CAPTION))
        cut_right(captions, gui.row, gui.gap)
        places = columns(captions, _ATTACK_SHARES, gui.gap)
        for place, entry in zip(places, attacks[0].entries.values(), strict=True):
            self._caption(gui, place, entry.label)
        heights = [gui.row + gui.px(6)] * len(attacks)
        gui.scroll_list(rect, self._scroll, heights, partial(self._attack, gui))

    def _attack(self, gui: Gui, index: int, rect: Rect) -> None:
        row, rect = self.typed.attacks[index], centred(rect, rect.width, gui.row)
        remove, place = partial(self.typed.attacks.remove, row), cut_right(rect, gui.row, gui.gap)
        gui.button(place, "Remove the attack", remove, icon="trash", style="quiet")
        places = columns(rect, _ATTACK_SHARES, gui.gap)
        for place, entry in zip(places, row.entries.values(), strict=True):
            self._field(gui, place, entry)

    def _add_attack(self) -> None:
        self.typed.attacks.append(AttackRow())
        self._go_to(self.typed.attacks[-1].entries["name"])

    def _step(self, way: int) -> None:
        entries = self.typed.entries()
        now = next((i for i, entry in enumerate(entries) if entry.field is self.focus), -1)
        self._go_to(entries[(now + way) % len(entries)])

    def _go_to(self, entry: Entry) -> None:
        self.focus = entry.field
        entry.field.select_all()
        for index, row in enumerate(self.typed.attacks):
            if entry in row.entries.values():
                self._scroll.reveal(index)

    def _wear(self, emblem: str) -> None:
        self.typed.emblem, self.typed.picture = emblem, ""

    def file_dropped(self, path: Path) -> None:
        self.typed.picture = take_picture(path, self._pictures)

    def _submit(self) -> None:
        stats = self.typed.read()
        if stats is None:
            self._go_to(next(entry for entry in self.typed.entries() if entry.error))
            return
        # A doubt is raised once, and Done again keeps the number.
        if doubt := next((each for each in stat_doubts(stats) if each not in self._queried), None):
            self._queried.add(doubt)
            self._refusal = f"{sentence(doubt)}. Done again keeps it."
            return
        own = {key: content for key, content in self._pictures.items() if key == stats.picture}
        self._refusal = self._on_done(stats, own) or ""
        if not self._refusal:
            self.close()
