"""The form in which a figure's stat block is edited."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from pygame import Rect

from game.battle.model.house_rules import HouseRules
from game.battle.model.stats import Attack, Crop, StatBlock
from game.draw.figures.tokens import draw_token
from game.draw.primitives import theme
from game.files.scenarios.doubts import stat_doubts
from game.files.units.stat_blocks import MOST_ATTACKS
from game.files.units.tokens import EMBLEMS
from game.ui.forms.figures import card
from game.ui.forms.figures.attacks import BRIEF_SHARES, AttackEntries, AttackForm
from game.ui.forms.figures.crop import CropDialog
from game.ui.forms.figures.entries import StatEntries
from game.ui.forms.figures.power_page import PowerPage
from game.ui.forms.figures.reminders import reminder_rows
from game.ui.forms.figures.tokens import browse_pictures, draw_emblems, take_picture, token_of
from game.ui.forms.figures.trait_page import trait_page
from game.ui.kit.gui import Gui
from game.ui.kit.layout import columns, cut_left, cut_right, cut_top, rows
from game.ui.kit.menu_item import MenuItem
from game.ui.kit.paged_form import CAPTION, PagedForm, Pages, Row, cut_icon_button, heading, remark
from game.ui.presenters.sheets import sheet_of
from game.util.words import sentence
from game.warbands.making import MOST_SEMI_PRIMES

BASICS, SAVES, TRAITS, POWERS, NOTES = "Basics", "Saves and more", "Traits", "Powers", "Notes"
_CALLED = "None listed, so the player rolls from their own sheet and calls out the totals."
_KINDS_ACROSS = 5
_USUAL = HouseRules()


class FigureForm(PagedForm):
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
        house: HouseRules = _USUAL,
    ) -> None:
        super().__init__(f"Edit {stats.name}" if stats else "New figure", BASICS)
        self.typed = StatEntries(stats, rules, house)
        self._pictures, self._on_done, self._side = dict(pictures), on_done, side
        self._sheet, self._card = sheet_of(rules), card.CreatureCard(rules, house)
        self._powers = PowerPage(self, self.typed.powers, self._sheet)
        self._queried = set(stat_doubts(stats) if stats else ())
        self._stats = self.typed.read()
        self.focus = self.typed.plain["name"].field

    def draw(self, gui: Gui) -> None:
        self._stats = self.typed.read()
        body = self.form_frame(gui, 760 + 33 + card.WIDTH, 540)
        beside = cut_right(body, gui.px(card.WIDTH), gui.px(16))
        gui.box(cut_right(body, max(1, gui.px(1)), gui.px(16)), theme.BORDER, radius=0)
        self._card.draw(gui, beside, self._stats, self._pictures, self._side)
        self.draw_page(gui, body)

    def tab_label(self, page: str) -> str:
        typed = self.typed
        counts = {
            TRAITS: len(typed.traits),
            POWERS: len(typed.powers),
            NOTES: len(typed.reminders) + bool(typed.plain["notes"].value),
        }
        return f"{page} ({counts[page]})" if counts.get(page) else page

    def pages(self) -> Pages:
        typed = self.typed
        notes = self.line(typed.plain["notes"], height=110)
        return {
            BASICS: [*self._basics(), *self._attacks(), Row(110, self._token)],
            SAVES: [*self._saves(), *self._other_numbers(), *self._immunities()],
            TRAITS: trait_page(self, typed),
            POWERS: self._powers.rows(),
            NOTES: [notes, *reminder_rows(self, typed.reminders)],
        }

    def _plain(self, keys: str, *shares: float) -> Row:
        return self.line(*(self.typed.plain[key] for key in keys.split()), shares=shares)

    def _basics(self) -> list[Row]:
        typed = self.typed
        build = typed.plain["size"], typed.plain["type"], typed.kind, *typed.ranks
        return [
            self._plain("name hp ac speed initiative", 3, 1, 1, 1, 1),
            self.line(*build, shares=(1.3, 1.75, 2.1, 1, 1)),
            self.line(*typed.abilities.values()),
        ]

    def _saves(self) -> list[Row]:
        groups = self.typed.own_numbers, self.typed.grades, self.typed.needs
        return [self.line(*group.values()) for group in groups if group]

    def _other_numbers(self) -> list[Row]:
        return [
            self._plain("fly swim climb burrow touch_ac grapple"),
            self._plain("points wealth most_dex heavy_armour", 1, 1, 1, 3.15),
        ]

    def _immunities(self) -> list[Row]:
        ticks = list(self.typed.immune.values())
        implied = replace(self._stats, immune=()).immunities
        note = f"Its type also gives: {', '.join(implied)}" * bool(implied)
        lines = (ticks[n : n + _KINDS_ACROSS] for n in range(0, len(ticks), _KINDS_ACROSS))
        shares = [1] * _KINDS_ACROSS
        return [heading("Immune to", note), *(self.line(*each, shares=shares) for each in lines)]

    def _token(self, gui: Gui, rect: Rect) -> None:
        gui.text(cut_top(rect, gui.px(30), gui.px(2)).move(0, gui.px(2)), "Token", bold=True)
        token = token_of(self._stats, self._side, self._pictures)
        preview = cut_left(rect, rect.height, gui.px(12))
        draw_token(gui.surface, token, preview.center, preview.height - gui.px(6))
        choose, drop = rows(cut_right(rect, gui.px(150), gui.px(12)), 2, gui.gap)
        browse = partial(browse_pictures, self.app, self.file_dropped)
        gui.button(choose, "Own picture…", browse, icon="picture")
        if self.typed.picture:
            remove = partial(self._wear, self.typed.emblem)
            gui.button(
                cut_right(drop, drop.height, gui.gap), "Remove picture", remove, icon="trash"
            )
            keep = partial(setattr, self.typed, "crop")
            gui.button(drop, "Crop…", crop := lambda: self.app.push(CropDialog(token, keep)))
            gui.area(preview, crop, tooltip="Crop the picture")
        across = -(-len(EMBLEMS) // 2)
        places = [place for row in rows(rect, 2, gui.px(4)) for place in columns(row, across, 2)]
        draw_emblems(gui, places, 26, None if token.picture else token.emblem, self._wear)

    def _attacks(self) -> list[Row]:
        attacks = self.typed.attacks
        full = f"The most is {MOST_ATTACKS}." if len(attacks) >= MOST_ATTACKS else None
        add = MenuItem("Add an attack", self._add_attack, icon="plus", disabled=full)
        listed = [
            Row(40 + CAPTION * (not n), partial(self._attack, attack), attack.brief)
            for n, attack in enumerate(attacks)
        ]
        none = remark(_CALLED if self.typed.calls_attacks else "None.")
        return [heading("Attacks", "", add), *(listed or [none])]

    def _attack(self, attack: AttackEntries, gui: Gui, rect: Rect) -> None:
        attacks = self.typed.attacks
        above = cut_top(rect, gui.px(CAPTION * (attack is attacks[0])))
        rect.height = gui.row
        cut_icon_button(gui, rect, "Remove the attack", "trash", partial(attacks.remove, attack))
        more = cut_right(rect, gui.px(72), gui.gap)
        tip = "Damage types, criticals, routines and what a hit carries"
        gui.button(more, "More…", partial(self._edit_attack, attack), tooltip=tip)
        for place, entry in zip(columns(rect, BRIEF_SHARES, gui.gap), attack.brief, strict=True):
            if above.height:
                self.draw_caption(gui, above.move_to(left=place.left, width=place.width), entry)
            self.draw_entry(gui, place, entry)

    def _add_attack(self) -> None:
        self.typed.attacks.append(AttackEntries())
        self.go_to(self.typed.attacks[-1].brief[0])

    def _edit_attack(self, old: AttackEntries) -> None:
        def take(attack: Attack) -> None:
            self.typed.attacks[self.typed.attacks.index(old)] = AttackEntries(attack)

        if self.accepts(old.brief):
            self.app.push(AttackForm(old.read(), self._sheet, take))

    def _wear(self, emblem: str) -> None:
        self.typed.emblem, self.typed.picture, self.typed.crop = emblem, "", Crop()

    def file_dropped(self, path: Path) -> None:
        self.typed.picture, self.typed.crop = take_picture(path, self._pictures), Crop()

    def finish(self) -> str | None:
        stats = self.typed.read()
        if len(stats.semi_primes) > MOST_SEMI_PRIMES:
            self.page = SAVES
            return f"At most {MOST_SEMI_PRIMES} attributes can be Semi-Prime."
        # A doubt is raised once, and Done again keeps the number.
        if doubt := next((each for each in stat_doubts(stats) if each not in self._queried), None):
            self._queried.add(doubt)
            return f"{sentence(doubt)}. Done again keeps it."
        own = {key: content for key, content in self._pictures.items() if key == stats.picture}
        return self._on_done(stats, own)
