"""Is this fight fair? An answer in plain words, which claims no more than the battles show."""

from collections.abc import Iterator
from string import ascii_uppercase
from typing import Literal, NamedTuple, TypeAlias

from game.ai.trials.rates import FEWEST_BATTLES, Rate
from game.ai.trials.tally import Tally

Kind: TypeAlias = Literal["unknown", "stalemate", "fair", "edge", "unfair", "one-sided"]

# Each is the best side's share of the battles that it or the worst side won.
_FAIR_BELOW = 0.65
_ONE_SIDED_FROM = 0.9


class Verdict(NamedTuple):
    kind: Kind
    headline: str
    reason: str
    favours: str | None = None


def verdict(tally: Tally) -> Verdict:
    battles, draws = tally.battles, tally.wins(None)
    if battles < FEWEST_BATTLES:
        return Verdict("unknown", "Too early to say", f"It takes {FEWEST_BATTLES} battles or more.")
    if draws.share >= 0.5:
        return Verdict("stalemate", "A stalemate", f"No one won {draws.percent} of the battles.")
    best, *_, worst = sorted(tally.sides, key=lambda side: -tally.wins(side).times)
    most, fewest = tally.wins(best).times, tally.wins(worst).times
    lead, score = Rate(most, most + fewest), f"{most:,} wins to {fewest:,}"
    if len(tally.sides) > 2:
        score = f"{most:,} wins for {best} to {fewest:,} for {worst}"
    low, high = lead.interval
    if low <= 0.5 and high < _FAIR_BELOW:
        return Verdict("fair", "A fair fight", f"{score} is within luck of even.")
    if low <= 0.5:
        reason = f"{score} could be luck or a real edge. More battles will tell."
        return Verdict("unknown", "Too close to call", reason)
    if lead.share < _FAIR_BELOW:
        reason = f"{score} is more than luck, but either could win."
        return Verdict("edge", f"Nearly fair: an edge to {best}", reason, best)
    if lead.share < _ONE_SIDED_FROM:
        reason = f"{score}, or about {round(most / fewest)} to 1."
        return Verdict("unfair", f"Not fair: it favours {best}", reason, best)
    reason = f"{score} leaves little hope for {worst}."
    return Verdict("one-sided", f"A walkover for {best}", reason, best)


def place_name(place: int) -> str:
    return f"place {ascii_uppercase[place]}"


def remarks(tally: Tally) -> Iterator[str]:
    """What sways the fight besides the figures, where that is more than luck.

    Only the first side is tested, since among many tests some would pass by chance.
    """
    side = tally.sides[0]
    first, later = tally.wins_by_start(side)
    if first.is_above(later) or later.is_above(first):
        effect = "helps" if first.share > later.share else "hurts"
        yield f"Moving first {effect}: it takes {side} from {later.percent} to {first.percent}."
    places = tally.wins_by_place(side)
    best, worst = (pick(places, key=lambda rate: rate.share) for pick in (max, min))
    if best.is_above(worst):
        yield f"The map favours whoever starts in {place_name(places.index(best))}."
