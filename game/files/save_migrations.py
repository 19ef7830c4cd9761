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
    return msgspec.json.encode(stored)


MIGRATIONS: dict[int, Callable[[bytes], bytes]] = {1: _from_format_1}
"""Entry n rewrites format n to n + 1, and raises ValueError or MsgspecError if it is damaged."""
