"""What the players are shown of a battle, without a window."""

from game.battle.engine.history import Battle
from game.draw.table.public import overlay_for
from game.files.maps.game_map import MapArt
from game.rules.players.memory import Chronicle
from game.rules.players.view import players_view
from game.rules.rule_sets import RULE_SETS
from game.ui.features.table.picture import players_picture


def shown(battle):
    return players_view(battle.rules, battle.state, Chronicle(battle).memory())


def public_marks(window):
    """Those of the window's marks that would reach the table."""
    return overlay_for(shown(window.match.battle), window.screen.moment.marks).marks


def picture_for_players(state, art=None, pictures=None, ppi=20):
    battle = Battle(RULE_SETS[state.rules], state)
    return players_picture(battle, art or MapArt(), pictures or {}, ppi=ppi)
