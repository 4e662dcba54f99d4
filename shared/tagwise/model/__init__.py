"""Inference, evidence and the model folder. NumPy only: nothing here imports TensorFlow."""

from tagwise.model.base import Evidence, Manifest, Model, Suggestion
from tagwise.model.storage.folder import DEFAULT_MODEL, load_model, save_model

__all__ = ["DEFAULT_MODEL", "Evidence", "Manifest", "Model", "Suggestion", "load_model", "save_model"]
