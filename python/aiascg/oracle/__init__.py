"""Oracles: they watch agreements, fetch the facts that are awaited, and sign them."""

from aiascg.oracle.observations import Need, Observation, Source

__all__ = ["Need", "Observation", "Source"]
