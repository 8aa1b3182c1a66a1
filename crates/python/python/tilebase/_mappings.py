"""A record, such as a row of a data set, as the JSON that the reader takes."""

import json
from collections.abc import Mapping
from typing import Any

# No board takes more text than this, while an image or a model's reply may.
LONGEST = 4096
DEEPEST = 8


def as_json(record: Mapping[Any, Any]) -> str:
    """Return the keys of a mapping, with each value that could be a board or a goal."""
    return json.dumps(_plain(record, DEEPEST), ensure_ascii=False)


def _plain(value: Any, depth: int) -> object:
    # What cannot be a board keeps only its type, so that as a goal it is an error.
    other = f"<{type(value).__name__}>"
    if value is None or type(value).__name__ in ("NAType", "NaTType"):
        return None
    if isinstance(value, bool | int | float):
        return value
    if isinstance(value, str):
        return value if len(value) <= LONGEST else other
    if depth == 0:
        return other
    if isinstance(value, Mapping):
        return {str(key): _plain(item, depth - 1) for key, item in value.items()}
    if hasattr(value, "tolist"):
        value = value.tolist()
        if not isinstance(value, list):
            return _plain(value, depth - 1)
    if isinstance(value, list | tuple | range) and len(value) <= 256:
        items = [_plain(item, depth - 1) for item in value]
        return items if len(json.dumps(items)) <= LONGEST else other
    return other
