"""Matches the lines of bank statements, and token transfers, to debts. Where there is any doubt, a person decides."""

import re
import time
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from typing import Any

import msgspec
from msgspec.structs import replace

from aiascg.engine.inputs import folded
from aiascg.model import codec
from aiascg.model.calendars import DAY
from aiascg.model.text import Text
from aiascg.oracle.config import Bank, Config, SourceTable
from aiascg.oracle.memory import Item, Memory, body_of
from aiascg.oracle.notices import for_a_person
from aiascg.oracle.observations import Debt, Observation, Outlook, Report
from aiascg.oracle.telemetry import Telemetry
from aiascg.workspace.tables.oracles import oracle_items
from aiascg.workspace.venues import venue_of

_WORD = re.compile(r"[a-z]+|\d+|[^\W\d_]")
_SUM = re.compile(r"([A-Z]{3}) ?(\d{1,3}(?:,\d{3})*(?:\.\d+)?|\d+(?:\.\d+)?)")
_LONGEST_REFERENCE = 16  # in words

_KEPT_ASIDE = 90 * DAY  # a line that concerns no agreement may be for one that is not watched yet
_REVERSAL = Text("It reverses an earlier payment.", "该笔系对此前付款的冲正。")
_SEVERAL = Text("It fits several debts.", "该笔与多项债务相符。")
_NO_DEBT = Text("It names an agreement, but no open debt has that sum.", "该笔指向某项协议，但没有该金额的未清偿债务。")
_NO_REFERENCE = Text(
    "A debt has that sum, but nothing ties it to that one.", "有债务金额与之相同，但无法确认二者对应。"
)
_BACKDATED = Text("It came late, but the payer recorded an earlier day.", "该笔逾期到账，而对方记录的日期更早。")
_EARLY = Text("It was paid before the debt arose.", "该笔付款早于债务发生之时。")


class Line(msgspec.Struct, frozen=True, omit_defaults=True):
    """Money that moved. `at` is an ISO date or time, and `reference` is the bank's own or the transaction's."""

    at: str
    amount: Decimal
    currency: str
    text: str = ""
    reference: str = ""
    payer: str = ""
    payee: str = ""
    reversal: bool = False
    source: str = ""
    passed_over: bool = False


@dataclass(frozen=True, slots=True)
class _Open:
    agreement: str
    name: str
    debt: Debt
    sum: tuple[str, Decimal | None]
    ties: frozenset[str]


def _spellings(reference: object) -> set[str]:
    """Banks keep a reference's punctuation, turn it into spaces or drop it."""
    words = _WORD.findall(folded(str(reference)))
    return {" ".join(words), " ".join(_WORD.findall("".join(words)))} - {""}


def _ties(line: Line) -> set[str]:
    if line.payer:
        return {f"{line.payer}>{line.payee}".lower()}
    words = _WORD.findall(folded(f"{line.text} {line.reference}"))
    return {" ".join(words[a : a + n]) for a in range(len(words)) for n in range(1, _LONGEST_REFERENCE + 1)}


def _for_debt(values: Mapping[str, Any], key: str, debt: Debt) -> str | None:
    """From a table that is keyed by a payment's name, or by its name and member."""
    table = values.get(key)
    given = {folded(name): value for name, value in table.items()} if isinstance(table, dict) else {}
    names = [folded(f"{name} {member}") for member in (debt.member, "") for name in debt.names]
    return next((given[name] for name in names if name in given), None)


class _Book:
    """The debts of all agreements, by what ties a payment to them."""

    def __init__(self, memory: Memory, config: Config) -> None:
        self.by_tie: dict[str, list[_Open]] = defaultdict(list)
        self.by_sum: dict[tuple[str, Decimal | None], list[_Open]] = defaultdict(list)
        self.names: dict[str, set[str]] = defaultdict(set)
        with memory.read() as db:
            watches = memory.watches(db, "agreement name venue due held outlook")
        self.stale = {watch.name for watch in watches if not watch.due}
        self.is_whole = all(watch.outlook or watch.held for watch in watches)
        self.registries = {venue_of(venue).registry.lower() for venue in {watch.venue for watch in watches}}
        for watch in watches:
            values = config.values.get(watch.name, {})
            general, special = values.get("reference", watch.name), values.get("references")
            for reference in (general, *(special.values() if isinstance(special, dict) else ())):
                for tie in _spellings(reference):
                    self.names[tie].add(watch.name)
            for debt in codec.decode(watch.outlook, Outlook, "An outlook").debts if watch.outlook else ():
                route = f"{values.get('payer', debt.payer)}>{values.get('payee', debt.payee)}".lower()
                ties = frozenset({route, *_spellings(_for_debt(values, "references", debt) or general)})
                given = _SUM.fullmatch(_for_debt(values, "amounts", debt) or "") if debt.amount is None else None
                sum_ = (given[1], Decimal(given[2].replace(",", ""))) if given else (debt.currency, debt.amount)
                self.by_sum[sum_].append(one := _Open(watch.agreement, watch.name, debt, sum_, ties))
                self.names[route].add(watch.name)
                for tie in ties:
                    self.by_tie[tie].append(one)

    def judge(self, line: Line, table: SourceTable, named: set[str], ties: set[str]) -> _Open | Text | None:
        """The debt that it pays, or why a person must look, or None if it concerns no agreement."""

        def eligible(debts: list[_Open]) -> list[_Open]:
            sides = ("", table.direction) if isinstance(table, Bank) else ("", "in", "out")
            return [one for one in debts if one.debt.side in sides and table.serves(one.name)]

        sum_ = (line.currency, line.amount)
        exact = eligible([one for one in {one for tie in ties for one in self.by_tie.get(tie, ())} if one.sum == sum_])
        if line.reversal:
            return _REVERSAL
        day = date.fromisoformat(line.at[:10])
        latest = day + timedelta(1)  # the bank has its own zone
        if arisen := [one for one in exact if one.debt.arose is None or one.debt.arose.date() <= latest]:
            is_late = (arisen[0].debt.booked_by or day) < day
            return _SEVERAL if len(arisen) > 1 else _BACKDATED if is_late else arisen[0]
        if exact or named:
            return _EARLY if exact else _NO_DEBT
        return _NO_REFERENCE if eligible(self.by_sum.get(sum_, [])) else None


def match_lines(memory: Memory, config: Config, telemetry: Telemetry) -> int:
    """Turns new lines into reports, and counts those. The debts are read only when there is a line."""
    with memory.read() as db:
        rows = memory.items(db, "line", "open")
    if not rows or not (book := _Book(memory, config)).is_whole:
        return 0
    tables, done, items, events = {table.label: table for table in config.sources}, [], [], []
    aside, still_aside = [], []
    for row in rows:
        line = body_of(row, Line)
        if (table := tables.get(line.source)) is None:
            continue
        ties = _ties(line)
        named = {name for tie in ties for name in book.names.get(tie, ()) if table.serves(name)}
        if named & book.stale:
            continue
        is_from_escrow = line.payer.lower() in book.registries  # and so on record already
        verdict = None if is_from_escrow or (line.passed_over and not named) else book.judge(line, table, named, ties)
        if verdict or is_from_escrow:
            done.append(row.key)
        elif line.passed_over:
            still_aside.append(row.key)
        else:
            aside.append(Item("line", row.key, replace(line, passed_over=True), state="held"))
        value = f"{line.currency} {line.amount:f}"
        if isinstance(verdict, _Open):
            reference = line.reference or row.key[:16]
            seen = Observation(at=line.at, value=value, member=verdict.debt.member, reference=reference, in_full=True)
            report = Report(line.source, verdict.debt.subject, seen, verdict.debt)
            items.append(Item("report", row.key, report, verdict.agreement))
        elif verdict:
            what = ", ".join(filter(None, (line.at, value, line.reference, line.payer, line.text[:140])))
            name = ", ".join(sorted(named)[:5]) or line.source
            asked, event = for_a_person(config, row.key, name, Text(what, what), verdict)
            items += asked
            events.append(event)
    with memory.write() as db:
        memory.change(db, "line", done, state="done", body=b"null")
        memory.change(db, "line", still_aside, state="held")
        memory.forget(db, "line", (item.key for item in aside))
        memory.add(db, [*items, *aside])
        expired = oracle_items.c.position < time.time_ns() - _KEPT_ASIDE * 10**9
        memory.change_all(db, "line", "held", expired, state="done", body=b"null")
    for event in events:
        telemetry.tell(event)
    return sum(item.kind == "report" for item in items)
