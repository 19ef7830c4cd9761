"""What a right click offers the GM, on a figure, a door or the ground."""

from functools import partial
from typing import TYPE_CHECKING, get_args

from msgspec.structs import replace

from game.battle.figure import Condition, Figure, Status
from game.battle.stats import StatBlock
from game.board.terrain import DoorId
from game.draw.camera import Pixel
from game.rules.common.overrides import (
    AddFigures,
    GiveTurn,
    Newcomer,
    Overrule,
    OverruleGroup,
    SetDoor,
)
from game.ui.battle.picking import door_at, figure_at
from game.ui.battle.words import sentence
from game.ui.d20.words import is_d20
from game.ui.figures.form import FigureForm
from game.ui.figures.parties import save_party
from game.ui.gm.adding import add_character, add_figures
from game.ui.gm.overruling import change, overrule, refusal
from game.ui.gm.places import gathered
from game.ui.gm.rulings import rule, ruling_now
from game.ui.gm.wounds import WoundPrompt
from game.ui.kit.map_view import Click
from game.ui.kit.menu import Menu, MenuItem

if TYPE_CHECKING:
    from game.ui.battle.screen import BattleScreen

_FATES: dict[Status, str] = {
    "standing": "In the fight",
    "unconscious": "Unconscious",
    "dying": "Dying",
    "dead": "Dead",
    "surrendered": "Surrendered",
    "fled": "Fled",
}


def map_items(screen: "BattleScreen", click: Click) -> list[MenuItem]:
    state = screen.match.state
    door, at = door_at(state, click.point), state.terrain.grid.cell_at(click.point)
    items = [] if door is None else [door_item(screen, door)]
    if figure := figure_at(state, click.point):
        items += _FigureMenu(screen, figure, click.pixel).items()
    elif at in state.terrain.grid and door is None:
        items += [
            MenuItem("Add figures here…", partial(add_figures, screen, at), "plus"),
            MenuItem("Add a quick character here…", partial(add_character, screen, at), "person"),
        ]
    return items


def door_item(screen: "BattleScreen", door: DoorId) -> MenuItem:
    state = screen.match.state
    barrier, opens = state.terrain.barriers[door], door not in state.open_doors
    kind = "secret " * barrier.secret + "locked " * (barrier.locked and opens)
    label = f"{'Open' if opens else 'Close'} the {kind}door"
    return MenuItem(label, partial(overrule, screen, SetDoor(door, opens)), "door")


class _FigureMenu:
    def __init__(self, screen: "BattleScreen", figure: Figure, pixel: Pixel) -> None:
        self._screen, self._figure, self._pixel = screen, figure, pixel
        self._state = screen.match.state
        self._change = partial(change, screen, figure)

    def items(self) -> list[MenuItem]:
        figure, change, push = self._figure, self._change, self._screen.app.push
        hidden = figure.hidden
        return [
            MenuItem(
                "Damage or heal…", lambda: push(WoundPrompt(self._screen, figure)), "heart",
                shortcuts=[self._condition(c) for c in get_args(Condition) if figure.is_standing],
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
            MenuItem("Real miniature", toggle, "person", checked=real),
            MenuItem("Fallen, fled or standing…", partial(self._screen.app.push, fates), "skull"),
            None,
            *self._sides(),
        ]

    def _condition(self, name: Condition) -> MenuItem:
        now = self._figure.conditions
        toggle = partial(self._change, conditions=now ^ {name})
        return MenuItem(sentence(name), toggle, checked=name in now)

    def _turn_items(self) -> list[MenuItem]:
        screen, figure, acting = self._screen, self._figure, self._state.acting
        if acting is None or not figure.is_standing:
            return []
        label = "Start its turn afresh" if figure.id == acting.id else "Take its turn now"
        items = [MenuItem(label, partial(overrule, screen, GiveTurn(figure.id)), "play")]
        if figure.side != acting.side and figure.stats.has_melee:
            now = ruling_now(screen).waived
            waive = partial(rule, screen, waived=now ^ {figure.id})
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
        screen, own = self._screen, self._figure.side
        side = [f for f in self._state.figures.values() if f.side == own and f.is_on_mat]
        real = all(figure.miniature for figure in side)
        toggle = OverruleGroup(tuple(replace(figure, miniature=not real) for figure in side))
        save = partial(save_party, screen.app, self._state, own, screen.match.saved.pictures)
        return [
            *(
                MenuItem(f"Join {other.name}", partial(self._change, side=other.name), "flag")
                for other in self._state.sides
                if other.name != own
            ),
            MenuItem(
                "Real miniatures for the whole side", partial(overrule, screen, toggle), "person",
                checked=real,
            ),
            MenuItem("Save this side as a party…", save, "save"),
        ]  # fmt: skip

    def _edit(self) -> None:
        screen, figure = self._screen, self._figure
        pictures = screen.match.saved.pictures

        def done(stats: StatBlock, own: dict[str, bytes]) -> str | None:
            hp = figure.hp
            if stats.hp != figure.stats.hp and hp > 0:
                hp = stats.hp if hp == figure.stats.hp else min(hp, stats.hp)
            command = Overrule(replace(figure, stats=stats, hp=hp))
            if stats == figure.stats:
                return None
            if not (why_not := refusal(screen, command)):
                pictures.update(own)
                overrule(screen, command)
            return why_not

        side = self._state.side_index(figure.side)
        screen.app.push(
            FigureForm(figure.stats, pictures, done, side=side, d20=is_d20(self._state))
        )

    def _duplicate(self) -> None:
        figure = self._figure
        if places := gathered(self._state, [figure.stats], figure.cell, ()):
            twin = Newcomer(
                figure.stats, places[0], figure.hidden, figure.miniature, seen_as=figure.seen_as
            )
            overrule(self._screen, AddFigures(figure.side, (twin,)))
        else:
            self._screen.app.toast(f"There is no room beside {figure.name}.", "warning")
