"""The engine: terms, evidence and a time give a statement. It reads no clock, file or network."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
