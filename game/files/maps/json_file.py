"""The JSON that other programs write maps in."""

import json
from pathlib import Path
from typing import Any

from game.files.disk import read_bytes
from game.files.errors import FileError


def read_json(path: Path) -> Any:
    try:
        return json.loads(read_bytes(path))
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise FileError(path, f"it is not sound JSON ({error.msg.lower()})", place) from None
    except ValueError as error:
        raise FileError(path, f"it is not sound JSON ({error})") from None
    except RecursionError:
        raise FileError(path, "it is nested too deeply to be a map") from None
