"""Regression of the margin of victory on the log of the ratio of two bands' prices.

    margin = tanh(slope * log(price of one / price of the other)) + noise

It finds the likeliest weights, under normal priors on their logs, by Gauss and Newton's method.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeAlias

import msgspec
import numpy as np
from numpy.typing import NDArray

from game.battle.model.stats import StatBlock
from game.files.band_files import bundled_bands, read_band
from game.files.units.armoury import bundled_armoury
from game.rules.odds.table import Floats
from game.warbands.armoury import RULES
from game.warbands.band import stat_blocks, stats_of
from game.warbands.match_value import capabilities_of
from game.warbands.pricing.formula import price
from game.warbands.pricing.weights import SHARES, Weights
from game.warbands.unit_value import unit_value
from scripts.fit_match_value.battles import Result, standing
from scripts.fit_match_value.drafting import HOUSE

READY_MADE_VALUE = 20
_IS_SHARE = np.array([name in SHARES for name in Weights._fields])
_DOUBT = {"growth": 0.15, "offence": 0.4, "shots": 0.35, "later_turns": 0.4, "range": 0.8}
_USUAL_DOUBT = 0.5
"""The standard deviation of a weight's log, or of a share's log odds, before any battle."""
GUESSES = dict.fromkeys(RULES, Weights())
_ALIKE = 0.75
"""How a weight under one rule set is correlated with itself under another."""
_SLOPE, _SLOPE_DOUBT = 1.5, 1.0
_NOISE = 0.45
"""About the standard deviation of a margin, once the prices are known."""
_STEPS, _NUDGE, _SETTLED = 12, 1e-4, 0.05


def _weights(logs: Floats) -> dict[str, Weights]:
    """From a row for each rule set, which ends with its slope."""
    odds = np.exp(logs[:, :-1])
    rows = np.where(_IS_SHARE, odds / (1 + odds), odds).tolist()
    return {rules: Weights(*row) for rules, row in zip(RULES, rows, strict=True)}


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
        self.under = np.array([[result.rules == rules for result in results] for rules in RULES])
        """`[rule set, battle]`."""
        self._kinds = np.concatenate(members)
        self._bands = np.repeat(np.arange(len(members)), [len(each) for each in members])
        self._capabilities = [capabilities_of(*each, HOUSE) for each in self.blocks]
        # By the first guess, so that what is to be explained does not move with the fit.
        guess, shares = self.prices(GUESSES), (s for result in results for s in result.left)
        left = np.array([standing(s, guess[m]) for s, m in zip(shares, members, strict=True)])
        # By Lanchester's square law, it is the squares that fall in step.
        self.margins: Floats = left[::2] ** 2 - left[1::2] ** 2

    def prices(self, weights: Mapping[str, Weights]) -> Floats:
        kinds = zip(self._capabilities, self.blocks, strict=True)
        return np.array([price(can, weights[rules]) for can, (_, rules) in kinds])

    def unit_values(self) -> Floats:
        return np.array([float(unit_value(HOUSE, stats)) for stats, _ in self.blocks])

    def edges(self, prices: Floats) -> Floats:
        """For each battle, the log of the ratio of the bands' totals."""
        totals = np.log(np.bincount(self._bands, prices[self._kinds]))
        return np.asarray(totals[::2] - totals[1::2])


class Fit(NamedTuple):
    logs: Floats
    """A row for each rule set: its weights, and then its slope."""
    doubts: Floats
    """What is left of each prior's standard deviation, as a share."""

    @property
    def weights(self) -> dict[str, Weights]:
        return _weights(self.logs)

    @property
    def slopes(self) -> Floats:
        return np.exp(self.logs[:, -1])


_Edges: TypeAlias = Callable[[Floats], tuple[Floats, Floats]]
"""From the logs: every battle's edge, and its gradient by `[weight, battle]`."""


def _edges_of(battles: Battles) -> _Edges:
    def edges(logs: Floats) -> tuple[Floats, Floats]:
        # A battle has one rule set, so both can be nudged at once.
        nudges = np.eye(logs.shape[1] - 1, logs.shape[1]) * _NUDGE
        here, *nudged = (battles.edges(battles.prices(_weights(logs + n))) for n in (0, *nudges))
        return here, (np.array(nudged) - here) / _NUDGE

    return edges


def _likeliest(edges: _Edges, battles: Battles, is_used: NDArray[np.bool_]) -> Fit:
    guess = np.array(Weights())
    row = np.append(np.log(guess / (1 - guess * _IS_SHARE)), np.log(_SLOPE))
    doubt = np.array([*(_DOUBT.get(name, _USUAL_DOUBT) for name in Weights._fields), _SLOPE_DOUBT])
    alike = np.where(np.eye(len(RULES)), 1, _ALIKE)
    held_by = np.linalg.inv(np.kron(alike, np.diag(doubt**2)))
    logs = prior = np.tile(row, (len(RULES), 1))
    for _ in range(_STEPS):
        (edge, gradient), slope = edges(logs), np.exp(logs[:, -1]) @ battles.under
        expected = np.tanh(slope * edge)
        own = np.vstack((gradient, edge)) * slope * (1 - expected**2) * is_used
        slopes = np.vstack([own * under for under in battles.under]) / _NOISE
        precision = slopes @ slopes.T + held_by
        pull = slopes @ (battles.margins - expected) / _NOISE - held_by @ (logs - prior).ravel()
        step = np.linalg.solve(precision, pull).reshape(logs.shape)
        logs = logs + step / max(1, float(np.abs(step / doubt).max()))
        if np.abs(step).max() < _SETTLED:
            break
    return Fit(logs, np.sqrt(np.diag(np.linalg.inv(precision))).reshape(logs.shape) / doubt)


def fit(battles: Battles) -> Fit:
    return _likeliest(_edges_of(battles), battles, np.full(len(battles.margins), True))


def _slope_for(edges: Floats, margins: Floats) -> float:
    slopes = np.linspace(0, 5, 501)
    return float(slopes[((np.tanh(np.outer(slopes, edges)) - margins) ** 2).sum(axis=1).argmin()])


def held_out(battles: Battles, whole: Fit, folds: int) -> dict[str, Floats]:
    """Each measure's forecast of every margin, by a fit that has not seen that battle.

    For speed, those fits take the edges as linear in the logs near the `whole` fit.
    """
    count, (there, gradient) = len(battles.margins), _edges_of(battles)(whole.logs)

    def linear(logs: Floats) -> tuple[Floats, Floats]:
        return there + ((logs - whole.logs)[:, :-1] @ gradient * battles.under).sum(0), gradient

    forecasts: dict[str, Floats] = {}
    for fold in range(folds):
        # In pairs, since the rule sets alternate.
        is_held = np.arange(count) // 2 % folds == fold
        used = ~is_held
        found = _likeliest(linear, battles, used)
        for name, prices in {
            "Unit Value": battles.unit_values(),
            "Match value, unfitted": battles.prices(GUESSES),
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
