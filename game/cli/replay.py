"""`battlemat replay`."""

from game.battle.engine.resolution import EDITION
from game.cli.finding import find_subject
from game.cli.terminal import say, warn
from game.files.errors import FileError
from game.files.opening import open_file
from game.files.saves import SAVE_SUFFIX, SavedBattle
from game.rules.log.narration import narrate
from game.util.words import counted

_FAULT = "it comes out differently when played again"
_CORRECTED = (
    "the rules have changed since it was played, so it cannot be verified. "
    "The battle still opens as it was played"
)


def replay_save(file: str, verify: bool) -> None:
    path = find_subject(file)
    saved = open_file(path)
    if not isinstance(saved, SavedBattle):
        raise FileError(path, f"it is not a saved battle: those end in {SAVE_SUFFIX}")
    warn(file, saved.warnings)
    battle = saved.battle
    say(saved.name, bold=True)
    for state, events in battle.past():
        for line in narrate(state, events):
            heading = line.tone == "heading"
            say(line.text if heading else f"  {line.text}", bold=heading, dim=line.tone == "quiet")
    if not verify:
        return
    if mismatches := list(battle.mismatches()):
        faults = [index for index in mismatches if battle.records[index].edition == EDITION]
        index = (faults or mismatches)[0]
        command = type(battle.records[index].command).__name__
        place = f"command {index + 1} ({command}, in round {battle.states[index].round})"
        raise FileError(path, _FAULT if faults else _CORRECTED, place)
    say(f"Verified: {counted(len(battle.records), 'command')} played again with the same results.")
