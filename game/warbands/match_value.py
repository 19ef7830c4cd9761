"""Match value: a price on the scale of Unit Value, from what a stat block can do in a fight."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from itertools import groupby

from game.battle.model.figure import Figure
from game.battle.model.house_rules import HouseRules
from game.battle.model.stats import StatBlock
from game.grid.cells import CELL_FEET
from game.warbands.pricing.capabilities import Capabilities, panel_for
from game.warbands.pricing.fitted import SCALES, WEIGHTS
from game.warbands.pricing.formula import harm, harms_share, price, staying_power
from game.warbands.unit_value import Term

STEP = Fraction(1, 10)
"""Every price is a whole number of these, and at least one."""


@dataclass(frozen=True)
class _Keyed:
    """A stat block that can be a cache's key."""

    json: bytes
    stats: StatBlock = field(compare=False)


def capabilities_of(stats: StatBlock, rules: str, house: HouseRules) -> Capabilities:
    return _priced(_keyed(stats), rules, house)[0]


def match_value(stats: StatBlock, rules: str, house: HouseRules) -> Fraction:
    return _priced(_keyed(stats), rules, house)[1]


def band_match_value(blocks: Iterable[StatBlock], rules: str, house: HouseRules) -> Fraction:
    runs = (list(run) for _, run in groupby(blocks))
    return sum((len(run) * match_value(run[0], rules, house) for run in runs), Fraction())


def value_left(figures: Iterable[Figure], rules: str, house: HouseRules) -> float:
    """That of figures in a fight. One with a quarter of its hit points counts for half."""
    return sum(
        match_value(each.stats, rules, house) * math.sqrt(max(1, each.hp) / each.stats.hp)
        for each in figures
    )


def _keyed(stats: StatBlock) -> _Keyed:
    return _Keyed(stats.fingerprint, stats)


@lru_cache(maxsize=2048)
def _priced(keyed: _Keyed, rules: str, house: HouseRules) -> tuple[Capabilities, Fraction]:
    can = panel_for(rules, house).measure(keyed.stats)
    return can, _rounded(can, rules)


def _rounded(can: Capabilities, rules: str) -> Fraction:
    return STEP * max(1, round(SCALES[rules] * price(can, WEIGHTS[rules]) / STEP))


def match_working(stats: StatBlock, rules: str, house: HouseRules) -> list[Term]:
    """The terms that add up to it: a plain fighter's price, and what each gift adds in turn."""
    whole = capabilities_of(stats, rules, house)
    so_far = whole._replace(
        regains=0, flees=0, spells=(), tricks=0, speed=30, flies=False, initiative=0,
        weapons=tuple(each._replace(reach=CELL_FEET) for each in whole.weapons if not each.range),
    )  # fmt: skip
    total = _rounded(so_far, rules)
    for_harm = STEP * round(total * harms_share(so_far, WEIGHTS[rules]) / STEP)
    terms = [
        Term(f"Lasts {_amount(staying_power(so_far, WEIGHTS[rules]))} rounds", total - for_harm),
        Term(f"Deals {_amount(harm(so_far, WEIGHTS[rules]))} a round in melee", for_harm),
    ]
    for name, gift in _gifts(stats, whole):
        so_far, before = so_far._replace(**gift), total  # type: ignore[arg-type]
        total = _rounded(so_far, rules)
        terms.append(Term(name, total - before))
    return [terms[0], *(term for term in terms[1:] if term.amount)]


def _gifts(stats: StatBlock, whole: Capabilities) -> Iterator[tuple[str, dict[str, object]]]:
    yield f"Reach of {stats.reach} ft", {"weapons": tuple(w for w in whole.weapons if not w.range)}
    farthest = max((weapon.range for weapon in whole.weapons), default=0)
    yield f"Shoots {farthest} ft", {"weapons": whole.weapons}
    yield "Harmful powers", {"spells": tuple(spell for spell in whole.spells if spell.harm)}
    yield "Healing and boons", {"spells": whole.spells}
    yield "Fighting tricks", {"tricks": whole.tricks}
    yield f"Regains {whole.regains} hp a round", {"regains": whole.regains}
    yield "Flies", {"flies": whole.flies}
    yield "Speed and initiative", {"speed": whole.speed, "initiative": whole.initiative}
    yield "May run away", {"flees": whole.flees}


def _amount(number: float) -> str:
    return f"{number:.1f}" if number < 10 else f"{number:,.0f}"


def match_text(value: Fraction) -> str:
    """
    >>> [match_text(Fraction(tenths, 10)) for tenths in (200, 24, 3, -1)]
    ['20', '2.4', '0.3', '-0.1']
    """
    return f"{float(value):.1f}".removesuffix(".0")
