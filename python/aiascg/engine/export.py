"""A statement's deadlines as iCalendar, and its sums as CSV."""

import csv
import io
from datetime import UTC, datetime, timedelta
from hashlib import sha256

from aiascg.engine.words import titled
from aiascg.model import spelling
from aiascg.model.statement import STATE_WORDS, Amount, Statement, Upcoming
from aiascg.model.terms import Terms
from aiascg.model.text import Lang, Text

UPCOMING_WORDS = {
    "duty": Text("{party}: {name} is due", "{party}：{name}到期"),
    "power": Text("{party}: last chance for {name}", "{party}：{name}的行使期限届满"),
    "deemed": Text("{name} follows, unless someone acts first", "如届时无人作为，即发生{name}"),
    "objection": Text("The record of {name} becomes final, unless objected to", "如无异议，{name}的记录即告确定"),
    "end": Text("The contract ends", "合同终止"),
}
_COLUMNS = (
    *(
        Text("Clause", "条款"),
        Text("Name", "名称"),
        Text("For", "期次"),
        Text("Payer", "付款方"),
        Text("Payee", "收款方"),
    ),
    *(Text("State", "状态"), Text("Provisional", "暂定"), Text("Due", "期限"), Text("Paid in full", "付清日")),
    *(Text("Currency", "币种"), Text("Amount", "金额"), Text("Paid", "已付"), Text("Unpaid", "未付")),
    *(Text("Overpaid", "多付"), Text("Working", "计算依据")),
)


def wording(terms: Terms, name: str | None, lang: Lang) -> str:
    return terms.wording(name, lang) if name in terms.glossary else name or ""


def upcoming_text(item: Upcoming, terms: Terms, lang: Lang) -> str:
    name = wording(terms, item.name, lang)
    title = titled(Text(name, name), item.label)[lang]
    text = UPCOMING_WORDS[item.kind][lang].format(party=wording(terms, item.party, lang), name=title)
    if item.amount:
        text += Text(", ", "，")[lang] + spelling.money(item.amount.value, item.amount.currency, lang)
    return text


def to_icalendar(statement: Statement, terms: Terms, lang: Lang = "en", name: str = "") -> bytes:
    """What is still to come, each with a reminder. An event keeps its id when it moves, so a new import moves it."""
    from icalendar import Alarm, Calendar, Event

    calendar = Calendar(prodid="-//aiascg//deadlines//EN", version="2.0")
    rows = {(row.name, row.member, row.bearer): row for row in statement.norms}
    for item in statement.upcoming:
        event, summary = Event(), (f"{name}: " if name else "") + upcoming_text(item, terms, lang)
        identity = repr((name, item.kind, item.name, item.member, item.party, item.record))
        event.add("uid", f"{sha256(identity.encode()).hexdigest()[:32]}@aiascg")
        event.add("dtstamp", statement.at.astimezone(UTC))
        event.add("summary", summary)
        whole_day = (item.at.hour, item.at.minute, item.at.second) == (23, 59, 59)
        event.add("dtstart", item.at.date() if whole_day else item.at.astimezone(UTC))
        row = rows.get((item.name, item.member, item.party or ""))
        lines = [spelling.clause(item.clause, lang), item.at.isoformat(" ")]
        event.add("description", "\n".join(lines + [reason[lang] for reason in (row.reasons if row else ())]))
        event.add("status", "TENTATIVE" if item.provisional else "CONFIRMED")
        event.add("transp", "TRANSPARENT")
        alarm = Alarm(action="DISPLAY")
        alarm.add("description", summary)
        alarm.add("trigger", -timedelta(days=2) if whole_day else -timedelta(hours=1))
        event.add_component(alarm)
        calendar.add_component(event)
    data: bytes = calendar.to_ical()
    return data


def _text(words: str) -> str:
    """A spreadsheet runs a cell that starts like a formula. An apostrophe keeps it text."""
    return f"'{words}" if words.lstrip()[:1] in tuple("=+-@＝＋－＠") or words[:1] in ("\t", "\r", "\n") else words


def to_csv(statement: Statement, terms: Terms, lang: Lang = "en") -> bytes:
    """One row for each sum, in UTF-8 with the mark that spreadsheets need to see that."""

    def number(amount: Amount | None) -> str:
        return format(amount.value, "f") if amount else ""

    def time(moment: datetime | None) -> str:
        return moment.isoformat(" ")[:19].removesuffix(" 23:59:59") if moment else ""

    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(column[lang] for column in _COLUMNS)
    for row in statement.norms:
        if known := row.amount or row.paid or row.overpaid:
            # Bare, a spreadsheet would make the clause 4.10 the number 4.1.
            names = [spelling.clause(row.clause, lang), wording(terms, row.name, lang), row.label[lang]]
            names += [wording(terms, row.bearer, lang), wording(terms, row.recipient, lang)]
            writer.writerow(
                [
                    *map(_text, names),
                    STATE_WORDS[row.state][lang],
                    Text("yes", "是")[lang] if row.provisional else Text("no", "否")[lang],
                    time(row.due),
                    time(row.performed),
                    _text(known.currency),
                    *map(number, (row.amount, row.paid, row.unpaid, row.overpaid)),
                    _text(" ".join(reason[lang] for reason in row.reasons)[:32_000]),
                ]
            )
    return out.getvalue().encode("utf-8-sig")
