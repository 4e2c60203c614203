"""A timeline: what may happen under a contract, one event to a line, as the records that it would leave."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime

from msgspec.structs import replace

from aiascg.engine import authority
from aiascg.engine.claims import latest_record, member_keys, member_of, typed_claim
from aiascg.engine.contract import contract_of
from aiascg.engine.inputs import plain_member
from aiascg.engine.naming import find_party, find_subject
from aiascg.engine.signers import usual_signers
from aiascg.model.errors import InputError
from aiascg.model.evidence import Claim, Record
from aiascg.model.statement import Statement
from aiascg.model.terms import Fact, Terms
from aiascg.model.text import Text
from aiascg.model.times import parse_time
from aiascg.workflow.timeline_lines import AS_AT, Event, cleaned, parse_event

MOST_EVENTS = 50_000


def read_timeline(text: str, terms: Terms) -> list[Record]:
    """The records of a timeline's text, in the order of their recording."""
    timeline = Timeline(terms)
    timeline.read(text)
    return timeline.records()


class Timeline:
    def __init__(self, terms: Terms) -> None:
        self.terms, self.contract = terms, contract_of(terms)
        self.zone = self.contract.clock.zone
        self.as_at: datetime | None = None
        wordings = [self.contract.wording(term.name) for term in authority.subjects(terms)]
        clauses = {clause for term in authority.subjects(terms) for clause in term.sources}
        names = clauses.union(*((text.en, text.zh) for text in wordings))
        self._names = sorted(set(map(cleaned, names)), key=len, reverse=True)
        self._events: list[tuple[datetime, str, Event]] = []
        self._places: dict[str, Text] = {}  # by the id of each line's record
        self._subjects: dict[object, str] = {}
        self._keys: dict[str, dict[str, str]] = {}

    def read(self, text: str) -> None:
        for number, line in enumerate(text.splitlines(), 1):
            self._line(line, f"line {number}", Text(f"Line {number}", f"第{number}行"))

    def add(self, events: Iterable[str]) -> None:
        for number, line in enumerate(events, 1):
            self._line(line, f"event {number}", Text(f"“{line}”", f"“{line}”"))

    def is_empty(self) -> bool:
        return not self._events and self.as_at is None

    @contextmanager
    def _at(self, place: Text) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            raise type(error)(
                error.code, f"{place.en}: {error.message.en}", f"{place.zh}：{error.message.zh}"
            ) from None

    def _line(self, line: str, id_: str, place: Text) -> None:
        if not (text := cleaned(line)):
            return
        with self._at(place):
            if as_at := AS_AT.fullmatch(text):
                self.as_at = parse_time(as_at["time"], self.zone)
                return
            if len(self._events) == MOST_EVENTS:
                raise InputError(
                    "too_long", f"A timeline has at most {MOST_EVENTS:,} events.", f"时间线最多{MOST_EVENTS:,}个事件。"
                )
            event = parse_event(text, self._names)
            times = [event.time, *(event.parts[part] for part in ("until", "recorded") if part in event.parts)]
            self._events.append((parse_time(times[-1], self.zone), id_, event))
            self._places[id_] = place

    def records(self) -> list[Record]:
        """Each is recorded when it happens, and signed by whoever would, unless its line says otherwise."""
        records: list[Record] = []
        for recorded, id_, event in sorted(self._events, key=lambda item: item[0]):
            with self._at(self._places[id_]):
                records.append(self._record(id_, recorded, event, records))
        return records

    def _record(self, id_: str, recorded: datetime, event: Event, records: list[Record]) -> Record:
        parts = event.parts
        signers = self._signers(parts["by"]) if "by" in parts else ()
        key = (event.subject, signers, event.kind)
        if key not in self._subjects:
            self._subjects[key] = find_subject(self.terms, event.subject, signers, event.kind)
        answer = event.verb not in (None, "waive")
        claim = typed_claim(
            self.contract,
            Claim(
                self._subjects[key],
                event.kind,
                parts.get("member", ""),
                parts.get("reference", ""),
                upheld=event.verb != "strike",
            ),
            at=parts.get("dated") if answer else parts.get("dated", event.time),
            until=parts.get("until"),
            value=parts.get("value"),
            party=parts.get("party", ""),
        )
        claim = replace(claim, member=self._member(claim, records))
        if answer:
            claim = replace(claim, target=latest_record(self.contract, claim, signers, records, recorded))
            claim = claim if event.verb == "correct" else replace(claim, member="", reference="")
        term = self.contract.named[claim.subject]
        if (
            term.each
            and not claim.member
            and not answer
            and not (claim.value and self.contract.has_one_payer(claim.subject))
        ):
            claim = replace(claim, member=member_of(self.contract, claim, records, recorded))
        return Record(id_, recorded, signers or usual_signers(self.contract, claim, records), claim)

    def _signers(self, text: str) -> tuple[str, ...]:
        if text.casefold() in ("all parties", "both parties", "全体当事人", "各方", "双方"):
            return self.contract.parties
        try:
            return (find_party(self.terms, text),)
        except InputError:
            return tuple(find_party(self.terms, name) for name in re.split(" and |、|和|与", text))

    def _member(self, claim: Claim, records: list[Record]) -> str:
        term = self.contract.named[claim.subject]
        if not claim.member or not term.each or (isinstance(term, Fact) and term.recurring):
            return claim.member
        if isinstance(self.contract.named.get(term.each), Fact):
            return claim.member
        wanted = plain_member(claim.member)
        if wanted not in self._keys.get(term.each, ()):
            last = max(recorded for recorded, _, _ in self._events)
            self._keys[term.each] = member_keys(self.contract, term.each, records, last)
        return self._keys[term.each].get(wanted, claim.member)

    def refuse_impossible(self, statement: Statement) -> None:
        """A line that the engine passes over would have been refused before it was signed."""
        for record in statement.evidence:
            if record.standing == "passed_over" and record.reason:
                with self._at(self._places[record.id]):
                    raise InputError("impossible_event", record.reason.en, record.reason.zh)
