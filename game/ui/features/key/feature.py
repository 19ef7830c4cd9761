"""Pins and traps on the map, their menus, and which card is up."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from pygame import Rect, Surface

from game.battle.model.events import NoteVisited
from game.battle.model.state import State
from game.board.markers import Note, Trap
from game.draw.figures.key_marks import pin_height, pin_picture, trap_pictures
from game.draw.figures.tokens import centre_of
from game.draw.overlays.label_places import pin_places
from game.draw.overlays.previews import Mark, Previews
from game.draw.primitives.camera import Camera
from game.rules.combat.traps import trap_at
from game.rules.key.computer_gm import Explore, Proceed
from game.rules.key.exploring import notes_here
from game.rules.key.rulings import RevealDoor
from game.rules.key.searching import Disarm, Search
from game.rules.visibility.fog_of_war import explored, in_sight
from game.ui.battle.context import BattleContext
from game.ui.battle.feature import BattleFeature
from game.ui.battle.overruling import overrule
from game.ui.battle.picking import door_at, figure_at
from game.ui.features.key.card import Card, card_height, draw_card
from game.ui.features.key.notes import note_card
from game.ui.features.key.pictures import take_down
from game.ui.features.key.searches import SearchResult, result_of, search_card, search_item
from game.ui.features.key.traps import trap_card, trap_rulings
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_left, cut_right, cut_top, padded
from game.ui.kit.map_view import Click
from game.ui.kit.menu_item import MenuItem
from game.ui.kit.scroll import Scroll
from game.util.words import definite, sentence

Subject = Note | Trap | SearchResult

_LEFT_FOR_THE_LOG = 120
_FLOATING_WIDTH = 300


class _Pins(NamedTuple):
    """A mark, so that no move band or path strikes out a number."""

    pictures: list[tuple[Surface, Rect]]

    def draw(self, previews: Previews) -> None:
        previews.surface.blits(self.pictures, False)


class KeyFeature(BattleFeature):
    def __init__(self, context: BattleContext) -> None:
        super().__init__(context)
        self._stack: list[Subject] = []
        """The last one's card is up, and putting it away brings up the one before."""
        self._scroll, self._pins = Scroll(), _Pins([])
        self._last: State | None = None
        battle = context.match.battle
        is_new = all(isinstance(each.command, Explore | Proceed) for each in battle.records)
        self._entered = battle.states[0 if is_new else battle.cursor].discoveries.visited
        """The pins that have come up."""
        self._latest = self._latest_record()

    def map_changed(self) -> None:
        battle = self.context.match.battle
        events = battle.records[battle.cursor - 1].events if battle.cursor else ()
        arrived_in = {event.cell for event in events if isinstance(event, NoteVisited)}
        self._entered = battle.state.discoveries.visited - arrived_in
        self._stack, self._last = [], None

    # Which card is up

    def _latest_record(self) -> object:
        battle = self.context.match.battle
        return battle.records[battle.cursor - 1] if battle.cursor else None

    def _open(self, *subjects: Subject) -> None:
        self._stack, self._scroll = list(subjects), Scroll()

    def _put_away(self) -> None:
        self._open(*self._stack[:-1])

    def _follow(self) -> None:
        """Brings up what has just been entered, sprung or searched."""
        context, battle = self.context, self.context.match.battle
        state, last = context.match.state, self._last
        if context.playback.state or state is last:
            return
        markers, known = state.terrain.markers, state.discoveries
        here = notes_here(state)
        before, entered = self._entered, known.visited | {note.cell for note in here}
        notes = [note for note in markers.notes if note.cell in entered - before]
        fresh: list[Subject] = [*sorted(notes, key=here.__contains__)]
        old = (last or state).discoveries
        traps = markers.traps if context.match.gm else ()
        fresh += [t for t in traps if known.of(t.cell).sprung > old.of(t.cell).sprung]
        if (record := self._latest_record()) is not self._latest and battle.cursor:
            done = battle.records[battle.cursor - 1]
            if isinstance(done.command, Search) and done.command.by_gm:
                fresh.append(result_of(battle.states[battle.cursor - 1], done, battle.cursor))
        if fresh:
            self._open(*fresh)
        undone = before - entered
        self._stack = [s for s in self._stack if not (isinstance(s, Note) and s.cell in undone)]
        self._last, self._entered, self._latest = state, entered, record

    def _may_read(self, note: Note) -> bool:
        match = self.context.match
        is_told = note.cell in self._entered and match.state.party in match.people()
        return match.gm or (is_told and bool(note.read_aloud or note.picture))

    def _card_of(self, subject: Subject) -> Card | None:
        """None for one that has been erased or undone, or is not for whoever is at the window."""
        context, battle = self.context, self.context.match.battle
        markers = battle.state.terrain.markers
        if isinstance(subject, Note):
            is_shown = subject in markers.notes and self._may_read(subject)
            return note_card(context, subject) if is_shown else None
        if not context.match.gm:
            return None
        if isinstance(subject, Trap):
            return trap_card(context, subject) if subject in markers.traps else None
        stands = subject.cursor <= battle.cursor
        stands = stands and battle.records[subject.cursor - 1] is subject.record
        return search_card(context, subject) if stands else None

    def draw_beside_map(self, gui: Gui, side: Rect | None, area: Rect) -> None:
        card = None
        while self._stack and (card := self._card_of(self._stack[-1])) is None:
            self._stack.pop()
        if card and side:
            most = side.height - gui.px(_LEFT_FOR_THE_LOG)
            place = cut_top(side, min(most, card_height(gui, card, side.width)), gui.gap)
            draw_card(gui, place, card, self._scroll, self._put_away)
        elif card:
            draw_card(gui, self._clear_place(gui, card, area), card, self._scroll, self._put_away)

    def _clear_place(self, gui: Gui, card: Card, area: Rect) -> Rect:
        """With the log folded away: the corner of the map where it covers fewest of the party."""
        state, camera = self.context.shown, self.context.map_view.camera
        width = gui.px(_FLOATING_WIDTH)
        size = Rect(0, 0, width, min(area.height, card_height(gui, card, width)))
        party = (centre_of(state, f) for f in state.standing() if f.side == state.party)
        spots = [Rect(camera.to_screen(at), (0, 0)).inflate([2 * camera.scale] * 2) for at in party]
        corners = ("topright", "bottomright", "topleft", "bottomleft")
        places = (size.move_to(**{corner: getattr(area, corner)}) for corner in corners)
        return min(places, key=lambda place: len(place.collidelistall(spots)))

    # On the map

    def draw_under_figures(self, gui: Gui, camera: Camera) -> None:
        self._follow()
        context = self.context
        gui.surface.blits(trap_pictures(context.moment.state, camera, gui.rect), False)
        notes = tuple(filter(self._may_read, context.match.state.terrain.markers.notes))
        if context.match.is_solo:
            state = context.playback.state or context.match.state
            known = explored(state, in_sight(state))
            notes = tuple(note for note in notes if known[note.cell.y, note.cell.x])
        places = pin_places(context.moment.state, notes, camera, gui.scale) if notes else []
        self._pins.pictures.clear()
        for note, place in zip(notes, places, strict=True):
            if gui.rect.colliderect(place):
                self._place_pin(gui, note, place, pin_height(camera, gui.scale))

    def _place_pin(self, gui: Gui, note: Note, place: Rect, height: int) -> None:
        is_open = self._stack[-1:] == [note]
        picture = pin_picture(note.number, height, note.cell in self._entered, is_open)
        self._pins.pictures.append((picture, place))
        if self.context.tool is None:
            name = note.name if self.context.match.gm else ""
            toggle = self._put_away if is_open else partial(self._open, note)
            gui.area(
                place.inflate(-height // 4, -height // 4),
                toggle,
                label=f"Pin {note.number}",
                tooltip=name,
            )

    def marks(self) -> Sequence[Mark]:
        return [self._pins] if self.context.match.state.terrain.markers.notes else []

    def clicked(self, click: Click) -> None:
        state = self.context.shown
        trap = trap_at(state, state.terrain.grid.cell_at(click.point))
        if trap and self.context.match.gm and not figure_at(state, click.point):
            self._open(trap)

    def map_items(self, click: Click) -> list[MenuItem]:
        context, match, state = self.context, self.context.match, self.context.shown
        items, figure = [], figure_at(state, click.point)
        if figure and figure.can_act and figure.side == state.party:
            is_own = match.is_person(figure) and state.acting in (figure, None)
            items += [search_item(context, figure)] * (match.gm or is_own)
        if trap := trap_at(state, state.terrain.grid.cell_at(click.point)):
            items += self._trap_items(trap)
        door = door_at(state, click.point)
        if match.gm and door is not None and state.terrain.barriers[door].secret:
            reveal = partial(overrule, context, RevealDoor(door))
            items.append(MenuItem("Reveal the door, and leave it shut", reveal, "eye"))
        return items

    def _trap_items(self, trap: Trap) -> list[MenuItem]:
        context, match, state = self.context, self.context.match, self.context.match.state
        items = []
        if match.gm:
            card, rulings = partial(self._open, trap), trap_rulings(context, trap)
            items.append(MenuItem(sentence(trap.name), card, "warning", shortcuts=rulings))
        for figure in filter(match.is_person, state.standing()):
            attempt = Disarm(figure.id, trap.cell)
            if figure.side == state.party and not match.battle.rules.check(state, attempt):
                label = f"{figure.name} tries to disarm {definite(trap.name)}"
                items.append(MenuItem(label, partial(context.give, attempt), "dice"))
        return items

    @property
    def has_banner(self) -> bool:
        return bool(self.context.match.gm and self.context.match.state.picture)

    def draw_banner(self, gui: Gui, rect: Rect) -> None:
        gui.panel(rect)
        inside, label = padded(rect, gui.px(10), gui.px(3)), "Take it down"
        place = cut_right(inside, gui.button_width(label), gui.gap)
        gui.button(place, label, partial(take_down, self.context))
        gui.icon("picture", cut_left(inside, gui.px(18), gui.gap).center)
        gui.text(inside, "A picture covers the map on the table screen.")
