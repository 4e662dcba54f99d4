"""Inference, evidence and the model folder. NumPy only: nothing here imports TensorFlow."""

from tagwise.model.base import Manifest, Model, Query
from tagwise.model.storage.folder import DEFAULT_MODEL, load_model

__all__ = ["DEFAULT_MODEL", "Manifest", "Model", "Query", "load_model"]
