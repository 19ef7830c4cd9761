"""A position need not be a cell: the siege rules, unchanged, in a house of named rooms."""

import pytest
from msgspec import json
from msgspec.structs import replace

from game.ai.players import play_out
from game.battle.model.commands import Refusal
from game.battle.model.scenario import Scenario
from game.battle.model.state import State
from game.battle.protocols.space import Path, Provoking, Stride, Way
from game.board.terrain import Cover, Terrain
from game.grid.grid import Grid
from game.rules.commands import Flee, Move
from game.rules.spaces.registry import SPACES
from game.rules.spaces.words import WORDS, GridWords
from tests.battles import ARCHER, Fight, state_of

ROOMS = ["yard", "porch", "hall", "kitchen", "cellar"]


def apart(a, b):
    return abs(ROOMS.index(a) - ROOMS.index(b))


def rooms_to(start, goal):
    a, b = ROOMS.index(start), ROOMS.index(goal)
    return tuple(ROOMS[a + 1 : b + 1] if a < b else ROOMS[b:a][::-1])


class Rooms:
    """Rooms in a row, 15 ft apart. Everyone in a room reaches everyone else there."""

    has_cells = False

    def __init__(self, state):
        self.state = state

    def feet_between(self, a, b):
        return 15 * apart(a.at, b.at)

    def range_band(self, attacker, target, ends):
        band = apart(attacker.at, target.at)
        return band if band < len(ends) else None

    def enemies_in_reach(self, figure, reach):
        return [e for e in self.state.enemies_of(figure) if self.reaches(figure, e, reach)]

    def reaches(self, attacker, target, reach):
        return attacker.at == target.at

    def half_move(self, figure, usual):
        return usual

    def chore_feet(self, figure, usual):
        return usual

    def enemies_near(self, figure):
        return self.state.enemies_of(figure)

    def engages(self, enemy, figure):
        return enemy.at == figure.at

    def elevation(self, figure):
        return 0

    def provokes(self, enemy, mover, to, height=None):
        return self.engages(enemy, mover)

    def is_beyond(self, start, end, feet, safe):
        return feet > safe

    def closing_in(self, attacker, target):
        return ()

    def stepping(self, mover, to):
        return ()

    def cover(self, attacker, target, reach=None):
        return Cover.NONE

    def closes_on(self, enemy, mover, to):
        return False

    def provoking(self, enemy, mover):
        return Provoking([enemy.at], ())

    def in_the_way(self, mover, at):
        return []

    def within_reach_of(self, enemy, mover, reach):
        return [enemy.at]

    def stride(self, mover, to, odd_diagonal):
        if to in ROOMS and apart(mover.at, to) == 1:
            return Stride(15, False)
        return Refusal("barred", f"The {to} is not next door.")

    def occupants(self, figure, at):
        return []

    def is_at_edge(self, figure):
        return figure.at == "yard"

    def paths(self, mover, odd_diagonal, threats, *, limit, step_threats=None, via=(), goal=None):
        ways = {room: rooms_to(mover.at, room) for room in ROOMS}
        return {
            room: [Path(way, 15 * len(way), sum(at in threats for at in (mover.at, *way[:-1])))]
            for room, way in ways.items()
            if limit is None or 15 * len(way) <= limit
        }

    def way_towards(self, mover, odd_diagonal, enemies, door_feet):
        return Way(min((rooms_to(mover.at, enemy.at) for enemy in enemies), key=len), None)


@pytest.fixture(autouse=True)
def rooms(monkeypatch):
    monkeypatch.setitem(SPACES, "rooms", Rooms)
    monkeypatch.setitem(WORDS, "rooms", GridWords)


def house(places, turn="A", **changes):
    state = state_of(Terrain.open_floor(Grid("square", 1, 1)), places, **changes)
    return Fight(replace(state, space="rooms"), sorted(places), turn)


def test_running_through_an_enemys_room_gives_a_fly_by():
    battle = house({"A": "yard", "b": "porch"})
    paths = battle.rules.safest_paths(battle.state)
    assert paths == {"porch": ("porch",), "hall": ("porch", "hall")}
    assert battle.refusal(Move(("hall",))).reason == "The hall is not next door."
    battle.roll(Move(paths["hall"]), 15, 4)
    assert battle.log == [
        "A moves 15 ft to porch",
        "b fly-by on A: 15 +3 = 18 against AC 14, hit for 4",
        "A moves 15 ft to hall",
    ]


def test_ganging_up_range_and_strays_need_no_cells():
    battle = house({"A": "porch", "B": "hall", "C": "hall", "z": "hall"}, A=ARCHER)
    assert battle.aim("z", by="B").bonus == 4
    shot = battle.strike("z", 13, 2, 5)
    assert (shot.plan.bonus, shot.plan.ac, battle["C"].hp) == (1, 16, 15)


def test_a_figure_leaves_a_melee_and_flees_by_the_yard():
    battle = house({"A": "porch", "b": "porch"})
    assert (battle.dare(Move(("yard",))), battle.dare(Flee())) == ("b", "")
    assert battle.state.outcome.how == "flight"


def test_rookies_fight_it_out_and_the_state_can_be_saved():
    setup = house({"A": "yard", "B": "yard", "c": "cellar"}, turn=None, B=ARCHER).state
    battle = play_out(Scenario("Rooms", setup), seed=1)
    assert (battle.state.outcome.how, next(battle.mismatches(), None)) == ("victory", None)
    assert json.decode(json.encode(battle.state), type=State) == battle.state
