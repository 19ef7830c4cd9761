"""A tally as the object that `simulate --json` prints. Keys may be added, but never changed."""

from typing import Any

from game.ai.trials.tally import Rate, Tally
from game.ai.trials.verdict import remarks, verdict

_DIGITS = 4


def summary(tally: Tally) -> dict[str, Any]:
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
