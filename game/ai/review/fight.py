"""The facts of a fight that has ended: who took part, and what came of each attack and power."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from statistics import fmean

from game.ai.review.luck import Throw, felt, throws_of
from game.ai.review.timeline import played
from game.battle.engine.history import Battle
from game.battle.model import events as ev
from game.battle.model.figure import Figure, FigureId
from game.battle.model.plans import AttackPlan
from game.battle.model.powers import Power
from game.battle.model.state import State
from game.rules.odds.table import odds_table_for


@dataclass(eq=False)
class Deed:
    """One attack or one use of a power. Damage beyond what fells a figure is left out."""

    record: int
    round: int
    by: Figure
    plan: AttackPlan | None
    power: Power | None
    """The one used, or the one that goes with the attack."""
    targets: tuple[FigureId, ...]
    harm: Counter[FigureId] = field(default_factory=Counter)
    healed: Counter[FigureId] = field(default_factory=Counter)
    felled: list[FigureId] = field(default_factory=list)
    hampered: dict[FigureId, str] = field(default_factory=dict)
    """Those that it put under a condition, with the effect's name."""
    turns_denied: Counter[FigureId] = field(default_factory=Counter)
    """The turns in which those did nothing, while it lasted."""
    harm_while_helpless: int = 0


@dataclass(frozen=True)
class Exit:
    """How a figure left the fight, for good."""

    before: State
    figure: Figure
    """Just before."""
    fell: bool
    """Or else it fled or gave up."""
    by: Deed | None


class Fight:
    """The records from `start` up to `end`. It knows nothing of a figure that never showed."""

    def __init__(self, battle: Battle, start: int, end: int) -> None:
        self.rules = battle.rules
        self.states = battle.states[start : end + 1]
        self.first, self.last = self.states[0], self.states[-1]
        self.figures: dict[FigureId, Figure] = {}
        """As each was when it joined."""
        shown: set[FigureId] = set()
        for state in self.states:
            for figure in state.fighting():
                self.figures.setdefault(figure.id, figure)
                if not (figure.is_unknown if state.computer_gm else figure.hidden):
                    shown.add(figure.id)
        self.deeds: list[Deed] = []
        self.exits: dict[FigureId, Exit] = {}
        self.turns = Counter[FigureId]()
        self.regained = Counter[FigureId]()
        """By no one's power, as trolls do."""
        self.routs: dict[FigureId, State] = {}
        """The state before each lost heart."""
        self.points: list[str] = []
        """The side that scored each."""
        self._causes: dict[tuple[FigureId, str], Deed] = {}
        self._acted = False
        for index in range(start, end):
            self._read(index, played(battle.states[index], battle.records[index]))
        shown.update(deed.by.id for deed in self.deeds)
        self.figures = {key: each for key, each in self.figures.items() if key in shown}
        self.exits = {key: each for key, each in self.exits.items() if key in shown}
        self.sides = list(dict.fromkeys(figure.side for figure in self.figures.values()))
        self.throws: list[Throw] = [t for t in throws_of(battle)[0] if start <= t.record < end]

    def _read(self, record: int, happenings: Iterator[tuple[State, ev.Event]]) -> None:
        deed: Deed | None = None
        for state, event in happenings:
            match event:
                case ev.Attacked(plan=plan):
                    power = plan.attack.power
                    deed = self._begin(record, state, plan.attacker, plan, power, (plan.target,))
                    if event.struck is not None:
                        self._hurt(state, deed, event.struck, event.damage)
                case ev.PowerUsed(figure=int(user)):
                    deed = self._begin(record, state, user, None, event.power, event.targets)
                case ev.Hurt() if deed and event.figure in deed.targets:
                    self._hurt(state, deed, event.figure, event.damage)
                case ev.Healed() if deed and not deed.plan:
                    deed.healed[event.figure] += event.hp
                case ev.Healed():
                    self.regained[event.figure] += event.hp
                case ev.EffectSet(effect=effect) if effect.condition == "routed":
                    self.routs.setdefault(event.figure, state)
                case ev.EffectSet(effect=effect) if deed and deed.power:
                    if effect.condition and effect.is_harmful and event.figure in deed.targets:
                        deed.hampered[event.figure] = effect.name
                        self._causes[event.figure, effect.name] = deed
                case ev.StatusChanged():
                    self._change_status(state, event, deed)
                case ev.Scored():
                    self.points.append(event.side)
                case ev.TurnLost():
                    self._deny(state.figures[event.figure])
                case ev.TurnBegan():
                    if state.acting and not self._acted:
                        self._deny(state.acting)
                    self.turns[event.turn.figure] += 1
                    deed, self._acted = None, False
                case ev.Stepped() | ev.RoundCounted() | ev.RoundBegan() | ev.PowerUsed():
                    deed = None

    def _begin(
        self,
        record: int,
        state: State,
        by: FigureId,
        plan: AttackPlan | None,
        power: Power | None,
        targets: tuple[FigureId, ...],
    ) -> Deed:
        self.deeds.append(Deed(record, state.round, state.figures[by], plan, power, targets))
        self._acted |= state.turn is not None and state.turn.figure == by
        return self.deeds[-1]

    def _hurt(self, state: State, deed: Deed, key: FigureId, damage: int) -> None:
        victim = state.figures[key]
        deed.harm[key] += (harm := felt(self.rules, state, victim, damage))
        if victim.is_helpless and (cause := self._hamperer_of(victim)):
            cause.harm_while_helpless += harm

    def _hamperer_of(self, figure: Figure) -> Deed | None:
        causes = (self._causes.get((figure.id, effect.name)) for effect in figure.effects)
        return next(filter(None, causes), None) if figure.is_standing else None

    def _deny(self, figure: Figure) -> None:
        if cause := self._hamperer_of(figure):
            cause.turns_denied[figure.id] += 1

    def _change_status(self, state: State, event: ev.StatusChanged, deed: Deed | None) -> None:
        figure = state.figures[event.figure]
        if event.status == "standing":
            self.exits.pop(figure.id, None)
        elif figure.is_standing and event.status != "removed":
            fell = event.status not in ("fled", "surrendered")
            by = deed if fell and deed and figure.id in (*deed.harm, *deed.targets) else None
            self.exits[figure.id] = Exit(state, figure, fell, by)
            if by:
                by.felled.append(figure.id)

    def band(self, side: str) -> list[Figure]:
        return [figure for figure in self.figures.values() if figure.side == side]

    def foes(self, side: str) -> list[Figure]:
        return [figure for figure in self.figures.values() if figure.side != side]

    def deeds_of(self, side: str) -> list[Deed]:
        return [deed for deed in self.deeds if deed.by.side == side]

    def dealt(self, deed: Deed, *, to_friends: bool = False) -> int:
        own = (f for f in map(self.figures.get, deed.harm) if f)
        return sum(deed.harm[f.id] for f in own if (f.side == deed.by.side) == to_friends)

    def hit_points(self, side: str) -> int:
        """As the side began."""
        return sum(max(1, figure.hp) for figure in self.band(side))

    def standing(self, side: str, state: State) -> list[Figure]:
        now = (state.figures.get(figure.id) for figure in self.band(side))
        return [figure for figure in now if figure and figure.is_standing]

    def left(self, side: str, state: State) -> int:
        return sum(max(1, figure.hp) for figure in self.standing(side, state))

    def damage_a_round(self, figure: Figure) -> float:
        """With its best weapons, against its average enemy."""
        table = odds_table_for(self.last.rules, self.last.house)
        own, foes = table.profile(self.figures.get(figure.id, figure)), self.foes(figure.side)
        odds = (own.against(table.profile(foe)) for foe in foes)
        return fmean([max((each.most for each in ways), default=0) for ways in odds] or [0])


def last_fight(battle: Battle) -> Fight | None:
    """None while one is going on, since its facts would give away what the players don't know."""
    states, end = battle.states, battle.cursor
    while end and not (states[end].round or states[end].outcome):
        end -= 1
    if not (states[end].outcome and states[end].round):
        return None
    while end and states[end - 1].outcome:
        end -= 1
    start = end
    while start and states[start].round and not states[start - 1].outcome:
        start -= 1
    return Fight(battle, start, end)
