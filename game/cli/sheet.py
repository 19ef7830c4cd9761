"""`battlemat sheet`."""

from fractions import Fraction
from itertools import chain

from game.battle.model.figure import Figure
from game.battle.model.house_rules import HouseRules
from game.battle.model.numbering import numbered
from game.battle.model.objectives import MATCH_VALUE, UNIT_VALUE
from game.cli.finding import band_in, find_subject
from game.cli.terminal import say, say_json, warn
from game.files.errors import FileError
from game.files.maps.game_map import GameMap
from game.files.opening import open_file, state_of
from game.ui.presenters import stat_cards
from game.ui.presenters.sheets import SHEETS, sheet_of
from game.util.words import counted
from game.warbands.measures import Valuer


def print_sheet(file: str, as_json: bool) -> None:
    house, rules, figures = _read(file)
    valuer = Valuer(UNIT_VALUE, rules, house)
    if as_json:
        say_json(_values(valuer, figures) | {"figures": [_facts(valuer, f) for f in figures]})
        return
    for figure in figures:
        _tell(rules, house, figure)
    for side in dict.fromkeys(figure.side for figure in figures if figure.side):
        say(f"{side}: {_in_all(valuer, [each for each in figures if each.side == side])}")
    say(f"In all: {_in_all(valuer, figures)}", bold=True)


def _in_all(valuer: Valuer, figures: list[Figure]) -> str:
    return f"{counted(len(figures), 'figure')}, {valuer.in_both(*(f.stats for f in figures))}"


def _values(valuer: Valuer, figures: list[Figure]) -> dict[str, object]:
    valuers = {"value": valuer, "match_value": valuer.other}
    return {key: _number(each.total(f.stats for f in figures)) for key, each in valuers.items()}


def _read(file: str) -> tuple[HouseRules, str, list[Figure]]:
    path = find_subject(file)
    if band := band_in(path):
        warn(file, band.warnings)
        members = [group for group in band.groups for _ in range(group.count)]
        figures = [Figure(key, each.stats, "", "", each.hp) for key, each in enumerate(members)]
        return band.house, band.rules, numbered(figures, ())
    opened = open_file(path)
    if isinstance(opened, GameMap):
        raise FileError(path, "it is a map, with no figures: name a scenario, war band or save")
    warn(file, opened.warnings)
    state = state_of(opened)
    return (
        state.house,
        state.rules,
        [f for _, f in sorted(state.figures.items()) if f.status != "removed" or f.is_due],
    )


def _number(value: Fraction) -> float:
    return value.numerator if value.denominator == 1 else float(value)


def _facts(valuer: Valuer, figure: Figure) -> dict[str, object]:
    """Every rule set adds its keys, so that a script finds the same ones in any file."""
    facts = {"name": figure.name, **_values(valuer, [figure])}
    for sheet in SHEETS.values():
        facts |= sheet.facts(valuer.house, figure.stats)
    return facts


def _tell(rules: str, house: HouseRules, figure: Figure) -> None:
    sheet, stats = sheet_of(rules), figure.stats
    rank, condition = stat_cards.rank(sheet, stats), stat_cards.state_of(figure).lower()
    about = figure.side, rank, stat_cards.kind(stats), condition, "custom" * stats.custom
    say(f"{figure.name} ({', '.join(filter(None, about))})", bold=True)
    say("  " + ", ".join(map(" ".join, stat_cards.vitals(rules, house, figure))))
    effects, *rest = stat_cards.sections(rules, figure, for_gm=True).values()
    for item in chain(*rest, effects):
        brief = item.brief.replace(" · ", ", ").replace("×", "x")
        words = ". ".join(filter(None, (brief, item.detail))).replace("\n", "\n    ")
        say(f"  {item.name or 'Notes'}: {words}")
    if stats.gear:
        say(f"  Gear: {', '.join(stats.gear)}")
    title, rolls, legend = sheet.full_rolls(house, stats)
    if legend:
        say("\n    ".join((f"  {title} {legend}", *(roll.name for roll in rolls))))
    else:
        say("  " + ", ".join(f"{roll.name} {roll.brief}" for roll in rolls))
    for valuer in (Valuer(measure, rules, house) for measure in (UNIT_VALUE, MATCH_VALUE)):
        say(f"  {valuer.title} {valuer.total_text(stats)}")
        for name, amount in valuer.working(stats):
            say(f"    {name}: {amount}")
    say("")
