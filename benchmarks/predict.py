"""Answers the scorer's protocol: JSON lines of texts in, what the reader finds in each out.

python benchmarks/predict.py [--second-opinion] read|check < texts.jsonl
"""

import argparse
import json
import sys
from typing import Any

from offsets import Offsets

from aiascg.document import read_text
from aiascg.extraction import analyse
from aiascg.model.analysis import Amount, Analysis, Due
from aiascg.model.document import NamedParty, TitleZone
from aiascg.model.expressions import Quantity

Row = dict[str, Any]

# The scorer has one word for each of these periods.
NAMED_PERIODS = {(3, "month"): "quarter", (7, "day"): "week", (12, "month"): "year"}


def analysed(row: Row, second_opinion: bool) -> Analysis:
    """A lone clause comes with the parties and the currency that its contract would supply."""
    parties = tuple(NamedParty(None, (alias,)) for alias in row.get("parties", ()))
    zone = TitleZone(None, parties, None, None) if parties else None
    return analyse(read_text(row["text"]), title_zone=zone, currency=row.get("currency"), second_opinion=second_opinion)


def period_name(period: Quantity) -> str:
    if period.value == 1:
        return period.unit
    return NAMED_PERIODS.get((period.value, period.unit), f"{period.value} {period.unit}")


def due_field(due: Due | None) -> Row | None:
    if due is None:
        return None
    if due.day:
        return {"date": due.day.isoformat()}
    if due.kind == "every":
        return {"every": period_name(due.period)}
    return {due.kind: str(due.period.value), "unit": due.period.unit}


def amount_field(amount: Amount | None) -> Row | None:
    if amount is None:
        return None
    if amount.money:
        return {"value": str(amount.money.value), "currency": amount.money.currency}
    return {
        "rate": str(amount.rate.value / 100),
        "per": period_name(amount.per) if amount.per else None,
        "cap": str(amount.cap.value / 100) if amount.cap else None,
    }


def read(analysis: Analysis, offsets: Offsets) -> Row:
    zone = analysis.title_zone
    return {
        "title": zone.title,
        "date": zone.date.isoformat() if zone.date else None,
        "governing_law": zone.governing_law,
        "parties": [{"name": party.name, "aliases": list(party.aliases)} for party in zone.parties],
        "questions": sum(question.about_wording for question in analysis.questions),
        "norms": [
            {
                **dict(zip(("start", "end"), offsets.given(norm.sentence), strict=True)),
                "modality": norm.modality,
                "bearer": norm.bearer,
                "counterparty": norm.counterparty,
                "due": due_field(norm.due),
                "amount": amount_field(norm.amount),
            }
            for norm in analysis.norms
        ],
    }


def check(analysis: Analysis, offsets: Offsets) -> Row:
    import predict_check

    return predict_check.check(analysis, offsets)


TASKS = {"read": read, "check": check}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=TASKS)
    parser.add_argument("--second-opinion", action="store_true")
    args = parser.parse_args()
    for line in sys.stdin:
        row = json.loads(line)
        analysis = analysed(row, args.second_opinion)
        print(json.dumps({"id": row["id"]} | TASKS[args.task](analysis, Offsets(analysis.document.text, row["text"]))))


if __name__ == "__main__":
    main()
