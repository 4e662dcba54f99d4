"""Model-written drafts with the built-in model's answers, which every interface is held to.

After a change that is meant to alter them, run: uv run python -m tests.reference
"""

import json
from pathlib import Path

EXPECTED_FILE = Path(__file__).with_name("expected.jsonl")
OPTIONS = {"threshold": 0, "limit": 5}
TOLERANCE = 0.002  # Platforms round differently, and some outputs keep three places.


def read_lines(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line]


DRAFTS = read_lines(Path(__file__).with_name("drafts.jsonl"))


def assert_matches(replies):
    """Takes a reply in the shape of HTTP for each of `DRAFTS`, asked with `OPTIONS`."""
    for draft, reply, expected in zip(DRAFTS, replies, read_lines(EXPECTED_FILE), strict=True):
        found = {tag["name"]: tag["confidence"] for tag in reply["tags"]}
        message = f"{draft['title']}: expected {expected}, found {found}"
        assert list(found) == list(expected), message
        assert all(abs(found[name] - expected[name]) <= TOLERANCE for name in expected), message
