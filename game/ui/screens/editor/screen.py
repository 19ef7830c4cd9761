"""The editor: any map, made ready to fight on."""

import dataclasses
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from pygame import Rect

from game.battle.model.scenario import Scenario, with_party_chosen
from game.draw.primitives import theme
from game.files.autosaves.store import Autosave
from game.files.band_files import Party
from game.files.errors import FileError
from game.files.maps.game_map import GameMap, MapArt, blank_map
from game.files.maps.tiled.read import TiledMap, read_tiled
from game.files.maps.write_tiled import tiled_content
from game.files.opening import Setup, open_file
from game.files.scenarios.objective import valued
from game.files.scenarios.setting_out import map_fault, space_fault
from game.files.skirmish_plan import Fight
from game.files.toml import values
from game.grid.grid import Grid
from game.rules.commands import RollInitiative
from game.rules.rounds.initiative import check_roll
from game.ui.forms.figures.pasting.dialog import PASTE
from game.ui.forms.printing import PrintDialog
from game.ui.kit.dialogs import Answer, Confirm, Message
from game.ui.kit.form import Form, Text
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_left
from game.ui.kit.menu_item import Action
from game.ui.screens.editor import widgets
from game.ui.screens.editor.align_grid import AlignGridScreen
from game.ui.screens.editor.context import EditorContext
from game.ui.screens.editor.map_editor import MapEditor
from game.ui.screens.editor.model import roster
from game.ui.screens.editor.model.draft import Draft, EditError
from game.ui.screens.editor.model.grid_alignment import is_one_picture
from game.ui.screens.editor.model.map_changes import regridded
from game.ui.screens.editor.on_opening import raise_doubts
from game.ui.screens.editor.saving import FiledDraft, Saver, as_opened, draft_work
from game.ui.screens.editor.tools.figures import FigureTool
from game.ui.screens.editor.tools.objective import ObjectiveTool, objective_problem
from game.ui.screens.editor.tools.tiles import TileTool
from game.ui.screens.editor.widgets import Button, mat_form, parsed
from game.ui.screens.trials.screen import TrialScreen
from game.ui.shell.app import App
from game.ui.shell.autosaver import Autosaver

_USUAL_MAT = Grid("square", 24, 18)


def open_editor(
    app: App, subject: GameMap | Setup | None, on_fight: Callable[[Setup], object], verb: str = ""
) -> None:
    """With no subject it asks for a blank mat's grid, and a bare picture has its grid lined up.

    With a `verb` in place of Fight, the map is for a game that has its own party.
    """

    def edit(opened: GameMap | Setup) -> None:
        app.push(editor := Editor(app, opened, on_fight, verb=verb))
        raise_doubts(editor.context, opened)

    if subject is None:
        app.push(mat_form("A blank mat", "Create", _USUAL_MAT, lambda grid: edit(blank_map(grid))))
    elif isinstance(subject, GameMap) and subject.grid_guessed:
        line_up(app, subject, edit)
    else:
        edit(subject)


def line_up(app: App, bare: GameMap, on_done: Callable[[GameMap], object]) -> None:
    def lined_up(grid: Grid, art: MapArt) -> None:
        on_done(GameMap(bare.name, blank_map(grid).terrain, art, source=bare.source))

    name = bare.source.stem if bare.source else ""
    app.push(AlignGridScreen(bare.art, bare.terrain.grid.layout, lined_up, name=name))


def _tiled_map(source: Path | None, draft: Draft) -> TiledMap | None:
    """The Tiled map behind the draft, if it has layers or tiles to give meanings to."""
    if source is None or is_one_picture(draft.art) or not (content := tiled_content(source)):
        return None
    try:
        tiled = read_tiled(source, content)
    except FileError:
        return None  # It has gone since it was opened, but the draft holds all its art.
    return tiled if tiled.grid == draft.grid and tiled.layers() else None


class Editor(MapEditor):
    def __init__(
        self,
        app: App,
        subject: GameMap | Setup,
        on_fight: Callable[[Setup], object],
        recovered: tuple[FiledDraft, Autosave] | None = None,
        verb: str = "",
    ) -> None:
        self._verb = verb
        (draft, files), taken_up = recovered or (as_opened(subject), None)
        context = EditorContext(app, draft)
        self._saver, self._on_fight = Saver(context, files, bool(recovered), self._reopen), on_fight
        self._autosaver = Autosaver(app, "scenario", taken_up)
        self._figures = FigureTool(context)
        self._tiled = _tiled_map(self._saver.map_path, context.draft)
        tiles = [TileTool(context, self._tiled)] if self._tiled else []
        self._objective = ObjectiveTool(context)
        super().__init__(context, *tiles, self._figures, self._objective)

    def update(self, seconds: float) -> None:
        saver = self._saver
        if saver.has_changes:
            self._autosaver.keep(draft_work(self.context.history.settled, saver.files), seconds)
        else:
            self._autosaver.close(keep=False)

    def closed(self) -> None:
        self._autosaver.close(keep=self._saver.has_changes)

    def _reopen(self, path: Path) -> None:
        """Leaves the draft to its autosave, and edits the file as it is. Raises FileError."""
        if isinstance(opened := open_file(path), Setup):
            self.close()
            open_editor(self.app, opened, self._on_fight, self._verb)

    def draw_bar(self, gui: Gui, row: Rect) -> None:
        draft, saver = self.context.draft, self._saver
        fight, test = (
            partial(self._if_valid, partial(self._set_up, then))
            for then in (self._on_fight, self._test)
        )
        widgets.bar_buttons(
            gui, row,
            Button(self._verb or "Fight", fight, "sword", "Ctrl+Enter", "primary"),
            Button("Test this fight", test, "scales", "Ctrl+T"),
            Button("Print the map…", self._print, "print", "Ctrl+P", "quiet"),
            Button("Save as…", partial(self._if_valid, saver.save_as), key="Ctrl+Shift+S"),
            Button("Save", partial(self._if_valid, saver.save), "save", "Ctrl+S"),
            Button("Grid", self._change_grid, "grid", "Ctrl+G", disabled=self._why_grid_is_fixed()),
            *self.common_buttons(),
        )  # fmt: skip
        width = min(gui.button_width(draft.name, "edit"), row.width - gui.px(110))
        gui.button(
            cut_left(row, width, gui.gap), draft.name, self._describe,
            icon="edit", style="quiet", tooltip="Change the name and description (F2)",
        )  # fmt: skip
        gui.bind("Ctrl+E", self._describe, "Name and description")
        gui.bind("Ctrl+V", self._figures.paster(self._hold).paste, PASTE)
        if saver.has_changes:
            gui.text(row, "Not saved", theme.SMALL, theme.MUTED)

    def _hold(self, party: Party) -> None:
        self.use(self._figures)
        self._figures.hold(party)

    def _if_valid(self, proceed: Action) -> None:
        """A scenario with a figure in a wall could neither be fought nor opened again."""
        if fault := space_fault(self.context.state.space, self.context.state.rules):
            words = f"It is to be fought by zones, but {fault}."
            self.app.push(Message("Choose other rules first", words, tone="warning"))
        elif fault := map_fault(self.context.state.space, self.context.terrain):
            words = f"It is to be fought by zones, but {fault}. Zones are marked with Areas."
            self.app.push(Message("Mend the zones first", words, tone="warning"))
        elif misplaced := self.misplaced():
            self.use(self._figures)
            self.context.choose(figure=misplaced[0][0].id)
            listed = "\n".join(problem for _, problem in misplaced)
            self.app.push(Message("Move these figures first", listed, tone="warning"))
        elif problem := objective_problem(self.context.state):
            self.use(self._objective)
            self.app.push(Message("Mend the objective first", problem, tone="warning"))
        else:
            proceed()

    def _set_up(self, then: Callable[[Setup], object]) -> None:
        draft, saver = self.context.history.settled, self._saver
        has_party = self._verb and then is self._on_fight
        if not has_party and (why_not := roster.why_no_fight(draft.state)):
            self.use(self._figures)
            self.app.toast(why_not, "warning")
            return
        scenario = draft.with_state(roster.without_empty_sides(draft.state)).scenario
        then(Setup(scenario, draft.art, draft.pictures, (), saver.path, saver.map_path))

    def _test(self, setup: Setup) -> None:
        scenario = Scenario(setup.scenario.name, valued(setup.scenario.setup))
        if refusal := check_roll(scenario.setup, RollInitiative()):
            self.app.toast(refusal.reason, "warning")
        else:
            self.app.push(TrialScreen(Fight((scenario,), setup.art, setup.pictures)))

    def _print(self) -> None:
        draft, painter = self.context.history.settled, self.context.scene.painter
        state = with_party_chosen(draft.state)
        self.app.push(PrintDialog(draft.name, state, draft.art, painter, draft.terrain))

    def _why_grid_is_fixed(self) -> str | None:
        draft = self.context.draft
        is_free = not self._tiled and (draft.is_blank or is_one_picture(draft.art))
        return None if is_free else "A map made of tiles has the grid of its tiles."

    def _change_grid(self) -> None:
        draft = self.context.history.settled

        def regrid(grid: Grid, art: MapArt) -> None:
            self.context.history.commit(regridded(draft, grid, art, self._saver.own_terrain))

        if draft.is_blank:
            form = mat_form("The mat", "Change", draft.grid, lambda g: regrid(g, blank_map(g).art))
            self.app.push(form)
        else:
            kept = "Walls and figures stay where they are on the picture."
            self.app.push(AlignGridScreen(draft.art, draft.grid.layout, regrid, kept))

    def _describe(self) -> None:
        draft = self.context.history.settled

        def done(typed: dict[str, Any]) -> str | None:
            try:
                name = parsed("Name", values.name, typed["name"])
                words = parsed("Description", values.text, typed["description"])
            except EditError as error:
                return str(error)
            # The field has one line, so a description with more keeps them unless it is changed.
            words = draft.description if words == one_line else words
            self.context.history.commit(dataclasses.replace(draft, name=name, description=words))
            return None

        one_line = " ".join(draft.description.split())
        fields = Text("name", "Name", draft.name), Text("description", "Description", one_line)
        self.app.push(Form("The scenario", fields, done))

    def confirm_quit(self, proceed: Callable[[], None]) -> None:
        if not self._saver.has_changes:
            proceed()
            return
        save = partial(self._if_valid, partial(self._saver.save, proceed))
        answers = [
            Answer("Don't save", proceed, "danger"),
            Answer("Cancel"),
            Answer("Save", save, "primary"),
        ]
        message = f"Your changes to {self.context.draft.name} are not saved."
        self.app.push(Confirm("Save before leaving?", message, answers))

    def file_dropped(self, path: Path) -> None:
        if not self._figures.paster(self._hold).takes_file(path):
            self.confirm_quit(partial(super().file_dropped, path))
