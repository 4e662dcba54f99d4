"""The limits that HTTP adds to those of a draft."""

MAX_REQUEST_BYTES = 1_000_000
MAX_BATCH_DRAFTS = 32
DEFAULT_MATCHES = 10  # Of a search for tags.
