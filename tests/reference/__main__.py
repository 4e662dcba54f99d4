"""Rewrites the expected tags from the built-in model."""

import json

from tagwise import Tagger
from tests.reference import DRAFTS, EXPECTED_FILE, OPTIONS

answers = Tagger().suggest_many(draft | OPTIONS for draft in DRAFTS)
lines = (json.dumps({tag.name: round(tag.confidence, 4) for tag in tags}) for tags in answers)
EXPECTED_FILE.write_text("".join(f"{line}\n" for line in lines))
