"""What may have decided a fight. Each cause is weighed in hit points and told in one sentence.

A weight is an estimate that only ranks the causes. The numbers in a sentence are the record's own.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from statistics import fmean, median
from typing import NamedTuple

from game.ai.review.fight import Deed, Fight
from game.battle.model.events import Checked
from game.battle.model.figure import Figure, FigureId
from game.battle.model.powers import Power
from game.battle.model.state import State
from game.rules.combat.power_hurdles import is_immune
from game.rules.combat.power_uses import uses_left
from game.rules.odds.harm import MOST_ROUNDS
from game.util.words import counted, follows_is, listed
from game.warbands.match_value import value_left

_UNEVEN = 1.25
"""The least ratio of match values that is worth a word."""
_CAUGHT = 2
"""By an area that is never used, at a cautious guess."""
_IN_DOUBT = 0.5
"""The share that counts of what only might have happened."""
_LONG_ODDS = 0.3
_MANY = 6
"""Fewer attacks show no habit."""
_STILL_OPEN = 0.7
"""A side with less than this share of its enemies' hit points is as good as beaten."""
_A_ROUT = 0.15
"""The least share of a side's hit points."""


class Cause(NamedTuple):
    kind: str
    worth: float
    """To the side that the sentence is about. Less than 0 if it did that side harm."""
    words: str
    """With no capital or full stop."""
    figure: FigureId | None = None
    """Whom it is about, so that no one is the subject twice."""


class Party(NamedTuple):
    """One side of a fight, and how to speak of it."""

    fight: Fight
    side: str
    viewer: str | None

    @property
    def name(self) -> str:
        """It goes with verbs in the past, which need not know if it is a plural."""
        if self.side == self.viewer:
            return "you"
        rest = self.side.removeprefix("The ").removeprefix("the ")
        return f"the {rest}" if rest != self.side or rest.islower() else rest

    @property
    def their(self) -> str:
        return "your" if self.side == self.viewer else "their"

    @property
    def rivals(self) -> list["Party"]:
        return [self._replace(side=side) for side in self.fight.sides if side != self.side]

    @property
    def enemy(self) -> str:
        return self.rivals[0].name if len(self.rivals) == 1 else "the others"

    @property
    def of_the_enemy(self) -> str:
        """To follow a number."""
        is_viewers = [rival.side for rival in self.rivals] == [self.viewer]
        return "of your figures" if is_viewers else "of the enemy"


def _named(figures: Sequence[Figure], many: str) -> str:
    """By name, unless there are too many."""
    if len(figures) > 2:
        return f"{len(figures)} {many}"
    return listed([figure.name for figure in sorted(figures, key=lambda figure: figure.id)])


def in_rounds(rounds: Iterable[int]) -> str:
    """
    >>> in_rounds([2, 2]), in_rounds([1, 3]), in_rounds([1, 2, 4, 6])
    ('in round 2', 'in rounds 1 and 3', 'in 4 different rounds')
    """
    each = [str(number) for number in sorted(set(rounds))]
    if len(each) > 3:
        return f"in {len(each)} different rounds"
    return f"in round{'s' * (len(each) > 1)} {listed(each)}"


def hit_points(amount: float) -> str:
    return counted(round(amount), "hit point")


def _enemies_among(party: Party, keys: Iterable[FigureId]) -> list[Figure]:
    known = filter(None, map(party.fight.figures.get, dict.fromkeys(keys)))
    return [figure for figure in known if figure.side != party.side]


def _uneven_sides(party: Party) -> Iterator[Cause]:
    fight = party.fight
    band, foes = fight.band(party.side), fight.foes(party.side)
    is_called = any(attack.called for f in fight.figures.values() for attack in f.stats.attacks)
    if is_called or len(party.rivals) > 1:
        return
    ours, theirs = (value_left(each, fight.last.rules, fight.last.house) for each in (band, foes))
    if ours >= _UNEVEN * theirs:
        weaker = fight.hit_points(party.rivals[0].side)
        how = "far " * (ours >= _UNEVEN**2 * theirs)
        values = [f"{value:.{int(theirs < 10)}f}".removesuffix(".0") for value in (ours, theirs)]
        words = f"{party.name} began {how}the stronger, at a match value of {' to '.join(values)}"
        yield Cause("uneven", weaker * (ours / theirs - 1), words)


def _worth_of(party: Party, deed: Deed) -> float:
    """With what its dice gave taken out, since that counts as luck."""
    fight = party.fight
    luck = sum(throw.luck_for(party.side) for throw in fight.throws if throw.record == deed.record)
    harm = 0 if deed.plan else fight.dealt(deed) - luck - fight.damage_a_round(deed.by)
    victims = _enemies_among(party, deed.hampered)
    denied = sum(deed.turns_denied[f.id] * fight.damage_a_round(f) for f in victims)
    fled = (fight.exits.get(figure.id) for figure in victims)
    driven_off = sum(each.figure.hp for each in fled if each and not each.fell)
    return harm + denied + driven_off + deed.harm_while_helpless * _IN_DOUBT * bool(victims)


def _telling_powers(party: Party) -> Iterator[Cause]:
    """A figure's damaging areas are told together, and each power that hampers by itself."""
    uses: dict[tuple[FigureId, str], dict[Deed, Power]] = defaultdict(dict)
    for deed in party.fight.deeds_of(party.side):
        if deed.power and _enemies_among(party, deed.hampered):
            uses[deed.by.id, deed.power.name][deed] = deed.power
        elif deed.power and deed.power.area and len(_enemies_among(party, deed.harm)) > 1:
            uses[deed.by.id, ""][deed] = deed.power
    for (user, hampering), powers in uses.items():
        deeds, names = list(powers), list(dict.fromkeys(each.name for each in powers.values()))
        did = _hampered_by(party, deeds) if hampering else _caught_by(party, deeds)
        words = f"{deeds[0].by.name}'s {listed(names)} {in_rounds(d.round for d in deeds)} {did}"
        yield Cause("power", sum(_worth_of(party, deed) for deed in deeds), words, user)


def _hampered_by(party: Party, deeds: Sequence[Deed]) -> str:
    hampered = {key: effect for deed in deeds for key, effect in deed.hampered.items()}
    victims = _enemies_among(party, hampered)
    effect, whom = hampered[victims[0].id], _named(victims, party.of_the_enemy)
    turns = sum(deed.turns_denied[each.id] for deed in deeds for each in victims)
    did = f"left {whom} {effect}" if follows_is(effect) else f"took effect on {whom}"
    costs = [counted(turns, "lost turn")] * bool(turns)
    if harm := sum(deed.harm_while_helpless for deed in deeds):
        costs.append(f"{harm} damage taken while helpless")
    records = {deed.record for deed in deeds}
    saves = [t for t in party.fight.throws if t.record in records and isinstance(t.event, Checked)]
    due = sum(1 - (save.chance or 0) for save in saves)
    did += " against the odds" * (sum(not save.success for save in saves) > 2 * due)
    return f"{did}, which meant {listed(costs)}" if costs else did


def _caught_by(party: Party, deeds: Sequence[Deed]) -> str:
    caught = _enemies_among(party, (key for deed in deeds for key in deed.harm))
    felled = _enemies_among(party, (key for deed in deeds for key in deed.felled))
    in_line = all(deed.power and deed.power.area in ("line", "wall") for deed in deeds)
    how = " in a row" if in_line else " bunched together" * (len(caught) > 2)
    harm = sum(map(party.fight.dealt, deeds))
    did = f"caught {len(caught)} {party.of_the_enemy}{how}, dealing {harm} damage"
    if len(felled) == len(caught):
        return f"{did} and felling them {'both' if len(felled) == 2 else 'all'}"
    return f"{did} and felling {_named(felled, 'of them')}" if felled else did


def _unused(fight: Fight, figure: Figure) -> list[tuple[Power, float]]:
    """The harmful powers that it had in store and never tried, with what each might have dealt."""
    tried = {deed.power.name for deed in fight.deeds if deed.power and deed.by.id == figure.id}
    usual = fight.damage_a_round(figure)
    spare = (
        (power, (power.damage.mean if power.damage else 2 * usual) * (_CAUGHT if power.area else 1))
        for power in figure.stats.powers
        if power.is_harmful and not (power.trigger or power.only or power.name in tried)
        if uses_left(figure, power)
        if not all(is_immune(foe, power) for foe in fight.foes(figure.side))
    )
    return sorted(((p, harm - usual) for p, harm in spare if harm > usual), key=lambda e: -e[1])[:2]


def _early_losses(party: Party) -> Iterator[Cause]:
    fight, band = party.fight, party.fight.band(party.side)
    first_blow, end = fight.deeds[0].round, fight.last.round
    usual = median(map(fight.damage_a_round, band))
    for figure in band:
        gone = fight.exits.get(figure.id)
        if not (gone and gone.fell) or 2 * gone.before.round >= first_blow + end:
            continue
        unused, blows = _unused(fight, figure), fight.damage_a_round(figure)
        worth = (blows - usual) * min(end - gone.before.round, MOST_ROUNDS)
        worth = max(0, worth) + sum(harm for _, harm in unused)
        is_hardest = all(fight.damage_a_round(f) < blows for f in band if f is not figure)
        role = "leader" if figure.leader else "hardest hitter" if is_hardest else ""
        if not (role or unused):
            continue
        whom = f"{party.their} {role}, {figure.name}," if role else figure.name
        by = f" to {gone.by.by.name}" if gone.by and gone.by.by.side != party.side else ""
        words = f"{party.name} lost {whom}{by} as early as round {gone.before.round}"
        if unused:
            words += f", with {listed([power.name for power, _ in unused])} still unused"
        elif not fight.turns[figure.id]:
            words += ", before its first turn"
        yield Cause("loss", -worth, words, figure.id)


def _powers_kept_back(party: Party) -> Iterator[Cause]:
    fight = party.fight
    for figure in fight.band(party.side):
        if (turns := fight.turns[figure.id]) >= 3 and (unused := _unused(fight, figure)):
            names = " or ".join(power.name for power, _ in unused)
            words = f"{figure.name} had {turns} turns and never used {names}"
            yield Cause("unused", -sum(harm for _, harm in unused), words, figure.id)


def _powers_wasted(party: Party) -> Iterator[Cause]:
    for deed in party.fight.deeds_of(party.side):
        power = None if deed.plan else deed.power
        if power and power.uses and power.damage and not (power.leaves or deed.harm.total()):
            words = f"{deed.by.name}'s {power.name} in round {deed.round} harmed no one"
            worth = power.damage.mean * (_CAUGHT if power.area else 1)
            yield Cause("wasted", -worth, words, deed.by.id)


def _harm_to_friends(party: Party) -> Iterator[Cause]:
    fight = party.fight
    harms = {deed: fight.dealt(deed, to_friends=True) for deed in fight.deeds_of(party.side)}
    if total := sum(harms.values()):
        worst = max(harms, key=harms.__getitem__)
        words = f"{party.name} dealt {total} damage to {party.their} own side"
        if 2 * harms[worst] > total:
            how = "stray shot" if worst.plan or not worst.power else worst.power.name
            share = "all" if harms[worst] == total else "most"
            words += f", {share} of it by {worst.by.name}'s {how} in round {worst.round}"
        elif all(deed.plan for deed, harm in harms.items() if harm):
            words += " by shooting into melees"
        yield Cause("friends", -total, words)


def _free_attacks(party: Party) -> Iterator[Cause]:
    fight, own = party.fight, {figure.id for figure in party.fight.band(party.side)}
    free = [deed for deed in fight.deeds if deed.plan and deed.plan.free]
    given = [deed for deed in free if deed.targets[0] in own]
    cost = sum(map(fight.dealt, given))
    if cost and len(given) > 1:
        had = sum(fight.dealt(deed) for deed in free if deed.by.id in own)
        felled = [fight.figures[key] for deed in given for key in deed.felled if key in own]
        words = f"{party.name} gave away {len(given)} free attacks, which cost {hit_points(cost)}"
        words += f" and felled {_named(felled, 'figures')}" * bool(felled)
        yield Cause("free attacks", min(0, had - cost), words)


def _blows_spread(party: Party) -> Iterator[Cause]:
    """Wounds on those who fought on to the end, which together would have felled some."""
    fight = party.fight
    harm = sum((deed.harm for deed in fight.deeds_of(party.side) if deed.plan), Counter[int]())
    foes = [f for rival in party.rivals for f in fight.standing(rival.side, fight.last)]
    wounds = {f.id: min(harm[f.id], fight.figures[f.id].hp - f.hp) for f in foes}
    hurt = [fight.figures[key] for key, wound in wounds.items() if wound > 0]
    total = spare = sum(wounds[figure.id] for figure in hurt)
    felled = 0
    for needs in sorted(fight.rules.hit_points_to_fall(fight.first, each) for each in hurt):
        spare -= needs
        felled += spare >= 0
    if len(hurt) >= 3 and felled:
        words = (
            f"{party.name} spread {total} damage over {len(hurt)} enemies who all stayed on their "
            f"feet, when it was enough to fell {felled} of them"
        )
        yield Cause("spread", -total * _IN_DOUBT * felled / len(hurt), words)


def _idle_figures(party: Party) -> Iterator[Cause]:
    fight, band = party.fight, party.fight.band(party.side)
    busy = {deed.by.id for deed in fight.deeds}
    denied = sum((deed.turns_denied for deed in fight.deeds), Counter[int]())
    # Until the first blow, everyone is marching.
    marching, rounds = fight.deeds[0].round - 1, fight.last.round
    turns = {f.id: min(rounds, fight.turns[f.id]) - denied[f.id] - marching for f in band}
    if idle := [f for f in band if f.id not in busy and turns[f.id] >= 2 and f.stats.attacks]:
        worth = sum(min(turns[f.id], MOST_ROUNDS) * fight.damage_a_round(f) for f in idle)
        whom = _named(idle, f"of {party.their} {len(band)} figures")
        words = f"{party.name} fought short-handed: {whom} made no attack in {rounds} rounds"
        if len(idle) == len(band):
            words = f"{party.name} made no attack in all of {rounds} rounds"
        yield Cause("idle", -worth * _IN_DOUBT, words)


def _head_start(party: Party) -> Iterator[Cause]:
    fight = party.fight
    replies = (n for n, deed in enumerate(fight.deeds) if _is_a_reply(party, deed))
    if (reply := next(replies, None)) is None:
        return
    opening = [deed for deed in fight.deeds[:reply] if deed.plan and deed.by.side == party.side]
    harm = sum(map(fight.dealt, opening))
    felled = _enemies_among(party, (key for deed in opening for key in deed.felled))
    if len(felled) > 1 or (felled and fight.deeds[reply].round > opening[0].round):
        how = "struck first"
        if any(side.surprised and side.name != party.side for side in fight.first.sides):
            how = "had the surprise"
        elif all(deed.plan and deed.plan.attack.is_ranged for deed in opening):
            how = "shot first"
        words = (
            f"{party.name} {how}, dealing {harm} damage and felling {_named(felled, 'figures')} "
            f"before {party.enemy} hit back in round {fight.deeds[reply].round}"
        )
        yield Cause("head start", harm * _IN_DOUBT, words)


def _is_a_reply(party: Party, deed: Deed) -> bool:
    is_hostile = deed.plan is not None or (deed.power is not None and deed.power.is_harmful)
    return deed.by.side != party.side and is_hostile


def _champion(party: Party) -> Iterator[Cause]:
    fight, band = party.fight, party.fight.band(party.side)
    harms = Counter[FigureId]()
    for deed in fight.deeds_of(party.side):
        harms[deed.by.id] += fight.dealt(deed)
    if len(band) < 2 or sum(bool(deed.harm) for deed in fight.deeds_of(party.side)) < _MANY:
        return
    [(key, harm)] = harms.most_common(1)
    share = harms.total() / len(band)
    if harm and harm >= max(1.6 * share, 0.4 * harms.total()):
        own = (deed for deed in fight.deeds if deed.by.id == key)
        felled = _enemies_among(party, (each for deed in own for each in deed.felled))
        part = "all" if harm == harms.total() else f"{harm} of"
        words = f"{fight.figures[key].name} carried {party.name}, dealing {part} {party.their} "
        words += f"{harms.total()} damage"
        words += f" and felling {_named(felled, 'enemies')}" * bool(felled)
        yield Cause("champion", (harm - share) * _IN_DOUBT, words, key)


def _long_odds(party: Party) -> Iterator[Cause]:
    """Against the hit chance of a plain fight, which is about even."""
    fight = party.fight
    for foe in fight.foes(party.side):
        deeds = [deed for deed in fight.deeds_of(party.side) if deed.targets == (foe.id,)]
        plans = [deed.plan for deed in deeds if deed.plan and not deed.plan.attack.called]
        if len(plans) < _MANY:
            continue
        odds, harm = fmean(plan.chance("hit") for plan in plans), sum(map(fight.dealt, deeds))
        if odds <= _LONG_ODDS:
            worth = sum((0.5 - plan.chance("hit")) * plan.mean_damage for plan in plans)
            words = (
                f"{party.name} spent {len(plans)} attacks on {foe.name} at about {odds:.0%} to "
                f"hit, for {harm or 'no'} damage"
            )
            yield Cause("long odds", -worth * _IN_DOUBT, words, foe.id)


def _healing(party: Party) -> Iterator[Cause]:
    fight = party.fight
    for figure in fight.band(party.side):
        cures = sum((d.healed for d in fight.deeds if d.by.id == figure.id), Counter[FigureId]())
        if healed := cures.total():
            words = f"{figure.name} kept {party.name} going, with {hit_points(healed)} of healing"
            if cures.keys() == {figure.id}:
                words = f"{figure.name} healed {hit_points(healed)} of its own wounds"
            yield Cause("healing", healed * _IN_DOUBT, words, figure.id)
        if regained := fight.regained[figure.id]:
            words = f"{figure.name} regained {hit_points(regained)} as the fight went on"
            yield Cause("healing", regained, words, figure.id)


def _rout(party: Party) -> Iterator[Cause]:
    """Leaving a fight that was lost already explains nothing."""
    fight = party.fight
    hampered = {key for deed in fight.deeds for key in deed.hampered}
    gone = {k: e.before for k, e in fight.exits.items() if not (e.fell or k in hampered)}
    gone |= fight.routs
    left = {f.id: gone[f.id] for f in fight.band(party.side) if f.id in gone}
    # Those who go together are judged together, and not each by the gap that the last one left.
    rounds = {state.round for state in left.values() if _is_open(party, state)}
    left = {key: state for key, state in left.items() if state.round in rounds}
    figures = [state.figures[key] for key, state in left.items()]
    hp = sum(max(1, figure.hp) for figure in figures)
    if hp >= _A_ROUT * fight.hit_points(party.side):
        when, whom = in_rounds(state.round for state in left.values()), _named(figures, "figures")
        how = f"morale broke for {party.name} {when}, and {whom} ran"
        if left.keys().isdisjoint(fight.routs):
            how = f"{party.name} quit a fight that was still open: {whom} left it {when}"
        yield Cause("rout", -hp, f"{how} with {hit_points(hp)} in hand")


def _is_open(party: Party, state: State) -> bool:
    theirs = sum(party.fight.left(rival.side, state) for rival in party.rivals)
    return party.fight.left(party.side, state) >= _STILL_OPEN * theirs


_FINDERS: tuple[Callable[[Party], Iterator[Cause]], ...] = (
    _telling_powers, _early_losses, _powers_kept_back, _powers_wasted, _harm_to_friends,
    _free_attacks, _blows_spread, _idle_figures, _head_start, _champion, _long_odds, _healing,
)  # fmt: skip


def causes_for(party: Party) -> list[Cause]:
    """All that the side did, or had, that helped or harmed it."""
    finders = (_uneven_sides, _rout, *(_FINDERS if party.fight.deeds else ()))
    return [cause for finder in finders for cause in finder(party)]
