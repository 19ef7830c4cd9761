"""The deployment screen, where each side in turn stands its figures in its area."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame
from msgspec.structs import replace
from pygame import Rect

from game.battle.model.figure import Figure
from game.battle.model.objectives import GOALS
from game.battle.model.state import State
from game.draw.compositor.scene import Scene
from game.draw.figures.tokens import Token, draw_token
from game.draw.overlays.objectives import RanksMark, ground_marks, home_mark, rank_badges
from game.draw.overlays.previews import Previews
from game.draw.overlays.tactics import Ghost
from game.draw.primitives import theme
from game.files.autosaves.documents import deployment_document
from game.files.autosaves.store import Autosave
from game.files.saves import SavedBattle
from game.grid.cells import Cell, Point
from game.grid.footprints import place_at
from game.rules.rounds.objectives import deployment_area
from game.rules.setup.deployment import deploy_the_rest, lifted, placed, unplaced, why_not_at
from game.ui.battle.picking import figure_at
from game.ui.features.objective import ICONS
from game.ui.kit.dialogs import Answer, Confirm
from game.ui.kit.gui import Gui
from game.ui.kit.layout import centred, cut_bottom, cut_left, cut_right, cut_top, padded, rows
from game.ui.kit.map_view import MapView
from game.ui.kit.menu_item import Action
from game.ui.kit.replacing import WAY_BACK
from game.ui.kit.scroll import Scroll
from game.ui.presenters import objectives as words
from game.ui.presenters.sheets import sheet_of
from game.ui.shell.app import AppScreen
from game.ui.shell.autosaver import Autosaver
from game.util.words import sentence


class DeployScreen(AppScreen):
    campaign: Path | None = None
    """The file of the campaign whose band is forming up."""
    set_up = ""
    """The name of the autosave of the screen that it was opened from."""

    def __init__(self, skirmish: SavedBattle, on_done: Callable[[State], object]) -> None:
        state = skirmish.battle.states[0]
        self._on_done = on_done
        self._blind = skirmish.terms is not None and skirmish.terms.blind
        self._scene = Scene(skirmish.art, state.terrain.grid, skirmish.pictures, state.terrain)
        self.map_view = MapView(state.terrain.grid.extent)
        self._waiting: list[str] = []
        # By place and not by side, so that a rematch also changes who shows their hand first.
        for side in sorted(skirmish.seats, key=lambda side: min(deployment_area(state, side))):
            if skirmish.seats[side].computer:
                state = deploy_the_rest(state, side)
            else:
                self._waiting.append(side)
        self.state = state
        self._curtain = self._blind and len(self._waiting) > 1
        self._picked: int | None = None
        self._lifted_from: Cell | None = None
        self._scroll = Scroll()
        self._earlier: list[tuple[State, list[str]]] = []
        """What undo goes back to: the figures, and the sides that had yet to deploy."""
        self._first: State | None = state
        self._skirmish = skirmish

    def take_up(self, state: State, waiting: list[str], autosave: Autosave) -> None:
        """Goes on from an autosave, once the screen is open."""
        self.state, self._waiting, self._first = state, waiting, None
        self._autosaver = Autosaver(self.app, "deployment", autosave)
        self._curtain = (
            self._blind and sum(not s.computer for s in self._skirmish.seats.values()) > 1
        )

    def opened(self) -> None:
        self._autosaver = Autosaver(self.app, "deployment")

    def closed(self) -> None:
        self._autosaver.close(keep=self._has_changes and bool(self._waiting))

    @property
    def _has_changes(self) -> bool:
        return self.state != self._first

    def confirm_quit(self, proceed: Action) -> None:
        if not self._has_changes:
            proceed()
            return
        answers = [Answer("Leave", proceed, "danger"), Answer("Stay", style="primary")]
        message = f"The places that you have chosen for the figures are not saved. {WAY_BACK}"
        self.app.push(Confirm("Leave the deployment?", message, answers))

    def _leave(self) -> None:
        self.confirm_quit(self.close)

    def _change(self, state: State) -> None:
        if state != self.state:
            self._earlier.append((self.state, self._waiting))
            self.state = state

    def _undo(self) -> None:
        (self.state, self._waiting), self._picked = self._earlier.pop(), None

    def update(self, seconds: float) -> None:
        if self._has_changes:
            work = deployment_document(
                self._skirmish, self.state, self._waiting, self.campaign, self.set_up
            )
            self._autosaver.keep(work, seconds)
        else:
            self._autosaver.close(keep=False)
        if not self._waiting:
            self._on_done(self.state)

    def wake_in(self) -> float | None:
        return None if self._waiting else 0

    @property
    def side(self) -> str:
        return self._waiting[0]

    @property
    def shown(self) -> State:
        others = (f for f in self.state.figures.values() if f.side != self.side)
        return lifted(self.state, *others) if self._blind else self.state

    @property
    def _own(self) -> list[Figure]:
        return [figure for figure in self.state.figures.values() if figure.side == self.side]

    @property
    def _in_hand(self) -> Figure | None:
        left = unplaced(self.state, self.side)
        return next((f for f in left if f.id == self._picked), next(iter(left), None))

    def _pick(self, figure: Figure) -> None:
        self._change(lifted(self.state, figure))
        self._picked = figure.id

    def _spot(self, figure: Figure, point: Point) -> Cell:
        return place_at(self.state.terrain.grid, point, figure.stats.size)

    def _place(self, point: Point) -> None:
        if figure := self._in_hand:
            at = self._spot(figure, point)
            if why_not := why_not_at(self.state, figure, at):
                self.app.toast(why_not, "warning")
            else:
                self._change(placed(self.state, figure, at))
        if following := self._in_hand:
            self._scroll.reveal(self._own.index(following))

    def _place_the_rest(self) -> None:
        self._change(deploy_the_rest(self.state, self.side))
        if left := unplaced(self.state, self.side):
            self.app.toast(f"There is no room for {left[0].name}: move some others.", "warning")

    def _clear(self) -> None:
        self._change(lifted(self.state, *self._own))
        self._picked = None

    def _done(self) -> None:
        # Going back to the last side would show a blind deployment to the next.
        self._earlier = [] if self._blind else [*self._earlier, (self.state, self._waiting)]
        self._waiting = self._waiting[1:]
        self._curtain, self._picked, self._scroll = self._blind, None, Scroll()
        # Where the last player was looking would give their places away.
        self.map_view.fit()

    def handle(self, event: pygame.Event) -> None:
        if not self._waiting or self._curtain or self._carry(event):
            return
        if (click := self.map_view.handle(event)) and click.button == pygame.BUTTON_LEFT:
            self._place(click.point)

    def _carry(self, event: pygame.Event) -> bool:
        """A press lifts one's own figure, and a release anywhere else puts it down."""
        if getattr(event, "button", None) != pygame.BUTTON_LEFT:
            return False
        point = self.map_view.camera.to_mat(event.pos)
        cell = self.state.terrain.grid.cell_at(point)
        if event.type == pygame.MOUSEBUTTONDOWN:
            if (figure := figure_at(self.state, point)) and figure.side == self.side:
                self._pick(figure)
                self._lifted_from = cell
            return self._lifted_from is not None
        start, self._lifted_from = self._lifted_from, None
        if start not in (None, cell):
            self._place(point)
        return start is not None

    def draw(self, gui: Gui) -> None:
        if not self._waiting:
            return
        if self._curtain:
            self._draw_curtain(gui)
            return
        area = padded(gui.rect, gui.gap)
        tray = cut_right(area, gui.px(320), gui.gap)
        banner = cut_top(area, gui.px(56), gui.gap)
        hint = cut_bottom(area, gui.px(34), gui.gap)
        self._draw_map(gui, area)
        self._draw_banner(gui, banner)
        self._draw_tray(gui, tray)
        advice = "Click or drag a figure to move it."
        if figure := self._in_hand:
            advice = f"Click in your area to place {figure.name}."
        hint = centred(hint, gui.text_width(advice) + gui.px(32), hint.height)
        gui.panel(hint)
        gui.text(hint, advice, colour=theme.MUTED, align="centre")

    def _draw_curtain(self, gui: Gui) -> None:
        page = centred(gui.rect, gui.px(900), gui.px(280))
        token = Token(self.state.side_index(self.side), "sword")
        draw_token(gui.surface, token, cut_top(page, gui.px(84), gui.px(18)).center, gui.px(80))
        headline = f"Pass the laptop to {self.side}"
        gui.text(cut_top(page, gui.px(56)), headline, theme.HUGE, bold=True, align="centre")
        note = "Everyone else, look away while they deploy."
        gui.text(
            cut_top(page, gui.px(32), gui.px(24)), note, theme.LARGE, theme.MUTED, align="centre"
        )
        gui.button(
            centred(page, gui.px(240), gui.px(48)), "I am ready",
            partial(setattr, self, "_curtain", False), icon="eye", style="primary", key="Enter",
        )  # fmt: skip
        gui.bind("Esc", self._leave)

    def _draw_map(self, gui: Gui, area: Rect) -> None:
        camera, state = self.map_view.place(area, gui.scale), self.shown
        self.map_view.bind_keys(gui)
        self._scene.draw_map(gui.surface, camera, state, gm=False)
        previews = Previews(gui.surface, camera, state, gui.scale)
        tints = {side.name: 0.3 if side.name == self.side else 0.1 for side in state.sides}
        homes = (home_mark(state, side, tint) for side, tint in tints.items())
        for mark in (*ground_marks(state), *homes):
            mark.draw(previews)
        self._scene.draw_figures(gui.surface, camera, state)
        RanksMark(rank_badges(state), {}).draw(previews)
        if (figure := self._in_hand) and gui.free_pointer and not self.map_view.panning:
            at = self._spot(figure, camera.to_mat(gui.free_pointer))
            if at in state.terrain.grid:
                there = replace(figure, at=at, status="standing")
                allowed = why_not_at(self.state, figure, at) is None
                Ghost(there, self._scene.token_for(state, there), allowed).draw(previews)

    def _draw_banner(self, gui: Gui, rect: Rect) -> None:
        gui.panel(rect)
        inside = padded(rect, gui.gap)
        back = cut_left(inside, inside.height, gui.gap)
        gui.button(back, "Back", self._leave, icon="chevron-left", style="quiet", key="Esc")
        if objective := self.state.objective:
            icon = cut_left(inside, gui.px(20), gui.gap)
            gui.icon(ICONS[objective.kind], icon.center, 20, theme.ACCENT)
            title = gui.text(
                inside, GOALS[objective.kind].title, theme.LARGE, theme.ACCENT, bold=True
            )
            cut_left(inside, title.width + gui.px(16))
            task = words.task(objective)
            height = min(inside.height, gui.paragraph_height(task, inside.width, theme.SMALL))
            gui.paragraph(centred(inside, inside.width, height), task, theme.SMALL, theme.MUTED)

    def _draw_tray(self, gui: Gui, rect: Rect) -> None:
        gui.panel(rect)
        inside, left = padded(rect, gui.px(12)), len(unplaced(self.state, self.side))
        own = self._own
        gui.text(cut_top(inside, gui.px(30)), sentence(self.side), theme.TITLE, bold=True)
        progress = f"{left} of {len(own)} to deploy" if left else "All deployed"
        gui.text(cut_top(inside, gui.px(22), gui.px(6)), progress, colour=theme.MUTED)
        gui.box(
            cut_top(inside, gui.px(3), gui.gap),
            theme.side_colour(self.state.side_index(self.side)),
            radius=0,
        )
        buttons = cut_bottom(inside, gui.px(48), gui.gap)
        self._draw_ways_back(gui, cut_bottom(inside, gui.row, gui.gap), left < len(own))
        if left:
            label, action, icon = "Place the rest for me", self._place_the_rest, "sparkle"
        else:
            label, icon = ("Done", "check") if self._waiting[1:] else ("Fight", "sword")
            action = self._done
        gui.button(
            buttons, label, action, icon=icon, style="normal" if left else "primary", key="Enter"
        )
        heights = [gui.px(46)] * len(own)
        gui.scroll_list(
            inside, self._scroll, heights, lambda i, row: self._draw_row(gui, row, own[i])
        )

    def _draw_ways_back(self, gui: Gui, row: Rect, any_placed: bool) -> None:
        gui.button(
            cut_left(row, gui.button_width("Undo", "undo"), gui.gap), "Undo", self._undo,
            icon="undo", key="Ctrl+Z",
            disabled=None if self._earlier else "There is nothing to undo.",
        )  # fmt: skip
        why_not = None if any_placed else "No one is placed."
        gui.button(row, "Take them all back", self._clear, disabled=why_not)

    def _draw_row(self, gui: Gui, row: Rect, figure: Figure) -> None:
        stats = figure.stats
        weapon = partial(sheet_of(self.state).weapon_text, stats)
        attacks = (f"{attack.name} {weapon(index)}" for index, attack in enumerate(stats.attacks))
        tip = "\n".join([figure.name, *attacks])
        hovered = gui.area(row, partial(self._pick, figure), label=figure.name, tooltip=tip)
        if figure == self._in_hand:
            gui.box(row, theme.mix(theme.PANEL, theme.ACCENT, 0.2), theme.ACCENT)
        elif hovered:
            gui.box(row, theme.RAISED)
        inside = padded(row, gui.gap, gui.px(4))
        token = self._scene.token_for(self.state, replace(figure, status="standing"))
        draw_token(gui.surface, token, cut_left(inside, gui.px(34), gui.gap).center, gui.px(31))
        if figure.is_standing:
            gui.icon("check", cut_right(inside, gui.px(18)).center, 16, theme.GOOD)
        top, bottom = rows(inside, 2)
        notes = [*["Custom"] * stats.custom, *["Leader"] * figure.leader]
        notes += [f"{stats.hp} hp", f"AC {stats.ac}", f"{stats.top_speed} ft"]
        gui.text(top, figure.name, colour=theme.MUTED if figure.is_standing else theme.TEXT)
        gui.text(
            bottom, " · ".join(notes), theme.SMALL, theme.WARNING if stats.custom else theme.MUTED
        )
