"""The five-tag model that gave the idea."""
