"""The API's routes. Importing a module adds its routes to the routers of `routing`."""

from aiascg.web.routes import agreements, drafting, following, members, negotiation, sessions, signing
from aiascg.web.routing import ROUTERS

__all__ = ["ROUTERS", "agreements", "drafting", "following", "members", "negotiation", "sessions", "signing"]
