"""The endless campaign's part of the camp: the roads on offer, and the summary of a run."""

import time
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from pygame import Rect

from game.battle.model.objectives import GOALS
from game.draw.figures.tokens import Token, draw_token
from game.draw.overlays.objectives import GroundMark, ground_marks, home_mark
from game.draw.primitives import theme
from game.files.campaigns.campaign_files import SavedCampaign
from game.files.errors import FileError
from game.files.maps.game_map import GameMap
from game.files.record_file import add_to_record, read_record
from game.files.saves import unpacked
from game.ui.features.objective import ICONS
from game.ui.forms.map_picture import MapPicture
from game.ui.kit.gui import Gui
from game.ui.kit.layout import centred, columns, cut_bottom, cut_left, cut_right, cut_top, padded
from game.ui.kit.scroll import Scroll
from game.ui.presenters.objectives import task
from game.ui.presenters.record import in_ten, run_text
from game.ui.screens.campaign.widgets import draw_statistic, listing
from game.ui.shell.app import App
from game.util.words import counted
from game.warbands.campaigns.campaign import MOST_DEFEATS, Campaign
from game.warbands.campaigns.endless import chance_on
from game.warbands.record import PlayerRecord, Run

CARD_HEIGHT = 284
_DANGERS = (
    (0.8, "Easy", theme.GOOD),
    (0.6, "Fair", theme.GOOD),
    (0.35, "Risky", theme.WARNING),
    (0.0, "Deadly", theme.BAD),
)
"""With the least chance of winning that each stands for."""


class Roads:
    """The roads of a campaign as its file holds them. Raises FileError."""

    def __init__(self, path: Path, saved: SavedCampaign) -> None:
        self.scenes = saved.scenes
        self._battles = [unpacked(path, scene) for scene in saved.scenes]
        self._states = [each.battle.state for each in self._battles]
        self._pictures = [
            MapPicture(GameMap(each.name, each.battle.state.terrain, each.art))
            for each in self._battles
        ]

    def draw(
        self,
        gui: Gui,
        rect: Rect,
        saved: SavedCampaign,
        level: str,
        choose: Callable[[int], object] | None = None,
    ) -> None:
        endless, gap = saved.campaign.endless, gui.px(12)
        assert endless
        width = (rect.width - 2 * gap) // 3
        row = centred(rect, len(endless.roads) * (width + gap) - gap, rect.height)
        for index, chapter in enumerate(saved.campaign.adventure.chapters):
            card, hovered = cut_left(row, width, gap), False
            if choose:
                hovered = gui.area(card, partial(choose, index), label=chapter.name)
                gui.bind(str(index + 1), partial(choose, index), f"Take road {index + 1}")
            chosen = index == endless.chosen
            fill = theme.RAISED if hovered or chosen else theme.PANEL
            gui.box(card, fill, theme.ACCENT if chosen else theme.BORDER, radius=theme.RADIUS + 2)
            self._draw_card(gui, padded(card, gui.px(6)), saved, index, level)

    def _draw_card(
        self, gui: Gui, rect: Rect, saved: SavedCampaign, index: int, level: str
    ) -> None:
        campaign, state = saved.campaign, self._states[index]
        assert campaign.endless and state.objective
        chapter, road = campaign.adventure.chapters[index], campaign.endless.roads[index]
        words = padded(cut_bottom(rect, gui.px(124), gui.px(6)), gui.px(6), 0)
        marks = [home_mark(state, state.sides[0].name, 0.4), *ground_marks(state)]
        bare = (replace(mark, label="") for mark in marks if isinstance(mark, GroundMark))
        self._pictures[index].draw(gui, rect, state, bare)
        ink = theme.ACCENT if index == campaign.endless.chosen else theme.TEXT
        gui.text(cut_top(words, gui.px(26), gui.px(2)), chapter.name, theme.LARGE, ink, bold=True)
        chance = chance_on(road, campaign, saved.armoury, level)
        danger, colour = next((name, ink) for least, name, ink in _DANGERS if chance >= least)
        prize = saved.armoury.gear[chapter.items[0]].name if chapter.items else ""
        pay = [f"{chapter.gold:,} gp"] * bool(chapter.gold or not prize) + ["an item"] * bool(prize)
        pay += [f"{chapter.experience:,} xp"] * bool(chapter.experience)
        for icon, line, ink in (
            (ICONS[state.objective.kind], GOALS[state.objective.kind].title, theme.TEXT),
            ("threat", f"{road.enemy} ×{len(state.figures)}", theme.TEXT),
            ("skull", f"{danger}: win {in_ten(chance)}", colour),
            ("sparkle", " · ".join(pay), theme.TEXT),
        ):
            row = cut_top(words, gui.px(23))
            tint = theme.MUTED if ink == theme.TEXT else ink
            gui.icon(icon, cut_left(row, gui.px(16), gui.gap).center, 15, tint)
            gui.text(row, line, theme.SMALL, ink)

    def task(self, index: int) -> tuple[str, str]:
        """Its icon and its words."""
        objective = self._states[index].objective
        assert objective
        return ICONS[objective.kind], task(objective)

    def draw_enemy(self, gui: Gui, row: Rect, index: int) -> None:
        """Its tokens, cut from the right."""
        figures = list(self._states[index].figures.values())
        counts = Counter(figure.stats.name for figure in figures)
        for name, stats in reversed({f.stats.name: f.stats for f in figures}.items()):
            times = f"×{counts[name]}" * (counts[name] > 1)
            place = cut_right(row, gui.px(32) + gui.text_width(times, theme.SMALL), gui.px(6))
            gui.area(place.copy(), tooltip=f"{name}\n{stats.hp} hp · AC {stats.ac}")
            picture = self._battles[index].pictures.get(stats.picture)
            token = Token(1, stats.emblem or name, picture=picture, crop=stats.crop)
            draw_token(gui.surface, token, cut_left(place, gui.px(32)).center, gui.px(28))
            gui.text(place, times, theme.SMALL, theme.MUTED)


def reward_text(saved: SavedCampaign) -> str:
    chapter, endless = saved.campaign.chapter, saved.campaign.endless
    assert chapter and endless
    gains = [f"{chapter.gold:,} gp"] * bool(chapter.gold)
    gains += [f"the {saved.armoury.gear[key].name}" for key in chapter.items]
    gains += [f"{chapter.experience:,} experience each"] * bool(chapter.experience)
    return f"Win {listing(gains)} and {endless.road.points} points."


def draw_standing(gui: Gui, bar: Rect, campaign: Campaign) -> None:
    """The score, and a heart for each defeat that the run can still take, cut from the right."""
    assert campaign.endless
    left, size = campaign.defeats_left, gui.px(22)
    hearts = cut_right(bar, MOST_DEFEATS * size, gui.px(16))
    tip = f"The run ends after {counted(left, 'more defeat')}." if left else "The run is over."
    gui.area(hearts.copy(), tooltip=tip)
    for index in range(MOST_DEFEATS):
        ink = theme.BAD if index < left else theme.BORDER
        gui.icon("heart", cut_left(hearts, size).center, 18, ink)
    score = f"{campaign.endless.score:,} points"
    gui.text(cut_right(bar, gui.text_width(score, bold=True), gui.gap), score, bold=True)


def note_the_run(app: App, campaign: Campaign) -> PlayerRecord:
    """Enters it in the player's record if that is behind, and returns the record."""
    endless, record = campaign.endless, read_record().record
    assert endless
    known = record.runs.get(endless.seed)
    if endless.score <= (known.score if known else 0):
        return record
    try:
        now = int(time.time())
        add_to_record(Run(endless.seed, now, campaign.name, endless.score, endless.victories))
    except FileError as error:
        app.toast(f"This run is not in your record: {error}", "warning")
    return read_record().record


def draw_summary(
    gui: Gui, rect: Rect, campaign: Campaign, record: PlayerRecord, scroll: Scroll
) -> None:
    """Of a run that is over."""
    endless, best = campaign.endless, record.best_run
    assert endless
    reports = campaign.reports[len(campaign.reports) - len(campaign.results) :]
    title = "The road ends here" if campaign.members else "No one came back"
    gui.text(cut_top(rect, gui.px(50)), title, theme.HUGE, theme.ACCENT, bold=True)
    ending = campaign.adventure.ending
    height = gui.paragraph_height(ending, rect.width, theme.LARGE)
    gui.paragraph(cut_top(rect, height, gui.px(16)), ending, theme.LARGE, theme.MUTED)
    is_best = best is not None and best.score <= endless.score
    figures = {
        "Score": f"{endless.score:,}",
        "Battles won": f"{sum(campaign.results)} of {len(reports)}",
        "Rounds fought": str(sum(report.rounds for report in reports)),
        "Fallen": str(sum(fate.hp is None for report in reports for fate in report.fates)),
    }
    places = columns(cut_top(rect, gui.px(58), gui.px(10)), len(figures), gui.gap)
    for place, (label, number) in zip(places, figures.items(), strict=True):
        draw_statistic(gui, place, label, number, theme.ACCENT if label == "Score" else theme.TEXT)
    if best:
        row, ink = cut_top(rect, gui.px(24), gui.px(10)), theme.GOOD if is_best else theme.MUTED
        words = "Your best run yet." if is_best else f"Your best is {best.score:,}."
        gui.icon("crown", cut_left(row, gui.px(18), gui.gap).center, 16, ink)
        gui.text(row, f"{words} {run_text(best, record.was_helped(best))}", colour=ink)

    def draw_row(index: int, row: Rect) -> None:
        report, row = reports[index], row.copy()
        icon, ink = ("check", theme.GOOD) if report.won else ("close", theme.BAD)
        gui.icon(icon, cut_left(row, gui.px(18), gui.gap).center, 16, ink)
        gui.text(cut_left(row, gui.px(190), gui.gap), f"{index + 1}. {report.battle}")
        gui.text(cut_left(row, gui.px(90)), counted(report.rounds, "round"), colour=theme.MUTED)
        if dead := [fate.name for fate in report.fates if fate.hp is None]:
            gui.text(row, f"Lost {listing(dead)}", colour=theme.MUTED)

    gui.scroll_list(rect, scroll, [gui.px(28)] * len(reports), draw_row)
