"""The bundled drills: their lessons in one file, and a scenario file for each."""

from dataclasses import dataclass
from pathlib import Path

import msgspec

from game.ai.drills.drill import Aim, AimKind, Drill, played
from game.battle.model.commands import Command, Refused
from game.battle.model.data import Data
from game.battle.model.state import State
from game.files.disk import read_bytes
from game.files.errors import FileError
from game.files.folders import bundled
from game.files.maps.game_map import MapArt
from game.files.opening import open_scenario
from game.files.toml import values
from game.grid.cells import Cell
from game.rules.commands import CoverArea, Move, Strike
from game.rules.rule_sets import rules_of


class _WrittenAim(Data):
    kind: AimKind
    text: str
    targets: tuple[str, ...] = ()
    cells: tuple[str, str] | None = None
    """Opposite corners."""


class Lesson(Data):
    """All of a drill that can be listed without opening its map."""

    key: str
    """Its scenario's file name, and its name in the settings."""
    title: str
    summary: str
    rule: str
    story: str
    controls: tuple[str, ...]
    aims: tuple[_WrittenAim, ...]
    answer: tuple[str, ...]
    why: str
    view: tuple[str, str]


class _Lessons(Data):
    drill: tuple[Lesson, ...]


@dataclass(frozen=True)
class OpenDrill:
    """A drill, with its map's art."""

    drill: Drill
    art: MapArt


def _lessons_path() -> Path:
    return bundled("assets") / "drills" / "lessons.toml"


def lessons() -> tuple[Lesson, ...]:
    """In the order that they are taught. Raises FileError."""
    try:
        return msgspec.toml.decode(read_bytes(_lessons_path()), type=_Lessons).drill
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise FileError(_lessons_path(), str(error)) from None


def open_drill(lesson: Lesson) -> OpenDrill:
    """Raises FileError."""
    opened = open_scenario(_lessons_path().with_name(f"{lesson.key}.toml"))
    setup = opened.scenario.setup
    try:
        aims = tuple(Aim(a.kind, a.text, a.targets, _block(a.cells)) for a in lesson.aims)
        answer, (first, last) = commands_for(setup, lesson.answer), map(values.cell, lesson.view)
    except (ValueError, Refused) as error:
        raise FileError(_lessons_path(), str(error), f"drill '{lesson.key}'") from None
    drill = Drill(
        lesson.key, lesson.title, lesson.rule, lesson.story, lesson.controls, aims, answer,
        lesson.why, (first, last), setup,
    )  # fmt: skip
    return OpenDrill(drill, opened.art)


def _block(corners: tuple[str, str] | None) -> tuple[Cell, ...]:
    if corners is None:
        return ()
    (left, top), (right, bottom) = map(values.cell, corners)
    return tuple(Cell(x, y) for y in range(top, bottom + 1) for x in range(left, right + 1))


def commands_for(setup: State, deeds: tuple[str, ...]) -> tuple[Command, ...]:
    """From deeds such as "move D3", "attack Orc 2" and "cover M6". Raises ValueError or Refused."""
    commands: list[Command] = []
    for deed in deeds:
        commands.append(_command(played(setup, commands).state, deed))
    played(setup, commands)
    return tuple(commands)


def _command(state: State, deed: str) -> Command:
    verb, _, what = deed.partition(" ")
    named = {figure.name: figure.id for figure in state.figures.values()}
    if verb == "attack" and what in named:
        return Strike(named[what])
    if verb == "cover":
        return CoverArea(values.cell(what))
    if verb == "move" and (path := rules_of(state).safest_paths(state).get(values.cell(what))):
        return Move(path)
    raise ValueError(f"'{deed}' cannot be done")
