"""Two revisions compared, in meaning and in words."""

from dataclasses import dataclass
from pathlib import Path

from aiascg import readings
from aiascg.model.document import Document
from aiascg.model.terms import Terms
from aiascg.model.text import Lang
from aiascg.workflow.context import Workspace


@dataclass(frozen=True, slots=True)
class TermChange:
    kind: str
    clauses: tuple[str, ...]
    message: str


@dataclass(frozen=True, slots=True)
class ProseChange:
    """`old` is None for a new clause, and `new` for one that is gone."""

    clause: str
    old: str | None
    new: str | None


@dataclass(frozen=True, slots=True)
class Difference:
    old: str
    new: str
    terms: tuple[TermChange, ...]
    prose: tuple[ProseChange, ...]


@dataclass(frozen=True, slots=True)
class _Side:
    label: str
    terms: Terms
    document: Document | None = None
    previous: str | None = None


def diff(workspace: Workspace, old: str | Path, new: str | Path | None = None, *, lang: Lang = "en") -> Difference:
    """A side is a name, `name@revision`, or a Path to readings. One alone is set against the revision before it."""
    after = _side(workspace, old if new is None else new)
    before = _side(workspace, (after.previous or old) if new is None else old)
    changes = readings.diff(before.terms, after.terms)
    return Difference(
        before.label,
        after.label,
        tuple(TermChange(change.kind, change.clauses, change.message[lang]) for change in changes),
        prose_changes(before.document, after.document) if before.document and after.document else (),
    )


def prose_changes(old: Document, new: Document) -> tuple[ProseChange, ...]:
    before, after = ({c.id: f"{c.heading}\n{c.text}".strip() for c in side.clauses} for side in (old, new))
    return tuple(
        ProseChange(id_, before.get(id_), after.get(id_)) for id_ in after | before if before.get(id_) != after.get(id_)
    )


def _side(workspace: Workspace, source: str | Path) -> _Side:
    if isinstance(source, Path):
        from aiascg.document import read_text_file

        return _Side(str(source), readings.parse(read_text_file(source)))
    from aiascg.workflow.showing import load

    name, _, number = source.partition("@")
    found = load(workspace, name, int(number)) if number.isdecimal() else load(workspace, source)
    previous = f"{name}@{max(found.number - 1, 1)}"
    return _Side(f"{name}@{found.number}", found.draft.terms, found.draft.analysis.document, previous)
