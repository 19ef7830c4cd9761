"""What a user does straight after opening a file. Only FileError may come of it."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from game.battle.engine.history import Battle
from game.battle.model.commands import Refused
from game.battle.model.figure import Figure
from game.battle.model.state import Side, State
from game.draw.compositor.scene import picture_of
from game.files.band_files import read_band
from game.files.books.entry import Creature, Unreadable
from game.files.books.reading import read_creatures
from game.files.campaigns.adventures import read_adventure
from game.files.campaigns.store import CampaignStore
from game.files.errors import FileError
from game.files.house_rule_sets import read_set
from game.files.maps.game_map import GameMap
from game.files.maps.open_map import open_map
from game.files.maps.write_tiled import write_tiled
from game.files.opening import Setup, open_scenario, state_of
from game.files.saves import SavedBattle, read_save, write_save
from game.files.settings import SettingsFile, read_settings
from game.files.toml import values
from game.files.units.armoury import load_armoury
from game.grid.cells import Cell
from game.rules.commands import RollInitiative
from game.rules.log.narration import narrate
from game.rules.rule_sets import RULE_SETS
from game.rules.setup.deployment import places_round
from game.rules.siege.characters import sheet_lines
from game.ui.presenters import stat_cards as card_text
from game.warbands.band import Band, Unit, band_value, stat_blocks
from game.warbands.making import usual_recipe
from game.warbands.measures import MEASURES, Valuer
from tests.computer import computer_command
from tests.stored_files import write_band, write_scenario

COMMANDS = 6


def _draw(saved: SavedBattle) -> None:
    state = saved.battle.state
    picture_of(state, saved.art, saved.pictures, ppi=min(12, 200 / max(state.terrain.grid.extent)))


def _show_cards(state: State) -> None:
    for figure in state.figures.values():
        card_text.vitals(state.rules, state.house, figure)
        card_text.sections(state.rules, figure)
        sheet_lines(state.house, figure.stats)
        for measure in MEASURES:
            Valuer(measure, state.rules, state.house).working(figure.stats)


@contextlib.contextmanager
def _own_writing() -> Iterator[None]:
    try:
        yield
    except FileError as error:
        raise AssertionError(f"what was written cannot be read: {error.problem}") from error


def play(saved: SavedBattle, folder: Path) -> None:
    battle = saved.battle
    _show_cards(battle.state)
    while battle.question:
        battle.answer()
    since = battle.cursor
    with contextlib.suppress(Refused):
        battle.play(RollInitiative())
    for _ in range(COMMANDS):
        if battle.state.acting:
            with contextlib.suppress(Refused):
                battle.play(computer_command(battle, "rookie"))
    for state, events in battle.past(since):
        list(narrate(state, events))
    _draw(saved)
    with _own_writing():
        write_save(folder / "again.battle", saved)
        assert read_save(folder / "again.battle").battle.state == battle.state


def _battle(first: State) -> Battle:
    return Battle(RULE_SETS[first.rules], first)


def fresh_battle(setup: Setup) -> SavedBattle:
    battle = _battle(setup.scenario.first_state(1))
    return SavedBattle(setup.scenario.name, battle, setup.art, setup.pictures, {})


def use_scenario(path: Path) -> None:
    play(fresh_battle(setup := open_scenario(path)), path.parent)
    assert setup.map_source
    with _own_writing():
        write_scenario(path, setup.scenario, setup.map_source, setup.pictures)
        open_scenario(path)


def _with_two_orcs(game_map: GameMap) -> State:
    state, orc = state_of(game_map), load_armoury().catalogues["siege"].units["orc"]
    places = zip("ab", places_round(state, orc, Cell(1, 1), 2), strict=False)
    figures = [Figure(key, orc, side, at, orc.hp) for key, (side, at) in enumerate(places)]
    return replace(state, sides=(Side("a"), Side("b"))).with_figures(figures)


def use_map(path: Path) -> None:
    game_map = open_map(path)
    battle = _battle(_with_two_orcs(game_map))
    play(SavedBattle(game_map.name, battle, game_map.art, {}, {}), path.parent)
    write_tiled(path.with_name("again.tmx"), game_map)
    with _own_writing():
        open_map(path.with_name("again.tmx"))


def use_save(path: Path) -> None:
    play(read_save(path), path.parent)


def use_band(path: Path) -> None:
    band, armoury = read_band(path), load_armoury()
    band_value(band, armoury, band.measure)
    blocks = stat_blocks(band, armoury, "d20")
    with _own_writing():
        write_band(path, band)
        assert stat_blocks(read_band(path), armoury, "d20") == blocks


def use_book(path: Path) -> None:
    text, armoury = path.read_bytes().decode(errors="ignore"), load_armoury()
    found = read_creatures(text)
    assert all(each.error.startswith("line ") for each in found if isinstance(each, Unreadable))
    band = Band("Imported", tuple(each.unit for each in found if isinstance(each, Creature)))
    with _own_writing():
        write_band(out := path.with_name("imported.toml"), band)
        again = read_band(out)
        out.unlink()
    for rules in RULE_SETS:
        assert stat_blocks(again, armoury, rules) == stat_blocks(band, armoury, rules)


def use_house_rules(path: Path) -> None:
    setup = open_scenario(path.with_name("brawl.toml"))
    first = replace(setup.scenario.setup, house=read_set(path).house)
    play(SavedBattle("", _battle(first), setup.art, setup.pictures, {}), path.parent)


def _campaign(store: CampaignStore) -> None:
    for member in store.campaign.members:
        store.campaign.name_of(store.armoury, member)
        store.campaign.hp_of(store.armoury, member)
    if store.campaign.chapter:
        with contextlib.suppress(Refused):
            play(saved := store.battle(1), store.path.parent)
            store.keep(saved)


def use_campaign(path: Path) -> None:
    _campaign(CampaignStore(path))


def fresh_campaign(adventure: Path) -> CampaignStore:
    opened, mage = read_adventure(adventure), Unit(made=usual_recipe(load_armoury(), "mage"))
    band = Band("Two", (mage, Unit(hired="guard", typed={"siege": {"hp": 9}})))
    return CampaignStore.found("fuzz", band, opened, [b""] * len(opened.stages))


def use_adventure(path: Path) -> None:
    store = fresh_campaign(path)
    try:
        _campaign(store)
    finally:
        store.path.unlink()


def use_settings(path: Path) -> None:
    """The window reads them in a way that must not fail even with FileError."""
    own = SettingsFile().path
    own.write_bytes(path.read_bytes())
    with _own_writing():
        SettingsFile().change(ui_scale=1.5)
    own.unlink()
    read_settings(path, path.read_bytes())


def use_dice(path: Path) -> None:
    try:
        dice = values.dice(path.read_bytes().decode(errors="replace"))
    except ValueError as error:
        raise FileError(path, str(error)) from None
    assert dice.roll(1, 1) in dice.naturals
    assert abs(sum(dice.chances().values()) - 1) < 1e-9
    assert values.dice(str(dice)).naturals == dice.naturals
