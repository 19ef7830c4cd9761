"""Rewrites the battle.json of an older format, whether of a save, an autosave or a campaign."""

from collections.abc import Callable
from typing import Any

import msgspec


def _from_format_1(text: bytes) -> bytes:
    """`latest` is null in an autosave."""
    stored = msgspec.json.decode(text, type=dict[str, Any])
    records = stored["records"] = msgspec.convert(stored.get("records"), list[dict[str, Any]])
    for record in records:
        record["edition"] = 1
        events = msgspec.convert(record.get("events"), list[dict[str, Any]])
        record["events"] = [each for event in events for each in _with_rest(event)]
    return msgspec.json.encode(stored)


def _with_rest(event: dict[str, Any]) -> list[dict[str, Any]]:
    """In format 1 the end of a fight brings back every power."""
    return [event, {"type": "Rested"}] if event.get("type") == "FightStopped" else [event]


MIGRATIONS: dict[int, Callable[[bytes], bytes]] = {1: _from_format_1}
"""Entry n rewrites format n to n + 1, and raises ValueError or MsgspecError if it is damaged."""
