"""The types that every other package passes along."""
