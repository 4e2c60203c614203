"""Clauses that are at odds with each other."""
