"""Every turn that a drill's figure could take, found through the engine."""

from msgspec.structs import replace

from game.ai.drills.aims import ABOUT_THE_END
from game.ai.drills.drill import AverageDice
from game.battle.engine.history import Battle
from game.rules.combat.powers import UsePower
from game.rules.commands import Charge, CoverArea, Move, Strike


def played(judge, commands, seed=None):
    """With average dice, unless there is a seed."""
    battle = AverageDice(judge.start)
    if seed is not None:
        battle = Battle(battle.rules, replace(judge.start, seed=seed))
    for command in commands:
        battle.play(command)
    return battle


def every_turn(judge):
    """Moves by the safest path, attacks and charges, in either order; areas where they count."""
    rules, start = judge.model.rules, judge.start
    hero, kinds = start.acting, {aim.kind for aim in judge.turn.aims}
    (left, top), (right, bottom) = judge.drill.view
    cells = [c for c in start.terrain.grid.cells() if left <= c.x <= right and top <= c.y <= bottom]

    def allowed(state, commands):
        is_on = state.acting and state.acting.id == hero.id
        return [command for command in commands if is_on and not rules.check(state, command)]

    def attacks(state, kind=Strike):
        foes = [enemy.id for enemy in state.enemies_of(hero)]
        tries = [kind(key, i) for key in foes for i in range(len(hero.stats.attacks))]
        for index, power in enumerate(hero.stats.powers if kind is Strike else ()):
            aims = [(None, cell) for cell in cells] if power.area else [(k, None) for k in foes]
            tries += [UsePower(index, *aim) for aim in aims if power.is_harmful]
        return allowed(state, tries)

    def moves(state):
        is_on = state.acting and state.acting.id == hero.id
        return [Move(path) for path in rules.safest_paths(state).values()] if is_on else []

    firsts = allowed(start, map(CoverArea, cells)) if "watch" in kinds else moves(start)
    yield ()
    yield from ((charge,) for charge in attacks(start, Charge))
    for first in firsts:
        after = attacks(played(judge, [first]).state)
        yield from [(first, strike) for strike in after] or [(first,)]
    for strike in attacks(start):
        yield (strike,)
        if (kinds - {"watch"}) & ABOUT_THE_END:
            yield from ((strike, move) for move in moves(played(judge, [strike]).state))
    for gait in rules.actions(start, "gait"):
        if gait.name == "withdraw" and not gait.refusal and "out-of-reach" in kinds:
            after = played(judge, [gait.command]).state
            yield from ((gait.command, move) for move in moves(after))
