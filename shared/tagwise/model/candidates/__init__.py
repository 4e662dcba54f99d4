"""The sources that propose candidate tags, and the features that each gives the ranker."""
