"""Gathers every map of an adventure's dungeon into one saved battle, for a campaign to keep."""

from pathlib import Path

from msgspec.structs import replace

from game.battle.engine.history import Battle
from game.battle.model.state import State
from game.files.errors import FileError
from game.files.linked_maps import linked, locate, open_for
from game.files.opening import Setup
from game.files.saves import SavedBattle
from game.rules.rounds.groups import has_groups
from game.rules.rule_sets import rules_of
from game.rules.setup.other_maps import made_ready

MOST_MAPS = 50


def staged(setup: Setup, adventure: Path) -> SavedBattle:
    """The band's side is the first. Raises FileError."""
    state, rules = setup.scenario.setup, rules_of(setup.scenario.setup)
    saved = SavedBattle(
        setup.scenario.name, Battle(rules, state), setup.art, dict(setup.pictures), {}
    )
    saved.warnings, band = setup.map_warnings, state.sides[0].name
    if state.terrain.markers.exits:
        state = _with_linked_maps(replace(linked(setup), players=band), saved, adventure)
    elif has_groups(state):
        state = replace(state, players=band)
    saved.battle = Battle(rules, state)
    return saved


def without_allies(battle: Battle) -> Battle:
    """The band takes the place of the scenario's own heroes."""
    state, band = battle.state, battle.state.sides[0].name
    foes = {key: figure for key, figure in state.figures.items() if figure.side != band}
    return Battle(battle.rules, replace(state, figures=foes))


def _with_linked_maps(state: State, saved: SavedBattle, adventure: Path) -> State:
    """Every map that its stairs lead to, however far. Their art and warnings go into `saved`."""
    wanted = [way.to for way in state.terrain.markers.exits]
    for name in wanted:
        if state.map.is_called(name) or state.visited(name):
            continue
        if len(state.elsewhere) == MOST_MAPS:
            raise FileError(adventure, f"the stairs of {saved.name} lead to over {MOST_MAPS} maps")
        try:
            opened = open_for(state, locate(name, [adventure.parent]))
        except FileError as error:
            saved.warnings += (f"some stairs lead nowhere: {error}",)
            continue
        there = made_ready(state, linked(opened, state))
        there = replace(
            there, map=replace(there.map, art=saved.key_for(opened.art)), unvisited=True
        )
        saved.keep_art(opened.art)
        saved.pictures |= opened.pictures if isinstance(opened, Setup) else {}
        state = replace(state, elsewhere=(*state.elsewhere, there))
        wanted += (way.to for way in there.terrain.markers.exits if way.to not in wanted)
    first, *others = (without_dead_ends(each, state) for each in (state, *state.elsewhere))
    return replace(first, elsewhere=tuple(others))


def without_dead_ends(state: State, game: State) -> State:
    """Stairs to a map that the game lacks would keep it from ever being cleared."""
    markers = state.terrain.markers
    exits = tuple(e for e in markers.exits if game.map.is_called(e.to) or game.visited(e.to))
    return replace(state, terrain=replace(state.terrain, markers=replace(markers, exits=exits)))
