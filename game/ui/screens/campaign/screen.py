"""The list of campaigns: continue one, or begin another."""

from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path

from pygame import Rect

from game.draw.primitives import theme
from game.files.campaigns.adventures import bundled_adventures, is_adventure
from game.files.campaigns.campaign_files import (
    SavedCampaign,
    is_campaign,
    read_campaign,
    user_campaigns,
)
from game.files.campaigns.store import CampaignStore
from game.files.disk import changed_at
from game.files.errors import FileError
from game.files.read_once import sharing_reads
from game.files.user_files import delete_user_file
from game.rules.rule_sets import RULE_NAMES
from game.ui.forms.bands.context import CHOSEN
from game.ui.kit.dialogs import Answer, Confirm
from game.ui.kit.gui import Gui
from game.ui.kit.layout import columns, cut_bottom, cut_left, cut_right, cut_top, padded, rows
from game.ui.kit.pages import cut_bar, draw_back, draw_title, page_of
from game.ui.kit.replacing import WAY_BACK
from game.ui.kit.scroll import Scroll
from game.ui.screens.campaign.camp import CampScreen
from game.ui.screens.campaign.new_campaign import NewCampaignPage
from game.ui.screens.campaign.widgets import (
    draw_chapters,
    draw_kinds_of_map,
    draw_statistic,
    draw_story,
    draw_thumbnail,
    thumbnail_like,
)
from game.ui.shell.app import App, AppScreen


def open_if_campaign(app: App, path: Path) -> bool:
    """Continues a campaign or offers an adventure, if the file is either. Raises FileError."""
    if is_campaign(path):
        _continue(app, CampaignStore(path))
    elif is_adventure(path):
        app.push(CampaignsScreen(path))
    else:
        return False
    return True


def _continue(app: App, store: CampaignStore) -> None:
    camps = (screen for screen in app.screens if isinstance(screen, CampScreen))
    if any(camp.store.path.resolve() == store.path.resolve() for camp in camps):
        app.toast("That campaign is open already.")
    else:
        app.push(CampScreen(store))


@dataclass(frozen=True)
class _Listing:
    path: Path
    saved: SavedCampaign | None
    problem: str = ""


def _listing(path: Path) -> _Listing:
    try:
        return _Listing(path, read_campaign(path))
    except FileError as error:
        return _Listing(path, None, str(error))


def _progress(saved: SavedCampaign) -> str:
    campaign = saved.campaign
    if campaign.chapter is None:
        return f"Ended with {campaign.endless.score:,} points" if campaign.endless else "Finished"
    place = f"battle {len(campaign.results) + 1}"
    place += "" if campaign.endless else f" of {len(campaign.adventure.chapters)}"
    return f"{'In' if saved.battle else 'Before'} {place}"


class CampaignsScreen(AppScreen):
    def __init__(self, adventure: Path | None = None) -> None:
        self._listings: list[_Listing] | None = None
        self._scroll, self._story = Scroll(), Scroll()
        self._chosen = None if adventure else next((each.path for each in self._listed()), None)
        """None for a new campaign."""
        self._new_page = None if self._chosen else NewCampaignPage(self._enter, adventure)

    def _listed(self) -> list[_Listing]:
        if self._listings is None:
            paths = sorted(user_campaigns(), key=changed_at, reverse=True)
            with sharing_reads():
                self._listings = list(map(_listing, paths))
        return self._listings

    def _begin_another(self, *, endless: bool = False) -> None:
        page = self._new_page = self._new_page or NewCampaignPage(self._enter, None)
        self._chosen = None
        if endless != (page.chooser.choice.path is None):
            page.chooser.choose(None if endless else bundled_adventures()[0])

    def _enter(self, store: CampaignStore) -> None:
        self._listings, self._chosen = None, store.path
        _continue(self.app, store)

    def _open(self, path: Path) -> None:
        self._enter(CampaignStore(path))

    def _ask_to_delete(self, path: Path, name: str) -> None:
        def delete() -> None:
            delete_user_file(path)
            self._listings = None
            self._begin_another()

        answers = [Answer("Delete", delete, "danger"), Answer("Keep it", style="primary")]
        self.app.push(
            Confirm("Delete this campaign?", f"{name} will be removed. {WAY_BACK}", answers)
        )

    def draw(self, gui: Gui) -> None:
        page, listed = page_of(gui), self._listed()
        bar = cut_bar(gui, page)
        draw_back(gui, bar, self.close)
        draw_title(gui, bar, "Campaigns")
        side = cut_left(page, gui.px(340), gui.px(16))
        gui.panel(side)
        gui.panel(page)
        side, page = padded(side, gui.px(12)), padded(page, gui.px(20))
        current = next((each for each in listed if each.path == self._chosen), None)
        row = cut_top(side, gui.px(40), gui.px(12))
        is_endless = not current and bool(self._new_page and not self._new_page.chooser.choice.path)
        gui.button(
            cut_right(row, gui.button_width("Endless", "map"), gui.gap), "Endless",
            partial(self._begin_another, endless=True), icon="map", selected=is_endless, key="E",
            tooltip="A new campaign on generated maps, which goes on until the band is beaten.",
        )  # fmt: skip
        gui.button(
            row, "New campaign", self._begin_another, icon="plus",
            selected=not (current or is_endless), key="Ctrl+N",
        )  # fmt: skip
        if not listed:
            hint = "Lead one band from battle to battle. Its wounds, loot and levels are kept here."
            gui.paragraph(padded(side, gui.px(20)), hint, colour=theme.MUTED, align="centre")
        heights = [gui.px(76)] * len(listed)
        gui.scroll_list(side, self._scroll, heights, lambda i, r: self._row(gui, r, listed[i]))
        if current:
            self._draw_details(gui, page, current)
        elif self._new_page:
            self._new_page.draw(gui, page, self.app)

    def _row(self, gui: Gui, rect: Rect, listing: _Listing) -> None:
        path, saved, rect = listing.path, listing.saved, padded(rect, 0, gui.px(2))
        name = saved.campaign.name if saved else path.stem
        choose = partial(setattr, self, "_chosen")
        go, chosen = partial(self._open, path), path == self._chosen
        if gui.area(rect, partial(choose, path), label=name, on_double_click=go) or chosen:
            gui.box(rect, CHOSEN if chosen else theme.RAISED, theme.ACCENT if chosen else None)
        inside = padded(rect, gui.px(7))
        picture = cut_left(inside, gui.px(84), gui.px(10))
        top, middle, bottom = rows(inside, (6, 5, 5))
        gui.text(top, name, bold=True)
        if saved is None:
            gui.icon("warning", picture.center, 24, theme.WARNING)
            gui.text(middle, "Cannot be read", theme.SMALL, theme.WARNING)
            return
        endless, reached = saved.campaign.endless, min(saved.campaign.place, len(saved.scenes) - 1)
        thumbnail = thumbnail_like(endless.road.kind) if endless else saved.thumbnails[reached]
        draw_thumbnail(gui, picture, thumbnail)
        gui.text(middle, saved.campaign.adventure.name, theme.SMALL, theme.MUTED)
        gui.text(bottom, _progress(saved), theme.SMALL, theme.MUTED)

    def _draw_details(self, gui: Gui, rect: Rect, listing: _Listing) -> None:
        path, saved, foot = listing.path, listing.saved, cut_bottom(rect, gui.px(48), gui.px(16))
        delete = partial(self._ask_to_delete, path, saved.campaign.name if saved else path.name)
        place = cut_left(foot, gui.button_width("Delete…", "trash"))
        gui.button(place, "Delete…", delete, icon="trash", style="quiet")
        if saved is None:
            gui.paragraph(rect, listing.problem, colour=theme.WARNING)
            return
        place, go = cut_right(foot, gui.px(180), gui.px(16)), partial(self._open, path)
        gui.button(place, "Continue", go, icon="play", style="primary", key="Enter")
        when = f"Last played {datetime.fromtimestamp(changed_at(path)):%d %b %Y, %H:%M}"
        gui.text(foot, when, colour=theme.MUTED, align="right")
        campaign, adventure = saved.campaign, saved.campaign.adventure
        chapters = cut_top(rect, rect.width // 4, gui.px(16))
        if campaign.endless:
            draw_kinds_of_map(gui, chapters)
        else:
            draw_chapters(gui, chapters, adventure, saved.thumbnails, campaign.results)
        won = sum(report.won for report in campaign.reports)
        figures = {
            "Band value": campaign.valuer.text(campaign.value(saved.armoury)),
            "Members": str(len(campaign.members)),
            "Gold": f"{campaign.gold:,}",
            "Battles won": f"{won} of {len(campaign.reports)}",
            "Rules": RULE_NAMES[campaign.rules],
        }
        figures |= {"Score": f"{campaign.endless.score:,}"} if campaign.endless else {}
        places = columns(cut_bottom(rect, gui.px(58), gui.gap), len(figures), gui.gap)
        for place, (label, number) in zip(places, figures.items(), strict=True):
            draw_statistic(gui, place, label, number, theme.TEXT)
        gui.text(cut_top(rect, gui.px(32), gui.px(6)), adventure.name, theme.TITLE, bold=True)
        draw_story(gui, rect, self._story, adventure.description)
