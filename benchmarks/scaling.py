"""What a turn costs on a bigger map, with more figures or maps, and late in a long battle."""

import os
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from itertools import product

from msgspec.structs import replace

from benchmarks.armies import SIDES, face_off
from benchmarks.maps import KINDS
from benchmarks.timing import duration, print_table, verdict
from game.ai.computer_view import view_for
from game.ai.players import LEVELS
from game.battle.engine.history import Battle
from game.battle.model.scenario import Scenario
from game.battle.model.state import MapName
from game.board.warm_up import warm_up
from game.files.autosaves.documents import battle_document
from game.files.autosaves.journal import Journal
from game.files.maps.game_map import MapArt
from game.files.maps.open_map import open_map
from game.files.opening import find
from game.files.saves import SavedBattle, Seat
from game.grid.grid import Grid
from game.rules.commands import RollInitiative
from game.rules.rule_sets import RULE_SETS
from game.rules.setup.other_maps import GoToMap, made_ready
from game.ui.battle.match import Match

SEED = 2024
SMALL, LARGE = Grid("square", 40, 30), Grid("square", 126, 95)
TURNS = 120
"""Ten rounds of the small battle, and one of the crowded one."""
LATE, STRETCH = 1000, 60
NOISE = 1.15
"""Two timings of the same work differ by about this much."""


def _match(scenario: Scenario) -> Match:
    """One side has a person's seat, so that the log is sifted for it."""
    battle = Battle(RULE_SETS[scenario.setup.rules], scenario.first_state(SEED))
    match = Match(SavedBattle(scenario.name, battle, MapArt(), {}, {SIDES[1]: Seat("rookie")}))
    match.give(RollInitiative())
    return match


def _turn(match: Match, level: str) -> float:
    """The CPU seconds to choose and carry out a turn's commands, and bring the log up to date."""
    start, began = time.process_time(), match.state
    while (state := match.state).turn and (state.round, state.turn.figure) == (
        began.round,
        began.current()[0].id,
    ):
        match.follow(LEVELS[level](view_for(match.battle)))
        while match.battle.pending:
            match.answer()
        match.happenings.clear()
        match.shown_log()
    return time.process_time() - start


def _tireless(scenario: Scenario) -> Scenario:
    """No one falls, so every turn has as many figures to reckon with."""
    setup, hp = scenario.setup, 10_000
    hardy = (replace(f, hp=hp, stats=replace(f.stats, hp=hp)) for f in setup.figures.values())
    return replace(scenario, setup=setup.with_figures(hardy))


def _mean_turns(level: str, *scenarios: Scenario) -> list[float]:
    matches = [_match(_tireless(scenario)) for scenario in scenarios]
    for match in matches:
        _turn(match, level)  # Builds the map's tables.
    turns = [[_turn(match, level) for match in matches] for _ in range(TURNS)]
    return [sum(each) / TURNS for each in zip(*turns, strict=True)]


def _first_and_late(level: str, scenario: Scenario) -> tuple[float, float]:
    """The same turns, played on from the long battle and in a new one that starts there."""
    old = _match(_tireless(scenario))
    for _ in range(LATE):
        _turn(old, "rookie")  # Whoever plays them, they leave as long a history.
    battle = Battle(old.battle.rules, old.state)
    new = Match(SavedBattle(scenario.name, battle, MapArt(), {}, old.saved.seats))
    first: list[float] = []
    late: list[float] = []
    for turn in range(STRETCH):
        # Whichever goes second finds some answers remembered.
        pair = [(new, first), (old, late)]
        for match, seconds in pair[:: 1 if turn % 2 else -1]:
            seconds.append(_turn(match, level))
    return sum(first) / STRETCH, sum(late) / STRETCH


def _one_map_and_ten(level: str, scenario: Scenario) -> tuple[float, float]:
    """The same turns with their autosaves, alone and after nine other maps with their own art."""
    scenario, art = _tireless(scenario), open_map(find("dungeon")).art
    first = scenario.first_state(SEED)
    ten = SavedBattle("Ten", Battle(RULE_SETS[first.rules], first), art, {}, {})
    for number in range(2, 11):
        ten.keep_art(own := replace(art, origin=(number, 0)))
        setup = replace(scenario.setup, map=MapName(str(number), art=ten.key_for(own)))
        ten.battle.play(GoToMap(str(number), made_ready(ten.battle.state, setup)))
    alone = replace(ten.battle.state, elsewhere=(), map=MapName())
    one = SavedBattle("One", Battle(ten.battle.rules, alone), art, {}, {})
    matches, journals = [Match(one), Match(ten)], [Journal("battle"), Journal("battle")]
    for match, journal in zip(matches, journals, strict=True):
        match.saved.seats[SIDES[1]] = Seat("rookie")
        match.on_change = partial(_autosave, journal, match.saved)
        match.give(RollInitiative())
        _turn(match, level)
    seconds = [0.0, 0.0]
    for turn in range(TURNS):
        for index in (turn % 2, 1 - turn % 2):
            seconds[index] += _turn(matches[index], level) / TURNS
    for journal in journals:
        journal.close(keep=False)
    return seconds[0], seconds[1]


def _autosave(journal: Journal, saved: SavedBattle) -> None:
    journal.note(battle_document(saved, None))


def _row(change: str, level: str, kind: str, costs: tuple[float, float], most: float) -> list[str]:
    before, after = costs
    figures = duration(before), duration(after), f"{after / before:.2f}×", f"{most:g}×"
    return [change, level, kind, *figures, verdict(after <= most * before)]


def _rows() -> Iterator[list[str]]:
    for level, kind in product(("rookie", "veteran"), KINDS):
        small, large = (KINDS[kind](grid, SEED) for grid in (SMALL, LARGE))
        usual, wide, crowded = _mean_turns(
            level, face_off(small), face_off(large), face_off(small, 60)
        )
        yield _row("10× the cells", level, kind, (usual, wide), 10)
        yield _row("10× the figures", level, kind, (usual, crowded), 10)
        costs = _first_and_late(level, face_off(small))
        yield _row(f"After {LATE:,} turns", level, kind, costs, NOISE)
        costs = _one_map_and_ten(level, face_off(small))
        yield _row("10× the maps, with the autosave", level, kind, costs, NOISE)


if __name__ == "__main__":
    warm_up()
    with tempfile.TemporaryDirectory() as home:
        os.environ["BATTLEMAT_HOME"] = home
        headings = "Change", "Player", "Map", "Before", "After", "Cost", "At most", "Met"
        print_table(headings, _rows())
