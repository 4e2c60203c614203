"""Small contracts and timelines, written as people write them."""

from functools import cache
from pathlib import Path
from textwrap import dedent

from aiascg import readings
from aiascg.workflow.simulation import read_terms, simulate

EXAMPLES = Path(__file__).parents[2] / "examples"
PARTIES = """\
0 [Seller] is a party.
0 [Buyer] is a party.
"""


@cache
def example(name, lang="en"):
    return read_terms(EXAMPLES / name / f"readings.{lang}.txt")


@cache
def terms_of(text):
    terms = readings.parse(PARTIES + dedent(text))
    assert [finding.message.en for finding in readings.validate(terms) if finding.severity == "error"] == []
    return terms


def play(terms, timeline="", at=None):
    terms = terms_of(terms) if isinstance(terms, str) else terms
    return Outcome(terms, simulate(terms, dedent(timeline) if isinstance(timeline, str) else timeline, at=at).statement)


def brief(moment):
    """A whole day as its date, and any other time to the minute."""
    return moment and moment.isoformat(" ")[:19].removesuffix(" 23:59:59")[:16]


def digits(amount):
    return amount and f"{amount.value:,f}"


class Outcome:
    def __init__(self, terms, statement):
        self.terms, self.statement = terms, statement

    def rows(self, name):
        return [row for row in self.statement.norms if row.name == f"name:{name}"]

    def row(self, name, member=None, bearer=None):
        (row,) = [
            row
            for row in self.rows(name)
            if member in (None, row.member, row.label.en) and bearer in (None, row.bearer.removeprefix("name:"))
        ]
        return row

    def state(self, *which, **more):
        return self.row(*which, **more).state

    def due(self, *which, **more):
        return brief(self.row(*which, **more).due)

    def amount(self, *which, **more):
        return digits(self.row(*which, **more).amount)

    def unpaid(self, *which, **more):
        return digits(self.row(*which, **more).unpaid)

    def line(self, *which):
        row = self.row(*which)
        return row.state, brief(row.due), brief(row.performed), digits(row.amount)

    def why(self, *which, lang="en"):
        return "\n".join(reason[lang] for reason in self.row(*which).reasons)

    def figure(self, name, member=""):
        found = [item for item in self.statement.figures if (item.name, item.member) == (f"name:{name}", member)]
        return (brief(found[0].time) or found[0].text.en) if found else None

    def debts(self):
        return {debt.debtor.removeprefix("name:"): digits(debt.amount) for debt in self.statement.debts}

    def received(self, party):
        (position,) = [own for own in self.statement.positions if own.party == f"name:{party}"]
        return f"{position.received:,f}"

    def standings(self):
        return [record.standing for record in self.statement.evidence]
