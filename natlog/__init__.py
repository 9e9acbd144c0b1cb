"""Natural language inference by natural logic and a readable linear classifier."""
