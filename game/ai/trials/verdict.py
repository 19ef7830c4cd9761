"""Whether a fight is fair: in plain words, and as the object that `simulate --json` prints."""

from string import ascii_uppercase
from typing import Any, Literal, NamedTuple, TypeAlias

from game.ai.trials.tally import FEWEST_BATTLES, Rate, Tally

Kind: TypeAlias = Literal["unknown", "stalemate", "fair", "edge", "unfair", "one-sided"]

FAIR_BELOW = 0.65
"""The best side's share of the battles that it or the worst side won."""
_ONE_SIDED_FROM = 0.9
"""Its share of those that anyone won."""
_DIGITS = 4


class Verdict(NamedTuple):
    kind: Kind
    headline: str
    reason: str
    favours: str | None = None


def verdict(tally: Tally) -> Verdict:
    """It claims no more than the battles show."""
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
    if low <= 0.5 and high < FAIR_BELOW:
        return Verdict("fair", "A fair fight", f"{score} is within luck of even.")
    if low <= 0.5:
        reason = f"{score} neither shows an edge nor rules one out. More battles will tell."
        return Verdict("unknown", "Too close to call", reason)
    if lead.share < FAIR_BELOW:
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
    """What sways the fight by more than luck, besides the figures, and what it leaves out.

    Only the first side is tested, since among many tests some would pass by chance.
    """
    found = on_moving_first(tally), on_places(tally), on_left_out(tally)
    return [remark for remark in found if remark]


def left_out(tally: Tally) -> dict[str, list[str]]:
    """For each kind of figure, its abilities that the referee does not apply."""
    names: dict[str, dict[str, None]] = {}
    for figure in tally.series.setup.figures.values():
        for reminder in (each for each in figure.stats.reminders if not each.quiet):
            names.setdefault(figure.stats.name, {})[reminder.name] = None
    return {name: list(abilities) for name, abilities in names.items()}


def on_left_out(tally: Tally) -> str | None:
    kinds = "; ".join(f"{name}'s {', '.join(own)}" for name, own in left_out(tally).items())
    return f"Fought without {kinds}." if kinds else None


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


def summary(tally: Tally) -> dict[str, Any]:
    """The JSON object. Keys may be added, but never changed."""
    series, rounds, judged = tally.series, tally.rounds, verdict(tally)
    falls = tally.fall_rates()
    return {
        **_counts(tally),
        "mean_rounds": rounds.mean,
        "mean_fallen": {side: tally.mean_lost(side) for side in series.levels},
        "scenario": series.name,
        "seed": series.seed,
        "ai": series.levels,
        "win_rates": _win_rates(tally),
        "moved_first": {
            side: {**_counts(tally, side), "win_rates": _win_rates(tally, side)}
            for side in series.levels
            if tally.wins(None, first=side).out_of
        },
        "rounds": {
            "sd": round(rounds.deviation, _DIGITS),
            "min": rounds.least,
            "p10": rounds.usual[0],
            "p90": rounds.usual[1],
            "max": rounds.most,
        },
        "figures": [
            {
                "name": figure.name,
                "side": figure.side,
                "falls": _rate(falls[key]),
                "dies": _rate(tally.death_rate(key)),
            }
            for key, figure in series.setup.figures.items()
        ],
        "left_out": left_out(tally),
        "verdict": {
            "kind": judged.kind,
            "favours": judged.favours,
            "text": " ".join([f"{judged.headline}.", judged.reason, *remarks(tally)]),
        },
    }


def _counts(tally: Tally, first: str | None = None) -> dict[str, Any]:
    draws = tally.wins(None, first=first)
    wins = {side: tally.wins(side, first=first).times for side in tally.series.levels}
    return {"battles": draws.out_of, "wins": wins, "draws": draws.times}


def _win_rates(tally: Tally, first: str | None = None) -> dict[str, dict[str, float]]:
    return {side: _rate(tally.wins(side, first=first)) for side in tally.series.levels}


def _rate(rate: Rate) -> dict[str, float]:
    low, high = (round(end, _DIGITS) for end in rate.interval)
    return {"rate": round(rate.share, _DIGITS), "low": low, "high": high}
