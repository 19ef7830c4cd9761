"""Every turn that a drill's figure could take, found through the engine."""

from game.ai.drills.drill import begin, played
from game.rules.commands import Charge, CoverArea, Move, Strike


def every_turn(drill):
    """Moves by the safest path, attacks and charges, in either order; areas where they count."""
    battle = begin(drill.setup, 0)
    rules, start = battle.rules, battle.state
    hero = start.acting

    def attacks(state, kind=Strike):
        tries = [kind(e.id, i) for e in state.enemies_of(hero) for i in rules.attacks_left(state)]
        return [command for command in tries if not rules.check(state, command)]

    def moves(state):
        return [Move(path) for path in rules.safest_paths(state).values()]

    firsts = moves(start)
    if any(aim.kind == "watch" for aim in drill.aims):
        (left, top), (right, bottom) = drill.view
        cells = [
            c for c in start.terrain.grid.cells() if left <= c.x <= right and top <= c.y <= bottom
        ]
        firsts = [CoverArea(cell) for cell in cells if not rules.check(start, CoverArea(cell))]
    yield ()
    yield from ((charge,) for charge in attacks(start, Charge))
    for first in firsts:
        after = attacks(played(drill.setup, [first]).state)
        yield from [(first, strike) for strike in after] or [(first,)]
    for strike in attacks(start):
        yield (strike,)
        if any(aim.kind in ("break-away", "shelter", "out-of-reach") for aim in drill.aims):
            yield from ((strike, move) for move in moves(played(drill.setup, [strike]).state))
