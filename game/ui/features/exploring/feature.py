"""The computer GM at work on the battle screen, and the lone player's clicks between fights."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace
from pygame import Rect

from game.battle.model import events as ev
from game.battle.model.commands import Refusal
from game.battle.model.figure import Figure, FigureId
from game.battle.model.plans import MovePlan
from game.battle.model.state import State
from game.draw.figures.tokens import centre_of
from game.draw.overlays.previews import Mark
from game.draw.overlays.tactics import Caption, RunMark
from game.draw.primitives import theme
from game.grid.cells import Point
from game.rules.key.computer_gm import Explore, LeaveDungeon, Proceed, duty, is_dungeon
from game.rules.key.marching import FORCING_MINUTES, LOCKED, March, marching_order
from game.rules.key.searching import Disarm
from game.ui.battle.context import BattleContext
from game.ui.battle.feature import BattleFeature
from game.ui.battle.field import DoorMark
from game.ui.battle.picking import figure_at
from game.ui.features.exploring.bar import draw_exploring_bar
from game.ui.features.exploring.news import News, news_of
from game.ui.features.exploring.walking import Walk, walk_to
from game.ui.kit.dialogs import Answer, Confirm
from game.ui.kit.gui import Gui
from game.ui.kit.layout import centred, cut_bottom
from game.ui.kit.map_view import Click
from game.ui.kit.menu_item import MenuItem
from game.util.words import definite

_CELLS_AHEAD = 7


class ExploringFeature(BattleFeature):
    def __init__(self, context: BattleContext) -> None:
        super().__init__(context)
        self._alone: FigureId | None = None
        self._news: list[News] = []
        """To be told as the playback comes to each."""
        self._told = context.match.battle.records[: context.match.battle.cursor][-1:]
        self._looked_at: State | None = None
        self._walk: tuple[object, Walk] | None = None
        self._followed: object = None
        self._run_the_game()
        self.map_changed()

    # The computer's part

    def _run_the_game(self) -> None:
        context, match = self.context, self.context.match
        if match.state is self._looked_at or match.battle.pending:
            return
        begins = self._is_for_the_computer()
        was_unsaved = match.unsaved
        if begins:
            match.give(Explore())
        self._gather_news()
        while match.is_solo and not match.battle.pending and duty(match.state):
            match.give(Proceed())
            self._gather_news()
        if begins:
            # Or the first frame would be of the map before the fog fell.
            context.playback.clear()
            match.unsaved = was_unsaved
        self._looked_at = None if match.gm else match.state

    def _is_for_the_computer(self) -> bool:
        match, state = self.context.match, self.context.match.state
        is_alone = match.people() == [state.party] and not (match.had_gm or match.saved.terms)
        return is_alone and not match.battle.rules.check(state, Explore()) and is_dungeon(state)

    def _gather_news(self) -> None:
        match, battle = self.context.match, self.context.match.battle
        latest = battle.records[: battle.cursor][-1:]
        is_fresh = latest and match.happenings and not (self._told and self._told[0] is latest[0])
        if is_fresh and match.is_solo:
            self._news += news_of(battle.states[battle.cursor - 1], latest[0])
        self._told = latest

    def update(self, seconds: float) -> None:
        context, match = self.context, self.context.match
        self._run_the_game()
        while self._news and all(self._news[0].event is not e for _, e in match.happenings):
            news = self._news.pop(0)
            context.app.toast(news.words, news.tone)
        if match.is_solo and not context.shown.round and (file := self._file(context.shown)):
            if self._followed not in (None, file[0].at):
                context.map_view.reveal(centre_of(context.shown, file[0]), _CELLS_AHEAD)
            self._followed = file[0].at

    def wake_in(self) -> float | None:
        match = self.context.match
        is_due = match.is_solo and not match.battle.pending and match.state is not self._looked_at
        return 0 if is_due or self._news else None

    def map_changed(self) -> None:
        match, self._alone, self._followed = self.context.match, None, None
        if match.is_solo and (file := self._file(match.state)):
            self.context.map_view.close_in_on(centre_of(match.state, file[0]))

    # The player's

    @property
    def _is_exploring(self) -> bool:
        match, state = self.context.match, self.context.match.state
        return match.is_solo and not (state.round or state.outcome or match.battle.pending)

    def _chosen(self, state: State) -> Figure | None:
        return next((f for f in marching_order(state) if f.id == self._alone and f.can_act), None)

    def _file(self, state: State) -> list[Figure]:
        chosen = self._chosen(state)
        return [chosen] if chosen else marching_order(state)

    def _choose(self, key: FigureId) -> None:
        self._alone, self._followed = None if self._alone == key else key, None

    def _walk_to(self, point: Point) -> Walk:
        state = self.context.match.state
        # Thirds of a cell tell a door from the floor beside it.
        about = state, self._alone, round(3 * point[0]), round(3 * point[1])
        if self._walk is None or self._walk[0] != about:
            self._walk = about, walk_to(state, self._file(state), point)
        return self._walk[1]

    def _one_of_the_party(self, point: Point) -> Figure | None:
        state = self.context.match.state
        figure = figure_at(self.context.match.shown(state), point)
        return figure if figure and figure.side == state.party and figure.can_act else None

    def clicked(self, click: Click) -> None:
        context = self.context
        self._run_the_game()
        if not self._is_exploring:
            return
        if figure := self._one_of_the_party(click.point):
            self._choose(figure.id)
        else:
            state = context.match.state
            context.give(walk_to(state, self._file(state), click.point).command)

    def marks(self) -> Sequence[Mark]:
        context, point = self.context, self.context.point
        if not self._is_exploring or context.playback.state or context.tool:
            return ()
        chosen = self._chosen(context.match.state)
        marks: list[Mark] = [Caption(chosen, "Alone", theme.ACCENT)] if chosen else []
        if point is None or self._one_of_the_party(point):
            return marks
        command, plan, words = self._walk_to(point)
        if isinstance(plan, Refusal):
            return marks
        marks.append(RunMark(plan.leader, MovePlan(plan.steps, 0, (), True)))
        if command.door is not None:
            marks.append(DoorMark(command.door, theme.WHITE))
        there = replace(plan.leader, at=(plan.leader.at, *plan.steps)[-1])
        return [*marks, *[Caption(there, words, theme.TEXT)] * bool(words)]

    def draw_idle_bar(self, gui: Gui, rect: Rect) -> bool:
        context, shown = self.context, self.context.shown
        if not context.match.is_solo or shown.round or shown.outcome:
            return False
        draw_exploring_bar(context, gui, rect, self._chosen(shown), self._choose)
        return True

    def _offer(self) -> MenuItem | None:
        """To force the door that has just been found locked, or to disarm a trap that is near."""
        context, battle = self.context, self.context.match.battle
        state, last = battle.state, battle.records[battle.cursor - 1]
        if isinstance(last.command, March) and any(map(_is_locked, last.events)):
            label = f"Force the door ({FORCING_MINUTES} minutes, and noisy)"
            return MenuItem(label, partial(context.give, replace(last.command, force=True)), "lock")
        party = sorted(self._file(state), key=lambda figure: -figure.score("dex"))
        for trap in context.shown.terrain.markers.traps:
            for figure in party:
                if not battle.rules.check(state, attempt := Disarm(figure.id, trap.cell)):
                    label = f"{figure.name} tries to disarm {definite(trap.name)}"
                    return MenuItem(label, partial(context.give, attempt), "dice")
        return None

    def draw_over_map(self, gui: Gui, area: Rect) -> None:
        context = self.context
        is_idle = self._is_exploring and not (context.playback.state or context.tool)
        if is_idle and (item := self._offer()):
            row = cut_bottom(area, gui.px(44), gui.gap)
            place = centred(
                row, min(row.width, gui.button_width(item.label, item.icon)), row.height
            )
            gui.button(place, item.label, item.action, icon=item.icon, key="D")

    def menu_items(self) -> list[MenuItem]:
        state = self.context.match.state
        if not self._is_exploring or (state.computer_gm and state.computer_gm.won):
            return []
        answers = [
            Answer("Give up", partial(self.context.give, LeaveDungeon()), "danger"),
            Answer("Explore on", style="primary"),
        ]
        ask = Confirm("Give up the dungeon?", "The party turns back, and is defeated.", answers)
        return [MenuItem("Give up the dungeon", partial(self.context.app.push, ask), "flag")]


def _is_locked(event: ev.Event) -> bool:
    return isinstance(event, ev.TraitUsed) and event.deed == LOCKED
