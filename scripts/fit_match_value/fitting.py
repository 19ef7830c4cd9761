"""Regression of the margin of victory on the log of the ratio of two bands' prices.

    margin = tanh(slope * log(price of one / price of the other)) + noise

It finds the likeliest weights, under normal priors on their logs, by Gauss and Newton's method.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

import msgspec
import numpy as np
from numpy.typing import NDArray

from game.battle.model.stats import StatBlock
from game.files.band_files import bundled_bands, read_band
from game.files.units.armoury import bundled_armoury
from game.rules.odds.table import Floats
from game.warbands.band import stat_blocks, stats_of
from game.warbands.match_value import capabilities_of
from game.warbands.pricing.formula import price
from game.warbands.pricing.weights import SHARES, Weights
from game.warbands.unit_value import unit_value
from scripts.fit_match_value.battles import Result, standing
from scripts.fit_match_value.drafting import HOUSE

READY_MADE_VALUE = 20
_IS_SHARE = np.array([name in SHARES for name in Weights._fields])
_DOUBT = {"growth": 0.15, "offence": 0.4, "shots": 0.35, "later_turns": 0.4}
_USUAL_DOUBT = 0.5
"""The standard deviation of a weight's log, or of a share's log odds, before any battle."""
_SLOPE, _SLOPE_DOUBT = 1.5, 1.0
_NOISE = 0.45
"""About the standard deviation of a margin, once the prices are known."""
_STEPS, _NUDGE, _SETTLED = 12, 1e-4, 0.02


def _weights(logs: Floats) -> Weights:
    odds = np.exp(logs[:-1])
    return Weights(*np.where(_IS_SHARE, odds / (1 + odds), odds).tolist())


def _logs(weights: Weights, slope: float) -> Floats:
    values = np.array(weights)
    return np.append(np.log(values / (1 - values * _IS_SHARE)), np.log(slope))


class Battles:
    """Results as arrays, with each kind of figure measured once."""

    def __init__(self, results: Sequence[Result]) -> None:
        kinds: dict[bytes, int] = {}
        self.blocks: list[tuple[StatBlock, str]] = []
        members: list[list[int]] = []
        for result in results:
            for band in result.bands:
                members.append([])
                for unit in band:
                    stats = stats_of(unit, bundled_armoury(), result.rules, HOUSE)
                    kind = kinds.setdefault(msgspec.json.encode(stats), len(kinds))
                    self.blocks += [(stats, result.rules)] * (kind == len(self.blocks))
                    members[-1] += [kind] * unit.count
        self._kinds = np.concatenate(members)
        self._bands = np.repeat(np.arange(len(members)), [len(each) for each in members])
        self._capabilities = [capabilities_of(*each, HOUSE) for each in self.blocks]
        # By the first guess, so that what is to be explained does not move with the fit.
        guess, shares = self.prices(Weights()), (s for result in results for s in result.left)
        left = np.array([standing(s, guess[m]) for s, m in zip(shares, members, strict=True)])
        # By Lanchester's square law, it is the squares that fall in step.
        self.margins: Floats = left[::2] ** 2 - left[1::2] ** 2

    def prices(self, weights: Weights) -> Floats:
        return np.array([price(each, weights) for each in self._capabilities])

    def unit_values(self) -> Floats:
        return np.array([float(unit_value(HOUSE, stats)) for stats, _ in self.blocks])

    def edges(self, prices: Floats) -> Floats:
        """For each battle, the log of the ratio of the bands' totals."""
        totals = np.log(np.bincount(self._bands, prices[self._kinds]))
        return np.asarray(totals[::2] - totals[1::2])


class Fit(NamedTuple):
    weights: Weights
    slope: float
    doubts: Floats
    """What is left of each prior's standard deviation, as a share."""


_Edges: TypeAlias = Callable[[Floats], Floats]
"""Every battle's edge, from the logs of the weights and the slope."""


def _edges_of(battles: Battles) -> _Edges:
    return lambda logs: battles.edges(battles.prices(_weights(logs)))


def _gradient(function: _Edges, logs: Floats) -> tuple[Floats, Floats]:
    """With its value."""
    value = function(logs)
    nudged = [function(logs + nudge) for nudge in np.eye(len(logs)) * _NUDGE]
    return value, (np.array(nudged) - value) / _NUDGE


def _likeliest(edges: _Edges, margins: Floats, is_used: NDArray[np.bool_]) -> Fit:
    def predict(logs: Floats) -> Floats:
        return np.tanh(edges(logs)[is_used] * float(np.exp(logs[-1])))

    doubt = np.array([*(_DOUBT.get(name, _USUAL_DOUBT) for name in Weights._fields), _SLOPE_DOUBT])
    logs = prior = _logs(Weights(), _SLOPE)
    for _ in range(_STEPS):
        expected, slopes = _gradient(predict, logs)
        precision = slopes @ slopes.T / _NOISE**2 + np.diag(doubt**-2)
        pull = slopes @ (margins[is_used] - expected) / _NOISE**2 - (logs - prior) / doubt**2
        step = np.linalg.solve(precision, pull)
        logs = logs + step / max(1, float(np.abs(step / doubt).max()))
        if np.abs(step).max() < _SETTLED:
            break
    spread = np.sqrt(np.diag(np.linalg.inv(precision)))
    return Fit(_weights(logs), float(np.exp(logs[-1])), spread / doubt)


def fit(battles: Battles) -> Fit:
    return _likeliest(_edges_of(battles), battles.margins, np.full(len(battles.margins), True))


def _slope_for(edges: Floats, margins: Floats) -> float:
    slopes = np.linspace(0, 5, 501)
    return float(slopes[((np.tanh(np.outer(slopes, edges)) - margins) ** 2).sum(axis=1).argmin()])


def held_out(battles: Battles, whole: Fit, folds: int) -> dict[str, Floats]:
    """Each measure's forecast of every margin, by a fit that has not seen that battle.

    For speed, those fits take the edges as linear in the logs near the `whole` fit.
    """
    count, near = len(battles.margins), _logs(whole.weights, whole.slope)
    there, gradient = _gradient(_edges_of(battles), near)
    forecasts: dict[str, Floats] = {}
    for fold in range(folds):
        # In pairs, since the rule sets alternate.
        is_held = np.arange(count) // 2 % folds == fold
        used = ~is_held
        found = _likeliest(lambda logs: there + (logs - near) @ gradient, battles.margins, used)
        for name, prices in {
            "Unit Value": battles.unit_values(),
            "Match value, unfitted": battles.prices(Weights()),
            "Match value": battles.prices(found.weights),
        }.items():
            edges = battles.edges(prices)
            forecast = np.tanh(_slope_for(edges[used], battles.margins[used]) * edges[is_held])
            forecasts.setdefault(name, np.zeros(count))[is_held] = forecast
    return forecasts


def scale_for(weights: Weights, rules: str) -> float:
    bands = [stat_blocks(read_band(path), bundled_armoury(), rules) for path in bundled_bands()]
    total = sum(price(capabilities_of(s, rules, HOUSE), weights) for band in bands for s in band)
    return READY_MADE_VALUE * len(bands) / total
