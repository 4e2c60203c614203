"""Slips of the pen."""
