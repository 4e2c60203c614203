"""The changes that people make to a draft, applied in memory."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date

from msgspec.structs import replace

from aiascg import readings
from aiascg.model.calendars import country_days, freeze_zone
from aiascg.model.draft import Decisions, Draft
from aiascg.model.errors import InputError, NotFoundError
from aiascg.model.expressions import Day
from aiascg.model.hml import Corrections
from aiascg.model.questions import LEAVE_AS_PROSE
from aiascg.model.suggest import did_you_mean
from aiascg.model.terms import Escrow, Hook, Key, Named, Prose, Term, Terms, Zone
from aiascg.model.text import LANGUAGES
from aiascg.model.tree import walk
from aiascg.readings.writer import Writer
from aiascg.workflow import rewriting
from aiascg.workflow.composition import compose
from aiascg.workflow.context import Workspace
from aiascg.workflow.keys import resolve_address
from aiascg.workflow.parties import find_party
from aiascg.workflow.questions import KEEP, PROSE_CHANGED, READ_AGAIN, open_questions
from aiascg.workflow.reader import Reader


@dataclass(frozen=True, slots=True)
class Edits:
    """The keywords of `draft` and `edit`. They apply in this order, all or none."""

    splits: Sequence[str] = ()  # "质保|金额"
    senses: Mapping[str, str] = field(default_factory=dict)  # an IID, a wording or a number, by word
    read_again: Sequence[str] = ()  # clauses: drop what people wrote and answered
    answers: Mapping[str, str] = field(default_factory=dict)  # by question id
    all_readings: str | None = None  # the whole contract's, in place of the reader's
    readings: str | None = None  # see `rewriting.rewrite`
    clauses: Sequence[str] = ()  # which are to have exactly `readings`
    add: str | None = None  # readings that leave their clause's others in place
    remove: Sequence[str] = ()  # a term's name or its whole reading
    prose: Sequence[str] = ()  # clauses to leave as prose
    rest_as_prose: bool = False  # the answer to every question that remains
    parties: Mapping[str, str] = field(default_factory=dict)  # a key's name or an address, by party
    zone: str | None = None
    calendar: str | None = None  # "CN", "US-NY", "CN+NL"


class Editor:
    def __init__(self, workspace: Workspace, reader: Reader, draft: Draft) -> None:
        self._workspace = workspace
        self._reader = reader
        self.draft = draft
        self.corrected = Corrections()
        self.keeps_ids = False  # whether `all_readings` leaves each name that stays its id

    def apply(self, edits: Edits) -> None:
        if edits.splits or edits.senses:
            self._correct(edits.splits, edits.senses)
        for clause in edits.read_again:
            self._read_again(clause)
        self._answer(edits.answers)
        self._write(edits)
        for name in edits.remove:
            self._decide(rewriting.remove_terms(self.draft, self._terms_called(name)))
        if edits.prose:
            self._leave_as_prose(edits.prose)
        while edits.rest_as_prose and (questions := open_questions(self.draft)):
            self._answer({question.id: LEAVE_AS_PROSE for question in questions})
        if settings := self._settings(edits):
            self._decide(rewriting.add_terms(self.draft, Terms(tuple(settings), self.draft.terms.glossary)))

    def _decide(self, decisions: Decisions) -> None:
        analysis, before = self.draft.analysis, self.draft.decisions
        if (decisions.answers, decisions.corrections) != (before.answers, before.corrections):
            hml = analysis.hml if decisions.corrections == before.corrections else None
            analysis = self._reader.analyse(analysis.document, decisions, hml)
        self.draft = compose(analysis, decisions)

    def _correct(self, splits: Sequence[str], senses: Mapping[str, str]) -> None:
        from aiascg.codic import authoring

        chosen = (authoring.sense_of(self._reader.dictionary, word, sense) for word, sense in senses.items())
        new = Corrections(dict(map(authoring.split_of, splits)), {word: concept.iid for word, concept in chosen})
        old, self.corrected = self.draft.decisions.corrections, new
        self._decide(
            replace(self.draft.decisions, corrections=Corrections(old.splits | new.splits, old.senses | new.senses))
        )

    def _read_again(self, clause: str) -> None:
        if clause not in self.draft.decisions.written_for:
            rewriting.check_clauses(self.draft, [clause])
        self._decide(rewriting.read_again(self.draft.decisions, clause))

    def _answer(self, answers: Mapping[str, str]) -> None:
        """In rounds, because one answer can open the question that the next is for."""
        waiting = dict(answers)
        while waiting:
            decisions = self.draft.decisions
            asked = decisions.answered | {question.id: question for question in open_questions(self.draft)}
            ready = {id_: waiting.pop(id_) for id_ in list(waiting) if id_ in asked}
            if not ready:
                raise _no_such_question(next(iter(waiting)), list(asked))
            changed = {id_: ready.pop(id_) for id_ in list(ready) if asked[id_].code == PROSE_CHANGED}
            answered = decisions.answered | {id_: asked[id_] for id_ in ready}
            self._decide(replace(decisions, answers=decisions.answers | ready, answered=answered))
            for id_, answer in changed.items():
                self._settle_changed_prose(str(asked[id_].clause), answer)

    def _settle_changed_prose(self, clause: str, answer: str) -> None:
        text = next((each.text for each in self.draft.analysis.document.clauses if each.id == clause), None)
        if answer == KEEP and text is not None:
            self._decide(replace(self.draft.decisions, written_for=self.draft.decisions.written_for | {clause: text}))
        elif answer == LEAVE_AS_PROSE and text is not None:
            self._leave_as_prose([clause])
        elif answer in (READ_AGAIN, LEAVE_AS_PROSE):
            self._read_again(clause)
        else:
            valid = [KEEP, READ_AGAIN, LEAVE_AS_PROSE][text is None :]
            raise InputError(
                "bad-answer",
                f"“{answer}” does not say what becomes of the reading of {clause}. Answer with {', '.join(valid)}.",
                f"“{answer}”未说明如何处理第{clause}条的释读。可回答：{'、'.join(valid)}。",
            )

    def _leave_as_prose(self, clauses: Sequence[str]) -> None:
        self._decide(rewriting.rewrite(self.draft, Terms((Prose(sources=tuple(clauses)),), {})))

    def _write(self, edits: Edits) -> None:
        if edits.all_readings is not None:
            whole = self._parse(edits.all_readings, afresh=not self.keeps_ids)
            self._decide(rewriting.replace_all(self.draft, whole))
        if edits.clauses:
            self._decide(rewriting.replace_clauses(self.draft, self._parse(edits.readings or ""), edits.clauses))
        elif edits.readings is not None:
            self._decide(rewriting.rewrite(self.draft, self._parse(edits.readings)))
        if edits.add is not None:
            self._decide(rewriting.add_terms(self.draft, self._parse(edits.add)))

    def _parse(self, text: str, *, afresh: bool = False) -> Terms:
        terms = readings.parse(text, None, {} if afresh else self.draft.terms.glossary, self._reader.dictionary)
        rewriting.check_distinct(terms)
        return terms

    def _terms_called(self, typed: str) -> list[Term]:
        terms = self.draft.terms
        names: dict[str, list[Term]] = {}
        writers = {lang: Writer(terms.glossary, lang) for lang in LANGUAGES}
        for term in terms.items:
            for lang, writer in writers.items():
                names.setdefault(writer.write(term), []).append(term)
                if isinstance(term, Named):
                    names.setdefault(terms.wording(term.name, lang), []).append(term)
            if isinstance(term, Escrow | Hook):
                names.setdefault(type(term).__name__.lower(), []).append(term)
        if found := names.get(typed.strip()) or names.get(typed.strip(" []【】")):
            return found
        hint = did_you_mean(typed, names)
        raise NotFoundError(
            "no-such-term",
            f"No term is called “{typed}”.{hint.en} Give its name or its whole reading, as `aiascg show` prints it.",
            f"没有名为“{typed}”的条款。{hint.zh}请按 `aiascg show` 的显示给出其名称或整条释读。",
        )

    def _settings(self, edits: Edits) -> list[Term]:
        settings: list[Term] = [
            Key(find_party(self.draft, party), resolve_address(self._workspace, key))
            for party, key in edits.parties.items()
        ]
        if edits.zone and (zone := freeze_zone(edits.zone).name) != self.draft.terms.of_type(Zone)[0].name:
            settings.append(Zone(zone))
        if edits.calendar:
            settings.append(country_days(edits.calendar, self._first_day().year))
        return settings

    def _first_day(self) -> date:
        days = [node.value for term in self.draft.terms.items for node in walk(term) if isinstance(node, Day)]
        return min([*days, self.draft.analysis.title_zone.date or self._workspace.clock().date()])


def _no_such_question(id_: str, known: list[str]) -> NotFoundError:
    hint = did_you_mean(id_, known)
    return NotFoundError(
        "no-such-question",
        f"There is no question “{id_}”.{hint.en} `aiascg show` lists the open ones.",
        f"没有编号为“{id_}”的问题。{hint.zh}可用 `aiascg show` 查看待答问题。",
    )
