"""How the readings that a person writes take the place of earlier ones."""

from collections.abc import Collection, Hashable, Iterable, Sequence

from msgspec.structs import replace

from aiascg import readings
from aiascg.model.draft import Decisions, Draft
from aiascg.model.errors import InputError, NotFoundError
from aiascg.model.suggest import did_you_mean
from aiascg.model.terms import Convention, Key, Named, Norm, Office, Party, Prose, Term, Terms
from aiascg.model.text import LANGUAGES
from aiascg.readings.meaning import identity
from aiascg.readings.wordings import ids_in
from aiascg.workflow.composition import overlay


def check_clauses(draft: Draft, cited: Iterable[str]) -> None:
    known = [clause.id for clause in draft.analysis.document.clauses]
    for clause in sorted(set(cited) - set(known)):
        hint = did_you_mean(clause, known)
        raise NotFoundError(
            "no-such-clause",
            f"The contract has no clause {clause}.{hint.en} `aiascg show` lists its clauses.",
            f"合同中没有第{clause}条。{hint.zh}可用 `aiascg show` 查看各条。",
        )


def check_distinct(new: Terms) -> None:
    """Of two versions of one term, the second would replace the first unseen."""
    seen: dict[Hashable, Term] = {}
    for term in new.items:
        if (first := seen.setdefault(identity(term) or term, term)) != term:
            en, zh = (
                "\n".join(readings.write(each, new.glossary, lang) for each in (first, term)) for lang in LANGUAGES
            )
            raise InputError(
                "said-twice",
                f"These readings settle the same thing. Rename one or remove it:\n{en}",
                f"以下释读规定的是同一事项，请改名或删去其一：\n{zh}",
            )


def add_terms(draft: Draft, new: Terms) -> Decisions:
    """Each term replaces the one of the same name, if there is one, and nothing else."""
    return replace_clauses(draft, new, ())


def rewrite(draft: Draft, new: Terms) -> Decisions:
    """As `add_terms`, but a norm with a new name, or "Prose only", is the clause's reading written afresh.

    Its earlier readings then go, so that one duty never stands twice. Parties, conventions and what is still used stay.
    """
    known = draft.terms.named()
    afresh = {
        source
        for term in new.items
        if isinstance(term, Prose) or (isinstance(term, Norm) and term.name not in known)
        for source in term.sources
    }
    earlier = [term for term in draft.terms.items if not afresh.isdisjoint(term.sources)]
    rest = overlay((term for term in draft.terms.items if afresh.isdisjoint(term.sources)), new.items)
    kept: list[Term] = [term for term in earlier if isinstance(term, Party | Key | Office | Convention)]
    while True:
        used = {id_ for term in overlay(kept, rest) for id_ in ids_in(term)}
        needed = [
            t for t in earlier if isinstance(t, Named) and not isinstance(t, Norm) and t.name in used and t not in kept
        ]
        if not needed:
            return replace_clauses(draft, Terms(overlay(kept, new.items), new.glossary), afresh)
        kept += needed


def replace_clauses(draft: Draft, new: Terms, clauses: Collection[str]) -> Decisions:
    """`clauses` have exactly the readings in `new`."""
    decisions, replaced = draft.decisions, set(clauses)
    cited = replaced.union(*(term.sources for term in new.items))
    check_clauses(draft, cited)
    texts = {clause.id: clause.text for clause in draft.analysis.document.clauses if clause.id in cited}
    written = overlay((term for term in decisions.written if replaced.isdisjoint(term.sources)), new.items)
    changed = {id_: entry for id_, entry in new.glossary.items() if draft.terms.glossary.get(id_) != entry}
    used = readings.prune(Terms(written, draft.terms.glossary | new.glossary)).glossary
    return replace(
        decisions,
        written=written,
        wordings=decisions.wordings | changed | used,
        rewritten=tuple(sorted(replaced.union(decisions.rewritten))),
        written_for=decisions.written_for | texts,
    )


def replace_all(draft: Draft, new: Terms) -> Decisions:
    """The whole contract has the readings in `new`. Parties keep their keys."""
    parties = {new.glossary[party.name].wording(lang): party.name for party in new.of_type(Party) for lang in LANGUAGES}
    language = draft.analysis.document.language
    keys = [
        replace(key, party=parties[wording])
        for key in draft.terms.of_type(Key)
        if (wording := draft.terms.wording(key.party, language)) in parties
    ]
    blank = replace(
        draft, terms=Terms((), {}), decisions=replace(draft.decisions, written=(), wordings={}, written_for={})
    )
    clauses = [clause.id for clause in draft.analysis.document.clauses]
    return replace_clauses(blank, Terms(overlay(keys, new.items), new.glossary), clauses)


def remove_terms(draft: Draft, gone: Sequence[Term]) -> Decisions:
    clauses = {source for term in gone for source in term.sources}
    rest = tuple(term for term in draft.terms.items if term not in gone and not clauses.isdisjoint(term.sources))
    decisions = replace_clauses(draft, Terms(rest, draft.terms.glossary), clauses)
    return replace(decisions, written=tuple(term for term in decisions.written if term not in gone))


def read_again(decisions: Decisions, clause: str) -> Decisions:
    """Drop what people wrote and answered for a clause, so that the reader's proposal shows again."""
    return replace(
        forget_answers(decisions, {clause}),
        written=tuple(term for term in decisions.written if clause not in term.sources),
        rewritten=tuple(id_ for id_ in decisions.rewritten if id_ != clause),
        written_for={id_: text for id_, text in decisions.written_for.items() if id_ != clause},
    )


def forget_answers(decisions: Decisions, clauses: Collection[str]) -> Decisions:
    answered = {id_: question for id_, question in decisions.answered.items() if question.clause not in clauses}
    return replace(decisions, answered=answered, answers={id_: decisions.answers[id_] for id_ in answered})
