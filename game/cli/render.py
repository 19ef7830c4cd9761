"""`battlemat render`."""

import io
from pathlib import Path

import pygame

from game.battle.engine.history import Battle
from game.battle.model.scenario import with_party_chosen
from game.cli.finding import find_subject
from game.cli.terminal import refuse_call, warn
from game.draw.map.map_art import art_as_tiled_draws_it
from game.files.disk import write_atomically
from game.files.errors import FileError
from game.files.maps.game_map import GameMap
from game.files.opening import Setup, art_of, open_file, state_of
from game.files.saves import SavedBattle
from game.rules.rule_sets import rules_of

LEAST_PPI, MOST_PPI = 1, 2400


def render_file(file: str, out: Path, ppi: float | None, players: bool, art_only: bool) -> None:
    if out.suffix.lower() != ".png":
        refuse_call(f"the picture's name must end in .png, and '{out}' does not")
    if ppi is not None and not LEAST_PPI <= ppi <= MOST_PPI:
        refuse_call(f"--ppi cannot be {ppi:g}: give a number from {LEAST_PPI} to {MOST_PPI}")
    if art_only and (players or ppi):
        refuse_call("--art-only draws the art at its own size, so it takes no --ppi or --players")
    path = find_subject(file)
    if path.resolve() == out.resolve():
        refuse_call(f"'{out}' is the map itself: give the picture another name")
    opened = open_file(path)
    warn(file, opened.warnings)
    try:
        picture = art_as_tiled_draws_it(art_of(opened)) if art_only else _mat(opened, ppi, players)
    except ValueError as error:
        if ppi:
            refuse_call(f"{file}: {error}")
        raise FileError(path, str(error)) from None
    png = io.BytesIO()
    pygame.image.save(picture, png, "png")
    write_atomically(out, png.getvalue())


def _mat(opened: Setup | SavedBattle | GameMap, ppi: float | None, players: bool) -> pygame.Surface:
    from game.draw.compositor.scene import picture_of
    from game.ui.features.table.picture import players_picture

    state, pictures = state_of(opened), {} if isinstance(opened, GameMap) else opened.pictures
    if not players:
        return picture_of(state, art_of(opened), pictures, ppi=ppi)
    if isinstance(opened, SavedBattle):
        return players_picture(opened.battle, art_of(opened), pictures, opened.templates, ppi)
    battle = Battle(rules_of(state), with_party_chosen(state))
    return players_picture(battle, art_of(opened), pictures, ppi=ppi)
