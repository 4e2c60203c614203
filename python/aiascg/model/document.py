"""A contract's prose and its structure (HNL)."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

from aiascg.model.text import Lang, Span, Text

ClauseKind = Literal["preamble", "heading", "operative", "signatures"]


@dataclass(frozen=True, slots=True)
class Clause:
    """A clause's own words, without its number and without those of the clauses under it.

    `id` is unique, in ASCII where possible ("4.2", "7(a)", "3" for 第三条); "0" is all that precedes the first clause.
    `label` is the number as the document shows it. A list's item `continues` the sentence of its parent.
    """

    id: str
    label: str
    heading: str
    text: str
    span: Span
    kind: ClauseKind = "operative"
    parent: str | None = None
    continues: bool = False


@dataclass(frozen=True, slots=True)
class Document:
    """`notes` say what reading the file decided, such as accepting tracked changes."""

    text: str
    language: Lang
    clauses: tuple[Clause, ...]
    notes: tuple[Text, ...] = ()


@dataclass(frozen=True, slots=True)
class NamedParty:
    """`name` is the legal name, if the text gives one. The first alias is the one that the clauses use most."""

    name: str | None
    aliases: tuple[str, ...]
    span: Span | None = None


@dataclass(frozen=True, slots=True)
class DefinedTerm:
    term: str
    clause: str
    span: Span
    meaning: Span | None = None


@dataclass(frozen=True, slots=True)
class TitleZone:
    title: str | None
    parties: tuple[NamedParty, ...]
    date: date | None
    governing_law: str | None
