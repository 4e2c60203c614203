"""Words for people, and places in a contract's prose."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Literal

from aiascg.model.plain import Plain

Lang = Literal["en", "zh"]
LANGUAGES: tuple[Lang, ...] = ("en", "zh")


class Text(Plain, frozen=True):
    """One message in both languages."""

    en: str
    zh: str

    def __getitem__(self, lang: Lang) -> str:
        return self.en if lang == "en" else self.zh


_ENGLISH, _CHINESE = attrgetter("en"), attrgetter("zh")


def filled(template: Text, *parts: Text) -> Text:
    return Text(template.en.format(*map(_ENGLISH, parts)), template.zh.format(*map(_CHINESE, parts)))


def joined(texts: Sequence[Text], en: str = ", ", zh: str = "、") -> Text:
    return Text(en.join(map(_ENGLISH, texts)), zh.join(map(_CHINESE, texts)))


class Span(Plain, frozen=True, order=True):
    """Code points of `Document.text`, the end excluded."""

    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]
