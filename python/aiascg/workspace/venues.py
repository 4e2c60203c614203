"""A venue as a column has it."""

from aiascg.sealing.contract import Venue


def venue_key(venue: Venue) -> str:
    return f"{venue.chain_id}:{venue.registry}"


def venue_of(key: str) -> Venue:
    chain_id, _, registry = key.partition(":")
    return Venue(int(chain_id), registry)
