"""A stat block's token, for one that is not on the mat yet."""

from collections.abc import Mapping

from game.battle.stats import StatBlock
from game.draw.tokens import Token
from game.files.scenarios.emblems import emblem_for


def token_of(stats: StatBlock, side: int, pictures: Mapping[str, bytes]) -> Token:
    return Token(side, stats.emblem or emblem_for(stats), picture=pictures.get(stats.picture))
