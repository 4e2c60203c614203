"""From the norms of the prose to terms that the engine can run."""
