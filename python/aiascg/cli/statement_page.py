"""A statement as lines for a terminal."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from decimal import Decimal
from typing import TYPE_CHECKING

from aiascg.cli.columns import padded, width_of
from aiascg.model import spelling
from aiascg.model.statement import STANDING_WORDS, STATE_WORDS
from aiascg.model.text import Lang, Text

if TYPE_CHECKING:
    from aiascg.workflow.statement_view import NormView, StatementView, Sum

COLOURS = {"met": "green", "breached": "red", "met_late": "yellow", "suspended": "yellow", "active": "cyan"}
MOST_UPCOMING = 8
MOST_WAITING, MOST_MET = 3, 12  # of one series
_OF_RIGHTS = {"active": Text("open", "可行使"), "met": Text("used", "已行使"), "ended": Text("ended", "已消灭")}
_OF_PROHIBITIONS = {"active": Text("in force", "有效"), "met": Text("kept", "已遵守")}


Line = tuple[str, str | None]  # with its colour


class Page:
    def __init__(self, statement: "StatementView", lang: Lang, why: bool) -> None:
        self.statement, self.lang, self.why = statement, lang, why

    def say(self, en: str, zh: str) -> str:
        return en if self.lang == "en" else zh

    def when(self, moment: datetime) -> str:
        whole_day = (moment.hour, moment.minute, moment.second) == (23, 59, 59)
        return spelling.day(moment, self.lang) if whole_day else spelling.moment(moment, self.lang)

    def money(self, amount: "Sum") -> str:
        return spelling.money(Decimal(amount.value), amount.currency, self.lang)

    def noted(self, text: str, note: str) -> str:
        return text + self.say(f" ({note})", f"（{note}）") if note else text

    def lines(self) -> Iterator[Line]:
        shown = self.statement
        at = self.when(shown.at)
        yield self.noted(self.say(f"{shown.contract}, as at {at}", f"{shown.contract}，截至{at}"), shown.zone), "reset"
        if shown.ended:
            yield (
                self.say(f"The contract ended on {self.when(shown.ended)}.", f"合同已于{self.when(shown.ended)}终止。"),
                None,
            )
        sections = (
            (self.say("Norms", "权利义务"), self.norms()),
            (self.say("Dates and figures", "日期与数值"), self.figures()),
            (self.say("Who owes whom", "应付款项"), self.debts()),
            (self.say("Positions", "各方收付"), self.positions()),
            (self.say("What comes next", "即将到期"), self.upcoming()),
            (self.say("Facts awaited", "待证事实"), self.awaited()),
            (self.say("Evidence to note", "须注意的证据"), self.evidence()),
        )
        for heading, section in sections:
            if lines := list(section):
                yield from (("", None), (heading, "reset"))
                yield from ((f"  {text}", colour) for text, colour in lines)

    def state(self, row: "NormView") -> str:
        own = {} if row.modality == "obligation" else _OF_PROHIBITIONS if row.modality == "prohibition" else _OF_RIGHTS
        return (own.get(row.state) or STATE_WORDS[row.state])[self.lang]

    def of_interest(self) -> list["NormView"]:
        """The months of a long lease, or a power that each month has and nobody has touched, would bury the rest."""
        touched = {record.subject for record in self.statement.evidence}
        rows, waiting = [], Counter[str]()
        met = Counter(row.subject for row in self.statement.norms if row.state == "met")
        for row in self.statement.norms:
            is_duty, is_shown = row.modality == "obligation", True
            if row.member and row.state == "waiting":
                waiting[row.subject] += 1
                is_shown = (is_duty or row.subject in touched) and waiting[row.subject] <= MOST_WAITING
            elif row.member and row.state == "met":
                met[row.subject] -= 1
                is_shown = row.provisional or met[row.subject] < MOST_MET
            elif row.member and row.state == "ended":
                is_shown = is_duty and bool(row.arose)
            rows += [row] if is_shown else []
        return rows

    def norms(self) -> Iterator[Line]:
        rows = list(self.statement.norms) if self.why else self.of_interest()
        if not rows:
            yield self.say("The terms have none that can be tracked.", "条款中没有可跟踪的权利义务。"), None
            return
        widths = max(width_of(row.clause) for row in rows) + 2, max(width_of(self.state(row)) for row in rows) + 2
        for row in rows:
            yield (
                padded(row.clause, widths[0]) + padded(self.state(row), widths[1]) + self.headline(row),
                COLOURS.get(row.state),
            )
            yield from ((" " * (sum(widths) + 2) + reason, None) for reason in self.reasons(row))
        if hidden := len(self.statement.norms) - len(rows):
            yield (
                self.say(
                    f"{hidden} more are idle or long done; --why shows them.",
                    f"另有{hidden}项未触发、已消灭或早已履行，可用 --why 查看。",
                ),
                None,
            )

    def reasons(self, row: "NormView") -> tuple[str, ...]:
        """All of them, or the outcome with the working of what needs attention."""
        if self.why:
            return row.reasons
        if row.state in ("breached", "met_late", "suspended") or (
            row.state == "active" and row.modality == "obligation"
        ):
            return row.reasons[:3]
        return row.reasons[:1]

    def headline(self, row: "NormView") -> str:
        parts = [row.bearer]
        if row.amount:
            parts.append(self.money(row.amount) + (self.say(" so far", "（暂计）") if row.accruing else ""))
        if row.amount and row.deducted and (net := Decimal(row.amount.value) - Decimal(row.deducted.value)):
            left = self.money(replace(row.amount, value=format(net, "f")))
            parts.append(self.say(f"{left} after set-off", f"抵销后{left}"))
        if row.due:
            due = self.when(row.due)
            parts.append(self.say(f"due {due}" if row.modality == "obligation" else f"until {due}", f"期限{due}"))
        doubt = STANDING_WORDS["disputed" if row.disputed else "provisional"][self.lang]
        mark = f"  [{doubt}]" if row.provisional else ""
        return self.noted(row.name, row.label) + self.say(": ", "：") + self.say(", ", "，").join(parts) + mark

    def figures(self) -> Iterator[Line]:
        if self.why:
            yield from ((figure.reasons[0], None) for figure in self.statement.figures)

    def debts(self) -> Iterator[Line]:
        for debt in self.statement.debts:
            amount, overdue = self.money(debt.amount), self.money(debt.overdue) if Decimal(debt.overdue.value) else ""
            text = self.say(f"{debt.debtor} owes {debt.creditor} {amount}", f"{debt.debtor}应付{debt.creditor}{amount}")
            text += self.say(f", of which {overdue} is overdue", f"，其中{overdue}已逾期") if overdue else ""
            text = self.noted(text, STANDING_WORDS["provisional"][self.lang] if debt.provisional else "")
            yield text + self.say(".", "。"), "red" if overdue else None
        if self.statement.positions and not self.statement.debts:
            yield self.say("Nothing is owed.", "各方均无欠款。"), None

    def positions(self) -> Iterator[Line]:
        for own in self.statement.positions:
            paid, received, owes, owed = map(self.money, (own.paid, own.received, own.owes, own.owed))
            en = f"{own.party} has paid {paid} and received {received}; it owes {owes} and is owed {owed}."
            yield self.say(en, f"{own.party}已付{paid}，已收{received}；应付{owes}，应收{owed}。"), None

    def upcoming(self) -> Iterator[Line]:
        items = [item for item in self.statement.upcoming if item.kind != "objection"]
        shown = items if self.why else items[:MOST_UPCOMING]
        width = max((width_of(self.when(item.at)) for item in shown), default=0) + 2
        for item in shown:
            yield padded(self.when(item.at), width) + f"{item.text} [{item.clause}]", None
        if more := len(items) - len(shown):
            yield self.say(f"and {more} more.", f"另有{more}项。"), None

    def awaited(self) -> Iterator[Line]:
        """Only the measures: an event need not ever happen, and the duties are shown above."""
        for item in self.statement.awaited:
            if item.measure:
                who = self.say(" or ", "或").join(item.attesters)
                yield (
                    self.noted(item.name, item.label)
                    + self.say(f", from {who}", f"，由{who}证明")
                    + f" [{item.clause}]",
                    None,
                )

    def evidence(self) -> Iterator[Line]:
        for record in self.statement.evidence:
            if record.standing in ("provisional", "disputed", "passed_over") or (
                record.standing == "final" and record.reason
            ):
                standing, who = (
                    STANDING_WORDS.get(record.standing, Text("final", "已确定"))[self.lang],
                    self.say(", ", "、").join(record.signers),
                )
                if record.standing == "provisional" and record.final_at:
                    standing = self.say(
                        f"provisional until {self.when(record.final_at)}", f"暂定，异议期至{self.when(record.final_at)}"
                    )
                about = self.noted(record.name or "", record.member)
                text = (
                    self.say(f"{about}, by {who}: {standing}.", f"{about}，{who}所作：{standing}。")
                    if about
                    else f"{standing}:"
                )
                colour = None if record.standing == "provisional" else "yellow"
                yield f"{record.id[:10]}  {text} {record.reason or ''}".rstrip(), colour
