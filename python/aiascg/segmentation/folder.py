"""A model's folder: a manifest that names its format, beside arrays that need no pickle."""

import json
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from aiascg.model import codec
from aiascg.model.errors import InputError, NotFoundError

FORMAT = 1
MANIFEST = "spin.json"
WEIGHTS = "weights.npz"


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A place to write, which becomes `path` only when it is complete."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f"partial-{path.name}")
    yield partial
    partial.replace(path)


def write_manifest(folder: Path, encoder: str, lang: str, **details: object) -> None:
    manifest = {"format": FORMAT, "encoder": encoder, "lang": lang, **details}
    with replacing(folder / MANIFEST) as path:
        path.write_text(json.dumps(manifest, indent=2) + "\n", encoding="utf-8")


def read_manifest(folder: Path) -> dict[str, Any]:
    if not (folder / MANIFEST).is_file():
        raise NotFoundError(
            "no_segmenter",
            f"{folder} is no segmentation model: it has no {MANIFEST}. Give a folder that `aiascg spin train` wrote.",
            f"{folder} 不是分词模型：其中没有 {MANIFEST}。请指定 `aiascg spin train` 生成的文件夹。",
        )
    try:
        manifest = codec.parse((folder / MANIFEST).read_bytes(), dict[str, Any])
        newer = manifest["format"] > FORMAT
    except (ValueError, TypeError, KeyError) as error:
        raise damaged(folder) from error
    if newer:
        raise InputError(
            "segmenter_format",
            f"The model in {folder} has format {manifest['format']}, which needs a later aiascg. Upgrade it.",
            f"{folder} 中的模型为第 {manifest['format']} 版格式，需要更新版本的 aiascg。请升级。",
        )
    return manifest


def read_arrays(path: Path) -> dict[str, NDArray[Any]]:
    try:
        with path.open("rb") as file, np.load(file, allow_pickle=False) as saved:
            return dict(saved)
    except (FileNotFoundError, EOFError, ValueError, zipfile.BadZipFile, zlib.error) as error:
        raise damaged(path.parent) from error


def damaged(folder: Path) -> InputError:
    return InputError(
        "damaged_segmenter",
        f"The model in {folder} is damaged or incomplete. Copy it again, or train it again in an empty folder.",
        f"{folder} 中的模型已损坏或不完整。请重新复制，或在空文件夹中重新训练。",
    )
