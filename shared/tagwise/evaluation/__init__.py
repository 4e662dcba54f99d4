"""How well a model's tags match the askers' own."""
