"""Draws the pictures in docs/rules.md: `python -m scripts.rule_pictures`.

Each is a real position, refereed and painted by the game, so every number in it is the game's own.
"""

import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

import pygame
from msgspec.structs import replace

from game.battle.engine.history import Battle
from game.battle.model.figure import Figure
from game.battle.model.plans import AttackPlan, MovePlan
from game.draw.compositor.scene import Scene
from game.draw.overlays.previews import Previews
from game.draw.primitives import shapes, theme
from game.draw.primitives.camera import Camera
from game.files.folders import bundled
from game.files.maps.painting.building import thin_walls
from game.files.opening import Setup, open_file
from game.files.toml import values
from game.rules.commands import CoverArea, Move
from game.rules.rule_sets import RULE_SETS
from scripts.art.plan import Plan, Sketch

FOLDER = Path(__file__).parents[1] / "docs" / "images" / "rules"
_PPI = 52
_UNITS = {"F": "fighter", "R": "ranger", "T": "rogue", "C": "cleric"}
_FOES = {"a": "orc", "b": "orc", "s": "bandit-archer"}
_PROPS = {"%": "pale-rubble", "t": "round-table"}


class Diorama:
    """A sketch set out as a battle. Heroes are capitals, and `|` has a wall along its left."""

    def __init__(self, folder: Path, text: str) -> None:
        sketch = Sketch(text)
        self._letters = [letter for letter in _UNITS | _FOES if sketch[letter]]
        _floor_plan(sketch).write(folder)
        scenario = folder / "diorama.toml"
        scenario.write_text(self._scenario(sketch), encoding="utf-8")
        setup = open_file(scenario)
        assert isinstance(setup, Setup)
        self.state = replace(setup.scenario.setup, round=1)
        self.rules = RULE_SETS[self.state.rules]
        self._scene = Scene(setup.art, self.state.terrain.grid, {}, self.state.terrain)
        self.surface = pygame.Surface([side * _PPI for side in sketch.size], 0, 32)
        self.previews = Previews(self.surface, Camera(_PPI, _PPI), self.state, 1.1)
        self._scene.draw_map(self.surface, self.previews.camera, self.state)
        self._figures()

    def _scenario(self, sketch: Sketch) -> str:
        tables = ['map = "diorama.tmx"']
        for letter in self._letters:
            [(x, y)] = sketch[letter]
            side = "heroes" if letter in _UNITS else "foes"
            unit, at = (_UNITS | _FOES)[letter], f"{chr(ord('A') + x)}{y + 1}"
            tables.append(f'[[figure]]\nunit = "{unit}"\nside = "{side}"\nat = "{at}"')
        return "\n".join(tables)

    def _figures(self) -> None:
        self._scene.draw_figures(self.surface, self.previews.camera, self.state)

    def __getitem__(self, letter: str) -> Figure:
        return list(self.state.figures.values())[self._letters.index(letter)]

    def label(self, letter: str, words: str, *, above: bool = False) -> None:
        x, y = self.previews.pixel(self[letter])
        at = x, y + _PPI * (-0.6 if above else 0.6)
        shapes.pill(self.surface, words, at, self.previews.text_size)

    def aim(self, attacker: str, target: str) -> AttackPlan | None:
        plan = self.rules.plan_attack(self.state, self[attacker], self[target], 0)
        legal = plan if isinstance(plan, AttackPlan) else None
        self.previews.sight_line(self[attacker], self[target], legal)
        return legal

    def walk(self, mover: str, path: str) -> None:
        state = self.rules.fresh_turn(self.state, self[mover])
        move = self.rules.plan_move(state, Move(tuple(map(values.cell, path.split()))))
        assert isinstance(move, MovePlan), move
        self.previews.path(self[mover], move, (), True)
        self._figures()
        self.previews.free_attacks(self[mover], move, odds=False)
        self.previews.feet(self[mover], move)


def _floor_plan(sketch: Sketch) -> Plan:
    plan = Plan("diorama", "squares", sketch.size)
    plan.put("Ground", "grass", *plan.cells)
    plan.furnish("Props", {name: sketch[mark] for mark, name in _PROPS.items()})
    thin_walls(plan, "house", [[(x, y), (x, y + 1)] for x, y in sketch["|"]], {})
    return plan


def _sight(scene: Diorama) -> None:
    for target in "ab":
        scene.label(target, "In sight" if scene.aim("R", target) else "No sight")


def _cover(scene: Diorama) -> None:
    for target in "ab":
        plan = scene.aim("R", target)
        assert plan is not None
        scene.label(target, f"{plan.cover_ac:+d} AC")


def _fly_by(scene: Diorama) -> None:
    scene.walk("F", "B3 C3 D3 E3 F3 G3")


def _withdrawal(scene: Diorama) -> None:
    scene.walk("F", "E2 F2")
    scene.walk("T", "E4 F4 G4")


def _ganging_up(scene: Diorama) -> None:
    for attacker, plan in [(letter, scene.aim(letter, "a")) for letter in "FTC"]:
        assert plan is not None
        scene.label(attacker, f"{plan.situation:+d} to hit", above=attacker != "C")


def _shooting_into_melee(scene: Diorama) -> None:
    plan = scene.aim("R", "a")
    assert plan is not None
    scene.label("R", f"{plan.chance('hit'):.0%} hit, {plan.chance('stray'):.0%} stray")


def _difficult_terrain(scene: Diorama) -> None:
    scene.walk("F", "C2 D2 E2 F2")
    scene.walk("T", "C4 D4 E4 F4")


def _pass_through_fire(scene: Diorama) -> None:
    battle = Battle(scene.rules, scene.rules.fresh_turn(scene.state, scene["s"]))
    battle.play(CoverArea(values.cell("D4")))
    scene.state = battle.state
    watch = scene["s"].watch
    assert watch is not None
    scene.previews.region(watch.cells, theme.faded(theme.BAD, 0.2), theme.BAD)
    scene.walk("F", "B4 C4 D4 E4 F4 G4")


_PICTURES: dict[Callable[[Diorama], None], str] = {
    _sight: """
        . . . . | . . .
        . . . . | . a .
        . . . . | . . .
        . R . . . . b .
        . . . . . . . .""",
    _cover: """
        . . . . . . . .
        . R . . . t a .
        . . . . . . . .
        . . . . . | b .
        . . . . . | . .""",
    _fly_by: """
        . . . . . . . .
        . . . . a . . .
        F . . . . . . .
        . . . . . . . .
        . . . . . . . .""",
    _withdrawal: """
        . . . . . . . .
        . . a F . . . .
        . . . . . . . .
        . . b T . . . .
        . . . . . . . .""",
    _ganging_up: """
        . . . . . . . .
        . . F . T . . .
        . . . a . . . .
        . . . . C . . .
        . . . . . . . .""",
    _shooting_into_melee: """
        . . . . . . . .
        . . . . . F . .
        . R . . . a . .
        . . . . . . C .
        . . . . . . . .""",
    _difficult_terrain: """
        . . . % % . . .
        . F . % % . . .
        . . . % . . . .
        . T . . . . . .
        . . . . . . . .""",
    _pass_through_fire: """
        . . . . . . . .
        . . . s . . . .
        . . . . . . . .
        F . . . . . . .
        . . . . . . . .""",
}


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        # A map finds its tiles in a folder beside its own.
        shutil.copytree(bundled("assets") / "tiles", Path(scratch, "assets", "tiles"))
        (maps := Path(scratch, "maps")).mkdir()
        for draw, sketch in _PICTURES.items():
            draw(scene := Diorama(maps, sketch))
            name = draw.__name__.strip("_").replace("_", "-")
            pygame.image.save(scene.surface, FOLDER / f"{name}.jpg")


if __name__ == "__main__":
    main()
