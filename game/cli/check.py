"""`battlemat check`."""

from collections import Counter
from fractions import Fraction
from typing import Any

import typer

from game.battle.model.house_rules import HouseRules
from game.battle.model.state import State
from game.board.terrain import Ground
from game.cli.check_campaigns import campaign_findings
from game.cli.check_parts import part_findings
from game.cli.terminal import BAD_FILE, complain, counted, fault_text, say, say_json
from game.files.band_files import find_band_or_file, read_party
from game.files.errors import FileError
from game.files.house_rule_sets import is_set_file, read_set
from game.files.opening import SCENARIO_SUFFIX, Setup, open_file, state_of
from game.files.saves import SavedBattle
from game.files.scenarios.drafts import read_draft
from game.rules.log.house_rule_guide import changes
from game.warbands.unit_value import band_value, value_text


def check_files(files: list[str], as_json: bool) -> None:
    failed = False
    for file in files:
        try:
            found = {"file": file, "ok": True} | _findings(file)
        except FileError as error:
            complain(text := fault_text(error))
            found, failed = {"file": file, "ok": False, "error": text}, True
        if as_json:
            say_json(found)
        elif found["ok"]:
            _tell(found)
    if failed:
        raise typer.Exit(BAD_FILE)


def _findings(file: str) -> dict[str, Any]:
    path = find_band_or_file(file)
    if other := campaign_findings(path) or part_findings(path):
        return other
    if is_set_file(path):
        name, house, *_ = read_set(path)
        changed = changes(HouseRules(), house)
        return {"kind": "house rules", "name": name, "changes": changed, "warnings": []}
    if path.suffix.lower() == SCENARIO_SUFFIX and (draft := read_draft(path)).map_path is None:
        if draft.powers and not draft.groups:
            names = [power.name for power in draft.powers]
            return {"kind": "powers", "name": draft.name, "powers": names, "warnings": []}
        name, members, _ = read_party(path)
        over = band_value(draft.house, members) - draft.budget if draft.budget else Fraction()
        warnings = [f"it is {value_text(over)} over its budget of {draft.budget}"] * (over > 0)
        warnings += draft.warnings
        return {"kind": "war band", "name": name, "figures": len(members), "warnings": warnings}
    opened = open_file(path)
    state = state_of(opened)
    found: dict[str, Any]
    if isinstance(opened, Setup):
        found = {"kind": "scenario", "name": opened.scenario.name} | _forces(state)
    elif isinstance(opened, SavedBattle):
        found = {"kind": "saved battle", "name": opened.name} | _forces(state)
        found |= {"round": state.round, "over": state.outcome is not None}
    else:
        found = {"kind": "map", "name": opened.name}
    return found | _ground(state) | {"warnings": list(opened.warnings)}


def _forces(state: State) -> dict[str, Any]:
    counts = Counter(figure.side for figure in state.figures.values())
    sides = {side.name: counts[side.name] for side in state.sides}
    return {"rules": state.rules, "figures": len(state.figures), "sides": sides}


def _ground(state: State) -> dict[str, Any]:
    terrain, grid = state.terrain, state.terrain.grid
    cells = Counter(Ground(kind).name.split("_")[0].lower() for kind in terrain.ground if kind)
    return {
        "grid": grid.layout,
        "width": grid.width,
        "height": grid.height,
        "cells": dict(sorted(cells.items())),
        "lines": dict(sorted(Counter(barrier.kind for barrier in terrain.barriers).items())),
        "areas": [{"kind": area.kind, "name": area.name} for area in terrain.areas],
    }


def _tell(found: dict[str, Any]) -> None:
    say(f"{found['file']}: {found['kind']} '{found['name']}'", bold=True)
    if "round" in found:
        stage = f"in round {found['round']}" if found["round"] else "before initiative"
        say(f"  {'over ' if found['over'] else ''}{stage}")
    if "sides" in found:
        sides = ", ".join(f"{side} {count}" for side, count in found["sides"].items())
        say(f"  {counted(found['figures'], 'figure')} under the {found['rules']} rules: {sides}")
    elif "figures" in found:
        say(f"  {counted(found['figures'], 'figure')}")
    if "powers" in found:
        say(f"  {counted(len(found['powers']), 'power')}: {', '.join(found['powers'])}")
    for line in (*found.get("changes", ()), *found.get("about", ())):
        say(f"  {line}")
    if "grid" in found:
        _tell_ground(found)
    for warning in found["warnings"]:
        say(f"  warning: {warning}")


def _tell_ground(found: dict[str, Any]) -> None:
    shape = "squares" if found["grid"] == "square" else f"hexes ({found['grid']})"
    say(f"  {found['width']} by {found['height']} {shape}")
    for part in ("cells", "lines"):
        if found[part]:
            say(f"  {part}: " + ", ".join(f"{n} {kind}" for kind, n in found[part].items()))
    if not found["cells"] and not found["lines"]:
        say("  no terrain is marked, so it is all open floor")
    if found["areas"]:
        say("  areas: " + ", ".join(f"{a['kind']} '{a['name']}'" for a in found["areas"]))
