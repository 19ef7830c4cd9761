"""The one way onto the table for marks and for what is in motion. All else is private."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from game.draw.figures.motion import Motion
from game.draw.overlays.previews import Mark
from game.rules.players.view import PlayersView


@dataclass(frozen=True)
class Overlay:
    """What lies over the table's map. Only `overlay_for` makes one that is not empty."""

    marks: tuple[Mark, ...] = ()
    motion: Motion = field(default_factory=Motion)


def overlay_for(view: PlayersView, marks: Iterable[Mark], motion: Motion | None = None) -> Overlay:
    """A mark shows only if it has a method `for_players(view)`, and then as that returns it."""
    shown = (mark.for_players(view) for mark in marks if hasattr(mark, "for_players"))
    return Overlay(tuple(filter(None, shown)), _motion_seen(view, motion or Motion()))


def _motion_seen(view: PlayersView, motion: Motion) -> Motion:
    figures, shot = view.state.figures, motion.shot
    return Motion(
        {key: at for key, at in motion.places.items() if key in figures},
        shot if shot and view.sees(shot.start) and view.sees(shot.end) else None,
        tuple(
            replace(note, words=note.for_players, working="")
            for note in motion.notes
            if note.for_players and note.figure in figures
        ),
    )
