"""The GM's marks and menu for figures that are yet to arrive."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from game.battle.model.figure import Figure
from game.draw.overlays.previews import Mark
from game.draw.overlays.tactics import Caption, Ghost
from game.draw.primitives import theme
from game.grid.cells import CELL_FEET
from game.rules.rounds.arrivals import CallIn, waiting
from game.rules.spaces.registry import space_of
from game.ui.battle.feature import BattleFeature
from game.ui.kit.menu import Menu
from game.ui.kit.menu_item import MenuItem


class ArrivalsFeature(BattleFeature):
    def _groups(self) -> list[list[Figure]]:
        groups: dict[object, list[Figure]] = {}
        for figure in waiting(self.context.shown) if self.context.match.gm else ():
            groups.setdefault((figure.side, figure.stats.name, figure.arrives), []).append(figure)
        return list(groups.values())

    def menu_items(self) -> list[MenuItem]:
        return [MenuItem("Call in new arrivals…", self._offer, "flag")] if self._groups() else []

    def _offer(self) -> None:
        items = [
            MenuItem(f"{_names(group)} ({_when(group[0]).lower()})", partial(self._call, group))
            for group in self._groups()
        ]
        app = self.context.app
        app.push(Menu(items, (round(8 * app.scale), round(52 * app.scale))))

    def _call(self, group: list[Figure]) -> None:
        context = self.context
        if context.give(CallIn(tuple(figure.id for figure in group))) and context.match.state.round:
            context.app.toast(f"{_names(group)} will arrive as the next round begins.")

    def marks(self) -> Sequence[Mark]:
        """None of them may hide a figure that is really there."""
        marks: list[Mark] = []
        for group in self._groups():
            state = self.context.shown
            space, first = space_of(state), group[0]
            for figure in (f for f in group if not space.occupants(f, f.at)):
                ghost = replace(figure, status="standing", number=None)
                marks.append(Ghost(ghost, self.context.scene.token_for(state, ghost)))
            if all(space.feet_between(first, other) > CELL_FEET for other in state.standing()):
                marks.append(Caption(first, _when(first), theme.TEXT))
        return marks


def _names(group: list[Figure]) -> str:
    return f"{len(group)} × " * (len(group) > 1) + group[0].stats.name


def _when(figure: Figure) -> str:
    return "When called" if figure.arrives == "called" else f"Round {figure.arrives}"
