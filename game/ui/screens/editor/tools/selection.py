"""What can be done to the selected barrier, figure or marker, from the panel or a menu."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace
from pygame import Rect

from game.battle.model.figure import Arrival, Figure, FigureId
from game.battle.model.flames import MINUTES, Flame
from game.battle.model.objectives import MOST_ROUNDS
from game.battle.model.scenario import with_party_chosen
from game.battle.model.state import State
from game.battle.model.stats import StatBlock
from game.board.markers import Light
from game.board.terrain import Barrier
from game.files.toml.values import LONGEST_NAME
from game.grid.cells import CELL_FEET, MOST_HEIGHT
from game.rules.gm.players_side import alike, is_identified, public_name
from game.ui.forms.figures.form import FigureForm
from game.ui.kit import form
from game.ui.kit.gui import Gui
from game.ui.kit.menu_item import Action, MenuItem
from game.ui.screens.editor.context import EditorContext
from game.ui.screens.editor.model import barriers, groups, roster
from game.ui.screens.editor.model.barriers import Form
from game.ui.screens.editor.tools.markers import change, edit_marker, marker_rows
from game.ui.screens.editor.widgets import Button, Panel, Tick, name_form

FORMS: dict[Form, str] = {
    "wall": "Wall",
    "door": "Door",
    "open door": "Open door",
    "window": "Window",
    "cover": "Low wall (half cover)",
    "impassable": "Railing (no way through)",
}
_PORTAL_FORMS: dict[Form, str] = {"door": "Door", "open door": "Open", "window": "Window"}
_ARRIVALS: dict[Arrival | None, str] = {None: "At the start", "called": "When called"}
_ARRIVALS |= {number: f"Round {number}" for number in range(2, MOST_ROUNDS + 1)}
SKETCHED = "Tick this if the map's own art does not show it."


def add_selection(panel: Panel, context: EditorContext) -> None:
    if figure := context.figure:
        _figure_rows(panel, context, figure)
    elif chosen := context.barrier:
        _barrier_rows(panel, context, *chosen)
    elif marker := context.marker:
        marker_rows(panel, context, marker)


def selection_menu(context: EditorContext) -> list[MenuItem | None]:
    delete = MenuItem("Delete", partial(_delete, context), "trash", "Delete", danger=True)
    if figure := context.figure:
        flags = [
            MenuItem(label, partial(_set, context, figure, key, not on), checked=on)
            for key, label in (("hidden", "Hidden"), ("miniature", "Real miniature"))
            for on in [getattr(figure, key)]
        ]
        torch = None if figure.flame else Flame("torch", MINUTES["torch"])
        label = f"Carries a {figure.flame.kind if figure.flame else 'torch'}"
        flags += [
            MenuItem(label, partial(_set, context, figure, "flame", torch), checked=not torch)
        ]
        edit = MenuItem("Edit…", partial(edit_figure, context, figure), "edit", "Enter")
        copy = MenuItem("Duplicate", partial(_duplicate, context, figure), "copy", "Ctrl+D")
        return [edit, copy, None, *flags, None, delete]
    if chosen := context.barrier:
        now = barriers.form_of(chosen[1])
        forms = [
            MenuItem(label, partial(_reform, context, *chosen, form), checked=form == now)
            for form, label in FORMS.items()
        ]
        return [*forms, None, delete]
    if marker := context.marker:
        edit = MenuItem("Edit…", partial(edit_marker, context, marker), "edit", "Enter")
        return [delete] if isinstance(marker, Light) else [edit, None, delete]
    return []


def _delete(context: EditorContext) -> None:
    if figure := context.figure:
        context.change(lambda state: roster.remove(state, figure))
    elif chosen := context.barrier:
        context.commit(barriers.swap(context.terrain, chosen[0]))
    elif marker := context.marker:
        change(context, marker, None)
    context.choose()


def _reform(context: EditorContext, index: int, barrier: Barrier, form: Form) -> None:
    context.commit(barriers.swap(context.terrain, index, barriers.in_form(barrier, form)))


def _barrier_rows(panel: Panel, context: EditorContext, index: int, barrier: Barrier) -> None:
    def switch(key: str, on: bool) -> None:
        changed = replace(barrier, **{key: on})
        changed = replace(changed, open=changed.open and not changed.locked)
        context.commit(barriers.swap(context.terrain, index, changed))

    form, reform = barriers.form_of(barrier), partial(_reform, context, index, barrier)
    panel.heading(f"Selected {FORMS[barrier.kind].partition(' (')[0].lower()}")
    if barriers.is_portal(barrier):
        panel.segmented(_PORTAL_FORMS, form, reform)
    else:
        panel.dropdown(FORMS, form, reform)
    if barrier.kind == "door":
        panel.checkbox("Locked", barrier.locked, partial(switch, "locked"))
        secret = "The players see only wall until it is opened."
        panel.checkbox("Secret", barrier.secret, partial(switch, "secret"), secret)
    else:
        panel.checkbox("Drawn in play", barrier.sketched, partial(switch, "sketched"), SKETCHED)
    wall_up = [Button("Wall up", partial(reform, "wall"), "wall")] * barriers.is_portal(barrier)
    panel.buttons(
        *wall_up, Button("Delete", partial(_delete, context), "trash", "Delete", "danger")
    )


def _set(context: EditorContext, figure: Figure, key: str, value: Any) -> None:
    context.change(lambda state: roster.put(state, replace(figure, **{key: value})))


def _duplicate(context: EditorContext, figure: Figure) -> None:
    if context.change(lambda state: roster.put_near(state, figure)):
        context.choose(figure=max(context.state.figures))


def edit_figure(context: EditorContext, figure: Figure) -> None:
    def done(stats: StatBlock, pictures: dict[str, bytes]) -> str | None:
        return context.attempt(lambda state: roster.restat(state, figure, stats), pictures)

    side, pictures = context.state.side_index(figure.side), context.draft.pictures
    context.app.push(
        FigureForm(
            context.state.rules, figure.stats, pictures, done, side=side, house=context.state.house
        )
    )


def _ask_what_is_seen(context: EditorContext, figure: Figure) -> None:
    state, name = with_party_chosen(context.state), figure.stats.name

    def submit(typed: dict[str, Any]) -> str | None:
        if typed["name"] and typed["known"]:
            return "Leave the name empty, or untick the box."
        figures = alike(state, figure) if typed.get("all") else [figure]
        named = context.state.with_figures(replace(each, seen_as=typed["name"]) for each in figures)
        known = state.identified | {name} if typed["known"] else state.identified - {name}
        known = state.identified if typed["name"] else known
        return context.attempt(lambda _: replace(named, identified=known))

    fields: list[form.Field] = [
        form.Text("name", "Players see", figure.seen_as, "Winged thing", LONGEST_NAME),
        form.Check("known", "They know its name", is_identified(state, figure)),
    ]
    if (count := len(alike(state, figure))) > 1:
        fields.append(form.Check("all", f"All {count} of its kind", True))
    context.app.push(form.Form(figure.name, fields, submit))


def _group_button(gui: Gui, context: EditorContext, figure: Figure, rect: Rect) -> None:
    def join(name: str) -> str | None:
        return context.attempt(lambda state: groups.joined(state, figure, name))

    def rename(name: str) -> str | None:
        return context.attempt(lambda state: groups.renamed(state, figure.group, name))

    def ask(title: str, name: str, then: Callable[[str], str | None]) -> Action:
        return lambda: context.app.push(name_form(title, name, then))

    items: list[MenuItem | None] = [
        MenuItem(name or "None", partial(join, name), checked=name == figure.group)
        for name in ("", *groups.groups_in(context.state))
    ]
    items += [None, MenuItem("New group…", ask("A new group", "", join), "plus")]
    if figure.group:
        items.append(MenuItem("Rename…", ask("Rename the group", figure.group, rename), "edit"))
    tip = "A group keeps out of a fight until it notices the party, or you call it."
    gui.button(rect, figure.group or "None", gui.menu(rect, items), tooltip=tip)


def _figure_rows(panel: Panel, context: EditorContext, figure: Figure) -> None:
    stats, set_ = figure.stats, partial(_set, context, figure)
    panel.heading(figure.name)
    panel.note(f"{figure.hp} hp · AC {stats.ac} · {stats.top_speed} ft · at {figure.at}")
    sides = {side.name: side.name for side in context.state.sides}

    def edit(how: Callable[[State, Figure, Any], State], value: object) -> None:
        context.change(lambda state: how(state, figure, value))

    enlist, delay = partial(edit, groups.enlist), partial(edit, roster.delay)
    panel.labelled("Side", lambda r: panel.gui.dropdown(r, sides, figure.side, enlist))
    if figure.group or groups.is_foe(context.state, figure):
        panel.labelled("Group", partial(_group_button, panel.gui, context, figure))
    panel.labelled("Arrives", lambda r: panel.gui.dropdown(r, _ARRIVALS, figure.arrives, delay))
    if stats.fly or figure.height:
        stepper = partial(
            panel.gui.stepper, value=figure.height, on_change=partial(set_, "height"),
            high=MOST_HEIGHT, step=CELL_FEET, unit="ft",
        )  # fmt: skip
        panel.labelled("Height", stepper)
    leads = "For Slay the leader and field marshals. If none is ticked, the side's first leads."
    commands = figure.commander == figure.id
    generals = "Under Generals initiative, the figures that are put under it act on its count."
    panel.checkboxes(
        Tick("Leader", figure.leader, partial(edit, roster.promote), leads),
        Tick("Commander", commands, partial(edit, roster.commission), generals),
    )
    own = roster.members_of(context.state, figure.side)
    if not commands and (chiefs := {f.id: f.name for f in own if f.commander == f.id}):
        options: dict[FigureId | None, str] = {None: "No one"}
        options.update(chiefs.items())
        assign = partial(edit, roster.assign)
        under = figure.commander if figure.commander in chiefs else None
        panel.labelled("Under", lambda r: panel.gui.dropdown(r, options, under, assign))
    if figure.side != (state := with_party_chosen(context.state)).party:
        label, ask = public_name(state, figure), partial(_ask_what_is_seen, context, figure)
        tip = "What the table screen calls it until you reveal its name."
        panel.labelled("Players see", lambda r: panel.gui.button(r, label, ask, tooltip=tip))
    unseen = "Other sides know nothing of it until it is found or it attacks."
    real = "A real miniature stands for it on the table screen."
    panel.checkboxes(
        Tick("Hidden", figure.hidden, partial(set_, "hidden"), unseen),
        Tick("Real miniature", figure.miniature, partial(set_, "miniature"), real),
    )
    panel.buttons(
        Button("Edit…", partial(edit_figure, context, figure), key="Enter"),
        Button("Duplicate", partial(_duplicate, context, figure), key="Ctrl+D"),
        Button("Delete", partial(_delete, context), key="Delete", style="danger"),
    )
