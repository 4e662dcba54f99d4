"""The one text pipeline that training and serving share."""

from tagwise.text.document import Document, Format, guess_format, parse
from tagwise.text.letters import find_phrase, fold

__all__ = ["Document", "Format", "find_phrase", "fold", "guess_format", "parse"]
