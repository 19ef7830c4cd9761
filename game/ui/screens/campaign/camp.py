"""The camp between battles: the story, the road, the band and its baggage."""

from fractions import Fraction
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from pygame import Rect

from game.battle.model.commands import Refused
from game.draw.primitives import theme
from game.files.campaigns.store import CampaignStore
from game.ui.forms.seats import LEVEL_NAMES, LEVEL_WAYS
from game.ui.kit.dialogs import Answer, Dialog
from game.ui.kit.gui import Gui
from game.ui.kit.layout import centred, columns, cut_bottom, cut_right, cut_top, padded
from game.ui.kit.menu_item import Action, MenuItem
from game.ui.kit.pages import cut_bar, draw_back, draw_go, draw_title, page_of
from game.ui.kit.scroll import Scroll
from game.ui.screens.campaign.battle import enemy_level, open_battle
from game.ui.screens.campaign.debrief import Debrief
from game.ui.screens.campaign.new_campaign import AdventureChooser
from game.ui.screens.campaign.roads import (
    CARD_HEIGHT,
    Roads,
    draw_standing,
    draw_summary,
    note_the_run,
    reward_text,
)
from game.ui.screens.campaign.roster import Baggage, HiringDialog, Roster, band_context
from game.ui.screens.campaign.widgets import (
    draw_band_value,
    draw_chapters,
    draw_note,
    draw_statistic,
    draw_story,
    listing,
    note_height,
    rest_text,
)
from game.ui.screens.skirmish.screen import open_skirmish
from game.ui.shell.app import AppScreen
from game.warbands.campaigns.campaign import Chapter, band_of
from game.warbands.measures import text_in
from game.warbands.record import PlayerRecord

_AWAY = "The band is in a battle, which must be finished first."


class CampScreen(AppScreen):
    def __init__(self, store: CampaignStore) -> None:
        self.store = store
        self._roster, self._baggage = Roster(store), Baggage(store)
        self._story, self._record = Scroll(), PlayerRecord()
        self._roads = Roads(store.path, store.saved) if store.campaign.endless else None

    def opened(self) -> None:
        self._catch_up()

    def _catch_up(self) -> None:
        """With an endless campaign that has begun, or has come to another fork."""
        store, self._story = self.store, Scroll()
        if not store.campaign.endless:
            self._roads = None
            return
        if not self._roads or self._roads.scenes is not store.saved.scenes:
            self._roads = Roads(store.path, store.saved)
        self._record = note_the_run(self.app, store.campaign)

    @property
    def _away(self) -> str | None:
        return _AWAY if self.store.is_fighting else None

    def draw(self, gui: Gui) -> None:
        page, campaign = page_of(gui), self.store.campaign
        side = cut_right(page, gui.px(500), gui.px(16))
        self._draw_bar(gui, cut_bar(gui, page))
        if self._roads is None:
            chapters = cut_top(page, page.width // 4 - gui.px(10), gui.px(12))
            thumbnails = self.store.saved.thumbnails
            draw_chapters(gui, chapters, campaign.adventure, thumbnails, campaign.results)
        elif campaign.chapter:
            cards, level = cut_top(page, gui.px(CARD_HEIGHT), gui.px(12)), enemy_level(self.app)
            self._roads.draw(gui, cards, self.store.saved, level, self._take_road)
        gui.panel(page)
        inside = padded(page, gui.px(20), gui.px(16))
        if campaign.chapter:
            self._draw_chapter(gui, inside, campaign.chapter)
        else:
            self._draw_ending(gui, inside)
        gui.panel(side)
        self._draw_band(gui, padded(side, gui.px(14)))

    def _draw_bar(self, gui: Gui, rect: Rect) -> None:
        campaign = self.store.campaign
        draw_back(gui, rect, self.close, tooltip="Everything is saved as you go.")
        place = cut_right(rect, rect.height, gui.gap)
        gui.button(place, "More", gui.menu(place, self._more()), icon="more")
        note = ""
        if campaign.endless:
            draw_standing(gui, rect, campaign)
            note = f"Battle {len(campaign.results) + 1}: choose a road" * bool(campaign.chapter)
        draw_title(gui, rect, campaign.adventure.name, note)

    def _take_road(self, index: int) -> None:
        campaign = self.store.campaign
        if self._away:
            self.app.toast(self._away, "warning")
        elif campaign.endless and index != campaign.endless.chosen:
            self.store.change(replace(campaign, endless=replace(campaign.endless, chosen=index)))

    def _more(self) -> list[MenuItem | None]:
        store, campaign = self.store, self.store.campaign
        switch = partial(store.change, replace(campaign, gm=not campaign.gm))
        past = [
            MenuItem(
                report.battle, partial(self._debrief, index), "check" if report.won else "close"
            )
            for index, report in enumerate(campaign.reports)
        ]
        return [
            MenuItem("A GM plays the enemy", switch, checked=campaign.gm, disabled=self._away),
            MenuItem("Take the band to a skirmish…", self._skirmish, "sword", disabled=self._empty),
            MenuItem("Another adventure…", self._choose_adventure, "map", disabled=self._away),
            *([None, *past[-8:]] if past else []),
        ]

    @property
    def _empty(self) -> str | None:
        return None if self.store.campaign.members else "No one is left: hire someone first."

    def _draw_chapter(self, gui: Gui, rect: Rect, chapter: Chapter) -> None:
        foot = cut_bottom(rect, gui.px(48), gui.px(10))
        label = "Return to the battle" if self._away else "March"
        gui.button(
            cut_right(foot, gui.px(220), gui.px(16)), label, self.march, icon="sword",
            style="primary", key="Enter", disabled=self._empty,
        )  # fmt: skip
        if not self._away:
            self._draw_enemy(gui, cut_right(foot, gui.px(160), gui.gap))
        gui.text(foot, self._readiness(), colour=theme.WARNING)
        notes = self._outcome_notes(chapter)
        height = sum(note_height(gui, rect.width, words) for _, words, _ in notes)
        place = cut_bottom(rect, height, gui.px(12))
        gui.box(Rect(place.left, place.top - gui.px(10), place.width, 1), theme.BORDER, radius=0)
        for note in notes:
            draw_note(gui, place, *note)
        title = cut_top(rect, gui.px(32), gui.px(6))
        if self._roads:
            self._roads.draw_enemy(gui, title, self.store.campaign.place)
        gui.text(title, chapter.name, theme.TITLE, theme.ACCENT, bold=True)
        draw_story(gui, rect, self._story, chapter.story)

    def _draw_enemy(self, gui: Gui, rect: Rect) -> None:
        names: dict[str | None, str] = {None: "Enemy: Person"}
        names.update((level, f"Enemy: {name}") for level, name in LEVEL_NAMES.items())
        level = None if self.store.campaign.gm else enemy_level(self.app)
        tip = LEVEL_WAYS[level] if level else "A friend plays the enemy, as the GM."
        gui.dropdown(centred(rect, rect.width, gui.row), names, level, self._set_enemy, tooltip=tip)

    def _set_enemy(self, level: str | None) -> None:
        self.store.change(replace(self.store.campaign, gm=level is None))
        if level:
            self.app.change_settings(campaign_level=level)

    def _readiness(self) -> str:
        if self._away:
            return "The battle is under way."
        if credit := self.store.campaign.credit:
            return f"Friends have raised {credit:,} gp for recruits."
        return ""

    def _outcome_notes(self, chapter: Chapter) -> list[tuple[str, str, theme.Colour]]:
        campaign = self.store.campaign
        if self._roads and campaign.endless:
            road, is_last = campaign.endless.road, campaign.defeats_left == 1
            loses = "A defeat costs a heart, half the gold and the dying."
            return [
                ("threat", f"{road.enemy}. {road.about}", theme.MUTED),
                (*self._roads.task(campaign.place), theme.ACCENT),
                ("sparkle", reward_text(self.store.saved), theme.GOOD),
                ("skull", "One more defeat ends the run." if is_last else loses, theme.BAD),
            ]
        found, rest = len(chapter.items), rest_text(chapter.rest)
        gains = [f"{chapter.gold:,} gp"] if chapter.gold else []
        gains += [f"{chapter.experience:,} experience each"] if chapter.experience else []
        gains += [f"{found} item{'s' * (found > 1)}"] * bool(found)
        if chapter.is_dungeon:
            gains.append("all that the band finds and earns inside")
        elif None in (chapter.gold, chapter.experience):
            gains.append("what the foes are worth")
        after = "may try again" if chapter.on_defeat == "try again" else "goes on with no loot"
        loses = f"If it loses, the band leaves its dying and half its gold, and {after}."
        return [
            *[("crown", f"Win {listing(gains)}.", theme.GOOD)] * bool(gains),
            ("skull", loses, theme.BAD),
            ("sleep", f"Afterwards, {rest[0].lower()}{rest[1:]}", theme.MUTED),
        ]

    def _draw_ending(self, gui: Gui, rect: Rect) -> None:
        foot, campaign = cut_bottom(rect, gui.px(48), gui.px(10)), self.store.campaign
        if campaign.endless:
            draw_go(gui, foot, "Done", "check", self.close)
            draw_summary(gui, rect, campaign, self._record, self._story)
            return
        gui.button(
            cut_right(foot, gui.px(220), gui.gap), "Another adventure…", self._choose_adventure,
            icon="map", style="primary", key="Enter",
        )  # fmt: skip
        place = cut_right(foot, gui.px(180))
        gui.button(place, "A skirmish…", self._skirmish, icon="sword", disabled=self._empty)
        gui.text(
            cut_top(rect, gui.px(32), gui.px(6)), "The end", theme.TITLE, theme.ACCENT, bold=True
        )
        story = campaign.adventure.ending or f"{campaign.adventure.name} is over."
        draw_story(gui, rect, self._story, story)

    def _draw_band(self, gui: Gui, rect: Rect) -> None:
        campaign = self.store.campaign
        title = cut_top(rect, gui.row, gui.px(10))
        place = cut_right(title, gui.button_width("Hire…", "plus"), gui.gap)
        gui.button(place, "Hire…", self._hire, icon="plus", key="H", disabled=self._away)
        gui.text(title, campaign.name, theme.TITLE, bold=True)
        worth, purse = columns(cut_top(rect, gui.px(56), gui.px(10)), 2, gui.gap)
        value, first = campaign.value(self.store.armoury), Fraction(campaign.first_value)
        draw_band_value(gui, worth, campaign.measure, value, first)
        was = f"{campaign.measure} was {campaign.valuer.text(first)}"
        gui.area(worth, tooltip=f"Its {was} when this adventure began.")
        if credit := f"+{campaign.credit:,} to hire" * bool(campaign.credit):
            gui.area(purse, tooltip="What is not spent on recruits before the battle is lost.")
        gold = f"{campaign.gold:,} gp"
        draw_statistic(gui, purse, "Gold", gold, theme.TEXT, (credit, theme.WARNING))
        self._baggage.draw(gui, rect, self._away)
        self._roster.draw(gui, rect, self._away)

    def _hire(self) -> None:
        self.app.push(HiringDialog(self.store))

    def march(self) -> None:
        try:
            open_battle(self.app, self.store, self._come_home)
        except Refused as refused:
            self.app.toast(refused.refusal.reason, "warning")

    def _come_home(self) -> None:
        self._catch_up()
        self._debrief(-1)

    def _debrief(self, index: int) -> None:
        self.app.push(Debrief(self.store.campaign.reports[index], band_context(self.store)))

    def _choose_adventure(self) -> None:
        self.app.push(_NextAdventure(self.store, self._catch_up))

    def _skirmish(self) -> None:
        open_skirmish(self.app, band_of(self.store.campaign, self.store.saved.pictures))


class _NextAdventure(Dialog, AppScreen):
    def __init__(self, store: CampaignStore, on_begun: Action) -> None:
        self._store, self._chooser, self._on_begun = store, AdventureChooser(), on_begun

    def draw(self, gui: Gui) -> None:
        campaign = self._store.campaign
        answers = [Answer("Cancel"), Answer("Set out", self._set_off, "primary")]
        body = self.frame(gui, "Another adventure", (gui.px(760), gui.px(440)), answers)
        self._chooser.draw_row(gui, cut_top(body, gui.row, gui.px(14)))
        measure = self._chooser.choice.opened.adventure.measure
        value = text_in(measure, campaign.value(self._store.armoury, measure))
        note = f"The band's {measure} is {value}."
        if campaign.chapter:
            note += f" It will give up {campaign.adventure.name} unfinished."
        ink = theme.WARNING if campaign.chapter else theme.MUTED
        gui.text(cut_bottom(body, gui.px(20), gui.gap), note, colour=ink)
        self._chooser.draw_preview(gui, body)

    def file_dropped(self, path: Path) -> None:
        self._chooser.choose(path)

    def _set_off(self) -> None:
        try:
            self._chooser.set_off(self.app, self._store)
        except Refused as refused:
            self.app.toast(refused.refusal.reason, "warning")
        else:
            self.close()
            self._on_begun()
