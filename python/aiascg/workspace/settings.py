"""A workspace's settings: an argument, else the variable AIASCG_<NAME>, else `settings.json`."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

import msgspec

from aiascg.model import codec
from aiascg.model.errors import InputError
from aiascg.model.files import write_durably
from aiascg.model.suggest import did_you_mean

SETTINGS_FORMAT = 1


class Settings(msgspec.Struct, frozen=True):
    rpc: str | None = None
    registry: str | None = None
    relayer: str | None = None
    confirmations: Annotated[int, msgspec.Meta(ge=0)] | None = None
    max_fee_gwei: Annotated[int, msgspec.Meta(gt=0)] | None = None
    ipfs: str | None = None
    database: str | None = None
    segmenter: str | None = None

    def __repr__(self) -> str:
        return "Settings(...)"  # URLs may hold secrets


class _File(msgspec.Struct):
    format: int = SETTINGS_FORMAT
    settings: dict[str, str] = {}


def _read(path: Path) -> _File:
    return codec.decode(path.read_bytes(), _File, str(path)) if path.exists() else _File()


def _convert(values: Mapping[str, object]) -> Settings:
    for name in values.keys() - set(Settings.__struct_fields__):
        hint, known = did_you_mean(name, Settings.__struct_fields__), ", ".join(Settings.__struct_fields__)
        raise InputError(
            "no-such-setting",
            f"There is no setting “{name}”.{hint.en} The settings are {known}.",
            f"没有“{name}”这一设置项。{hint.zh}可用的设置项：{known}。",
        )
    try:
        return msgspec.convert(values, Settings, strict=False)
    except msgspec.ValidationError as error:
        raise InputError(
            "bad-setting", f"A setting is wrong: {error}. Correct it.", f"设置有误：{error}。请更正。"
        ) from None


def load(path: Path, given: Mapping[str, object]) -> Settings:
    variables = {name: os.environ.get(f"AIASCG_{name.upper()}") for name in Settings.__struct_fields__}
    layers = (_read(path).settings, variables, given)
    return _convert({name: value for layer in layers for name, value in layer.items() if value not in (None, "")})


def save(path: Path, name: str, value: str | None) -> None:
    """None takes the setting away."""
    _convert({name: value})
    file = _read(path)
    file.settings = {key: text for key, text in (file.settings | {name: value}).items() if text}
    write_durably(path, msgspec.json.format(codec.encode(file)))
