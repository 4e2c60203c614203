"""A concept, and the files that hold the core."""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Literal, get_args

import msgspec

from aiascg.model.glossary import Entry, EntryKind
from aiascg.model.text import Lang

Pos = Literal[
    "noun", "verb", "adjective", "adverb", "unit", "modal", "preposition", "conjunction", "determiner", "pronoun",
    "particle",
]  # fmt: skip
Source = Literal["core", "user", "cedict"]

PARTS_OF_SPEECH: tuple[Pos, ...] = get_args(Pos)
CONTENT = frozenset(("noun", "verb", "adjective", "adverb", "unit"))
CASES = ("theme", "recipient", "source", "place", "destination", "instrument", "basis", "content")


class Concept(msgspec.Struct, frozen=True, omit_defaults=True):
    """One sense. The first wording in each language is the one that readings use; the others are synonyms.

    `event` is the noun for a verb's happening. `cues` are words that, nearby, speak for this sense.
    """

    iid: str
    pos: Pos
    en: tuple[str, ...]
    zh: tuple[str, ...]
    definition: str
    source: Source
    cases: tuple[str, ...] = ()
    event: str | None = None
    opposites: tuple[str, ...] = ()
    cues: tuple[str, ...] = ()

    @property
    def kind(self) -> EntryKind:
        return "verb" if self.pos == "verb" else "unit" if self.pos == "unit" else "name"

    @property
    def reviewed(self) -> bool:
        """Whether the two wordings were chosen as a pair for contracts, which CC-CEDICT's were not."""
        return self.source != "cedict"

    def wordings(self, lang: Lang) -> tuple[str, ...]:
        return self.en if lang == "en" else self.zh

    def says_the_same(self, other: "Concept | None") -> bool:
        return other is not None and self == msgspec.structs.replace(other, source=self.source)

    def entry(self) -> Entry:
        return Entry(self.iid, self.kind, self.en[0], self.zh[0], self.definition)


@cache
def core_concepts() -> tuple[Concept, ...]:
    return tuple(_read_core())


def _read_core() -> Iterator[Concept]:
    """The lines of `core/*.txt`, whose README gives the format."""
    for file in sorted(files(__package__).joinpath("core").iterdir(), key=lambda file: file.name):
        if file.name.endswith(".txt"):
            for line in file.read_text(encoding="utf-8").splitlines():
                if line and not line.startswith("#"):
                    yield _concept(line)


def _concept(line: str) -> Concept:
    iid, pos, en, zh, definition, *rest = line.split(" | ")
    links = {name: tuple(items.split("; ")) for name, items in (field.split(": ") for field in rest)}
    return Concept(
        iid,
        PARTS_OF_SPEECH[PARTS_OF_SPEECH.index(pos)],
        tuple(en.split("; ")),
        tuple(zh.split("; ")),
        definition,
        "core",
        links.get("cases", ()),
        links["event"][0] if "event" in links else None,
        links.get("opposites", ()),
        links.get("cues", ()),
    )
