"""Exports, cleaned and cleared of duplicates for training."""
