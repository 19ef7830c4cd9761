"""Random worlds, each with twins that differ from it in one secret, and films of their tables.

A hall holds the party and some orcs. Beside it, behind a shut door, is a cellar that has been
explored and is out of sight, where two more lurk. The rest of the map has never been seen.
"""

import zlib
from itertools import pairwise, product
from random import Random

import numpy as np
from msgspec.structs import replace

from game.battle.engine.history import Battle
from game.battle.model.dice import parse_dice
from game.battle.model.effects import Effect
from game.battle.model.events import TerrainChanged
from game.battle.model.figure import CoveredArea
from game.battle.model.fog import FogRules, Veil, pack_cells
from game.battle.model.house_rules import HouseRules
from game.battle.model.numbering import numbered
from game.battle.model.objectives import Objective
from game.battle.model.powers import Power
from game.battle.model.questions import Roll
from game.battle.model.sketch import Stroke, in_dots
from game.battle.model.state import Side, Slot, State
from game.battle.model.stats import Reminder
from game.board.markers import Exit, Markers, Note, Trap
from game.board.terrain import Area, Barrier, Ground, Terrain
from game.draw.fog import rooms
from game.draw.primitives.paint_queue import PaintQueue
from game.files.saves import Seat
from game.grid.cells import Cell
from game.grid.grid import Grid
from game.rules.combat.powers import UsePower
from game.rules.commands import EndTurn, Move, Strike
from game.rules.gm.asides import Draw, ThrowDice
from game.rules.gm.changes import ChangeTerrain
from game.rules.rounds.groups import CallGroup
from game.rules.rule_sets import RULE_SETS
from game.rules.visibility.fog_of_war import BrushFog, SetFog
from game.ui.features.powers.casting import CastingTool
from tests.battles import BOW, LAYOUTS, SWORD, figure
from tests.table_window import TableWindow

SPACES = ("squares", "hexes", "zones")
SECRETS = (
    "passage",
    "room",
    "figure",
    "objective",
    "power",
    "terrain",
    "name",
    "monster",
    "group",
    "key",
    "asides",
)
RULES = RULE_SETS["siege"]
FIREBALL = Power("Fireball", range=60, area="burst", size=10, damage=parse_dice("1d4"), kind="fire")
STENCH = Power("Stench", area="burst", size=10, damage=parse_dice("2"), trigger="aura")
WEB = Power(
    "Web", range=60, area="burst", size=5, leaves="web", lasts=parse_dice("3"), free=True,
    effect=Effect("webbed", attack=-1), duration=parse_dice("3"),
)  # fmt: skip
ENTRY = {"reminders": (Reminder("Curse", "Its bite festers."),), "notes": "It fears the mage."}
HERO, MAGE, ORC, OTHER_ORC, CASTER, PRISONER, LURKER = range(7)
IN_SIGHT = (HERO, MAGE, ORC, OTHER_ORC)


def block(xs, ys):
    return {Cell(x, y) for x, y in product(xs, ys)}


def edges(grid, cells):
    """The outline of some cells, edge by edge."""
    rings = ((*ring, ring[0]) for ring in map(grid.lattice_outline, sorted(cells)))
    every = [tuple(sorted(edge)) for ring in rings for edge in pairwise(ring)]
    return {edge for edge in every if every.count(edge) == 1}


def with_stats(old, **changes):
    return replace(old, stats=replace(old.stats, **changes))


class World:
    """The same seed gives the same world, but for the secret."""

    def __init__(self, seed, space, secret=None):
        rng, self.own = Random(f"{seed} {space}"), Random(f"{seed} {space} {secret}")
        self.seed, self.space, self.secret = seed, space, secret
        layouts = {"squares": LAYOUTS[:1], "hexes": LAYOUTS[1:], "zones": LAYOUTS}[space]
        self.grid = Grid(rng.choice(layouts), 15, 11)
        self.is_thin, self.sight = rng.random() < 0.6, rng.choice([None, 15, 30])
        # A door along one edge would not close a gap in a wall of hexes.
        self.has_cell_doors = not self.is_thin and (rng.random() < 0.6 or self.grid.is_hex)
        right, bottom = rng.randint(6, 8), rng.randint(5, 6)
        self.hall = block(range(4, right + 1), range(2, bottom + 1))
        self.cellar = block(range(0, 4 - (not self.is_thin)), range(1, 8))
        self.right, self.bottom, self.row = right, bottom, rng.randint(3, bottom - 1)
        self.hiding_place = Cell(right, 2)
        # To step beside a hidden figure is to find it.
        self.floor = self.hall - {self.hiding_place, *self.grid.neighbours(self.hiding_place)}
        self.places = rng.sample(sorted(self.floor), 4)
        self.rubble = rng.sample(sorted(self.hall), 2)

    def terrain(self, changed=False):
        gap, right, row, own = int(not self.is_thin), self.right, self.row, Random(self.seed)
        rooms = {"Hall": self.hall, "Cellar": self.cellar}
        beyond = block(range(4, 6), range(self.bottom + 1 + gap, 10))
        if self.secret == "room":
            beyond |= block(range(own.randint(4, 6), 9), range(self.bottom + 1 + gap, 9))
            rooms["Crypt"] = block(range(right + 1 + gap, 13), range(own.randint(0, row), row + 1))
        rooms["Stair" if self.secret != "room" else "Dragon's stair"] = beyond
        doors = [
            (Cell(4, row), Cell(3, row), {}),
            (Cell(4, self.bottom), Cell(4, self.bottom + 1), {"locked": self.secret == "room"}),
        ]
        if self.secret == "passage" or changed:
            doors.append((Cell(right, row), Cell(right + 1, row), {"secret": True}))
            rooms[""] = block(range(right + 1, 12), [row]) | block(range(12, 14), range(2, 7))
        if changed:
            doors.append((Cell(1, 7), Cell(1, 8), {}))
        terrain = self._walled(rooms, doors)
        if changed:
            fence = tuple(map(self.grid.lattice_centre, (Cell(0, 4), Cell(0, 7))))
            terrain = terrain.with_ground({Cell(2, own.randint(5, 7)): Ground.WALL})
            terrain = replace(
                terrain, barriers=(Barrier("cover", fence, sketched=True), *terrain.barriers)
            )
        rooms["Shrine"] = {cell for cell in rooms.pop("", ()) if cell.x >= 12}
        areas = [Area("zone", name, tuple(sorted(cells))) for name, cells in rooms.items() if cells]
        if self.secret == "objective":
            areas.append(Area("objective", "The hoard", (Cell(4, 9), Cell(5, 9))))
        terrain = terrain.with_ground(dict.fromkeys(self.rubble, Ground.DIFFICULT))
        if self.secret == "key":
            terrain = replace(terrain, markers=self._key())
        return replace(terrain, areas=tuple(areas))

    def _key(self):
        """Pins that the party is among, and traps and stairs where no one happens to step."""
        notes = (Note(at, str(n), "Lair", "Beware.", "Dust.") for n, at in enumerate(self.places))
        unstepped = sorted(self.hall - self.floor) if self.space != "zones" else [Cell(4, 9)]
        traps = (Trap(cell, "Pit", harm="2d6") for cell in unstepped)
        exits = (Exit(cell, "crypt", secret=True) for cell in unstepped)
        return Markers(notes=tuple(notes), traps=tuple(traps), exits=tuple(exits))

    def _walled(self, rooms, doors):
        grid, barriers = self.grid, []
        for inside, outside, details in doors:
            ring = grid.lattice_outline(outside)
            [edge] = edges(grid, [inside]) & edges(grid, [outside])
            points = (*ring, ring[0]) if self.has_cell_doors else edge
            barriers.append(Barrier("door", points, self.has_cell_doors, **details))
        if self.is_thin:
            walls = set().union(*(edges(grid, cells) for cells in rooms.values()))
            walls = sorted(walls - {door.points for door in barriers})
            barriers += [Barrier("wall", edge, sketched=True) for edge in walls]
            return replace(Terrain.open_floor(grid), barriers=tuple(barriers))
        floor = {outside for _, outside, _ in doors}.union(*rooms.values())
        rock = dict.fromkeys(set(grid.cells()) - floor, Ground.WALL)
        return replace(Terrain.open_floor(grid).with_ground(rock), barriers=tuple(barriers))

    def figures(self):
        is_renamed, own = self.secret == "name", self.own
        hex_name, effect = ("Vampire's gaze", "enthralled") if is_renamed else ("Hex", "hexed")
        curse = Power(
            hex_name, range=60, effect=Effect(effect, attack=-1), duration=parse_dice("2")
        )
        names = own.choices(["Vampire", "Hero", "Troll"], k=2) if is_renamed else ["Orc"] * 2
        side = "vampires" if is_renamed else "orcs"
        hero, mage, orc, other = self.places
        foe = {"side": side, "hp": 60, "attacks": (BOW, SWORD)}
        figures = [
            figure(HERO, "A", hero, name="Hero", hp=60, miniature=True),
            figure(MAGE, "B", mage, name="Mage", hp=60, powers=(FIREBALL,), attacks=(BOW,)),
            figure(ORC, "a", orc, name=names[0], powers=(curse,), miniature=True, **foe),
            figure(OTHER_ORC, "b", other, name=names[1], immune=("fire",) * is_renamed, **foe),
            figure(CASTER, "c", Cell(1, 1), name="Orc", powers=(FIREBALL,), **foe),
            figure(PRISONER, "d", Cell(1, 3), name="Rat", hp=60, side="rats"),
        ]
        if self.secret == "monster":
            traits = {"spell_resistance": "18", "resist": "cold 5", "subtypes": "evil"}
            for key in (ORC, OTHER_ORC):
                figures[key] = with_stats(figures[key], traits=traits, **ENTRY)
            traits = {"grab": "sword", "constrict": "1d4", "fast_healing": "3"}
            monster = {"traits": traits, "powers": (WEB, STENCH), "grapple": 30, **ENTRY}
            figures[CASTER] = replace(with_stats(figures[CASTER], **monster), at=Cell(1, 2), hp=40)
            traits = {"invisible": "yes", "fast_healing": "3"}
            ghost = {"traits": traits, "powers": (replace(STENCH, size=30),), **ENTRY}
            # By zones, whoever shares a room with it knows that it is there.
            at = Cell(4, 9) if self.space == "zones" else self.hiding_place
            lurker = figure(LURKER, "e", at, name="Ghost", hidden=True, **foe)
            figures.append(replace(with_stats(lurker, **ghost), hp=40))
        if self.secret == "figure":
            in_the_hall = {"at": self.hiding_place, "hidden": True}
            due = {"at": Cell(0, 2), "status": "removed", "arrives": 2}
            how = own.choice([in_the_hall, {"at": Cell(2, 4)}, {"at": Cell(4, 9)}, due])
            if "hidden" not in how and "status" not in how:
                how["watch"] = CoveredArea(Cell(1, 6), frozenset(block(range(3), range(5, 8))), 0)
            name = own.choice(["Orc", "Hero", "Ghost"])
            figures.append(figure(LURKER, "e", Cell(0, 0), name=name, **foe | how))
        if self.secret == "group":
            at = own.choice([Cell(2, 4), Cell(4, 9)])
            figures.append(figure(LURKER, "e", at, name="Orc", group="cellar", **foe))
        return numbered(figures)

    def battle(self):
        figures = {each.id: each for each in self.figures()}
        keys = [HERO, ORC, CASTER, MAGE, OTHER_ORC, PRISONER]
        if LURKER in figures and not (figures[LURKER].is_due or figures[LURKER].is_waiting):
            keys.insert(self.own.randint(1, 6), LURKER)
        sides = tuple(map(Side, dict.fromkeys(each.side for each in figures.values())))
        goal = Objective("break-through", 10, side="heroes", area="The hoard")
        state = State(
            "siege", HouseRules(), self.terrain(), sides, figures, round=1,
            space="zones" if self.space == "zones" else "grid",
            order=tuple(Slot(key, 20 - place) for place, key in enumerate(keys)),
            objective=goal if self.secret == "objective" else None,
        )  # fmt: skip
        battle = Battle(RULES, RULES.fresh_turn(state, figures[HERO]))
        battle.play(SetFog(FogRules(sight=self.sight)))
        cellar = np.array([cell in self.cellar for cell in self.grid.cells()])
        battle.play(BrushFog(pack_cells(cellar), Veil.EXPLORED))
        return battle


class _TableTime(PaintQueue):
    """A slow machine on which only the table's painting takes any time.

    So a frame can differ only if the table has different work to do.
    """

    def __init__(self, app):
        super().__init__(self._read)
        self._now, self._is_running, spend = 0.0, False, app.schedule.use_spare_time

        def spending(guarded):
            self._now, self._is_running = 0.0, True
            try:
                return spend(guarded)
            finally:
                self._now, self._is_running = 0.0, False

        app.schedule.use_spare_time = spending

    def _read(self):
        self._now += 0.0002 * self._is_running
        return self._now

    def add(self, work, *, spare=False):
        list(work)


class Film:
    """Every frame that the table presents in a round, scene by scene."""

    def __init__(self, world, keep=False):
        self.world, self.scenes, self.pictures = world, [], {} if keep else None
        self._rng, self._dice = Random(world.seed), Random(world.seed)
        rooms._kept.clear()
        battle = world.battle()
        with TableWindow.on(battle, size=(320, 200)) as window:
            self._window, app = window, window.app
            sides = (side.name for side in battle.state.sides)
            window.match.saved.seats.update(dict.fromkeys(sides, Seat(real_dice=True)))
            app.paint_queue, app.present = _TableTime(app), self._present
            self._shown = None
            window.open_table((16, 16))
            self._scene("the table opens")
            for _ in IN_SIGHT:
                self._turn()
            self.events = [event for record in battle.records for event in record.events]
            self._scene("an undo", lambda: window.screen.travel(self._undo_the_last_public_turn))

    def _present(self, target, parts=()):
        table = self._window.table.window
        if table and target is table.window:
            self._shown = zlib.crc32(picture := self._window.picture())
            if self.pictures is not None:
                self.pictures[self._shown] = picture

    def _frames(self, times):
        """So many seconds apart, and then with the clock stopped until the painting is done."""
        frames, app = [], self._window.app
        for seconds in (*times, 0):
            app.redraw()
            self._window.send(seconds=seconds)
            frames.append(self._shown)
        while app.is_busy:
            self._window.send()
            frames.append(self._shown)
        while frames[-2:-1] == frames[-1:]:
            frames.pop()
        return frames

    def _scene(self, name, act=lambda: None, times=()):
        act()
        self.scenes.append((name, self._frames(times)))

    def _give(self, command, dice):
        match = self._window.match
        assert self._window.screen.give(command), command
        while question := match.battle.question:
            if match.state.acting.id in IN_SIGHT and question.side == "heroes":
                self._scene("a player is asked", self._window.screen.playback.skip)
            is_d20 = isinstance(question, Roll) and question.dice.sides == (20,)
            face = dice.randint(8, 19) if is_d20 else 1
            match.answer(question.showing(face) if isinstance(question, Roll) else None)

    def _turn(self):
        window, rng, state = self._window, self._rng, self._window.state
        acting = state.acting
        if acting.side == "heroes":
            self._scene("the GM points", self._point, [0.3])
        if acting.id == HERO:
            self._point_past_secrets()
        if acting.id == MAGE:
            window.screen.use(CastingTool(window.screen, acting, 0))
            for cell in (state.figures[OTHER_ORC].at, Cell(self.world.right, self.world.row)):
                self._scene("a power is aimed", lambda at=cell: window.hover(f"@{at}"))
            window.screen.use(None)
        window.hover((0, 0))
        floor = self.world.floor
        bare = replace(state, figures={k: f for k, f in state.figures.items() if k != LURKER})
        paths = [path for path in RULES.safest_paths(bare).values() if floor.issuperset(path)]
        foe = rng.choice([key for key in IN_SIGHT if state.figures[key].side != acting.side])
        walk = Move(rng.choice(sorted(path for path in paths if len(path) < 3) or [()]))
        deed = UsePower(0, foe) if acting.id == ORC else Strike(foe, 0)
        for command in (walk, deed):
            if not RULES.check(window.state, command) and window.state.acting.id == acting.id:
                self._public(command, [0.05, 0.15, 0.3])
                self._scene("it is over", window.screen.playback.skip)
        if window.state.acting.id == acting.id:
            self._public(EndTurn(), [0.05])
        self._secrets()

    def _public(self, command, times):
        self._scene(type(command).__name__, lambda: self._give(command, self._dice), times)

    def _point(self):
        """Anywhere but at a secret in plain sight, which the table does not follow."""
        world = self.world
        cells = self._rng.choice([world.hall, world.hall, set(world.grid.cells())])
        self._window.hover(
            f"@{self._rng.choice(sorted(cells - world.cellar - {world.hiding_place}))}"
        )

    def _point_past_secrets(self):
        """The path is on the table, with miniatures yet to be put on, as the terrain changes."""
        window, world = self._window, self.world
        free = min(world.floor - set(world.places))
        for cell in (free, Cell(4, 9), free):
            self._scene("the GM points", lambda at=cell: window.hover(f"@{at}"), [0.3])
        if world.secret == "terrain":
            old, new = window.state.terrain, world.terrain(changed=True)
            changed = (c for c in new.grid.cells() if new.ground_at(c) != old.ground_at(c))
            ground = tuple((cell, new.ground_at(cell)) for cell in changed)
            self._give(ChangeTerrain(TerrainChanged(ground, new.barriers, new.areas)), None)
        self._scene("the terrain may have changed")
        self._scene("the GM draws and rolls", self._draw_and_roll, [0.3, 9])

    def _draw_and_roll(self):
        """One stroke runs from the hall into the unknown, where the twin's goes on."""
        world = self.world

        def draw(*cells, secret=False):
            points = tuple(in_dots(world.grid.centre(Cell(*cell))) for cell in cells)
            self._give(Draw(Stroke(points, "red", secret)), None)

        rest, dice = [], parse_dice("3d6+2")
        if world.secret == "asides":
            draw(*world.places, secret=True)
            draw((12, 9), (14, 10))
            self._give(ThrowDice(dice, secret=True), None)
            rest = [(14, 9), (11, 9)]
        draw((5, 3), (12, 3), (14, 3), *rest)
        self._give(ThrowDice(dice), None)

    def _secrets(self):
        """All that the GM does out of sight, while the last result is still floating up."""
        window, world, frames = self._window, self.world, []

        def give(command):
            if not RULES.check(window.state, command):
                self._give(command, world.own)
                frames.extend(self._frames([0]))

        while (acting := window.state.acting).id not in IN_SIGHT:
            if acting.id == CASTER and world.secret == "power":
                give(world.own.choice([UsePower(0, aim=Cell(1, 4)), UsePower(0, aim=Cell(0, 6))]))
            if acting.id == PRISONER and world.secret == "power":
                give(Move((Cell(1, 2),)))
                give(Strike(CASTER, 0))
            if acting.id == CASTER and world.secret == "monster":
                give(Strike(PRISONER, 1))
                give(UsePower(0, aim=Cell(1, 6)))
            if acting.id == PRISONER and world.secret == "group":
                give(CallGroup("cellar"))
            if acting.id == LURKER and not acting.hidden:
                give(Strike(PRISONER, 0))
            if window.state.acting.id == acting.id:
                give(EndTurn())
        frames.extend(self._frames([0]))
        self.scenes.append(("the GM is busy", list(dict.fromkeys(frames))))
        self.scenes.append(("the table is kept waiting", [window.screen.playback.busy]))
        self._scene("time passes", times=[0.3, 0.6, 2])

    def _undo_the_last_public_turn(self):
        states = self._window.match.battle.states
        self._window.match.rewind(next(i for i, s in enumerate(states) if s.acting.id == MAGE))
