"""The vocabulary, and the tables that are counted from a corpus."""
