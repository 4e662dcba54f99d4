"""The one text pipeline that training and serving share."""

from tagwise.text.document import Document, Format, guess_format, parse
from tagwise.text.words import find_phrase, fold, split_words

__all__ = ["Document", "Format", "find_phrase", "fold", "guess_format", "parse", "split_words"]
