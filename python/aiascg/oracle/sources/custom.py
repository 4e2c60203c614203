"""A source that is the user's own Python class."""

import importlib
import importlib.util
import sys
from pathlib import Path
from types import ModuleType

from aiascg.oracle.config import Custom, bad_config
from aiascg.oracle.observations import Source
from aiascg.oracle.secrets import expanded, redacted


def _module(place: str, folder: Path) -> ModuleType:
    if not place.endswith(".py"):
        return importlib.import_module(place)
    spec = importlib.util.spec_from_file_location(f"aiascg_source_{Path(place).stem}", folder / place)
    assert spec is not None and spec.loader is not None
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def load_class(table: Custom, key: str, folder: Path) -> Source:
    """`use` is `file.py:Class` or `module:Class`."""
    place, _, name = table.use.rpartition(":")
    options = {
        option: expanded(value, f"{key}.options.{option}") if isinstance(value, str) else value
        for option, value in table.options.items()
    }
    try:
        source = getattr(_module(place, folder), name)(**options)
    except Exception as error:
        cause = redacted(f"{type(error).__name__}: {error}")
        raise bad_config(f"{key}.use", f"cannot be loaded ({cause}).", f"无法加载（{cause}）。") from None
    if not isinstance(source, Source):
        raise bad_config(
            f"{key}.use", "must be a subclass of aiascg.oracle.Source.", "须为 aiascg.oracle.Source 的子类。"
        )
    return source
