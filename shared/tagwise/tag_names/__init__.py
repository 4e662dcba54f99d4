"""Which tag names are live, which are synonyms and which are retired."""
