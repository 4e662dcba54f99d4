"""Tables about tags: which exist, how common they are, what they mean, and which go together."""

from tagwise.corpus.tags.tables import TagSet, TagTables, read_tag_tables, tag_table_files

__all__ = ["TagSet", "TagTables", "read_tag_tables", "tag_table_files"]
