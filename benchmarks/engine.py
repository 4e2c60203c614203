"""How long a statement takes, without and with the wording of all its reasons.

Times the sale example, then four long histories at three sizes. Each figure is the best of several runs, in CPU time.
"""

import argparse
import json
import sys
import time
from collections.abc import Callable, Iterator
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from pathlib import Path

from aiascg import engine, readings
from aiascg.model.evidence import Claim, Record
from aiascg.model.expressions import Money, Quantity
from aiascg.model.statement import Statement
from aiascg.model.terms import Terms
from aiascg.workflow.simulation import read_terms
from aiascg.workflow.timeline import read_timeline

EXAMPLES = Path(__file__).parents[1] / "examples"
START = datetime(2027, 2, 1, 3, tzinfo=UTC)
SIZES = (2_500, 5_000, 10_000)
DAILY = """
0 [Provider] is a party.
0 [Customer] is a party.
1 [Meter] is a third party.
1 [Day] is each period of 1 day from 1 February 2027.
1 For each [Day], [Use] is a quantity in hours attested by [Meter].
2 For each [Day], [Fee] means USD 40.00 plus (USD 12.50 per hour times [Use]).
2 For each [Day], [Payment]: upon the end of [Day], [Customer] shall pay [Fee] to [Provider], within 3 business days.
3 For each [Day], [Interest]: while overdue, [Payment] bears simple interest at 9% per 360 days.
4 For each [Day], [Default] means (30 days after the deadline of [Payment]) without [Payment].
4 [Termination]: upon the first [Default], [Provider] may elect to terminate [Contract].
4 The contract ends upon [Termination].
"""

Event = tuple[datetime, str, str, dict]  # when, who, about what, and the claim's other fields


def dollars(amount: object) -> Money:
    return Money(Decimal(str(amount)), "USD")


def part_payments(size: int) -> Iterator[Event]:
    """One overdue debt, paid in thousands of parts, with interest on each balance."""
    for number in range(size):
        fields = {"value": dollars("7.31"), "reference": f"TT-{number}"}
        yield START + timedelta(days=40, hours=2 * number), "Buyer", "Advance payment", fields


def service_months(months: int, parts: int) -> Iterator[Event]:
    for number in range(months):
        year, month = divmod(2027 * 12 + 1 + number, 12)
        member = f"{year}-{month + 1:02}"
        after = datetime(year + (month == 11), (month + 1) % 12 + 1, 1, 3, tzinfo=UTC)
        yield after, "Monitor", "Downtime", {"member": member, "value": Quantity(Decimal(number % 90), "minute")}
        yield after, "Provider", "Hours", {"member": member, "value": Quantity(Decimal(15 + number % 11), "hour")}
        yield after + timedelta(1), "Provider", "Invoicing", {"member": member}
        for part in range(parts):
            fields = {"member": member, "value": dollars(8_400 // parts), "reference": f"TT-{number}-{part}"}
            yield after + timedelta(2 + 36 * part / parts), "Customer", "Monthly payment", fields


def incidents(size: int) -> Iterator[Event]:
    """Ten years of the service agreement, filled up with incidents, a fifth of them answered late."""
    yield from service_months(120, 1)
    count = (size - 480) // 2
    for number in range(count):
        at = START + timedelta(minutes=number * 5_250_000 // count)
        yield at, "Customer", "Incident", {"member": f"INC-{number}"}
        yield at + timedelta(minutes=30 * (1 + number % 5)), "Provider", "Response", {"member": f"INC-{number}"}


def months_in_parts(size: int) -> Iterator[Event]:
    """The service agreement over up to 83 years, each invoice paid in seven parts."""
    return service_months(size // 10, 7)


def days_until_terminated(size: int) -> Iterator[Event]:
    """A daily fee in two parts, the second often late. It ends in a termination, which depends on every day."""
    days = size // 3
    for number in range(days):
        at = START + timedelta(number)
        member, hours = str(at.date()), number % 9
        yield at + timedelta(1), "Meter", "Use", {"member": member, "value": Quantity(Decimal(hours), "hour")}
        for delay, amount in ((2, 40), (3 + number % 7, 1 + 12.5 * hours)):
            if number != days - 60:
                fields = {"member": member, "value": dollars(amount), "reference": f"TT-{number}-{delay}"}
                yield at + timedelta(delay), "Customer", "Payment", fields
    yield START + timedelta(days), "Provider", "Termination", {}


def records_of(events: Iterator[Event]) -> list[Record]:
    return [
        Record(f"{number:064x}", at, (f"name:{who}",), Claim(f"name:{subject}", at=at, **fields))
        for number, (at, who, subject, fields) in enumerate(sorted(events, key=lambda event: event[0]))
    ]


def best(run: Callable[[], object], times: int) -> float:
    found = []
    for _ in range(times):
        start = time.process_time()
        run()
        found.append(time.process_time() - start)
    return min(found)


def worded(statement: Statement) -> int:
    """Reasons are put into words, in both languages, when they are first read."""
    return sum(len(item.reasons) for item in (*statement.norms, *statement.figures))


def sale_figures(sale: Terms) -> dict[str, float]:
    records = read_timeline((EXAMPLES / "international-sale/timelines/late.txt").read_text("utf-8"), sale)
    at = datetime(2027, 7, 1, tzinfo=UTC)
    return {
        "first_ms": 1000 * best(lambda: engine.evaluate(Terms(sale.items, sale.glossary), records, at), 50),
        "repeated_ms": 1000 * best(lambda: engine.evaluate(sale, records, at), 50),
        "worded_ms": 1000 * best(lambda: worded(engine.evaluate(sale, records, at)), 50),
    }


def history_figures(terms: Terms, history: Callable[[int], Iterator[Event]], runs: int) -> Iterator[dict]:
    for size in SIZES:
        records = records_of(history(size))
        statement = engine.evaluate(terms, records, records[-1].recorded)
        if ignored := [record for record in statement.evidence if record.standing == "passed_over"]:
            sys.exit(f"{history.__name__}: {ignored[0].reason}")
        norms = len(statement.norms)
        wording = best(lambda statement=statement: worded(statement), 1)
        del statement
        seconds = best(lambda records=records: engine.evaluate(terms, records, records[-1].recorded), runs)
        yield {
            "history": history.__name__,
            "records": len(records),
            "norms": norms,
            "seconds": round(seconds, 3),
            "worded_seconds": round(seconds + wording, 3),
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--runs", type=int, default=2, help="timed runs of each long history")
    options = parser.parse_args()
    sale, service = (
        read_terms(EXAMPLES / name / "readings.en.txt") for name in ("international-sale", "managed-services-sla")
    )
    cases = (
        (sale, part_payments),
        (service, incidents),
        (service, months_in_parts),
        (readings.parse(DAILY), days_until_terminated),
    )
    small = {name: round(value, 2) for name, value in sale_figures(sale).items()}
    rows = [row for terms, history in cases for row in history_figures(terms, history, options.runs)]
    if options.json:
        print(json.dumps({"sale": small, "histories": rows}, indent=2))
        return
    print(f"sale example: {small['first_ms']} ms for terms not seen before, {small['repeated_ms']} ms again")
    print(f"with every reason worded: {small['worded_ms']} ms")
    for row in rows:
        each = 1e6 * row["seconds"] / row["records"]
        print(
            f"{row['history']:22} {row['records']:6} records {row['norms']:6} norms {row['seconds']:6.2f} s "
            f"({each:.0f} µs a record), {row['worded_seconds']:.2f} s with every reason worded"
        )


if __name__ == "__main__":
    main()
