"""The Keras networks. `tagwise.model` runs their exported weights."""
