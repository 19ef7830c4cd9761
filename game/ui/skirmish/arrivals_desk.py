"""The GM sees who is yet to arrive, and calls them in."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from game.battle.figure import Figure
from game.draw import theme
from game.draw.previews import Mark
from game.grid.cells import CELL_FEET
from game.rules.common.arrivals import CallIn, waiting
from game.rules.common.spaces import space_of
from game.ui.battle.tools import Desk
from game.ui.gm.ghosts import Caption, Ghost
from game.ui.kit.menu import Menu, MenuItem


class ArrivalsDesk(Desk):
    def _groups(self) -> list[list[Figure]]:
        groups: dict[object, list[Figure]] = {}
        for figure in waiting(self.screen.shown) if self.screen.match.gm else ():
            groups.setdefault((figure.side, figure.stats.name, figure.arrives), []).append(figure)
        return list(groups.values())

    def menu_items(self) -> list[MenuItem]:
        return [MenuItem("Call in new arrivals…", self._offer, "flag")] if self._groups() else []

    def _offer(self) -> None:
        items = [
            MenuItem(f"{_names(group)} ({_when(group[0]).lower()})", partial(self._call, group))
            for group in self._groups()
        ]
        app = self.screen.app
        app.push(Menu(items, (round(8 * app.scale), round(52 * app.scale))))

    def _call(self, group: list[Figure]) -> None:
        screen = self.screen
        if screen.give(CallIn(tuple(figure.id for figure in group))) and screen.match.state.round:
            screen.app.toast(f"{_names(group)} will arrive as the next round begins.")

    def marks(self) -> Sequence[Mark]:
        """None of them may hide a figure that is really there."""
        marks: list[Mark] = []
        for group in self._groups():
            state = self.screen.shown
            space, first = space_of(state), group[0]
            for figure in (f for f in group if not space.occupants(f, f.at)):
                ghost = replace(figure, status="standing", number=None)
                marks.append(Ghost(ghost, self.screen.scene.token_for(state, ghost)))
            if all(space.feet_between(first, other) > CELL_FEET for other in state.standing()):
                marks.append(Caption(first, _when(first), theme.TEXT))
        return marks


def _names(group: list[Figure]) -> str:
    return f"{len(group)} × " * (len(group) > 1) + group[0].stats.name


def _when(figure: Figure) -> str:
    return "When called" if figure.arrives == "called" else f"Round {figure.arrives}"
