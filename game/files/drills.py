"""The bundled drills: their lessons in one file, and a scenario file for each."""

from dataclasses import dataclass
from pathlib import Path

import msgspec

from game.ai.drills.deeds import figure_named
from game.ai.drills.drill import Aim, AimKind, Drill, DrillTurn
from game.ai.drills.judge import Judge
from game.battle.model.commands import Refused
from game.battle.model.data import Data
from game.battle.model.state import State
from game.files.disk import read_bytes
from game.files.errors import FileError
from game.files.folders import bundled
from game.files.maps.game_map import MapArt
from game.files.opening import open_scenario
from game.files.toml import values
from game.grid.cells import Cell


class _WrittenAim(Data):
    kind: AimKind
    text: str
    targets: tuple[str, ...] = ()
    cells: tuple[str, str] | None = None
    """Opposite corners."""


class _WrittenTurn(Data):
    story: str
    controls: tuple[str, ...]
    aims: tuple[_WrittenAim, ...]
    answer: tuple[str, ...]
    why: str
    figure: str | None = None
    """With None, the scenario's first."""
    or_else: tuple[tuple[str, ...], ...] = ()
    reply: tuple[str, ...] = ()


class Lesson(Data):
    """All of a drill that can be listed without opening its map."""

    key: str
    """Its scenario's file name, and its name in the settings."""
    title: str
    summary: str
    rule: str
    view: tuple[str, str]
    turn: tuple[_WrittenTurn, ...]


class _Lessons(Data):
    drill: tuple[Lesson, ...]


@dataclass(frozen=True)
class OpenDrill:
    """The judge of a drill's first turn, with its map's art."""

    judge: Judge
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
        turns = tuple(_turn(setup, written) for written in lesson.turn)
        first, last = map(values.cell, lesson.view)
        judge = Judge(Drill(lesson.key, lesson.title, lesson.rule, turns, (first, last), setup))
        judge.check()
    except (ValueError, Refused) as error:
        raise FileError(_lessons_path(), str(error), f"drill '{lesson.key}'") from None
    return OpenDrill(judge, opened.art)


def _turn(setup: State, turn: _WrittenTurn) -> DrillTurn:
    figure = figure_named(setup, turn.figure).id if turn.figure else next(iter(setup.figures))
    aims = tuple(Aim(aim.kind, aim.text, aim.targets, _block(aim.cells)) for aim in turn.aims)
    answers = turn.answer, *turn.or_else
    return DrillTurn(figure, turn.story, turn.controls, aims, answers, turn.why, turn.reply)


def _block(corners: tuple[str, str] | None) -> tuple[Cell, ...]:
    if corners is None:
        return ()
    (left, top), (right, bottom) = map(values.cell, corners)
    return tuple(Cell(x, y) for y in range(top, bottom + 1) for x in range(left, right + 1))
