"""What a moderator should look at among the tags of an export."""
