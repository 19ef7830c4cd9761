"""Plays battles between random bands into a file, and fits match value's weights to them."""

import argparse
from pathlib import Path

import numpy as np

from benchmarks.timing import print_table
from game.ai.trials.tally import Rate
from game.board.warm_up import warm_up
from game.rules.odds.table import Floats
from game.warbands.armoury import RULES
from game.warbands.pricing import fitted
from game.warbands.pricing.weights import Weights
from scripts.fit_match_value.battles import play_on, read_results
from scripts.fit_match_value.fitting import Battles, fit, held_out, scale_for

_MODULE = '''\
"""Written by `python -m scripts.fit_match_value fit --write`, from {count:,} battles."""

from game.warbands.pricing.weights import Weights

WEIGHTS = {{
{weights}}}
SCALES = {{{scales}}}
"""A soldier's price under each rule set, at which the ready-made bands average 20."""
'''


def _errors(name: str, forecast: Floats, margins: Floats) -> list[str]:
    squares = (forecast - margins) ** 2
    error = float(np.sqrt(squares.mean()))
    doubt = 1.96 * squares.std() / np.sqrt(len(squares)) / (2 * error)
    called = Rate(int((forecast * margins > 0).sum()), int(np.count_nonzero(forecast * margins)))
    winner = f"{called.percent} ({called.interval_text})" if called.out_of else ""
    return [name, f"{error:.3f} ± {doubt:.3f}", winner]


def _as_source(rules: str, weights: Weights) -> str:
    lines = "".join(f"        {name}={value:.3g},\n" for name, value in weights._asdict().items())
    return f'    "{rules}": Weights(\n{lines}    ),\n'


def _fit(chosen: argparse.Namespace) -> None:
    results = [result for path in chosen.files for result in read_results(path)]
    if not results:
        raise SystemExit("There are no battles to fit: play some first.")
    battles = Battles(results)
    found = fit(battles)
    print(f"{len(results):,} battles. The slopes are {found.slopes.round(2).tolist()}.\n")
    columns = Weights._fields, Weights(), found.doubts.mean(0), *found.weights.values()
    print_table(
        ("Weight", "Guess", "Doubt left", *RULES),
        (
            [name, f"{guess:g}", f"{doubt:.0%}", *(f"{each:.3g}" for each in now)]
            for name, guess, doubt, *now in zip(*columns, strict=False)
        ),
    )
    if chosen.folds > 1:
        forecasts = {"Nothing": np.zeros(len(results))} | held_out(battles, found, chosen.folds)
        print_table(
            ("Forecast from", "Root mean square error of the margin", "Winner called"),
            (_errors(name, each, battles.margins) for name, each in forecasts.items()),
        )
    if chosen.write:
        scale = {rules: scale_for(weights, rules) for rules, weights in found.weights.items()}
        text = _MODULE.format(
            count=len(results),
            weights="".join(_as_source(*each) for each in found.weights.items()),
            scales=", ".join(f'"{rules}": {scale[rules]:.3g}' for rules in RULES),
        )
        Path(fitted.__file__).write_text(text, encoding="utf-8", newline="\n")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.fit_match_value", description=__doc__)
    steps = parser.add_subparsers(required=True)
    play = steps.add_parser("play", help="add battles to a file, until it is stopped")
    play.add_argument("file", type=Path)
    play.add_argument("-n", type=int, help="stop after so many")
    play.add_argument("--seed", type=int, default=0, help="the first; give each file its own range")
    play.set_defaults(step=lambda chosen: play_on(chosen.file, chosen.seed, chosen.n))
    fitting = steps.add_parser("fit", help="fit the weights to the battles in some files")
    fitting.add_argument("files", type=Path, nargs="+")
    fitting.add_argument("--folds", type=int, default=5, help="for the held-out error; 0 for none")
    fitting.add_argument("--write", action="store_true", help="keep the weights")
    fitting.set_defaults(step=_fit)
    chosen = parser.parse_args()
    warm_up()
    chosen.step(chosen)


if __name__ == "__main__":
    main()
