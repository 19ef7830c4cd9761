"""What can be done to a light, a pin, a trap or an exit: its rows in the panel, and its form."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace
from pygame import Rect

from game.board.marker_lists import LONGEST, MOST, Marker, placed, title_of
from game.board.markers import MOST_RADIUS, Exit, Light, Note, Trap
from game.draw.primitives import theme
from game.files import linked_maps
from game.files.names import in_words
from game.files.opening import bundled_maps, bundled_scenarios, user_scenarios
from game.files.toml import values
from game.grid.cells import CELL_FEET
from game.ui.forms.figures.tokens import browse_pictures, take_picture
from game.ui.kit.file_browser import FileBrowser
from game.ui.kit.form import Check, Choice, Field, Form, Number, Paragraphs, Text
from game.ui.kit.menu import Menu
from game.ui.kit.menu_item import MenuItem
from game.ui.screens.editor.context import EditorContext
from game.ui.screens.editor.model import groups, markers
from game.ui.screens.editor.model.draft import EditError
from game.ui.screens.editor.widgets import Button, Panel, parsed

_COLOURS = {"": "Firelight", "#ffffff": "White", "#9cc4ff": "Cold blue", "#8cf0a0": "Green"}
_HARM = "2d6, Reflex DC 15 for half, prone"
_EXCERPT = 120


def attempt(
    context: EditorContext,
    old: Marker | None,
    new: Marker | None,
    pictures: dict[str, bytes] | None = None,
) -> str | None:
    """Add, change or remove one and select what results, or return why not."""
    draft = context.history.settled
    try:
        draft = draft.with_terrain(markers.swap(draft.terrain, old, new), pictures)
    except EditError as error:
        return str(error)
    if isinstance(new, Note) and not context.in_battle:
        was = old if isinstance(old, Note) else None
        draft = draft.with_state(groups.after_pinning(draft.state, was, new))
    context.history.commit(draft)
    context.choose(marker=new)
    return None


def change(context: EditorContext, old: Marker | None, new: Marker | None) -> None:
    if refusal := attempt(context, old, new):
        context.app.toast(refusal, "warning")


def _fields(marker: Note | Trap | Exit, group_names: list[str]) -> list[Field]:
    name = Text("name", "Name", marker.name, longest=LONGEST["name"])
    if isinstance(marker, Exit):
        arrive = Text("arrive", "Arrive at", str(marker.arrive or ""), "Its way back")
        return [name, arrive, Check("secret", "Hidden from the players", marker.secret)]
    notes = Paragraphs("text", "GM's notes", marker.text, "For you alone", LONGEST["text"])
    if isinstance(marker, Trap):
        callable_ = {name: name or "No one" for name in ("", *group_names, marker.calls)}
        return [
            name,
            Text("harm", "Harm", marker.harm, _HARM, LONGEST["harm"]),
            Number("find_dc", "DC to find it", marker.find_dc, 0, MOST["find_dc"]),
            Check("repeats", "Springs again", marker.repeats),
            *[Choice("calls", "Calls", callable_, marker.calls)] * (len(callable_) > 1),
            notes,
        ]
    return [
        name,
        Paragraphs(
            "read_aloud", "Read aloud", marker.read_aloud, "As the party enters",
            LONGEST["read_aloud"],
        ),
        notes,
        Number("gold", "Gold", marker.gold, 0, MOST["gold"], unit="gp"),
        Text("number", "Number", marker.number, longest=LONGEST["number"]),
    ]  # fmt: skip


def edit_marker(context: EditorContext, marker: Marker, *, is_new: bool = False) -> None:
    if isinstance(marker, Light):
        return

    def submit(typed: dict[str, Any]) -> str | None:
        needed = "number" if isinstance(marker, Note) else "name"
        try:
            parsed(needed.title(), values.name, typed[needed])
            if (cell := typed.get("arrive")) is not None:
                typed["arrive"] = parsed("Arrive at", values.cell, cell) if cell else None
        except EditError as error:
            return str(error)
        new = replace(marker, **typed)
        problem = markers.harm_problem(new) if isinstance(new, Trap) else None
        return problem or attempt(context, None if is_new else marker, new)

    title = {Note: "Pin", Trap: "Trap", Exit: "Stairs"}[type(marker)]
    message = "With no harm, it only stops the move." if isinstance(marker, Trap) else ""
    fields = _fields(marker, list(groups.groups_in(context.state)))
    context.app.push(Form(f"{title} at {marker.cell}", fields, submit, message=message))


def choose_map(context: EditorContext, at: Rect, then: Callable[[str], object]) -> None:
    """`then` gets the name for `Exit.to`."""

    def take(path: Path) -> None:
        game = context.state if context.in_battle else None
        then(linked_maps.exit_name(path, game))

    def items(paths: list[Path], icon: str) -> list[MenuItem | None]:
        listed = [MenuItem(in_words(path.stem), partial(take, path), icon) for path in paths]
        return [None, *listed] if listed else []

    # With a purpose of its own, lest the next scenario be saved among the user's pictures.
    saved_in = context.app.settings.values.last_folders.get("scenarios")
    browser = FileBrowser(
        "Choose a scenario or a map", take, suffixes=linked_maps.SUFFIXES,
        folder=Path(saved_in) if saved_in else None, purpose="stairs",
    )  # fmt: skip
    browse = MenuItem("A scenario or map in a file…", partial(context.app.push, browser), "open")
    own, bundled = items(user_scenarios(), "file"), items(bundled_scenarios(), "sword")
    context.app.push(Menu([browse, *own, *items(bundled_maps(), "map"), *bundled], at))


def light_rows(panel: Panel, light: Light, on_change: Callable[[Light], object]) -> None:
    gui, colours = panel.gui, _COLOURS | {light.colour: _COLOURS.get(light.colour, light.colour)}
    radius = partial(
        gui.stepper, value=light.radius, on_change=lambda r: on_change(replace(light, radius=r)),
        low=CELL_FEET, high=MOST_RADIUS, step=CELL_FEET, unit="ft",
    )  # fmt: skip
    colour = partial(
        gui.dropdown, options=colours, value=light.colour,
        on_change=lambda c: on_change(replace(light, colour=c)),
    )  # fmt: skip
    panel.labelled("Bright for", radius)
    panel.labelled("Colour", colour)


def marker_rows(panel: Panel, context: EditorContext, marker: Marker) -> None:
    become = partial(change, context, marker)
    panel.heading(title_of(marker))
    delete = Button("Delete", partial(become, None), "trash", "Delete", "danger")
    if isinstance(marker, Light):
        light_rows(panel, marker, become)
        panel.buttons(delete)
        return
    if isinstance(marker, Exit):
        _exit_rows(panel, context, marker)
    elif isinstance(marker, Note):
        _note_rows(panel, context, marker)
    elif problem := markers.harm_problem(marker):
        panel.note(problem, theme.BAD)
    else:
        does = filter(None, (marker.harm, marker.calls and f"Calls {marker.calls}"))
        panel.note(f"{' · '.join(does) or 'No harm'} · found at DC {marker.find_dc}", theme.TEXT)
    panel.buttons(Button("Edit…", partial(edit_marker, context, marker), "edit", "Enter"), delete)


def _exit_rows(panel: Panel, context: EditorContext, way: Exit) -> None:
    def row(rect: Rect) -> None:
        lead = partial(
            choose_map, context, rect, lambda to: change(context, way, replace(way, to=to))
        )
        panel.gui.button(rect, linked_maps.title_of(context.state, way.to), lead, tooltip=way.to)

    panel.labelled("Leads to", row)


def _note_rows(panel: Panel, context: EditorContext, note: Note) -> None:
    def take(path: Path) -> None:
        pictures: dict[str, bytes] = {}
        attempt(context, note, replace(note, picture=take_picture(path, pictures)), pictures)

    for words, colour in ((note.read_aloud, theme.TEXT), (note.text, theme.MUTED)):
        if words := " ".join(words.split()):
            panel.note(words[:_EXCERPT] + "…" * (len(words) > _EXCERPT), colour)
    if note.gold:
        panel.note(f"{note.gold:,} gold", theme.ACCENT)
    if note.picture:
        remove = partial(change, context, note, replace(note, picture=""))
        panel.buttons(Button("Remove its picture", remove, "picture"))
    else:
        browse = partial(browse_pictures, context.app, take, "Choose a picture to show")
        panel.buttons(Button("Add a picture…", browse, "picture"))
    if note.cells:
        whole = partial(change, context, note, placed(note, note.cell))
        panel.buttons(Button("Cover its whole room", whole, "room"))
