"""The API's routes. Importing a module adds its routes to the routers of `routing`."""

from aiascg.web.routes import (
    agreements,
    auditing,
    drafting,
    findings,
    following,
    members,
    negotiation,
    sessions,
    signing,
)
from aiascg.web.routing import ROUTERS

__all__ = [
    "ROUTERS",
    "agreements",
    "auditing",
    "drafting",
    "findings",
    "following",
    "members",
    "negotiation",
    "sessions",
    "signing",
]
