"""Contracts in English or Chinese that both sides can read, sign, execute and audit. See `docs/python.md`.

Each name is imported when it is first used, so that a command pays only for what it needs.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
