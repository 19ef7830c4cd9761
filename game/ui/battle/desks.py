"""The desks that every battle screen has, in the order of their buttons."""

from game.ui.battle.tools import Desk

DESKS: tuple[type[Desk], ...] = ()
