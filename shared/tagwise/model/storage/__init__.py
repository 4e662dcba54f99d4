"""A model as a folder. docs/model.md describes the format."""
