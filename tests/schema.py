"""The published schema, closed to keys that it does not list, so that none goes undocumented."""

import json
from pathlib import Path

from jsonschema import Draft202012Validator

PUBLISHED = (Path(__file__).parents[1] / "docs/results.schema.json").read_text("utf-8")


def _closed(part):
    return part | {"additionalProperties": False} if "required" in part and "properties" in part else part


check_results = Draft202012Validator(json.loads(PUBLISHED, object_hook=_closed)).validate
