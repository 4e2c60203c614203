"""The names that people give to keys and contracts."""

import re

from aiascg.model.errors import InputError

_NAME = re.compile(r"\w[\w.-]{0,63}")


def is_name(text: str) -> bool:
    return bool(_NAME.fullmatch(text))


def check_name(name: str) -> str:
    """Names end up in file names and URLs."""
    if not is_name(name):
        raise InputError(
            "bad-name",
            f"“{name}” cannot be a name. Use up to 64 letters, digits, dots, hyphens or underscores.",
            f"“{name}”不能用作名称。请使用不超过 64 个的文字、数字、句点、连字符或下划线。",
        )
    return name
