"""Works an entry's listed abilities into its keys."""

from game.files.books.entry import Entry


def read_abilities(entry: Entry) -> None:
    """Each one ends up applied, or else as a reminder."""
    if names := dict.fromkeys(ability.listed for ability in entry.listed):
        entry.keys["reminders"] = [{"name": name} for name in names]
