"""`battlemat check`."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from pathlib import Path
from typing import Any

import typer

from game.battle.model.house_rules import HouseRules
from game.battle.model.objectives import Measure
from game.battle.model.state import State
from game.board.marker_lists import FIELDS
from game.board.terrain import Ground
from game.cli.terminal import BAD_FILE, complain, fault_text, say, say_json
from game.files.autosaves.documents import band_in, choices_in, deployment_in, sketch_in
from game.files.autosaves.entries import JOURNAL_SUFFIX, Contents, read_journal
from game.files.autosaves.store import Autosave
from game.files.band_files import find_band_or_file, read_party
from game.files.campaigns.adventures import is_adventure, read_adventure
from game.files.campaigns.campaign_files import is_campaign, read_campaign
from game.files.disk import read_bytes
from game.files.errors import FileError
from game.files.folders import user_folder
from game.files.house_rule_sets import is_set_file, read_set
from game.files.maps.tiled.read import read_part
from game.files.opening import SCENARIO_SUFFIX, Setup, open_file, state_of
from game.files.saves import SavedBattle, unpacked
from game.files.scenarios.doubts import file_doubts
from game.files.scenarios.drafts import read_draft
from game.files.settings import LARGEST_FILE, is_settings, read_settings
from game.files.units.armoury import load_own_bestiary
from game.files.units.bestiary_text import bestiary_path
from game.files.units.powers import load_powers
from game.rules.log.house_rule_guide import changes
from game.rules.rule_sets import DEFAULT_RULES
from game.util.words import counted
from game.warbands.measures import Valuer, text_in

_WORK: dict[str, Callable[[Contents], object]] = {
    "scenario": sketch_in,
    "band": band_in,
    "skirmish": choices_in,
    "deployment": deployment_in,
}
_TILED = {".tsx": "tileset", ".tsj": "tileset", ".tx": "template", ".tj": "template"}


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
    if is_campaign(path):
        return _campaign(path)
    if is_adventure(path):
        return _adventure(path)
    if other := _part(path):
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
        valuer = Valuer(draft.budget_in, draft.rules, draft.house)
        over = valuer.total(members) - draft.budget if draft.budget else Fraction()
        warnings = [f"it is {valuer.text(over)} over its budget of {draft.budget}"] * (over > 0)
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
        "light": terrain.markers.light,
        **{name: len(getattr(terrain.markers, name)) for name in FIELDS.values()},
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
    counts = [counted(found[name], name[:-1]) for name in FIELDS.values() if found[name]]
    if counts or found["light"] != "bright":
        say(f"  {', '.join((found['light'], *counts))}")
    if found["areas"]:
        say("  areas: " + ", ".join(f"{a['kind']} '{a['name']}'" for a in found["areas"]))


def _part(path: Path) -> dict[str, Any] | None:
    """For the files that no command opens by themselves, and None for any other."""
    if kind := _TILED.get(path.suffix.lower()):
        name, warnings = read_part(path, kind)
        return {"kind": kind, "name": name, "warnings": list(warnings)}
    if is_settings(path):
        if unknown := read_settings(path, read_bytes(path, LARGEST_FILE)).unknown:
            raise FileError(path, "; ".join(unknown[:5]))
        return {"kind": "settings", "name": path.stem, "warnings": []}
    if path.suffix.lower() == JOURNAL_SUFFIX and (read := _WORK.get(Autosave(path).kind)):
        read(contents := read_journal(path))
        return {"kind": "autosave", "name": contents.about.name, "warnings": contents.warnings}
    if path.resolve() == bestiary_path().resolve():
        blocks = [each.blocks[DEFAULT_RULES] for each in load_own_bestiary().values()]
        doubts = file_doubts(HouseRules(), blocks)
        return {
            "kind": "war band",
            "name": "Bestiary",
            "figures": len(blocks),
            "warnings": [*doubts],
        }
    # It is also read as any other file is, but may hold less than a war band may.
    if path.resolve() == (user_folder() / "powers.toml").resolve():
        load_powers()
    return None


def _adventure(path: Path) -> dict[str, Any]:
    opened = read_adventure(path)
    adventure = opened.adventure
    about = [f"for a band worth {adventure.value}"] * bool(adventure.value)
    for number, (chapter, stage) in enumerate(zip(adventure.chapters, opened.stages, strict=True)):
        about.append(
            f"{number + 1}. {chapter.name}: {_enemies(stage.saved.battle.state, adventure.measure)}"
        )
    return {
        "kind": "adventure",
        "name": adventure.name,
        "battles": [chapter.name for chapter in adventure.chapters],
        "about": about,
        "warnings": list(opened.warnings),
    }


def _enemies(scene: State, measure: Measure) -> str:
    figures = (f for each in (scene, *scene.elsewhere) for f in each.figures.values())
    blocks = [figure.stats for figure in figures if figure.side != scene.sides[0].name]
    value = Valuer(measure, scene.rules, scene.house).total_text(*blocks)
    maps = f", on {len(scene.elsewhere) + 1} maps" * bool(scene.elsewhere)
    return f"against {counted(len(blocks), 'figure')} worth {value}" + maps


def _campaign(path: Path) -> dict[str, Any]:
    saved = read_campaign(path)
    campaign = saved.campaign
    battles = [unpacked(path, each) for each in (*saved.scenes, saved.battle) if each]
    stage = "finished"
    if campaign.chapter:
        stage = f"{'in' if saved.battle else 'before'} '{campaign.chapter.name}'"
    band = f"{counted(len(campaign.members), 'member')} worth"
    band += (
        f" {text_in(campaign.measure, campaign.value(saved.armoury))}, with {campaign.gold:,} gp"
    )
    return {
        "kind": "campaign",
        "name": campaign.name,
        "adventure": campaign.adventure.name,
        "battles_done": len(campaign.results),
        "about": [f"{campaign.adventure.name}, under the {campaign.rules} rules: {stage}", band],
        "warnings": [warning for battle in battles for warning in battle.warnings],
    }
