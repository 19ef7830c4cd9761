"""What a right click offers the GM, on a figure, a door or the ground."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from game.battle.model.conditions import Condition
from game.battle.model.figure import Figure, Status
from game.battle.model.stats import StatBlock
from game.board.terrain import DoorId
from game.draw.primitives.camera import Pixel
from game.files.toml import values
from game.rules.gm.overrides import AddFigures, Newcomer, Overrule, OverruleGroup, SetDoor
from game.rules.rounds.reordering import GiveTurn
from game.rules.spaces.registry import space_of
from game.ui.battle.context import BattleContext
from game.ui.battle.overruling import change, overrule, refusal
from game.ui.battle.picking import door_at, figure_at
from game.ui.features.gm.adding import add_character, add_figures
from game.ui.features.gm.places import gathered
from game.ui.features.gm.rulings import rule, ruling_now
from game.ui.features.gm.wounds import WoundPrompt
from game.ui.forms.figures.form import FigureForm
from game.ui.forms.figures.picker import save_party
from game.ui.kit import form
from game.ui.kit.map_view import Click
from game.ui.kit.menu import Menu
from game.ui.kit.menu_item import MenuItem
from game.util.words import sentence

_FATES: dict[Status, str] = {
    "standing": "In the fight",
    "unconscious": "Unconscious",
    "dying": "Dying",
    "dead": "Dead",
    "surrendered": "Surrendered",
    "fled": "Fled",
}

_AT_A_CLICK: tuple[Condition, ...] = ("stunned", "defenceless", "prone", "blinded")


def map_items(context: BattleContext, click: Click) -> list[MenuItem]:
    state = context.match.state
    door, at = door_at(state, click.point), state.terrain.grid.cell_at(click.point)
    items = [] if door is None else [door_item(context, door)]
    if figure := figure_at(state, click.point):
        items += _FigureMenu(context, figure, click.pixel).items()
    elif at in state.terrain.grid and door is None:
        items += [
            MenuItem("Add figures here…", partial(add_figures, context, at), "plus"),
            MenuItem("Add a quick character here…", partial(add_character, context, at), "person"),
        ]
    return items


def _height_item(context: BattleContext, figure: Figure) -> MenuItem:
    def submit(typed: dict[str, Any]) -> str | None:
        try:
            height = values.height(typed["height"] or 0)
        except ValueError as error:
            return f"Height: {error}."
        if height != figure.height:
            change(context, figure, height=height)
        return None

    def ask() -> None:
        feet = str(figure.height or "")
        field = form.Text("height", "Feet above the floor", feet, "0", is_number=True)
        message = "0 is on the ground. One with no wings stays where you put it."
        context.app.push(form.Form(figure.name, [field], submit, message=message))

    counts = space_of(context.match.state).has_cells
    why_not = None if counts else "By zones, height is not counted."
    return MenuItem("Height…", ask, "chevron-up", disabled=why_not)


def door_item(context: BattleContext, door: DoorId) -> MenuItem:
    state = context.match.state
    barrier, opens = state.terrain.barriers[door], door not in state.open_doors
    kind = "secret " * barrier.secret + "locked " * (barrier.locked and opens)
    label = f"{'Open' if opens else 'Close'} the {kind}door"
    return MenuItem(label, partial(overrule, context, SetDoor(door, opens)), "door")


class _FigureMenu:
    def __init__(self, context: BattleContext, figure: Figure, pixel: Pixel) -> None:
        self._context, self._figure, self._pixel = context, figure, pixel
        self._state = context.match.state
        self._change = partial(change, context, figure)

    def items(self) -> list[MenuItem]:
        figure, change, push = self._figure, self._change, self._context.app.push
        hidden = figure.hidden
        return [
            MenuItem(
                "Damage or heal…", lambda: push(WoundPrompt(self._context, figure)), "heart",
                shortcuts=[self._condition(c) for c in _AT_A_CLICK if figure.is_standing],
            ),
            MenuItem(
                "Reveal" if hidden else "Hide", partial(change, hidden=not hidden),
                "eye" if hidden else "eye-off",
            ),
            *self._turn_items(),
            MenuItem("Remove", partial(change, status="removed"), "trash", "Delete", danger=True),
            MenuItem("More…", lambda: push(Menu(self._more(), self._pixel)), "more"),
        ]  # fmt: skip

    def _more(self) -> list[MenuItem | None]:
        real = self._figure.miniature
        toggle = partial(self._change, miniature=not real)
        fates = Menu(self._fates(), self._pixel)
        return [
            MenuItem("Stat block and picture…", self._edit, "edit"),
            MenuItem("Duplicate", self._duplicate, "copy"),
            _height_item(self._context, self._figure),
            MenuItem("Real miniature", toggle, "person", checked=real),
            MenuItem("Fallen, fled or standing…", partial(self._context.app.push, fates), "skull"),
            None,
            *self._sides(),
        ]

    def _condition(self, name: Condition) -> MenuItem:
        now = self._figure.conditions
        toggle = partial(self._change, conditions=now ^ {name})
        return MenuItem(sentence(name), toggle, checked=name in now)

    def _turn_items(self) -> list[MenuItem]:
        context, figure, acting = self._context, self._figure, self._state.acting
        if acting is None or not figure.is_standing:
            return []
        label = "Start its turn afresh" if figure.id == acting.id else "Take its turn now"
        items = [MenuItem(label, partial(overrule, context, GiveTurn(figure.id)), "play")]
        if figure.side != acting.side and figure.stats.has_melee:
            now = ruling_now(context).waived
            waive = partial(rule, context, waived=now ^ {figure.id})
            items.append(
                MenuItem("Waive its free attack", waive, "shield", checked=figure.id in now)
            )
        return items

    def _fates(self) -> list[MenuItem]:
        now = self._figure.status
        return [
            MenuItem(label, partial(self._meet, status), checked=status == now)
            for status, label in _FATES.items()
        ]

    def _meet(self, status: Status) -> None:
        figure = self._figure
        if status != figure.status:
            self._change(status=status, hp=max(1, figure.hp) if status == "standing" else figure.hp)

    def _sides(self) -> list[MenuItem]:
        context, own = self._context, self._figure.side
        side = [f for f in self._state.figures.values() if f.side == own and f.is_on_mat]
        real = all(figure.miniature for figure in side)
        toggle = OverruleGroup(tuple(replace(figure, miniature=not real) for figure in side))
        save = partial(save_party, context.app, self._state, own, context.match.saved.pictures)
        return [
            *(
                MenuItem(f"Join {other.name}", partial(self._change, side=other.name), "flag")
                for other in self._state.sides
                if other.name != own
            ),
            MenuItem(
                "Real miniatures for the whole side", partial(overrule, context, toggle), "person",
                checked=real,
            ),
            MenuItem("Save this side as a party…", save, "save"),
        ]  # fmt: skip

    def _edit(self) -> None:
        context, figure = self._context, self._figure
        pictures = context.match.saved.pictures

        def done(stats: StatBlock, own: dict[str, bytes]) -> str | None:
            hp = figure.hp
            if stats.hp != figure.stats.hp and hp > 0:
                hp = stats.hp if hp == figure.stats.hp else min(hp, stats.hp)
            command = Overrule(replace(figure, stats=stats, hp=hp))
            if stats == figure.stats:
                return None
            if not (why_not := refusal(context, command)):
                pictures.update(own)
                overrule(context, command)
            return why_not

        side = self._state.side_index(figure.side)
        context.app.push(
            FigureForm(
                self._state.rules, figure.stats, pictures, done, side=side, house=self._state.house
            )
        )

    def _duplicate(self) -> None:
        figure = self._figure
        if places := gathered(self._state, [figure.stats], figure.cell, ()):
            twin = Newcomer(
                figure.stats, places[0], figure.hidden, figure.miniature, seen_as=figure.seen_as
            )
            overrule(self._context, AddFigures(figure.side, (twin,)))
        else:
            self._context.app.toast(f"There is no room beside {figure.name}.", "warning")
