"""The GM's labels and menu items for groups."""

from functools import partial
from typing import Any

from game.battle.model.figure import Figure
from game.battle.model.state import State
from game.draw.overlays.tactics import Caption
from game.draw.primitives import theme
from game.files.toml.values import LONGEST_NAME
from game.rules.commands import RollInitiative
from game.rules.gm.grouping import SetGroup, room_mates, usual_group
from game.rules.rounds.groups import CallGroup, waiting, watching
from game.ui.battle.context import BattleContext
from game.ui.battle.overruling import overrule, refusal
from game.ui.kit.dialogs import Answer
from game.ui.kit.form import Check, Field, Form, Text
from game.ui.kit.menu_item import MenuItem
from game.util.caching import remembers_last
from game.util.words import sentence


@remembers_last
def ready(state: State, /) -> list[str]:
    """Between fights, the groups that would be in one if it began."""
    roused = [figure.group for figure in state.standing() if figure.alert and figure.group]
    return [] if state.round else list(dict.fromkeys([*roused, *watching(state)]))


@remembers_last
def captions(state: State, /) -> list[Caption]:
    """The name of each group that is not fighting, under the lowest of it on the map."""
    lowest = {f.group: f for f in sorted(state.standing(), key=lambda figure: figure.cell.y)}
    return [
        Caption(figure, sentence(name), theme.WARNING if name in ready(state) else theme.MUTED)
        for name, figure in lowest.items()
        if name and figure.side != state.party and (figure.is_waiting or not state.round)
    ]


def group_items(context: BattleContext, figure: Figure) -> list[MenuItem]:
    state, name = context.match.state, figure.group
    if figure.side == state.party or not figure.is_living:
        return []
    items = [MenuItem("Group…", partial(_ask_for_group, context, figure), "room")]
    if figure.is_waiting and name in waiting(state) and not state.outcome:
        command = CallGroup(name) if state.round else RollInitiative((name,))
        label = f"Call {name} into the fight" if state.round else f"Start a fight with {name}"
        items.insert(0, MenuItem(label, partial(overrule, context, command), "flag"))
    return items


def _ask_for_group(context: BattleContext, figure: Figure) -> None:
    def submit(values: dict[str, Any]) -> str | None:
        members = mates if values.get("room") else [figure]
        command = SetGroup(tuple(each.id for each in members), values["name"])
        if all(each.group == command.group for each in members):
            return None
        if not (why_not := refusal(context, command)):
            overrule(context, command)
        return why_not

    state = context.match.state
    mates = room_mates(state, figure)
    name = figure.group or usual_group(state, figure)
    fields: list[Field] = [Text("name", "Group", name, "none: in every fight", LONGEST_NAME)]
    fields += [Check("room", f"All {len(mates)} in its room", True)] * (len(mates) > 1)
    loose = tuple(f.id for f in state.standing() if f.side != state.party and not f.group)
    by_room = Answer("One group to each room", partial(overrule, context, SetGroup(loose)))
    message = "A group stays out of a fight until it sees the party, is attacked or is called."
    form = Form(figure.name, fields, submit, message=message, others=[by_room] * bool(loose))
    context.app.push(form)
