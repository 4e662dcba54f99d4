"""Tagging and auditing a whole export."""
