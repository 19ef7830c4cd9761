"""Is this fight fair? An answer in plain words, which claims no more than the battles show."""

from string import ascii_uppercase
from typing import Literal, NamedTuple, TypeAlias

from game.ai.trials.tally import FEWEST_BATTLES, Rate, Tally

Kind: TypeAlias = Literal["unknown", "stalemate", "fair", "edge", "unfair", "one-sided"]

_FAIR_BELOW = 0.65
"""The best side's share of the battles that it or the worst side won."""
_ONE_SIDED_FROM = 0.9
"""Its share of those that anyone won."""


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
        reason = f"{score} neither shows an edge nor rules one out. More battles will tell."
        return Verdict("unknown", "Too close to call", reason)
    if lead.share < _FAIR_BELOW:
        reason = f"{score} is more than luck, but either could win."
        return Verdict("edge", f"Nearly fair: an edge to {best}", reason, best)
    if most >= _ONE_SIDED_FROM * (battles - draws.times):
        return Verdict("one-sided", f"A walkover for {best}", f"{score} is hardly a contest.", best)
    if len(tally.sides) > 2:
        return Verdict("unfair", f"Not fair on {worst}", f"{score} is more than luck.", best)
    reason = f"{score} makes the odds about {round(most / fewest)} to 1."
    return Verdict("unfair", f"Not fair: it favours {best}", reason, best)


def place_name(place: int) -> str:
    return f"place {ascii_uppercase[place]}"


def remarks(tally: Tally) -> list[str]:
    """What sways the fight besides the figures, where that is more than luck.

    Only the first side is tested, since among many tests some would pass by chance.
    """
    return [remark for remark in (on_moving_first(tally), on_places(tally)) if remark]


def on_moving_first(tally: Tally) -> str | None:
    side = tally.sides[0]
    first, later = tally.wins_by_start(side)
    if not (first.is_above(later) or later.is_above(first)):
        return None
    effect = "helps" if first.share > later.share else "hurts"
    return f"Moving first {effect}: {side} won {first.percent} with it and {later.percent} without."


def on_places(tally: Tally) -> str | None:
    places = tally.wins_by_place(tally.sides[0])
    best, worst = (pick(places, key=lambda rate: rate.share) for pick in (max, min))
    return f"The map favours {place_name(places.index(best))}." if best.is_above(worst) else None
