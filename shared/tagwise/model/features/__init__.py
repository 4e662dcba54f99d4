"""What a model reads in a batch of drafts: the terms, tag names and code shapes that it knows."""
