"""A contract's prose and its structure (HNL)."""

import datetime
from dataclasses import dataclass
from typing import Literal

from aiascg.model.plain import Plain
from aiascg.model.text import Lang, Span, Text

ClauseKind = Literal["preamble", "heading", "operative", "signatures"]


@dataclass(frozen=True, slots=True)
class Clause:
    """A clause's own words, without its number and without those of the clauses under it.

    `id` is unique, in ASCII where possible ("4.2", "7(a)", "3" for 第三条); "0" is all that precedes the first clause.
    `label` is the number as the document shows it. A list's item `continues` the sentence of its parent.
    `text` is what `span` covers. Where a clause's words resume after its list, they are its last child, as "7-2".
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


class NamedParty(Plain, frozen=True):
    """`name` is the legal name, if the text gives one. The first alias is the one that the clauses use most."""

    name: str | None
    aliases: tuple[str, ...]
    span: Span | None = None


class DefinedTerm(Plain, frozen=True):
    """`span` is the term itself, and `meaning` the words that define it."""

    term: str
    clause: str
    span: Span
    meaning: Span | None = None


class CrossReference(Plain, frozen=True):
    """`cited` is the number as `clause` gives it. `target` is the clause with that number, if there is one."""

    clause: str
    span: Span
    cited: str
    target: str | None


class TitleZone(Plain, frozen=True):
    """A date that can be read in two ways is None, and `date_choices` has its readings."""

    title: str | None
    parties: tuple[NamedParty, ...]
    date: datetime.date | None
    governing_law: str | None
    date_choices: tuple[datetime.date, ...] = ()
    date_span: Span | None = None
