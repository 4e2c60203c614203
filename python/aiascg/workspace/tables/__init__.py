"""The workspace's tables, one module for each area."""

from importlib import import_module
from pkgutil import iter_modules

from sqlalchemy import MetaData

from aiascg.workspace.schema import metadata


def whole_schema() -> MetaData:
    for module in iter_modules(__path__):
        import_module(f"{__name__}.{module.name}")
    return metadata
