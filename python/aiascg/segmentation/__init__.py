"""SpIn: word segmentation that decides adhesion or separation for each pair of neighbouring characters."""

from functools import cache
from pathlib import Path

from aiascg.model.errors import InputError
from aiascg.segmentation.base import SpIn
from aiascg.segmentation.bert import require_extra
from aiascg.segmentation.folder import damaged, read_manifest

LANGUAGES = ("zh", "ja", "ko", "th")
SHIPPED = Path(__file__).parent / "models"


def load(lang: str, model: Path | str | None = None) -> SpIn:
    """The shipped model for `lang`, or the one that training left in the folder `model`."""
    if model is not None:
        return _open(lang, Path(model))
    if lang not in LANGUAGES:
        raise InputError(
            "segmenter_language",
            f"No segmentation model is shipped for {lang!r}. Choose one of {', '.join(LANGUAGES)}.",
            f"没有适用于 {lang!r} 的内置分词模型。请从 {'、'.join(LANGUAGES)} 中选择。",
        )
    return _shipped(lang)


@cache
def _shipped(lang: str) -> SpIn:
    return _open(lang, SHIPPED / lang)


def _open(lang: str, folder: Path) -> SpIn:
    manifest = read_manifest(folder)
    if manifest.get("lang") != lang:
        raise InputError(
            "segmenter_language",
            f"The model in {folder} is for {manifest.get('lang')}, not {lang}. Choose another model or language.",
            f"{folder} 中的模型是为 {manifest.get('lang')} 训练的，而不是 {lang}。请改用其他模型或该语言。",
        )
    if manifest.get("encoder") == "ngram":
        from aiascg.segmentation.ngram.model import NgramSpIn

        return NgramSpIn.open(folder)
    if manifest.get("encoder") == "bert":
        require_extra()
        from aiascg.segmentation.bert.model import BertSpIn

        return BertSpIn.open(folder)
    raise damaged(folder)
