"""`battlemat ask`."""

import sys
from collections.abc import Iterator
from io import BufferedIOBase
from typing import cast

import typer

from game.battle.model.state import State
from game.board.terrain import Cover
from game.cli.finding import find_subject
from game.cli.referee import BadQuestion, Facts, answer, words_of
from game.cli.terminal import BAD_CALL, complain, refuse_call, say, say_json, warn
from game.files.decoding import lines_of
from game.files.opening import open_file, state_of


def ask_referee(file: str, question: list[str], as_json: bool) -> None:
    opened = open_file(find_subject(file))
    warn(file, opened.warnings)
    state = state_of(opened)
    if not question:
        _answer_lines(state, as_json)
        return
    try:
        # The shell has split it already, unless the whole question was in quotes.
        _tell(answer(state, words_of(question[0]) if len(question) == 1 else question), as_json)
    except BadQuestion as error:
        if as_json:
            say_json({"error": str(error)})
        refuse_call(f"{file}: {error}")


def _answer_lines(state: State, as_json: bool) -> None:
    """A bad line is answered too, so that a script's answers stay in step with its questions."""
    failed = False
    for number, line in _questions():
        try:
            facts = answer(state, words_of(line))
        except BadQuestion as error:
            complain(f"line {number}: {error}")
            facts, failed = {"error": str(error)}, True
        _tell(facts, as_json)
    if failed:
        raise typer.Exit(BAD_CALL)


def _questions() -> Iterator[tuple[int, str]]:
    lines = lines_of(cast(BufferedIOBase, sys.stdin.buffer)) if sys.stdin else ()
    return ((number, line) for number, line in enumerate(lines, 1) if line.strip())


def _tell(facts: Facts, as_json: bool) -> None:
    if as_json:
        say_json(facts)
    elif "error" in facts:
        say("No answer.")
    elif "visible" in facts:
        seen = f"In sight, with {_cover(facts)}" if facts["visible"] else "Out of sight"
        light = {"dim": " in dim light", "dark": " in the dark"}.get(facts.get("light", ""), "")
        say(f"{seen}{light}, {_distance(facts)}.")
    elif not facts["legal"]:
        say(f"No. {facts['reason']}")
    else:
        say(_move_text(facts) if "path" in facts else _attack_text(facts))


def _cover(facts: Facts) -> str:
    return Cover(round(facts["cover"] * 4)).label


def _distance(sight: Facts) -> str:
    if "zones" not in sight:
        return f"{sight['feet']} ft away"
    near = {None: "with no way between", 0: "in the same zone", 1: "in the next zone"}
    return near.get(sight["zones"], f"{sight['zones']} zones away")


def _move_text(move: Facts) -> str:
    if not move["path"]:
        way = "It is there already"
    elif move["feet"] is None:
        way = f"To {', then '.join(move['path'])}"
    else:
        way = f"{move['feet']} ft by {' '.join(move['path'])}"
    provokes = f" Free attacks: {', '.join(move['provokes'])}." if move["provokes"] else ""
    provokes += f" Hazards: {', '.join(move['hazards'])}." if "hazards" in move else ""
    then = "It may still attack." if move["may_attack"] else "That leaves no attack."
    return f"Yes. {way}.{provokes} {then}"


def _attack_text(attack: Facts) -> str:
    terms = [
        f"{m['value']:+d}{' AC' if m['to'] == 'ac' else ''} " * bool(m["value"]) + m["rule"]
        for m in attack["modifiers"]
    ]
    working = f" ({', '.join(terms)})" if terms else ""
    stray = f", {attack['stray']:.0%} to strike someone else" if attack["stray"] else ""
    is_met = any(m["to"] == "taken" for m in attack["modifiers"])
    met = f" A hit does {attack['mean_damage']:.1f} on average." if is_met else ""
    roll = f"{attack['attack']} {attack['bonus']:+d} against AC {attack['ac']}{working}"
    return f"Yes, {roll}: {attack['hit']:.0%} to hit{stray}.{met}"
