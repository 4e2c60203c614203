"""A contract's prose in its signed form, which no later change to the reader of documents can alter."""

from collections import Counter

from aiascg.model.document import Clause, ClauseKind, Document
from aiascg.model.gates import Stored
from aiascg.model.text import Lang, Span


class SealedClause(Stored, frozen=True):
    """Its own words are the code points from `start` to `end` of the text."""

    id: str
    start: int
    end: int
    label: str = ""
    heading: str = ""
    kind: ClauseKind = "operative"
    parent: str | None = None
    continues: bool = False


class SealedProse(Stored, frozen=True):
    text: str
    language: Lang
    clauses: tuple[SealedClause, ...]

    @classmethod
    def of(cls, document: Document) -> "SealedProse":
        clauses = (
            SealedClause(c.id, c.span.start, c.span.end, c.label, c.heading, c.kind, c.parent, c.continues)
            for c in document.clauses
        )
        return cls(document.text, document.language, tuple(clauses))

    def document(self) -> Document:
        def clause(c: SealedClause) -> Clause:
            span = Span(c.start, c.end)
            return Clause(c.id, c.label, c.heading, span.of(self.text), span, c.kind, c.parent, c.continues)

        return Document(self.text, self.language, tuple(map(clause, self.clauses)))

    def hides_words(self) -> bool:
        """Whether the text has words that someone who reads it clause by clause would never see."""
        unseen, position = Counter[str](), 0
        for clause in sorted(self.clauses, key=lambda clause: clause.start):
            if not 0 <= clause.start <= clause.end <= len(self.text):
                return True
            unseen.update(self.text[position : clause.start])
            unseen.subtract(clause.label + clause.heading)
            position = max(position, clause.end)
        unseen.update(self.text[position:])
        return any(character.isalnum() for character in +unseen)
