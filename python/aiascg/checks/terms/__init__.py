"""Checks on the formal terms."""
