"""Random figures, set out for a battle."""

from random import Random

from msgspec.structs import replace

from game.battle.model.conditions import Condition
from game.battle.model.dice import parse_dice
from game.battle.model.figure import Figure
from game.battle.model.house_rules import Initiative
from game.battle.model.numbering import numbered
from game.battle.model.objectives import Goal, Objective
from game.battle.model.state import Side, State
from game.battle.model.stats import Attack, StatBlock
from game.board.terrain import Area, Terrain
from game.grid.footprints import Size
from game.rules.spaces.registry import space_of
from tests.soak.chance import d20, monsters, tactics
from tests.soak.chance.maps import Places

_SIZES: list[Size] = [*("medium",) * 5, "tiny", "small", "large", "large", "huge"]
SIDES = ("heroes", "orcs", "wolves")
SWORD = Attack("sword", 3, parse_dice("1d8"))
PIKE = replace(SWORD, name="pike", reach=10)
BOW = Attack("bow", 3, parse_dice("1d6"), range=60)
DAGGER = replace(BOW, name="dagger", range=10, damage=parse_dice("1d4-1"))
CLAW = replace(SWORD, name="claw", count=2, routine="beast", damage=parse_dice("2"))
AXE = replace(SWORD, name="axe", damage=parse_dice("2d8+4"))
ARMS = [(AXE,), (BOW,), (SWORD, BOW), (DAGGER, PIKE), (CLAW, replace(PIKE, routine="beast")), ()]
CONDITIONS: list[frozenset[Condition]] = [frozenset()] * 12
CONDITIONS += [frozenset({"prone"}), frozenset({"stunned"})]


def random_figure(rng: Random, key: int, side: str, places: Places) -> Figure:
    attacks = tuple(tactics.with_rider(rng, attack) for attack in rng.choice(ARMS))
    at = rng.choice(places)
    stats = StatBlock(
        side.title(),
        hp=rng.randint(1, 14),
        ac=rng.randint(4, 22),
        attacks=attacks,
        powers=tuple(tactics.power(rng) for _ in range(rng.choice([0, 1, 2]))),
        level=rng.randint(1, 6),
        primes=rng.choice([(), ("dex", "con")]),
        speed=rng.choice([5, 20, 30, 30, 45]),
        size=rng.choice(_SIZES),
        cr=rng.choice([None, "1"]),
        abilities={"dex": rng.randint(8, 14)},
    )
    hidden, conditions = rng.random() < 0.2, rng.choice(CONDITIONS)
    figure = Figure(key, stats, side, at, stats.hp, hidden=hidden, conditions=conditions)
    return monsters.monstrous(rng, figure) if rng.random() < 0.5 else figure


def random_state(
    rng: Random, rules: str, terrain: Terrain, space: str, places: Places, count: int = 9
) -> State:
    sides = tuple(
        Side(name, rng.random() < 0.2) for name in SIDES[: min(count, rng.choice([2, 2, 3]))]
    )
    house = tactics.house_rules(rng)
    state = State(rules, house, terrain, sides, {}, terrain.doors_open_at_start(), space)
    while (key := len(state.figures)) < count:
        new, room = random_figure(rng, key, sides[key % len(sides)].name, places), space_of(state)
        new = new if room.has_cells else replace(new, height=0)
        if not room.room_for(new, new.at) and not room.occupants(new, new.at):
            state = state.with_figures([d20.trained(rng, new) if rules == "d20" else new])
    named = state.with_figures(numbered(list(state.figures.values())))
    return replace(named, seed=rng.getrandbits(32))


def as_a_skirmish(rng: Random, mode: Initiative, goal: Goal, state: State) -> State:
    cells = tuple(rng.sample([*state.terrain.grid.cells()], 30))
    terrain = replace(state.terrain, areas=(*state.terrain.areas, Area("objective", "Hill", cells)))
    side = rng.choice(SIDES[:2] if goal == "survive" else (None, *SIDES[:2]))
    figures = [
        replace(each, leader=rng.random() < 0.2, commander=rng.choice([None, 0, 1, 2]))
        for each in state.figures.values()
    ]
    figures[6:] = [
        replace(each, status="removed", arrives=rng.choice([2, 3, "called"]))
        for each in figures[6:]
    ]
    return replace(
        state.with_figures(numbered(figures)),
        terrain=terrain,
        house=replace(state.house, initiative=mode),
        objective=Objective(goal, rng.randint(2, 4), rng.choice([None, 2]), side, "Hill"),
    )
