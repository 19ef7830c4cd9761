"""Each space's places and distances, as players say them."""

from collections.abc import Callable

from game.battle.model.figure import Figure, Position
from game.battle.model.state import State
from game.battle.model.stats import Attack
from game.battle.protocols.space import SpaceWords
from game.board.zones import zones_of
from game.grid.cells import Feet
from game.rules.spaces.registry import space_of
from game.rules.spaces.zone_space import ZONE_FEET, ZoneSpace
from game.rules.spaces.zone_ways import half_move


class GridWords:
    def __init__(self, state: State) -> None:
        self._state = state

    def place(self, at: Position) -> str:
        return str(at)

    def at_place(self, at: Position) -> str:
        return f"at {at}"

    def area(self, centre: Position) -> str:
        return f"the ground at {centre}"

    def walk(self, feet: Feet) -> str:
        (mover, turn), space = self._state.current(), space_of(self._state)
        verb = "flies" if mover.flies else "swims" if mover.afloat else "moves"
        up = space.elevation(mover)
        if mover.at == turn.began_at and mover.flies:
            return f"flies to {up} ft up" if mover.height else f"lands at {mover.at}"
        return f"{verb} {feet} ft to {mover.at}" + f", {up} ft up" * bool(up)

    def distance(self, figure: Figure, feet: Feet) -> str:
        return f"{feet} ft"

    def range(self, feet: Feet) -> str:
        return f"{feet} ft"

    def out_of_reach(self, attacker: Figure, target: Figure, attack: Attack) -> str:
        space = space_of(self._state)
        if rise := space.elevation(target) - space.elevation(attacker):
            where = f"{abs(rise)} ft {'above' if rise > 0 else 'below'} {attacker.name}"
            return f"{target.name} is {where}, and beyond the reach of the {attack.name}."
        if reach := attacker.stats.reach_of(attack):
            return f"{target.name} is beyond the {reach} ft reach of the {attack.name}."
        return f"{attacker.name} has no reach, and must be in {target.name}'s cell to attack."

    def out_of_range(self, attacker: Figure, target: Figure, furthest: Feet) -> str:
        feet = space_of(self._state).feet_between(attacker, target)
        return f"{target.name} is {feet} ft away, and long range ends at {furthest} ft."


class ZoneWords:
    def __init__(self, state: State) -> None:
        self._state = state

    def place(self, at: Position) -> str:
        return at if isinstance(at, str) else zones_of(self._state.terrain).nearest(at).name

    def at_place(self, at: Position) -> str:
        return f"in {self.place(at)}"

    def area(self, centre: Position) -> str:
        return self.place(centre)

    def walk(self, feet: Feet) -> str:
        figure, turn = self._state.current()
        place = self.place(figure.at)
        if not feet:
            return f"steps about in {place}"
        stayed = place == self.place(turn.began_at) and turn.feet <= figure.speed // 2
        return "breaks off" if stayed else f"moves to {place}"

    def distance(self, figure: Figure, feet: Feet) -> str:
        if feet > figure.speed:
            return "more than a full move"
        return ("no move", "a half move", "a full move")[min(2, feet // half_move(figure))]

    def range(self, feet: Feet) -> str:
        return ("its own zone", "the next zone", "two zones away")[min(2, feet // ZONE_FEET)]

    def out_of_reach(self, attacker: Figure, target: Figure, attack: Attack) -> str:
        space = ZoneSpace(self._state)
        why = space.zone(attacker.at) is space.zone(target.at) and space.kept_off(attacker, target)
        return why or f"{target.name} is in another zone, out of reach of the {attack.name}."

    def out_of_range(self, attacker: Figure, target: Figure, furthest: Feet) -> str:
        return f"{target.name} is more than two zones away."


WORDS: dict[str, Callable[[State], SpaceWords]] = {"grid": GridWords, "zones": ZoneWords}


def words_of(state: State) -> SpaceWords:
    return WORDS[state.space](state)


def place_name(state: State, at: Position) -> str:
    return words_of(state).place(at)


def at_place(state: State, at: Position) -> str:
    return words_of(state).at_place(at)
