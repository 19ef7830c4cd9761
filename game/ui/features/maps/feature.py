"""Stairs on the battle screen, and the GM's menus for other maps."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from pygame import Rect

from game.battle.model.events import TerrainChanged
from game.board.markers import Exit
from game.draw.overlays.exits import ExitMark
from game.draw.overlays.previews import Mark
from game.files.errors import FileError
from game.files.linked_maps import title_of
from game.files.maps.game_map import GameMap
from game.files.maps.open_map import MAP_SUFFIXES
from game.files.opening import SCENARIO_SUFFIX, Setup, summary
from game.grid.cells import CELL_FEET, Cell, Point
from game.grid.footprints import footprint
from game.rules.gm.changes import ChangeTerrain
from game.rules.key.encounters import foes_of, party_of
from game.rules.setup.other_maps import travellers
from game.rules.spaces.registry import space_of
from game.rules.visibility.fog_of_war import explored, in_sight
from game.ui.battle.context import BattleContext
from game.ui.battle.feature import BattleFeature
from game.ui.battle.overruling import overrule
from game.ui.features.maps.journeys import Journeys
from game.ui.kit.gui import Gui
from game.ui.kit.layout import centred, cut_bottom
from game.ui.kit.map_view import Click
from game.ui.kit.menu import Menu
from game.ui.kit.menu_item import MenuItem
from game.util.words import sentence


class MapsFeature(BattleFeature):
    def __init__(self, context: BattleContext) -> None:
        super().__init__(context)
        self._journeys = Journeys(context)
        self._clicked: tuple[Exit, int] | None = None
        """With the place in the history, since the offer lapses when anything else is done."""

    def map_changed(self) -> None:
        self._clicked = None

    @property
    def _is_one_map(self) -> bool:
        return self.context.match.saved.terms is not None

    def _exits(self) -> Sequence[Exit]:
        """Those that this window may show."""
        match = self.context.match
        exits = () if self._is_one_map else match.state.terrain.markers.exits
        if match.keep:
            # A campaign has its own copy of every map that its stairs lead to.
            exits = tuple(each for each in exits if match.gm or match.state.visited(each.to))
        if match.gm or not exits:
            return exits
        state = self.context.playback.state or match.state
        known, is_won = explored(state, in_sight(state)), state.outcome or not foes_of(state)
        # With no GM to reveal it, a secret way is found by standing on it, or by winning.
        return [
            each
            for each in exits
            if known[each.cell.y, each.cell.x]
            and (not each.secret or is_won or each.cell in self._under_party())
        ]

    def _under_party(self) -> set[Cell]:
        state = self.context.match.state
        grid = state.terrain.grid
        return {cell for f in travellers(state) for cell in footprint(grid, f.cell, f.stats.size)}

    def _exit_at(self, point: Point | None) -> Exit | None:
        cell = point and self.context.match.state.terrain.grid.cell_at(point)
        return next((each for each in self._exits() if each.cell == cell), None)

    def _offered(self) -> Exit | None:
        """The one clicked or stood on. A winner who cannot walk there is offered the last."""
        context, exits = self.context, self._exits()
        match, state = context.match, context.match.state
        if not exits or context.tool or context.playback.state or self._journeys.why_not():
            return None
        if self._clicked and self._clicked[0] in exits and self._clicked[1] == match.battle.cursor:
            way = self._clicked[0]
            return way if not match.is_solo or self._is_beside(way) else None
        under = self._under_party()
        onwards = (each for each in exits if not state.visited(each.to))
        unasked = next(onwards, None) if state.outcome and not (match.gm or match.is_solo) else None
        return next((each for each in exits if each.cell in under), unasked)

    def _is_beside(self, way: Exit) -> bool:
        state = self.context.match.state
        space, party = space_of(state), party_of(state)
        return any(space.reaches(f, replace(f, at=way.cell), CELL_FEET) for f in party)

    def _words(self, way: Exit) -> str:
        return f"{way.name} to {title_of(self.context.match.state, way.to)}"

    def _taking(self, way: Exit) -> MenuItem:
        take = partial(self._journeys.to_name, way.to, way)
        why_not = self._journeys.why_not()
        if self.context.match.is_solo and not self._is_beside(way):
            why_not = why_not or "Walk there first."
        return MenuItem(f"Take the {self._words(way)}", take, "stairs", disabled=why_not)

    def clicked(self, click: Click) -> None:
        way = self._exit_at(click.point)
        self._clicked = (way, self.context.match.battle.cursor) if way else None
        if way and not self.context.match.is_solo and (why_not := self._journeys.why_not()):
            self.context.app.toast(why_not, "warning")

    def marks(self) -> Sequence[Mark]:
        pointed = self._exit_at(self.context.point)
        return [
            ExitMark(each.cell, sentence(self._words(each)) if each == pointed else "", each.secret)
            for each in self._exits()
        ]

    def draw_over_map(self, gui: Gui, area: Rect) -> None:
        if way := self._offered():
            item, row = self._taking(way), cut_bottom(area, gui.px(48), gui.gap)
            width = min(row.width, gui.button_width(item.label, "stairs"))
            gui.button(
                centred(row, width, row.height), item.label, item.action, icon="stairs",
                style="primary", key="Enter",
            )  # fmt: skip

    # The GM's

    def menu_items(self) -> list[MenuItem]:
        journeys = self._journeys
        choose = partial(self._choose, "Take the party there", journeys.to_name, journeys.to)
        item = MenuItem("Go to another map…", choose, "map", "Ctrl+B")
        return [item] if self.context.match.gm and not self._is_one_map else []

    def map_items(self, click: Click) -> list[MenuItem]:
        match, way = self.context.match, self._exit_at(click.point)
        items = [self._taking(way)] if way else []
        cell = match.state.terrain.grid.cell_at(click.point)
        if not match.gm or self._is_one_map or cell not in match.state.terrain.grid:
            return items
        link = partial(self._link, way or Exit(cell, ""))
        choose = partial(self._choose, "Link it", link, partial(self._link_to_file, link))
        if way:
            items.append(MenuItem(f"Link the {way.name} to another map…", choose, "map"))
            words = (
                f"Reveal the {way.name}" if way.secret else f"Hide the {way.name} from the players"
            )
            switch = partial(self._set, cell, replace(way, secret=not way.secret))
            items.append(MenuItem(words, switch, "eye" if way.secret else "eye-off"))
            items.append(MenuItem(f"Remove the {way.name}", partial(self._set, cell), "eraser"))
        elif not match.state.round and all(f.at != cell for f in match.state.standing()):
            items.append(MenuItem("Add stairs to another map…", choose, "stairs"))
        return items

    def _choose(
        self,
        verb: str,
        visited: Callable[[str], object],
        other: Callable[[Setup | GameMap], object],
    ) -> None:
        app, state = self.context.app, self.context.match.state
        browse = partial(app.routes.choose_map, verb, self._journeys.read, other)
        names = [each.map.file for each in state.elsewhere]
        items = [
            MenuItem(sentence(title_of(state, name)), partial(visited, name), "map", key)
            for name, key in zip(names, ["Enter", *[None] * len(names)], strict=False)
        ]
        if items:
            more = MenuItem("A new map…", browse, "plus", "Ctrl+B")
            app.push(Menu([*items, None, more], (round(8 * app.scale), round(52 * app.scale))))
        else:
            browse()

    def _link_to_file(self, link: Callable[[str], None], opened: Setup | GameMap) -> None:
        if name := self._journeys.name_of(opened):
            link(name)
        else:
            self.context.app.toast("Save it first, so that stairs can lead to it.", "warning")

    def _link(self, way: Exit, name: str) -> None:
        if self.context.match.state.map.is_called(name):
            self.context.app.toast("The party is on that map already.", "warning")
        else:
            self.context.come_back()
            self._set(way.cell, replace(way, to=name, arrive=None))

    def _set(self, cell: Cell, *way: Exit) -> None:
        markers = self.context.match.state.terrain.markers
        exits = (*(each for each in markers.exits if each.cell != cell), *way)
        overrule(self.context, ChangeTerrain(TerrainChanged(markers=replace(markers, exits=exits))))

    def takes_file(self, path: Path) -> bool:
        """Raises FileError."""
        state = self.context.match.state
        if not self.context.match.gm or self._is_one_map or not travellers(state):
            return False
        if is_ours := path.suffix.lower() in MAP_SUFFIXES or _is_scenario(path):
            self._journeys.to_file(path, ask=True)
        return is_ours


def _is_scenario(path: Path) -> bool:
    """Bands and adventures have the same suffix."""
    try:
        return path.suffix.lower() == SCENARIO_SUFFIX and bool(summary(path))
    except FileError:
        return False
