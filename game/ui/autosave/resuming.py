"""From an autosave to the screen that it was written in."""

from collections.abc import Callable
from functools import partial

from game.files.autosaves.battles import battle_in
from game.files.autosaves.entries import Contents, read_journal
from game.files.autosaves.store import Autosave, free_autosaves
from game.files.autosaves.work import band_in, file_of, sketch_in
from game.files.campaigns.keeper import Keeper
from game.files.errors import FileError, NewerFormat
from game.files.opening import Setup
from game.ui.app import App
from game.ui.bands.builder import Builder
from game.ui.battle.match import Match
from game.ui.battle.screen import BattleScreen
from game.ui.campaign.camp import CampScreen
from game.ui.editor.recovery import recovered_draft
from game.ui.editor.screen import Editor
from game.ui.kit.dialogs import Message
from game.ui.skirmish.launching import with_a_rematch


def resume(app: App, wanted: Autosave, on_fight: Callable[[Setup], None]) -> None:
    """One that is damaged beyond use gives way to the one before it. Raises FileError."""
    if wanted.is_in_use():
        raise FileError(wanted.path, "it is still open in another window")
    opener = partial(_opener, app, on_fight)
    try:
        show, notes = opener(wanted)
    except FileError as error:
        is_damaged = error.path == wanted.path and not isinstance(error, NewerFormat)
        earlier = _earlier(wanted, opener) if is_damaged and wanted.path.exists() else None
        if earlier is None:
            raise
        show, notes = earlier
        notes.insert(0, "The latest autosave cannot be used, so this is the one before it.")
        notes.append(str(error))
        wanted.close()
    show()
    if notes:
        app.push(Message("It opened, with a problem", "\n\n".join(notes), tone="warning"))


_Opening = tuple[Callable[[], object], list[str]]
"""What shows the work, and what to tell the user about it."""


def _earlier(damaged: Autosave, opener: Callable[[Autosave], _Opening]) -> _Opening | None:
    for each in free_autosaves():
        if each != damaged and each.kind == damaged.kind and each.changed_at <= damaged.changed_at:
            try:
                return opener(each)
            except FileError:
                continue
    return None


def _opener(app: App, on_fight: Callable[[Setup], None], autosave: Autosave) -> _Opening:
    contents = read_journal(autosave.path)
    if autosave.kind == "campaign":
        return _campaign(app, autosave, contents), []
    # An earlier autosave may be older than its file, which Ctrl+S must not then replace unasked.
    file = None if autosave.is_closed or contents.is_cut else file_of(contents)
    if autosave.kind == "band":
        builder = Builder(band_in(contents), file, taken_up=autosave)
        return partial(app.push, builder), contents.warnings
    if autosave.kind == "scenario":
        setup, draft = recovered_draft(*sketch_in(contents))
        return partial(app.push, Editor(app, setup, on_fight, (draft, autosave))), contents.warnings
    saved = battle_in(contents)
    match = Match(saved, file)
    match.unsaved = True
    match.result_answers = with_a_rematch if saved.terms else None
    screen = BattleScreen(match)
    screen.taken_up = autosave
    return partial(app.push, screen), [*saved.warnings]


def _campaign(app: App, autosave: Autosave, contents: Contents) -> Callable[[], None]:
    """The campaign finds its own latest autosave, as it does however it is opened."""
    file = file_of(contents)
    if file is None:
        raise FileError(contents.path, "open its campaign to carry on with this battle")
    camp = CampScreen(Keeper(file))

    def show() -> None:
        app.push(camp)
        if camp.keeper.is_fighting:
            camp.march()
        if camp.keeper.battle_key != contents.about.builds_on:
            autosave.close()
            app.toast("The campaign has been saved since this autosave.")

    return show
