"""From sentences to the norms that they state, computable or not."""
