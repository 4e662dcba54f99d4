"""The model behind a Vertex AI endpoint: the server, and the call to it."""
